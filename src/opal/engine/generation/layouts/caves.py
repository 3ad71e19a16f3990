"""CAVES: ragged caverns that run into one another, grown by a cellular automaton."""

from opal.core.geometry import grid
from opal.core.geometry.grid import EVERYWHERE, NOWHERE, Cells, Direction
from opal.core.geometry.pathfinding import components
from opal.core.rng import Rng
from opal.engine.generation.layouts.corridors import Digger, LayoutRequest, bedrock
from opal.engine.model.terrain import TerrainMap

_SEEDED, _SOWN_AGAIN = 0.52, 0.01  # The share that starts open, and how much more at each try.
_GENERATIONS = 4
_MAJORITY = 5  # Of a cell and its neighbours.
_SMALLEST = 12  # Cells in a cavern.
_MOST_TRIES = 20


def carve(rng: Rng, order: LayoutRequest) -> TerrainMap:
    """Returns a connected floor, as yet without stairs."""
    space = order.space
    wanted = order.region.area * grid.size(space) / grid.size(grid.INTERIOR)
    for tries in range(_MOST_TRIES):
        cells = grid.random_subset(space, _SEEDED + _SOWN_AGAIN * tries, rng)
        for _ in range(_GENERATIONS):
            cells = _crowded(cells) & space
        caverns = [part for part in components(cells) if grid.size(part) >= _SMALLEST]
        if sum(map(grid.size, caverns)) >= wanted:
            break
    digging = Digger(bedrock(rng), grid.union(caverns), order)
    digging.join_rooms(caverns)
    return digging.terrain()


def _crowded(cells: Cells) -> Cells:
    """Returns the cells round which most are in a set."""
    at_least = [EVERYWHERE, *[NOWHERE] * _MAJORITY]
    for votes in (cells, *(grid.shifted(cells, direction) for direction in Direction)):
        for count in range(_MAJORITY, 0, -1):
            at_least[count] |= at_least[count - 1] & votes
    return at_least[-1]
