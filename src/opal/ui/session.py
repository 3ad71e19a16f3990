"""A game as it is being played: its messages, and the screens that are open over it."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from opal.core import garbage
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.engine.actions import Command
from opal.engine.events import Event, Flew, Outcome, Reason, Refused
from opal.engine.game import MAX_MOMENTS, Game, PastCommand
from opal.engine.knowledge.auto_fight import AutoFight
from opal.engine.knowledge.explore import ExploreMemory
from opal.engine.knowledge.view import View
from opal.storage.journal.writer import Journal
from opal.terminal import keys
from opal.terminal.frame import PLAIN, Frame, Glyph, Size, Span, Style
from opal.terminal.keys import Click, Key
from opal.terminal.layout import fits, too_small_frame
from opal.terminal.loop import Activity
from opal.ui import glyphs
from opal.ui.draw.screen import ClickTarget, Screen
from opal.ui.draw.sidebar import corner, with_sidebar
from opal.ui.draw.status_bar import status_rows
from opal.ui.keymap import Action, Keymap
from opal.ui.text import health
from opal.ui.text.messages import narration
from opal.ui.text.messages.log import MessageLog

_FLIGHT_DELAY = 0.02
_BURST_FRAMES = 4
_WHEEL = keys.WHEEL_UP, keys.WHEEL_DOWN
_MOST_FRAMES = 25  # So that a crowd of archers can't hold up the game.


class Mode:
    """What the keys mean at the moment, and what is drawn over the map."""

    endless = False  # Its ticks go on until a key stops them.
    on_map = False  # The keys of the map work in it, so a message may advise them.
    scrolls = False  # It has a use for the wheel.

    def __init__(self, session: "Session") -> None:
        self.session = session

    @property
    def delay(self) -> float | None:
        """Seconds without a key after which `tick` is called."""
        return None

    @property
    def focus(self) -> Cell:
        """Where the cursor rests, and what a small screen keeps in view."""
        return self.session.view.cell

    def press(self, key: Key) -> None:
        """Handles a key."""
        raise NotImplementedError

    def click(self, spot: ClickTarget, right: bool) -> None:
        """Handles a press of the mouse."""

    def tick(self) -> None:
        """Does whatever is due when `delay` has passed with no key."""

    def draw(self, screen: Screen) -> None:
        """Draws whatever this mode lays over the map."""

    def prompt(self) -> list[Span]:
        """Returns what to show on the message row, after any messages."""
        return []


class ReloadResult(NamedTuple):
    """What came of reading a game's files again."""

    game: Game | None  # None if they can't be used.
    problems: Sequence[str]


@dataclass()
class SessionSettings:
    """What a session is given from outside the game, such as its keys and its way to save."""

    keymap: Keymap = field(default_factory=Keymap)
    debug: bool = False
    save: Callable[[], str] = lambda: "This game is not being saved."  # May raise SaveError.
    journal: Journal | None = None
    low_hp: int = health.HOLD_BACK_AT
    reload: Callable[[Game], ReloadResult] = lambda _: ReloadResult(
        None, ["This game has no files."]
    )
    can_restart: bool = False  # Whoever opened it will start another game, if asked to.


