"""A person's place in a match."""

from collections import deque
from collections.abc import Callable, Sequence

from opal.core.english import count_noun
from opal.core.geometry.grid import Direction
from opal.hunt.arena import Arena, HuntOrder, Verb
from opal.hunt.screen import HELP, HuntScreen, Standings
from opal.hunt.vision import view_of
from opal.terminal import keys
from opal.terminal.frame import Frame, Size
from opal.terminal.keys import Key

_DIRECTION_KEYS = {
    Direction.WEST: ("h", keys.LEFT, "4"),
    Direction.SOUTH: ("j", keys.DOWN, "2"),
    Direction.NORTH: ("k", keys.UP, "8"),
    Direction.EAST: ("l", keys.RIGHT, "6"),
}
ORDERS: dict[Key, HuntOrder] = {
    **{key: HuntOrder(Verb.STEP, way) for way, bound in _DIRECTION_KEYS.items() for key in bound},
    **{bound[0].upper(): HuntOrder(Verb.FACE, way) for way, bound in _DIRECTION_KEYS.items()},
    "f": HuntOrder(Verb.FIRE),
    "F": HuntOrder(Verb.BOMB),
    "c": HuntOrder(Verb.CLOAK),
    "s": HuntOrder(Verb.SCAN),
}
_MAX_QUEUED = 8

_FOOTER = "hjkl step  HJKL face  f fire  F bomb  ? help  q leave"


class Seat:
    """One person's orders and screen. A local or remote terminal calls `press` and `frame`."""

    def __init__(self, arena: Arena, name: str, standings: Standings) -> None:
        self.name = name
        self.standings = standings
        self.orders: deque[HuntOrder] = deque()
        self.leaving = False
        self.footer = _FOOTER
        self.notes: Sequence[str] = ()  # Shown under the help.
        self._arena = arena
        self._screen = HuntScreen(arena.maze)
        self.others: Callable[[], int] = lambda: 0  # The players whom leaving would put out.
        self._shows_help = self._asks_to_end = False
        self._last_drawn: object = None

    def press(self, key: Key) -> None:
        if key == keys.REDRAW:
            self._last_drawn = None
        elif key == keys.INTERRUPT or (self._asks_to_end and key in ("y", "Y")):
            self.leaving = True
        elif self._asks_to_end:
            self._asks_to_end = False
        elif key in ("q", "Q") and not self._shows_help:
            self._asks_to_end = self.others() > 0
            self.leaving = not self._asks_to_end
        else:
            self._shows_help = key == "?" and not self._shows_help
            _enqueue(self.orders, key)

    def frame(self, size: Size) -> Frame | None:
        """Draws the screen, or returns None if it would be the same as the last."""
        view = view_of(self._arena, self.name)
        state = view, self.standings, size, self._shows_help, self._asks_to_end
        if state == self._last_drawn:
            return None
        self._last_drawn = state
        page = [*HELP, *self.notes] if self._shows_help else [*self.standings.results]
        if self._asks_to_end:
            others = count_noun(self.others(), "other player")
            page = [f"End the game for {others}?", "y ends it. Any other key stays."]
        return self._screen.draw(view, self.standings, size, self.footer, page)


def _enqueue(queue: deque[HuntOrder], key: Key) -> None:
    """Queues a key's order, but at most twice running, so that letting go of a key soon stops."""
    order = ORDERS.get(key)
    if order and len(queue) < _MAX_QUEUED and [*queue][-2:] != [order, order]:
        queue.append(order)
