"""Chooses the rooms of a new floor that are lit."""

from opal.content.model.vocabulary import Blockable
from opal.core.geometry import grid
from opal.core.geometry.moves import FOUR_WAY
from opal.core.geometry.pathfinding import components
from opal.core.rng import Rng
from opal.engine.generation.draft import passes_for_rock
from opal.engine.generation.floor_spec import FloorSpec
from opal.engine.model.map.terrain import TerrainMap


def light_rooms(terrain: TerrainMap, spec: FloorSpec, rng: Rng) -> None:
    """Lights the region's share of the rooms. A door within a vault parts it into two rooms."""
    rooms = []
    if spec.region.lit and spec.host is None:
        partitions = grid.union(
            cells
            for tile, cells in terrain.tiles.cells.items()
            if passes_for_rock(tile) or (tile.solid and Blockable.SIGHT in tile.blocks)
        )
        rooms = components(terrain.rooms & ~partitions, FOUR_WAY)
    terrain.light_rooms(tuple(room for room in rooms if rng.chance(spec.region.lit / 100)))
