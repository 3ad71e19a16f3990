"""Places and changes tiles during play, in such a way that the floor can still be finished."""

from opal.content.model.templates import TileTemplate
from opal.content.model.vocabulary import Blockable, ObjectType, TileTriggerEvent
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cells
from opal.core.geometry.pathfinding import cells_to_keep_open
from opal.engine.model.world import DroppedItems, World
from opal.engine.rules import spawn, tile_events
from opal.engine.tiles import safe_cells
from opal.engine.tiles.classify import classify_tile

CHANGED = ""  # In `World.touched`, the event under which a tile's own changes are noted.


def room_for(world: World, tile: TileTemplate, replacing: TileTemplate | None = None) -> Cells:
    """Returns the cells that a tile may be put in. Solid tiles, doors and stairs are left alone."""
    terrain = world.floor.terrain
    taken = terrain.rock
    for other, cells in terrain.tiles.cells.items():
        if other.airborne == tile.airborne:
            stays = other.solid or TileTriggerEvent.CLOSE in other.triggers_by_event
        else:
            stays = tile.airborne and Blockable.AIR in other.blocks
        if stays and other is not replacing and other is not tile:
            taken |= cells
    if tile.solid or not tile.airborne:
        taken |= terrain.stairs | (world.entry_cells if world.keeps_entrance_clear else NOWHERE)
    return grid.INTERIOR & ~taken


def place_tile(
    world: World, tile: TileTemplate, cells: Cells, *, flows: bool = True, openly: bool = True
) -> None:
    """Puts a tile in those of some cells that have room for it. `openly` overrules its HIDDEN."""
    if _hides(tile) and not openly:
        world.floor.hide_tile(tile, cells & room_for(world, tile))
        return
    cells &= room_for(world, tile) & ~_blocked_by_actors(world, tile)
    _put(world, tile, cells & ~_gaps_to_leave(world, tile, cells), flows)


def _hides(tile: TileTemplate) -> bool:
    """Says whether a tile that comes in play can be hidden. Open ground can't pass for rock."""
    return tile.hidden and not tile.solid


def change_tile(world: World, old: TileTemplate, cells: Cells, new: TileTemplate | None) -> Cells:
    """Turns a tile into another, or into nothing. Returns the cells where someone is in the way."""
    world.reacted[old, CHANGED] = world.reacted.get((old, CHANGED), NOWHERE) | cells
    world.floor.show_tile(old, cells)
    cells &= world.floor.terrain.tiles.of(old)
    blocked = cells & _blocked_by_actors(world, new) if new else NOWHERE
    cells &= ~blocked
    if not cells:
        return blocked
    filled = NOWHERE
    if new:
        filled = cells & room_for(world, new, replacing=old)
        filled &= ~_gaps_to_leave(world, new, filled)
    removed = cells & ~filled if new is old else cells
    if removed:
        world.floor.remove_tile(old, removed)
    world.affected_cells |= cells
    if new and _hides(new):
        world.floor.hide_tile(new, filled)
    elif new:
        _put(world, new, filled, flows=True)
    return blocked


def _blocked_by_actors(world: World, tile: TileTemplate) -> Cells:
    """Returns the occupied cells if a tile is solid, since it never closes on anyone."""
    return grid.set_of(actor.cell for actor in world.actors) if tile.solid else NOWHERE


def _gaps_to_leave(world: World, tile: TileTemplate, cells: Cells) -> Cells:
    """Returns the cells that a barrier must leave open, or it would part what has to stay joined.

    That is the player, the stairs, any boss, the keys, and all sides of each lock and of each tile
    that wins. It may still come under the player or a boss, or onto a key, which is then moved.
    """
    content, terrain, moves = world.content, world.floor.terrain, world.moves
    if not cells or not classify_tile(content, tile).is_barrier:
        return NOWHERE
    tiles = safe_cells.floor_passability(world)
    if not (tile.solid or cells & ~tiles.barriers):
        return NOWHERE
    piles = world.floor.piles.items()
    keys = grid.set_of(c for c, pile in piles for item in pile if content.is_key(item.template))
    exits = grid.union(map(terrain.tiles.of, content.exits))
    goals = terrain.stairs | world.entry_cells | moves.spread(tiles.locks | exits) | keys & ~cells
    vital = [grid.only(a.cell) for a in world.actors if a is world.player or a.template.boss]
    passable = terrain.open & ~tiles.barriers & ~terrain.secrets.hazards
    gaps = cells_to_keep_open(passable, cells & passable, goals & passable, moves)
    for actor_cell in vital:
        closing = cells & passable & ~gaps & ~actor_cell
        gaps |= cells_to_keep_open(
            passable | actor_cell, closing, goals & passable | actor_cell, moves
        )
    if tile.solid:  # Someone may have come through what is deadly, and must be able to go back.
        passable = terrain.open & ~(tiles.barriers & terrain.blocks_walk)
        ends = grid.union(vital) | goals & ~tiles.barriers
        gaps |= cells_to_keep_open(passable, cells & passable & ~gaps, ends, moves)
    return gaps


def _put(world: World, tile: TileTemplate, cells: Cells, flows: bool) -> None:
    """Puts a tile down, with keys if it is a lock, and deals with whatever it lands on."""
    renewed = cells & world.floor.terrain.tiles.of(tile)
    added = _add_keys(world, tile, cells & ~renewed)
    if not renewed | added:
        return
    world.floor.put_tile(tile, renewed | added, world.rng, flows=flows)
    world.affected_cells |= renewed | added
    if added and TileTriggerEvent.ENTER in tile.triggers_by_event:
        for actor in world.actors:
            if grid.has(added, actor.cell):
                tile_events.queue_contact(world, [actor], TileTriggerEvent.ENTER, tile)
    traits = classify_tile(world.content, tile)
    if traits.lasting and (tile.solid or traits.harmful):
        _move_objects_aside(world, added)


def _add_keys(world: World, tile: TileTemplate, cells: Cells) -> Cells:
    """Drops a key for each new lock that would use one up. Returns the cells that may be locked."""
    key = world.content.obj.find(tile.needs)
    if not key or key.type is not ObjectType.KEY:
        return cells
    room = safe_cells.room_for_objects(world)
    locks = [cell for cell in grid.members(cells)[:room] if spawn.claim_unique(world, key)]
    if locks:
        keys = tuple(spawn.make_item(world, key) for _ in locks)
        world.pending.append(DroppedItems(locks[0], keys))
    return grid.set_of(locks)


def _move_objects_aside(world: World, cells: Cells) -> None:
    """Moves the objects in some cells to safe ground, and a key to where it can be fetched."""
    floor = world.floor
    for cell in [cell for cell in floor.piles if grid.has(cells, cell)]:
        pile = floor.piles[cell]
        for item in pile:
            floor.remove_item(cell, item)
        harmful = safe_cells.floor_passability(world).harmful
        aside = floor.nearest(cell, floor.terrain.standable & ~harmful, world.moves)
        if aside is None or any(world.content.is_key(item.template) for item in pile):
            safe_cells.drop_items(world, cell, pile)
        else:
            floor.add_items(aside, pile)
