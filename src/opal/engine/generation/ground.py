"""What the tiles and vaults of a new floor leave to the rest of the generator."""

from typing import NamedTuple

from opal.content.model.pack import Content
from opal.core.geometry import grid
from opal.core.geometry.grid import Cells
from opal.engine.model.terrain import TerrainMap
from opal.engine.tiles.classify import classify_cells

ENOUGH_ROOM = 40  # Cells outside vaults. With fewer, a vault is the floor, and is filled as one.


class Ground(NamedTuple):
    """The cells of a floor, by what can be done there with no guess and no harm."""

    way: Cells  # Can be walked, if doors are opened.
    locks: Cells  # Can be too, with their keys.
    safe: Cells  # Can be stood on.
    spots: Cells  # Those of them in which the generator puts things, unless it must use the rest.


def ground_of(content: Content, terrain: TerrainMap) -> Ground:
    """Sorts the cells of a floor."""
    lie = classify_cells(content, terrain.tiles.cells)
    known = terrain.open & ~terrain.secrets.unprovable
    safe = terrain.standable & ~lie.harmful
    outside = safe & ~grid.union(cells for _, cells in terrain.vaults)
    spots = outside if grid.size(outside) >= ENOUGH_ROOM else safe
    return Ground(known & ~lie.avoided, known & lie.locks & ~lie.harmful, safe, spots)
