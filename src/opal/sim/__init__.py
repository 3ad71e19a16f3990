"""The bot, and what many games of its play say about a pair of description files."""
