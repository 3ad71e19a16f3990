"""MAZE: corridors only, dug by a random walk that backs out of each dead end."""

import math

from opal.core.geometry import grid
from opal.core.geometry.grid import CARDINALS, HEIGHT, NOWHERE, WIDTH, Cell, Cells, Direction
from opal.core.rng import Rng
from opal.engine.generation.layouts.corridors import Digger, LayoutRequest
from opal.engine.model.map.terrain import TerrainMap

# The crossings of a maze are the cells whose column and row are both odd.
_MAX_COLUMNS, _MAX_ROWS = (WIDTH - 1) // 2, (HEIGHT - 1) // 2
_MIN_ROWS = 3


def carve(rng: Rng, request: LayoutRequest) -> TerrainMap:
    """Returns a connected floor with no room, as yet without stairs."""
    digger = Digger(rng, request, NOWHERE, winding=False)
    space = request.space
    lost = grid.size(grid.INTERIOR & ~space) // 2  # To vaults.
    area = grid.AREA if request.region.size else request.region.area + lost
    crossings = _crossings(rng, area) & space
    while unvisited := crossings & ~digger.open:  # Vaults may part them.
        digger.open |= _walk(rng, grid.random_cell(unvisited, rng), unvisited, space)
    for _ in range(request.region.loops):
        if walls := _between(crossings) & space & ~digger.open:
            digger.open |= grid.only(grid.random_cell(walls, rng))
    digger.join_parts()
    return digger.finish()


def _crossings(rng: Rng, area: int) -> Cells:
    """Returns the crossings of a maze that has the floor's shape, and at least so many cells."""
    count = area // 2 + 1  # There is one cell between each crossing and the one before it.
    rows = math.ceil(math.sqrt(count * _MAX_ROWS / _MAX_COLUMNS))
    rows = min(_MAX_ROWS, max(_MIN_ROWS, rows))
    columns = min(_MAX_COLUMNS, max(3 * _MIN_ROWS, math.ceil(count / rows)))
    left, top = rng.between(0, _MAX_COLUMNS - columns), rng.between(0, _MAX_ROWS - rows)
    return grid.set_of(
        grid.cell_at(1 + 2 * column, 1 + 2 * row)
        for column in range(left, left + columns)
        for row in range(top, top + rows)
    )


def _walk(rng: Rng, start: Cell, crossings: Cells, space: Cells) -> Cells:
    """Returns corridors with no loop that lead from one crossing to all that they can."""
    cells, trail = grid.only(start), [start]
    while trail:
        here, unvisited = trail[-1], crossings & ~cells
        ways = [
            way.delta
            for way in CARDINALS
            if grid.has(space, here + way.delta) and grid.has(unvisited, here + 2 * way.delta)
        ]
        if ways:
            delta = rng.choice(ways)
            cells |= grid.set_of([here + delta, here + 2 * delta])
            trail.append(here + 2 * delta)
        else:
            trail.pop()
    return cells


def _between(crossings: Cells) -> Cells:
    """Returns the cells that have a crossing on each of two opposite sides."""
    return grid.union(
        grid.shifted(crossings, way) & grid.shifted(crossings, way.opposite)
        for way in (Direction.EAST, Direction.SOUTH)
    )
