"""Carves rooms and corridors out of the rock."""

from itertools import combinations

from opal.content.templates import RegionTemplate
from opal.core import grid
from opal.core.grid import HEIGHT, INTERIOR, NOWHERE, WIDTH, Cell, Cells
from opal.core.paths import DistanceMap, rings, route
from opal.core.rng import Rng
from opal.engine.generation.shapes import SHAPES
from opal.engine.model.terrain import BORDER, Terrain

_FEWEST_ROOMS = 9
_MOST_TRIES = 200
_WALL = 3  # Between rooms: two walls and a corridor.
_VEIN_WIDTH, _VEIN_HEIGHT = 8, 4  # The size of a patch of hard or soft rock.


def carve(rng: Rng, region: RegionTemplate) -> Terrain:
    """Returns a connected floor, as yet without stairs."""
    rooms = _lay_out_rooms(rng, region)
    mine = Mine(bedrock(rng), grid.union(rooms))
    hubs = [_hub(room) for room in rooms]
    for start, end in _spanning_tree(hubs):
        mine.join(start, end)
    for _ in range(region.loops):
        mine.join(*_worst_detour(hubs, mine.open), shortcut=True)
    for _ in range(region.dead_ends):
        if untouched := grid.box(2, 2, WIDTH - 4, HEIGHT - 4) & ~grid.around(mine.open, 3):
            end = grid.any_of(untouched, rng)
            mine.join(route(end, mine.open, INTERIOR)[-1], end)
    return mine.terrain()


def bedrock(rng: Rng) -> bytearray:
    """Returns hardness that varies smoothly, so that corridors have something to bend round."""
    knots = [
        [rng.between(1, BORDER - 1) for _ in range(WIDTH // _VEIN_WIDTH + 1)]
        for _ in range(HEIGHT // _VEIN_HEIGHT + 1)
    ]
    hardness = bytearray([BORDER] * WIDTH)
    for y in range(1, HEIGHT - 1):
        row, down = divmod(y, _VEIN_HEIGHT)
        blend = [
            above + (below - above) * down // _VEIN_HEIGHT
            for above, below in zip(knots[row], knots[row + 1], strict=True)
        ]
        cells = [
            blend[i] + (blend[i + 1] - blend[i]) * across // _VEIN_WIDTH
            for i in range(len(blend) - 1)
            for across in range(_VEIN_WIDTH)
        ]
        hardness += bytes([BORDER, *cells[1:-1], BORDER])
    return hardness + bytes([BORDER] * WIDTH)


def _lay_out_rooms(rng: Rng, region: RegionTemplate) -> list[Cells]:
    """If the shapes can't fill the area, the last try stands."""
    rooms: list[Cells] = []
    for _ in range(_MOST_TRIES):
        rooms = []
        free = INTERIOR
        for _ in range(60):
            shape = SHAPES[rng.choice(region.shapes)](rng)
            if corners := grid.fits(shape, free):
                rooms.append(grid.moved(shape, grid.any_of(corners, rng)))
                free &= ~grid.around(rooms[-1], _WALL)
            if len(rooms) >= _FEWEST_ROOMS and grid.size(grid.union(rooms)) >= region.area:
                return rooms
    return rooms


def _hub(room: Cells) -> Cell:
    """The cell of a room that is nearest its middle."""
    cells = grid.members(room)
    x, y = (sum(axis) // len(cells) for axis in zip(*map(grid.xy, cells), strict=True))
    middle = grid.cell_at(x, y)
    if grid.has(room, middle):
        return middle
    return min(cells, key=lambda cell: grid.squared_distance(cell, middle))


def _spanning_tree(hubs: list[Cell]) -> list[tuple[Cell, Cell]]:
    joined, apart = hubs[:1], hubs[1:]
    edges = []
    while apart:
        pairs = ((start, end) for start in joined for end in apart)
        edges.append(min(pairs, key=lambda pair: grid.squared_distance(*pair)))
        joined.append(edges[-1][1])
        apart.remove(edges[-1][1])
    return edges


def _worst_detour(hubs: list[Cell], open_cells: Cells) -> tuple[Cell, Cell]:
    """The two rooms that a new corridor would do the most for."""
    walks: dict[tuple[Cell, Cell], int] = {}
    for index, hub in enumerate(hubs[:-1]):
        sought = grid.set_of(hubs[index + 1 :])
        for steps, ring in enumerate(rings(grid.only(hub), [open_cells])):
            if found := ring & sought:
                walks |= {(hub, other): steps for other in grid.members(found)}
                sought ^= found
            if not sought:
                break

    def detour(pair: tuple[Cell, Cell]) -> float:
        return walks.get(pair, 0) / grid.distance(*pair)

    return max(combinations(hubs, 2), key=detour)


class Mine:
    """Rooms in bedrock, and the corridors dug between them so far."""

    def __init__(self, hardness: bytearray, rooms: Cells) -> None:
        self.hardness = hardness
        self.rooms = rooms
        self.open = rooms
        self._bands = [
            grid.cells_where(hardness, range(least, least + 85)) for least in (0, 85, 170)
        ]

    def join(self, start: Cell, end: Cell, *, shortcut: bool = False) -> None:
        """Digs the cheapest corridor. A shortcut is less keen to reuse what is already open."""
        walls = grid.spread(self.open) & INTERIOR & ~self.open
        soft, firm, hard = (band & ~self.open & ~walls for band in self._bands)
        # Walls cost most, so that a corridor breaks through one and never runs along it.
        by_cost = [self.open, soft, firm, NOWHERE, hard, NOWHERE, NOWHERE, NOWHERE, walls]
        if shortcut:
            by_cost[0], by_cost[2] = NOWHERE, self.open | firm
        distances = DistanceMap(grid.only(end), by_cost, grid.spread_straight)
        cell, heading = start, 0
        while cell != end:
            options = distances.downhill(cell)
            if not grid.has(options, cell + heading):
                heading = grid.first(options) - cell
            cell += heading
            self.open |= grid.only(cell)

    def terrain(self) -> Terrain:
        """Hollows out the rooms and corridors, and returns the finished terrain."""
        for start, length in grid.runs(self.open):
            self.hardness[start : start + length] = bytes(length)
        return Terrain(self.hardness, self.rooms)
