"""The turn of a floor's tiles, in which they act, expire and spread."""

from opal.content.model.vocabulary import TileTriggerEvent, TriggerEvent
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cells
from opal.engine.model.map.tiles import Flow, tiles_at, tiles_within
from opal.engine.model.world import TileEvent, World
from opal.engine.rules import tile_events
from opal.engine.tiles import placement


def begin_turn(world: World, among: Cells) -> None:
    """Queues the ON STAND and ON TURN events of the tiles in some cells."""
    terrain, tiles = world.floor.terrain, world.floor.terrain.tiles
    tiles.clock += 1
    underfoot = terrain.event_cells.get(TileTriggerEvent.STAND, NOWHERE) & among
    if underfoot and (standing := [a for a in world.actors if grid.has(underfoot, a.cell)]):
        stood_in = tiles_within(tiles.cells, grid.set_of([actor.cell for actor in standing]))
        for tile, cells in sorted(stood_in.items(), key=lambda pair: pair[0].airborne):
            inside = [actor for actor in standing if grid.has(cells, actor.cell)]
            tile_events.queue_contact(world, inside, TileTriggerEvent.STAND, tile)
        for tile in tiles_at(tiles.hidden, world.player.cell):
            tile_events.queue_contact(world, [world.player], TileTriggerEvent.STAND, tile)
    for tile, cells in terrain.active:
        if cells & among:
            world.pending.append(TileEvent(tile, TriggerEvent.TURN, cells & among, {}, 1))


def end_turn(world: World) -> None:
    """Takes away the tiles whose time is up, and then spreads each flow by a ring."""
    tiles = world.floor.terrain.tiles
    if not (tiles.expiries or tiles.flows):
        return
    due = {air: tiles.expiries.pop((air, tiles.clock), NOWHERE) for air in (False, True)}
    for tile, cells in [*tiles.cells.items()]:
        if expired := cells & due[tile.airborne]:
            successor = world.content.tile[tile.then] if tile.then else None
            if blocked := placement.change_tile(world, tile, expired, successor):
                tiles.expire_in(tile, blocked, 1)
    for flow in [flow for flow in tiles.flows if flow.began < tiles.clock]:
        _spread(world, flow)
    tiles.flows = [flow for flow in tiles.flows if tiles.clock < flow.began + flow.tile.spread]


def _spread(world: World, flow: Flow) -> None:
    """Spreads a flow from wherever its tile still is, and from cells that had no room for it."""
    terrain = world.floor.terrain
    skipped = ~placement.room_for(world, flow.tile) & ~terrain.blocks_air
    sources = flow.reached & (terrain.tiles.of(flow.tile) | skipped)
    ring = grid.spread(sources) & ~terrain.blocks_air & ~flow.reached
    flow.reached |= ring
    placement.place_tile(world, flow.tile, ring, flows=False)
