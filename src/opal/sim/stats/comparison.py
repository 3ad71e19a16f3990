"""Compares two packs that have been played on the same seeds, for `opal compare`.

The games are looked at several times, so that a clear answer comes early. Each look is a chance
of a false alarm, so the looks share out the risks below, which add up to one in twenty.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from opal.sim.stats import intervals
from opal.sim.stats.intervals import Interval
from opal.sim.stats.record import GameRecord

# Plays both packs on so many fresh seeds, and returns the games of each.
PlayMore = Callable[[int], Sequence[Sequence[GameRecord]]]

WIN_RATE_RISK = 0.04  # The chance of calling the win rate changed, when it is the same.
DETAILS_RISK = 0.01  # The chance of listing any detail, when the packs are as good as alike.
MIN_CHANGE = 0.03  # A smaller change in the win rate isn't worth more games.
_MIN_GAMES_FOR_MEANS = 30
_FIRST_LOOK = 32  # Games.
_LAST_LOOK_SHARE = 0.75


class Look(NamedTuple):
    """A point at which the games so far are compared."""

    games: int
    share: float = 1  # Of the risks.


def plan_looks(games: int) -> list[Look]:
    """Plans a look each time that the games have doubled, and one at the end with most risk."""
    doublings = (_FIRST_LOOK * 2**times for times in range(games.bit_length()))
    if not (early := [count for count in doublings if count < games]):
        return [Look(games)]
    share = (1 - _LAST_LOOK_SHARE) / len(early)
    return [*(Look(count, share) for count in early), Look(games, _LAST_LOOK_SHARE)]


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


@dataclass(frozen=True)
class Comparison:
    """The games of two packs, seed for seed."""

    before: Sequence[GameRecord]
    after: Sequence[GameRecord]
    share: float = 1  # Of the risks, for this look.

    @property
    def games(self) -> int:
        return len(self.before)

    @cached_property
    def identical(self) -> int:
        """How many games went just the same way in both."""
        return sum(one == other for one, other in zip(self.before, self.after, strict=True))

    @cached_property
    def _wins(self) -> list[int]:
        return [new.won - old.won for old, new in zip(self.before, self.after, strict=True)]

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
        """The interval of the change in the win rate. Those of all looks hold together at 95%."""
        risk = WIN_RATE_RISK * self.share
        return intervals.of_paired_rates(self.gained, self.lost, self.games, risk)

    @property
    def is_changed(self) -> bool:
        return _excludes_zero(self.interval)

    @property
    def is_clear(self) -> bool:
        """Whether the win rate has surely changed, or surely not by enough to matter."""
        return self.is_changed or max(map(abs, self.interval)) < MIN_CHANGE

    @property
    def sought(self) -> float:
        """The size of change that more games might look for."""
        return max(abs(self.change), MIN_CHANGE)

    @property
    def games_needed(self) -> int | None:
        """How many games would show the change that is sought. None if these settle it."""
        if self.is_clear or self.identical == self.games:
            return None
        differing = (self.gained + self.lost) / self.games
        return intervals.games_to_tell(self.sought, differing, WIN_RATE_RISK * _LAST_LOOK_SHARE)

    def details(self) -> list[Detail]:
        """Returns the other figures that have changed, with intervals that hold all together."""
        before, after = [*map(_figures, self.before)], [*map(_figures, self.after)]
        keys = sorted({key for figures in (*before, *after) for key in figures})
        risk, found = DETAILS_RISK * self.share / len(keys), []
        for topic, subject in keys:
            olds, news = ([figures[topic, subject] for figures in each] for each in (before, after))
            changes = [new - old for old, new in zip(olds, news, strict=True)]
            if topic.is_rate:
                pairs = changes.count(1), changes.count(-1), self.games
                interval = intervals.of_paired_rates(*pairs, risk)
            elif self.games >= _MIN_GAMES_FOR_MEANS:
                interval = intervals.of_mean(changes, risk)
            else:
                continue
            if _excludes_zero(interval):
                found.append(Detail(topic, subject, fmean(olds), fmean(news), interval))
        topics = [*Topic]
        return sorted(found, key=lambda d: (topics.index(d.topic), -abs(d.after - d.before)))


def compare_until_clear(play_more: PlayMore, looks: Sequence[Look]) -> Comparison:
    """Has games played up to each look in turn, and stops at the first whose answer is clear."""
    before: list[GameRecord] = []
    after: list[GameRecord] = []
    for look in looks:
        more_before, more_after = play_more(look.games - len(before))
        before, after = [*before, *more_before], [*after, *more_after]
        if (comparison := Comparison(before, after, look.share)).is_clear:
            break
    return comparison


def _figures(game: GameRecord) -> Counter[tuple[Topic, str | int | None]]:
    """Returns a game's figures by topic and subject. One that it lacks counts as 0."""
    figures: Counter[tuple[Topic, str | int | None]] = Counter()
    figures[Topic.DEEPEST, None], figures[Topic.STALLS, None] = game.deepest, int(game.stalled)
    if game.killer:
        figures[Topic.FLOOR, game.floor] = figures[Topic.KILLER, game.killer] = 1
    for damage in game.damage_taken:
        figures[Topic.DAMAGE, damage.source] += damage.hp
    return figures


def _excludes_zero(interval: Interval) -> bool:
    return interval[0] > 0 or interval[1] < 0
