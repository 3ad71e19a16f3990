"""Predicts, from all the games so far, how many would end on each floor at other strengths.

The *menace* of a floor is the mean strength of what does harm there, weighted by that harm. The
hazard of a floor is taken to be its own constant, times e to the power of one slope times its
menace. That is only roughly so, and so games count for more the more like the latest they were.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from opal.sim.stats.record import GameRecord

Strengths = Mapping[str, float]  # By the name of an NPC. Any other source of harm has 0.

_SLOPES = [1.12**step for step in range(-8, 22)]
_USUAL_SLOPE, _SLOPE_DOUBT = 3.0, 0.5  # The latter is a standard deviation of its logarithm.
_NEAR = 0.2  # A difference in menace at which games count for half.
_A_CLOSE_CALL = 0.2  # Deaths that are credited to each floor, so that none seems quite safe.


class TuningRound(NamedTuple):
    """Some games, and the strengths at which they were played."""

    strengths: Strengths
    games: Sequence[GameRecord]


class _Toll(NamedTuple):
    """What one floor did in one trial."""

    menace: float
    ended: int
    survived: int
    weight: float


class HazardModel:
    """A fit to some trials, of which the last is nearest to what will be asked about."""

    def __init__(self, trials: Sequence[TuningRound]) -> None:
        self.blame = _blame(trials)  # By floor: each source's share of the harm, at strength 0.
        tolls = self._tolls(trials)
        self._slope = max(_SLOPES, key=lambda slope: _likelihood(tolls, slope))
        self._hazards = {floor: _hazard(each, self._slope) for floor, each in tolls.items()}

    def endings(self, strengths: Strengths) -> dict[int, float]:
        """Returns the share of all games that would be lost on each floor."""
        alive, lost = 1.0, {}
        for floor, hazard in self._hazards.items():
            lost[floor] = alive * _chance(hazard, self._slope * self._menace(floor, strengths))
            alive -= lost[floor]
        return lost

    def win_rate(self, strengths: Strengths) -> float:
        """Returns the share of games that would be won."""
        return 1 - sum(self.endings(strengths).values())

    def _menace(self, floor: int, strengths: Strengths) -> float:
        shares = self.blame.get(floor, {}).items()
        return math.log(sum(s * math.exp(strengths.get(name, 0)) for name, s in shares) or 1)

    def _tolls(self, trials: Sequence[TuningRound]) -> dict[int, list[_Toll]]:
        """A stall is a loss. A death on the way back counts as if it had been on the way down."""
        floors = sorted({game.floor for trial in trials for game in trial.games} | {*self.blame})
        tolls: dict[int, list[_Toll]] = {floor: [] for floor in floors}
        for strengths, games in trials:
            ended, alive = Counter(game.floor for game in games if not game.won), len(games)
            for floor in floors:
                alive, menace = alive - ended[floor], self._menace(floor, strengths)
                gap = (menace - self._menace(floor, trials[-1].strengths)) / _NEAR
                tolls[floor].append(_Toll(menace, ended[floor], alive, 1 / (1 + gap**2)))
        return tolls


def _blame(trials: Sequence[TuningRound]) -> dict[int, dict[str, float]]:
    """The blow that kills counts as much again as all the player's HP."""
    harm: dict[int, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for strengths, games in trials:
        for game in games:
            fatal = [(game.floor, game.killer, game.arrivals[-1].max_hp)] if game.killer else []
            for floor, source, hp in (*game.wounds, *fatal):
                harm[floor][source] += hp / math.exp(strengths.get(source, 0))
    return {
        floor: {source: hp / total for source, hp in sources.items()}
        for floor, sources in sorted(harm.items())
        if (total := sum(sources.values()))
    }


def _chance(hazard: float, exponent: float) -> float:
    return -math.expm1(-hazard * math.exp(exponent))


def _hazard(tolls: Sequence[_Toll], slope: float) -> float:
    """Returns a floor's constant, to which one that nobody reached adds only a guess."""
    ended = _A_CLOSE_CALL + sum(toll.weight * toll.ended for toll in tolls)
    exposure = math.exp(slope * tolls[-1].menace)
    for menace, died, survived, weight in tolls:
        # Those who die are exposed for part of the floor, and for less of it the worse it is.
        part = died / math.log1p(died / (survived + 0.5)) if died else survived
        exposure += weight * part * math.exp(slope * menace)
    return ended / exposure


def _likelihood(tolls: Mapping[int, Sequence[_Toll]], slope: float) -> float:
    total = -((math.log(slope / _USUAL_SLOPE) / _SLOPE_DOUBT) ** 2) / 2
    for each in tolls.values():
        hazard = _hazard(each, slope)
        for menace, died, survived, weight in each:
            chance = min(1 - 1e-9, max(1e-9, _chance(hazard, slope * menace)))
            total += weight * (died * math.log(chance) + survived * math.log1p(-chance))
    return total
