"""Chooses the doorways of a new floor for each kind of door, so that no hidden one is needed."""

from opal.content.model.pack import Content
from opal.content.model.templates import RegionTemplate, TileTemplate
from opal.core.geometry import grid
from opal.core.geometry.grid import CARDINALS, NOWHERE, Cells
from opal.core.geometry.pathfinding import components
from opal.core.rng import Rng
from opal.engine.generation.draft import ground_of, passes_for_rock
from opal.engine.model.map.terrain import TerrainMap, moves_of

_MAX_SECLUDED_SHARE = 1 / 3  # Of a floor, that may lie behind hidden doors.


def find_doorways(terrain: TerrainMap, spacing: int) -> Cells:
    """Returns where a corridor leaves a room through its wall, more than `spacing` cells apart."""
    found, corridors = NOWHERE, terrain.open & ~terrain.rooms
    for out, across in zip(CARDINALS, (*CARDINALS[1:], CARDINALS[0]), strict=True):
        mouths = corridors & grid.shifted(terrain.rooms, out)
        mouths &= grid.shifted(terrain.open, out.opposite)
        mouths &= grid.shifted(terrain.rock, across) & grid.shifted(terrain.rock, across.opposite)
        found |= mouths & ~grid.spread_by(found, spacing)
    return found


def choose_doors(
    content: Content, terrain: TerrainMap, region: RegionTemplate, doorways: Cells, rng: Rng
) -> tuple[list[tuple[TileTemplate, Cells]], Cells]:
    """Returns each kind of door with its cells, and the cells that the hidden ones seclude.

    The hidden kinds choose first, so that a doorway which can't be spared is left to the others.
    """
    kinds = [(content.tile[each.name], each.share) for each in region.all_doors]
    kinds.sort(key=lambda kind: not passes_for_rock(kind[0]))
    chosen, secluded, unshared = [], NOWHERE, 100
    for tile, share in kinds:
        cells = grid.random_subset(doorways, share / max(1, unshared), rng)
        if passes_for_rock(tile):
            cells, secluded = _spare_doorways(content, terrain, cells, secluded, rng)
        chosen.append((tile, cells))
        doorways, unshared = doorways & ~cells, unshared - share
    return chosen, secluded


def _spare_doorways(
    content: Content, terrain: TerrainMap, doorways: Cells, secluded: Cells, rng: Rng
) -> tuple[Cells, Cells]:
    """Returns the doorways that the floor can do without, and all that is then out of its reach.

    Those lie on a loop, or lead to side rooms with no vault and no stairs.
    """
    moves = moves_of(content)
    whole = grid.union(components(ground_of(content, terrain).unlockable, moves)[:1])
    needed = terrain.stairs | grid.union(cells for _, cells in terrain.vaults)
    if terrain.secrets.hinted:  # The hints of any cave may be needed.
        needed |= terrain.rooms
    spare = NOWHERE
    for cell in rng.shuffled(grid.members(doorways & whole)):
        lost = whole & ~grid.union(components(whole & ~secluded & ~grid.only(cell), moves)[:1])
        if not lost & needed and grid.size(lost) <= _MAX_SECLUDED_SHARE * grid.size(whole):
            spare, secluded = spare | grid.only(cell), lost
    return spare, secluded
