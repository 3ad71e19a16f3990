"""The odds of a fight, from what the player can see."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from opal.core.dice import Dice
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.scheduler import delay
from opal.engine.rules.combat import npc_hit_chance, player_hit_chance


def damage_range(dice: Sequence[Dice]) -> tuple[int, int]:
    return max(0, sum(each.least for each in dice)), max(0, sum(each.most for each in dice))


def mean_damage(dice: Sequence[Dice]) -> float:
    """Exact unless the dice can roll below 0, where it treats all their totals as alike."""
    least, most = sum(each.least for each in dice), sum(each.most for each in dice)
    if least >= 0:
        return (least + most) / 2
    return most * (most + 1) / 2 / (most - least + 1) if most > 0 else 0


def _blows(hp: int, damage: float) -> int | None:
    return math.ceil(hp / damage) if damage > 0 else None


class Side(NamedTuple):
    """One side's attack on the other. A number of blows is None if no number would do."""

    hit_chance: float
    damage: Sequence[Dice]
    target_hp: int

    @property
    def fewest_blows(self) -> int | None:
        return _blows(self.target_hp, damage_range(self.damage)[1])

    @property
    def most_blows(self) -> int | None:
        """With the least damage every time, and the usual share of misses."""
        return _blows(self.target_hp, self.hit_chance * damage_range(self.damage)[0])

    @property
    def mean_blows(self) -> int | None:
        """Misses included."""
        return _blows(self.target_hp, self.hit_chance * mean_damage(self.damage))


class Odds(NamedTuple):
    player: Side
    npc: Side
    pace: float  # The NPC's turns for each of the player's.

    @property
    def cost(self) -> float:
        """About how many HP the player would lose in a fight to the death, toe to toe."""
        per_turn = self.pace * self.npc.hit_chance * mean_damage(self.npc.damage)
        blows = self.player.mean_blows
        return math.inf if blows is None else (blows - 0.5) * per_turn


def odds(view: View, npc: Sighting) -> Odds:
    stats = view.kit.stats
    return Odds(
        player=Side(player_hit_chance(stats.hit, view.speed, npc.speed), stats.damage, npc.hp),
        npc=Side(npc_hit_chance(stats.dodge), (npc.template.damage,), view.hp),
        pace=delay(view.speed) / delay(npc.speed),
    )
