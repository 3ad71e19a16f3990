"""The cells where actors and objects may be put, so that nothing needed ends up out of reach."""

from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells
from opal.core.geometry.moves import EIGHT_WAY
from opal.core.geometry.pathfinding import component_of, reachable
from opal.engine.model.actor import Actor
from opal.engine.model.item import Item
from opal.engine.model.map.tiles import Passability
from opal.engine.model.world import World
from opal.engine.rules.spawn import MAX_OBJECTS
from opal.engine.tiles.classify import kept_passability

_FAR = 10  # Cells from the player.


def floor_passability(world: World, actor: Actor | None = None) -> Passability:
    """Classifies the cells of the current floor, for an actor or else for a plain walker."""
    terrain, stats = world.floor.terrain, actor.stats if actor else None
    return kept_passability(world.content, terrain.tiles.cells, stats, terrain.passabilities)


def safe_area(world: World) -> Cells:
    """Returns the safe cells that the player can walk to, with no key and no lasting harm.

    If the player is cut off from the floor's entry, it returns those that are joined to the entry.
    """
    terrain, tiles = world.floor.terrain, floor_passability(world)
    passable = terrain.open & ~terrain.secrets.hazards & ~(tiles.avoided & ~tiles.temporary)
    area = component_of(world.player.cell, passable, world.moves)
    if not (_has_no_pockets(world) or area & world.entry_cells):
        area = reachable(world.entry_cells, passable, world.moves)
    area &= terrain.open & ~terrain.blocks_walk
    return area & ~tiles.harmful or area


def _has_no_pockets(world: World) -> bool:
    """Says whether a walker can leave any cell that a push or a leap could bring it to."""
    return world.floor.terrain.is_bare and world.moves is EIGHT_WAY


def escapable_cells(world: World, actor: Actor) -> Cells:
    """Returns the cells where an actor may be put with no risk to the game.

    The player and a boss must stay joined to the floor's entry, if only by wading. A pit is a way
    out in itself.
    """
    terrain, is_player = world.floor.terrain, actor is world.player
    is_vital = is_player or actor.template.boss
    if not is_vital or actor.stats.mobility.passes or _has_no_pockets(world):
        return grid.EVERYWHERE
    barriers = floor_passability(world, actor if is_player else None).barriers
    joined = reachable(world.entry_cells, terrain.open & ~barriers, world.moves)
    return joined | barriers & ~terrain.blocks_walk


def teleport_cells(world: World) -> Cells:
    """Returns the vacant cells from which the player could walk back without a guess."""
    explored = world.floor.terrain.secrets.explored_cells(world.floor.memory.entered)
    return world.vacant & safe_area(world) & explored


def far_cell(world: World) -> Cell | None:
    """Picks one of the `teleport_cells`, far from the player if possible."""
    options = teleport_cells(world)
    far = options & ~grid.spread_by(grid.only(world.player.cell), _FAR)
    return grid.random_cell(far or options, world.rng) if options else None


def room_for_objects(world: World) -> int:
    """Returns how many more objects may be made on the current floor."""
    return max(0, MAX_OBJECTS - sum(map(len, world.floor.piles.values())))


def drop_items(world: World, near: Cell, items: tuple[Item, ...]) -> None:
    """Puts objects in the nearest cell from which the player can fetch them."""
    floor = world.floor
    options = safe_area(world) or floor.terrain.standable or floor.terrain.open
    cell = floor.nearest(near, options, world.moves)
    assert cell is not None, "a floor has somewhere to stand"
    floor.add_items(cell, items)
