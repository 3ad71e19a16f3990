"""The one loop that plays out what the rules have queued: arrivals, triggers and landings."""

from opal.content.model.vocabulary import TileTriggerEvent
from opal.core.geometry import grid
from opal.engine.effects import apply
from opal.engine.model.actor import Actor
from opal.engine.model.tiles import tiles_at
from opal.engine.model.world import CellEntry, DroppedItems, QueuedTrigger, World
from opal.engine.rules import inventory, lair, movement, tile_events
from opal.engine.tiles import safe_cells, triggers

_ENTER = TileTriggerEvent.ENTER  # Looking up an enum's member is slow.


def drain(world: World) -> None:
    """Plays out all that has been queued, and all that this queues in turn, oldest first."""
    pending = world.pending
    while pending:
        item = pending.popleft()
        if isinstance(item, CellEntry):
            _meet(world, item)
        elif isinstance(item, QueuedTrigger):
            apply.fire_trigger(world, item)
        elif isinstance(item, DroppedItems):
            safe_cells.drop_items(world, item.near, item.items)
        else:
            triggers.fire_tile_event(world, item)
    if world.touched:
        world.touched = {}


def run_tiles(world: World, among: grid.Cells = grid.EVERYWHERE) -> None:
    """Plays a turn of the tiles. Those outside some cells only spread and grow old."""
    triggers.begin_turn(world, among)
    if world.pending:
        drain(world)
    triggers.end_turn(world)
    if world.pending:
        drain(world)


def _meet(world: World, arrival: CellEntry) -> None:
    """Has an actor meet what is in its cell, unless it has moved on or died since."""
    actor, cell, came_from, chain = arrival
    floor, terrain, is_player = world.floor, world.floor.terrain, actor is world.player
    if (
        actor.cell != cell
        or world.outcome
        or (world.fall if is_player else not world.is_here(actor))
    ):
        return
    world.trigger_depth = chain
    if came_from is not None or not _let_out(world, actor):
        if _ENTER in terrain.event_cells and grid.has(terrain.event_cells[_ENTER], cell):
            for tile in tiles_at(terrain.tiles.cells, cell):
                tile_events.queue_contact(world, [actor], _ENTER, tile)
        if is_player:
            lair.enter_cave(world, came_from)
            if cell in floor.piles and actor.cell == cell and not world.fall:
                inventory.auto_pick_up(world)
    world.trigger_depth = 0


def _let_out(world: World, actor: Actor) -> bool:
    """Moves the player or a boss out of a sealed place, and says whether it did."""
    if grid.has(safe_cells.escapable_cells(world, actor), actor.cell):
        return False
    cell = world.floor.nearest(actor.cell, safe_cells.safe_area(world) & world.vacant)
    if cell is not None:
        movement.enter(world, actor, cell)
    return cell is not None
