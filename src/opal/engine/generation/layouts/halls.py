"""HALLS: a few great rooms, whose roofs stand on rows of pillars."""

from opal.core.geometry import grid
from opal.core.geometry.grid import Cells
from opal.core.rng import Rng
from opal.engine.generation.layouts.corridors import LayoutRequest, connect_rooms
from opal.engine.model.map.terrain import TerrainMap

_MAX_HALLS = 5
_MAX_TRIES = 40
_WALL = 3
_BAY, _AISLE = 4, 3  # Columns from one pillar to the next, and rows.


def carve(rng: Rng, request: LayoutRequest) -> TerrainMap:
    """Returns a connected floor, as yet without stairs."""
    halls: list[Cells] = []
    free = request.space
    # The largest go in first, and smaller ones fill in round them.
    for attempt in range(_MAX_TRIES):
        shrink = 4 * attempt // _MAX_TRIES
        bays, aisles = rng.between(4, 5) - shrink // 2 * 2, max(1, rng.between(3, 4) - shrink)
        box = grid.box(0, 0, _BAY * bays + 1, _AISLE * aisles + 2)
        if len(halls) < _MAX_HALLS and (corners := grid.placements(box, free)):
            hall = box & ~_pillars(bays, aisles)
            halls.append(grid.moved(hall, grid.random_cell(corners, rng)))
            free &= ~grid.spread_by(halls[-1], _WALL)
    return connect_rooms(rng, request, halls)


def _pillars(bays: int, aisles: int) -> Cells:
    return grid.set_of(
        grid.cell_at(2 + _BAY * bay, 2 + _AISLE * aisle)
        for bay in range(bays)
        for aisle in range(aisles)
    )
