"""Makes the next floor."""

from dataclasses import replace

from opal.content.templates import RegionTemplate
from opal.core import grid
from opal.core.grid import Cell
from opal.core.rng import Rng
from opal.engine.generation import stairs
from opal.engine.generation.carving import carve
from opal.engine.generation.lair_carving import carve_lair, lair_floors
from opal.engine.generation.plan import region_at
from opal.engine.generation.populate import add_npcs, add_objects
from opal.engine.model.floor import Floor
from opal.engine.model.terrain import Terrain
from opal.engine.model.world import World


def add_floor(world: World, start: Cell | None = None) -> Cell:
    """Adds the floor below the deepest, and returns `start` or else its first up stair."""
    depth = len(world.floors) + 1
    # Separate streams keep the terrain the same for any -n and -o, and the objects for any -n.
    land, npcs, objects = (Rng(world.seed, f"{part} {depth}") for part in ("land", "npc", "obj"))
    lairs = lair_floors(world.content, world.seed)
    region = region_at(world.content, world.seed, depth)
    if world.inherited:
        terrain = _inherit(world, depth, start, land)
    else:
        terrain = _dig(world, depth, None if depth in lairs else region, land)
    entrances = terrain.ups if start is None else (start,)
    floor = Floor(terrain, region.name)
    world.floors.append(floor)
    add_objects(world, floor, entrances, objects)
    add_npcs(world, floor, entrances, lairs, npcs)
    return entrances[0]


def _dig(world: World, depth: int, region: RegionTemplate | None, rng: Rng) -> Terrain:
    """Digs a floor of a region or, with none, a lair."""
    ups = min(stairs.MOST_STAIRS, len(world.floors[-1].terrain.downs)) if world.floors else 1
    downs = 0 if depth == world.content.bottom else rng.between(1, stairs.MOST_STAIRS)
    if region is None:
        return carve_lair(rng, ups, min(1, downs))
    terrain = carve(rng, region)
    stairs.add_ups(terrain, ups, rng)
    stairs.add_downs(terrain, grid.set_of(terrain.ups), downs, rng)
    return terrain


def _inherit(world: World, depth: int, start: Cell | None, rng: Rng) -> Terrain:
    terrain = world.inherited.pop(0)
    if depth == world.content.bottom:
        terrain.downs = ()
        terrain.lair = terrain.lair and replace(terrain.lair, pits=())
    else:
        stairs.ensure_way_down(terrain, terrain.ups[0] if start is None else start, rng)
    return terrain
