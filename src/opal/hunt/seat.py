"""A person's place in a match."""

from collections import deque
from collections.abc import Callable, Sequence

from opal.core.english import count_noun
from opal.hunt import controls
from opal.hunt.arena import Arena, HuntOrder
from opal.hunt.screen import HELP, HuntScreen, Standings
from opal.hunt.vision import view_of
from opal.terminal import keys
from opal.terminal.frame import Frame, Size
from opal.terminal.keys import Key

_FOOTER = "hjkl step  HJKL face  f fire  F bomb  ? help  q leave"


class Seat:
    """One person's orders and screen. Their terminal, near or far, calls `press` and `frame`."""

    def __init__(self, arena: Arena, name: str, standings: Standings) -> None:
        self.name = name
        self.standings = standings
        self.orders: deque[HuntOrder] = deque()
        self.leaving = False
        self.footer = _FOOTER
        self.notes: Sequence[str] = ()  # Shown under the help.
        self._arena = arena
        self._screen = HuntScreen(arena.maze)
        self.others: Callable[[], int] = lambda: 0  # How many would be put out if they left.
        self._helping = self._asking = False
        self._drawn: object = None

    def press(self, key: Key) -> None:
        if key == keys.REDRAW:
            self._drawn = None
        elif key == keys.INTERRUPT or (self._asking and key in ("y", "Y")):
            self.leaving = True
        elif self._asking:
            self._asking = False
        elif key in ("q", "Q") and not self._helping:
            self._asking = self.others() > 0
            self.leaving = not self._asking
        else:
            self._helping = key == "?" and not self._helping
            controls.enqueue(self.orders, key)

    def frame(self, size: Size) -> Frame | None:
        """Draws the screen, or returns None if it would be the same as the last."""
        view = view_of(self._arena, self.name)
        if (state := (view, self.standings, size, self._helping, self._asking)) == self._drawn:
            return None
        self._drawn = state
        page = [*HELP, *self.notes] if self._helping else [*self.standings.results]
        if self._asking:
            page = [
                f"End the game for {count_noun(self.others(), 'other player')}?",
                "y ends it. Any other key stays.",
            ]
        return self._screen.draw(view, self.standings, size, self.footer, page)
