"""DAMAGE, SHOOT and HEAL."""

from opal.content.model.pack import Content
from opal.content.model.steps import Percent
from opal.core.english import join_words
from opal.engine.effects.describe import Clause, Phrasing
from opal.engine.effects.step_handler import ActorStep, Cast, Scenario
from opal.engine.effects.targeting import Target
from opal.engine.model.actor import Actor, ActorLike
from opal.engine.model.map.terrain import moves_of
from opal.engine.model.world import World
from opal.engine.rules import combat, tile_events
from opal.engine.rules.damage import damage, heal

_MIN_DAMAGE_VALUE = 0.001  # Even a hit for 0 wakes a sleeper, and keeps a foe on its guard.
_MAX_TILES_NAMED = 2


class DamageStep(ActorStep, verb="DAMAGE"):
    """Damages each actor. If the step names an element, that is applied to the tiles as well."""

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        element = self.step.name
        # An attack for 0 damage is still a hit, but `DAMAGE 0 fire` only sets off triggers.
        is_attack = cast.source.attack and (not element or any(self.step.amount))
        is_hit = is_attack or self.affects_actors(cast.power)
        for actor in target.actors:
            if (is_hit or element in actor.stats.triggers) and world.is_here(actor):
                self.apply_to(world, cast, actor)
        if element in world.floor.terrain.event_cells:
            tile_events.apply_element(world, target.cells, element)

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        amount = self.roll(cast.power, world.rng, actor.max_hp)
        damage(world, actor, amount, self.step.name, cast.source)

    def describe(self, phrasing: Phrasing) -> Clause:
        amount, element = self.amount_text(phrasing), self.step.name
        if amount == "0" and element:
            return Clause(element, f"{_sets_off(phrasing.content, element)} {phrasing.place}")
        kind = f"{element} damage".lstrip()
        rest = f"{amount} as {kind}" if amount.endswith("HP") else f"{amount} {kind}"
        if self.step.reads_counter:
            rest = self.amount_text(phrasing, kind)
        return phrasing.target.does("take", rest)

    def benefit(self, scenario: Scenario, actor: ActorLike) -> float:
        if not (unresisted := actor.stats.resisted(self.step.name, 100) / 100):
            return 0
        return _damage_benefit(actor, unresisted * self.mean(scenario.power, actor.max_hp))


def tiles_set_off_by(content: Content, element: str) -> list[str]:
    """Names the tiles that react to an element. Those that regions have come first."""
    strewn = (each for region in content.setting.regions for each in region.patches + region.veins)
    tiles = dict.fromkeys([*(content.tile[each.name] for each in strewn), *content.setting.tiles])
    return [tile.name for tile in tiles if element in tile.triggers_by_event]


def _sets_off(content: Content, element: str) -> str:
    names = tiles_set_off_by(content, element)
    if len(names) > _MAX_TILES_NAMED:
        names = [*names[:_MAX_TILES_NAMED], "the like"]
    return f"sets off any {join_words(names, 'or')}" if names else "touches whatever is"


def _damage_benefit(actor: ActorLike, amount: float) -> float:
    return -max(_MIN_DAMAGE_VALUE, min(1, amount / max(1, actor.hp)))


class ShootStep(ActorStep, verb="SHOOT"):
    """Makes the user's own attack at range. Unlike DAMAGE, it can miss, and fires ON SHOT."""

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        if actor is not cast.user:
            combat.ranged_attack(world, cast.user, actor, cast.source)

    def describe(self, phrasing: Phrasing) -> Clause:
        return phrasing.target.does("be", "shot, as hard and as surely as by a blow")

    def benefit(self, scenario: Scenario, actor: ActorLike) -> float:
        stats = scenario.user.stats
        if moves_of(scenario.content).distance(scenario.user.cell, actor.cell) <= 1:
            return 0  # Melee does as well.
        mean = stats.damage.soaked(actor.stats.soak).mean
        return _damage_benefit(actor, mean * combat.hit_chance(stats, actor.stats))


class HealStep(ActorStep, verb="HEAL"):
    """Gives each actor back some HP."""

    is_reward = True

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        amount = self.roll(cast.power, world.rng, actor.max_hp)
        heal(world, actor, amount, cast.named_cause, by=cast.user)

    def describe(self, phrasing: Phrasing) -> Clause:
        return phrasing.target.does("heal", self.amount_text(phrasing, "HP"))

    def benefit(self, scenario: Scenario, actor: ActorLike) -> float:
        """Values the HP that would be healed. The worse the wounds, the more each is worth."""
        wounded = (actor.max_hp - actor.hp) / actor.max_hp
        amount = self.amount(scenario.power)
        share = amount.share / 100 if isinstance(amount, Percent) else amount.mean / actor.max_hp
        return min(share, wounded) * (1 + 2 * wounded)
