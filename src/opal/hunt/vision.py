"""What one hunter sees. Screens and bots get this view and nothing more."""

from functools import lru_cache
from typing import NamedTuple

from opal.core.geometry import grid
from opal.core.geometry.grid import CARDINALS, Cell, Cells, Direction
from opal.hunt.arena import Arena, Hunter


class SeenHunter(NamedTuple):
    """Another hunter, as one sees it."""

    cell: Cell
    facing: Direction


class SeenProjectile(NamedTuple):
    """A shot, as one sees it."""

    cell: Cell
    heading: Direction
    bomb: bool


class HunterView(NamedTuple):
    """All that one hunter knows at a tick."""

    name: str
    cell: Cell
    facing: Direction
    health: int
    ammo: int
    cloaked: bool
    scanning: bool
    seen: Cells
    walls: Cells
    others: list[SeenHunter]
    shots: list[SeenProjectile]
    pickups: list[Cell]
    blasts: list[Cell]


def look(arena: Arena, hunter: Hunter) -> None:
    """Updates what a hunter sees: the next cells, and lines ahead, left and right, with walls."""
    if not hunter.alive:  # It still sees the place where it fell.
        return
    hunter.seen, beside = _sight(arena.walls, hunter.cell, hunter.facing)
    hunter.walls = hunter.walls & ~beside | arena.walls & beside


@lru_cache(maxsize=64)  # A hunter stands still on most ticks.
def _sight(walls: Cells, eye: Cell, facing: Direction) -> tuple[Cells, Cells]:
    """Returns the cells that are seen, and those that show only whether they hold a wall."""
    lines = grid.only(eye)
    for side in CARDINALS:
        if side is not facing.opposite:
            cell = eye + side.delta
            while not grid.has(walls, cell):
                lines |= grid.only(cell)
                cell += side.delta
    return lines | grid.spread(grid.only(eye)), grid.spread(lines)


@lru_cache(maxsize=64)
def _members(seen: Cells) -> frozenset[Cell]:
    """Returns some cells as a set, which answers a view's many questions fastest."""
    return frozenset(grid.members(seen))


def view_of(arena: Arena, name: str) -> HunterView:
    """Returns what the hunter of that name knows."""
    me = arena.hunters[name]
    seen = _members(me.seen)
    others = [
        SeenHunter(other.cell, other.facing)
        for other in arena.hunters.values()
        if (other.cell in seen or (me.scanning and not other.cloaked))
        and other is not me
        and other.alive
    ]
    return HunterView(
        name,
        me.cell,
        me.facing,
        me.health,
        me.ammo,
        me.cloaked,
        me.scanning,
        me.seen,
        me.walls,
        others,
        shots=[SeenProjectile(*shot[:3]) for shot in arena.shots if shot.cell in seen],
        pickups=[cell for cell in arena.pickups if cell in seen],
        blasts=[cell for _, cell in arena.blasts if grid.spread(grid.only(cell)) & me.seen],
    )
