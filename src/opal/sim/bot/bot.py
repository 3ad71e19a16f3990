"""The bot's priorities: leave danger, sort the pack, fight, heal, and then explore."""

from dataclasses import replace

from opal.core.english import join_words
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cells
from opal.engine.actions import Command, Descend, Fire, Move, Rest, Throw, Use
from opal.engine.autopilot.routes import move_to, path_out_of
from opal.engine.events import Reason
from opal.engine.knowledge.view import View, require_view
from opal.engine.model.inventory import Kit
from opal.sim.bot.allies import AllyTracker
from opal.sim.bot.combat import MAX_WASTED_TURNS, Fighter
from opal.sim.bot.exploration import Explorer
from opal.sim.bot.item_use import use_between_fights
from opal.sim.bot.item_value import manage_inventory
from opal.sim.bot.navigation import Navigator, StallCounter
from opal.sim.bot.skills import DEFAULT_SKILL, SKILLS

_NEW_FLOOR_CELLS = 100  # With fewer open cells known, the bot has only just arrived.


class Bot:
    """A player that knows only what the view shows. Call it with each view of one game in turn."""

    def __init__(self, skill: str = DEFAULT_SKILL) -> None:
        if skill not in SKILLS:
            raise ValueError(f"skill must be {join_words([*SKILLS], 'or')}, not {skill!r}")
        self.skill, self._skill = skill, SKILLS[skill]
        self._navigator, self._allies = Navigator(), AllyTracker()
        self._fighter, self._explorer = Fighter(self._skill), Explorer(self._skill, self._navigator)
        self._among_marks = StallCounter()
        self._last_aimed: View | None = None
        # Weighing the pack is slow, so it isn't done again until something has changed.
        self._sorted_kit: Kit | None = None
        self._unneeded_kit: Kit | None = None  # Nothing in it was worth using between fights,
        self._unneeded_at = (0, False)  # at these HP, and on a new floor or not.

    def __call__(self, view: View) -> Command | None:
        """Returns the next command, or None if the bot can think of nothing."""
        command = self._choose_safely(require_view(view))
        if self._skill.is_tactical and view.npcs:
            self._allies.notice(view)
        if isinstance(command, Move):
            return command
        if isinstance(command, Descend) and self._allies.wait_at_stairs(view):
            return Rest()
        if isinstance(command, Use | Throw | Fire) and command.target is not None:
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
        if foes:
            self._navigator.path.clear()
            return self._fighter.choose(view, foes)
        return self._recover(view) or self._explorer.choose(view)

    def _recover(self, view: View) -> Command | None:
        just_arrived = grid.size(view.open) < _NEW_FLOOR_CELLS
        if view.kit is self._unneeded_kit and (view.hp, just_arrived) == self._unneeded_at:
            return None
        command = use_between_fights(view, self._skill, just_arrived)
        self._unneeded_kit = None if command else view.kit
        self._unneeded_at = view.hp, just_arrived
        return command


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
