"""The board of the grid game: caverns, and the twisting passages between them."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from opal.core.geometry.cave_graph import Cave
from opal.core.geometry.grid import CARDINALS, Direction

COLUMNS, ROWS = 8, 6
SQUARES = range(COLUMNS * ROWS)


class BoardTile(Enum):
    """The contents of a square: a cavern, or two passages that don't meet."""

    CAVERN = auto()
    FALLING = auto()  # North joins east, and west joins south.
    RISING = auto()  # North joins west, and east joins south.


_EXITS: dict[BoardTile, tuple[tuple[Direction, ...], ...]] = {
    BoardTile.CAVERN: (CARDINALS,),
    BoardTile.FALLING: ((Direction.NORTH, Direction.EAST), (Direction.SOUTH, Direction.WEST)),
    BoardTile.RISING: ((Direction.NORTH, Direction.WEST), (Direction.SOUTH, Direction.EAST)),
}


class BoardPlace(NamedTuple):
    """A cavern, or one of the two passages in a square."""

    square: int
    exits: tuple[Direction, ...] = CARDINALS

    def onward(self, heading: Direction) -> Direction:
        """Returns the far exit of a passage, for one who came into it heading that way."""
        return next(side for side in self.exits if side is not heading.opposite)


def beside(square: int, side: Direction) -> int:
    """Returns the next square on one side. The board wraps round both ways."""
    row, column = divmod(square, COLUMNS)
    return (row + side.dy) % ROWS * COLUMNS + (column + side.dx) % COLUMNS


@dataclass(frozen=True)
class Board:
    """The tile of every square."""

    tiles: Mapping[int, BoardTile]

    def step(self, square: int, side: Direction) -> BoardPlace:
        """Returns the place that one comes to on leaving a square by one side."""
        square = beside(square, side)
        exits = next(each for each in _EXITS[self.tiles[square]] if side.opposite in each)
        return BoardPlace(square, exits)

    def follow(self, square: int, side: Direction, within: Container[int] = SQUARES) -> int | None:
        """Returns the next cavern along an exit, unless the way leaves the squares `within`."""
        while beside(square, side) in within:
            place = self.step(square, side)
            if self.tiles[place.square] is BoardTile.CAVERN:
                return place.square
            square, side = place.square, place.onward(side)
        return None

    @cached_property
    def cave(self) -> Cave:
        """The caverns that each cavern's exits lead to, in the order of CARDINALS."""
        caverns = [square for square, tile in self.tiles.items() if tile is BoardTile.CAVERN]
        ends = {square: [self.follow(square, side) for side in CARDINALS] for square in caverns}
        return {square: [end for end in each if end is not None] for square, each in ends.items()}
