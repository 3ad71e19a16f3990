"""A running game: the arena, and the people and bots in it."""

import itertools
import unicodedata
from collections.abc import Callable

from opal.core import text
from opal.core.rng import Rng
from opal.hunt import rounds, rules
from opal.hunt.arena import TICKS_PER_SECOND, Arena, HuntOrder
from opal.hunt.bot import NAMES, HuntBot
from opal.hunt.maze import build_maze
from opal.hunt.rounds import INTERVAL_TICKS, RoundGoal
from opal.hunt.screen import MAX_NAME_WIDTH, Standings
from opal.hunt.seat import Seat
from opal.hunt.vision import view_of

MAX_PLAYERS = 16
_NEWS_TICKS = 4  # New standings redraw most of a sidebar, so the seats get them in turns.


class Match:
    """Runs an arena round after round, on the orders of its seats and its bots."""

    def __init__(self, seed: str, bots: int, goal: RoundGoal | None = None) -> None:
        self.log: Callable[..., object] = lambda *lines: None  # Joins, leavings and results.
        self._seed = seed
        self._goal, self._round, self._ticks = goal or RoundGoal(), 1, 0
        self._results: tuple[str, ...] = ()  # Between two rounds.
        self.arena = Arena(build_maze(Rng(seed, "maze")), Rng(seed, "hunt"))
        self.seats: dict[str, Seat] = {}
        self.standings = Standings((), ())
        self._bots = {name: HuntBot(Rng(seed, name)) for name in NAMES[:bots]}
        for name in self._bots:
            rules.join(self.arena, name)

    def seat(self, wanted_name: str) -> Seat | None:
        """Seats a person, in a bot's place if need be. Returns None if people fill the arena."""
        if len(self.arena.hunters) == MAX_PLAYERS:
            if not self._bots:
                return None
            rules.leave(self.arena, self._bots.popitem()[0])
        name = self._unique_name(wanted_name)
        rules.join(self.arena, name)
        self.seats[name] = Seat(self.arena, name, self.standings)
        self.log(f"{name} joins")
        return self.seats[name]

    def unseat(self, seat: Seat) -> None:
        del self.seats[seat.name]
        rules.leave(self.arena, seat.name)
        self.log(f"{seat.name} leaves")

    def _unique_name(self, wanted: str) -> str:
        printable = "".join(filter(str.isprintable, unicodedata.normalize("NFC", wanted[:200])))
        base = "".join(text.split_columns(printable.strip())).strip() or "player"
        taken = {name.casefold() for name in self.arena.hunters}
        suffixes = (str(number) if number > 1 else "" for number in itertools.count(1))
        names = (text.truncate(base, MAX_NAME_WIDTH - len(each)) + each for each in suffixes)
        return next(name for name in names if name.casefold() not in taken)

    def tick(self) -> None:
        self._ticks += 1
        if self._results:
            self._wait_for_next_round()
        else:
            rules.advance(self.arena, self._seat_orders() | self._bot_orders())
            if self._goal.is_met(self.arena, self._ticks):
                self._end_round()
        self._post_standings()

    def _end_round(self) -> None:
        self._ticks = 0
        if self.arena.hunters:
            self._results = rounds.results_table(self.arena, self._round)
            self.log(*self._results)

    def _wait_for_next_round(self) -> None:
        for seat in self.seats.values():
            seat.orders.clear()
        if self._ticks >= INTERVAL_TICKS:
            rules.restart(self.arena)
            for name in self._bots:
                self._bots[name] = HuntBot(Rng(self._seed, f"{name} {self._round}"))
            self._round, self._ticks, self._results = self._round + 1, 0, ()

    def _seat_orders(self) -> dict[str, HuntOrder]:
        orders = {}
        for name, seat in self.seats.items():
            if not self.arena.hunters[name].alive:
                seat.orders.clear()
            elif seat.orders and rules.can_obey(self.arena, name, seat.orders[0]):
                orders[name] = seat.orders.popleft()
        return orders

    def _bot_orders(self) -> dict[str, HuntOrder]:
        orders = {}
        for name, bot in self._bots.items():
            view, hunter = view_of(self.arena, name), self.arena.hunters[name]
            bot.watch(view)
            if hunter.alive and self.arena.tick >= hunter.ready_at and (order := bot.choose(view)):
                orders[name] = order
        return orders

    def _post_standings(self) -> None:
        posted = self.standings
        is_news = tuple(self.arena.news) != posted.news or self._results != posted.results
        # Scores decay all the time. Showing that once a second spares everyone a redraw.
        if is_news or self._ticks % TICKS_PER_SECOND == 0:
            self.standings = self._standings_now()
        for seat in [*self.seats.values()][self._ticks % _NEWS_TICKS :: _NEWS_TICKS]:
            seat.standings = self.standings

    def _standings_now(self) -> Standings:
        arena = self.arena
        scores: list[tuple[str, float]]
        if goal := self._goal.describe(self._ticks):
            scores = [(hunter.name, hunter.kills) for hunter in rounds.ranked(arena)]
        else:
            # Adding 0.0 keeps a score that has decayed from below from showing as -0.0.
            scores = [(name, round(each.score, 1) + 0.0) for name, each in arena.hunters.items()]
            scores.sort(key=lambda pair: -pair[1])
        heading = "Next round soon" if self._results else goal
        return Standings(tuple(scores), tuple(arena.news), heading, self._results)
