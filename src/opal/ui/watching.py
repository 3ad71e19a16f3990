"""Shows a program playing the game."""

from collections.abc import Callable

from opal.engine.commands import Command
from opal.terminal import keys
from opal.terminal.frame import DIM, Span
from opal.terminal.keys import Key
from opal.ui.keymap import Action
from opal.ui.session import Mode, Session

_DELAYS = (0.4, 0.2, 0.1, 0.05, 0.02, 0.005, 0.0)


class Watching(Mode):
    """`choose` gives the next command, or None when the program has stalled."""

    endless = True

    def __init__(self, session: Session, choose: Callable[[], Command | None]) -> None:
        super().__init__(session)
        self._choose = choose
        self._speed = _DELAYS.index(0.05)
        self.delay = _DELAYS[self._speed]

    def press(self, key: Key) -> None:
        if key == keys.ESCAPE or self.session.keymap.action(key) is Action.QUIT:
            self.session.done = True
        elif key in ("+", "=", "-"):
            self._speed = min(len(_DELAYS) - 1, max(0, self._speed + (-1 if key == "-" else 1)))
            self.delay = _DELAYS[self._speed]
        elif key == keys.SPACE:
            self.delay = _DELAYS[self._speed] if self.delay is None else None
        elif key == ".":
            self.delay = None
            self.tick()

    def tick(self) -> None:
        self.session.log.fresh.clear()
        if command := self._choose():
            self.session.play(command)
        else:
            self.delay = None
            self.session.say("The bot has stalled.")

    def prompt(self) -> list[Span]:
        pause = "resumes" if self.delay is None else "pauses"
        hint = f"Space {pause}, . steps, + and - change speed, q quits."
        return [] if self.session.log.fresh else [(hint, DIM)]
