"""Lines of sight.

Between two cells run two straight lines, which differ only where the true line passes exactly
between cells. The two see each other if either line is free of rock. Both lines are the same from
either end, so sight is symmetric.
"""

from functools import cache
from itertools import takewhile

from opal.core.grid import AREA, EVERYWHERE, WIDTH, Cell, Cells, has, is_interior, offset, set_of


@cache
def _lines(dx: int, dy: int) -> tuple[tuple[int, ...], ...]:
    """The two lines to an offset, as differences between cell numbers, without their start."""
    length = max(abs(dx), abs(dy))

    def line(nudge: int) -> tuple[int, ...]:
        def nearest(span: int, step: int) -> int:
            return (2 * span * step + length - nudge) // (2 * length)

        return tuple(nearest(dy, step) * WIDTH + nearest(dx, step) for step in range(1, length + 1))

    return line(0), line(1)


@cache
def _between(dx: int, dy: int, origin: Cell) -> tuple[Cells, ...]:
    return tuple(set_of(origin + step for step in line[:-1]) for line in _lines(dx, dy))


def in_line(rock: Cells, one: Cell, other: Cell) -> bool:
    """Whether a clear line joins two cells, at any distance. The ends may be rock."""
    if one > other:
        one, other = other, one
    dx, dy = offset(one, other)
    upper, lower = _between(dx, dy, WIDTH)  # A row in, since a line may set off to the left.
    ahead = rock >> one - WIDTH
    return not (ahead & upper and ahead & lower)


def line(rock: Cells, start: Cell, end: Cell) -> list[Cell]:
    """The cells after `start` up to `end`, along a clear line if there is one."""
    upper, lower = ([start + step for step in steps] for steps in _lines(*offset(start, end)))
    return lower if any(has(rock, cell) for cell in upper[:-1]) else upper


def ray(start: Cell, toward: Cell, length: int) -> list[Cell]:
    """The cells after `start` in the direction of another, through rock and up to the border."""
    period = _lines(*offset(start, toward))[0]
    cells = (
        start + step // len(period) * period[-1] + period[step % len(period)]
        for step in range(length)
    )
    return [*takewhile(is_interior, cells)]


def within(radius: int, dx: int, dy: int) -> bool:
    # The extra half cell of reach rounds off the four points of a small circle.
    return dx * dx + dy * dy <= radius * (radius + 1)


@cache
def _rays(radius: int) -> tuple[Cell, list[tuple[Cells, ...]]]:
    """A centre far enough from cell 0, and for each cell round it: that cell and its two lines."""
    centre = radius * WIDTH + radius
    span = range(-radius, radius + 1)
    return centre, [
        (1 << centre + dy * WIDTH + dx, *_between(dx, dy, centre))
        for dy in span
        for dx in span
        if within(radius, dx, dy)
    ]


def field_of_view(rock: Cells, eye: Cell, radius: int) -> Cells:
    """The cells, rock among them, that `eye` sees. `rock` must include the border."""
    centre, rays = _rays(radius)
    near = rock << AREA >> AREA + eye - centre
    seen = 0
    for cell, upper, lower in rays:
        if not (near & upper and near & lower):
            seen |= cell
    return (seen << eye >> centre) & EVERYWHERE
