"""What one hunter sees. Screens and bots get this view and nothing more."""

from functools import lru_cache
from typing import NamedTuple

from opal.core import grid
from opal.core.grid import Cell, Cells, Direction
from opal.hunt.arena import Arena, Hunter
from opal.hunt.maze import SIDES


class Figure(NamedTuple):
    cell: Cell
    facing: Direction


class Missile(NamedTuple):
    cell: Cell
    heading: Direction
    bomb: bool


class View(NamedTuple):
    name: str
    cell: Cell
    facing: Direction
    health: int
    ammo: int
    cloaked: bool
    scanning: bool
    seen: Cells
    walls: Cells
    others: tuple[Figure, ...]
    shots: tuple[Missile, ...]
    pickups: tuple[Cell, ...]
    blasts: tuple[Cell, ...]


def look(arena: Arena, hunter: Hunter) -> None:
    """The cells next to it, and lines ahead, left and right, with the walls along them."""
    if not hunter.alive:  # It still sees the place where it fell.
        return
    hunter.seen, beside = _sight(arena.walls, hunter.cell, hunter.facing)
    hunter.walls = hunter.walls & ~beside | arena.walls & beside


@lru_cache(maxsize=64)  # A hunter stands still on most ticks.
def _sight(walls: Cells, eye: Cell, facing: Direction) -> tuple[Cells, Cells]:
    """The cells that it sees, and those in which it sees only whether there is a wall."""
    lines = grid.only(eye)
    for side in SIDES:
        if side.step != -facing.step:
            cell = eye + side.step
            while not grid.has(walls, cell):
                lines |= grid.only(cell)
                cell += side.step
    return lines | grid.spread(grid.only(eye)), grid.spread(lines)


def view_of(arena: Arena, name: str) -> View:
    me = arena.hunters[name]
    seen = me.seen
    return View(
        name,
        me.cell,
        me.facing,
        me.health,
        me.ammo,
        me.cloaked,
        me.scanning,
        seen,
        me.walls,
        others=tuple(
            Figure(other.cell, other.facing)
            for other in arena.living
            if other is not me
            and (grid.has(seen, other.cell) or (me.scanning and not other.cloaked))
        ),
        shots=tuple(Missile(*shot[:3]) for shot in arena.shots if grid.has(seen, shot.cell)),
        pickups=tuple(cell for cell in arena.pickups if grid.has(seen, cell)),
        blasts=tuple(cell for _, cell in arena.blasts if grid.spread(grid.only(cell)) & seen),
    )
