"""Caves as graphs: rooms, and the tunnels that lead out of each."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import TypeAlias

Cave: TypeAlias = Mapping[int, Sequence[int]]

# The hints of a hazard one tunnel away, in every game that has such caves.
BATS_HINT = "Bats nearby!"
PIT_HINT = "I feel a draft."


def cave_from_pairs(pairs: Iterable[tuple[int, int]]) -> Cave:
    """Returns the cave in which a tunnel runs each way between each pair of rooms."""
    cave: dict[int, set[int]] = {}
    for one, other in pairs:
        cave.setdefault(one, set()).add(other)
        cave.setdefault(other, set()).add(one)
    return {room: tuple(sorted(cave[room])) for room in sorted(cave)}


def distances(
    cave: Cave, starts: Iterable[int], through: Container[int] | None = None
) -> dict[int, int]:
    """Returns how many tunnels away each room that can be reached is.

    Rooms not in `through` are entered but not left.
    """
    found = dict.fromkeys(starts, 0)
    queue = [*found]
    for room in queue:
        if through is None or room in through:
            for other in cave[room]:
                if other not in found:
                    found[other] = found[room] + 1
                    queue.append(other)
    return found
