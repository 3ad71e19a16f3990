"""GRID: three rows of three rooms, some missing, joined to their neighbours."""

from itertools import pairwise

from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells
from opal.core.geometry.pathfinding import components
from opal.core.rng import Rng
from opal.engine.generation.layouts.corridors import Digger, LayoutRequest
from opal.engine.model.map.terrain import TerrainMap

# The cells in which each room's floor may lie. Between two are their walls and one corridor.
PLOTS = tuple(
    grid.box(x, y, 24, height) for y, height in ((1, 4), (8, 5), (16, 4)) for x in (1, 28, 55)
)
_COLUMNS = 3
_MAX_MISSING = 3
_MIN_WIDTH, _MIN_HEIGHT = 4, 2
_MAX_TRIES = 20  # At a room that fits beside a vault, and at a corridor that touches no other.

_Link = tuple[int, int]  # Two plots by index. The second is east or south of the first.


def carve(rng: Rng, request: LayoutRequest) -> TerrainMap:
    """Returns a connected floor, as yet without stairs."""
    plots = _free_plots(request)
    tree, spare = _spanning_links(rng, plots)
    loops, dead_ends = request.region.loops, request.region.dead_ends
    links = tree + spare[:loops]
    # A missing room leaves a junction of one cell, so it must have more than one corridor.
    through = [index for index in plots if sum(index in link for link in links) > 1]
    missing = rng.shuffled(through)[: rng.between(0, _MAX_MISSING)]
    junctions = {index: grid.only(grid.random_cell(plots.pop(index), rng)) for index in missing}
    rooms = _place_rooms(rng, plots, request.region.area)

    digger = Digger(rng, request, grid.union(rooms.values()), winding=False)
    digger.open |= grid.union(junctions.values())
    places = rooms | junctions
    for link in links + spare[loops : loops + dead_ends]:
        _dig_corridor(rng, digger, request, places, link, is_dead_end=link not in links)
    digger.join_parts()
    return digger.finish()


def _free_plots(request: LayoutRequest) -> dict[int, Cells]:
    """Returns what vaults leave of each plot, by index. One that fits in a plot has it all."""
    vaults, plots = components(request.reserved), {}
    smallest = grid.box(0, 0, _MIN_WIDTH, _MIN_HEIGHT)
    for index, plot in enumerate(PLOTS):
        is_taken = any(not vault & ~grid.spread(plot) for vault in vaults)
        if not is_taken and grid.placements(smallest, plot & request.space):
            plots[index] = plot & request.space
    return plots


def _spanning_links(rng: Rng, plots: dict[int, Cells]) -> tuple[list[_Link], list[_Link]]:
    """Returns random links that join the plots with no loop, and then all the other links."""
    across = [(index, index + 1) for index in plots if (index + 1) % _COLUMNS]
    down = [(index, index + _COLUMNS) for index in plots]
    groups, tree, spare = {index: index for index in plots}, [], []
    for one, other in rng.shuffled([link for link in across + down if link[1] in plots]):
        kept, merged = groups[one], groups[other]
        if kept == merged:
            spare.append((one, other))
        else:
            tree.append((one, other))
            groups = {index: kept if each == merged else each for index, each in groups.items()}
    return tree, spare


def _place_rooms(rng: Rng, plots: dict[int, Cells], area: int) -> dict[int, Cells]:
    """Puts a room in each plot, and draws them again, ever larger, while they cover too little."""
    rooms = {index: _random_room(rng, plot) for index, plot in plots.items()}
    for _ in range(_MAX_TRIES):
        for index in rng.shuffled([*plots]):
            if grid.size(grid.union(rooms.values())) >= area:
                return rooms
            rooms[index] = max(rooms[index], _random_room(rng, plots[index]), key=grid.size)
    return rooms


def _random_room(rng: Rng, plot: Cells) -> Cells:
    """Returns a rectangle in a plot, which must have space for the smallest."""
    _, _, width, height = grid.bounds(plot)
    while True:
        width, height = rng.between(_MIN_WIDTH, width), rng.between(_MIN_HEIGHT, height)
        shape = grid.box(0, 0, width, height)
        if corners := grid.placements(shape, plot):
            return grid.moved(shape, grid.random_cell(corners, rng))


def _dig_corridor(
    rng: Rng,
    digger: Digger,
    request: LayoutRequest,
    places: dict[int, Cells],
    link: _Link,
    *,
    is_dead_end: bool,
) -> None:
    """Digs a corridor that touches no other, if it can. A dead end lacks one of its doorways."""
    one, other = places[link[0]], places[link[1]]
    # Corridors meet at a junction, and so may touch beside one.
    junctions = grid.union(places.values()) & ~digger.rooms
    others = digger.open & ~digger.rooms & ~grid.spread(junctions)
    taken = request.reserved | grid.spread(others) & ~grid.spread(junctions)
    for _ in range(_MAX_TRIES):
        corners = _dog_leg(rng, one, other, is_across=link[1] == link[0] + 1)
        cells = grid.union(_stretch(start, end) for start, end in pairwise(corners))
        if is_dead_end:
            cells &= ~grid.only(rng.choice((corners[0], corners[-1])))
        if not cells & taken:
            digger.open |= cells
            return
    if not is_dead_end:
        digger.join(grid.first(one), other)


def _dog_leg(rng: Rng, one: Cells, other: Cells, *, is_across: bool) -> list[Cell]:
    """Returns a doorway of one room, two bends, and a doorway of the room east or south of it."""
    way = grid.Direction.EAST if is_across else grid.Direction.SOUTH
    start = grid.random_cell(grid.shifted(one, way) & ~one, rng)
    end = grid.random_cell(grid.shifted(other, way.opposite) & ~other, rng)
    length = grid.offset(start, end)[0 if is_across else 1]
    turn = rng.between(1, length - 1)
    return [start, start + turn * way.delta, end - (length - turn) * way.delta, end]


def _stretch(start: Cell, end: Cell) -> Cells:
    """Returns the cells from one to another in its row or column."""
    return grid.box(*grid.bounds(grid.only(start) | grid.only(end)))
