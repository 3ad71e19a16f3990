"""Where things may come to rest, so that nothing needed ends up out of reach."""

from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells
from opal.core.geometry.pathfinding import component_of, reachable
from opal.engine.model.actor import Actor
from opal.engine.model.item import Item
from opal.engine.model.world import World
from opal.engine.tiles.classify import Passability, classify_cells

_FAR = 10


def floor_passability(world: World, actor: Actor | None = None) -> Passability:
    """Sorts the tiles of the floor, for an actor or else for a walker with no gifts."""
    return classify_cells(
        world.content, world.floor.terrain.tiles.cells, actor.stats if actor else None
    )


def _home(world: World, passable: Cells) -> Cells:
    """Returns what is joined both to the player and to a way in, or else just to the latter."""
    own = component_of(world.player.cell, passable)
    if world.floor.terrain.is_bare or own & world.entry_cells:
        return own
    return reachable(world.entry_cells, passable)


def safe_area(world: World) -> Cells:
    """Returns the safe cells that the player can come to with no key and no lasting harm."""
    terrain, tiles = world.floor.terrain, floor_passability(world)
    passable = terrain.open & ~terrain.secrets.hazards & ~(tiles.avoided & ~tiles.temporary)
    land = _home(world, passable) & terrain.open & ~terrain.blocks_walk
    return land & ~tiles.harmful or land


def escapable_cells(world: World, actor: Actor) -> Cells:
    """Returns where an actor may be put with no risk to the game.

    The player and a boss must stay joined to a way in, if only by wading. Pits are no prison.
    """
    terrain, is_player = world.floor.terrain, actor is world.player
    if terrain.is_bare or not (is_player or actor.template.boss) or actor.stats.mobility.passes:
        return grid.EVERYWHERE
    barred = floor_passability(world, actor if is_player else None).barriers
    return reachable(world.entry_cells, terrain.open & ~barred) | barred & ~terrain.blocks_walk


def teleport_cells(world: World) -> Cells:
    """Returns the vacant cells from which the player could walk back without a guess."""
    floor = world.floor
    return (
        world.vacant & safe_area(world) & floor.terrain.secrets.explored_cells(floor.memory.entered)
    )


def far_cell(world: World) -> Cell | None:
    """Picks a place, far from the player if possible, from which the player could walk back."""
    options = teleport_cells(world)
    far = options & ~grid.spread_by(grid.only(world.player.cell), _FAR)
    return grid.random_cell(far or options, world.rng) if options else None


def drop_items(world: World, near: Cell, items: tuple[Item, ...]) -> None:
    """Puts objects in the nearest cell from which the player can fetch them."""
    floor = world.floor
    landing = floor.nearest(near, safe_area(world) or floor.terrain.standable or floor.terrain.open)
    assert landing is not None, "a floor has somewhere to stand"
    floor.add_items(landing, items)
