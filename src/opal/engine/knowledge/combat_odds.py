"""The odds of a fight with one NPC, from what the player can see."""

import math
from typing import NamedTuple

from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.scheduler import delay
from opal.engine.model.stats import Damage
from opal.engine.rules.combat import hit_chance


def _blows(hp: int, damage: float) -> int | None:
    return math.ceil(hp / damage) if damage > 0 else None


class AttackOdds(NamedTuple):
    """One side's attack on the other. A number of blows is None if no number would do."""

    hit_chance: float
    damage: Damage
    target_hp: int

    @property
    def fewest_blows(self) -> int | None:
        return _blows(self.target_hp, self.damage.most)

    @property
    def most_blows(self) -> int | None:
        """The blows needed with the least damage every time, and the usual share of misses."""
        return _blows(self.target_hp, self.hit_chance * self.damage.least)

    @property
    def mean_blows(self) -> int | None:
        """The blows needed on average, misses included."""
        return _blows(self.target_hp, self.hit_chance * self.damage.mean)


class CombatOdds(NamedTuple):
    """Both sides of a fight between the player and one NPC."""

    player: AttackOdds
    npc: AttackOdds
    speed_ratio: float  # The NPC's turns for each of the player's.

    @property
    def cost(self) -> float:
        """About how many HP the player would lose in a fight to the death, toe to toe."""
        per_turn = self.speed_ratio * self.npc.hit_chance * self.npc.damage.mean
        blows = self.player.mean_blows
        return math.inf if blows is None else (blows - 0.5) * per_turn


def combat_odds(view: View, npc: Sighting) -> CombatOdds:
    """Works out a fight with one NPC, blow for blow."""
    dealt = view.stats.damage.soaked(npc.stats.soak)
    taken = npc.stats.damage.soaked(view.stats.soak)
    return CombatOdds(
        player=AttackOdds(hit_chance(view.stats, npc.stats), dealt, npc.hp),
        npc=AttackOdds(hit_chance(npc.stats, view.stats), taken, view.hp),
        speed_ratio=delay(view.speed) / delay(npc.speed),
    )
