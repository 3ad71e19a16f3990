"""One attempt at a floor, stage by stage: vaults, layout, tiles, stairs, contents and checks."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from typing import NamedTuple

from opal.content.model.vault_map import START
from opal.content.model.vocabulary import Layout, LegendKind
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.core.geometry.moves import FOUR_WAY, Moves
from opal.core.geometry.pathfinding import reachable
from opal.core.rng import Rng
from opal.engine.generation.checks.completeness import check_complete
from opal.engine.generation.checks.solvability import check_solvable
from opal.engine.generation.draft import MIN_OPEN_AREA, Draft, Ground, ground_of
from opal.engine.generation.features import (
    corners,
    door_keys,
    lit_rooms,
    populate,
    stairs,
)
from opal.engine.generation.features.region_tiles import add_region_tiles
from opal.engine.generation.floor_spec import AttemptError, FloorSpec
from opal.engine.generation.layouts import LAYOUTS, size
from opal.engine.generation.layouts.corridors import Digger, LayoutRequest
from opal.engine.generation.vaults import contents, placement, selection, tight_fit
from opal.engine.generation.vaults.contents import PlacedVault
from opal.engine.generation.vaults.placement import VaultSite
from opal.engine.model.floor import Floor
from opal.engine.model.map.terrain import TerrainMap
from opal.engine.model.world import World

_MIN_BARE_CELLS = 20  # With fewer that have nothing on them, stairs go on any that is safe.
_CELLS_FOR_EACH = 3  # NPC or object, since tiles and the room round stairs take their share.

Streams = Callable[[str], Rng]  # Gives one attempt's random stream for a stage of the work.


class BuiltFloor(NamedTuple):
    """A floor, and where the player first comes to it."""

    floor: Floor
    entrance: Cell


def build_floor(
    world: World, spec: FloorSpec, banned: Container[str], streams: Streams
) -> BuiltFloor:
    """Makes a floor with none of the banned vaults, or raises AttemptError."""
    content, land_rng, vault_rng = world.content, streams("land"), streams("vault")
    downs = 0 if spec.depth == content.bottom else land_rng.between(1, spec.region.stairs)
    layout = spec.layout or vault_rng.choice(spec.region.layouts)
    vaults = []
    if spec.vaults or LAYOUTS[layout].allows_vaults:
        layout = layout if LAYOUTS[layout].allows_vaults else Layout.ROOMS
        plots = [size.bounds_of(spec.region.size)] if spec.region.size else LAYOUTS[layout].plots
        vaults = selection.choose_vaults(world, spec, banned, plots, vault_rng)
    sites = [vault.site for vault in vaults]
    request = LayoutRequest(spec.region, spec.ups, downs, moves=world.moves)
    terrain = _carve(layout, request, sites, spec.packed, land_rng)
    if spec.region.size and _is_too_small(terrain, world):
        request = request._replace(region=replace(spec.region, size=None))
        terrain = _carve(layout, request, sites, spec.packed, land_rng)
    contents.add_tiles(content, terrain, vaults, vault_rng)
    secluded = grid.NOWHERE
    if spec.host is None:
        spacing = LAYOUTS[layout].door_spacing
        secluded = add_region_tiles(content, terrain, spec.region, not downs, spacing, vault_rng)
    lit_rooms.light_rooms(terrain, spec, streams("light"))
    ground = ground_of(content, terrain)
    for_stairs = ground._replace(spots=ground.spots & ~secluded)
    entrances = _add_stairs(terrain, for_stairs, spec, vaults, downs, world.moves, land_rng)
    draft = Draft(world, spec, Floor(terrain, spec.region.name), grid.set_of(entrances), ground)
    _fill(draft, vaults, streams)
    check_solvable(draft)
    check_complete(draft, sites)
    draft.floor.hide_new_tiles()
    return BuiltFloor(draft.floor, entrances[0])


def reuse_terrain(
    world: World, spec: FloorSpec, terrain: TerrainMap, start: Cell | None, streams: Streams
) -> BuiltFloor:
    """Makes a floor on a terrain from another game, which gets a way down if it needs one."""
    entrances = terrain.ups if start is None else (start,)
    if world.moves is FOUR_WAY:
        corners.open_corners(terrain)
    lit_rooms.light_rooms(terrain, spec, streams("light"))
    if spec.depth == world.content.bottom:
        terrain.downs, terrain.secrets = (), terrain.secrets.at_bottom()
    else:
        stairs.ensure_way_down(terrain, entrances[0], world.moves, streams("land"))
    floor, ground = Floor(terrain, spec.region.name), ground_of(world.content, terrain)
    _fill(Draft(world, spec, floor, grid.set_of(entrances), ground), (), streams)
    return BuiltFloor(floor, entrances[0])


def _carve(
    layout: Layout, request: LayoutRequest, sites: Sequence[VaultSite], packed: bool, rng: Rng
) -> TerrainMap:
    """Lays out a floor round its vaults. If packed ones leave too little, the rest is one cave."""
    if not sites:
        return _carve_to_size(layout, request, rng)
    if placement.is_whole_floor(sites[0].vault):
        terrain = Digger(rng, request, grid.NOWHERE).finish()
    else:
        reserved = grid.union(site.reserved for site in sites) & grid.INTERIOR
        mouths = [mouth for site in sites for mouth in site.mouths]
        terrain = _carve_to_size(layout, request._replace(reserved=reserved, mouths=mouths), rng)
        body = terrain.rooms or terrain.open  # A maze has no room.
        joined = reachable(body, terrain.open, request.moves)
        cut_off = [s.vault.name for s in sites if not joined or grid.set_of(s.mouths) & ~joined]
        if packed and (cut_off or grid.size(body) < MIN_OPEN_AREA):
            terrain = Digger(rng, request, tight_fit.space_around(sites, request.moves)).finish()
        elif cut_off:
            raise AttemptError(cut_off[0], "no corridor can be led to one of its ways in")
    return placement.with_vaults(terrain, sites, has_downs=request.downs > 0)


def _is_too_small(terrain: TerrainMap, world: World) -> bool:
    """Says whether a terrain might lack room for the counts that -n and -o ask for."""
    asked = max(world.npc_count or 0, world.object_count or 0)
    return grid.size(terrain.open) < _CELLS_FOR_EACH * asked


def _carve_to_size(layout: Layout, request: LayoutRequest, rng: Rng) -> TerrainMap:
    """Carves a layout within the region's SIZE or, if that is too small for it, one room."""
    if not request.region.size:
        return LAYOUTS[layout].carve(rng, request)
    vaults = request.reserved | grid.set_of(request.mouths)
    request = request._replace(bounds=size.bounds_of(request.region.size, vaults))
    terrain = LAYOUTS[layout].carve(rng, request)
    return size.carve_one_room(rng, request) if size.is_too_cramped(layout, terrain) else terrain


