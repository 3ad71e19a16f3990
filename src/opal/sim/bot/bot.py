"""The bot's priorities: choose, leave danger, sort the pack, fight, eat, heal, and explore."""

from dataclasses import replace

from opal.content.model.pack import Content
from opal.core.cache import per_content
from opal.core.english import join_words
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cells
from opal.engine.actions import Command, Descend, Fire, Move, Rest, Throw, Use, UseSkill
from opal.engine.autopilot.routes import move_to, path_out_of
from opal.engine.events import Reason
from opal.engine.knowledge.view import View, require_view
from opal.engine.model.inventory import Kit
from opal.sim.bot.allies import AllyTracker
from opal.sim.bot.ambush import Ambusher
from opal.sim.bot.combat import LOW_HP, MAX_WASTED_TURNS, Fighter, threats_in_sight
from opal.sim.bot.exploration import Explorer
from opal.sim.bot.hidden import BlindFighter
from opal.sim.bot.item_use import (
    FIT_TO_TRY,
    best_heal,
    try_unknown,
    use_between_fights,
    use_for_good,
)
from opal.sim.bot.item_value import lasting_steps, manage_inventory
from opal.sim.bot.navigation import Navigator, StallCounter
from opal.sim.bot.powers import SkillUser, best_choice
from opal.sim.bot.skills import DEFAULT_SKILL, SKILLS
from opal.sim.bot.upkeep import Upkeep, regenerates

_NEW_FLOOR_CELLS = 100  # With fewer open cells known, the bot has only just arrived.
_PASSING_TURNS = 200  # A status with fewer left is let run out before something unknown is tried.


