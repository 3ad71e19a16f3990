"""Finds the locks of a new floor, and places the keys to them."""

from typing import NamedTuple

from opal.content.model.templates import ObjectTemplate
from opal.content.model.vocabulary import ObjectType, TileTriggerEvent
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.core.geometry.pathfinding import reachable, rings
from opal.core.rng import Rng
from opal.engine.generation.draft import Draft
from opal.engine.generation.floor_spec import AttemptError
from opal.engine.model.item import Item
from opal.engine.rules.spawn import claim_unique

MAX_LOCKS = 50  # On a new floor.


class Locks(NamedTuple):
    """The locks that need one kind of object, and the cell of each that is free for the taking."""

    key: ObjectTemplate
    cells: Cells
    key_cells: list[Cell]

    @property
    def keys_needed(self) -> int:
        """A KEY is used up by one lock, and any other object opens them all."""
        return grid.size(self.cells) if self.key.type is ObjectType.KEY else 1


def locks_on(draft: Draft) -> list[Locks]:
    """Returns the locks of a floor, whether or not they open a way."""
    by_key: dict[ObjectTemplate, Cells] = {}
    for tile, cells in draft.floor.terrain.tiles.cells.items():
        can_be_bumped = tile.solid and TileTriggerEvent.BUMP in tile.triggers_by_event
        if can_be_bumped and (key := draft.world.content.obj.find(tile.needs)):
            by_key[key] = by_key.get(key, NOWHERE) | cells
    return [_locks(draft, key, cells) for key, cells in by_key.items()]


def _locks(draft: Draft, key: ObjectTemplate, cells: Cells) -> Locks:
    items = ((cell, item) for cell, pile in draft.floor.piles.items() for item in pile)
    key_cells = [cell for cell, item in items if item.template is key and not item.has_terms]
    return Locks(key, cells, key_cells)


def add_keys(draft: Draft, rng: Rng) -> None:
    """Adds the keys that the locks lack, and any PRIZE that the floor's spec requires.

    Each lies where no lock is in the way: a key some walk from its locks, and a PRIZE some walk
    from the arrival.
    """
    world, floor, ground, locks = draft.world, draft.floor, draft.ground, locks_on(draft)
    if (count := grid.size(grid.union(lock.cells for lock in locks))) > MAX_LOCKS:
        raise AttemptError(None, f"{count} locks are over the limit of {MAX_LOCKS} on a floor")
    locks = [lock for lock in locks if lock.key.type is not ObjectType.PRIZE]
    prizes = dict.fromkeys(world.content.objects[index] for index in draft.spec.prizes)
    locks += [_locks(draft, prize, draft.entrances) for prize in prizes]
    in_reach = ground.safe & ~floor.terrain.stairs & ~draft.entrances
    for entrance in grid.members(draft.entrances) if locks else ():
        in_reach &= reachable(grid.only(entrance), ground.walkable, world.moves)
    for lock in locks if in_reach else ():
        bands = [
            ring for ring in rings(lock.cells, [ground.walkable], world.moves) if ring & in_reach
        ]
        far = grid.union(bands[len(bands) // 4 :])
        for _ in range(lock.keys_needed - len(lock.key_cells)):
            empty = in_reach & ~grid.set_of(floor.piles)
            spots = empty & ground.spots
            options = spots & far & floor.terrain.rooms or spots or empty or in_reach
            if claim_unique(world, lock.key):
                cell = grid.random_cell(options, rng)
                floor.add_items(cell, (Item.roll(world.new_id(), lock.key, rng),))
