"""Walks over the remembered map: exploring, and going to a place."""

from dataclasses import dataclass, field
from enum import Enum, auto

from opal.core import grid
from opal.core.grid import Cell, Cells
from opal.core.paths import quickest_route, route
from opal.engine.commands import Move
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.tiles import by_cost

_MOVES = {direction.step: Move(direction) for direction in grid.Direction}
_FAR = 12


class Stop(Enum):
    """Why a walk has ended."""

    ARRIVED = auto()
    EXPLORED = auto()
    NO_WAY = auto()
    DOUBT = auto()  # The only way on is through a cave that may hold a pit or bats.
    HARM = auto()  # The only way on is through tiles that would hurt.
    LOCKED = auto()  # The only way on is through a lock.
    HURT = auto()
    SIGHTED = auto()
    BLOCKED = auto()
    MARKED = auto()
    OFFERED = auto()  # Exploring has come to a ware, or to one of a choice.


def way_to(
    view: View, goals: Cells, dared: Cells = grid.NOWHERE, *, hopeful: bool = True
) -> list[Cell]:
    """Returns a quickest walk to the nearest goal, through doors, and through no harm or lock.

    It may cross such cells if they are `dared`. Harm that was passing when it was last seen is
    gone round too, but if that leaves no way, a `hopeful` walk goes to see whether it has passed.
    """
    if not view.last_seen:
        return _way_round(view, goals, grid.NOWHERE)
    lie = view.lie
    shunned = lie.shunned & ~dared
    steps = _way_round(view, goals, shunned)
    if steps or not hopeful or not lie.passing & shunned & ~view.in_sight:
        return steps
    steps = _way_round(view, goals, shunned & ~lie.passing)
    ahead = next((i for i, cell in enumerate(steps) if grid.has(shunned, cell)), 0)
    return steps[:ahead] if ahead and not grid.has(view.in_sight, steps[ahead]) else []


def _way_round(view: View, goals: Cells, shunned: Cells) -> list[Cell]:
    """It goes round NPCs only where that is no longer.

    Else one that comes in and out of sight could make the player pace to and fro.
    """
    occupied = grid.set_of(npc.cell for npc in view.npcs if not npc.ally)
    passable = (view.open | goals) & ~(view.doubtful | shunned) | goals & occupied
    direct = _route(view, goals, passable)
    npcs = occupied & ~goals
    if npcs and npcs & grid.set_of(direct):
        around = _route(view, goals, passable & ~npcs)
        if len(around) == len(direct):
            return around
    return direct


def _route(view: View, goals: Cells, passable: Cells) -> list[Cell]:
    if view.last_seen and len(costs := by_cost(view.last_seen, view.stats.gait, passable)) > 1:
        return quickest_route(view.cell, goals, costs)
    return route(view.cell, goals, passable)


def hindrance(view: View, goals: Cells) -> tuple[Stop, Cell] | None:
    """Says what keeps a walk from some goals, and where, if that is doubt, harm or a lock."""
    lie = view.lie
    sure = view._replace(doubtful=view.pits)
    for stop, known, cells in (
        (Stop.DOUBT, sure, view.doubtful),
        (Stop.HARM, view, lie.harm | lie.passing),
        (Stop.LOCKED, view, lie.locks),
    ):
        dared = grid.NOWHERE if stop is Stop.DOUBT else cells & ~(lie.walls & ~lie.passing)
        for cell in way_to(known, goals, dared) if cells else ():
            if grid.has(cells, cell):
                return stop, cell
    return None


def unexplored(view: View) -> Cells:
    """Returns unseen cells beside seen floor, objects not stood on, and caves not entered.

    All rock beside seen floor is known, so those cells are open, except where a wall was dug
    through out of sight; a closer look settles that too.
    """
    frontier = grid.spread(view.open) & grid.INTERIOR & ~view.known
    frontier |= view.untried
    return frontier | grid.set_of(cell for cell, pile in view.piles.items() if not pile.trodden)


def step_to(view: View, cell: Cell) -> Move:
    """Returns the command that moves the player to a neighbouring cell."""
    return _MOVES[cell - view.cell]


@dataclass(slots=True)
class Walk:
    """A walk in progress, to `goals` or else to whatever is unexplored."""

    goals: Cells | None = None
    culprits: list[Sighting] = field(default_factory=list)  # The NPCs that stopped it.
    obstacle: Cell | None = None  # Where the harm or the lock is that stopped it.
    _last: View | None = None

    def advance(self, view: View) -> Move | Stop:
        """Returns the next move of the walk, or the reason to stop."""
        last, self._last = self._last, view
        if last and view.hp < last.hp:
            return Stop.HURT
        if stop := self._watch(view, last):
            return stop
        if self.goals is None and last and _is_new_offer(view, last):
            return Stop.OFFERED
        goals = unexplored(view) if self.goals is None else self.goals
        if self.goals is not None and grid.has(goals, view.cell):
            return Stop.ARRIVED
        steps = way_to(view, goals)
        if not steps and (found := hindrance(view, goals)):
            stop, self.obstacle = found
            return stop
        if not steps:
            return Stop.EXPLORED if self.goals is None else Stop.NO_WAY
        if grid.has(view.marks, steps[0]):
            return Stop.MARKED
        self.culprits = view.struck_by(steps[0])
        return Stop.BLOCKED if self.culprits else step_to(view, steps[0])

    def _watch(self, view: View, last: View | None) -> Stop | None:
        """With an NPC already awake and in sight, travel takes one step and explore takes none."""
        if last is None and self.goals is not None:
            return None
        familiar = {npc.id for npc in (last or view).npcs_in_sight}
        self.culprits = [
            npc
            for npc in view.npcs_in_sight
            if not npc.ally and (npc.id not in familiar or _threatens(view, npc))
        ]
        return Stop.SIGHTED if self.culprits else None


def _threatens(view: View, npc: Sighting) -> bool:
    """Says whether an NPC may soon attack.

    One that shows far off by some other light won't, nor one with no effect and no known way here.
    """
    if (
        npc.asleep
        or npc.harmless
        or grid.distance(view.cell, npc.cell) > max(_FAR, view.stats.sight)
    ):
        return False
    gait, walls = npc.stats.gait, view.lie.walls | view.lie.locks
    if npc.template.effects or gait.passes or gait.tunnels:
        return True
    return bool(route(npc.cell, grid.only(view.cell), view.open & ~walls))


def _is_new_offer(view: View, last: View) -> bool:
    pile = last.piles.get(view.cell)
    return bool(pile and not pile.trodden and any(item.on_offer for item in view.underfoot))
