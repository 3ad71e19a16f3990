"""GALLERIES: long, low rooms that run side by side, with crosscuts between them."""

from itertools import pairwise

from opal.core.geometry import grid
from opal.core.geometry.grid import HEIGHT, NOWHERE, WIDTH, Cells
from opal.core.geometry.pathfinding import components
from opal.core.rng import Rng
from opal.engine.generation.layouts.corridors import Digger, LayoutRequest
from opal.engine.model.map.terrain import TerrainMap

_LEVELS = 4
_PITCH = (HEIGHT - 1) // _LEVELS  # Rows from the top of one level to that of the next.
_MIN_LENGTH = 8  # Columns.


def carve(rng: Rng, request: LayoutRequest) -> TerrainMap:
    """Returns a connected floor, as yet without stairs."""
    levels = [_level(rng, 1 + _PITCH * index, request.space) for index in range(_LEVELS)]
    digger = Digger(rng, request, grid.union(levels))
    for upper, lower in pairwise(levels):
        digger.open |= _crosscuts(rng, upper, lower, ~request.space)
    digger.join_parts()
    digger.add_dead_ends(rng)
    return digger.finish()


def _level(rng: Rng, top: int, space: Cells) -> Cells:
    """Draws two or three galleries end to end, with rock between them."""
    cells, x = NOWHERE, rng.between(1, 8)
    while (length := min(rng.between(18, 44), WIDTH - 1 - x - rng.below(4))) >= _MIN_LENGTH:
        height = rng.choice((2, 2, 3))
        cells |= grid.box(x, top + rng.below(4 - height), length, height)
        x += length + rng.between(3, 7)
    parts = components(cells & space)
    return grid.union(part for part in parts if grid.size(part) >= 2 * _MIN_LENGTH)


def _crosscuts(rng: Rng, upper: Cells, lower: Cells, reserved: Cells) -> Cells:
    """Cuts straight down from one level to the next, every so often where both are there."""
    cuts, x = NOWHERE, rng.between(2, 12)
    while x < WIDTH - 2:
        column = grid.box(x, 0, 1, HEIGHT)
        if upper & column and lower & column:
            top, bottom = (grid.xy(grid.first(level & column))[1] for level in (upper, lower))
            if not (cut := grid.box(x, top, 1, bottom - top)) & reserved:
                cuts |= cut
                x += rng.between(12, 24)
        x += 1
    return cuts
