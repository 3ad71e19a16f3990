"""The inquest screen, which looks for a way that a death could have been avoided."""

from functools import cache, partial

from opal.sim.inquest import Inquest
from opal.terminal.frame import DIM, Line
from opal.terminal.keys import Key
from opal.ui.modes.pager import Pager
from opal.ui.session import Session
from opal.ui.text import low_hp
from opal.ui.text.pages import verdict

_TAKE_OVER = "t"


class InquestPage(Pager):
    """Runs an inquest, one trial at each tick, and then shows its verdict."""

    endless = True  # Keys that are typed ahead must not wait for the verdict.

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Inquest", self._lines)
        self._inquest = Inquest(session.past)
        self._trials = self._inquest.work()
        self._finished = False
        self._verdict = cache(partial(verdict.page, self._inquest))  # Writing it replays turns.

    @property
    def delay(self) -> float | None:
        return None if self._finished else 0

    def tick(self) -> None:
        try:
            next(self._trials)
        except StopIteration:
            self._finished = True
            if self._inquest.way_out and self.session.settings.can_restart:
                self.hint = f"{_TAKE_OVER} takes over there, as practice; {self.hint}"

    def _lines(self, columns: int) -> list[Line]:
        if self._finished:
            return self._verdict(columns)
        spent = round(100 * self._inquest.share_spent)
        bar = [(words, DIM) for words, _ in low_hp.bar(spent, 100, min(30, columns))]
        return [[("Playing your last turns again...", DIM)], bar]

    def press(self, key: Key) -> None:
        way_out = self._inquest.way_out if self._finished else None
        if key == _TAKE_OVER and way_out and self.session.settings.can_restart:
            self.session.practice_from = way_out.moment.before, verdict.finding(self._inquest)
            self.session.done = True
        else:
            super().press(key)
