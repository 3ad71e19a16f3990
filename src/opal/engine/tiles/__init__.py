"""Tiles in play: how they are classified, placed and triggered, and which cells are safe."""
