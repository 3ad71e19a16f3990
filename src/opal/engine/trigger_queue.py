"""The one loop that plays out what the rules have queued in `World.pending`."""

from opal.content.model.vocabulary import TileTriggerEvent
from opal.core.geometry import grid
from opal.engine.effects import apply
from opal.engine.model.actor import Actor
from opal.engine.model.map.tiles import affects, tiles_at
from opal.engine.model.world import CellEntry, DroppedItems, QueuedTrigger, World
from opal.engine.rules import inventory, lair, movement, tile_events
from opal.engine.rules.perception import hiding
from opal.engine.tiles import safe_cells, tile_turn, triggers


def drain(world: World) -> None:
    """Plays out all that has been queued, and all that this queues in turn, oldest first."""
    while world.pending:
        queued = world.pending.popleft()
        if isinstance(queued, CellEntry):
            _enter_cell(world, queued)
        elif isinstance(queued, QueuedTrigger):
            apply.fire_trigger(world, queued)
        elif isinstance(queued, DroppedItems):
            safe_cells.drop_items(world, queued.near, queued.items)
        else:
            triggers.fire_tile_event(world, queued)
    world.reacted.clear()


def run_tiles(world: World, among: grid.Cells = grid.EVERYWHERE) -> None:
    """Plays a turn of the tiles. Those outside some cells only spread and expire."""
    tile_turn.begin_turn(world, among)
    if world.pending:
        drain(world)
    tile_turn.end_turn(world)
    if world.pending:
        drain(world)


def _enter_cell(world: World, entry: CellEntry) -> None:
    """Has an actor meet what is in its cell, unless it has moved on or died since."""
    actor, cell, came_from, depth = entry
    floor, is_player = world.floor, actor is world.player
    has_left = world.fall if is_player else not world.is_here(actor)
    if actor.cell != cell or has_left or world.outcome:
        return
    world.trigger_depth = depth
    if came_from is not None or not _rescue_if_sealed_in(world, actor):
        if grid.has(floor.terrain.event_cells.get(TileTriggerEvent.ENTER, grid.NOWHERE), cell):
            for tile in tiles_at(floor.terrain.tiles.cells, cell):
                tile_events.queue_contact(world, [actor], TileTriggerEvent.ENTER, tile)
        if is_player:
            if floor.terrain.tiles.hidden:
                _meet_hidden_tiles(world)
            lair.enter_cave(world, came_from)
            if cell in floor.piles and actor.cell == cell and not world.fall:
                inventory.auto_pick_up(world)
    world.trigger_depth = 0


def _meet_hidden_tiles(world: World) -> None:
    """Has the player come upon any hidden tile underfoot. For NPCs, there is none."""
    player = world.player
    for tile in tiles_at(world.floor.terrain.tiles.hidden, player.cell):
        tile_events.queue_contact(world, [player], TileTriggerEvent.ENTER, tile)
        if tile.cost > 1 and affects(tile, player.stats.mobility):
            hiding.find_tiles(world, grid.only(player.cell))


def _rescue_if_sealed_in(world: World, actor: Actor) -> bool:
    """Moves the player or a boss out of a sealed place, and says whether it did."""
    if grid.has(safe_cells.escapable_cells(world, actor), actor.cell):
        return False
    cell = world.floor.nearest(actor.cell, safe_cells.safe_area(world) & world.vacant, world.moves)
    if cell is not None:
        movement.enter(world, actor, cell)
    return cell is not None
