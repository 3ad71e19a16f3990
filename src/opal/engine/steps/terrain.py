"""Steps that work on the floor itself, or on all who are on it."""

from opal.content.model.templates import TileTemplate
from opal.content.model.vocabulary import PLAYER_SIDE, TileTriggerEvent
from opal.core.geometry import grid
from opal.core.geometry.pathfinding import within_steps
from opal.engine.effects.describe import Clause, Phrasing
from opal.engine.effects.heuristics import TYPICAL_HP
from opal.engine.effects.step_handler import (
    Cast,
    Scenario,
    StepHandler,
    Target,
    affected_event,
    attitude,
    tell_affected,
)
from opal.engine.english import is_plural
from opal.engine.model.actor import PLAYER_ID, Actor, ActorLike
from opal.engine.model.terrain import BORDER
from opal.engine.model.world import World
from opal.engine.rules import tile_events
from opal.engine.rules.statuses import wake
from opal.engine.tiles import placement
from opal.engine.tiles.classify import harm_to

_A_CHANCE = 0.01  # Better than nothing.
_A_WHIM = 0.0001
_A_MAP, _A_RALLY = 0.06, 0.1


class PlaceStep(StepHandler, verb="PLACE"):
    """Puts a tile in the target's cells."""

    batchable = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        placement.place_tile(world, world.content.tile[self.step.name], target.cells)

    def describe(self, voice: Phrasing) -> Clause:
        name = voice.content.tile[self.step.name].name
        return Clause(name, f"appear{'s' * (not is_plural(name))} {voice.place}")

    def estimate(self, outlook: Scenario, target: Target[ActorLike]) -> float:
        return placing_worth(outlook, outlook.content.tile[self.step.name], target.cells)


def placing_worth(outlook: Scenario, tile: TileTemplate, cells: grid.Cells) -> float:
    """Estimates a tile by a turn of it for all whom it would reach, and else as worth a try."""
    reached = grid.spread_by(cells & grid.INTERIOR, tile.spread)
    losses = (
        (each, harm_to(outlook, tile, each.stats) * TYPICAL_HP / max(1, each.hp))
        for each in outlook.actors
        if grid.has(reached, each.cell) and not tile.solid
    )
    return _A_WHIM - sum(attitude(outlook.user, each) * min(1, loss) for each, loss in losses)


class DigStep(StepHandler, verb="DIG"):
    """Opens the rock in the target's cells, and sets off the tiles that answer to that."""

    digs = batchable = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        if cast.source.actor:
            tell_affected(world, cast, cast.user, "The rock gives way.", "tears away the rock.")
        tile_events.apply_element(world, target.cells, TileTriggerEvent.DIG)
        for cell in grid.members(target.cells & world.floor.terrain.rock):
            world.floor.dig(cell, BORDER)

    def describe(self, voice: Phrasing) -> Clause:
        return Clause(f"the rock {voice.place}", "is cleared")

    def estimate(self, outlook: Scenario, target: Target[ActorLike]) -> float:
        return _A_CHANCE * bool(target.cells & outlook.obstacles.rock & grid.INTERIOR)


class RevealStep(StepHandler, verb="REVEAL"):
    """Shows the player the map of the floor."""

    batchable = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        tell_affected(world, cast, world.player, "You know the shape of this floor.", "")
        world.floor.remember(world.floor.terrain.open)

    def describe(self, voice: Phrasing) -> Clause:
        return Clause("the floor and its objects", "are mapped")

    def estimate(self, outlook: Scenario, target: Target[ActorLike]) -> float:
        return _A_MAP * (outlook.user.side == PLAYER_SIDE)


class NoiseStep(StepHandler, verb="NOISE"):
    """Wakes all who are within some steps of the target, and draws the NPCs to it."""

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        steps = min(grid.AREA, self.roll(cast.power, world.rng))
        heard = within_steps(grid.only(target.centre), world.floor.terrain.open, steps)
        for actor in world.actors:
            if grid.has(heard, actor.cell):
                wake(world, actor)
                if actor is not cast.user and actor is not world.player:
                    actor.heard_noise = target.centre

    def describe(self, voice: Phrasing) -> Clause:
        steps = self.amount_text(voice, "step", "steps")
        return Clause("the noise", f"wakes and draws all within {steps}")

    def estimate(self, outlook: Scenario, target: Target[ActorLike]) -> float:
        reach = self.mean(outlook.power)
        near = (f for f in outlook.actors if grid.distance(f.cell, target.centre) <= reach)
        idle = (
            f for f in near if f.id not in (outlook.user.id, PLAYER_ID) and (f.asleep or f.unaware)
        )
        return _A_RALLY * max(-1, min(1, sum(attitude(outlook.user, each) for each in idle)))


class AlertStep(StepHandler, verb="ALERT"):
    """Tells every NPC on the floor where the player is, though a sleeper sleeps on."""

    batchable = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        words = "The whole floor knows where you are!", "calls out: the whole floor knows the way!"
        world.tell(affected_event(cast, cast.source.actor or world.player, *words), by=cast.user)
        turns = self.roll(cast.power, world.rng)
        for npc in world.floor.npcs.values():
            npc.tracking_turns = max(npc.tracking_turns, turns)

    def describe(self, voice: Phrasing) -> Clause:
        turns = self.amount_text(voice, "turn", "turns")
        return Clause("the whole floor", f"knows where you are for {turns}")

    def estimate(self, outlook: Scenario, target: Target[ActorLike]) -> float:
        if outlook.user.side == PLAYER_SIDE:
            return -_A_RALLY
        npcs = (each for each in outlook.actors if each.id not in (outlook.user.id, PLAYER_ID))
        return _A_RALLY * any(npc.unaware for npc in npcs)
