"""The last screens of a game: its story, and the inquest."""

from collections.abc import Iterable, Iterator
from functools import cache, partial

from opal.engine.events import Outcome
from opal.engine.game import Game, PastCommand
from opal.engine.model.run_record import RunKind
from opal.terminal.frame import DIM, Line, Span
from opal.terminal.keys import Key
from opal.ui.draw.screen import ClickTarget
from opal.ui.keymap import Action, Keymap
from opal.ui.modes.pager import Pager, history
from opal.ui.session import Session
from opal.ui.text import health
from opal.ui.text.messages import narration
from opal.ui.text.pages import ending, story

# These are capitals that move nobody, since the last fight's keys may still be coming.
_NEW_GAME, _INQUEST = "N", "I"
_TAKE_OVER = "t"
_LAST_WORDS = 10  # Messages. So the last blow, and what was left unused, show with no scrolling.


def retold(past: Iterable[PastCommand], keymap: Keymap) -> list[tuple[int, Span]]:
    """Returns the messages that some commands gave, each with the turn that it ended in."""
    return [
        (each.turn, message)
        for each in past
        for message in narration.narrate(each.before.world.content, each.events, keymap)
    ]


def gather_story(game: Game, past: Iterable[PastCommand], keymap: Keymap) -> story.Story:
    """Gathers what the story of a game is made from."""
    return story.Story(game.view, game.world.milestones, game.world.trophies, retold(past, keymap))


class GameOverPage(Pager):
    """The last page of a game, which ignores the keys that move."""

    def __init__(self, session: Session, outcome: Outcome) -> None:
        run = gather_story(session.game, session.past, session.keymap)
        run = run._replace(told=run.told[-_LAST_WORDS:])

        def write(columns: int) -> list[Line]:
            return [
                *ending.ending_page(run.view, outcome, columns),
                *story.story_page(run, columns),
            ]

        sort = " (practice)" * (session.game.world.run_kind is RunKind.PRACTICE)
        super().__init__(session, ("You win!" if outcome.won else "You died") + sort, write)
        self._inquiry: InquestPage | None = None
        self._died = not outcome.won
        hints = [f"{_INQUEST} inquest"] * self._died
        hints += [f"{_NEW_GAME} new game"] * session.settings.can_restart
        self.hint = ", ".join(
            [*hints, f"{session.keymap.key(Action.HISTORY)} messages, Enter leaves"]
        )

    def press(self, key: Key) -> None:
        session = self.session
        if session.keymap.action(key) is Action.HISTORY:
            session.open(history(session))
        elif key == _INQUEST and self._died:
            self._inquiry = self._inquiry or InquestPage(session)
            session.open(self._inquiry)
        elif key == _NEW_GAME and session.settings.can_restart:
            session.done = session.wants_new_game = True
        else:
            super().press(key)

    def click(self, spot: ClickTarget, right: bool) -> None:
        """Ignores a click, which may have been meant for the last fight."""

    def close(self) -> None:
        self.session.done = True


class InquestPage(Pager):
    """Holds an inquest a trial at a time, and then shows what it found."""

    def __init__(self, session: Session) -> None:
        from opal.sim.inquest import Inquest  # Starting a game doesn't wait for the bot to load.
        from opal.ui.text.pages import verdict

        super().__init__(session, "Inquest", self._lines)
        self._inquest = Inquest(session.past)
        self._work: Iterator[None] | None = self._inquest.work()
        self._verdict = cache(partial(verdict.page, self._inquest))
        self._finding = partial(verdict.finding, self._inquest)

    @property
    def delay(self) -> float | None:
        return 0 if self._work else None

    def tick(self) -> None:
        if self._work and next(self._work, "done"):
            self._work = None
            if self._inquest.way_out and self.session.settings.can_restart:
                self.hint = f"{_TAKE_OVER} takes over there, as practice; {self.hint}"

    def _lines(self, columns: int) -> list[Line]:
        if not self._work:
            return self._verdict(columns)
        spent = round(100 * self._inquest.share_spent)
        bar = [(words, DIM) for words, _ in health.bar(spent, 100, min(30, columns))]
        return [[("Playing your last turns again...", DIM)], bar]

    def press(self, key: Key) -> None:
        way = None if self._work else self._inquest.way_out
        if key == _TAKE_OVER and way and self.session.settings.can_restart:
            self.session.done, self.session.practice_from = (
                True,
                (way.moment.before, self._finding()),
            )
        else:
            super().press(key)
