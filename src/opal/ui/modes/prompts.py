"""One-line prompts: to confirm a dangerous move or friendly fire, or to ask for a direction."""

from collections.abc import Callable, Sequence

from opal.core.english import join_words
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Direction
from opal.engine.actions import Close, Command, Fire, Move, Throw, Use, UseSkill
from opal.engine.events import Reason
from opal.engine.knowledge.forecast import move_risk
from opal.engine.knowledge.friendly_fire import bystanders
from opal.engine.knowledge.view import Sighting, View
from opal.engine.name_forms import the
from opal.terminal.frame import BOLD, DIM, Span
from opal.terminal.keys import SHIFT, Key
from opal.ui import glyphs
from opal.ui.draw.screen import ClickTarget
from opal.ui.session import Mode, Session
from opal.ui.text import phrases

_SERIOUS_LOSS = 1 / 4  # A move asks first if it could cost this share of the HP that is left.


def move_or_confirm(session: Session, move: Move, key: Key) -> None:
    """Plays a move, unless it is so dangerous that the player must be asked first."""
    if warning := _move_warning(session.view, move):
        session.open(ConfirmPrompt(session, move, warning, "takes it, Esc stays", key))
    else:
        session.play(move)


def _move_warning(view: View, move: Move) -> str | None:
    """Describes a move's danger, if it is serious and the player isn't in such tiles already."""
    cell = view.cell + move.direction.delta
    tiles = view.tiles_at(cell)
    is_near_tiles = grid.union(view.tiles.values()) & grid.neighbourhood(cell)
    if not is_near_tiles or not grid.has(view.open, cell):
        return None
    is_in_harm = grid.has(view.passability.harmful, view.cell)
    if (tiles == view.tiles_at(view.cell) and (tiles or is_in_harm)) or view.attacked_by_move(cell):
        return None
    hp, falls = move_risk(view, move)
    if not falls and hp < _SERIOUS_LOSS * view.hp:
        return None
    risks = ["kill you" if hp >= view.hp else f"cost you {hp} HP"] if hp > 0 else []
    if falls and hp < view.hp:
        risks.append("drop you to the next floor")
    into = f" into {phrases.the_tiles(tiles)}" if tiles else ""
    return f"That step{into} could {join_words(risks)}."


def stray_hit_warning(view: View, npcs: Sequence[Sighting], target: Cell | None) -> str:
    """Says whom a command would hit, and whether that is short of where it is aimed."""
    names = join_words([*dict.fromkeys(the(npc.template) for npc in npcs)])
    reach = 0 if target is None else grid.squared_distance(view.cell, target)
    is_short = all(grid.squared_distance(view.cell, npc.cell) < reach for npc in npcs)
    return f"It would hit {names}{' first' if is_short else ''}."


def friendly_fire_prompt(session: Session, command: Use | UseSkill | Fire | Throw) -> Mode | None:
    """Returns the question to ask before a command, if that would harm a bystander."""
    if not (harmed := bystanders(session.view, command)):
        return None
    warning = stray_hit_warning(session.view, harmed, command.target)
    return ConfirmPrompt(session, command, warning, "goes ahead, Esc holds back")


def fire_or_confirm(session: Session, command: Use | UseSkill | Fire | Throw) -> None:
    """Plays a command and closes the screen that chose it. It asks before harming a bystander."""
    if prompt := friendly_fire_prompt(session, command):
        session.replace(prompt)
    elif session.play(command):
        session.close()


class ConfirmPrompt(Mode):
    """Asks before something risky. The key that asked can't answer, since it may be held down."""

    def __init__(
        self, session: Session, command: Command, warning: str, hint: str, asked_by: Key = ""
    ) -> None:
        super().__init__(session)
        self._command, self._warning, self._hint = command, warning, hint
        self._yes = [key for key in ("y", "Y") if key != asked_by]

    def prompt(self) -> list[Span]:
        return [(self._warning, glyphs.ALARM), (f"{self._yes[0]} {self._hint}.", DIM)]

    def press(self, key: Key) -> None:
        self.session.close()
        if key in self._yes:
            self.session.play(self._command)

    def click(self, target: ClickTarget, right: bool) -> None:
        self.session.close()


def close_door(session: Session) -> None:
    """Closes the one thing beside the player that can be closed, or asks which."""
    commands = [*Close.candidates(session.view.situation)]
    if len(commands) > 1:
        session.open(DirectionPrompt(session, "Close which?", lambda way: session.play(Close(way))))
    elif commands:
        session.play(commands[0])
    else:
        session.refuse(Reason.NOTHING_TO_CLOSE)


class DirectionPrompt(Mode):
    """Asks for a direction, and then acts on it."""

    def __init__(self, session: Session, question: str, act: Callable[[Direction], object]) -> None:
        super().__init__(session)
        self._question, self._act = question, act

    def prompt(self) -> list[Span]:
        return [(self._question, BOLD), ("Press a direction, or Esc.", DIM)]

    def press(self, key: Key) -> None:
        self.session.close()
        if direction := self.session.keymap.direction(key.removeprefix(SHIFT)):
            self._act(direction)

    def click(self, target: ClickTarget, right: bool) -> None:
        """Takes a click beside the player as that direction. Any other cancels."""
        self.session.close()
        view = self.session.view
        for direction in view.moves.directions:
            if view.cell + direction.delta == target.cell and not right:
                self._act(direction)
