"""The intervals are the published ones, and hold the truth as often as they claim."""

import math
from itertools import product

import pytest

from opal.sim.stats import intervals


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
    assert intervals.of_rate(5, 10) == pytest.approx((0.2366, 0.7634), abs=1e-4)
    assert intervals.of_rate(0, 100) == pytest.approx((0, 0.0370), abs=1e-4)


@pytest.mark.parametrize(("risk", "published"), [(0.05, 2.042), (0.001, 3.646)])
def test_the_interval_of_a_mean_is_students(risk, published):
    values = [-1, 1] * 15 + [0]  # The standard deviation is 1, with 30 degrees of freedom.
    assert intervals.of_mean(values, risk)[1] * math.sqrt(31) == pytest.approx(published, abs=0.005)


def test_trials_that_are_alike_within_groups_count_as_one_a_group():
    assert intervals.of_grouped_rate([(20, 20), (0, 20)] * 5) == intervals.of_rate(5, 10)
