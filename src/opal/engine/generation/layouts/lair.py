"""LAIR: twenty caves, each joined to three others, with the stairs where no guess is needed."""

from dataclasses import replace
from itertools import chain, combinations, product

from opal.core.geometry import cave_graph, grid
from opal.core.geometry.grid import Cells
from opal.core.rng import Rng
from opal.engine.generation.layouts.corridors import LayoutRequest, bedrock
from opal.engine.model.terrain import TerrainMap
from opal.engine.rules.lair import CAVES, HAZARDS, Lair

# The caves stand in a lattice. A tunnel joins neighbours, or crosses a square diagonally.
_COLUMNS, _ROWS = 5, 4
_REACH = 3  # From the middle of a cave to its end.
_SHORTEST_TOUR = 12


def carve(rng: Rng, order: LayoutRequest) -> TerrainMap:
    """Returns the terrain of a lair. One with no way down has no pits either."""
    links, ups, downs = _links(rng), order.ups, min(1, order.downs)
    columns = [7 + 16 * column + rng.between(-2, 2) for column in range(_COLUMNS)]
    centres = [(x, 2 + 5 * row) for row in range(_ROWS) for x in columns]
    passages = grid.union(_passage(centres[one], centres[other]) for one, other in links)
    hollows = tuple(_hollow(x, y, passages, rng) for x, y in centres)
    tunnels = tuple(map(tuple, cave_graph.cave_from_pairs(links).values()))
    while True:
        deal = rng.shuffled(range(CAVES))
        pits = tuple(deal[2 + HAZARDS :][: HAZARDS if downs else 0])
        lair = Lair(hollows, tunnels, pits, tuple(deal[2 : 2 + HAZARDS]), deal[0], den=0)
        if len(tour := lair.safe_tour()) >= _SHORTEST_TOUR:
            break
    hardness, rooms = bedrock(rng), grid.union(hollows)
    grid.fill(hardness, rooms | passages, 0)

    def stairs(cave: int, count: int) -> tuple[int, ...]:
        return tuple(rng.shuffled(grid.members(hollows[cave]))[:count])

    lair = replace(lair, den=tour[-1])
    return TerrainMap(hardness, rooms, stairs(tour[0], ups), stairs(tour[-2], downs), lair)


def _links(rng: Rng) -> list[tuple[int, int]]:
    """Three tunnels to each cave, none crossing another, and all connected."""
    while True:
        options: dict[int, list[int]] = {cave: [] for cave in range(CAVES)}  # To later caves.
        for cave in options:
            right, below = cave % _COLUMNS < _COLUMNS - 1, cave < CAVES - _COLUMNS
            options[cave] += [cave + 1] * right + [cave + _COLUMNS] * below
            if right and below:
                start, step = (
                    (cave, _COLUMNS + 1) if _falls(cave, rng) else (cave + 1, _COLUMNS - 1)
                )
                options[start].append(start + step)
        links = _complete([], 0, {cave: rng.shuffled(each) for cave, each in options.items()})
        if links and len(cave_graph.distances(cave_graph.cave_from_pairs(links), [0])) == CAVES:
            return links


def _falls(square: int, rng: Rng) -> bool:
    """Whether a square's diagonal runs down to the right. A corner cave needs its own."""
    last = CAVES - _COLUMNS - 2
    corners = {0: True, _COLUMNS - 2: False, last - _COLUMNS + 2: False, last: True}
    return corners.get(square, rng.chance(1 / 2))


def _complete(
    links: list[tuple[int, int]], cave: int, options: dict[int, list[int]]
) -> list[tuple[int, int]] | None:
    if cave == CAVES:
        return links

    ends = [*chain(*links)]

    def lacking(each: int) -> int:
        return 3 - ends.count(each)

    for others in combinations(filter(lacking, options[cave]), lacking(cave)):
        if done := _complete([*links, *((cave, other) for other in others)], cave + 1, options):
            return done
    return None


def _passage(start: tuple[int, int], end: tuple[int, int]) -> Cells:
    (x, y), (to_x, to_y) = start, end
    if x == to_x or y == to_y:
        return grid.box(x, y, to_x - x + 1, to_y - y + 1)
    way = _REACH if to_x > x else -_REACH
    x, middle, to_x = x + way, (x + to_x) // 2, to_x - way
    upper = grid.box(x, y + 1, 1, 2) | grid.box(min(x, middle), y + 2, abs(middle - x) + 1, 1)
    lower = grid.box(min(middle, to_x), y + 3, abs(to_x - middle) + 1, 1)
    return upper | lower | grid.box(to_x, y + 3, 1, 2)


def _hollow(x: int, y: int, passages: Cells, rng: Rng) -> Cells:
    """A box with its corners worn away, except where a passage leaves by one."""
    cells = grid.box(x - _REACH, y - 1, 2 * _REACH + 1, 3)
    for left, dy in product((True, False), (-1, 1)):
        width = rng.between(1, 2)
        corner = grid.box(x - _REACH if left else x + _REACH + 1 - width, y + dy, width, 1)
        if not corner & passages:
            cells &= ~corner
    return cells
