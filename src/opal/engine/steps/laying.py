"""Changes tiles in play, in such a way that the floor can still be finished."""

from opal.content.templates import TileTemplate
from opal.content.words import Blocked, Contact, ObjectType
from opal.core import grid
from opal.core.grid import Cells
from opal.core.paths import gaps
from opal.engine.model.world import Landing, World
from opal.engine.rules import making, tiles
from opal.engine.steps import footing
from opal.engine.steps.tile_nature import nature_of

CHANGED = ""  # In `World.touched`, the event under which a tile's own changes are noted.


def room_for(world: World, tile: TileTemplate, but: TileTemplate | None = None) -> Cells:
    """Returns the cells that a tile may be put in, if one kind were gone.

    It takes the place of nothing solid and of no door, and stairs are left clear.
    """
    terrain = world.floor.terrain
    taken = terrain.rock
    for other, cells in terrain.tiles.cells.items():
        if other.airborne == tile.airborne:
            stays = other.solid or Contact.CLOSE in other.on
        else:
            stays = tile.airborne and Blocked.AIR in other.blocks
        if stays and other is not but and other is not tile:
            taken |= cells
    if tile.solid or not tile.airborne:
        taken |= terrain.stairs | world.arrivals
    return grid.INTERIOR & ~taken


def place(world: World, tile: TileTemplate, cells: Cells, *, flows: bool = True) -> None:
    """Puts a tile in those of some cells that have room for it."""
    cells &= room_for(world, tile) & ~_occupied(world, tile)
    _put(world, tile, cells & ~_lifelines(world, tile, cells), flows)


def change(world: World, old: TileTemplate, cells: Cells, new: TileTemplate | None) -> Cells:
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
    world.reached |= cells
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
    if not cells or not nature_of(world.content, tile).bars:
        return grid.NOWHERE
    floor, terrain, lie = world.floor, world.floor.terrain, footing.lie(world)
    if not (tile.solid or cells & ~lie.barred):
        return grid.NOWHERE
    is_key = world.content.is_key
    keys = grid.set_of(
        c for c, pile in floor.piles.items() if any(is_key(i.template) for i in pile)
    )
    # A key in the very cells is moved.
    exits = grid.union(map(terrain.tiles.of, world.content.exits))
    fixed = terrain.stairs | world.arrivals | grid.spread(lie.locks | exits) | keys & ~cells
    vital = [grid.only(a.cell) for a in world.actors if a is world.player or a.template.boss]
    passable = terrain.open & ~lie.barred & ~terrain.secrets.hazards
    kept = gaps(passable, cells & passable, fixed & passable)
    for cell in vital:
        kept |= gaps(passable | cell, cells & passable & ~kept & ~cell, fixed & passable | cell)
    if tile.solid:  # Someone may have come through what is deadly, and must be able to go back.
        passable = terrain.open & ~(lie.barred & terrain.blocks_walk)
        kept |= gaps(passable, cells & passable & ~kept, grid.union(vital) | fixed & ~lie.barred)
    return kept


def _add_keys(world: World, tile: TileTemplate, cells: Cells) -> Cells:
    """Lays a key for each new lock that would use one up. Returns the cells that may be locked."""
    key = world.content.obj.find(tile.needs)
    if not key or key.type is not ObjectType.KEY or not cells:
        return cells
    room = making.MOST_OBJECTS - sum(map(len, world.floor.piles.values()))
    locks = [cell for cell in grid.members(cells)[: max(0, room)] if making.claim(world, key)]
    if locks:
        keys = tuple(making.make_item(world, key) for _ in locks)
        world.pending.append(Landing(locks[0], keys))
    return grid.set_of(locks)


def _put(world: World, tile: TileTemplate, cells: Cells, flows: bool) -> None:
    floor = world.floor
    again = cells & floor.terrain.tiles.of(tile)
    fresh = _add_keys(world, tile, cells & ~again) if tile.needs else cells & ~again
    if not (cells := again | fresh):
        return
    floor.put_tile(tile, cells, world.rng, flows=flows)
    world.reached |= cells
    if fresh and Contact.ENTER in tile.on:
        for actor in world.actors:
            if grid.has(fresh, actor.cell):
                tiles.feel(world, [actor], Contact.ENTER, tile)
    nature = nature_of(world.content, tile)
    if nature.lasting and (tile.solid or nature.harmful):
        _clear_objects(world, fresh)


def _clear_objects(world: World, cells: Cells) -> None:
    """Moves the objects in some cells to safe ground, and a key to where it can be fetched."""
    floor = world.floor
    for cell in [cell for cell in floor.piles if grid.has(cells, cell)]:
        pile = floor.piles[cell]
        for item in pile:
            floor.take(cell, item)
        aside = floor.nearest(cell, floor.terrain.firm & ~footing.lie(world).harm)
        if aside is None or any(world.content.is_key(item.template) for item in pile):
            footing.lay(world, cell, pile)
        else:
            floor.put(aside, pile)
