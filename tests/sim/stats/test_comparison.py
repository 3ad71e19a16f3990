"""Comparing two equal packs finds a difference no more often than the interval claims."""

import random
from collections import Counter

import pytest

from opal.sim.stats.comparison import (
    WIN_RATE_RISK,
    Comparison,
    Topic,
    compare_until_clear,
    plan_looks,
)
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


def compared(chance, most, *win_rates):
    def play_more(count):
        return [games(chance, count, rate) for rate in win_rates]

    return compare_until_clear(play_more, plan_looks(most))


def test_the_same_games_are_no_change():
    played = games(random.Random(1), 50, 0.4)
    comparison = Comparison(played, played)
    assert (comparison.change, comparison.identical, comparison.details()) == (0, 50, [])
    assert not comparison.is_changed and comparison.games_needed is None


def test_packs_that_are_alike_seldom_seem_to_differ_in_anything():
    chance = random.Random(2)
    comparisons = [compared(chance, 70, 0.4, 0.4) for _ in range(200)]
    assert 1 <= sum(each.is_changed or bool(each.details()) for each in comparisons) <= 10


def chance_of_a_false_alarm(games, differing):
    """Follows every way in which the seeds can fall, if some share are won by one pack alone."""
    steps = {(0, 0): 1 - differing, (1, 0): differing / 2, (0, 1): differing / 2}
    won, lost, looks = record(0, None), record(0, "rat"), dict(plan_looks(games))
    chances, alarm = {(0, 0): 1.0}, 0
    for played in range(1, games + 1):
        before, chances = chances, Counter()
        for (gains, losses), chance in before.items():
            for (gain, loss), share in steps.items() if chance > 1e-7 else ():
                chances[gains + gain, losses + loss] += chance * share
        for gains, losses in [*chances] if played in looks else ():
            old = [lost] * gains + [won] * (played - gains)
            new = [won] * (played - losses) + [lost] * losses
            if Comparison(old, new, looks[played]).is_changed:
                alarm += chances.pop((gains, losses))
    return alarm


@pytest.mark.parametrize("differing", [0.1, 0.5])
def test_all_the_looks_together_keep_within_the_risk(differing):
    assert WIN_RATE_RISK / 3 < chance_of_a_false_alarm(100, differing) < WIN_RATE_RISK


@pytest.mark.parametrize("games", [1, 32, 33, 200, 10**6])
def test_the_looks_share_out_the_whole_risk_and_end_at_the_last_game(games):
    counts, shares = zip(*plan_looks(games), strict=True)
    assert [*counts] == sorted({*counts}) and counts[-1] == games
    assert sum(shares) == pytest.approx(1)


def test_a_comparison_stops_once_a_change_is_clear():
    comparison = compared(random.Random(5), 1000, 0.7, 0.2)
    assert comparison.is_changed and comparison.games <= 128
    assert comparison.interval[0] < -0.5 < comparison.interval[1]


def test_a_comparison_stops_once_any_change_is_too_small_to_matter():
    chance = random.Random(6)
    comparison = compare_until_clear(
        lambda count: [games(chance, count, 0.4)] * 2, plan_looks(5000)
    )
    assert (comparison.games, comparison.is_changed, comparison.games_needed) == (512, False, None)


def test_more_damage_is_put_down_to_its_source():
    chance = random.Random(3)
    (detail,) = Comparison(games(chance, 200, 0.4), games(chance, 200, 0.4, bite=20)).details()
    assert (detail.topic, detail.subject) == (Topic.DAMAGE, "rat")
    assert detail.interval[0] < 10 < detail.interval[1]


def test_the_games_that_it_asks_for_tell_four_times_in_five():
    chance, won, lost = random.Random(4), record(0, None), record(0, "rat")
    needed = Comparison([won] * 3 + [lost] * 7 + [won] * 10, [lost] * 3 + [won] * 17).games_needed
    told = [compared(chance, needed, 0.4, 0.6).is_changed for _ in range(150)]
    assert 0.7 < sum(told) / len(told) < 0.9
