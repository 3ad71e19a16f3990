"""The shapes of cave that the text game can be played in."""

from collections.abc import Callable

from opal.core.caves import Cave, two_way
from opal.core.rng import Rng

ROOMS = 20
FEWEST_ROOMS, MOST_ROOMS = 10, 250


def dodecahedron() -> Cave:
    """A ring of ten, with a spoke from each room to one of two rings of five."""
    return two_way(
        pair
        for i in range(10)
        for pair in ((i, (i + 1) % 10), (i, 10 + i), (10 + i, 10 + (i + 2) % 10))
    )


def moebius() -> Cave:
    """Its one edge runs twice round, and each rung joins opposite rooms of that edge."""
    return two_way((i, (i + step) % ROOMS) for i in range(ROOMS) for step in (1, ROOMS // 2))


def beads() -> Cave:
    bead = ((0, 1), (0, 2), (1, 2), (1, 3), (2, 3), (3, 4))
    return two_way((at + a, (at + b) % ROOMS) for at in range(0, ROOMS, 4) for a, b in bead)


def torus() -> Cave:
    """Ten hexagons that wrap both ways: a step east is one on, and a step south is three."""
    return two_way((2 * i, 2 * ((i + step) % 10) + 1) for i in range(10) for step in (0, 1, 3))


def dendrite() -> Cave:
    """Two binary trees, joined at their roots."""
    return two_way([(0, 1), *((i // 2 - 1, i) for i in range(2, ROOMS))])


def one_way() -> Cave:
    return {i: tuple(sorted((i - i % 5 + (i + 1) % 5, (i + 5) % ROOMS))) for i in range(ROOMS)}


def random_cave(rooms: int, rng: Rng) -> Cave:
    """A ring, so that it is connected, with a further tunnel between random pairs."""
    order = rng.shuffled(range(rooms))
    return two_way(
        [*((i, (i + 1) % rooms) for i in range(rooms)), *zip(order[::2], order[1::2], strict=False)]
    )


LAYOUTS: dict[str, Callable[[], Cave]] = {
    "dodecahedron": dodecahedron,
    "moebius": moebius,
    "beads": beads,
    "torus": torus,
    "dendrite": dendrite,
    "one-way": one_way,
}


def renumbered(cave: Cave, rng: Rng) -> Cave:
    """Numbered afresh from 1, so that no player can know the way by heart."""
    number = {room: new for new, room in enumerate(rng.shuffled(cave), 1)}
    return dict(sorted((number[room], sorted(number[to] for to in cave[room])) for room in cave))
