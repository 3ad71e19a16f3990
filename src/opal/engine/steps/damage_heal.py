"""Steps that wound and heal."""

from opal.content.model.steps import Percent
from opal.core.english import join_words
from opal.core.geometry import grid
from opal.engine.effects.describe import Clause, Phrasing
from opal.engine.effects.step_handler import ActorStep, Cast, Scenario, Target
from opal.engine.model.actor import Actor, ActorLike
from opal.engine.model.world import World
from opal.engine.rules import combat, tile_events
from opal.engine.rules.damage import damage, heal

_SCRATCH = 0.001  # Even a blow for nothing wakes a sleeper, and keeps a foe on its guard.
_NAMED = 2


def _loss(figure: ActorLike, amount: float) -> float:
    return -max(_SCRATCH, min(1, amount / max(1, figure.hp)))


def _sets_off(voice: Phrasing, element: str) -> str:
    tinder = [
        tile.name for tile in voice.content.setting.tiles if element in tile.triggers_by_event
    ]
    named = tinder if len(tinder) <= _NAMED else [*tinder[:_NAMED], "the like"]
    return f"sets off any {join_words(named, 'or')}" if tinder else "touches whatever is"


class DamageStep(ActorStep, verb="DAMAGE"):
    """Damages each actor. If the step names an element, that touches the tiles as well."""

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        element = self.step.name
        # Even a blow for nothing is an attack, but no mere touch of an element is.
        is_felt = self.affects_actors(cast.power) or (cast.source.attack and not self._only_touches)
        for actor in target.actors:
            if (is_felt or element in actor.stats.triggers) and world.is_here(actor):
                self.apply_to(world, cast, actor)
        if element in world.floor.terrain.event_cells:
            tile_events.apply_element(world, target.cells, element)

    @property
    def _only_touches(self) -> bool:
        return bool(self.step.name) and not any(self.step.amount)

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        amount = self.roll(cast.power, world.rng, actor.max_hp)
        damage(world, actor, amount, self.step.name, cast.source)

    def describe(self, voice: Phrasing) -> Clause:
        amount, kind = self.amount_text(voice), f"{self.step.name} damage".lstrip()
        if amount == "0" and self.step.name:
            return Clause(self.step.name, f"{_sets_off(voice, self.step.name)} {voice.place}")
        return voice.target.does("take", f"{amount}{' as' * amount.endswith('HP')} {kind}")

    def benefit(self, outlook: Scenario, figure: ActorLike) -> float:
        felt = figure.stats.resisted(self.step.name, 100) / 100
        return _loss(figure, felt * self.mean(outlook.power, figure.max_hp)) if felt else 0


class ShootStep(ActorStep, verb="SHOOT"):
    """Deals the user's own blow from afar.

    Unlike DAMAGE, it can miss, and is a SHOT to triggers.
    """

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        if actor is not cast.user:
            combat.ranged_attack(world, cast.user, actor, cast.source)

    def describe(self, voice: Phrasing) -> Clause:
        return voice.target.does("be", "shot, as hard and as surely as by a blow")

    def benefit(self, outlook: Scenario, figure: ActorLike) -> float:
        stats = outlook.user.stats
        if grid.distance(outlook.user.cell, figure.cell) <= 1:
            return 0  # A blow does as well.
        return _loss(figure, stats.damage.mean * combat.hit_chance(stats, figure.stats))


class HealStep(ActorStep, verb="HEAL"):
    """Gives each actor back some HP."""

    is_reward = True

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        amount = self.roll(cast.power, world.rng, actor.max_hp)
        heal(world, actor, amount, cast.named_cause, by=cast.user)

    def describe(self, voice: Phrasing) -> Clause:
        return voice.target.does("heal", self.amount_text(voice, "HP"))

    def benefit(self, outlook: Scenario, figure: ActorLike) -> float:
        """Values the HP that would be healed. The worse the wounds, the more each is worth."""
        wounded = (figure.max_hp - figure.hp) / figure.max_hp
        amount = self.amount(outlook.power)
        share = amount.share / 100 if isinstance(amount, Percent) else amount.mean / figure.max_hp
        return min(share, wounded) * (1 + 2 * wounded)
