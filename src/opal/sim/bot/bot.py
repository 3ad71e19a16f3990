"""A player that does what a sensible person would, knowing only what the view shows."""

from dataclasses import replace

from opal.content.model.vocabulary import StoppableAction
from opal.core.english import join_words
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cells
from opal.engine.actions import Ascend, Command, Descend, Fire, Move, Rest, Throw, Use
from opal.engine.knowledge.routes import move_to, path_out_of
from opal.engine.knowledge.view import View, require_view
from opal.engine.model.inventory import Kit
from opal.sim.bot import item_use
from opal.sim.bot.allies import Herd
from opal.sim.bot.combat import PATIENCE, Fighter
from opal.sim.bot.exploration import Roamer
from opal.sim.bot.item_value import housekeeping
from opal.sim.bot.skills import DEFAULT_SKILL, SKILLS

_JUST_ARRIVED = 100  # Open cells known.
_AIMED = Use, Throw, Fire


class Bot:
    """Chooses a command each time that it is called with the next view of one game.

    It returns None when it can think of nothing.
    """

    def __init__(self, skill: str = DEFAULT_SKILL) -> None:
        if skill not in SKILLS:
            raise ValueError(f"skill must be {join_words([*SKILLS], 'or')}, not {skill!r}")
        self.skill, self._skill = skill, SKILLS[skill]
        self._fighter, self._roamer = Fighter(self._skill), Roamer(self._skill)
        self._herd = Herd()
        self._tidy: Kit | None = None  # The last in which there was nothing to do.
        self._rested: tuple[Kit, int, bool] | None = None  # When supplies were last of no use.
        self._aimed_in: View | None = None  # The last in which it chose a target.
        self._pinned: tuple[object, int] = (None, 0)  # Progress; turns among marks since.

    def __call__(self, view: View) -> Command | None:
        """Returns the next command."""
        command = self._next(require_view(view))
        if self._skill.uses_place and (view.npcs or isinstance(command, Descend)):
            command = self._herd.gather(view, command)
        if isinstance(command, _AIMED) and command.target is not None:
            # Rock that it hasn't seen can spoil its aim, and a refusal leaves the view as it was.
            was_refused, self._aimed_in = view is self._aimed_in, view
            return Rest() if was_refused else command
        return command

    def _next(self, view: View) -> Command | None:
        if view.marks and not self._skill.uses_place:
            view = replace(view, marks=NOWHERE)
        if view.remembered_tiles and (escape := self._leave_harm(view)):
            return escape
        if not view.marks and not view.stats.stops:
            return self._choose(view)
        if view.marks and self._is_pinned(view):
            view = replace(view, marks=NOWHERE)
        can_dodge = grid.has(view.marks, view.cell) and StoppableAction.MOVE not in view.stats.stops
        command = (can_dodge and _dodge(view, view.marks)) or self._choose(view)
        return Rest() if command and not _allowed(view, command) else command

    def _leave_harm(self, view: View) -> Command | None:
        """Makes for the nearest safe cell, unless it is in harm on purpose."""
        lie = view.passability
        if not grid.has(lie.harmful, view.cell):
            self._roamer.dared = NOWHERE
        elif not self._roamer.dared and StoppableAction.MOVE not in view.stats.stops:
            step = _dodge(view, view.marks | lie.avoided, lie.wadeable)
            return step if step and _allowed(replace(view, marks=NOWHERE), step) else None
        return None

    def _is_pinned(self, view: View) -> bool:
        """Says whether it has minded marks for so long, in vain, that it had better take a hit."""
        progress = view.known, sum(npc.hp for npc in view.npcs if npc.hp < npc.max_hp), view.kills
        last, turns = self._pinned
        self._pinned = progress, turns + 1 if progress == last else 0
        return turns > PATIENCE

    def _choose(self, view: View) -> Command | None:
        foes = self._fighter.foes(view) if view.npcs else []
        if view.kit is not self._tidy or (view.underfoot and _has_finds(view)):
            if (chore := housekeeping(view, self._skill)) and not (foes and isinstance(chore, Use)):
                return chore
            self._tidy = None if chore else view.kit
        if foes:
            self._roamer.interrupt()
            return self._fighter.choose(view, foes)
        return self._recover(view) or self._roamer.choose(view)

    def _recover(self, view: View) -> Command | None:
        state = view.kit, view.hp, grid.size(view.open) < _JUST_ARRIVED
        last = self._rested
        if last and last[0] is state[0] and last[1:] == state[1:]:
            return None
        command = item_use.between_fights(
            view, just_arrived=state[2], only_heals=not self._skill.uses_pack
        )
        self._rested = None if command else state
        return command


def _has_finds(view: View) -> bool:
    return any(not item.dropped for item in view.underfoot)


def _dodge(view: View, danger: Cells, dared: Cells = NOWHERE) -> Command | None:
    """Steps out of some cells, or else toward the nearest cell that isn't one of them."""
    steps = path_out_of(view, danger, grid.set_of(npc.cell for npc in view.npcs), dared)
    return move_to(view, steps[0]) if steps else None


def _allowed(view: View, command: Command) -> bool:
    """Says whether a command is neither stopped by a status nor a step onto a marked cell."""
    stops = view.stats.stops
    match command:
        case Move(direction):
            cell = view.cell + direction.delta
            if view.attacked_by_move(cell):
                return StoppableAction.ATTACK not in stops
            into_danger = grid.has(view.marks, cell) and not grid.has(view.marks, view.cell)
            return StoppableAction.MOVE not in stops and not into_danger
        case Descend() | Ascend():
            return StoppableAction.MOVE not in stops
        case Fire() | Throw():
            return StoppableAction.ATTACK not in stops
        case Use():
            return StoppableAction.USE not in stops
    return True
