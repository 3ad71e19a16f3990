"""The goal of a round, and the table at its end."""

from typing import NamedTuple

from opal.core.english import count_noun
from opal.core.text import pad
from opal.hunt.arena import TICKS_PER_SECOND, Arena, Hunter

INTERVAL_TICKS = 8 * TICKS_PER_SECOND  # Between rounds, while the results show.


class RoundGoal(NamedTuple):
    """The time and the kills at the first of which a round ends. With neither, it never does."""

    minutes: int | None = None
    kills: int | None = None

    def _seconds_left(self, ticks: int) -> int:
        return max(0, 60 * self.minutes - ticks // TICKS_PER_SECOND) if self.minutes else 0

    def is_met(self, arena: Arena, ticks: int) -> bool:
        if self.minutes and not self._seconds_left(ticks):
            return True
        most_kills = max((hunter.kills for hunter in arena.hunters.values()), default=0)
        return self.kills is not None and most_kills >= self.kills

    def describe(self, ticks: int) -> str:
        race = f"First to {self.kills}" if self.kills else ""
        if not self.minutes:
            return race
        minutes, seconds = divmod(self._seconds_left(ticks), 60)
        return f"{race or 'Most kills'}, {minutes}:{seconds:02} left"


def ranked(arena: Arena) -> list[Hunter]:
    """Lists the hunters by most kills, and then by fewest deaths."""
    return sorted(arena.hunters.values(), key=lambda hunter: (-hunter.kills, hunter.deaths))


def results_table(arena: Arena, number: int) -> tuple[str, ...]:
    """Returns the lines that say who has won a round, and how everyone did."""
    hunters = ranked(arena)
    best = [h.name for h in hunters if (h.kills, h.deaths) == (hunters[0].kills, hunters[0].deaths)]
    winner = f"{best[0]} wins" if len(best) == 1 else "it is a draw"
    rows = (
        f"{pad(h.name, 10)} {count_noun(h.kills, 'kill'):>9}  {count_noun(h.deaths, 'death'):>10}"
        for h in hunters
    )
    return f"Round {number} is over: {winner}.", "", *rows
