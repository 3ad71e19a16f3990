"""The rock of a new floor, and the digging of corridors through it, which all layouts share."""

from collections.abc import Sequence
from itertools import combinations, pairwise, product
from typing import NamedTuple

from opal.content.model.templates import RegionTemplate
from opal.core.geometry import grid
from opal.core.geometry.grid import HEIGHT, INTERIOR, NOWHERE, WIDTH, Cell, Cells
from opal.core.geometry.moves import EIGHT_WAY, FOUR_WAY, Moves
from opal.core.geometry.pathfinding import DistanceMap, components, rings, route
from opal.core.rng import Rng
from opal.engine.model.map.terrain import BORDER, TerrainMap, by_dig_cost

_VEIN_WIDTH, _VEIN_HEIGHT = 8, 4  # The size of a patch of hard or soft rock.


class LayoutRequest(NamedTuple):
    """The arguments of a layout. One that places no stairs has them added afterwards."""

    region: RegionTemplate
    ups: int = 0
    downs: int = 0
    reserved: Cells = NOWHERE  # For vaults. Nothing may be dug there.
    mouths: Sequence[Cell] = ()  # From each of which a corridor is to lead to the rest.
    moves: Moves = EIGHT_WAY
    bounds: Cells = INTERIOR  # Nothing is dug beyond them.

    @property
    def space(self) -> Cells:
        """The cells where rooms may go, leaving space for a corridor round each vault."""
        return self.bounds & ~grid.spread_by(self.reserved | grid.set_of(self.mouths), 2)


def random_hardness(rng: Rng) -> bytearray:
    """Returns hardness that varies smoothly, so that corridors have something to bend round."""
    knots = [
        [rng.between(1, BORDER - 1) for _ in range(WIDTH // _VEIN_WIDTH + 1)]
        for _ in range(HEIGHT // _VEIN_HEIGHT + 1)
    ]
    columns = [_interpolate(column, _VEIN_HEIGHT) for column in zip(*knots, strict=True)]
    hardness = bytearray([BORDER] * WIDTH)
    for y in range(1, HEIGHT - 1):
        row = _interpolate([column[y] for column in columns], _VEIN_WIDTH)
        hardness += bytes([BORDER, *row[1:-1], BORDER])
    return hardness + bytes([BORDER] * WIDTH)


def _interpolate(knots: Sequence[int], gap: int) -> list[int]:
    """Returns `gap` values on the straight line from each knot toward the next."""
    return [start + (end - start) * i // gap for start, end in pairwise(knots) for i in range(gap)]


def _centre(room: Cells) -> Cell:
    """Returns the cell of a room that is nearest its middle."""
    cells = grid.members(room)
    across, down = sum([cell % WIDTH for cell in cells]), sum([cell // WIDTH for cell in cells])
    middle = grid.cell_at(across // len(cells), down // len(cells))
    if grid.has(room, middle):
        return middle
    return min(cells, key=lambda cell: grid.squared_distance(cell, middle))


def _spanning_tree(centres: list[Cell]) -> list[tuple[Cell, Cell]]:
    """Joins cells by Prim's algorithm. Of equal edges it takes the one whose start joined first."""
    joined, apart, edges = centres[:1], centres[1:], []
    while apart:
        start, end = min(product(joined, apart), key=lambda edge: grid.squared_distance(*edge))
        edges.append((start, end))
        joined.append(end)
        apart.remove(end)
    return edges


def _worst_detour(centres: list[Cell], open_cells: Cells) -> tuple[Cell, Cell]:
    """Returns the two rooms that a new corridor would do the most for."""
    detours = dict.fromkeys(combinations(centres, 2), 0.0)
    for index, centre in enumerate(centres[:-1]):
        sought = grid.set_of(centres[index + 1 :])
        for steps, ring in enumerate(rings(grid.only(centre), [open_cells])):
            if found := ring & sought:
                for other in grid.members(found):
                    detours[centre, other] = steps / grid.distance(centre, other)
                if not (sought := sought ^ found):
                    break
    return max(detours, key=detours.__getitem__)


def connect_rooms(rng: Rng, request: LayoutRequest, rooms: Sequence[Cells]) -> TerrainMap:
    """Returns a floor of rooms, with corridors between them and the region's dead ends."""
    digger = Digger(rng, request, grid.union(rooms))
    digger.join_rooms(rooms)
    digger.add_dead_ends(rng)
    return digger.finish()


class Digger:
    """Rooms in rock, and the corridors dug between them so far. `winding` ones avoid hard rock."""

    def __init__(
        self, rng: Rng, request: LayoutRequest, rooms: Cells, *, winding: bool = True
    ) -> None:
        self.rooms = self.open = rooms
        self._request = request
        self._hardness = random_hardness(rng)
        self._by_hardness = by_dig_cost(self._hardness) if winding else [INTERIOR, NOWHERE, NOWHERE]

    def join(self, start: Cell, goals: Cells, *, shortcut: bool = False) -> None:
        """Digs the cheapest corridor, if any. A shortcut is less keen to reuse what is open."""
        walls = grid.spread(self.open) & INTERIOR & ~self.open
        soft, firm, hard = (band & ~self.open & ~walls for band in self._by_hardness)
        # Walls cost most, so that a corridor breaks through one and never runs along it.
        by_cost = [self.open, soft, firm, NOWHERE, hard, NOWHERE, NOWHERE, NOWHERE, walls]
        if shortcut:
            by_cost[0], by_cost[2] = NOWHERE, self.open | firm
        allowed = self._request.bounds & ~self._request.reserved | self.open
        distances = DistanceMap(goals, [cells & allowed for cells in by_cost], FOUR_WAY)
        cell, heading = start, 0
        while not grid.has(goals, cell) and (options := distances.downhill(cell)):
            if not grid.has(options, cell + heading):
                heading = grid.first(options) - cell
            self.open |= grid.only(cell) | grid.only(cell + heading)
            cell += heading

    def join_rooms(self, rooms: Sequence[Cells]) -> None:
        """Joins each room to its nearest, and then adds the loops that the region asks for."""
        centres = [_centre(room) for room in rooms]
        for start, end in _spanning_tree(centres):
            self.join(start, grid.only(end))
        for _ in range(self._request.region.loops if len(centres) > 1 else 0):
            start, end = _worst_detour(centres, self.open)
            self.join(start, grid.only(end), shortcut=True)

    def join_parts(self) -> None:
        """Digs the shortest way from each part that is cut off to the largest."""
        for part in components(self.open, self._request.moves)[1:]:
            rest = components(self.open, self._request.moves)[0] & ~part
            if near := DistanceMap(rest, [INTERIOR]).nearest(part):
                self.join(grid.first(near), rest)

    def add_dead_ends(self, rng: Rng) -> None:
        """Digs as many corridors to nowhere as the region asks for."""
        for _ in range(self._request.region.dead_ends if self.open else 0):
            space = grid.box(2, 2, WIDTH - 4, HEIGHT - 4) & self._request.space
            if untouched := space & ~grid.spread_by(self.open, 3):
                end = grid.random_cell(untouched, rng)
                self.join(route(end, self.open, INTERIOR)[-1], grid.only(end))

    def finish(self) -> TerrainMap:
        """Leads a corridor to each vault, hollows it all out, and returns the finished terrain."""
        main = self.open
        for mouth in self._request.mouths if main else ():
            self.join(mouth, main)
        grid.fill(self._hardness, self.open, 0)
        return TerrainMap(self._hardness, self.rooms)
