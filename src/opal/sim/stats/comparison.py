"""Compares two packs that have been played on the same seeds, for `opal compare`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from opal.sim.stats import intervals
from opal.sim.stats.intervals import Interval
from opal.sim.stats.record import GameRecord

DETAILS_RISK = 0.01  # The chance of listing any detail, when the packs are as good as alike.
MIN_CHANGE = 0.03  # A smaller change in the win rate isn't worth more games.
_MIN_GAMES_FOR_MEANS = 30


class Topic(StrEnum):
    """The figure of each game that a detail is about."""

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


class _Metric(NamedTuple):
    topic: Topic
    subject: str | int | None
    value: Callable[[GameRecord], float]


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
        return max(abs(self.change), MIN_CHANGE)

    @property
    def games_needed(self) -> int | None:
        """How many games would show the change that is sought. None if these settle it."""
        ruled_out = max(map(abs, self.interval)) < MIN_CHANGE or self.identical == self.games
        if self.is_changed or ruled_out:
            return None
        return intervals.games_to_tell(self.sought, (self.gained + self.lost) / self.games)

    def details(self) -> list[Detail]:
        """Returns the other figures that have changed, with intervals that hold all together."""
        metrics = [*self._metrics()]
        risk, found = DETAILS_RISK / len(metrics), []
        for topic, subject, value in metrics:
            changes = self._changes(value)
            if topic.is_rate:
                pairs = changes.count(1), changes.count(-1), self.games
                interval = intervals.of_paired_rates(*pairs, risk)
            elif self.games >= _MIN_GAMES_FOR_MEANS:
                interval = intervals.of_mean(changes, risk)
            else:
                continue
            if _excludes_zero(interval):
                before, after = fmean(map(value, self.before)), fmean(map(value, self.after))
                found.append(Detail(topic, subject, before, after, interval))
        topics = [*Topic]
        return sorted(found, key=lambda d: (topics.index(d.topic), -abs(d.after - d.before)))

    def _changes(self, value: Callable[[GameRecord], float]) -> list[float]:
        return [value(new) - value(old) for old, new in zip(self.before, self.after, strict=True)]

    def _metrics(self) -> Iterator[_Metric]:
        games = [*self.before, *self.after]
        yield _Metric(Topic.DEEPEST, None, lambda game: game.deepest)
        yield _Metric(Topic.STALLS, None, lambda game: game.stalled)
        yield from map(_deaths_on, sorted({game.floor for game in games if game.killer}))
        yield from map(_deaths_by, sorted({game.killer for game in games if game.killer}))
        sources = {damage.source for game in games for damage in game.damage_taken}
        yield from map(_damage_from, sorted(sources))


def _deaths_on(floor: int) -> _Metric:
    return _Metric(Topic.FLOOR, floor, lambda game: bool(game.killer) and game.floor == floor)


def _deaths_by(killer: str) -> _Metric:
    return _Metric(Topic.KILLER, killer, lambda game: game.killer == killer)


def _damage_from(source: str) -> _Metric:
    def damage(game: GameRecord) -> int:
        return sum(each.hp for each in game.damage_taken if each.source == source)

    return _Metric(Topic.DAMAGE, source, damage)


def _excludes_zero(interval: Interval) -> bool:
    return interval[0] > 0 or interval[1] < 0
