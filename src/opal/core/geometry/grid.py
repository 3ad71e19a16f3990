"""The 80x21 grid, and sets of its cells.

A cell is the number y * WIDTH + x. A set of cells is one integer with those bits set, so `|`, `&`
and `& ~` are union, intersection and difference, and a step in every direction is a few shifts.
Shifts would wrap round the left and right edges, so the sets that get spread leave out the border.

To a type checker a set is no integer, so that it can't be taken for a cell, or added up.
"""

# This module is where sets are integers, which a type checker must overlook here alone.
# mypy: disable-error-code="assignment, attr-defined, no-any-return, operator, return-value"

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from functools import cache, lru_cache, reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, TypeAlias, TypeVar

from opal.core.dice import Dice
from opal.core.rng import Rng

T = TypeVar("T")

Cell: TypeAlias = Annotated[int, "cell"]

if TYPE_CHECKING:

    class Cells:
        """A set of cells, which to a type checker is no number and has only the set operators."""

        def __or__(self, other: "Cells") -> "Cells": ...
        def __and__(self, other: "Cells") -> "Cells": ...
        def __xor__(self, other: "Cells") -> "Cells": ...
        def __invert__(self) -> "Cells": ...
        def __bool__(self) -> bool: ...
        def __int__(self) -> int: ...

else:
    Cells = Annotated[int, "cells"]

WIDTH = 80
HEIGHT = 21
AREA = WIDTH * HEIGHT
NOWHERE: Cells = 0

_ROW = (1 << WIDTH) - 1
_DIGITS = bytes.maketrans(b"01", b"\0\1")
# The set of each cell alone. A look-up is quicker than a long shift. Some sets spill off the grid.
_ONLY = [1 << cell for cell in range(2 * AREA)]


class Direction(Enum):
    """One of the eight ways to step. Adding its `delta` to a cell gives the neighbour that way."""

    NORTH = (0, -1)
    EAST = (1, 0)
    SOUTH = (0, 1)
    WEST = (-1, 0)
    NORTHEAST = (1, -1)
    SOUTHEAST = (1, 1)
    SOUTHWEST = (-1, 1)
    NORTHWEST = (-1, -1)

    def __init__(self, dx: int, dy: int) -> None:
        self.dx = dx
        self.dy = dy
        self.delta = dy * WIDTH + dx

    @property
    def opposite(self) -> "Direction":
        return _BY_DELTA[-self.delta]


_BY_DELTA = {direction.delta: direction for direction in Direction}
DELTAS = tuple(_BY_DELTA)
CARDINALS: tuple[Direction, ...] = tuple(Direction)[:4]  # North, east, south and west.


def cell_at(x: int, y: int) -> Cell:
    """Returns the cell in column `x` and row `y`."""
    return y * WIDTH + x


def xy(cell: Cell) -> tuple[int, int]:
    """Returns the column and the row of a cell."""
    return cell % WIDTH, cell // WIDTH


def offset(start: Cell, end: Cell) -> tuple[int, int]:
    """Returns how many columns right and rows down `end` is from `start`."""
    return end % WIDTH - start % WIDTH, end // WIDTH - start // WIDTH


