"""Ways out of a bad fight that the bot wouldn't think of, each made from the view alone."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from opal.core.geometry import grid
from opal.engine.actions import Ascend, Command, Descend, Move, Use
from opal.engine.knowledge.routes import move_to, path_to
from opal.engine.knowledge.view import Sighting, View
from opal.sim.bot import item_use
from opal.sim.bot.bot import Bot

_LONGEST_FLIGHT = 40  # Commands.


class EscapePlan(NamedTuple):
    """What to do first, and whether to run. After that, the careful bot plays on."""

    first: Command | None = None
    runs: bool = False


def escape_plans(view: View) -> Iterator[EscapePlan]:
    """Yields the ways in which a player might go on from a view, the plainest first."""
    remedy = item_use.best_heal(view)
    yield EscapePlan()
    yield from [EscapePlan(remedy)] * bool(remedy)
    if threats_in_sight(view) or is_worn_down(view):
        yield EscapePlan(runs=True)
    if threats_in_sight(view):
        yield from [EscapePlan(remedy, runs=True)] * bool(remedy)
        uses = {each.index: each for each in view.legal_commands()[::-1] if isinstance(each, Use)}
        yield from (EscapePlan(use) for _, use in sorted(uses.items()) if use != remedy)


class PlanFollower:
    """Plays a plan, as `Bot` plays: a command for each view."""

    def __init__(self, plan: EscapePlan) -> None:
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


def threats_in_sight(view: View) -> list[Sighting]:
    """Returns the NPCs in sight that are a threat, the nearest first."""
    return [npc for npc in view.npcs_in_sight if not (npc.asleep or npc.harmless)]


def is_worn_down(view: View) -> bool:
    """Says whether the player has so few HP that it may be wise to leave a floor unexplored."""
    return 3 * view.hp <= view.max_hp


def _flee(view: View) -> Command | None:
    """Makes for the nearest stairs that aren't cut off, or else just away."""
    threats, legal = threats_in_sight(view), view.legal_commands()
    if view.hp <= sum(npc.stats.damage.most for npc in threats) and (
        remedy := item_use.best_heal(view)
    ):
        return remedy
    for stairs in (Ascend(), Descend()):
        if stairs in legal:
            return stairs
    taken = grid.set_of(npc.cell for npc in view.npcs if not npc.ally) | view.marks
    exits = (view.downs | (view.ups if view.depth > 1 else grid.NOWHERE)) & ~taken
    steps = path_to(replace(view, doubtful=view.doubtful | taken), exits)
    if not steps and threats:
        free = (
            view.open
            & grid.neighbourhood(view.cell)
            & ~(taken | view.passability.avoided | view.doubtful)
        )
        cells = [npc.cell for npc in threats]
        room = {c: min(grid.squared_distance(c, n) for n in cells) for c in grid.members(free)}
        steps = sorted(room, key=room.__getitem__, reverse=True)
    move = move_to(view, steps[0]) if steps and steps[0] != view.cell else None
    return move if move in legal else None
