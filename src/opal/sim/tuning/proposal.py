"""Finds the least change at which the model gives a win rate, with the losses spread out.

All NPCs change by one level, of which those that do little harm take only a part. Then those of
each floor with too many of the losses are eased, for as long as the gain outweighs the change.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from opal.content.model.templates import NpcTemplate
from opal.sim.stats.intervals import find_threshold
from opal.sim.tuning.dice_scaling import MAX_STRENGTH, strength_of, strengthened
from opal.sim.tuning.hazard_model import HazardModel, Strengths

_EASING_SIZE = 0.05  # In strength.
_MAX_EASINGS = 120
_EXCESS_WEIGHT = 30  # The cost of a floor's excess share of the losses, beside that of a change.
_MIN_SHARE = 0.15  # Of the usual share of the harm. An NPC that does less is left alone.
_HALVINGS = 14


def fair_share(floors: int) -> float:
    """Returns the largest share of all losses that one floor of so many should have."""
    return max(1 / 3, 1.5 / floors)


def propose(model: HazardModel, npcs: Sequence[NpcTemplate], aim: float) -> list[NpcTemplate]:
    """Returns some NPCs as they should be for a win rate, or as near it as the limits allow."""
    proposal = _Proposal(model, {npc.name for npc in npcs}, aim)
    eased = proposal.spread_out()

    def at(level: float) -> list[NpcTemplate]:
        strengths = proposal.strengths(level, eased)
        return [strengthened(npc, strengths.get(npc.name, 0)) for npc in npcs]

    def miss(level: float) -> float:
        return model.win_rate(strengths_of(npcs, at(level))) - aim

    # Dice go in steps, so the nearer side of the last step is taken.
    level = _level_where(lambda level: miss(level) < 0)
    return at(min(level - 0.005, level + 0.005, key=lambda level: abs(miss(level))))


def strengths_of(old: Sequence[NpcTemplate], new: Sequence[NpcTemplate]) -> Strengths:
    """Returns the strengths that some changed NPCs have."""
    return {one.name: strength_of(one, other) for one, other in zip(old, new, strict=True)}


def _level_where(is_too_hard: Callable[[float], bool]) -> float:
    return find_threshold(is_too_hard, -2 * MAX_STRENGTH, 2 * MAX_STRENGTH, _HALVINGS)


class _Proposal:
    """Shares out a change among the NPCs that do harm."""

    def __init__(self, model: HazardModel, names: set[str], aim: float) -> None:
        self._model, self._aim = model, aim
        whole: dict[str, float] = defaultdict(float)
        for shares in model.damage_shares.values():
            for name, share in shares.items():
                whole[name] += share / len(model.damage_shares)
        self._shares = {name: share for name, share in whole.items() if name in names}
        self._weights = _change_shares(self._shares)
        self._by_floor = {
            floor: _change_shares({n: share for n, share in shares.items() if n in self._weights})
            for floor, shares in model.damage_shares.items()
        }

    def strengths(self, level: float, eased: Strengths) -> Strengths:
        raw = ((name, level * part - eased.get(name, 0)) for name, part in self._weights.items())
        return {name: min(MAX_STRENGTH, max(-MAX_STRENGTH, strength)) for name, strength in raw}

    def spread_out(self) -> Strengths:
        """Returns how much each NPC is to be eased."""
        eased: Strengths = {}
        cost, deadly = self._cost(eased)
        for _ in range(_MAX_EASINGS):
            for floor in deadly:
                shares = self._by_floor.get(floor, {})
                more = {n: eased.get(n, 0) + _EASING_SIZE * shares.get(n, 0) for n in self._weights}
                if (rated := self._cost(more))[0] < cost:
                    eased, (cost, deadly) = more, rated
                    break
            else:
                break
        return eased

    def _cost(self, eased: Strengths) -> tuple[float, list[int]]:
        """Returns the cost at the level that gives the aim, and the floors that have too much."""
        model = self._model
        level = _level_where(lambda level: model.win_rate(self.strengths(level, eased)) < self._aim)
        strengths = self.strengths(level, eased)
        losses = model.losses_by_floor(strengths)
        lost, fair = sum(losses.values()) or 1, fair_share(len(losses))
        excess = {f: share / lost - fair for f, share in losses.items() if share / lost > fair}
        change = sum(self._shares[name] * strength**2 for name, strength in strengths.items())
        cost = change + _EXCESS_WEIGHT * sum(each**2 for each in excess.values())
        return cost, sorted(excess, key=excess.__getitem__, reverse=True)


def _change_shares(shares: Mapping[str, float]) -> dict[str, float]:
    """Says how much of a change each takes: all of it, for one that does the usual share or more.

    The usual share is that of the NPC from which a random point of harm comes.
    """
    usual = sum(share**2 for share in shares.values()) / (sum(shares.values()) or 1)
    ratios = ((name, share / usual) for name, share in shares.items() if share)
    return {name: min(1, ratio) ** 0.5 for name, ratio in ratios if ratio > _MIN_SHARE**2}
