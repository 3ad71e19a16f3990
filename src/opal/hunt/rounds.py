"""The goal of a round, and the table at its end."""

from typing import NamedTuple

from opal.core.english import count_noun
from opal.core.text import pad
from opal.hunt.arena import TICKS_PER_SECOND, Arena, Hunter

INTERVAL_TICKS = 8 * TICKS_PER_SECOND  # For which the table shows.


class RoundGoal(NamedTuple):
    """A round ends at whichever comes first. With neither, it never does."""

    minutes: int | None = None
    kills: int | None = None

    def _ticks_left(self, played: int) -> int:
        return (self.minutes or 0) * 60 * TICKS_PER_SECOND - played

    def is_met(self, arena: Arena, played: int) -> bool:
        most = max((hunter.kills for hunter in arena.hunters.values()), default=0)
        is_time = bool(self.minutes) and self._ticks_left(played) <= 0
        return is_time or (self.kills is not None and most >= self.kills)

    def in_words(self, played: int) -> str:
        seconds = max(0, -(-self._ticks_left(played) // TICKS_PER_SECOND))
        clock = f"{seconds // 60}:{seconds % 60:02} left" * bool(self.minutes)
        race = f"First to {self.kills}" if self.kills else "Most kills" * bool(self.minutes)
        return ", ".join(filter(None, (race, clock)))


def ranked(arena: Arena) -> list[Hunter]:
    """Lists the hunters by most kills, and then by fewest deaths."""
    return sorted(arena.hunters.values(), key=lambda hunter: (-hunter.kills, hunter.deaths))


def table(arena: Arena, number: int) -> tuple[str, ...]:
    """Says who has won a round, and how everyone did."""
    hunters = ranked(arena)
    best = [h.name for h in hunters if (h.kills, h.deaths) == (hunters[0].kills, hunters[0].deaths)]
    winner = f"{best[0]} wins" if len(best) == 1 else "it is a draw"
    rows = (
        f"{pad(h.name, 10)} {count_noun(h.kills, 'kill'):>9}  {count_noun(h.deaths, 'death'):>10}"
        for h in hunters
    )
    return f"Round {number} is over: {winner}.", "", *rows
