"""Checks that a loaded game is one that play could have reached."""
