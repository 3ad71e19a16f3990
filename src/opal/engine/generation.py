"""Makes the next floor, and stocks it with NPCs and objects."""

from collections.abc import Iterator, Sequence
from itertools import islice

from opal.content.templates import Template, fitting
from opal.core import grid
from opal.core.grid import Cell, Cells
from opal.core.paths import reachable, rings, route
from opal.core.stream import Stream
from opal.engine import stairs
from opal.engine.actors import Npc
from opal.engine.carving import carve
from opal.engine.events import Shortfall
from opal.engine.floor import Floor
from opal.engine.items import Item
from opal.engine.terrain import Terrain
from opal.engine.world import World

_SAFE_DISTANCE = 4
_MOST_BY_DEFAULT = 24

USUAL_OBJECTS = range(10, 16)


def usual_npcs(depth: int) -> range:
    least = min(_MOST_BY_DEFAULT, 7 + depth // 2)
    return range(least, least + 3)


def add_floor(world: World, start: Cell | None = None) -> Cell:
    """Adds the floor below the deepest, and returns `start` or else its first up stair."""
    depth = len(world.floors) + 1
    # Separate streams keep the terrain the same for any -n and -o, and the objects for any -n.
    land, npcs, objects = (Stream(world.seed, f"{part} {depth}") for part in ("land", "npc", "obj"))
    terrain = _inherit(world, depth, start, land) if world.inherited else _dig(world, depth, land)
    entrances = terrain.ups if start is None else (start,)
    floor = Floor(terrain)
    world.floors.append(floor)
    _add_objects(world, floor, entrances, objects)
    _add_npcs(world, floor, entrances, npcs)
    return entrances[0]


def _dig(world: World, depth: int, stream: Stream) -> Terrain:
    terrain = carve(stream, depth)
    ups = len(world.floors[-1].terrain.downs) if world.floors else 1
    stairs.add_ups(terrain, min(ups, stairs.MOST_STAIRS), stream)
    if depth != world.content.bottom:
        count = stream.between(1, stairs.MOST_STAIRS)
        stairs.add_downs(terrain, grid.set_of(terrain.ups), count, stream)
    return terrain


def _inherit(world: World, depth: int, start: Cell | None, stream: Stream) -> Terrain:
    terrain = world.inherited.pop(0)
    if depth == world.content.bottom:
        terrain.downs = ()
    else:
        stairs.ensure_way_down(terrain, terrain.ups[0] if start is None else start, stream)
    return terrain


def _add_npcs(world: World, floor: Floor, entrances: Sequence[Cell], stream: Stream) -> None:
    depth = len(world.floors)
    templates = world.content.npcs
    usual = stream.choice(usual_npcs(depth))
    wanted = usual if world.npc_count is None else world.npc_count
    due = [i for i, npc in enumerate(templates) if npc.boss and npc.last_floor == depth]

    doors = grid.set_of(entrances)
    walk = [*rings(doors, [floor.terrain.open])]
    joined, deepest = sum(walk), sum(walk[len(walk) * 3 // 4 :])
    far = ~grid.around(doors, _SAFE_DISTANCE)
    free = floor.terrain.open & ~doors
    count = min(wanted, grid.size(free))
    for index in islice(_draws(templates, depth, world.met_npcs, stream, due), count):
        if templates[index].boss:
            cell = _pick(free, [deepest & far, joined & far, joined], stream)
        else:
            cell = _pick(free, [joined & far, far], stream)
        free &= ~grid.only(cell)
        floor.add(Npc.roll(world.new_id(), templates[index], cell, stream))
    if world.npc_count is not None and len(floor.npcs) < wanted:
        world.tell(Shortfall(of_npcs=True, wanted=wanted, placed=len(floor.npcs)))


def _add_objects(world: World, floor: Floor, entrances: Sequence[Cell], stream: Stream) -> None:
    terrain = floor.terrain
    templates = world.content.objects
    usual = stream.choice(USUAL_OBJECTS)
    wanted = usual if world.object_count is None else world.object_count

    # The rarer an object, the farther it lies from the straight way between the stairs.
    exits = grid.set_of(terrain.downs)
    beaten = grid.set_of(c for door in entrances for c in (door, *route(door, exits, terrain.open)))
    remoteness = [*rings(beaten, [terrain.open])]
    joined = reachable(beaten, terrain.open)
    free = terrain.open & ~exits & ~grid.set_of([*entrances, *terrain.ups])
    count = min(wanted, grid.size(free))
    for index in islice(_draws(templates, len(world.floors), world.met_objects, stream), count):
        remote = sum(remoteness[len(remoteness) * templates[index].rarity // 150 :])
        cell = _pick(free, [remote & terrain.rooms, joined & terrain.rooms, joined], stream)
        free &= ~grid.only(cell)
        floor.put(cell, (Item.roll(world.new_id(), templates[index], stream),))
    if world.object_count is not None and len(floor.piles) < wanted:
        world.tell(Shortfall(of_npcs=False, wanted=wanted, placed=len(floor.piles)))


def _draws(
    templates: Sequence[Template],
    depth: int,
    met: list[int],
    stream: Stream,
    due: Sequence[int] = (),
) -> Iterator[int]:
    """Template indices while they last, the `due` ones first. Adds each unique one to `met`."""
    out = set(met)
    pool = [index for index in fitting(templates, depth) if index not in out]
    waiting = [index for index in due if index not in out]
    while pool:
        weights = [templates[index].frequency for index in pool]
        index = waiting.pop(0) if waiting else stream.weighted(pool, weights)
        if templates[index].unique:
            pool.remove(index)
            met.append(index)
        yield index


def _pick(free: Cells, preferences: Sequence[Cells], stream: Stream) -> Cell:
    """A free cell from the first of the preferences that has one, or else any free cell."""
    options = next((free & cells for cells in preferences if free & cells), free)
    return grid.any_of(options, stream)
