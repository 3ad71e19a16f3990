"""Scatters a region's doors, veins, patches and dots over a new floor."""

from itertools import islice

from opal.content.model.dependencies import is_way_to_win
from opal.content.model.pack import Content
from opal.content.model.templates import RegionTemplate, TileTemplate
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cells, Direction
from opal.core.geometry.moves import FOUR_WAY
from opal.core.geometry.pathfinding import DistanceMap, cells_to_keep_open
from opal.core.rng import Rng
from opal.engine.generation.draft import ground_of, passes_for_rock
from opal.engine.generation.features.doors import choose_doors, find_doorways
from opal.engine.model.map.terrain import TerrainMap, moves_of
from opal.engine.tiles.classify import Passage, classify_cells, classify_tile

MAX_FEATURES = 100  # Patches on a floor, and likewise veins and dots.
_PATCH_SIZES = 6, 22  # Cells.
_MEANDER = 0.35  # The share of cells that a vein goes round if it can.


def add_region_tiles(
    content: Content,
    terrain: TerrainMap,
    region: RegionTemplate,
    is_bottom: bool,
    door_spacing: int,
    rng: Rng,
) -> Cells:
    """Adds the region's tiles outside any vault, and returns the cells behind hidden doors.

    No other tile that bars the way parts the floor.
    """
    space = terrain.standable & ~terrain.stairs & ~grid.union(cells for _, cells in terrain.vaults)
    doorways = find_doorways(terrain, door_spacing) & space if region.all_doors else NOWHERE
    doors, secluded = choose_doors(content, terrain, region, doorways, rng)
    for tile, cells in doors:
        if passes_for_rock(tile):
            terrain.put(tile, cells, rng)
        else:
            _put(content, terrain, tile, cells, rng)
        space &= ~cells
    rooms = terrain.rooms if terrain.rooms & space else terrain.open  # A maze has none.
    for features, shape in ((region.veins, _vein), (region.patches, _patch), (region.dots, _dot)):
        names = (feature.name for feature in features for _ in range(feature.count.roll(rng)))
        for name in islice(names, MAX_FEATURES):
            tile = content.tile[name]
            laid = terrain.tiles.cells.items()
            taken = grid.union(cells for other, cells in laid if other.airborne == tile.airborne)
            free = space & ~terrain.blocks_walk & ~taken
            if secluded and is_way_to_win(content, tile):
                free &= ~secluded
            if free & rooms and not (is_bottom and _is_pit(tile)):
                _put(content, terrain, tile, shape(terrain, free, rooms, rng) & free, rng)
    return secluded


def _is_pit(tile: TileTemplate) -> bool:
    return any(step.verb == "FALL" for trigger in tile.triggers for step in trigger.steps)


def _put(content: Content, terrain: TerrainMap, tile: TileTemplate, cells: Cells, rng: Rng) -> None:
    """Puts a tile in some cells, but for those that must serve as a ford, a bridge or a gap."""
    traits = classify_tile(content, tile)
    is_wall = traits.passage is Passage.WALL or passes_for_rock(tile)
    if traits.harmful or traits.harms_adjacent or is_wall:
        passable = ground_of(content, terrain).unlockable
        added = classify_cells(content, {tile: cells})
        closing = (added.harmful | cells if is_wall else added.harmful) & passable
        ends = passable & ~closing | terrain.stairs
        gaps = cells_to_keep_open(passable, closing, ends, moves_of(content))
        cells &= ~(grid.spread(gaps) if traits.harms_adjacent else gaps)
    terrain.put(tile, cells, rng)


def _patch(terrain: TerrainMap, free: Cells, rooms: Cells, rng: Rng) -> Cells:
    """Grows a ragged blot in a room, wider than it is tall since cells are narrow."""
    free &= rooms
    cells, size = grid.only(grid.random_cell(free, rng)), rng.between(*_PATCH_SIZES)
    for _ in range(size):
        sideways = grid.shifted(cells, Direction.EAST) | grid.shifted(cells, Direction.WEST)
        for edge in (sideways, grid.spread_straight(cells)):
            cells |= grid.random_subset(edge & free & ~cells, 0.45, rng)
        if grid.size(cells) >= size:
            break
    return cells


def _vein(terrain: TerrainMap, free: Cells, rooms: Cells, rng: Rng) -> Cells:
    """Winds a line from one room toward a place far from it, with no diagonal steps."""
    start = grid.random_cell(free & rooms, rng)
    ends = [grid.random_cell(free, rng) for _ in range(3)]
    end = max(ends, key=lambda cell: grid.distance(start, cell))
    rough = grid.random_subset(terrain.open, _MEANDER, rng) | terrain.open & ~free
    costs = [terrain.open & ~rough, NOWHERE, NOWHERE, NOWHERE, rough]
    distances = DistanceMap(grid.only(end), costs, FOUR_WAY)
    cells, cell = grid.only(start), start
    while cell != end and (options := distances.downhill(cell)):
        cell = grid.random_cell(options, rng)
        cells |= grid.only(cell)
    return cells


def _dot(terrain: TerrainMap, free: Cells, rooms: Cells, rng: Rng) -> Cells:
    """Picks one cell of a room, clear of any way out and, if it can be, of all else.

    On a floor with no room it picks a dead end, where a tile is in nobody's way.
    """
    free &= rooms
    if not free & terrain.rooms:
        ends = [c for c in grid.members(free) if grid.size(FOUR_WAY.around(c) & terrain.open) == 1]
        return grid.only(rng.choice(ends or grid.members(free)))
    apart = free & ~grid.spread(terrain.open & ~terrain.rooms | terrain.blocks_walk & terrain.open)
    clear = apart & ~grid.spread(terrain.rock & grid.INTERIOR)
    return grid.only(grid.random_cell(clear or apart or free, rng))
