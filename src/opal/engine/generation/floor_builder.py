"""One try at a floor: its vaults, layout, tiles, stairs, keys, objects and NPCs, and the proof."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from opal.content.model.vault_map import START
from opal.content.model.vocabulary import Layout, LegendKind
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.core.geometry.pathfinding import reachable
from opal.core.rng import Rng
from opal.engine.generation.checks import completeness
from opal.engine.generation.checks.solvability import prove
from opal.engine.generation.features import keys, populate, region_tiles, stairs
from opal.engine.generation.floor_spec import AttemptError, FloorSpec
from opal.engine.generation.ground import ENOUGH_ROOM, ground_of
from opal.engine.generation.layouts import LAYOUTS
from opal.engine.generation.layouts.corridors import Digger, LayoutRequest, bedrock
from opal.engine.generation.vaults import contents, placement, tight_fit
from opal.engine.generation.vaults.contents import PlacedVault
from opal.engine.model.floor import Floor
from opal.engine.model.terrain import TerrainMap
from opal.engine.model.world import World

_ROOM_FOR_STAIRS = 20  # Cells with nothing on them. With fewer, stairs go on any that is safe.

Streams = Callable[[str], Rng]  # Gives the stream of this try for a part of the work.


class BuiltFloor(NamedTuple):
    """A floor, and where the player first comes to it."""

    floor: Floor
    entrance: Cell


def build(world: World, brief: FloorSpec, banned: Container[str], streams: Streams) -> BuiltFloor:
    """Makes a floor with none of the banned vaults, or raises FlawError."""
    content, land, extras = world.content, streams("land"), streams("vault")
    downs = 0 if brief.depth == content.bottom else land.between(1, stairs.MAX_STAIRS)
    layout = brief.layout or extras.choice(brief.region.layouts)
    if brief.vaults and not LAYOUTS[layout].allows_vaults:
        layout = Layout.ROOMS
    chosen = contents.choose(world, brief, banned, extras) if LAYOUTS[layout].allows_vaults else []
    terrain = _carve(
        layout, LayoutRequest(brief.region, brief.ups, downs), chosen, brief.packed, land
    )
    contents.add_tiles(content, terrain, chosen, extras)
    if brief.host is None:
        region_tiles.strew(content, terrain, brief.region, not downs, extras)

    starts = grid.union(each.site.cells(START) for each in chosen)
    start = grid.first(starts) if starts and brief.depth == 1 else None
    if starts and start is None and not terrain.ups:
        terrain.ups = (grid.first(starts),)
    ground = ground_of(content, terrain)
    bare = ground.spots & ~grid.union(terrain.tiles.cells.values()) & ~_furnishings(chosen)
    bare = bare if grid.size(bare) >= _ROOM_FOR_STAIRS else ground.spots
    if start is None and not terrain.ups:
        guards = grid.set_of(piece.cell for each in chosen for piece in each.of(LegendKind.NPC))
        quiet = bare & ~grid.spread_by(guards, populate.SAFE_DISTANCE)
        stairs.add_ups(terrain, brief.ups, ground.way, quiet or bare, land)
    entrances = terrain.ups if start is None else (start,)
    culprit = chosen[0].site.vault.name if chosen else None
    if not entrances:
        raise AttemptError(culprit, "there is no room for stairs")
    if downs and not terrain.downs:
        stairs.add_downs(
            terrain, grid.set_of(entrances), downs, ground.way | ground.locks, bare, land
        )
        if set(terrain.downs) & set(entrances):
            raise AttemptError(
                culprit, "there is no way from the arrival to a place for stairs down"
            )
    floor = fill(world, brief, terrain, entrances, chosen, streams)
    prove(content, floor, grid.set_of(entrances), ground)
    completeness.require(
        world, brief, floor, grid.set_of(entrances), [each.site for each in chosen]
    )
    return BuiltFloor(floor, entrances[0])


def _carve(
    layout: Layout, order: LayoutRequest, chosen: Sequence[PlacedVault], packed: bool, rng: Rng
) -> TerrainMap:
    """Lays out a floor round its vaults. If packed ones leave too little, the rest is one cave."""
    sites = [each.site for each in chosen]
    if not sites:
        return LAYOUTS[layout].carve(rng, order)
    if placement.is_whole_floor(sites[0].vault):
        terrain = Digger(bedrock(rng), grid.NOWHERE, order).terrain()
    else:
        reserved = grid.union(site.reserved for site in sites) & grid.INTERIOR
        mouths = [mouth for site in sites for mouth in site.mouths]
        terrain = LAYOUTS[layout].carve(rng, order._replace(reserved=reserved, mouths=mouths))
        joined = reachable(terrain.rooms, terrain.open)
        cut_off = [site for site in sites if not joined or grid.set_of(site.mouths) & ~joined]
        if packed and (cut_off or grid.size(terrain.rooms) < ENOUGH_ROOM):
            terrain = Digger(bedrock(rng), tight_fit.space_round(sites), order).terrain()
        elif cut_off:
            raise AttemptError(
                cut_off[0].vault.name, "no corridor can be led to one of its ways in"
            )
    return placement.with_vaults(terrain, sites, has_downs=order.downs > 0)


def _furnishings(chosen: Sequence[PlacedVault]) -> grid.Cells:
    return grid.set_of(piece.cell for each in chosen for piece in each.pieces)


def fill(
    world: World,
    brief: FloorSpec,
    terrain: TerrainMap,
    entrances: Sequence[Cell],
    chosen: Sequence[PlacedVault],
    streams: Streams,
) -> Floor:
    """Makes a floor of a finished terrain, with its keys, objects and NPCs.

    Separate streams keep the objects the same for any -n that leaves the vaults the same.
    """
    floor, ground = Floor(terrain, brief.region.name), ground_of(world.content, terrain)
    objects, npcs = streams("obj"), streams("npc")
    placed = contents.add_objects(world, floor, brief, chosen, objects)
    keys.add_keys(world, floor, brief, grid.set_of(entrances), ground, objects)
    populate.add_objects(world, floor, brief, entrances, ground, placed, objects)
    contents.add_npcs(world, floor, brief, chosen, npcs)
    populate.add_npcs(world, floor, brief, entrances, ground, npcs)
    if terrain.tiles.restless:
        floor.scheduler.add_tiles()
    return floor
