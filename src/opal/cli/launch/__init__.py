"""Loads content, opens a game, and runs it on the terminal."""
