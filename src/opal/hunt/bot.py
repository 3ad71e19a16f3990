"""Hunt's opponents, which have a player's view and orders, and reflexes slow enough to beat."""

from opal.core.geometry import grid
from opal.core.geometry.grid import CARDINALS, NOWHERE, Cell, Cells, Direction
from opal.core.geometry.moves import FOUR_WAY
from opal.core.geometry.pathfinding import DistanceMap
from opal.core.rng import Rng
from opal.hunt.arena import BULLET, HuntOrder, Verb
from opal.hunt.maze import INSIDE
from opal.hunt.vision import HunterView

NAMES = (
    *("Flint", "Jasper", "Beryl", "Onyx", "Garnet", "Mica", "Galena", "Topaz"),
    *("Basalt", "Zircon", "Pyrite", "Agate", "Gypsum", "Spinel", "Schist"),
)
_REACTION_TICKS = (7, 14)  # From first sight of someone to doing something about it.
_DODGE_CHANCE = 0.6  # For each shot that a bot sees coming.
_DUCKING_TICKS = 12  # For the shot to go by.
_PLENTY_OF_AMMO = 25 * BULLET  # With more than this, a bot spends freely.


def _direction_toward(start: Cell, end: Cell) -> Direction | None:
    """Returns the way from one cell to another, if they share a row or a column."""
    dx, dy = grid.offset(start, end)
    signs = ((dx > 0) - (dx < 0), (dy > 0) - (dy < 0))
    return next((way for way in CARDINALS if way.value == signs), None)


def _sees_anyone(view: HunterView) -> bool:
    """Says whether someone is in sight, and not only shown by a scan."""
    return any(grid.has(view.seen, other.cell) for other in view.others)


class HuntBot:
    """Remembers what one hunter has seen, and chooses its orders."""

    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._explored: Cells = NOWHERE
        self._pickups: Cells = NOWHERE
        self._last_seen: Cells = NOWHERE  # Where it last saw someone.
        self._reaction_left = max(_REACTION_TICKS)
        self._will_dodge = False
        self._ducking_left = 0

    def watch(self, view: HunterView) -> None:
        """Takes in the view of one tick."""
        self._explored |= view.seen
        self._pickups = self._pickups & ~view.seen | grid.set_of(view.pickups)
        others = grid.set_of(other.cell for other in view.others)
        self._last_seen = others or self._last_seen & ~view.seen
        if _sees_anyone(view):
            self._reaction_left -= 1
        else:
            self._reaction_left = self._rng.between(*_REACTION_TICKS)
        self._ducking_left -= 1
        if not view.shots:
            self._will_dodge = self._rng.chance(_DODGE_CHANCE)

    def choose(self, view: HunterView) -> HuntOrder | None:
        """Returns the next order, if any, for a hunter that is free to act."""
        if self._ducking_left > 0:
            return None
        order = self._dodge(view)
        if order:
            self._ducking_left = _DUCKING_TICKS
        elif _sees_anyone(view):
            if self._reaction_left > 0:
                return None
            order = self._attack(view)
        return order or self._scan(view) or self._roam(view)

    def _open_ways(self, view: HunterView) -> list[Direction]:
        blocked = view.walls | grid.set_of(other.cell for other in view.others)
        return [way for way in CARDINALS if not grid.has(blocked, view.cell + way.delta)]

    def _dodge(self, view: HunterView) -> HuntOrder | None:
        for shot in view.shots if self._will_dodge else ():
            if _direction_toward(shot.cell, view.cell) is shot.heading:
                in_line = shot.heading, shot.heading.opposite
                aside = [way for way in self._open_ways(view) if way not in in_line]
                return HuntOrder(Verb.STEP, self._rng.choice(aside)) if aside else None
        return None

    def _attack(self, view: HunterView) -> HuntOrder | None:
        for other in sorted(view.others, key=lambda other: grid.distance(view.cell, other.cell)):
            way = _direction_toward(view.cell, other.cell)
            distance = grid.distance(view.cell, other.cell)
            if way is None or not grid.has(view.seen, other.cell):
                continue
            if view.ammo < BULLET and distance > 1:
                return None
            if way is not view.facing:
                return HuntOrder(Verb.FACE, way)
            if view.ammo < BULLET:
                return HuntOrder(Verb.STEP, way)
            bomb = view.ammo >= _PLENTY_OF_AMMO and distance > 3 and self._rng.chance(1 / 3)
            return HuntOrder(Verb.BOMB if bomb else Verb.FIRE)
        return None

    def _scan(self, view: HunterView) -> HuntOrder | None:
        wanted = view.ammo >= (_PLENTY_OF_AMMO - 5 * BULLET if view.scanning else _PLENTY_OF_AMMO)
        return HuntOrder(Verb.SCAN) if wanted != view.scanning else None

    def _roam(self, view: HunterView) -> HuntOrder | None:
        passable = INSIDE & ~view.walls
        prey = self._last_seen if view.ammo >= BULLET else NOWHERE
        loot = self._pickups if view.ammo < _PLENTY_OF_AMMO or not prey else NOWHERE
        goals = (prey | loot or passable & ~self._explored) & ~grid.only(view.cell)
        nearer = DistanceMap(goals, [passable], FOUR_WAY).downhill(view.cell)
        ways = [way for way in self._open_ways(view) if grid.has(nearer, view.cell + way.delta)]
        if not ways:  # It has been everywhere, so starts again.
            self._explored, self._last_seen = view.seen, NOWHERE
            ways = self._open_ways(view)
        if view.facing in ways:
            return HuntOrder(Verb.STEP, view.facing)
        return HuntOrder(Verb.FACE, self._rng.choice(ways or CARDINALS))
