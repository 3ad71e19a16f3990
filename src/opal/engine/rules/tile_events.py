"""What sets off a tile's triggers. As with an actor's, a rule only queues them."""

from collections.abc import Iterable
from dataclasses import replace

from opal.content.model.templates import TileTemplate
from opal.content.model.vocabulary import ObjectType, TileTriggerEvent
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.engine.events import Handled, Handling, Reason, RefusedError
from opal.engine.model.actor import Actor
from opal.engine.model.inventory import Kit
from opal.engine.model.tiles import affects, solid_at, tiles_at
from opal.engine.model.world import TileEvent, World
from opal.engine.rules import movement
from opal.engine.rules.triggers import MAX_TRIGGER_DEPTH


def apply_element(world: World, cells: Cells, event: str) -> None:
    """Brings an element, or digging, to the tiles in some cells.

    Each answers it once in a chain of reactions, which so runs out however far it runs.
    """
    for tile, held in world.floor.terrain.tiles.cells.items():
        if event in tile.triggers_by_event and held & cells:
            before = world.touched.get((tile, event), NOWHERE)
            if fresh := held & cells & ~before:
                world.touched[tile, event] = before | fresh
                world.pending.append(TileEvent(tile, event, fresh, {}, world.trigger_depth))


def queue_contact(
    world: World, actors: Iterable[Actor], event: TileTriggerEvent, tile: TileTemplate
) -> None:
    """Has a tile fall on those who enter or stand in it, unless they are above that."""
    if event in tile.triggers_by_event and world.trigger_depth < MAX_TRIGGER_DEPTH:
        met_by = {actor.cell: actor for actor in actors if affects(tile, actor.stats.mobility)}
        if met_by:
            world.pending.append(
                TileEvent(tile, event, grid.set_of(met_by), met_by, world.trigger_depth + 1)
            )


def obstacle_at(world: World, actor: Actor, cell: Cell) -> TileTemplate | None:
    """Returns the tile that keeps an actor out of a cell, if one does."""
    terrain = world.floor.terrain
    if not grid.has(terrain.blocks_walk, cell) or actor.stats.mobility.passes:
        return None
    return solid_at(terrain.tiles.cells, cell)


def resistance(tile: TileTemplate, kit: Kit) -> Reason | None:
    """Says why a bump would do nothing to a tile, if it would."""
    if TileTriggerEvent.BUMP not in tile.triggers_by_event:
        return Reason.BLOCKED
    return Reason.LOCKED if tile.needs and not kit.find(tile.needs) else None


def bump(world: World, actor: Actor, cell: Cell, tile: TileTemplate) -> None:
    """Works a tile that an actor has walked into, and uses up any KEY that it needs."""
    if tile.needs and (key := actor.kit.find(tile.needs)):
        world.tell(Handled(None, Handling.UNLOCKED, (key,)))
        if key.type is ObjectType.KEY:
            actor.kit = replace(actor.kit, keys=tuple(k for k in actor.kit.keys if k is not key))
            movement.refresh_stats(world, actor)
    world.pending.append(TileEvent(tile, TileTriggerEvent.BUMP, grid.only(cell), {cell: actor}, 1))


def close(world: World, cell: Cell) -> None:
    """Has the player shut what is in a cell, or refuses the command."""
    floor = world.floor
    tile = next(
        (
            t
            for t in tiles_at(floor.terrain.tiles.cells, cell)
            if TileTriggerEvent.CLOSE in t.triggers_by_event
        ),
        None,
    )
    if tile is None:
        raise RefusedError(Reason.NOTHING_TO_CLOSE)
    if cell in floor.npc_at or cell in floor.piles:
        raise RefusedError(Reason.IN_THE_WAY, tile)
    world.pending.append(
        TileEvent(tile, TileTriggerEvent.CLOSE, grid.only(cell), {cell: world.player}, 1)
    )
