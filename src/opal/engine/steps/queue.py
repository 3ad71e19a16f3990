"""The one loop that plays out what the rules have queued: arrivals, triggers and landings."""

from opal.content.words import Contact
from opal.core import grid
from opal.engine.model.actors import Actor
from opal.engine.model.tiles import tiles_at
from opal.engine.model.world import Arrival, Firing, Landing, World
from opal.engine.rules import inventory, moving, tiles
from opal.engine.steps import effects, footing, tile_turns

_ENTER = Contact.ENTER  # Looking up an enum's member is slow.


def drain(world: World) -> None:
    """Plays out all that has been queued, and all that this queues in turn, oldest first."""
    pending = world.pending
    while pending:
        item = pending.popleft()
        if isinstance(item, Arrival):
            _meet(world, item)
        elif isinstance(item, Firing):
            effects.fire(world, item)
        elif isinstance(item, Landing):
            footing.lay(world, item.near, item.items)
        else:
            tile_turns.answer(world, item)
    if world.touched:
        world.touched = {}


def run_tiles(world: World, among: grid.Cells = grid.EVERYWHERE) -> None:
    """Plays a turn of the tiles. Those outside some cells only spread and grow old."""
    tile_turns.begin_turn(world, among)
    if world.pending:
        drain(world)
    tile_turns.end_turn(world)
    if world.pending:
        drain(world)


def _meet(world: World, arrival: Arrival) -> None:
    """Has an actor meet what is in its cell, unless it has moved on or died since."""
    actor, cell, came_from, chain = arrival
    floor, terrain, is_player = world.floor, world.floor.terrain, actor is world.player
    if (
        actor.cell != cell
        or world.outcome
        or (world.fall if is_player else not world.is_here(actor))
    ):
        return
    world.chain = chain
    if came_from is not None or not _let_out(world, actor):
        if _ENTER in terrain.heeded and grid.has(terrain.heeded[_ENTER], cell):
            for tile in tiles_at(terrain.tiles.cells, cell):
                tiles.feel(world, [actor], _ENTER, tile)
        if is_player:
            terrain.secrets.meet(world, came_from)
            if cell in floor.piles and actor.cell == cell and not world.fall:
                inventory.gather(world)
    world.chain = 0


def _let_out(world: World, actor: Actor) -> bool:
    """Moves the player or a boss out of a sealed place, and says whether it did."""
    if grid.has(footing.unsealed(world, actor), actor.cell):
        return False
    cell = world.floor.nearest(actor.cell, footing.mainland(world) & world.vacant)
    if cell is not None:
        moving.enter(world, actor, cell)
    return cell is not None
