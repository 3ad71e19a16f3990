"""The state of a game: all that is saved."""
