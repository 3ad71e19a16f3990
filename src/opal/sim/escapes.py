"""Ways out of a bad fight that the bot wouldn't think of, each made from the view alone."""

from collections.abc import Iterator
from typing import NamedTuple

from opal.core import grid
from opal.engine.commands import Ascend, Command, Descend, Move, Use
from opal.engine.knowledge.travel import step_to, way_to
from opal.engine.knowledge.view import Sighting, View
from opal.sim import supplies
from opal.sim.bot import Bot

_LONGEST_FLIGHT = 40  # Commands.


class Plan(NamedTuple):
    """What to do first, and whether to run. After that, the careful bot plays on."""

    first: Command | None = None
    runs: bool = False


def plans(view: View) -> Iterator[Plan]:
    """Yields the ways in which a player might go on from a view, the plainest first."""
    remedy = supplies.best_heal(view)
    yield Plan()
    yield from [Plan(remedy)] * bool(remedy)
    if foes(view) or is_worn_down(view):
        yield Plan(runs=True)
    if foes(view):
        yield from [Plan(remedy, runs=True)] * bool(remedy)
        uses = {each.index: each for each in view.legal_commands()[::-1] if isinstance(each, Use)}
        yield from (Plan(use) for _, use in sorted(uses.items()) if use != remedy)


class Follower:
    """Plays a plan, as `Bot` plays: a command for each view."""

    def __init__(self, plan: Plan) -> None:
        self._first, self._bot = plan.first, Bot()
        self._flight = _LONGEST_FLIGHT * plan.runs

    def __call__(self, view: View) -> Command | None:
        if first := self._first:
            self._first = None
            return first
        if self._flight and (command := _flee(view)):
            self._flight = self._flight - 1 if isinstance(command, Move | Use) else 0
            return command
        return self._bot(view)


def foes(view: View) -> list[Sighting]:
    """Returns the NPCs in sight that are a threat, the nearest first."""
    return [npc for npc in view.npcs_in_sight if not (npc.asleep or npc.harmless)]


def is_worn_down(view: View) -> bool:
    """Says whether the player has so few HP that it may be wise to leave a floor unexplored."""
    return 3 * view.hp <= view.max_hp


def _flee(view: View) -> Command | None:
    """Makes for the nearest stairs that aren't cut off, or else just away."""
    threats, legal = foes(view), view.legal_commands()
    if view.hp <= sum(npc.stats.damage.most for npc in threats) and (
        remedy := supplies.best_heal(view)
    ):
        return remedy
    for stairs in (Ascend(), Descend()):
        if stairs in legal:
            return stairs
    taken = grid.set_of(npc.cell for npc in view.npcs if not npc.ally) | view.marks
    exits = (view.downs | (view.ups if view.depth > 1 else grid.NOWHERE)) & ~taken
    steps = way_to(view._replace(doubtful=view.doubtful | taken), exits)
    if not steps and threats:
        free = view.open & grid.beside(view.cell) & ~(taken | view.lie.shunned | view.doubtful)
        cells = [npc.cell for npc in threats]
        room = {c: min(grid.squared_distance(c, n) for n in cells) for c in grid.members(free)}
        steps = sorted(room, key=room.__getitem__, reverse=True)
    move = step_to(view, steps[0]) if steps and steps[0] != view.cell else None
    return move if move in legal else None
