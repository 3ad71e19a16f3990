"""LAIR: twenty caves, each joined to three others, with the stairs where no guess is needed."""

from dataclasses import replace
from itertools import chain, combinations, product

from opal.core.geometry import cave_graph, grid
from opal.core.geometry.grid import Cells
from opal.core.rng import Rng
from opal.engine.generation.layouts.corridors import LayoutRequest, random_hardness
from opal.engine.model.map.terrain import TerrainMap
from opal.engine.rules.lair import CAVES, HAZARDS, Lair

# The caves stand in a lattice. A tunnel joins neighbours, or crosses a square diagonally.
_COLUMNS, _ROWS = 5, 4
_HALF_WIDTH = 3  # From the middle of a cave to its end.
_MIN_TOUR = 12  # Caves that can be visited with no guess.

_Links = list[tuple[int, int]]  # Pairs of caves.


def carve(rng: Rng, request: LayoutRequest) -> TerrainMap:
    """Returns the terrain of a lair. One with no way down has no pits either."""
    links, ups, downs = _random_links(rng), request.ups, min(1, request.downs)
    columns = [7 + 16 * column + rng.between(-2, 2) for column in range(_COLUMNS)]
    centres = [(x, 2 + 5 * row) for row in range(_ROWS) for x in columns]
    passages = grid.union(_passage(centres[one], centres[other]) for one, other in links)
    hollows = tuple(_cave_cells(x, y, passages, rng) for x, y in centres)
    tunnels = tuple(map(tuple, cave_graph.cave_from_pairs(links).values()))
    while True:
        shuffled = rng.shuffled(range(CAVES))
        pits = tuple(shuffled[2 + HAZARDS :][: HAZARDS if downs else 0])
        lair = Lair(hollows, tunnels, pits, tuple(shuffled[2 : 2 + HAZARDS]), shuffled[0], den=0)
        if len(tour := lair.safe_tour()) >= _MIN_TOUR:
            break
    hardness, rooms = random_hardness(rng), grid.union(hollows)
    grid.fill(hardness, rooms | passages, 0)

    def stairs(cave: int, count: int) -> tuple[int, ...]:
        return tuple(rng.shuffled(grid.members(hollows[cave]))[:count])

    lair = replace(lair, den=tour[-1])
    return TerrainMap(hardness, rooms, stairs(tour[0], ups), stairs(tour[-2], downs), lair)


def _random_links(rng: Rng) -> _Links:
    """Returns three tunnels for each cave, none crossing another, and all connected."""
    while True:
        options: dict[int, list[int]] = {cave: [] for cave in range(CAVES)}  # To later caves.
        for cave in options:
            right, below = cave % _COLUMNS < _COLUMNS - 1, cave < CAVES - _COLUMNS
            if right:
                options[cave].append(cave + 1)
            if below:
                options[cave].append(cave + _COLUMNS)
            if right and below and _slopes_down(cave, rng):
                options[cave].append(cave + 1 + _COLUMNS)
            elif right and below:
                options[cave + 1].append(cave + _COLUMNS)
        links = _extend_links([], 0, {cave: rng.shuffled(each) for cave, each in options.items()})
        if links and len(cave_graph.distances(cave_graph.cave_from_pairs(links), [0])) == CAVES:
            return links


def _slopes_down(square: int, rng: Rng) -> bool:
    """Says whether a square's diagonal runs down to the right. A corner cave needs its own."""
    last = CAVES - _COLUMNS - 2
    corners = {0: True, _COLUMNS - 2: False, last - _COLUMNS + 2: False, last: True}
    return corners.get(square, rng.chance(1 / 2))


def _extend_links(links: _Links, cave: int, options: dict[int, list[int]]) -> _Links | None:
    """Extends some links by backtracking, until this cave and each later one has three."""
    if cave == CAVES:
        return links
    ends = [*chain(*links)]

    with_room = [other for other in options[cave] if ends.count(other) < 3]
    for others in combinations(with_room, 3 - ends.count(cave)):
        extended = [*links, *((cave, other) for other in others)]
        if done := _extend_links(extended, cave + 1, options):
            return done
    return None


def _passage(start: tuple[int, int], end: tuple[int, int]) -> Cells:
    """Returns the tunnel between the centres of two caves: straight, or stepped if diagonal."""
    (x, y), (to_x, to_y) = start, end
    if x == to_x or y == to_y:
        return grid.box(x, y, to_x - x + 1, to_y - y + 1)
    offset = _HALF_WIDTH if to_x > x else -_HALF_WIDTH
    x, middle, to_x = x + offset, (x + to_x) // 2, to_x - offset
    upper = grid.box(x, y + 1, 1, 2) | grid.box(min(x, middle), y + 2, abs(middle - x) + 1, 1)
    lower = grid.box(min(middle, to_x), y + 3, abs(to_x - middle) + 1, 1)
    return upper | lower | grid.box(to_x, y + 3, 1, 2)


def _cave_cells(x: int, y: int, passages: Cells, rng: Rng) -> Cells:
    """Returns a box with its corners worn away, except where a passage leaves by one."""
    cells = grid.box(x - _HALF_WIDTH, y - 1, 2 * _HALF_WIDTH + 1, 3)
    for left, dy in product((True, False), (-1, 1)):
        width = rng.between(1, 2)
        start = x - _HALF_WIDTH if left else x + _HALF_WIDTH + 1 - width
        corner = grid.box(start, y + dy, width, 1)
        if not corner & passages:
            cells &= ~corner
    return cells
