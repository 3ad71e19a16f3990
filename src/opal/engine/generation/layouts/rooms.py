"""ROOMS: many small rooms, joined by winding corridors."""

from opal.core.geometry import grid
from opal.core.geometry.grid import INTERIOR, Cells
from opal.core.rng import Rng
from opal.engine.generation.layouts.corridors import Digger, LayoutRequest, bedrock
from opal.engine.generation.layouts.room_shapes import SHAPES
from opal.engine.model.terrain import TerrainMap

_FEWEST_ROOMS = 9
_MOST_TRIES, _TRIES_BESIDE_VAULTS = 200, 5
_WALL = 3  # Between rooms: two walls and a corridor.


def carve(rng: Rng, order: LayoutRequest) -> TerrainMap:
    """Returns a connected floor, as yet without stairs."""
    rooms = _lay_out(rng, order)
    digging = Digger(bedrock(rng), grid.union(rooms), order)
    digging.join_rooms(rooms)
    digging.add_dead_ends(rng)
    return digging.terrain()


def _lay_out(rng: Rng, order: LayoutRequest) -> list[Cells]:
    """Vaults take their share. If the shapes can't fill the rest, the last try stands."""
    space, region = order.space, order.region
    share = grid.size(space) / grid.size(INTERIOR)
    rooms: list[Cells] = []
    for _ in range(_TRIES_BESIDE_VAULTS if order.reserved else _MOST_TRIES):
        rooms, free, area = [], space, 0
        for _ in range(60):
            shape = SHAPES[rng.choice(region.shapes)](rng)
            if corners := grid.placements(shape, free):
                rooms.append(grid.moved(shape, grid.random_cell(corners, rng)))
                free &= ~grid.spread_by(rooms[-1], _WALL)
                area += grid.size(shape)
            if len(rooms) >= _FEWEST_ROOMS * share and area >= region.area * share:
                return rooms
    return rooms
