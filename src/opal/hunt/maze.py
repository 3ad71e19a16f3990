"""The maze. It uses the dungeon's cell numbers and sets, in a shape of its own."""

from dataclasses import dataclass

from opal.core.geometry import grid
from opal.core.geometry.grid import CARDINALS, Cells, Direction
from opal.core.rng import Rng

WIDTH, HEIGHT = 51, 23
INSIDE = grid.box(1, 1, WIDTH - 2, HEIGHT - 2)
_GAP_CHANCE = 0.3  # For each wall of a perfect maze. Gaps make loops and long views.


@dataclass(frozen=True, eq=False)
class Maze:
    """The walls as they were built, before any was shot away."""

    walls: Cells
    inside: Cells  # All but the border.

    def glyph(self, cell: int) -> str:
        """Returns the symbol of a wall, which shows the way that it runs."""

        def joins(delta: int) -> bool:
            return any(c >= 0 and grid.has(self.walls, c) for c in (cell - delta, cell + delta))

        across, down = joins(Direction.EAST.delta), joins(Direction.SOUTH.delta)
        return "+" if across == down else "-" if across else "|"


def build_maze(rng: Rng) -> Maze:
    """Digs a perfect maze, depth first, and then opens some more gaps in it."""
    rooms = {grid.cell_at(x, y) for x in range(1, WIDTH, 2) for y in range(1, HEIGHT, 2)}
    trail = [min(rooms)]
    opened = set(trail)
    while trail:
        here = trail[-1]
        neighbours = (here + 2 * way.delta for way in CARDINALS)
        if unvisited := [room for room in neighbours if room in rooms and room not in opened]:
            trail.append(room := rng.choice(unvisited))
            opened |= {(here + room) // 2, room}
        else:
            trail.pop()
    between = grid.spread_straight(grid.set_of(rooms)) & INSIDE
    opened.update(cell for cell in grid.members(between) if rng.chance(_GAP_CHANCE))
    return Maze(grid.box(0, 0, WIDTH, HEIGHT) & ~grid.set_of(opened), INSIDE)
