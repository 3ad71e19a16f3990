"""The screens of the dungeon game: a view in and a frame out, a key in and a command out."""
