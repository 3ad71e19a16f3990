"""The rules of the dungeon game: commands in, events and a view out."""
