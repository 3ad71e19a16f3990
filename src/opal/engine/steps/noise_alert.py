"""NOISE and ALERT, which bring NPCs running."""

from opal.content.model.vocabulary import PLAYER_SIDE
from opal.core.geometry import grid
from opal.core.geometry.pathfinding import within_steps
from opal.engine.effects.describe import Clause, Phrasing
from opal.engine.effects.step_handler import Cast, Scenario, StepHandler, attitude
from opal.engine.effects.targeting import Target
from opal.engine.model.actor import PLAYER_ID, Actor, ActorLike
from opal.engine.model.world import World
from opal.engine.rules.statuses import wake

_ALARM_VALUE = 0.1


class NoiseStep(StepHandler, verb="NOISE"):
    """Wakes all who are within a walking distance of the target, and draws the NPCs to it."""

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        distance = min(grid.AREA, self.roll(cast.power, world.rng))
        earshot = within_steps(grid.only(target.centre), world.floor.terrain.open, distance)
        for actor in world.actors:
            if grid.has(earshot, actor.cell):
                wake(world, actor)
                if actor is not cast.user and actor is not world.player:
                    actor.heard_noise = target.centre

    def describe(self, phrasing: Phrasing) -> Clause:
        distance = self.amount_text(phrasing, "step", "steps")
        return Clause("the noise", f"wakes and draws all within {distance}")

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        distance = self.mean(scenario.power)
        balance = sum(
            attitude(scenario.user, npc)
            for npc in _other_npcs(scenario)
            if (npc.asleep or npc.unaware) and grid.distance(npc.cell, target.centre) <= distance
        )
        return _ALARM_VALUE * max(-1, min(1, balance))


class AlertStep(StepHandler, verb="ALERT"):
    """Tells every NPC on the floor where the player is, though a sleeper sleeps on."""

    batchable = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        words = "The whole floor knows where you are!", "calls out: the whole floor knows the way!"
        world.tell(cast.affected_event(cast.source.actor or world.player, *words), by=cast.user)
        turns = self.roll(cast.power, world.rng)
        for npc in world.floor.npcs.values():
            npc.tracking_turns = max(npc.tracking_turns, turns)

    def describe(self, phrasing: Phrasing) -> Clause:
        turns = self.amount_text(phrasing, "turn", "turns")
        return Clause("the whole floor", f"knows where you are for {turns}")

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        if scenario.user.side == PLAYER_SIDE:
            return -_ALARM_VALUE
        return _ALARM_VALUE if any(npc.unaware for npc in _other_npcs(scenario)) else 0


def _other_npcs(scenario: Scenario) -> list[ActorLike]:
    return [actor for actor in scenario.actors if actor.id not in (scenario.user.id, PLAYER_ID)]
