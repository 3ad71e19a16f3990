"""What the tiles and vaults of a new floor leave to the rest of the generator."""

from typing import NamedTuple

from opal.content.pack import Content
from opal.core import grid
from opal.core.grid import Cells
from opal.engine.model.terrain import Terrain
from opal.engine.steps.tile_nature import lie_of

ENOUGH_ROOM = 40  # Cells outside vaults. With fewer, a vault is the floor, and is filled as one.


class Ground(NamedTuple):
    """The cells of a floor, by what can be done there with no guess and no harm."""

    way: Cells  # Can be walked, if doors are opened.
    locks: Cells  # Can be too, with their keys.
    safe: Cells  # Can be stood on.
    spots: Cells  # Those of them in which the generator puts things, unless it must use the rest.


def ground_of(content: Content, terrain: Terrain) -> Ground:
    """Sorts the cells of a floor."""
    lie = lie_of(content, terrain.tiles.cells)
    known = terrain.open & ~terrain.secrets.guesswork
    safe = terrain.firm & ~lie.harm
    outside = safe & ~grid.union(cells for _, cells in terrain.vaults)
    spots = outside if grid.size(outside) >= ENOUGH_ROOM else safe
    return Ground(known & ~lie.shunned, known & lie.locks & ~lie.harm, safe, spots)
