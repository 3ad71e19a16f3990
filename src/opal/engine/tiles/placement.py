"""Changes tiles in play, in such a way that the floor can still be finished."""

from opal.content.model.templates import TileTemplate
from opal.content.model.vocabulary import Blockable, ObjectType, TileTriggerEvent
from opal.core.geometry import grid
from opal.core.geometry.grid import Cells
from opal.core.geometry.pathfinding import cells_to_keep_open
from opal.engine.model.world import DroppedItems, World
from opal.engine.rules import spawn, tile_events
from opal.engine.tiles import safe_cells
from opal.engine.tiles.classify import classify_tile

CHANGED = ""  # In `World.touched`, the event under which a tile's own changes are noted.


def room_for(world: World, tile: TileTemplate, but: TileTemplate | None = None) -> Cells:
    """Returns the cells that a tile may be put in, if one kind were gone.

    It takes the place of nothing solid and of no door, and stairs are left clear.
    """
    terrain = world.floor.terrain
    taken = terrain.rock
    for other, cells in terrain.tiles.cells.items():
        if other.airborne == tile.airborne:
            stays = other.solid or TileTriggerEvent.CLOSE in other.triggers_by_event
        else:
            stays = tile.airborne and Blockable.AIR in other.blocks
        if stays and other is not but and other is not tile:
            taken |= cells
    if tile.solid or not tile.airborne:
        taken |= terrain.stairs | world.entry_cells
    return grid.INTERIOR & ~taken


def place_tile(world: World, tile: TileTemplate, cells: Cells, *, flows: bool = True) -> None:
    """Puts a tile in those of some cells that have room for it."""
    cells &= room_for(world, tile) & ~_occupied(world, tile)
    _put(world, tile, cells & ~_lifelines(world, tile, cells), flows)


def change_tile(world: World, old: TileTemplate, cells: Cells, new: TileTemplate | None) -> Cells:
    """Turns a tile into another, or into nothing. Returns the cells where someone is in the way."""
    world.touched[old, CHANGED] = world.touched.get((old, CHANGED), grid.NOWHERE) | cells
    cells &= world.floor.terrain.tiles.of(old)
    held_up = cells & _occupied(world, new) if new else grid.NOWHERE
    if not (cells := cells & ~held_up):
        return held_up
    fit = grid.NOWHERE
    if new:
        fit = cells & room_for(world, new, but=old)
        fit &= ~_lifelines(world, new, fit)
    if gone := cells & ~fit if new is old else cells:
        world.floor.remove_tile(old, gone)
    world.affected_cells |= cells
    if new:
        _put(world, new, fit, flows=True)
    return held_up


def _occupied(world: World, tile: TileTemplate) -> Cells:
    """Nothing solid closes on anyone."""
    return grid.set_of(actor.cell for actor in world.actors) if tile.solid else grid.NOWHERE


def _lifelines(world: World, tile: TileTemplate, cells: Cells) -> Cells:
    """Returns the cells that a tile must leave open, or it would part what has to stay joined.

    That is the player, the stairs, any boss, the keys, and all sides of each lock and of each tile
    that wins. It may still come under the player or a boss.
    """
    if not cells or not classify_tile(world.content, tile).is_barrier:
        return grid.NOWHERE
    floor, terrain, lie = world.floor, world.floor.terrain, safe_cells.floor_passability(world)
    if not (tile.solid or cells & ~lie.barriers):
        return grid.NOWHERE
    is_key = world.content.is_key
    keys = grid.set_of(
        c for c, pile in floor.piles.items() if any(is_key(i.template) for i in pile)
    )
    # A key in the very cells is moved.
    exits = grid.union(map(terrain.tiles.of, world.content.exits))
    fixed = terrain.stairs | world.entry_cells | grid.spread(lie.locks | exits) | keys & ~cells
    vital = [grid.only(a.cell) for a in world.actors if a is world.player or a.template.boss]
    passable = terrain.open & ~lie.barriers & ~terrain.secrets.hazards
    kept = cells_to_keep_open(passable, cells & passable, fixed & passable)
    for cell in vital:
        kept |= cells_to_keep_open(
            passable | cell, cells & passable & ~kept & ~cell, fixed & passable | cell
        )
    if tile.solid:  # Someone may have come through what is deadly, and must be able to go back.
        passable = terrain.open & ~(lie.barriers & terrain.blocks_walk)
        kept |= cells_to_keep_open(
            passable, cells & passable & ~kept, grid.union(vital) | fixed & ~lie.barriers
        )
    return kept


def _add_keys(world: World, tile: TileTemplate, cells: Cells) -> Cells:
    """Lays a key for each new lock that would use one up. Returns the cells that may be locked."""
    key = world.content.obj.find(tile.needs)
    if not key or key.type is not ObjectType.KEY or not cells:
        return cells
    room = spawn.MAX_OBJECTS - sum(map(len, world.floor.piles.values()))
    locks = [cell for cell in grid.members(cells)[: max(0, room)] if spawn.claim_unique(world, key)]
    if locks:
        keys = tuple(spawn.make_item(world, key) for _ in locks)
        world.pending.append(DroppedItems(locks[0], keys))
    return grid.set_of(locks)


def _put(world: World, tile: TileTemplate, cells: Cells, flows: bool) -> None:
    floor = world.floor
    again = cells & floor.terrain.tiles.of(tile)
    fresh = _add_keys(world, tile, cells & ~again) if tile.needs else cells & ~again
    if not (cells := again | fresh):
        return
    floor.put_tile(tile, cells, world.rng, flows=flows)
    world.affected_cells |= cells
    if fresh and TileTriggerEvent.ENTER in tile.triggers_by_event:
        for actor in world.actors:
            if grid.has(fresh, actor.cell):
                tile_events.queue_contact(world, [actor], TileTriggerEvent.ENTER, tile)
    nature = classify_tile(world.content, tile)
    if nature.lasting and (tile.solid or nature.harmful):
        _clear_objects(world, fresh)


def _clear_objects(world: World, cells: Cells) -> None:
    """Moves the objects in some cells to safe ground, and a key to where it can be fetched."""
    floor = world.floor
    for cell in [cell for cell in floor.piles if grid.has(cells, cell)]:
        pile = floor.piles[cell]
        for item in pile:
            floor.remove_item(cell, item)
        aside = floor.nearest(
            cell, floor.terrain.standable & ~safe_cells.floor_passability(world).harmful
        )
        if aside is None or any(world.content.is_key(item.template) for item in pile):
            safe_cells.drop_items(world, cell, pile)
        else:
            floor.add_items(aside, pile)
