"""The title screen, which is shown before any game."""
