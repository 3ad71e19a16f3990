"""A change is called one as seldom as the interval claims, when there is none."""

import math
import random
from itertools import product

import pytest

from opal.sim import intervals
from opal.sim.comparing import Comparison, Topic
from opal.sim.runs import Wound
from tests.support.records import record


def games(chance, count, win_rate, bite=10):
    return [
        record(
            seed,
            None if chance.random() < win_rate else chance.choice(["rat", "bat"]),
            chance.randint(1, 3),
            (Wound(1, "rat", chance.randint(0, 2 * bite)), Wound(1, "bat", chance.randint(0, 9))),
        )
        for seed in range(count)
    ]


def coverage(pairs, gain, loss):
    """Adds up the chance of every result whose interval holds the true change."""
    total = 0
    for gained, lost in product(range(pairs + 1), repeat=2):
        if (same := pairs - gained - lost) >= 0:
            low, high = intervals.of_paired_rates(gained, lost, pairs)
            ways = math.comb(pairs, gained) * math.comb(pairs - gained, lost)
            chance = ways * gain**gained * loss**lost * (1 - gain - loss) ** same
            total += chance * (low <= gain - loss <= high)
    return total


@pytest.mark.parametrize(("gain", "loss"), [(0.25, 0.25), (0.1, 0.1), (0.3, 0.1), (0.05, 0.4)])
def test_the_interval_holds_the_true_change_nineteen_times_in_twenty(gain, loss):
    assert 0.94 < coverage(40, gain, loss) < 0.965


def test_wilsons_interval_is_the_published_one():
    assert intervals.of_rate(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_trials_that_are_alike_within_groups_count_as_one_a_group():
    assert intervals.of_grouped_rate([(20, 20), (0, 20)] * 5) == intervals.of_rate(5, 10)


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
