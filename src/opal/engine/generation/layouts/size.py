"""SIZE: keeps a layout within a rectangle in the middle of the map."""

from opal.content.model.templates import Size
from opal.content.model.vocabulary import Layout
from opal.core.geometry import grid
from opal.core.geometry.grid import HEIGHT, INTERIOR, WIDTH, Cells
from opal.core.geometry.pathfinding import components
from opal.core.rng import Rng
from opal.engine.generation.layouts.corridors import Digger, LayoutRequest
from opal.engine.model.map.terrain import TerrainMap

_MIN_CELLS = 6


def bounds_of(size: Size | None, vaults: Cells = grid.NOWHERE) -> Cells:
    """Returns the rectangle of some size, grown to hold any vaults and a corridor round them."""
    if size is None:
        return INTERIOR
    # The corner is in an odd column and row, as the crossings of a maze are.
    left, top = (WIDTH - 2 - size.width) // 4 * 2 + 1, (HEIGHT - 2 - size.height) // 4 * 2 + 1
    cells = grid.box(left, top, size.width, size.height) | grid.spread_by(vaults, 1)
    return grid.box(*grid.bounds(cells))


def is_too_cramped(layout: Layout, terrain: TerrainMap) -> bool:
    """Says whether a layout has found too little space to take its own form."""
    if layout in (Layout.CAVES, Layout.MAZE, Layout.LAIR):
        return grid.size(terrain.open) < _MIN_CELLS
    return len(components(terrain.rooms)) < 2


def carve_one_room(rng: Rng, request: LayoutRequest) -> TerrainMap:
    """Returns a floor that is open from side to side, but for its vaults."""
    parts = components(request.bounds & ~request.reserved, request.moves)
    return Digger(rng, request, grid.union(parts[:1])).finish()
