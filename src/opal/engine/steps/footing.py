"""Where things may come to rest, so that nothing needed ends up out of reach."""

from opal.core import grid
from opal.core.grid import Cell, Cells
from opal.core.paths import part_with, reachable
from opal.engine.model.actors import Actor
from opal.engine.model.items import Item
from opal.engine.model.world import World
from opal.engine.steps.tile_nature import Lie, lie_of

_FAR = 10


def lie(world: World, actor: Actor | None = None) -> Lie:
    """Sorts the tiles of the floor, for an actor or else for a walker with no gifts."""
    return lie_of(world.content, world.floor.terrain.tiles.cells, actor.stats if actor else None)


def _home(world: World, passable: Cells) -> Cells:
    """Returns what is joined both to the player and to a way in, or else just to the latter."""
    own = part_with(world.player.cell, passable)
    if world.floor.terrain.is_plain or own & world.arrivals:
        return own
    return reachable(world.arrivals, passable)


def mainland(world: World) -> Cells:
    """Returns the safe cells that the player can come to with no key and no lasting harm."""
    terrain, tiles = world.floor.terrain, lie(world)
    passable = terrain.open & ~terrain.secrets.hazards & ~(tiles.shunned & ~tiles.passing)
    land = _home(world, passable) & terrain.open & ~terrain.blocks_walk
    return land & ~tiles.harm or land


def unsealed(world: World, actor: Actor) -> Cells:
    """Returns where an actor may be put with no risk to the game.

    The player and a boss must stay joined to a way in, if only by wading. Pits are no prison.
    """
    terrain, is_player = world.floor.terrain, actor is world.player
    if terrain.is_plain or not (is_player or actor.template.boss) or actor.stats.gait.passes:
        return grid.EVERYWHERE
    barred = lie(world, actor if is_player else None).barred
    return reachable(world.arrivals, terrain.open & ~barred) | barred & ~terrain.blocks_walk


def safe_landings(world: World) -> Cells:
    """Returns the vacant cells from which the player could walk back without a guess."""
    floor = world.floor
    return world.vacant & mainland(world) & floor.terrain.secrets.vetted(floor.memory.entered)


def far_cell(world: World) -> Cell | None:
    """Picks a place, far from the player if possible, from which the player could walk back."""
    options = safe_landings(world)
    far = options & ~grid.around(grid.only(world.player.cell), _FAR)
    return grid.any_of(far or options, world.rng) if options else None


def lay(world: World, near: Cell, items: tuple[Item, ...]) -> None:
    """Puts objects in the nearest cell from which the player can fetch them."""
    floor = world.floor
    landing = floor.nearest(near, mainland(world) or floor.terrain.firm or floor.terrain.open)
    assert landing is not None, "a floor has somewhere to stand"
    floor.put(landing, items)
