"""What differs between two packs that have been played on the same seeds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from opal.sim.stats import intervals
from opal.sim.stats.intervals import Interval
from opal.sim.stats.record import GameRecord

DETAILS_RISK = 0.01  # That any detail at all is listed, when the packs are as good as alike.
SMALLEST_CHANGE = 0.03  # In the win rate, that is worth more games.
_ENOUGH_FOR_MEANS = 30  # Games.


class Topic(StrEnum):
    """What a detail measures, in each game."""

    DEEPEST = "deepest_floor"
    STALLS = "stalled"
    FLOOR = "deaths_on_floor"
    KILLER = "deaths_by"
    DAMAGE = "damage_from"

    @property
    def is_rate(self) -> bool:
        return self not in (Topic.DEEPEST, Topic.DAMAGE)


class Detail(NamedTuple):
    """One figure that has surely changed: its mean over the games of each pack."""

    topic: Topic
    subject: str | int | None  # The floor, the killer or the source.
    before: float
    after: float
    interval: Interval  # Of the change.


class _Measure(NamedTuple):
    topic: Topic
    subject: str | int | None
    of: Callable[[GameRecord], float]


@dataclass(frozen=True)
class Comparison:
    """The games of two packs, seed for seed."""

    before: Sequence[GameRecord]
    after: Sequence[GameRecord]

    @property
    def games(self) -> int:
        return len(self.before)

    @cached_property
    def identical(self) -> int:
        """How many games went just the same way in both."""
        return sum(one == other for one, other in zip(self.before, self.after, strict=True))

    @cached_property
    def _wins(self) -> list[float]:
        return self._changes(lambda game: game.won)

    @property
    def gained(self) -> int:
        """The seeds that only the second pack won."""
        return self._wins.count(1)

    @property
    def lost(self) -> int:
        return self._wins.count(-1)

    @property
    def change(self) -> float:
        """The second win rate, less the first."""
        return (self.gained - self.lost) / self.games

    @cached_property
    def interval(self) -> Interval:
        """The 95% interval of the change in the win rate."""
        return intervals.of_paired_rates(self.gained, self.lost, self.games)

    @property
    def is_changed(self) -> bool:
        return _excludes_zero(self.interval)

    @property
    def sought(self) -> float:
        """The size of change that more games might look for."""
        return max(abs(self.change), SMALLEST_CHANGE)

    @property
    def games_needed(self) -> int | None:
        """How many games would show the change that is sought. None if these settle it."""
        ruled_out = max(map(abs, self.interval)) < SMALLEST_CHANGE or self.identical == self.games
        if self.is_changed or ruled_out:
            return None
        return intervals.games_to_tell(self.sought, (self.gained + self.lost) / self.games)

    def details(self) -> list[Detail]:
        """Returns the other figures that have changed, with intervals that hold all together."""
        measures = [*self._measures()]
        risk, found = DETAILS_RISK / len(measures), []
        for topic, subject, of in measures:
            changes = self._changes(of)
            if topic.is_rate:
                pairs = changes.count(1), changes.count(-1), self.games
                interval = intervals.of_paired_rates(*pairs, risk)
            elif self.games >= _ENOUGH_FOR_MEANS:
                interval = intervals.of_mean(changes, risk)
            else:
                continue
            if _excludes_zero(interval):
                before, after = fmean(map(of, self.before)), fmean(map(of, self.after))
                found.append(Detail(topic, subject, before, after, interval))
        topics = [*Topic]
        return sorted(found, key=lambda d: (topics.index(d.topic), -abs(d.after - d.before)))

    def _changes(self, of: Callable[[GameRecord], float]) -> list[float]:
        return [of(new) - of(old) for old, new in zip(self.before, self.after, strict=True)]

    def _measures(self) -> Iterator[_Measure]:
        games = [*self.before, *self.after]
        yield _Measure(Topic.DEEPEST, None, lambda game: game.deepest)
        yield _Measure(Topic.STALLS, None, lambda game: game.stalled)
        yield from map(_deaths_on, sorted({game.floor for game in games if game.killer}))
        yield from map(_deaths_by, sorted({game.killer for game in games if game.killer}))
        yield from map(_damage_from, sorted({w.source for game in games for w in game.wounds}))


def _deaths_on(floor: int) -> _Measure:
    return _Measure(Topic.FLOOR, floor, lambda game: bool(game.killer) and game.floor == floor)


def _deaths_by(killer: str) -> _Measure:
    return _Measure(Topic.KILLER, killer, lambda game: game.killer == killer)


def _damage_from(source: str) -> _Measure:
    def damage(game: GameRecord) -> int:
        return sum(wound.hp for wound in game.wounds if wound.source == source)

    return _Measure(Topic.DAMAGE, source, damage)


def _excludes_zero(interval: Interval) -> bool:
    return interval[0] > 0 or interval[1] < 0
