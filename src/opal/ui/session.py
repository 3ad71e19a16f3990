"""A game on screen: it passes input to a stack of modes, plays commands and draws frames."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from opal.core.geometry.grid import Cell
from opal.engine.actions import Command
from opal.engine.autopilot.allies import AllyMemory
from opal.engine.autopilot.auto_fight import AutoFight
from opal.engine.autopilot.explore import ExploreMemory
from opal.engine.events import Event, Outcome, Reason, Refused
from opal.engine.game import MAX_PAST_COMMANDS, Game, PastCommand
from opal.engine.knowledge.view import Sighting, View
from opal.storage.files import SaveError
from opal.storage.journal.writer import Journal
from opal.terminal import keys
from opal.terminal.frame import PLAIN, Frame, Row, Size, Span, Style
from opal.terminal.keys import Click, Key
from opal.terminal.layout import clamp_to_full, fits, too_small_frame
from opal.terminal.loop import Activity
from opal.ui import glyphs
from opal.ui.draw.animation import FRAME_DELAY, AnimationFrame, animate
from opal.ui.draw.glow import lit_rows
from opal.ui.draw.screen import ClickTarget, Screen
from opal.ui.keymap import Action, Keymap
from opal.ui.text.low_hp import HOLD_BACK_AT, is_critical
from opal.ui.text.messages.introductions import Introductions
from opal.ui.text.messages.log import MessageLog
from opal.ui.text.messages.narration import narrate


class Mode:
    """An input handler: the meaning of keys and clicks, and anything to draw over the map."""

    endless = False  # Whether its ticks go on until a key stops them.
    on_map = False  # Whether the map's keys work in it, so that a message may advise them.
    scrolls = False  # Whether it takes the mouse wheel.
    takes_text = False  # Whether letters are typed in it, and so come as they are.
    answers_choices = False  # Whether it sees to a choice that the game is waiting for.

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

    def click(self, target: ClickTarget, right: bool) -> None:
        """Handles a press of the mouse."""

    def tick(self) -> None:
        """Does whatever is due when `delay` has passed with no key."""

    def draw(self, screen: Screen) -> None:
        """Draws whatever this mode lays over the map."""

    def prompt(self) -> list[Span]:
        """Returns what to show on the message row, after any messages."""
        return []


class ReloadResult(NamedTuple):
    """The result of reading a game's files again."""

    game: Game | None  # None if they can't be used.
    problems: Sequence[str]


_NO_FILES = ReloadResult(None, ["This game has no files."])


@dataclass
class SessionSettings:
    """All that a session is given from outside the game, such as its keys and a way to save."""

    keymap: Keymap = field(default_factory=Keymap)
    debug: bool = False
    save: Callable[[], str] = lambda: "This game is not being saved."  # May raise SaveError.
    journal: Journal | None = None
    low_hp: int = HOLD_BACK_AT
    reload: Callable[[Game], ReloadResult] = lambda _: _NO_FILES
    can_restart: bool = False  # Whether the caller will start another game, if asked to.
    trace: Callable[[], list[str]] | None = None  # Writes the game's trace, if one is kept.
    animation: bool = True


