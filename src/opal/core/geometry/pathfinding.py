"""Shortest paths. One search serves walking, tunnelling, exploring and connectivity."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import islice

from opal.core.geometry.grid import (
    NOWHERE,
    Cell,
    Cells,
    first,
    has,
    members,
    neighbourhood,
    only,
    size,
    spread,
    squared_distance,
    union,
)

Spread = Callable[[Cells], Cells]


def rings(start: Cells, by_cost: Sequence[Cells], grow: Spread = spread) -> Iterator[Cells]:
    """Yields the cells at distance 0, 1, 2... from `start`.

    `by_cost[i]` holds the cells that cost i + 1 to enter.
    """
    if len(by_cost) == 1:  # The usual case, and faster without the queue.
        ring, unreached = start, by_cost[0] & ~start
        while ring:
            yield ring
            ring = grow(ring) & unreached
            unreached ^= ring
        return
    unreached = union(by_cost) & ~start
    pending = deque([start] + [NOWHERE] * (len(by_cost) - 1))
    costs = [(extra, cells) for extra, cells in enumerate(by_cost) if cells]
    while (ring := pending.popleft()) or any(pending):
        yield ring
        pending.append(NOWHERE)
        if fresh := ring and grow(ring) & unreached:
            unreached ^= fresh
            for extra, cells in costs:
                pending[extra] |= fresh & cells


def reachable(start: Cells, passable: Cells, grow: Spread = spread) -> Cells:
    """Returns `start` and all the cells that can be reached from it through `passable`."""
    return union(rings(start, [passable], grow))


def component_of(cell: Cell, passable: Cells) -> Cells:
    """Does what `reachable` does from one cell, and is quick when asked again of the same part."""
    if not has(passable, cell):
        return reachable(only(cell), passable)
    found = _parts_so_far(passable)
    if not (part := next((each for each in found if has(each, cell)), NOWHERE)):
        found.append(part := reachable(only(cell), passable))
    return part


@lru_cache(maxsize=8)
def _parts_so_far(passable: Cells) -> list[Cells]:
    return []


def within_steps(start: Cells, passable: Cells, steps: int) -> Cells:
    """Returns `start` and the cells that some steps through `passable` can reach from it."""
    return union(islice(rings(start, [passable]), 1 + steps))


def components(cells: Cells) -> list[Cells]:
    """Returns the connected parts of a set, the largest first."""
    found = []
    while cells:
        found.append(reachable(only(first(cells)), cells))
        cells &= ~found[-1]
    return sorted(found, key=size, reverse=True)


def cells_to_keep_open(passable: Cells, closing: Cells, ends: Cells) -> Cells:
    """Returns those of `closing` that must stay open, for the `ends` that are joined to stay so."""
    kept, waiting = closing & ends, passable & ends
    while waiting:
        joined = only(first(waiting))
        sought = reachable(joined, passable) & waiting
        while lost := sought & ~(joined := reachable(joined, passable & ~closing | kept)):
            ways = DistanceMap(
                joined, [passable & ~closing | kept, NOWHERE, passable & closing & ~kept]
            )
            step = ways.nearest(lost)
            while not step & joined:
                kept |= only(first(step)) & closing
                step = ways.downhill(first(step))
        waiting &= ~sought
    return kept


class DistanceMap:
    """Distances from a set of cells, worked out only as far as they are asked for."""

    def __init__(self, start: Cells, by_cost: Sequence[Cells], grow: Spread = spread) -> None:
        self._search = rings(start, by_cost, grow)
        self._within = [NOWHERE]  # Then all the cells within each distance, as far as is known.
        self._grow = grow
        self._recipe = start, by_cost, grow

    def __reduce__(self) -> tuple[object, ...]:
        """A search in progress can't be copied, so a copy starts it again."""
        return DistanceMap, self._recipe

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
        return self.nearest(_neighbours(cell, self._grow))


@cache
def _neighbours(cell: Cell, grow: Spread) -> Cells:
    return grow(only(cell)) ^ only(cell)


def route(start: Cell, goals: Cells, passable: Cells) -> list[Cell]:
    """Returns the steps of a shortest walk to the nearest goal.

    There are none if there is no way, or no need.
    """
    passed = []
    for ring in rings(only(start), [passable]):
        if ring & goals:
            break
        passed.append(ring)
    else:
        return []
    steps, from_start = [first(ring & goals)], partial(squared_distance, start)
    for ring in reversed(passed):
        options = members(ring & neighbourhood(steps[-1]))
        # Of equally short walks, the one that keeps near the straight line looks intended.
        steps.append(options[0] if len(options) == 1 else min(options, key=from_start))
    return steps[-2::-1]


def quickest_route(start: Cell, goals: Cells, by_cost: Sequence[Cells]) -> list[Cell]:
    """Does what `route` does, where `by_cost[i]` holds the cells that cost i + 1 to enter."""
    ways, from_start = DistanceMap(only(start), by_cost), partial(squared_distance, start)
    steps = members(ways.nearest(goals))[:1]
    while steps and steps[-1] != start:
        steps.append(min(members(ways.downhill(steps[-1])), key=from_start))
    return steps[-2::-1]