class Session(Activity):
    """A game on screen, with its log of messages and its stack of modes.

    When the game is over, the mode that `ending` makes takes the place of them all.
    """

    def __init__(
        self, game: Game, settings: SessionSettings, ending: Callable[["Session", Outcome], Mode]
    ) -> None:
        self.game = game
        self.settings = settings
        self.keymap = settings.keymap
        self.log = MessageLog()
        self.modes: list[Mode] = []
        self.past: deque[PastCommand] = deque(maxlen=MAX_MOMENTS)
        self.cautions = defaultdict[int, ExploreMemory](ExploreMemory)  # For exploring, by floor.
        self.pursuit = AutoFight()
        self.pointed_at: Cell | None = None  # By the last message, and highlighted with it.
        self.wants_new_game = False  # Once it is done: the player wants a new game,
        self.practice_from: tuple[Game, str] | None = (
            None  # or to take over a game, with some advice.
        )
        self._drawn: tuple[Screen, int, int] | None = None  # And where, on the terminal.
        self._fork: Game | None = None  # Of the game as it stands, for the next command's moment.
        self._ending = ending
        self._ended = False
        self._flights: deque[tuple[View, Sequence[Cell], Glyph]] = deque()

    @property
    def view(self) -> View:
        return self.game.view

    def switch_to(self, game: Game) -> None:
        """Plays on in a game that no command leads to."""
        self.game, self._fork = game, None
        self.past.clear()
        self.cautions.clear()
        self.pursuit = AutoFight()
        if self.settings.journal:
            self.settings.journal.switch_to(game)

    def open(self, mode: Mode) -> None:
        """Puts a mode on top, where it gets the keys."""
        self.modes.append(mode)

    def close(self) -> None:
        """Closes the top mode."""
        self.modes.pop()

    def say(self, words: str, style: Style = PLAIN) -> None:
        """Shows a message, and adds it to the history."""
        self.log.add(self.view.turn, (words, style))

    def warn(self, *sentences: str) -> None:
        """Shows warnings, each as a message of its own, so that no key is parted from its words."""
        for words in filter(None, sentences):
            self.say(words, glyphs.WARNING)

    def refuse(self, reason: Reason) -> None:
        """Tells the player why something can't be done."""
        self.tell([Refused(reason)])

    def tell(self, events: Sequence[Event]) -> None:
        """Puts events into words, and shows them as messages."""
        view = self.view if self.modes[-1].on_map and not self.view.over else None
        for message in narration.narrate(self.view.content, events, self.keymap, view):
            self.say(*message)

    def play(self, command: Command) -> bool:
        """Plays a command, tells what happened, and says whether the command was possible."""
        before, fork, self._fork = self.view, self._fork or self.game.fork(), None
        events = self.game.play(command)
        if possible := not (events and isinstance(events[0], Refused)):
            self.past.append(PastCommand(fork, command, events, self.view.turn))
            if self.settings.journal:
                self.settings.journal.record_command(command)
        self.tell(events)
        if health.is_alarming(self.view) and not health.is_alarming(before):
            self.say("You are badly hurt!", glyphs.ALARM)
        self._flights.clear()
        for event in events:
            if isinstance(event, Flew) and len(self._flights) < _MOST_FRAMES:
                self._launch(event, before)
        return possible

    def _launch(self, flight: Flew, before: View) -> None:
        # A shot flies at things as they stood, unless the player has moved since.
        view = before if before.cell == self.view.cell else self.view
        cells = [cell for cell in flight.cells if grid.has(view.in_sight, cell)]
        frames = [cells] * _BURST_FRAMES if flight.burst else [[cell] for cell in cells]
        glyph = glyphs.missile_glyph(view.content.effect[flight.effect] if flight.effect else None)
        self._flights += [(view, each, glyph) for each in frames]

    @property
    def delay(self) -> float | None:
        return _FLIGHT_DELAY if self._flights else self.modes[-1].delay

    def tick(self) -> None:
        """Moves on whatever is in flight or, if nothing is, lets the top mode act."""
        if self._flights:
            self._flights.popleft()
        else:
            self.modes[-1].tick()
        self._end_if_over()

    def settle(self) -> None:
        """Finishes any walk or flight at once."""
        while self.delay is not None:
            self.tick()

    def catch_up(self) -> None:
        """Finishes a walk, since a key typed ahead of it is meant for its end, not to stop it."""
        if not self.modes[-1].endless:
            self.settle()

    def as_meant(self, key: Key) -> Key:
        return self.keymap.as_meant(key)

    def quits(self, key: Key) -> bool:
        return self.keymap.action(key) is Action.QUIT

    def press(self, key: Key) -> None:
        """Passes a key to the top mode, cutting short whatever is in flight."""
        if key in _WHEEL and not self.modes[-1].scrolls:
            return
        self._clear_for_input()
        self.modes[-1].press(key)
        self._end_if_over()

    def click(self, click: Click) -> None:
        """Passes the top mode what was under the mouse, on the screen that was last drawn."""
        if self._drawn:
            screen, left, top = self._drawn
            self._clear_for_input()
            self.modes[-1].click(screen.spot(click.x - left, click.y - top), click.right)
            self._end_if_over()

    def _end_if_over(self) -> None:
        if self.game.outcome and not self._ended:
            self.modes, self._ended = [self._ending(self, self.game.outcome)], True

    def _clear_for_input(self) -> None:
        self._flights.clear()
        self.pointed_at = None
        if self.modes[-1].delay is None:  # A key that cuts a walk short leaves its messages up.
            self.log.on_screen.clear()

    def show(self, size: Size, paint: Callable[[Frame], None]) -> None:
        """Paints the next frame, and then does the work that would otherwise hold up a key."""
        self.frame(size, paint)
        journal = self.settings.journal
        if journal and journal.floor_unsynced and (news := journal.sync()):
            self.say(news, glyphs.ALARM)
            self.frame(size, paint)
        self._fork = self._fork or self.game.fork()
        garbage.sweep_new()

    @property
    def has_idle_work(self) -> bool:
        return self.settings.journal is not None and self.settings.journal.unsynced

    def idle(self) -> None:
        """Syncs the journal to the disk."""
        if self.settings.journal and (news := self.settings.journal.sync()):
            self.say(news, glyphs.ALARM)

    def frame(self, size: Size, paint: Callable[[Frame], None] = lambda _: None) -> Frame:
        """Draws what to show next, paints it, and returns it.

        The journal has the commands that led to it before anyone sees it, and the frame just after.
        """
        if not fits(size):
            paint(shown := too_small_frame(size))
            return shown
        journal = self.settings.journal
        if journal and (news := journal.flush_commands()):
            self.say(news, glyphs.ALARM)
        frame = self._draw(size)
        paint(shown := with_sidebar(frame, size, self.view, self.log))
        if journal:
            trouble = journal.failure
            if news := journal.record_frame(frame):
                self.say(news, glyphs.ALARM)
            if news or journal.failure != trouble:
                paint(shown := with_sidebar(self._draw(size), size, self.view, self.log))
        return shown

    def _draw(self, size: Size) -> Frame:
        mode, journal = self.modes[-1], self.settings.journal
        history_key = self.keymap.key(Action.HISTORY)
        if self._flights:
            view, cells, glyph = self._flights[0]
            screen = Screen(size, view, view.cell, [], history_key)
            for cell in cells:
                screen.mark(cell, glyph)
        else:
            view = self.view
            screen = Screen(
                size, view, mode.focus, [*self.log.on_screen, *mode.prompt()], history_key
            )
            mode.draw(screen)
        warning = "No journal!" if journal and journal.failure else ""
        frame = screen.finish(status_rows(view, self.keymap, screen.room.width, warning))
        self._drawn = screen, *corner(frame.size, size)
        return frame
