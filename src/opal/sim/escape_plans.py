"""The inquest's ways out of a bad fight, which the bot wouldn't think of. They read only views."""

from collections.abc import Iterator
from typing import NamedTuple

from opal.core.geometry import grid
from opal.engine.actions import Ascend, Command, Descend, Move, Use, UseSkill
from opal.engine.autopilot.routes import move_to, move_toward
from opal.engine.events import Reason, Refused
from opal.engine.knowledge.view import Sighting, View
from opal.sim.bot.bot import Bot
from opal.sim.bot.combat import threats_in_sight
from opal.sim.bot.item_use import best_heal

_MAX_FLEEING_COMMANDS = 40


class EscapePlan(NamedTuple):
    """A first command, and whether to run after it. Then the careful bot plays on."""

    first: Command | None = None
    runs: bool = False


def escape_plans(view: View) -> Iterator[EscapePlan]:
    """Yields the ways in which a player might go on from a view, the plainest first."""
    heal, threats = best_heal(view), threats_in_sight(view)
    yield EscapePlan()
    if view.choices:
        yield from map(EscapePlan, view.legal_commands())
        return
    if heal:
        yield EscapePlan(heal)
    if threats or is_worn_down(view):
        yield EscapePlan(runs=True)
    if threats and heal:
        yield EscapePlan(heal, runs=True)
    if threats:  # Of each item's uses, the first is at the nearest NPC.
        legal = view.legal_commands()[::-1]
        uses = {each.index: each for each in legal if isinstance(each, Use)}
        yield from (EscapePlan(use) for _, use in sorted(uses.items()) if use != heal)
        skills = {each.name: each for each in legal if isinstance(each, UseSkill)}
        yield from (EscapePlan(skills[name]) for name in view.skills if name in skills)


class PlanFollower:
    """Plays a plan, as `Bot` plays: a command for each view."""

    def __init__(self, plan: EscapePlan) -> None:
        self._first, self._bot = plan.first, Bot()
        self._fleeing_left = _MAX_FLEEING_COMMANDS if plan.runs else 0

    def __call__(self, view: View) -> Command | None:
        if first := self._first:
            self._first = None
            return first
        if self._fleeing_left and not view.choices and (command := _flee(view)):
            took_stairs = isinstance(command, Ascend | Descend)
            self._fleeing_left = 0 if took_stairs else self._fleeing_left - 1
            return command
        return self._bot(view)


def is_worn_down(view: View) -> bool:
    """Says whether the player has so few HP that it may be wise to leave a floor unexplored."""
    return 3 * view.hp <= view.max_hp


def _flee(view: View) -> Command | None:
    """Heads for the nearest stairs that aren't cut off, or else just away."""
    threats = threats_in_sight(view)
    if view.hp <= sum(npc.stats.damage.most for npc in threats) and (heal := best_heal(view)):
        return heal
    for command in (Ascend(), Descend()):
        if not view.refusal(command):
            return command
    blocked = grid.set_of(npc.cell for npc in view.npcs if not npc.ally) | view.marks
    can_climb = view.depth > 1 and view.refusal(Ascend()) != Refused(Reason.ONE_WAY)
    stairs = view.downs | view.ups if can_climb else view.downs
    move = move_toward(view, stairs & ~blocked, avoid=blocked) or _back_away(view, threats, blocked)
    return move if move and not view.refusal(move) else None


def _back_away(view: View, threats: list[Sighting], blocked: grid.Cells) -> Move | None:
    """Returns a move to the safe cell that is farthest from any threat, unless it is this one."""

    def clearance(cell: grid.Cell) -> int:
        return min(grid.squared_distance(cell, npc.cell) for npc in threats)

    unsafe = view.passability.avoided | view.doubtful | blocked
    free = view.open & view.moves.spread(grid.only(view.cell)) & ~unsafe
    best = max(grid.members(free), key=clearance) if free and threats else view.cell
    return None if best == view.cell else move_to(view, best)
