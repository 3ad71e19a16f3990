"""GIVE and CURE, which begin and end statuses."""

from opal.content.model.vocabulary import Ability
from opal.engine.effects.describe import NOTHING, Clause, Phrasing
from opal.engine.effects.heuristics import status_value
from opal.engine.effects.step_handler import ActorStep, Cast, Scenario, is_forever
from opal.engine.model.actor import Actor, ActorLike
from opal.engine.model.world import World
from opal.engine.rules import statuses


class GiveStep(ActorStep, verb="GIVE"):
    """Gives each actor some turns of a status, or gives it for ever."""

    def is_had_by(self, world: World, actor: Actor) -> bool:
        name = world.content.status[self.step.name].name
        return is_forever(self.step) and actor.statuses.get(name, 0) is None

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        turns = None if is_forever(self.step) else self.roll(cast.power, world.rng)
        renew, cause = not cast.source.attack, cast.named_cause
        statuses.give(world, actor, self.step.name, turns, renew=renew, cause=cause, by=cast.user)

    def describe(self, phrasing: Phrasing) -> Clause:
        status = phrasing.content.status[self.step.name]
        turns = self.amount_text(phrasing, "turn", "turns")
        rest = (
            f"{status.name} from then on" if is_forever(self.step) else f"{status.name} for {turns}"
        )
        return NOTHING if status.hidden else phrasing.target.does("be", rest)

    def benefit(self, scenario: Scenario, actor: ActorLike) -> float:
        status = scenario.content.status[self.step.name]
        sleeps_already = actor.asleep and Ability.SLEEP in status.abilities
        if status.name in actor.stats.statuses or sleeps_already:
            return 0
        turns = self.mean(scenario.power) * actor.stats.resisted(status.name, 100) / 100
        return status_value(scenario, status) * min(1, turns / scenario.fight_turns)


class CureStep(ActorStep, verb="CURE"):
    """Ends a status for each actor."""

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        statuses.cure(world, actor, self.step.name)
        if actor.dormant and Ability.SLEEP in world.content.status[self.step.name].abilities:
            statuses.wake(world, actor)

    def describe(self, phrasing: Phrasing) -> Clause:
        status = phrasing.content.status[self.step.name]
        return NOTHING if status.hidden else phrasing.target.does("be", f"no longer {status.name}")

    def benefit(self, scenario: Scenario, actor: ActorLike) -> float:
        status = scenario.content.status[self.step.name]
        return -status_value(scenario, status) / 2 if status.name in actor.stats.statuses else 0
