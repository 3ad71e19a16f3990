"""The shapes of cave that the text game can be played in. Each named one has 20 rooms."""

from collections.abc import Callable

from opal.core.geometry.cave_graph import Cave, cave_from_pairs
from opal.core.rng import Rng

MIN_ROOMS, DEFAULT_ROOMS, MAX_ROOMS = 10, 20, 250


def dodecahedron() -> Cave:
    """Makes a ring of ten, with a spoke from each room to one of two rings of five."""
    ring = [(i, (i + 1) % 10) for i in range(10)]
    fives = [(10 + i, 10 + (i + 2) % 10) for i in range(10)]
    return cave_from_pairs([*ring, *fives, *((i, 10 + i) for i in range(10))])


def moebius() -> Cave:
    """Makes a strip whose one edge runs twice round, with a rung between its opposite rooms."""
    return cave_from_pairs((i, (i + gap) % 20) for i in range(20) for gap in (1, 10))


def beads() -> Cave:
    """Makes a ring of five beads, each a diamond of four rooms."""
    bead = ((0, 1), (0, 2), (1, 2), (1, 3), (2, 3), (3, 4))
    return cave_from_pairs((at + a, (at + b) % 20) for at in range(0, 20, 4) for a, b in bead)


def torus() -> Cave:
    """Makes ten hexagons that wrap both ways: a step east is one on, and a step south is three."""
    pairs = ((i, (i + gap) % 10) for i in range(10) for gap in (0, 1, 3))
    return cave_from_pairs((2 * one, 2 * other + 1) for one, other in pairs)


def dendrite() -> Cave:
    """Makes two binary trees, joined at their roots."""
    return cave_from_pairs([(0, 1), *((i // 2 - 1, i) for i in range(2, 20))])


def one_way() -> Cave:
    """Makes four rings of five, in which each tunnel leads only on round, or to the next ring."""
    return {i: tuple(sorted((i - i % 5 + (i + 1) % 5, (i + 5) % 20))) for i in range(20)}


def random_cave(rooms: int, rng: Rng) -> Cave:
    """Makes a ring, so that the cave is connected, with more tunnels between random pairs."""
    ring, order = [(i, (i + 1) % rooms) for i in range(rooms)], rng.shuffled(range(rooms))
    return cave_from_pairs([*ring, *zip(order[::2], order[1::2], strict=False)])


LAYOUTS: dict[str, Callable[[], Cave]] = {
    "dodecahedron": dodecahedron,
    "moebius": moebius,
    "beads": beads,
    "torus": torus,
    "dendrite": dendrite,
    "one-way": one_way,
}


def renumbered(cave: Cave, rng: Rng) -> Cave:
    """Numbers a cave afresh from 1, so that no player can know the way by heart."""
    number = {room: new for new, room in enumerate(rng.shuffled(cave), 1)}
    return dict(sorted((number[room], sorted(number[to] for to in cave[room])) for room in cave))
