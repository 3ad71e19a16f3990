"""Lines of sight.

Between two cells run two straight lines, which differ only where the true line passes exactly
between cells. The two see each other if either line is free of rock. Both lines are the same from
either end, so sight is symmetric.
"""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import takewhile
from operator import getitem, itemgetter

from opal.core.geometry.grid import (
    CARDINALS,
    EVERYWHERE,
    INTERIOR,
    NOWHERE,
    WIDTH,
    Cell,
    Cells,
    box,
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
    xy,
)

_FEW = 16  # Cells that are as quickly tried one by one.
_BLOCK = 5  # Cells across, and down. WIDTH is a multiple of it.


@cache
def _lines(dx: int, dy: int) -> tuple[tuple[int, ...], ...]:
    """The two lines to an offset, as differences between cell numbers, without their start."""
    length = max(abs(dx), abs(dy))

    def line(nudge: int) -> tuple[int, ...]:
        half, whole = length - nudge, 2 * length
        doubled = range(2, whole + 1, 2)
        return tuple([(dy * n + half) // whole * WIDTH + (dx * n + half) // whole for n in doubled])

    upper = line(0)
    return upper, upper if length % 2 else line(1)


@cache
def _between(reach: int) -> tuple[Cells, Cells]:
    """The two lines to an offset with no negative `dy`, without their ends.

    The offset is the one number dy * 2 * WIDTH + dx, which is quicker to look up than two.

    They start a row in, since one may set off to the left. A flat line is drawn a row at a time.
    """
    dy = (reach + WIDTH) // (2 * WIDTH)
    dx = reach - dy * 2 * WIDTH
    length = abs(dx)
    if length <= dy:
        upper, lower = (set_of([WIDTH + step for step in line[:-1]]) for line in _lines(dx, dy))
        return upper, lower

    def flat(nudge: int) -> Cells:
        cells, start = 0, 1
        for row in range(dy + 1):
            end = -((length - nudge - 2 * length * (row + 1)) // (2 * dy)) if row < dy else length
            cells |= (1 << end - start) - 1 << WIDTH * (row + 1) + (start if dx > 0 else 1 - end)
            start = end
        return cells  # type: ignore[return-value]

    upper = flat(0)
    return upper, upper if length % 2 else flat(1)  # Only an even line can pass between cells.


def in_line(rock: Cells, one: Cell, other: Cell) -> bool:
    """Says whether a clear line joins two cells, at any distance. The ends may be rock."""
    if one > other:
        one, other = other, one
    upper, lower = _between(2 * (other - one) - other % WIDTH + one % WIDTH)
    ahead: Cells = rock >> one - WIDTH  # type: ignore[operator, assignment]
    return not (ahead & upper and (upper is lower or ahead & lower))


class Sightlines(dict[Cell, bool]):
    """Whether each cell is in line with one eye. It fills as it is asked."""

    __slots__ = ("eye", "rock")
    rock: Cells
    eye: Cell

    def __missing__(self, cell: Cell) -> bool:
        found = self[cell] = in_line(self.rock, cell, self.eye)
        return found


def line(rock: Cells, start: Cell, end: Cell) -> list[Cell]:
    """Returns the cells after `start` up to `end`, along a clear line if there is one."""
    upper, lower = ([start + step for step in steps] for steps in _lines(*offset(start, end)))
    return lower if any(has(rock, cell) for cell in upper[:-1]) else upper


def first_delta(rock: Cells, start: Cell, end: Cell) -> int:
    """Returns the step from `start` to the first cell of `line`."""
    upper, lower = _lines(*offset(start, end))
    return upper[0] if upper[0] == lower[0] else line(rock, start, end)[0] - start


def ray(start: Cell, toward: Cell, length: int) -> list[Cell]:
    """Returns the cells after `start` toward another, through rock and up to the border."""
    period = _lines(*offset(start, toward))[0]
    cells = (
        start + step // len(period) * period[-1] + period[step % len(period)]
        for step in range(length)
    )
    return [*takewhile(is_interior, cells)]


def in_circle(radius: int, dx: int, dy: int) -> bool:
    """Says whether an offset lies inside the circle of a radius."""
    # The extra half cell of reach rounds off the four points of a small circle.
    return dx * dx + dy * dy <= radius * (radius + 1)


@cache
def _shadows(radius: int) -> tuple[Cell, Cells, dict[Cell, Cells]]:
    """A centre, the circle round it, and the cells of that which a rock in each cell would hide.

    Each shadow is two sets, one for each line, with the second stacked above the circle.
    """
    centre = radius * WIDTH + radius
    span = range(-radius, radius + 1)
    offsets = [(dx, dy) for dy in span for dx in span if in_circle(radius, dx, dy)]
    shadows = {centre + dy * WIDTH + dx: NOWHERE for dx, dy in offsets}
    for dx, dy in offsets:
        for line, level in zip(_lines(dx, dy), (0, 2 * centre + 1), strict=True):
            for step in line[:-1]:
                shadows[centre + step] |= only(centre + line[-1] + level)
    return centre, set_of(shadows), shadows


class _ByteShadows(dict[int, Cells]):
    """What rock hides in eight cells of a circle, by which are rock. It fills as it is asked."""

    def __init__(self, radius: int, start: Cell) -> None:
        self._radius, self._start = radius, start

    def __missing__(self, rock: int) -> Cells:
        self[rock] = union_over(rock << self._start, _shadows(self._radius)[2])  # type: ignore[arg-type]
        return self[rock]


@cache
def _byte_shadows(radius: int) -> tuple[Callable[[bytes], Iterable[int]], list[_ByteShadows]]:
    """What picks out the bytes of a set in which a circle lies, and the shadows for each."""
    places = sorted({cell // 8 for cell in _shadows(radius)[2]})
    pick = itemgetter(*places) if radius else bytes  # Of one place, it would make no tuple.
    return pick, [_ByteShadows(radius, 8 * place) for place in places]


def field_of_view(rock: Cells, eye: Cell, radius: int) -> Cells:
    """Returns the cells, rock among them, that `eye` sees. `rock` must include the border."""
    centre, circle, _ = _shadows(radius)
    pick, shadows = _byte_shadows(radius)
    near: int = rock << centre >> eye & circle  # type: ignore[operator]
    hidden = union(map(getitem, shadows, pick(near.to_bytes(2 * centre // 8 + 1, "little"))))
    seen = circle & ~(hidden & hidden >> 2 * centre + 1)  # type: ignore[operator]
    return (seen << eye >> centre) & EVERYWHERE  # type: ignore[no-any-return]


def visible_among(rock: Cells, eye: Cell, cells: Cells) -> Cells:
    """Returns those of some cells that are in line with `eye`. `rock` must include the border."""
    if not has(rock, eye):
        x, y = xy(eye)
        cells &= _prospect(rock, x - x % _BLOCK, y - y % _BLOCK)
    if size(cells) > _FEW:
        cells &= _cones(rock, only(eye))
    return set_of([cell for cell in members(cells) if in_line(rock, eye, cell)])


def _cones(rock: Cells, eyes: Cells) -> Cells:
    """A line gains a row or a column at each step, so cells are ruled out a front at a time."""
    clear = EVERYWHERE ^ rock
    return union([cone(eyes, side, clear) for side in CARDINALS])


@lru_cache(maxsize=256)
def _prospect(rock: Cells, x: int, y: int) -> Cells:
    """Returns all that might be seen from the open cells of a block. Many eyes share it."""
    return _cones(rock, box(x, y, _BLOCK, _BLOCK) & INTERIOR & ~rock)
