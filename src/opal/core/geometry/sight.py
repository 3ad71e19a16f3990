"""Lines of sight.

Between two cells run two straight lines, which differ only where the true line passes exactly
between cells. The two see each other if either line is free of rock. Both lines are the same from
either end, so sight is symmetric.
"""

from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from opal.core.geometry.grid import (
    CARDINALS,
    EDGE,
    EVERYWHERE,
    INTERIOR,
    NOWHERE,
    WIDTH,
    Cell,
    Cells,
    Direction,
    cone,
    has,
    is_interior,
    members,
    offset,
    only,
    set_of,
    size,
    union,
    union_over,
)

_FEW = 16  # Cells that are as quickly tried one by one.


@cache
def _lines(dx: int, dy: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Returns the two lines to an offset, as deltas from their start, which they leave out."""
    length = max(abs(dx), abs(dy))

    def rounded(bias: int) -> tuple[int, ...]:
        half, whole = length - bias, 2 * length
        doubled = range(2, whole + 1, 2)
        return tuple([(dy * n + half) // whole * WIDTH + (dx * n + half) // whole for n in doubled])

    upper = rounded(0)
    return upper, upper if length % 2 else rounded(1)  # Only an even line can pass between cells.


@cache
def _cells_between(dx: int, dy: int) -> tuple[Cells, Cells]:
    """Returns the two lines to an offset with no negative `dy`, as sets, without their ends.

    They start at the cell WIDTH, a row down, since a line may set off to the left.
    """
    upper, lower = _lines(dx, dy)
    cells = set_of([WIDTH + delta for delta in upper[:-1]])
    return cells, cells if lower == upper else set_of([WIDTH + delta for delta in lower[:-1]])


def in_line(rock: Cells, one: Cell, other: Cell) -> bool:
    """Says whether a clear line joins two cells, at any distance. The ends may be rock."""
    if one > other:
        one, other = other, one
    upper, lower = _cells_between(other % WIDTH - one % WIDTH, other // WIDTH - one // WIDTH)
    ahead: Cells = rock >> one - WIDTH  # type: ignore[operator, assignment]
    return not (ahead & upper and ahead & lower)


def line(rock: Cells, start: Cell, end: Cell) -> list[Cell]:
    """Returns the cells after `start` up to `end`, along a clear line if there is one."""
    upper, lower = ([start + delta for delta in deltas] for deltas in _lines(*offset(start, end)))
    return lower if any(has(rock, cell) for cell in upper[:-1]) else upper


def first_delta(rock: Cells, start: Cell, end: Cell) -> int:
    """Returns the delta from `start` to the first cell of `line`."""
    upper, lower = _lines(*offset(start, end))
    return upper[0] if upper[0] == lower[0] else line(rock, start, end)[0] - start


def ray(start: Cell, toward: Cell, length: int) -> list[Cell]:
    """Returns the cells after `start` toward another, through rock and up to the border."""
    period = _lines(*offset(start, toward))[0]
    laps = (divmod(index, len(period)) for index in range(length))
    cells = (start + lap * period[-1] + period[index] for lap, index in laps)
    return [*takewhile(is_interior, cells)]


def in_circle(radius: int, dx: int, dy: int) -> bool:
    """Says whether an offset lies inside the circle of a radius."""
    # The extra half cell of reach rounds off the four points of a small circle.
    return dx * dx + dy * dy <= radius * (radius + 1)


class _ShadowTable(NamedTuple):
    """A circle in the corner of the grid, and the cells of it that a rock in each cell hides."""

    centre: Cell
    circle: Cells
    # Each shadow holds two sets, one for each line. The second is shifted up by `shift` bits.
    shadows: dict[Cell, Cells]
    shift: int
    byte_indices: list[int]  # The bytes of a set in which the circle lies.


@cache
def _shadow_table(radius: int) -> _ShadowTable:
    centre = radius * WIDTH + radius
    shift = 2 * centre + 1
    span = range(-radius, radius + 1)
    offsets = [(dx, dy) for dy in span for dx in span if in_circle(radius, dx, dy)]
    shadows = {centre + dy * WIDTH + dx: NOWHERE for dx, dy in offsets}
    for dx, dy in offsets:
        for deltas, level in zip(_lines(dx, dy), (0, shift), strict=True):
            for delta in deltas[:-1]:
                shadows[centre + delta] |= only(centre + deltas[-1] + level)
    byte_indices = sorted({cell // 8 for cell in shadows})
    return _ShadowTable(centre, set_of(shadows), shadows, shift, byte_indices)


@cache
def _byte_shadow(radius: int, index: int, rock: int) -> Cells:
    """Returns the shadows of the rock in eight cells of the circle, which are one byte of a set."""
    return union_over(rock << 8 * index, _shadow_table(radius).shadows)  # type: ignore[arg-type]


def field_of_view(rock: Cells, eye: Cell, radius: int) -> Cells:
    """Returns the cells, rock among them, that `eye` sees. `rock` must include the border."""
    centre, disc, _, shift, indices = _shadow_table(radius)
    near: int = rock << centre >> eye & disc  # type: ignore[operator]
    data = near.to_bytes(indices[-1] + 1, "little")
    hidden = union([_byte_shadow(radius, index, data[index]) for index in indices if data[index]])
    seen = disc & ~(hidden & hidden >> shift)  # type: ignore[operator]
    return (seen << eye >> centre) & EVERYWHERE  # type: ignore[no-any-return]


@lru_cache(maxsize=4096)
def circle(centre: Cell, radius: int) -> Cells:
    """Returns the cells that are within a radius of one, with nothing in the way."""
    return field_of_view(EDGE, centre, radius)


@cache
def _quarters(eye: Cell) -> list[tuple[Direction, Cells]]:
    """Returns the cone to each side of a cell, with nothing in the way."""
    return [(side, cone(only(eye), side, INTERIOR)) for side in CARDINALS]


def visible_among(rock: Cells, eye: Cell, cells: Cells) -> Cells:
    """Returns those of some cells, off the border, that are in line with `eye`.

    `rock` must include the border.
    """
    cells &= INTERIOR
    if size(cells) > _FEW:  # A line gains a row or a column at each step, so it stays in a cone.
        clear = EVERYWHERE ^ rock
        sides = [side for side, quarter in _quarters(eye) if cells & quarter]
        cells &= union([cone(only(eye), side, clear) for side in sides])
    return set_of([cell for cell in members(cells) if in_line(rock, eye, cell)])
