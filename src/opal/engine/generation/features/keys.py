"""The locks of a new floor, and the keys to them."""

from opal.content.model.pack import Content
from opal.content.model.templates import ObjectTemplate
from opal.content.model.vocabulary import ObjectType, TileTriggerEvent
from opal.core.geometry import grid
from opal.core.geometry.grid import EVERYWHERE, NOWHERE, Cell, Cells
from opal.core.geometry.pathfinding import reachable, rings
from opal.core.rng import Rng
from opal.engine.generation.floor_spec import AttemptError, FloorSpec
from opal.engine.generation.ground import Ground
from opal.engine.model.floor import Floor
from opal.engine.model.item import Item
from opal.engine.model.world import World
from opal.engine.rules.spawn import claim_unique

MAX_LOCKS = 50  # On a new floor.


def locks_on(content: Content, floor: Floor) -> dict[ObjectTemplate, Cells]:
    """Returns the cells that need each object, whether or not they open a way."""
    locks: dict[ObjectTemplate, Cells] = {}
    for tile, cells in floor.terrain.tiles.cells.items():
        if (
            tile.solid
            and TileTriggerEvent.BUMP in tile.triggers_by_event
            and (key := content.obj.find(tile.needs))
        ):
            locks[key] = locks.get(key, NOWHERE) | cells
    return locks


def lying(floor: Floor, key: ObjectTemplate) -> list[Cell]:
    """Returns the cell of each object of a kind that is free for the taking."""
    piles = floor.piles.items()
    return [c for c, pile in piles for item in pile if item.template is key and not item.has_terms]


def add_keys(
    world: World, floor: Floor, brief: FloorSpec, entrances: Cells, ground: Ground, rng: Rng
) -> None:
    """Adds what the locks lack: a KEY for each, or one of any other object for all that need it.

    Each lies where no lock is in the way, and some walk from the locks that it opens. A PRIZE is
    added only to the floor that is due it, some walk from the arrival.
    """
    locks = locks_on(world.content, floor)
    if (count := grid.size(grid.union(locks.values()))) > MAX_LOCKS:
        raise AttemptError(None, f"{count} locks are over the limit of {MAX_LOCKS} on a floor")
    locks = {key: cells for key, cells in locks.items() if key.type is not ObjectType.PRIZE}
    locks |= {world.content.objects[index]: entrances for index in brief.prizes}
    common = EVERYWHERE
    for entrance in grid.members(entrances) if locks else ():
        common &= reachable(grid.only(entrance), ground.way)
    common &= ground.safe & ~floor.terrain.stairs & ~entrances
    for key, cells in locks.items():
        walk = [ring & common for ring in rings(cells, [ground.way]) if ring & common]
        far = grid.union(walk[len(walk) // 4 :])
        needed = grid.size(cells) if key.type is ObjectType.KEY else 1
        for _ in range(needed - len(lying(floor, key)) if common else 0):
            empty = common & ~grid.set_of(floor.piles)
            spots = empty & ground.spots
            options = spots & far & floor.terrain.rooms or spots or empty or common
            if claim_unique(world, key):
                floor.add_items(
                    grid.random_cell(options, rng), (Item.roll(world.new_id(), key, rng),)
                )
