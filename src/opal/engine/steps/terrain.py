"""PLACE, DIG, REVEAL and SHOW, which act on the floor itself."""

from opal.content.model.steps import Step
from opal.content.model.templates import TileTemplate
from opal.content.model.vocabulary import PLAYER_SIDE, ObjectType, TileTriggerEvent
from opal.core.geometry import grid
from opal.engine.effects.describe import Clause, Phrasing, type_title
from opal.engine.effects.heuristics import estimate_steps
from opal.engine.effects.step_handler import Cast, Scenario, StepHandler
from opal.engine.effects.targeting import Target, cells_target
from opal.engine.events import Said
from opal.engine.model.actor import Actor, ActorLike
from opal.engine.model.map.terrain import BORDER
from opal.engine.model.world import World
from opal.engine.name_forms import a_or_an, is_plural
from opal.engine.rules import tile_events
from opal.engine.rules.perception import hiding
from opal.engine.tiles import placement
from opal.engine.tiles.classify import placement_value

_DIG_VALUE, _REVEAL_VALUE, _SHOW_VALUE = 0.01, 0.06, 0.005
_FOLLOW_UP_DISCOUNT = 0.6  # Setting a tile off takes another turn, in which the foe may move.


class PlaceStep(StepHandler, verb="PLACE"):
    """Puts a tile in the target's cells."""

    batchable = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        tile, is_players = world.content.tile[self.step.name], cast.user.side == PLAYER_SIDE
        placement.place_tile(world, tile, target.cells, openly=is_players)
        # A skill or a wand is used for its tile. What a throw or a trigger leaves is by the way.
        is_meant = cast.user is world.player and cast.source.attack and cast.source.effect
        if is_meant and tile.solid and not target.cells & world.floor.terrain.tiles.of(tile):
            world.tell(Said(f"There is no room for {a_or_an(tile)}."))

    def describe(self, phrasing: Phrasing) -> Clause:
        name = phrasing.content.tile[self.step.name].name
        return Clause(name, f"{'appear' if is_plural(name) else 'appears'} {phrasing.place}")

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        tile = scenario.content.tile[self.step.name]
        events = scenario.tile_events & tile.triggers_by_event.keys()
        follow_up = max(
            (_follow_up_value(scenario, tile, each, target) for each in events), default=0
        )
        return placement_value(scenario, tile, target.cells) + _FOLLOW_UP_DISCOUNT * follow_up


def _follow_up_value(
    scenario: Scenario, tile: TileTemplate, event: str, target: Target[ActorLike]
) -> float:
    """Estimates the damage that a tile would do to those where it is placed, once set off."""
    content, user = scenario.content, scenario.user
    steps = [step for trigger in tile.triggers_by_event[event] for step in trigger.steps]
    called = [content.effect[name] for step in steps for name in content.called_by(step)]
    steps += [step for effect in called for step in effect.steps]
    near, value = grid.spread(target.cells) if tile.solid else target.cells, 0.0
    for step in (each for each in steps if each.verb in ("DAMAGE", "ROLL")):
        # A tile rolls away from whoever shoves it.
        actors = [each for each in scenario.actors if step.verb != "ROLL" or each.id != user.id]
        wound = Step("DAMAGE", step.amount, step.name)
        value += estimate_steps(scenario, [wound], cells_target(target.centre, near, actors))
    return value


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
    """Shows the player the map of the floor, or else only its objects of one type."""

    batchable = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        if not self.step.name:
            cast.tell_affected(world, world.player, "You know the shape of this floor.", "")
            world.floor.remember(world.floor.terrain.open)
        elif world.floor.detect(ObjectType(self.step.name)):
            world.tell(Said(f"You sense where to find any {type_title(self.step.name)}."))
        else:
            world.tell(Said(f"You sense no {type_title(self.step.name)} on this floor."))

    def describe(self, phrasing: Phrasing) -> Clause:
        if self.step.name:
            return Clause(f"any {type_title(self.step.name)} on this floor", "is mapped")
        return Clause("the floor and its objects", "are mapped")

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        return _REVEAL_VALUE if scenario.user.side == PLAYER_SIDE else 0


class ShowStep(StepHandler, verb="SHOW"):
    """Ends the hiding of the tiles and NPCs of the target."""

    batchable = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        hiding.find_tiles(world, target.cells)
        for actor in target.actors:
            if world.is_here(actor):
                hiding.show_npc(world, actor)

    def describe(self, phrasing: Phrasing) -> Clause:
        return Clause(f"whatever is hidden {phrasing.place}", "is found")

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        return _SHOW_VALUE if scenario.user.side == PLAYER_SIDE else 0