class Session(Activity):
    """A game on screen, with its log of messages and its stack of modes.

    When the game is over, the mode that `game_over` makes replaces them all. While it waits for a
    choice, the one that `choice_menu` makes replaces all but the first.
    """

    def __init__(
        self,
        game: Game,
        settings: SessionSettings,
        game_over: Callable[["Session", Outcome], Mode],
        choice_menu: Callable[["Session"], Mode],
    ) -> None:
        self.game = game
        self.settings = settings
        self.keymap = settings.keymap
        self.log = MessageLog()
        self.introductions = Introductions()
        self.modes: list[Mode] = []
        self.past = deque[PastCommand](maxlen=MAX_PAST_COMMANDS)  # For the story and the inquest.
        self.explore_memory = defaultdict[int, ExploreMemory](ExploreMemory)  # By depth.
        self._allies = defaultdict[int, AllyMemory](AllyMemory)  # Likewise.
        self.auto_fight = AutoFight()
        self.highlighted: Cell | None = None  # The cell that the last message is about.
        # Once it is done, the player may want a new game, or to practise in one with some advice.
        self.wants_new_game = False
        self.practice_from: tuple[Game, str] | None = None
        self._game_over, self._choice_menu = game_over, choice_menu
        self._has_ended = False
        self._fork: Game | None = None
        self._animation: deque[AnimationFrame] = deque()
        self._last_screen: Screen | None = None
        self._map_rows: Sequence[Row] = ()  # As they were last drawn.

    @property
    def view(self) -> View:
        return self.game.view

    @property
    def stragglers(self) -> list[Sighting]:
        """The allies that are worth waiting for: not close by, and perhaps on their way."""
        view = self.view
        alive = {*view.unseen, *(npc.template for npc in view.npcs if npc.ally)}
        away = self._allies[view.depth].stragglers(view)
        return [npc for npc in away if npc.template in alive and npc.stats.can_move]

    def switch_to(self, game: Game) -> None:
        """Replaces the game with one that no command leads to, as after a reload."""
        self.game = game
        self.past.clear()
        self.explore_memory.clear()
        self._allies.clear()
        self.auto_fight = AutoFight()
        if self.settings.journal:
            self.settings.journal.switch_to(game)

    def open(self, mode: Mode) -> None:
        """Puts a mode on top, where it gets the keys."""
        self.modes.append(mode)

    def close(self) -> None:
        """Closes the top mode."""
        self.modes.pop()

    def replace(self, mode: Mode) -> None:
        """Puts a mode in place of the top one."""
        self.modes[-1] = mode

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

    def save(self) -> None:
        """Saves the game, and tells the player how that went."""
        try:
            self.say(self.settings.save(), glyphs.GOOD)
        except SaveError as error:
            self.say(str(error), glyphs.ALARM)

    def tell(self, events: Sequence[Event]) -> None:
        """Puts events into words, and shows them as messages."""
        view = self.view if self.modes[-1].on_map and not self.view.over else None
        for message in narrate(self.view.content, events, self.keymap, view):
            self.say(*message)

    def play(self, command: Command) -> bool:
        """Plays a command, tells what happened, and says whether the command was possible."""
        before, fork = self.view, self._ready_for_command()
        events = self.game.play(command)
        refused = bool(events) and isinstance(events[0], Refused)
        if not refused:
            self.past.append(PastCommand(fork, command, events, self.view.turn))
            if self.settings.journal:
                self.settings.journal.record_command(command)
            self.modes[1:] = [mode for mode in self.modes[1:] if not mode.answers_choices]
        self.tell([*self.introductions.due(self.view), *events])
        if story := self.introductions.story(self.view):
            self.say(story, glyphs.NEWS)
        if is_critical(self.view) and not is_critical(before):
            self.say("You are badly hurt!", glyphs.ALARM)
        if self.settings.animation:
            self._animation = deque(animate(events, before, self.view))
        return not refused

    def _ready_for_command(self) -> Game:
        """Forks the game and notes who is in it, once for each view. Returns the fork."""
        if not self._fork or self._fork.view is not self.view:
            self.explore_memory[self.view.depth].note_shooters(self.view)
            self._allies[self.view.depth].note(self.view)
            self._fork = self.game.fork()
        return self._fork

    @property
    def delay(self) -> float | None:
        return FRAME_DELAY if self._animation else self.modes[-1].delay

    def tick(self) -> None:
        """Advances the animation or, if there is none, lets the top mode act."""
        if self._animation:
            self._animation.popleft()
        else:
            self.modes[-1].tick()
        self._follow_game()

    def settle(self) -> None:
        """Finishes any walk or animation at once."""
        while self.delay is not None:
            self.tick()

    def catch_up(self) -> None:
        """Finishes a walk, since a key typed ahead of it is meant for its end, not to stop it."""
        if not self.modes[-1].endless:
            self.settle()

    def translate_key(self, key: Key) -> Key:
        return key if self.modes[-1].takes_text else self.keymap.translate_key(key)

    def quits(self, key: Key) -> bool:
        return self.keymap.action(key) is Action.QUIT

    def press(self, key: Key) -> None:
        """Passes a key to the top mode, cutting short any animation."""
        if key in (keys.WHEEL_UP, keys.WHEEL_DOWN) and not self.modes[-1].scrolls:
            return
        self._clear_for_input()
        self.modes[-1].press(key)
        self._follow_game()

    def click(self, click: Click) -> None:
        """Passes the top mode what was under the mouse, on the screen that was last drawn."""
        if not self._last_screen:
            return
        target = self._last_screen.target_at(click.x, click.y, self.view)
        if target.key and not click.right:
            self.press(target.key)
        else:
            self._clear_for_input()
            self.modes[-1].click(target, click.right)
            self._follow_game()

    def _follow_game(self) -> None:
        """Opens the screen that the state of the game calls for, if it calls for one."""
        if not self.game.outcome:
            self.offer_choice()
        elif not self._has_ended:
            self.modes = [self._game_over(self, self.game.outcome)]
            self._has_ended = True

    def offer_choice(self) -> None:
        """Ends any walk or menu, and opens that of a choice, if the game is waiting for one."""
        if self.view.choices and not any(mode.answers_choices for mode in self.modes):
            self.modes[1:] = [self._choice_menu(self)]

    def _clear_for_input(self) -> None:
        self._animation.clear()
        self.highlighted = None
        # A key that cuts a walk short leaves its messages up, as does one during a choice.
        if self.modes[-1].delay is None and not self.view.choices:
            self.log.on_screen.clear()

    def show(self, size: Size, paint: Callable[[Frame], None]) -> None:
        """Paints the next frame, and then does what no key should wait for.

        On a new floor, that includes syncing the journal.
        """
        self.frame(size, paint)
        self._ready_for_command()
        journal = self.settings.journal
        if journal and journal.floor_unsynced and self._report(journal.sync()):
            self.frame(size, paint)

    @property
    def has_idle_work(self) -> bool:
        return self.settings.journal is not None and self.settings.journal.unsynced

    def idle(self) -> None:
        """Syncs the journal to the disk."""
        if self.settings.journal:
            self._report(self.settings.journal.sync())

    def _report(self, journal_news: str) -> bool:
        """Shows the journal's news as an alarm, and says whether there was any."""
        if journal_news:
            self.say(journal_news, glyphs.ALARM)
        return bool(journal_news)

    def frame(self, size: Size, paint: Callable[[Frame], None] = lambda _: None) -> Frame:
        """Draws what to show next, paints it, and returns it.

        The journal has the commands that led to it before anyone sees it, and the frame just after.
        """
        if not fits(size):
            paint(shown := too_small_frame(size))
            return shown
        if journal := self.settings.journal:
            self._report(journal.flush_commands())
        paint(shown := self._draw(size))
        if journal:
            failure = journal.failure
            news = journal.record_frame(self._for_journal(shown))
            if self._report(news) or journal.failure != failure:
                paint(shown := self._draw(size))
        return shown

    def _draw(self, size: Size) -> Frame:
        self._map_rows = self._animation[0].rows() if self._animation else lit_rows(self.view)
        self._last_screen = self._screen(size, self.modes[-1])
        return self._finish(self._last_screen)

    def _for_journal(self, shown: Frame) -> Frame:
        """Returns a frame as it would be at 80x24 at most, so that any terminal can replay it."""
        size = clamp_to_full(shown.size)
        # Drawing scrolls a mode's panel to fit, so a copy is drawn.
        return (
            shown if size == shown.size else self._finish(self._screen(size, copy(self.modes[-1])))
        )

    def _screen(self, size: Size, mode: Mode) -> Screen:
        if self._animation:
            view = self._animation[0].view
            messages = [*self.log.on_screen] if view is self.view else []
            screen = Screen(size, view, self._map_rows, view.cell, messages, self.keymap)
        else:
            messages = [*self.log.on_screen, *mode.prompt()]
            screen = Screen(size, self.view, self._map_rows, mode.focus, messages, self.keymap)
            mode.draw(screen)
        return screen

    def _finish(self, screen: Screen) -> Frame:
        journal = self.settings.journal
        return screen.finish(self.log, "No journal!" if journal and journal.failure else "")


def past_messages(past: Iterable[PastCommand], keymap: Keymap) -> list[tuple[int, Span]]:
    """Returns the messages that some commands gave, each with the turn that it ended in."""
    return [
        (each.turn, message)
        for each in past
        for message in narrate(each.before.world.content, each.events, keymap)
    ]
