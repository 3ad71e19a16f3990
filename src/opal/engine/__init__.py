"""The rules of the dungeon game: commands in, events and a view out."""

from opal.engine import steps  # Registers the class of each step.

__all__ = ["steps"]
