"""Descriptions of NPCs, objects, tiles and the other entries of a pack."""