def distance(start: Cell, end: Cell) -> int:
    """Returns the number of steps from one cell to the other, with nothing in the way."""
    across, down = abs(end % WIDTH - start % WIDTH), abs(end // WIDTH - start // WIDTH)
    return across if across > down else down


def straight_distance(start: Cell, end: Cell) -> int:
    """Returns the number of steps from one cell to the other, if none may be diagonal."""
    return abs(end % WIDTH - start % WIDTH) + abs(end // WIDTH - start // WIDTH)


def squared_distance(start: Cell, end: Cell) -> int:
    """Returns the square of the straight-line distance between two cells."""
    dx, dy = end % WIDTH - start % WIDTH, end // WIDTH - start // WIDTH
    return dx * dx + dy * dy


def neighbours(cell: Cell) -> list[Cell]:
    """Returns the eight cells round one that is not on the border, the straight ones first."""
    return [cell + delta for delta in DELTAS]


def only(cell: Cell) -> Cells:
    """Returns the set that holds just one cell."""
    return 1 << cell


def has(cells: Cells, cell: Cell) -> bool:
    """Says whether a set holds a cell."""
    return cells & _ONLY[cell] != 0


def has_any(cells: Cells, others: Iterable[Cell]) -> bool:
    """Says whether a set holds any of some cells."""
    for cell in others:  # noqa: SIM110  This runs on every turn, and `any` takes twice as long.
        if cells & _ONLY[cell]:
            return True
    return False


def size(cells: Cells) -> int:
    """Returns the number of cells in a set."""
    return cells.bit_count()


def set_of(cells: Iterable[Cell]) -> Cells:
    """Returns the set that holds the given cells."""
    result = 0
    for cell in cells:
        result |= 1 << cell
    return result


def union(sets: Iterable[Cells]) -> Cells:
    """Returns the cells that are in any of the sets."""
    return reduce(or_, sets, NOWHERE)


def members(cells: Cells) -> list[Cell]:
    """Returns the cells of a set, in reading order."""
    found = []
    while cells:
        cell = cells.bit_length() - 1
        found.append(cell)
        cells ^= _ONLY[cell]
    found.reverse()
    return found


def union_over(cells: Cells, sets: Mapping[Cell, Cells]) -> Cells:
    """Returns the union of the sets that a table gives for some cells."""
    result = 0
    while cells:
        cell = cells.bit_length() - 1
        result |= sets[cell]
        cells ^= _ONLY[cell]
    return result


def first(cells: Cells) -> Cell:
    """Returns the first cell, in reading order, of a set that is not empty."""
    return (cells & -cells).bit_length() - 1


@lru_cache(maxsize=4096)
def box(x: int, y: int, width: int, height: int) -> Cells:
    """Returns the rectangle whose top left corner is in column `x` and row `y`."""
    row, result = (1 << width) - 1 << cell_at(x, y), 0
    for line in range(height):
        result |= row << line * WIDTH
    return result


def spread(cells: Cells) -> Cells:
    """Returns a set together with all its neighbours."""
    wide = cells | cells << 1 | cells >> 1
    return wide | wide << WIDTH | wide >> WIDTH


@cache
def neighbourhood(cell: Cell) -> Cells:
    """Returns the set of a cell and its neighbours."""
    return spread(only(cell))


def directions_into(cells: Cells, cell: Cell) -> tuple[Direction, ...]:
    """Returns the directions in which a step from a cell off the border ends in a set."""
    # The neighbours are moved to one corner, so that there are only 256 cases to cache.
    return _directions_in_corner(cells >> cell - _FIRST_INSIDE & _ROUND_FIRST_INSIDE)


@cache
def _directions_in_corner(cells: Cells) -> tuple[Direction, ...]:
    return tuple(each for each in Direction if has(cells, _FIRST_INSIDE + each.delta))


def neighbours_in(cells: Cells, cell: Cell, deltas: Iterable[int] = DELTAS) -> list[Cell]:
    """Returns the neighbours of a cell off the border that are in a set, in order of `deltas`."""
    return [cell + delta for delta in deltas if cells & _ONLY[cell + delta]]


def spread_straight(cells: Cells) -> Cells:
    """Returns a set together with its neighbours to the north, east, south and west."""
    return cells | cells << 1 | cells >> 1 | cells << WIDTH | cells >> WIDTH


def shifted(cells: Cells, direction: Direction) -> Cells:
    """Returns a set with each of its cells moved one step."""
    return cells << direction.delta if direction.delta > 0 else cells >> -direction.delta


def cone(start: Cells, side: Direction, clear: Cells) -> Cells:
    """Returns what is reached from `start` by steps that each gain a row or column to one side.

    Cells that aren't `clear` are reached, and not passed. The border must not be clear.
    """
    across, ahead = WIDTH if side.dx else 1, side.delta
    reached = front = start
    while front:
        front = front << ahead if ahead > 0 else front >> -ahead
        front |= front << across | front >> across
        reached |= front
        front &= clear
    return reached


def adjacent_to(cells: Cells) -> Cells:
    """Returns the cells that have a neighbour in a set, which may be some of its own."""
    sides = cells << 1 | cells >> 1
    return sides | (sides | cells) << WIDTH | (sides | cells) >> WIDTH


EVERYWHERE = box(0, 0, WIDTH, HEIGHT)
INTERIOR = box(1, 1, WIDTH - 2, HEIGHT - 2)
EDGE = EVERYWHERE & ~INTERIOR
_FIRST_INSIDE = cell_at(1, 1)
_ROUND_FIRST_INSIDE = adjacent_to(only(_FIRST_INSIDE))


def is_interior(cell: Cell) -> bool:
    """Says whether a cell is on the map and off its border.

    Every cell from outside the engine comes through here first.
    """
    if isinstance(cell, tuple | list):
        raise TypeError(f"a cell is one number; make it with opal.cell_at(x, y), not {cell!r}")
    return 0 <= cell < AREA and has(INTERIOR, cell)


def spread_by(cells: Cells, steps: int, inside: Cells = INTERIOR) -> Cells:
    """Returns the cells within `steps` of a set, with nothing in the way."""
    for _ in range(steps):
        cells = spread(cells) & inside
    return cells


@lru_cache(maxsize=4096)
def square(cell: Cell, steps: int) -> Cells:
    """Returns the cells off the border that are within `steps` of one, with nothing in the way."""
    (x, y), side = xy(cell), 2 * steps + 1
    left, top = max(0, x - steps), max(0, y - steps)
    return box(left, top, min(WIDTH, x - steps + side) - left, y - steps + side - top) & INTERIOR


def cells_where(values: bytes | bytearray, wanted: range) -> Cells:
    """Returns the cells whose byte in `values` lies in a range."""
    digits = b"0" * wanted.start + b"1" * len(wanted) + b"0" * (256 - wanted.stop)
    return int(b"0" + values.translate(digits)[::-1], 2)


def fill(values: bytearray, cells: Cells, value: int) -> None:
    """Sets the byte of each of some cells."""
    ones = int.from_bytes(f"{cells:b}".encode().translate(_DIGITS))  # A byte for each bit.
    filled = int.from_bytes(values, "little") & ~(ones * 255) | ones * value
    values[:] = filled.to_bytes(len(values), "little")


def fill_list(values: list[T], cells: Cells, value: T) -> None:
    """Sets the item for each of some cells, a stretch at a time."""
    while cells:
        end = cells.bit_length()
        start = (cells ^ _ONLY[end] - 1).bit_length()
        values[start:end] = [value] * (end - start)
        cells &= _ONLY[start] - 1


def bounds(cells: Cells) -> tuple[int, int, int, int]:
    """Returns the column, row, width and height of the least box round a set that is not empty."""
    lines = rows(cells)
    top, across = first(cells) // WIDTH, union(lines)
    return first(across), top, across.bit_length() - first(across), len(lines) - top


def to_bytes(cells: Cells) -> bytes:
    """Returns a set as `AREA // 8` bytes, with the last cell in the highest bit of the first."""
    return cells.to_bytes(AREA // 8)


def from_bytes(packed: bytes) -> Cells:
    """Returns the set that `to_bytes` packed."""
    return int.from_bytes(packed)


def rows(cells: Cells) -> list[Cells]:
    """Returns each row of a set, down to the last that isn't empty, moved up to the top."""
    found = []
    while cells:
        found.append(cells & _ROW)
        cells >>= WIDTH
    return found


def moved(shape: Cells, corner: Cell) -> Cells:
    """Returns a shape that was drawn at cell 0, drawn at `corner` instead."""
    return shape << corner


def moved_to_top(shape: Cells) -> Cells:
    """Returns a shape that is not empty, moved straight up until it touches the top row."""
    return shape >> first(shape) // WIDTH * WIDTH


def runs(cells: Cells) -> Iterator[tuple[Cell, int]]:
    """Yields the first cell and the length of each unbroken stretch of a row."""
    starts, ends = cells & ~(cells << 1), cells & ~(cells >> 1)
    for start, end in zip(members(starts), members(ends), strict=True):
        yield start, end - start + 1


def placements(shape: Cells, space: Cells) -> Cells:
    """Returns the corners to which a connected shape can be moved so that it lies in `space`."""
    corners, wide = EVERYWHERE, [space]  # wide[i] has the cells with i more of `space` to the east.
    for start, length in runs(shape):
        while len(wide) < length:
            wide.append(wide[-1] & space >> len(wide))
        corners &= wide[length - 1] >> start
    return corners


def random_cell(cells: Cells, rng: Rng) -> Cell:
    """Returns a random cell of a set that is not empty."""
    position = rng.below(size(cells))
    return bisect_right(
        range(cells.bit_length()), position, key=lambda cell: size(cells & (2 << cell) - 1)
    )


def random_subset(cells: Cells, probability: float, rng: Rng) -> Cells:
    """Returns those of a set for which a chance comes up, drawn for each cell apart."""
    return set_of(cell for cell in members(cells) if rng.chance(probability))


def roll_each(cells: Cells, dice: Dice, rng: Rng) -> dict[int, Cells]:
    """Rolls some dice for each of a set's cells, and returns the cells that got each total."""
    if dice.least == dice.most:
        return {dice.least: cells}
    totals: dict[int, Cells] = {}
    for cell in members(cells):
        total = dice.roll(rng)
        totals[total] = totals.get(total, NOWHERE) | only(cell)
    return totals
