"""Confidence intervals for the rates and means of some games."""

import math
from collections.abc import Callable, Sequence
from statistics import NormalDist, fmean, stdev

Interval = tuple[float, float]

DEFAULT_RISK = 0.05  # The chance that an interval misses the truth.
_POWER = 0.8  # The chance of telling a change, at which `games_to_tell` aims.
_HALVINGS = 40


def _z(risk: float) -> float:
    return round(NormalDist().inv_cdf(1 - risk / 2), 6)


def _t(risk: float, freedom: int) -> float:
    """Returns Student's counterpart of `_z`, by Wallace's approximation."""
    z = _z(risk) * (8 * freedom + 3) / (8 * freedom + 1)
    return math.sqrt(freedom * math.expm1(z**2 / freedom))


def of_rate(successes: float, trials: float) -> Interval:
    """Returns Wilson's interval at 95%, which stays sensible for rates near 0 and 1."""
    if not trials:
        return 0, 1
    z = _z(DEFAULT_RISK)
    centre = (successes + z**2 / 2) / (trials + z**2)
    half = z * math.sqrt(successes * (trials - successes) / trials + z**2 / 4) / (trials + z**2)
    return max(0, centre - half), min(1, centre + half)


def of_grouped_rate(groups: Sequence[tuple[int, int]]) -> Interval:
    """Returns the interval of a rate, from the successes and trials of a sample of groups.

    Trials within a group are alike, so they count as fewer: at worst, as one.
    """
    successes, trials = map(sum, zip(*groups, strict=True))
    rate, count = successes / trials, len(groups)
    variance = sum((won - rate * tried) ** 2 for won, tried in groups) / trials**2
    effective = rate * (1 - rate) * (count - 1) / count / variance if variance else count
    effective = max(count, min(trials, effective))
    return of_rate(rate * effective, effective)


def of_paired_rates(gained: int, lost: int, pairs: int, risk: float = DEFAULT_RISK) -> Interval:
    """Returns Tango's score interval for a change of rate, from the pairs that differ each way.

    It holds 0 unless McNemar's test finds a change, and has a width even if no pair differs.
    """

    def score(change: float) -> float:
        linear = change * (2 * pairs - gained + lost) - gained - lost
        root = math.sqrt(max(0, linear**2 + 8 * pairs * lost * change * (1 - change)))
        variance = (root - linear) / 2 + pairs * change * (1 - change)
        return (gained - lost - pairs * change) / math.sqrt(max(variance, 1e-12))

    z, seen = _z(risk), (gained - lost) / pairs
    low = find_threshold(lambda change: score(change) <= z, -1, seen)
    return low, find_threshold(lambda change: score(change) < -z, seen, 1)


def of_mean(values: Sequence[float], risk: float = DEFAULT_RISK) -> Interval:
    """Returns Student's interval for the mean of some dozens of values, or more."""
    half = _t(risk, len(values) - 1) * stdev(values) / math.sqrt(len(values))
    return fmean(values) - half, fmean(values) + half


def games_to_tell(change: float, differing: float, risk: float) -> int:
    """Returns how many pairs would show a change of rate, if that share of them differ."""
    z = _z(risk) + NormalDist().inv_cdf(_POWER)
    return math.ceil(z**2 * max(differing, abs(change)) / change**2)


def find_threshold(
    holds: Callable[[float], bool], low: float, high: float, halvings: int = _HALVINGS
) -> float:
    """Returns where a test that fails below some point, and holds above it, changes over."""
    for _ in range(halvings):
        middle = (low + high) / 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return (low + high) / 2
