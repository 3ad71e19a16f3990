"""An opponent with a player's view and keys, and reflexes slow enough to beat."""

from opal.core.geometry import grid
from opal.core.geometry.grid import CARDINALS, NOWHERE, Cell, Cells, Direction
from opal.core.geometry.pathfinding import DistanceMap
from opal.core.rng import Rng
from opal.hunt.arena import BULLET, HuntOrder, Verb
from opal.hunt.controls import key_for
from opal.hunt.maze import INSIDE
from opal.hunt.vision import HunterView
from opal.terminal.keys import Key

NAMES = (
    *("Flint", "Jasper", "Beryl", "Onyx", "Garnet", "Mica", "Galena", "Topaz"),
    *("Basalt", "Zircon", "Pyrite", "Agate", "Gypsum", "Spinel", "Schist"),
)
_REACTION_TICKS = (7, 14)  # From first sight of someone to doing something about it.
_DODGES = 0.6  # Of the shots that it sees coming.
_DUCKING_TICKS = 12  # For the shot to go by.
_PLENTY = 25 * BULLET  # With more ammo than this, it spends freely.


def _side_toward(start: Cell, end: Cell) -> Direction | None:
    """Returns the way from one cell to another, if they share a row or a column."""
    dx, dy = grid.offset(start, end)
    way = ((dx > 0) - (dx < 0), (dy > 0) - (dy < 0))
    return next((side for side in CARDINALS if side.value == way), None)


def _sees_anyone(view: HunterView) -> bool:
    """Says whether someone is in sight, and not only shown by a scan."""
    return any(grid.has(view.seen, other.cell) for other in view.others)


class HuntBot:
    """Remembers what one hunter has seen, and chooses its keys."""

    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._explored: Cells = NOWHERE
        self._pickups: Cells = NOWHERE
        self._quarry: Cells = NOWHERE  # Where it last saw someone.
        self._surprise = max(_REACTION_TICKS)
        self._will_dodge = False
        self._ducking = 0

    def watch(self, view: HunterView) -> None:
        """Takes in what can be seen. It is called on every tick."""
        self._explored |= view.seen
        self._pickups = self._pickups & ~view.seen | grid.set_of(view.pickups)
        self._quarry = grid.set_of(other.cell for other in view.others) or self._quarry & ~view.seen
        if _sees_anyone(view):
            self._surprise -= 1
        else:
            self._surprise = self._rng.between(*_REACTION_TICKS)
        self._ducking -= 1
        if not view.shots:
            self._will_dodge = self._rng.chance(_DODGES)

    def choose(self, view: HunterView) -> Key | None:
        """Returns the key to press, if any. It is called when the hunter is free to act."""
        if self._ducking > 0:
            return None
        order = self._dodge(view)
        if order:
            self._ducking = _DUCKING_TICKS
        elif _sees_anyone(view):
            if self._surprise > 0:
                return None
            order = self._attack(view)
        order = order or self._scan(view) or self._roam(view)
        return order and key_for(order)

    def _open_sides(self, view: HunterView) -> list[Direction]:
        blocked = view.walls | grid.set_of(other.cell for other in view.others)
        return [side for side in CARDINALS if not grid.has(blocked, view.cell + side.delta)]

    def _dodge(self, view: HunterView) -> HuntOrder | None:
        for shot in view.shots if self._will_dodge else ():
            if _side_toward(shot.cell, view.cell) is shot.heading:
                aside = [
                    s
                    for s in self._open_sides(view)
                    if s not in (shot.heading, shot.heading.opposite)
                ]
                return HuntOrder(Verb.STEP, self._rng.choice(aside)) if aside else None
        return None

    def _attack(self, view: HunterView) -> HuntOrder | None:
        for other in sorted(view.others, key=lambda other: grid.distance(view.cell, other.cell)):
            side, steps = _side_toward(view.cell, other.cell), grid.distance(view.cell, other.cell)
            if side is None or not grid.has(view.seen, other.cell):
                continue
            if view.ammo < BULLET and steps > 1:
                return None
            if side is not view.facing:
                return HuntOrder(Verb.FACE, side)
            if view.ammo < BULLET:
                return HuntOrder(Verb.STEP, side)
            bomb = view.ammo >= _PLENTY and steps > 3 and self._rng.chance(1 / 3)
            return HuntOrder(Verb.BOMB if bomb else Verb.FIRE)
        return None

    def _scan(self, view: HunterView) -> HuntOrder | None:
        wanted = view.ammo >= _PLENTY - view.scanning * 5 * BULLET
        return HuntOrder(Verb.SCAN) if wanted != view.scanning else None

    def _roam(self, view: HunterView) -> HuntOrder | None:
        passable = INSIDE & ~view.walls
        prey = self._quarry if view.ammo >= BULLET else NOWHERE
        loot = self._pickups if view.ammo < _PLENTY or not prey else NOWHERE
        goals = (prey | loot or passable & ~self._explored) & ~grid.only(view.cell)
        steps = DistanceMap(goals, [passable], grid.spread_straight).downhill(view.cell)
        sides = [side for side in self._open_sides(view) if grid.has(steps, view.cell + side.delta)]
        if not sides:
            # It has been everywhere, so starts again.
            self._explored, self._quarry = view.seen, NOWHERE
            sides = self._open_sides(view)
        if view.facing in sides:
            return HuntOrder(Verb.STEP, view.facing)
        return HuntOrder(Verb.FACE, self._rng.choice(sides or CARDINALS))
