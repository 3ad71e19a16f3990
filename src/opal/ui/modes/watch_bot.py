"""Watching a program play: the bot, or the script of a test."""

from collections.abc import Callable
from typing import NamedTuple

from opal.engine.actions import Command
from opal.terminal.frame import DIM, Span
from opal.terminal.keys import Key
from opal.ui.draw.screen import Screen
from opal.ui.keymap import Action
from opal.ui.modes.menus.choice import ChoiceMenu
from opal.ui.modes.pager import open_trace
from opal.ui.playback import Playback
from opal.ui.session import Mode, Session

_CHOICE_DELAY = 1.5  # Long enough to see what the options are.


class WatchedPlayer(NamedTuple):
    """The way in which a program's play is shown."""

    name: str = "the bot"
    turn_delay: float = 0.05  # In seconds.
    last_words: str = "The bot has stalled."  # For when it has no more commands.


class WatchMode(Mode):
    """Plays a program's commands at a speed that can be watched.

    `choose` gives the next command, or None when the program has no more.
    """

    endless = answers_choices = True

    def __init__(
        self, session: Session, choose: Callable[[], Command | None], player: WatchedPlayer
    ) -> None:
        super().__init__(session)
        self._choose, self._player = choose, player
        self._playback = Playback()

    @property
    def delay(self) -> float | None:
        delay = _CHOICE_DELAY if self.session.view.choices else self._player.turn_delay
        return None if self._playback.paused else delay / self._playback.speed

    def draw(self, screen: Screen) -> None:
        if self.session.view.choices:
            ChoiceMenu(self.session).draw_with_hint(screen, f"{self._player.name} is choosing")

    def press(self, key: Key) -> None:
        if self.session.keymap.closes(key):
            self.session.done = True
        elif self.session.keymap.action(key) is Action.TRACE:
            open_trace(self.session)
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
            self.session.say(self._player.last_words)

    def prompt(self) -> list[Span]:
        pause = "resumes" if self._playback.paused else "pauses"
        hint = f"Space {pause}, . steps, + and - change speed, q quits."
        return [] if self.session.log.on_screen else [(hint, DIM)]
