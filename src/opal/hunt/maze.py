"""The maze. It uses the dungeon's cell numbers and sets, in a shape of its own."""

from dataclasses import dataclass

from opal.core.geometry import grid
from opal.core.geometry.grid import CARDINALS, Cells, Direction
from opal.core.rng import Rng

WIDTH, HEIGHT = 51, 23
INSIDE = grid.box(1, 1, WIDTH - 2, HEIGHT - 2)
_GAPS = 0.3  # Of the walls that a perfect maze would keep. They make loops and long views.


@dataclass(frozen=True, slots=True, eq=False)
class Maze:
    """The walls as they were built, before any was shot away."""

    walls: Cells
    inside: Cells  # All but the border.

    def glyph(self, cell: int) -> str:
        def joins(step: int) -> bool:
            return any(c >= 0 and grid.has(self.walls, c) for c in (cell - step, cell + step))

        across, down = joins(Direction.EAST.delta), joins(Direction.SOUTH.delta)
        return "+" if across == down else "-" if across else "|"


def build_maze(rng: Rng) -> Maze:
    """Digs a perfect maze, depth first, and then opens some more gaps in it."""
    rooms = {grid.cell_at(x, y) for x in range(1, WIDTH, 2) for y in range(1, HEIGHT, 2)}
    trail = [min(rooms)]
    opened = set(trail)
    while trail:
        here = trail[-1]
        steps = [
            s.delta
            for s in CARDINALS
            if here + 2 * s.delta in rooms and here + 2 * s.delta not in opened
        ]
        if steps:
            step = rng.choice(steps)
            opened |= {here + step, here + 2 * step}
            trail.append(here + 2 * step)
        else:
            trail.pop()
    between = grid.spread_straight(grid.set_of(rooms)) & INSIDE
    opened.update(cell for cell in grid.members(between) if rng.chance(_GAPS))
    return Maze(grid.box(0, 0, WIDTH, HEIGHT) & ~grid.set_of(opened), INSIDE)
