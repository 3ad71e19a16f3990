"""Watching a bot play."""

from collections.abc import Callable

from opal.engine.actions import Command
from opal.terminal.frame import DIM, Span
from opal.terminal.keys import Key
from opal.ui.playback import Playback
from opal.ui.session import Mode, Session

_TURN_DELAY = 0.05


class WatchMode(Mode):
    """Plays a program's commands at a speed that can be watched.

    `choose` gives the next command, or None when the program has stalled.
    """

    endless = True

    def __init__(self, session: Session, choose: Callable[[], Command | None]) -> None:
        super().__init__(session)
        self._choose = choose
        self._playback = Playback()

    @property
    def delay(self) -> float | None:
        return None if self._playback.paused else _TURN_DELAY / self._playback.speed

    def press(self, key: Key) -> None:
        if self.session.keymap.closes(key):
            self.session.done = True
        elif key == ".":
            self._playback.paused = True
            self.tick()
        else:
            self._playback.press(key)

    def tick(self) -> None:
        self.session.log.on_screen.clear()
        if command := self._choose():
            self.session.play(command)
        else:
            self._playback.paused = True
            self.session.say("The bot has stalled.")

    def prompt(self) -> list[Span]:
        pause = "resumes" if self._playback.paused else "pauses"
        hint = f"Space {pause}, . steps, + and - change speed, q quits."
        return [] if self.session.log.on_screen else [(hint, DIM)]
