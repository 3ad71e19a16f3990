"""The events that set off a tile's triggers. As with an actor's, a rule only queues them."""

from collections.abc import Iterable
from dataclasses import replace

from opal.content.model.templates import TileTemplate
from opal.content.model.vocabulary import ObjectType, TileTriggerEvent
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.engine.events import Handled, Handling
from opal.engine.model.actor import Actor
from opal.engine.model.map.tiles import affects
from opal.engine.model.world import TileEvent, World
from opal.engine.rules import movement
from opal.engine.rules.triggers import MAX_TRIGGER_DEPTH


def apply_element(world: World, cells: Cells, event: str) -> None:
    """Brings an element, or digging, to the tiles in some cells.

    Each cell reacts to it once until the queue is empty, so a chain reaction always ends.
    """
    for tile, tile_cells in world.floor.terrain.tiles.with_hidden.items():
        if event in tile.triggers_by_event and tile_cells & cells:
            done = world.reacted.get((tile, event), NOWHERE)
            if fresh := tile_cells & cells & ~done:
                world.reacted[tile, event] = done | fresh
                world.pending.append(TileEvent(tile, event, fresh, {}, world.trigger_depth))


def queue_contact(
    world: World, actors: Iterable[Actor], event: TileTriggerEvent, tile: TileTemplate
) -> None:
    """Queues a tile's ENTER or STAND for those of some actors who don't fly or swim clear of it."""
    if event in tile.triggers_by_event and world.trigger_depth < MAX_TRIGGER_DEPTH:
        by_cell = {actor.cell: actor for actor in actors if affects(tile, actor.stats.mobility)}
        if by_cell:
            cells, depth = grid.set_of(by_cell), world.trigger_depth + 1
            world.pending.append(TileEvent(tile, event, cells, by_cell, depth))


def queue_use(
    world: World, actor: Actor, event: TileTriggerEvent, tile: TileTemplate, cell: Cell
) -> None:
    """Queues the BUMP or CLOSE of a tile beside an actor."""
    world.pending.append(TileEvent(tile, event, grid.only(cell), {cell: actor}, depth=1))


def bump(world: World, actor: Actor, cell: Cell, tile: TileTemplate) -> None:
    """Bumps a tile, such as a door or a lever, and uses up any KEY that it needs."""
    if tile.needs and (key := actor.kit.find(tile.needs)):
        world.tell(Handled(None, Handling.UNLOCKED, (key,)))
        if key.type is ObjectType.KEY:
            actor.kit = replace(actor.kit, keys=tuple(k for k in actor.kit.keys if k is not key))
            movement.refresh_stats(world, actor)
    queue_use(world, actor, TileTriggerEvent.BUMP, tile, cell)
