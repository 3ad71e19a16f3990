"""Chooses and places the NPCs and objects of a new floor."""

from collections.abc import Iterator, Sequence
from itertools import islice

from opal.content.model.templates import EntityTemplate, NpcTemplate
from opal.core.dice import Dice
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells
from opal.core.geometry.pathfinding import reachable, rings, route
from opal.core.rng import Rng
from opal.engine.events import Shortfall
from opal.engine.generation import dungeon_plan
from opal.engine.generation.floor_spec import FloorSpec
from opal.engine.generation.ground import Ground
from opal.engine.model.actor import Actor
from opal.engine.model.floor import Floor
from opal.engine.model.item import Item
from opal.engine.model.world import MAX_PER_FLOOR, World
from opal.engine.rules.spawn import claim_unique

SAFE_DISTANCE = 4
_PRIZES = 3


def _wanted(asked: int | None, usual: Dice, least: int, rng: Rng) -> int:
    """The dice are rolled even if a count was asked for, so that the later draws stay the same."""
    rolled = min(MAX_PER_FLOOR, max(least, usual.roll(rng)))
    return rolled if asked is None else asked


def add_npcs(
    world: World,
    floor: Floor,
    brief: FloorSpec,
    entrances: Sequence[Cell],
    ground: Ground,
    rng: Rng,
) -> None:
    """Puts NPCs on a new floor, which may have those of its vaults already."""
    content, depth, secrets = world.content, brief.depth, floor.terrain.secrets
    templates, host = content.npcs, brief.host
    in_vaults = [npc.template for npc in floor.npcs.values() if npc.template.unique]
    due = [index for index in brief.required_npcs if templates[index] not in in_vaults]
    usual = dungeon_plan.npc_dice(content, brief.region, depth, secrets.sparse)
    wanted = _wanted(world.npc_count, usual, len(brief.always_npcs) + bool(brief.bosses), rng)

    doors = grid.set_of(entrances)
    walk = [*rings(doors, [ground.way | ground.locks])]
    joined, deepest = grid.union(walk), grid.union(walk[len(walk) * 3 // 4 :])
    far = ~grid.spread_by(doors, SAFE_DISTANCE)
    free = ground.spots & ~doors & ~grid.set_of(floor.npc_at)
    space = len(floor.npcs) + grid.size(free)
    count = min(wanted, space)
    # The last group may take the floor over its usual count, but not over one that was asked for.
    most = min(MAX_PER_FLOOR, space) if world.npc_count is None else count
    pool = content.pool(templates, depth, floor.region)
    draws = _draws(templates, pool, world.unique_npcs_made, rng, due, brief.withheld_npcs)
    owed = len(due)  # No group may take their places.
    while len(floor.npcs) < (most if owed else count) and (index := next(draws, None)) is not None:
        if secrets.den_cells and index == host:
            den, prizes = secrets.den_cells, grid.set_of(floor.piles)
            beside_prize = grid.spread_by(prizes & den, 1) & ~prizes
            cell, host = _pick(free, [beside_prize & den, den], rng), None
        elif templates[index].boss:
            cell = _pick(free, [deepest & far, joined & far, joined], rng)
        else:
            cell = _pick(free, [joined & far, far], rng)
        free &= ~grid.only(cell)
        floor.add(Actor.roll(world.new_id(), templates[index], cell, content, rng))
        owed = max(0, owed - 1)
        room = max(0, most - owed - len(floor.npcs))
        for companion in islice(_companions(world, templates[index], rng), room):
            beside = floor.nearest(cell, free & far or free)
            assert beside is not None, "there are no more NPCs than free cells"
            free &= ~grid.only(beside)
            floor.add(Actor.roll(world.new_id(), companion, beside, content, rng))
    if world.npc_count is not None and len(floor.npcs) < wanted:
        world.tell(Shortfall(of_npcs=True, wanted=wanted, placed=len(floor.npcs)))


def _companions(world: World, leader: NpcTemplate, rng: Rng) -> Iterator[NpcTemplate]:
    for group in leader.groups:
        template = world.content.npc.find(group.name) if group.name else leader
        for _ in range(group.count.roll(rng)):
            if not template or not claim_unique(world, template):
                break
            yield template


def add_objects(
    world: World,
    floor: Floor,
    brief: FloorSpec,
    entrances: Sequence[Cell],
    ground: Ground,
    placed: int,
    rng: Rng,
) -> None:
    """Puts objects on a new floor, whose vaults have `placed` some already."""
    content, depth, terrain = world.content, brief.depth, floor.terrain
    templates, always, sanctum = (
        content.objects,
        [*brief.required_objects],
        terrain.secrets.den_cells,
    )
    usual = dungeon_plan.object_dice(content, brief.region)
    wanted = _wanted(
        world.object_count,
        usual,
        placed * bool(always) + len(always) + bool(always and sanctum),
        rng,
    )

    # The rarer an object, the farther it lies from the straight way between the stairs.
    exits = grid.set_of(terrain.downs)
    beaten = grid.set_of(c for door in entrances for c in (door, *route(door, exits, terrain.open)))
    remoteness = [*rings(beaten, [terrain.open])]
    joined = reachable(grid.set_of(entrances), ground.way | ground.locks)
    free = ground.spots & ~terrain.stairs & ~grid.set_of([*entrances, *floor.piles])
    count = max(0, min(wanted - placed, grid.size(free)))
    fitting = content.pool(templates, depth, floor.region)
    pool = [index for index in fitting if index not in brief.withheld_objects]
    prize = (
        _prize(templates, pool, world.unique_objects_made, rng)
        if sanctum and count > len(always)
        else []
    )
    for index in islice(
        _draws(templates, pool, world.unique_objects_made, rng, prize + always), count
    ):
        remote = joined & grid.union(remoteness[len(remoteness) * templates[index].rarity // 150 :])
        if prize:
            remote, prize = sanctum, []
        cell = _pick(free, [remote & terrain.rooms, joined & terrain.rooms, joined], rng)
        free &= ~grid.only(cell)
        floor.add_items(cell, (Item.roll(world.new_id(), templates[index], rng),))
        placed += 1
    if world.object_count is not None and placed < wanted:
        world.tell(Shortfall(of_npcs=False, wanted=wanted, placed=placed))


def _prize(
    templates: Sequence[EntityTemplate], pool: list[int], met: list[int], rng: Rng
) -> list[int]:
    """Draws one of the rarest objects that could lie on a floor."""
    options = [index for index in pool if index not in met]
    rarest = sorted(options, key=lambda index: templates[index].spawn_weight)[:_PRIZES]
    return [rng.choice(rarest)] if rarest else []


def _draws(
    templates: Sequence[EntityTemplate],
    pool: Sequence[int],
    met: list[int],
    rng: Rng,
    due: Sequence[int] = (),
    withheld: Sequence[int] = (),
) -> Iterator[int]:
    """Yields indices while they last, the `due` ones first. Adds each unique one to `met`."""
    waiting, last_out = [*due], None
    while True:
        if (out := {*met, *withheld}) != last_out:
            pool, last_out = [index for index in pool if index not in out], out
            waiting = [index for index in waiting if index not in out]
            weights = [templates[index].spawn_weight for index in pool]
        if not pool and not waiting:
            return
        index = waiting.pop(0) if waiting else rng.weighted(pool, weights)
        if templates[index].unique:
            met.append(index)
        yield index


def _pick(free: Cells, preferences: Sequence[Cells], rng: Rng) -> Cell:
    """Picks a free cell from the first of the preferences that has one, or else any free cell."""
    options = next((free & cells for cells in preferences if free & cells), free)
    return grid.random_cell(options, rng)
