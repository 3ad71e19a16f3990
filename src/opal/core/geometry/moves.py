"""The moves of a game: eight directions in which to step and strike, or the four straight ones."""

from collections.abc import Callable
from functools import cache

from opal.core.geometry import grid
from opal.core.geometry.grid import CARDINALS, Cell, Cells, Direction


class Moves:
    """The directions of a step or a melee attack, and the geometry that follows from them.

    Sight, blasts, shots and noise are the same in every game, and use `grid` itself.
    """

    def __init__(
        self,
        directions: tuple[Direction, ...],
        spread: Callable[[Cells], Cells],
        distance: Callable[[Cell, Cell], int],
    ) -> None:
        self.directions = directions
        self.deltas = tuple(direction.delta for direction in directions)
        self.spread = spread  # Adds to a set the cells that are one step from it.
        self.distance = distance  # In steps, with nothing in the way.

    def __reduce__(self) -> str:
        """Copies by name, since there are only the two."""
        return "EIGHT_WAY" if self is EIGHT_WAY else "FOUR_WAY"

    def neighbours(self, cell: Cell) -> list[Cell]:
        """Returns the cells one step from a cell off the border, the straight ones first."""
        return [cell + delta for delta in self.deltas]

    def around(self, cell: Cell) -> Cells:
        """Returns the set of the cells that are one step from a cell."""
        return _around(cell, self.spread)

    def deltas_toward(self, start: Cell, goal: Cell) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Returns the deltas that lead nearer to a goal, and the others. The best come first."""
        return _deltas_toward(*grid.offset(start, goal), self)


@cache
def _around(cell: Cell, spread: Callable[[Cells], Cells]) -> Cells:
    return spread(grid.only(cell)) ^ grid.only(cell)


@cache
def _deltas_toward(dx: int, dy: int, moves: Moves) -> tuple[tuple[int, ...], tuple[int, ...]]:
    remaining = {each.delta: (dx - each.dx) ** 2 + (dy - each.dy) ** 2 for each in moves.directions}
    deltas = sorted(remaining, key=remaining.__getitem__)
    nearer = sum(squared < dx * dx + dy * dy for squared in remaining.values())
    return tuple(deltas[:nearer]), tuple(deltas[nearer:])


EIGHT_WAY = Moves(tuple(Direction), grid.spread, grid.distance)
FOUR_WAY = Moves(CARDINALS, grid.spread_straight, grid.straight_distance)
MOVES_BY_COUNT = {8: EIGHT_WAY, 4: FOUR_WAY}
