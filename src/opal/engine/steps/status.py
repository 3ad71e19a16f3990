"""Steps that give and cure statuses."""

from opal.content.model.vocabulary import Ability
from opal.engine.effects.describe import NOTHING, Clause, Phrasing
from opal.engine.effects.heuristics import status_value
from opal.engine.effects.step_handler import ActorStep, Cast, Scenario
from opal.engine.model.actor import Actor, ActorLike
from opal.engine.model.world import World
from opal.engine.rules import statuses

_LONG_ENOUGH = 20  # Turns. Few fights last longer.


class GiveStep(ActorStep, verb="GIVE"):
    """Gives each actor some turns of a status."""

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        turns = self.roll(cast.power, world.rng)
        renew, cause = not cast.source.attack, cast.named_cause
        statuses.give(world, actor, self.step.name, turns, renew=renew, cause=cause, by=cast.user)

    def describe(self, voice: Phrasing) -> Clause:
        status, turns = (
            voice.content.status[self.step.name],
            self.amount_text(voice, "turn", "turns"),
        )
        return NOTHING if status.hidden else voice.target.does("be", f"{status.name} for {turns}")

    def benefit(self, outlook: Scenario, figure: ActorLike) -> float:
        status = outlook.content.status[self.step.name]
        sleeps_already = figure.asleep and Ability.SLEEP in status.abilities
        if status.name in figure.stats.statuses or sleeps_already:
            return 0
        turns = self.mean(outlook.power) * figure.stats.resisted(status.name, 100) / 100
        return status_value(outlook, status) * min(1, turns / _LONG_ENOUGH)


class CureStep(ActorStep, verb="CURE"):
    """Ends a status for each actor."""

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        statuses.cure(world, actor, self.step.name)
        if actor.dormant and Ability.SLEEP in world.content.status[self.step.name].abilities:
            statuses.wake(world, actor)

    def describe(self, voice: Phrasing) -> Clause:
        status = voice.content.status[self.step.name]
        return NOTHING if status.hidden else voice.target.does("be", f"no longer {status.name}")

    def benefit(self, outlook: Scenario, figure: ActorLike) -> float:
        status = outlook.content.status[self.step.name]
        return -status_value(outlook, status) / 2 if status.name in figure.stats.statuses else 0
