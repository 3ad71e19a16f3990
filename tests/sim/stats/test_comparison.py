"""Comparing two equal packs finds a difference no more often than the interval claims."""

import random

from opal.sim.stats import intervals
from opal.sim.stats.comparison import Comparison, Topic
from opal.sim.stats.record import DamageTaken
from tests.support.records import record


def games(chance, count, win_rate, bite=10):
    return [
        record(
            seed,
            None if chance.random() < win_rate else chance.choice(["rat", "bat"]),
            chance.randint(1, 3),
            (
                DamageTaken(1, "rat", chance.randint(0, 2 * bite)),
                DamageTaken(1, "bat", chance.randint(0, 9)),
            ),
        )
        for seed in range(count)
    ]


def test_the_same_games_are_no_change():
    played = games(random.Random(1), 50, 0.4)
    comparison = Comparison(played, played)
    assert (comparison.change, comparison.identical, comparison.details()) == (0, 50, [])
    assert not comparison.is_changed and comparison.games_needed is None


def test_packs_that_are_alike_seldom_seem_to_differ_in_anything():
    chance = random.Random(2)
    comparisons = [Comparison(games(chance, 60, 0.4), games(chance, 60, 0.4)) for _ in range(200)]
    assert 3 <= sum(each.is_changed for each in comparisons) <= 18
    assert sum(bool(each.details()) for each in comparisons) <= 6


def test_more_damage_is_put_down_to_its_source():
    chance = random.Random(3)
    (detail,) = Comparison(games(chance, 200, 0.4), games(chance, 200, 0.4, bite=20)).details()
    assert (detail.topic, detail.subject) == (Topic.DAMAGE, "rat")
    assert detail.interval[0] < 10 < detail.interval[1]


def test_the_games_that_it_asks_for_tell_four_times_in_five():
    chance, needed = random.Random(4), intervals.games_to_tell(0.2, 0.5)
    told = [
        Comparison(games(chance, needed, 0.4), games(chance, needed, 0.6)).is_changed
        for _ in range(150)
    ]
    assert 0.7 < sum(told) / len(told) < 0.9
