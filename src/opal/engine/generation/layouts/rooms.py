"""ROOMS: many small rooms, joined by winding corridors."""

from opal.core.geometry import grid
from opal.core.geometry.grid import INTERIOR, Cells
from opal.core.rng import Rng
from opal.engine.generation.layouts.corridors import LayoutRequest, connect_rooms
from opal.engine.generation.layouts.room_shapes import SHAPES
from opal.engine.model.map.terrain import TerrainMap

_MIN_ROOMS = 9
_MAX_TRIES, _MAX_TRIES_IN_LESS_SPACE = 200, 5
_WALL = 3  # Between rooms: two walls and a corridor.


def carve(rng: Rng, request: LayoutRequest) -> TerrainMap:
    """Returns a connected floor, as yet without stairs."""
    return connect_rooms(rng, request, _place_rooms(rng, request))


def _place_rooms(rng: Rng, request: LayoutRequest) -> list[Cells]:
    """Places rooms in the space that vaults leave. If no try fills it, the last one stands."""
    space, region = request.space, request.region
    share = grid.size(space) / grid.size(INTERIOR)
    rooms: list[Cells] = []
    for _ in range(_MAX_TRIES if space == INTERIOR else _MAX_TRIES_IN_LESS_SPACE):
        rooms, free, area = [], space, 0
        for _ in range(60):
            shape = SHAPES[rng.choice(region.shapes)](rng)
            if corners := grid.placements(shape, free):
                rooms.append(grid.moved(shape, grid.random_cell(corners, rng)))
                free &= ~grid.spread_by(rooms[-1], _WALL)
                area += grid.size(shape)
            if len(rooms) >= _MIN_ROOMS * share and area >= region.area * share:
                return rooms
    return rooms