def _add_stairs(
    terrain: TerrainMap,
    ground: Ground,
    spec: FloorSpec,
    vaults: Sequence[PlacedVault],
    downs: int,
    moves: Moves,
    rng: Rng,
) -> tuple[Cell, ...]:
    """Adds the stairs that no vault or layout has placed. Returns where the player may arrive."""
    starts = tuple(grid.members(grid.union(vault.site.cells(START) for vault in vaults))[:1])
    furnished = grid.set_of(spawn.cell for vault in vaults for spawn in vault.spawns)
    bare = ground.spots & ~grid.union(terrain.tiles.cells.values()) & ~furnished
    if grid.size(bare) < _MIN_BARE_CELLS:
        bare = ground.spots
    if not (starts or terrain.ups):
        guards = grid.set_of(spawn.cell for spawn in contents.spawns_of(vaults, LegendKind.NPC))
        unguarded = bare & ~grid.spread_by(guards, populate.SAFE_DISTANCE)
        stairs.add_ups(terrain, spec.ups, ground.walkable, unguarded or bare, moves, rng)
    elif spec.depth > 1 and not terrain.ups:
        terrain.ups = starts
    entrances = starts if starts and spec.depth == 1 else terrain.ups
    culprit = vaults[0].site.vault.name if vaults else None
    if not entrances:
        raise AttemptError(culprit, "there is no room for stairs")
    if downs and not terrain.downs:
        stairs.add_downs(
            terrain, grid.set_of(entrances), downs, ground.unlockable, bare, moves, rng
        )
        if set(terrain.downs) & set(entrances):
            reason = "there is no way from the arrival to a place for stairs down"
            raise AttemptError(culprit, reason)
    return entrances


def _fill(draft: Draft, vaults: Sequence[PlacedVault], streams: Streams) -> None:
    """Adds keys, objects and NPCs.

    Separate streams keep the objects the same for any -n that leaves the vaults the same.
    """
    object_rng, npc_rng = streams("obj"), streams("npc")
    placed = contents.add_objects(draft, vaults, object_rng)
    door_keys.add_keys(draft, object_rng)
    populate.add_objects(draft, placed, object_rng)
    contents.add_npcs(draft, vaults, npc_rng)
    populate.add_npcs(draft, npc_rng)
    if draft.floor.terrain.tiles.need_turns:
        draft.floor.scheduler.add_tiles()