class Bot:
    """A player that knows only what the view shows. Call it with each view of one game in turn."""

    def __init__(self, skill: str = DEFAULT_SKILL) -> None:
        if skill not in SKILLS:
            raise ValueError(f"skill must be {join_words([*SKILLS], 'or')}, not {skill!r}")
        self.skill, self._skill = skill, SKILLS[skill]
        self._navigator, self._allies = Navigator(), AllyTracker()
        self._powers, self._blind_fighter = SkillUser(self._skill), BlindFighter()
        self._fighter = Fighter(self._skill, self._powers)
        self._explorer, self._upkeep = Explorer(self._skill, self._navigator), Upkeep()
        self._ambusher, self._among_marks = Ambusher(), StallCounter()
        self._last_aimed: View | None = None
        # Weighing the pack is slow, so it isn't done again until something has changed.
        self._sorted_kit: Kit | None = None
        self._unneeded_kit: Kit | None = None  # Nothing in it was worth using between fights,
        self._unneeded_at = (0, False)  # at these HP, and on a new floor or not.

    def __call__(self, view: View) -> Command | None:
        """Returns the next command, or None if the bot can think of nothing."""
        if require_view(view).choices:
            return best_choice(view)
        if view.content.counters:
            self._upkeep.notice(view)
        command = self._choose_safely(view)
        if view.content.hides_npcs:
            self._blind_fighter.notice(view, command)
        if self._skill.is_tactical and view.npcs:
            self._allies.memory.note(view)
        if isinstance(command, Move):
            return command
        if isinstance(command, Descend) and self._allies.wait_at_stairs(view):
            return Rest()
        if isinstance(command, Use | UseSkill | Throw | Fire) and command.target is not None:
            # Unseen rock can spoil an aim, and a refusal leaves the view as it was.
            if view is self._last_aimed:
                return Rest()
            self._last_aimed = view
        return command

    def _choose_safely(self, view: View) -> Command | None:
        """Leaves harmful tiles and marked cells first, and rests in place of what it can't do."""
        if view.marks and not self._skill.is_tactical:
            view = replace(view, marks=NOWHERE)
        if view.remembered_tiles and (escape := self._leave_harmful_tile(view)):
            return escape
        if not view.marks and not view.stats.stops:
            return self._choose(view)
        if view.marks and self._is_pinned(view):
            view = replace(view, marks=NOWHERE)
        if grid.has(view.marks, view.cell):
            can_move = view.stats.can_move
            command = (can_move and _dodge(view, view.marks)) or self._choose(view)
        elif (command := self._choose(view)) and _enters_marks(view, command):
            return Rest()
        return Rest() if command and _is_stopped(view, command) else command

    def _leave_harmful_tile(self, view: View) -> Command | None:
        """Heads for the nearest safe cell, unless the bot is in harm on purpose."""
        tiles = view.passability
        if not grid.has(tiles.harmful, view.cell):
            self._navigator.accepted_harm = NOWHERE
        elif not self._navigator.accepted_harm and view.stats.can_move:
            move = _dodge(view, view.marks | tiles.avoided, tiles.wadeable)
            return move if move and not _is_stopped(view, move) else None
        return None

    def _is_pinned(self, view: View) -> bool:
        """Says whether dodging marks has got nowhere for so long that a hit is better."""
        wounded_hp = sum(npc.hp for npc in view.npcs if npc.hp < npc.max_hp)
        is_pinned = self._among_marks.turns > MAX_WASTED_TURNS
        self._among_marks.update((view.known, wounded_hp, view.kills))
        return is_pinned

    def _choose(self, view: View) -> Command | None:
        foes = self._fighter.foes(view) if view.npcs else []
        has_find = view.underfoot and any(not item.dropped for item in view.underfoot)
        if view.kit is not self._sorted_kit or has_find:
            chore = manage_inventory(view, self._skill)
            if chore and not (foes and isinstance(chore, Use)):  # A book can wait.
                return chore
            self._sorted_kit = None if chore else view.kit
        if view.content.counters and (meal := self._upkeep.feed(view, in_a_fight=bool(foes))):
            return meal
        if self._skill.is_tactical and (move := self._ambusher.choose(view)):
            self._navigator.path.clear()
            return move
        if foes:
            self._navigator.path.clear()
            return self._fighter.choose(view, foes)
        if view.content.hides_npcs:
            blow = self._blind_fighter.strike(view)
            self._navigator.unseen_obstacles = self._blind_fighter.given_up
            if blow:
                return (view.hp < LOW_HP * view.max_hp and best_heal(view)) or blow
        in_a_hurry = bool(view.content.counters) and self._upkeep.is_in_a_hurry(view)
        return self._prepare(view) or self._recover(view) or self._explorer.choose(view, in_a_hurry)

    def _prepare(self, view: View) -> Command | None:
        """Uses a quiet moment to gain something for good, rest, or try something unknown."""
        if not (view.stats.skills or _has_preparations(view.content)) or threats_in_sight(view):
            return None
        if self._skill.uses_items:
            if command := use_for_good(view) or self._powers.between_fights(view):
                return command
            if rest := self._upkeep.rest(view):
                return rest
        is_fit = view.hp >= FIT_TO_TRY * view.max_hp and not _has_passing_status(view)
        return try_unknown(view) if is_fit or not self._skill.uses_items else None

    def _recover(self, view: View) -> Command | None:
        just_arrived = grid.size(view.open) < _NEW_FLOOR_CELLS
        if view.kit is self._unneeded_kit and (view.hp, just_arrived) == self._unneeded_at:
            return None
        command = use_between_fights(view, self._skill, just_arrived)
        self._unneeded_kit = None if command else view.kit
        self._unneeded_at = view.hp, just_arrived
        return command


@per_content
def _has_preparations(content: Content) -> bool:
    """Says whether a pack has anything, apart from skills, that `Bot._prepare` could do."""
    changes_for_good = any(lasting_steps(content, effect) for effect in content.setting.effects)
    return bool(content.game.looks) or regenerates(content) or changes_for_good


def _has_passing_status(view: View) -> bool:
    return any(turns is not None and turns < _PASSING_TURNS for turns in view.statuses.values())


def _dodge(view: View, danger: Cells, accepted_harm: Cells = NOWHERE) -> Move | None:
    """Returns a move toward the nearest cell that is out of danger."""
    path = path_out_of(view, danger, grid.set_of(npc.cell for npc in view.npcs), accepted_harm)
    return move_to(view, path[0]) if path else None


def _enters_marks(view: View, command: Command) -> bool:
    if not isinstance(command, Move):
        return False
    cell = view.cell + command.direction.delta
    return grid.has(view.marks, cell) and not view.attacked_by_move(cell)


def _is_stopped(view: View, command: Command) -> bool:
    """Says whether a status stops a command. For a move, another refusal may hide that."""
    if not view.stats.stops or not (refused := view.refusal(command)):
        return False
    return refused.reason is Reason.STOPPED or isinstance(command, Move)
