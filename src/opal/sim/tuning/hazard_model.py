"""Predicts, from all the games so far, how many would end on each floor at other strengths.

The *danger* of a floor is the mean strength of what does harm there, weighted by that harm. The
hazard of a floor is taken to be its own constant, times e to the power of one slope times its
danger. That is only roughly so, so games count for more the closer they were to the latest round.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from opal.sim.stats.record import GameRecord

Strengths = Mapping[str, float]  # By the name of an NPC. Any other source of harm has 0.

_SLOPES = [1.12**step for step in range(-8, 22)]
_PRIOR_SLOPE, _PRIOR_SPREAD = 3.0, 0.5  # The latter is a standard deviation of its logarithm.
_HALF_WEIGHT_GAP = 0.2  # A difference in danger at which games count for half.
_PRIOR_DEATHS = 0.2  # Deaths that are credited to each floor, so that none seems quite safe.


class TuningRound(NamedTuple):
    """Some games, and the strengths at which they were played."""

    strengths: Strengths
    games: Sequence[GameRecord]


class _FloorResult(NamedTuple):
    """The games that ended on one floor in one round, and those that got past it."""

    danger: float
    ended: int
    survived: int
    weight: float


class HazardModel:
    """A fit to some rounds, of which the last is nearest to what will be asked about."""

    def __init__(self, rounds: Sequence[TuningRound]) -> None:
        self.damage_shares = _damage_shares(rounds)  # By floor and source, at strength 0.
        results = self._floor_results(rounds)
        self._slope = max(_SLOPES, key=lambda slope: _likelihood(results, slope))
        self._hazards = {floor: _hazard(each, self._slope) for floor, each in results.items()}

    def losses_by_floor(self, strengths: Strengths) -> dict[int, float]:
        """Returns the share of all games that would be lost on each floor."""
        alive, lost = 1.0, {}
        for floor, hazard in self._hazards.items():
            lost[floor] = alive * _loss_chance(hazard, self._slope * self._danger(floor, strengths))
            alive -= lost[floor]
        return lost

    def win_rate(self, strengths: Strengths) -> float:
        """Returns the share of games that would be won."""
        return 1 - sum(self.losses_by_floor(strengths).values())

    def _danger(self, floor: int, strengths: Strengths) -> float:
        shares = self.damage_shares.get(floor, {}).items()
        return math.log(sum(s * math.exp(strengths.get(name, 0)) for name, s in shares) or 1)

    def _floor_results(self, rounds: Sequence[TuningRound]) -> dict[int, list[_FloorResult]]:
        """Counts a stall as a loss, and a death on the way back as one on the way down."""
        last_floors = {game.floor for _, games in rounds for game in games}
        floors = sorted(last_floors.union(self.damage_shares))
        results: dict[int, list[_FloorResult]] = {floor: [] for floor in floors}
        for strengths, games in rounds:
            ended, alive = Counter(game.floor for game in games if not game.won), len(games)
            for floor in floors:
                alive, danger = alive - ended[floor], self._danger(floor, strengths)
                gap = (danger - self._danger(floor, rounds[-1].strengths)) / _HALF_WEIGHT_GAP
                results[floor].append(_FloorResult(danger, ended[floor], alive, 1 / (1 + gap**2)))
        return results


def _damage_shares(rounds: Sequence[TuningRound]) -> dict[int, dict[str, float]]:
    """Returns each source's share of a floor's harm. A fatal blow adds all the player's HP."""
    harm: dict[int, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for strengths, games in rounds:
        for game in games:
            fatal = [(game.floor, game.killer, game.arrivals[-1].max_hp)] if game.killer else []
            for floor, source, hp in (*game.damage_taken, *fatal):
                harm[floor][source] += hp / math.exp(strengths.get(source, 0))
    return {
        floor: {source: hp / total for source, hp in sources.items()}
        for floor, sources in sorted(harm.items())
        if (total := sum(sources.values()))
    }


def _loss_chance(hazard: float, exponent: float) -> float:
    return -math.expm1(-hazard * math.exp(exponent))


def _hazard(results: Sequence[_FloorResult], slope: float) -> float:
    """Returns a floor's constant, to which one that nobody reached adds only a guess."""
    ended = _PRIOR_DEATHS + sum(result.weight * result.ended for result in results)
    exposure = math.exp(slope * results[-1].danger)
    for danger, died, survived, weight in results:
        # Those who die are exposed for part of the floor, and for less of it the worse it is.
        part = died / math.log1p(died / (survived + 0.5)) if died else survived
        exposure += weight * part * math.exp(slope * danger)
    return ended / exposure


def _likelihood(results: Mapping[int, Sequence[_FloorResult]], slope: float) -> float:
    total = -((math.log(slope / _PRIOR_SLOPE) / _PRIOR_SPREAD) ** 2) / 2
    for each in results.values():
        hazard = _hazard(each, slope)
        for danger, died, survived, weight in each:
            chance = min(1 - 1e-9, max(1e-9, _loss_chance(hazard, slope * danger)))
            total += weight * (died * math.log(chance) + survived * math.log1p(-chance))
    return total
