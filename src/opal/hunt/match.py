"""A running game: the arena, and the people and bots in it."""

import asyncio
import itertools
import time
import unicodedata
from collections import deque
from collections.abc import Callable, Sequence

from opal.core import text
from opal.core.stream import Stream
from opal.hunt import controls, rules, screen
from opal.hunt.arena import TICKS_A_SECOND, Arena, Order
from opal.hunt.bot import NAMES, Bot
from opal.hunt.maze import build_maze
from opal.hunt.screen import LONGEST_NAME, Standings
from opal.hunt.vision import view_of
from opal.terminal import keys
from opal.terminal.frame import Frame, Size
from opal.terminal.keys import Key

MOST_PLAYERS = 16
_FOOTER = "hjkl step  HJKL face  f fire  F bomb  ? help  q leave"


class Seat:
    """A person's place in a match. Their terminal calls `press` and `frame`."""

    def __init__(self, match: "Match", name: str) -> None:
        self.name = name
        self.orders: deque[Order] = deque()
        self.leaving = False
        self.footer = _FOOTER
        self.notes: Sequence[str] = ()  # Shown under the help.
        self._match = match
        self._helping = False
        self._drawn: object = None

    def press(self, key: Key) -> None:
        if key == keys.REDRAW:
            self._drawn = None
        elif key in ("q", "Q", keys.INTERRUPT):
            self.leaving = True
        else:
            self._helping = key == "?" and not self._helping
            controls.enqueue(self.orders, key)

    def frame(self, size: Size) -> Frame | None:
        """None if it would be the same as the last."""
        arena, standings = self._match.arena, self._match.standings
        view = view_of(arena, self.name)
        if (state := (view, standings, size, self._helping)) == self._drawn:
            return None
        self._drawn = state
        page = [*screen.HELP, *self.notes] if self._helping else []
        return screen.draw(arena.maze, view, standings, size, self.footer, page)


class Match:
    def __init__(self, seed: str, bots: int) -> None:
        self.arena = Arena(build_maze(Stream(seed, "maze")), Stream(seed, "hunt"))
        self.seats: dict[str, Seat] = {}
        self.standings = Standings((), ())
        self._bots = {name: Bot(Stream(seed, name)) for name in NAMES[:bots]}
        for name in self._bots:
            rules.join(self.arena, name)

    def seat(self, wanted_name: str) -> Seat | None:
        """None if the arena is full of people. A bot gives up its place."""
        if len(self.arena.hunters) == MOST_PLAYERS:
            if not self._bots:
                return None
            rules.leave(self.arena, self._bots.popitem()[0])
        name = self._unique(wanted_name)
        rules.join(self.arena, name)
        self.seats[name] = Seat(self, name)
        return self.seats[name]

    def unseat(self, seat: Seat) -> None:
        del self.seats[seat.name]
        rules.leave(self.arena, seat.name)

    def _unique(self, wanted: str) -> str:
        letters = unicodedata.normalize("NFC", wanted[:200])
        base = "".join(c for c in letters if c.isprintable() and text.char_width(c)).strip()
        taken = {name.casefold() for name in self.arena.hunters}
        suffixes = (str(number) if number > 1 else "" for number in itertools.count(1))
        names = (text.head(base or "player", LONGEST_NAME - len(each)) + each for each in suffixes)
        return next(name for name in names if name.casefold() not in taken)

    def tick(self) -> None:
        arena = self.arena
        orders = {}
        for name, seat in self.seats.items():
            if not arena.hunters[name].alive:
                seat.orders.clear()
            elif seat.orders and rules.can_obey(arena, name, seat.orders[0]):
                orders[name] = seat.orders.popleft()
        for name, bot in self._bots.items():
            view, hunter = view_of(arena, name), arena.hunters[name]
            bot.watch(view)
            if hunter.alive and arena.tick >= hunter.ready and (key := bot.choose(view)):
                orders[name] = controls.ORDERS[key]
        rules.advance(arena, orders)
        # Scores decay all the time. Showing that once a second spares everyone a redraw.
        if tuple(arena.news) != self.standings.news or arena.tick % TICKS_A_SECOND == 0:
            scores = [(name, round(each.score, 1) + 0.0) for name, each in arena.hunters.items()]
            scores.sort(key=lambda pair: -pair[1])
            self.standings = Standings(tuple(scores), tuple(arena.news))


async def keep_time(tick: Callable[[], bool]) -> None:
    """Calls `tick` 25 times a second until it returns False. Time lost in a stall stays lost."""
    due = time.monotonic()
    while tick():
        due = max(due + 1 / TICKS_A_SECOND, time.monotonic() - 1 / TICKS_A_SECOND)
        await asyncio.sleep(max(0.001, due - time.monotonic()))
