"""CAVES: ragged caverns that run into one another, grown by a cellular automaton."""

from opal.core.geometry import grid
from opal.core.geometry.grid import EVERYWHERE, NOWHERE, Cells, Direction
from opal.core.geometry.pathfinding import components
from opal.core.rng import Rng
from opal.engine.generation.layouts.corridors import Digger, LayoutRequest
from opal.engine.model.map.terrain import TerrainMap

_OPEN_SHARE, _EXTRA_PER_TRY = 0.52, 0.01  # Of the cells, that start open.
_GENERATIONS = 4
_MAJORITY = 5  # Of a cell and its neighbours.
_MIN_CAVERN = 12  # Cells.
_MAX_TRIES = 20


def carve(rng: Rng, request: LayoutRequest) -> TerrainMap:
    """Returns a connected floor, as yet without stairs."""
    space = request.space
    wanted = request.region.area * grid.size(space) / grid.size(grid.INTERIOR)
    if request.region.size:  # The edges wear away much of a small cave.
        wanted = grid.size(space) / 2
    for attempt in range(_MAX_TRIES):
        cells = grid.random_subset(space, _OPEN_SHARE + _EXTRA_PER_TRY * attempt, rng)
        for _ in range(_GENERATIONS):
            cells = _majority(cells) & space
        parts = components(cells, request.moves)
        caverns = [part for part in parts if grid.size(part) >= _MIN_CAVERN]
        if sum(map(grid.size, caverns)) >= wanted:
            break
    digger = Digger(rng, request, grid.union(caverns))
    digger.join_rooms(caverns)
    return digger.finish()


def _majority(cells: Cells) -> Cells:
    """Returns the cells of whose 3 by 3 neighbourhood most are in a set."""
    at_least = [EVERYWHERE, *[NOWHERE] * _MAJORITY]
    for votes in (cells, *(grid.shifted(cells, direction) for direction in Direction)):
        for count in range(_MAJORITY, 0, -1):
            at_least[count] |= at_least[count - 1] & votes
    return at_least[-1]
