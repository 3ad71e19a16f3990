"""Fits another game's terrain to four-way moves."""

from opal.core.geometry import grid
from opal.core.geometry.grid import Direction
from opal.engine.model.map.terrain import BORDER, TerrainMap


def open_corners(terrain: TerrainMap) -> None:
    """Digs out one cell wherever two open cells touch only at a corner, unless it is bedrock."""
    for side in (Direction.EAST, Direction.WEST):
        # These are rock, with an open cell to the north and to one side, and rock between those.
        across = grid.shifted(grid.shifted(terrain.rock, Direction.SOUTH), side)
        beside = grid.shifted(terrain.open, Direction.SOUTH) & grid.shifted(terrain.open, side)
        for cell in grid.members(terrain.rock & beside & across):
            terrain.dig(cell, BORDER)
