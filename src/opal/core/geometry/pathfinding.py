"""Shortest paths. One search serves walking, tunnelling, exploring and connectivity."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from opal.core.geometry.grid import (
    NOWHERE,
    Cell,
    Cells,
    first,
    members,
    only,
    size,
    squared_distance,
    union,
)
from opal.core.geometry.moves import EIGHT_WAY, Moves


def rings(start: Cells, by_cost: Sequence[Cells], moves: Moves = EIGHT_WAY) -> Iterator[Cells]:
    """Yields the cells at distance 0, 1, 2... from `start`.

    `by_cost[i]` holds the cells that cost i + 1 to enter.
    """
    if len(by_cost) == 1:  # The usual case, and faster without the queue.
        ring, unreached = start, by_cost[0] & ~start
        while ring:
            yield ring
            ring = moves.spread(ring) & unreached
            unreached ^= ring
        return
    unreached = union(by_cost) & ~start
    pending = deque([start] + [NOWHERE] * (len(by_cost) - 1))
    costs = [(extra, cells) for extra, cells in enumerate(by_cost) if cells]
    while (ring := pending.popleft()) or any(pending):
        yield ring
        pending.append(NOWHERE)
        if fresh := ring and moves.spread(ring) & unreached:
            unreached ^= fresh
            for extra, cells in costs:
                pending[extra] |= fresh & cells


def reachable(start: Cells, passable: Cells, moves: Moves = EIGHT_WAY) -> Cells:
    """Returns `start` and all the cells that can be reached from it through `passable`."""
    return union(rings(start, [passable], moves))


def component_of(cell: Cell, passable: Cells, moves: Moves = EIGHT_WAY) -> Cells:
    """Returns a cell, and all that can be reached from it through `passable`."""
    return reachable(only(cell), passable, moves)


def within_steps(start: Cells, passable: Cells, steps: int, moves: Moves = EIGHT_WAY) -> Cells:
    """Returns `start` and the cells that some steps through `passable` can reach from it."""
    return union(islice(rings(start, [passable], moves), 1 + steps))


def components(cells: Cells, moves: Moves = EIGHT_WAY) -> list[Cells]:
    """Returns the connected parts of a set, the largest first."""
    found = []
    while cells:
        found.append(component_of(first(cells), cells, moves))
        cells &= ~found[-1]
    return sorted(found, key=size, reverse=True)


def cells_to_keep_open(passable: Cells, closing: Cells, ends: Cells, moves: Moves) -> Cells:
    """Returns those of `closing` that must stay open, so that `ends` which are joined stay so."""
    kept, unchecked = closing & ends, passable & ends
    while unchecked:
        joined = only(first(unchecked))
        group = reachable(joined, passable, moves) & unchecked
        while True:
            still_open = passable & ~closing | kept
            joined = reachable(joined, still_open, moves)
            if not (cut_off := group & ~joined):
                break
            # Reopen the cheapest way to the nearest. A closing cell costs as much as three others.
            distances = DistanceMap(joined, [still_open, NOWHERE, passable & ~still_open], moves)
            way = distances.nearest(cut_off)
            while not way & joined:
                kept |= only(first(way)) & closing
                way = distances.downhill(first(way))
        unchecked &= ~group
    return kept


class DistanceMap:
    """Distances from a set of cells, worked out only as far as they are asked for."""

    def __init__(self, start: Cells, by_cost: Sequence[Cells], moves: Moves = EIGHT_WAY) -> None:
        self._search = rings(start, by_cost, moves)
        self._within = [NOWHERE]  # Then all the cells within each distance, as far as is known.
        self._moves = moves
        self._arguments = start, by_cost, moves

    def __reduce__(self) -> tuple[object, ...]:
        """A search in progress can't be copied, so a copy starts it again."""
        return DistanceMap, self._arguments

    def nearest(self, cells: Cells) -> Cells:
        """Returns those of `cells` that are closest to the start, or none if none is in reach."""
        within = self._within
        if within[-1] & cells:
            return within[bisect_left(within, 1, key=cells.__and__)] & cells  # type: ignore[arg-type]
        reached = within[-1]
        for ring in self._search:
            reached |= ring
            within.append(reached)
            if found := ring & cells:
                return found
        return NOWHERE

    def downhill(self, cell: Cell) -> Cells:
        """Returns the neighbours of `cell` that begin a shortest way to the start."""
        return self.nearest(self._moves.around(cell))


def route(start: Cell, goals: Cells, passable: Cells, moves: Moves = EIGHT_WAY) -> list[Cell]:
    """Returns the cells after `start` on a shortest walk to the nearest goal.

    The list is empty if there is no way, or if `start` is a goal.
    """
    passed = []
    for ring in rings(only(start), [passable], moves):
        if ring & goals:
            break
        passed.append(ring)
    else:
        return []
    path, from_start = [first(ring & goals)], partial(squared_distance, start)
    for ring in reversed(passed):
        options = members(ring & moves.around(path[-1]))
        # Of equally short walks, the one that keeps near the straight line looks intended.
        path.append(min(options, key=from_start))
    return path[-2::-1]


def quickest_route(
    start: Cell, goals: Cells, by_cost: Sequence[Cells], moves: Moves = EIGHT_WAY
) -> list[Cell]:
    """Returns a `route` of least cost. `by_cost[i]` holds the cells that cost i + 1 to enter."""
    distances = DistanceMap(only(start), by_cost, moves)
    from_start = partial(squared_distance, start)
    path = members(distances.nearest(goals))[:1]
    while path and path[-1] != start:
        path.append(min(members(distances.downhill(path[-1])), key=from_start))
    return path[-2::-1]
