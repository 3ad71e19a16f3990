"""Places the stairs of a new floor."""

from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells
from opal.core.geometry.moves import Moves
from opal.core.geometry.pathfinding import components, reachable, rings
from opal.core.rng import Rng
from opal.engine.model.map.terrain import TerrainMap

_MIN_SPACING = 8


def add_ups(
    terrain: TerrainMap, count: int, passable: Cells, spots: Cells, moves: Moves, rng: Rng
) -> None:
    """Scatters the up stairs among the spots of one part of the floor, in rooms if it has any."""
    parts = components(passable, moves)
    joined = max((part & spots for part in parts), key=grid.size, default=spots)
    terrain.ups = _scatter(joined & terrain.rooms or joined, count, rng)


def add_downs(
    terrain: TerrainMap,
    start: Cells,
    count: int,
    passable: Cells,
    spots: Cells,
    moves: Moves,
    rng: Rng,
) -> None:
    """Adds stairs that can be reached from `start`, but only by crossing much of the floor."""
    spots &= ~start & ~grid.set_of(terrain.ups)
    bands = [ring & spots for ring in rings(start, [passable], moves)]
    in_rooms = [ring & terrain.rooms for ring in bands if ring & terrain.rooms]
    bands = in_rooms or [ring for ring in bands if ring]
    far = grid.union(bands[len(bands) * 3 // 5 :]) or start
    terrain.downs += _scatter(far, count, rng)


def ensure_way_down(terrain: TerrainMap, start: Cell, moves: Moves, rng: Rng) -> None:
    """Adds a down stair if none can be reached from `start`."""
    if not reachable(grid.only(start), terrain.open, moves) & grid.set_of(terrain.downs):
        passable = terrain.open & ~terrain.secrets.unprovable
        add_downs(terrain, grid.only(start), 1, passable, terrain.standable, moves, rng)


def _scatter(cells: Cells, count: int, rng: Rng) -> tuple[Cell, ...]:
    """Picks up to `count` of some cells, well apart."""
    chosen: list[Cell] = []
    while cells and len(chosen) < count:
        chosen.append(grid.random_cell(cells, rng))
        cells &= ~grid.spread_by(grid.only(chosen[-1]), _MIN_SPACING)
    return tuple(chosen)
