"""PLACE, DIG and REVEAL, which act on the floor itself."""

from opal.content.model.vocabulary import PLAYER_SIDE, TileTriggerEvent
from opal.core.geometry import grid
from opal.engine.effects.describe import Clause, Phrasing
from opal.engine.effects.step_handler import Cast, Scenario, StepHandler
from opal.engine.effects.targeting import Target
from opal.engine.model.actor import Actor, ActorLike
from opal.engine.model.terrain import BORDER
from opal.engine.model.world import World
from opal.engine.name_forms import is_plural
from opal.engine.rules import tile_events
from opal.engine.tiles import placement
from opal.engine.tiles.classify import placement_value

_DIG_VALUE, _REVEAL_VALUE = 0.01, 0.06


class PlaceStep(StepHandler, verb="PLACE"):
    """Puts a tile in the target's cells."""

    batchable = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        placement.place_tile(world, world.content.tile[self.step.name], target.cells)

    def describe(self, phrasing: Phrasing) -> Clause:
        name = phrasing.content.tile[self.step.name].name
        return Clause(name, f"{'appear' if is_plural(name) else 'appears'} {phrasing.place}")

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        return placement_value(scenario, scenario.content.tile[self.step.name], target.cells)


class DigStep(StepHandler, verb="DIG"):
    """Opens the rock in the target's cells, and fires the ON DIG triggers of tiles there."""

    digs = batchable = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        if cast.source.actor:
            cast.tell_affected(world, cast.user, "The rock gives way.", "tears away the rock.")
        tile_events.apply_element(world, target.cells, TileTriggerEvent.DIG)
        for cell in grid.members(target.cells & world.floor.terrain.rock):
            world.floor.dig(cell, BORDER)

    def describe(self, phrasing: Phrasing) -> Clause:
        return Clause(f"the rock {phrasing.place}", "is cleared")

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        return _DIG_VALUE if target.cells & scenario.obstacles.rock & grid.INTERIOR else 0


class RevealStep(StepHandler, verb="REVEAL"):
    """Shows the player the map of the floor."""

    batchable = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        cast.tell_affected(world, world.player, "You know the shape of this floor.", "")
        world.floor.remember(world.floor.terrain.open)

    def describe(self, phrasing: Phrasing) -> Clause:
        return Clause("the floor and its objects", "are mapped")

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        return _REVEAL_VALUE if scenario.user.side == PLAYER_SIDE else 0
