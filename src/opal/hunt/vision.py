"""A hunter's field of view. Screens and bots get a `HunterView` and nothing more."""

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
    for way in CARDINALS:
        if way is not facing.opposite:
            cell = eye + way.delta
            while not grid.has(walls, cell):
                lines |= grid.only(cell)
                cell += way.delta
    return lines | grid.spread(grid.only(eye)), grid.spread(lines)


@lru_cache(maxsize=64)  # A view asks about every hunter, shot and pickup.
def _as_set(cells: Cells) -> frozenset[Cell]:
    return frozenset(grid.members(cells))


def view_of(arena: Arena, name: str) -> HunterView:
    """Returns all that the hunter of that name knows."""
    me = arena.hunters[name]
    seen = _as_set(me.seen)
    others = [
        SeenHunter(other.cell, other.facing)
        for other in arena.hunters.values()
        if other.cell in seen or (me.scanning and not other.cloaked)
        if other is not me and other.alive
    ]
    return HunterView(
        name=name,
        cell=me.cell,
        facing=me.facing,
        health=me.health,
        ammo=me.ammo,
        cloaked=me.cloaked,
        scanning=me.scanning,
        seen=me.seen,
        walls=me.walls,
        others=others,
        shots=[SeenProjectile(s.cell, s.heading, s.bomb) for s in arena.shots if s.cell in seen],
        pickups=[cell for cell in arena.pickups if cell in seen],
        blasts=[cell for _, cell in arena.blasts if grid.spread(grid.only(cell)) & me.seen],
    )
