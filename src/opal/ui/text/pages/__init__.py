"""The text of whole pages: help, the character sheet, the end of a game."""
