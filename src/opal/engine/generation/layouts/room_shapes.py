"""The shapes of rooms. Each function draws one with its top left corner at cell 0."""

from collections.abc import Callable
from functools import cache

from opal.content.model.vocabulary import RoomShape
from opal.core.geometry import grid
from opal.core.geometry.grid import Cells
from opal.core.rng import Rng


def chamber(rng: Rng) -> Cells:
    """Draws a plain rectangle."""
    return grid.box(0, 0, rng.between(5, 12), rng.between(3, 5))


def elbow(rng: Rng) -> Cells:
    """Draws two arms that meet at a corner."""
    width, height = rng.between(9, 14), rng.between(5, 7)
    arm = rng.between(4, 5)
    upright = grid.box(rng.choice((0, width - arm)), 0, arm, height)
    return upright | grid.box(0, rng.choice((0, height - 3)), width, 3)


def cross(rng: Rng) -> Cells:
    """Draws a wide rectangle and a tall one that cross in the middle."""
    arm, leg, core = rng.between(2, 4), rng.between(1, 2), rng.choice((3, 5, 7))
    return grid.box(0, leg, core + 2 * arm, 3) | grid.box(arm, 0, core, 3 + 2 * leg)


def oval(rng: Rng) -> Cells:
    """Draws an ellipse that is wider than it is tall."""
    return _oval(across=rng.between(4, 7), down=rng.between(2, 3))


@cache
def _oval(across: int, down: int) -> Cells:
    wide, tall = (2 * across + 1) ** 2, (2 * down + 1) ** 2
    return grid.set_of(
        grid.cell_at(across + dx, down + dy)
        for dx in range(-across, across + 1)
        for dy in range(-down, down + 1)
        if 4 * dx * dx * tall + 4 * dy * dy * wide <= wide * tall
    )


def hall(rng: Rng) -> Cells:
    """Draws a long room with two rows of pillars."""
    bays, height = rng.between(3, 5), rng.choice((5, 6))
    pillars = (grid.cell_at(2 + 3 * bay, y) for bay in range(bays) for y in (1, height - 2))
    return grid.box(0, 0, 3 * bays + 2, height) & ~grid.set_of(pillars)


def cave(rng: Rng) -> Cells:
    """Draws small overlapping hollows along a crooked line."""
    x, y = 0, rng.between(0, 4)
    cells = grid.NOWHERE
    for _ in range(rng.between(4, 9)):
        cells |= grid.box(x + 1, y, rng.between(1, 3), rng.between(2, 4))
        cells |= grid.box(x, y + 1, rng.between(4, 5), rng.between(1, 2))
        x += rng.between(1, 2)
        y = min(5, max(0, y + rng.between(-1, 1)))
    return grid.moved_to_top(cells)


SHAPES: dict[RoomShape, Callable[[Rng], Cells]] = {
    RoomShape.CAVE: cave,
    RoomShape.CHAMBER: chamber,
    RoomShape.CROSS: cross,
    RoomShape.ELBOW: elbow,
    RoomShape.HALL: hall,
    RoomShape.OVAL: oval,
}
