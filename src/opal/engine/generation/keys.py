"""The locks of a new floor, and the keys to them."""

from opal.content.pack import Content
from opal.content.templates import ObjectTemplate
from opal.content.words import Contact, ObjectType
from opal.core import grid
from opal.core.grid import EVERYWHERE, NOWHERE, Cell, Cells
from opal.core.paths import reachable, rings
from opal.core.rng import Rng
from opal.engine.generation.brief import Brief, FlawError
from opal.engine.generation.ground import Ground
from opal.engine.model.floor import Floor
from opal.engine.model.items import Item
from opal.engine.model.world import World
from opal.engine.rules.making import claim

MOST_LOCKS = 50  # On a new floor.


def locks_on(content: Content, floor: Floor) -> dict[ObjectTemplate, Cells]:
    """Returns the cells that need each object, whether or not they open a way."""
    locks: dict[ObjectTemplate, Cells] = {}
    for tile, cells in floor.terrain.tiles.cells.items():
        if tile.solid and Contact.BUMP in tile.on and (key := content.obj.find(tile.needs)):
            locks[key] = locks.get(key, NOWHERE) | cells
    return locks


def lying(floor: Floor, key: ObjectTemplate) -> list[Cell]:
    """Returns the cell of each object of a kind that is free for the taking."""
    piles = floor.piles.items()
    return [c for c, pile in piles for item in pile if item.template is key and not item.has_terms]


def add_keys(
    world: World, floor: Floor, brief: Brief, entrances: Cells, ground: Ground, rng: Rng
) -> None:
    """Adds what the locks lack: a KEY for each, or one of any other object for all that need it.

    Each lies where no lock is in the way, and some walk from the locks that it opens. A PRIZE is
    added only to the floor that is due it, some walk from the arrival.
    """
    locks = locks_on(world.content, floor)
    if (count := grid.size(grid.union(locks.values()))) > MOST_LOCKS:
        raise FlawError(None, f"{count} locks are over the limit of {MOST_LOCKS} on a floor")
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
            if claim(world, key):
                floor.put(grid.any_of(options, rng), (Item.roll(world.new_id(), key, rng),))
