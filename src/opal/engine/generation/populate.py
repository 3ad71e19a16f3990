"""Chooses and places the NPCs and objects of a new floor."""

from collections.abc import Iterator, Sequence
from itertools import islice

from opal.content.templates import Template, fitting
from opal.core import grid
from opal.core.grid import Cell, Cells
from opal.core.paths import reachable, rings, route
from opal.core.rng import Rng
from opal.engine.events import Shortfall
from opal.engine.model.actors import Npc
from opal.engine.model.floor import Floor
from opal.engine.model.items import Item
from opal.engine.model.world import World

_SAFE_DISTANCE = 4
_MOST_BY_DEFAULT = 24
_PRIZES = 3

USUAL_OBJECTS = range(10, 16)


def usual_npcs(depth: int, is_lair: bool = False) -> range:
    least = min(_MOST_BY_DEFAULT, 7 + depth // 2) // (2 if is_lair else 1)
    return range(least, least + 3)


def add_npcs(
    world: World, floor: Floor, entrances: Sequence[Cell], lairs: dict[int, int], rng: Rng
) -> None:
    depth, lair = len(world.floors), floor.terrain.lair
    templates = world.content.npcs
    usual = rng.choice(usual_npcs(depth, is_lair=lair is not None))
    wanted = usual if world.npc_count is None else world.npc_count
    due = [i for i, npc in enumerate(templates) if npc.boss and npc.last_floor == depth]
    host = lairs.get(depth)
    if host is not None and host not in due:
        due.append(host)
    # A unique NPC is saved for its lair.
    awaited = [index for below, index in lairs.items() if below > depth and templates[index].unique]

    doors = grid.set_of(entrances)
    walk = [*rings(doors, [floor.terrain.safe_ground])]
    joined, deepest = sum(walk), sum(walk[len(walk) * 3 // 4 :])
    far = ~grid.around(doors, _SAFE_DISTANCE)
    free = floor.terrain.firm & ~doors
    count = min(wanted, grid.size(free))
    for index in islice(_draws(templates, depth, world.met_npcs, rng, due, awaited), count):
        if lair and index == host:
            den = lair.caves[lair.den]
            beside_prize = grid.around(grid.set_of(floor.piles) & den, 1) & ~grid.set_of(
                floor.piles
            )
            cell, host = _pick(free, [beside_prize & den, den], rng), None
        elif templates[index].boss:
            cell = _pick(free, [deepest & far, joined & far, joined], rng)
        else:
            cell = _pick(free, [joined & far, far], rng)
        free &= ~grid.only(cell)
        floor.add(Npc.roll(world.new_id(), templates[index], cell, rng))
    if world.npc_count is not None and len(floor.npcs) < wanted:
        world.tell(Shortfall(of_npcs=True, wanted=wanted, placed=len(floor.npcs)))


def add_objects(world: World, floor: Floor, entrances: Sequence[Cell], rng: Rng) -> None:
    terrain = floor.terrain
    templates = world.content.objects
    usual = rng.choice(USUAL_OBJECTS)
    wanted = usual if world.object_count is None else world.object_count

    # The rarer an object, the farther it lies from the straight way between the stairs.
    exits = grid.set_of(terrain.downs)
    beaten = grid.set_of(c for door in entrances for c in (door, *route(door, exits, terrain.open)))
    remoteness = [*rings(beaten, [terrain.open])]
    joined = reachable(grid.set_of(entrances), terrain.safe_ground)
    free = terrain.firm & ~exits & ~grid.set_of([*entrances, *terrain.ups])
    count = min(wanted, grid.size(free))
    depth, lair = len(world.floors), terrain.lair
    prize = _prize(templates, depth, world.met_objects, rng) if lair else []
    for index in islice(_draws(templates, depth, world.met_objects, rng, prize), count):
        remote = joined & sum(remoteness[len(remoteness) * templates[index].rarity // 150 :])
        if lair and prize:
            remote, prize = lair.caves[lair.den], []
        cell = _pick(free, [remote & terrain.rooms, joined & terrain.rooms, joined], rng)
        free &= ~grid.only(cell)
        floor.put(cell, (Item.roll(world.new_id(), templates[index], rng),))
    if world.object_count is not None and len(floor.piles) < wanted:
        world.tell(Shortfall(of_npcs=False, wanted=wanted, placed=len(floor.piles)))


def _prize(templates: Sequence[Template], depth: int, met: list[int], rng: Rng) -> list[int]:
    """One of the rarest objects that could lie on a floor."""
    options = [index for index in fitting(templates, depth) if index not in met]
    rarest = sorted(options, key=lambda index: templates[index].frequency)[:_PRIZES]
    return [rng.choice(rarest)] if rarest else []


def _draws(
    templates: Sequence[Template],
    depth: int,
    met: list[int],
    rng: Rng,
    due: Sequence[int] = (),
    withheld: Sequence[int] = (),
) -> Iterator[int]:
    """Template indices while they last, the `due` ones first. Adds each unique one to `met`."""
    out = {*met, *withheld}
    pool = [index for index in fitting(templates, depth) if index not in out]
    waiting = [index for index in due if index not in out]
    while pool:
        weights = [templates[index].frequency for index in pool]
        index = waiting.pop(0) if waiting else rng.weighted(pool, weights)
        if templates[index].unique:
            pool.remove(index)
            met.append(index)
        yield index


def _pick(free: Cells, preferences: Sequence[Cells], rng: Rng) -> Cell:
    """A free cell from the first of the preferences that has one, or else any free cell."""
    options = next((free & cells for cells in preferences if free & cells), free)
    return grid.any_of(options, rng)
