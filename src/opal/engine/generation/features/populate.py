"""Chooses and places the NPCs and objects of a new floor, outside its vaults."""

from collections.abc import Iterator, Sequence
from itertools import islice

from opal.content.model.spawn_pools import spawn_pool
from opal.content.model.templates import EntityTemplate, NpcTemplate
from opal.core.dice import Dice
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells
from opal.core.geometry.pathfinding import rings, route
from opal.core.rng import Rng
from opal.engine.events import Shortfall
from opal.engine.generation import dungeon_plan
from opal.engine.generation.draft import Draft
from opal.engine.model.item import Item
from opal.engine.model.world import MAX_PER_FLOOR, World
from opal.engine.rules.spawn import claim_unique

SAFE_DISTANCE = 4  # NPCs start farther than this from where the player arrives.
_TREASURE_CHOICES = 3  # A lair's treasure is one of this many of the rarest objects.


def add_npcs(draft: Draft, rng: Rng) -> None:
    """Adds NPCs until the floor has its number, counting those of its vaults."""
    world, spec, floor, secrets = draft.world, draft.spec, draft.floor, draft.floor.terrain.secrets
    templates, host = world.content.npcs, spec.host
    in_vaults = [npc.template for npc in floor.npcs.values() if npc.template.unique]
    required = [index for index in spec.required_npcs if templates[index] not in in_vaults]
    dice = dungeon_plan.npc_dice(world.content, spec.region, spec.depth, secrets.sparse)
    least = len(spec.always_npcs) + bool(spec.bosses)
    wanted = _roll_count(world.npc_count, dice, world.content.mode.npcs, least, rng)

    by_distance = draft.by_distance
    joined, deepest = draft.joined, grid.union(by_distance[len(by_distance) * 3 // 4 :])
    far = ~grid.spread_by(draft.entrances, SAFE_DISTANCE)
    free = draft.ground.spots & ~draft.entrances & ~grid.set_of(floor.npc_at)
    space = len(floor.npcs) + grid.size(free)
    count = min(wanted, space)
    # The last group may take the floor over its usual count, but not over one that was asked for.
    limit = min(MAX_PER_FLOOR, space) if world.npc_count is None else count
    pool = spawn_pool(templates, spec.depth, floor.region)
    draws = _draws(templates, required, pool, world.unique_npcs_made, spec.withheld_npcs, rng)
    due = len(required)  # No group may take their places.
    while len(floor.npcs) < (limit if due else count) and (index := next(draws, None)) is not None:
        if secrets.den_cells and index == host:
            den, piles = secrets.den_cells, grid.set_of(floor.piles)
            beside_treasure = grid.spread_by(piles & den, 1) & ~piles
            cell, host = _pick_cell(free, [beside_treasure & den, den], rng), None
        elif templates[index].boss:
            cell = _pick_cell(free, [deepest & far, joined & far, joined], rng)
        else:
            cell = _pick_cell(free, [draft.area_for(templates[index]) & far, far], rng)
        free &= ~grid.only(cell)
        draft.add_npc(templates[index], cell, rng)
        due = max(0, due - 1)
        room = max(0, limit - due - len(floor.npcs))
        for follower in islice(_followers(world, templates[index], rng), room):
            beside = floor.nearest(cell, free & far or free, world.moves)
            assert beside is not None, "there are no more NPCs than free cells"
            free &= ~grid.only(beside)
            draft.add_npc(follower, beside, rng)
    if world.npc_count is not None and len(floor.npcs) < wanted:
        world.tell(Shortfall(of_npcs=True, wanted=wanted, placed=len(floor.npcs)))


def _followers(world: World, leader: NpcTemplate, rng: Rng) -> Iterator[NpcTemplate]:
    for group in leader.groups:
        template = world.content.npc.find(group.name) if group.name else leader
        for _ in range(group.count.roll(rng)):
            if not template or not claim_unique(world, template):
                break
            yield template


def add_objects(draft: Draft, placed: int, rng: Rng) -> None:
    """Adds objects until the floor has its number, counting those `placed` in its vaults."""
    world, floor, terrain = draft.world, draft.floor, draft.floor.terrain
    templates, made = world.content.objects, world.unique_objects_made
    required, den = [*draft.spec.required_objects], terrain.secrets.den_cells
    least = placed + len(required) + bool(den) if required else 0
    dice = dungeon_plan.object_dice(world.content, draft.spec.region)
    wanted = _roll_count(world.object_count, dice, world.content.mode.objects, least, rng)
    if placed >= wanted:
        return

    # The rarer an object, the farther it lies from the straight way between the stairs.
    downs = grid.set_of(terrain.downs)
    routes = (route(cell, downs, terrain.open) for cell in grid.members(draft.entrances))
    by_distance = [*rings(draft.entrances | grid.union(map(grid.set_of, routes)), [terrain.open])]
    free = draft.ground.spots & ~terrain.stairs & ~draft.entrances & ~grid.set_of(floor.piles)
    count = min(wanted - placed, grid.size(free))
    pool, treasure = draft.object_pool, []
    if den and count > len(required):
        rarest = sorted((i for i in pool if i not in made), key=lambda i: templates[i].spawn_weight)
        treasure = [rng.choice(rarest[:_TREASURE_CHOICES])] if rarest else []
    draws = _draws(templates, treasure + required, pool, made, (), rng)
    for number, index in enumerate(islice(draws, count)):
        joined = draft.area_for(templates[index])
        nearest = len(by_distance) * templates[index].rarity // 150
        remote = den if number < len(treasure) else joined & grid.union(by_distance[nearest:])
        cell = _pick_cell(free, [remote & terrain.rooms, joined & terrain.rooms, joined], rng)
        free &= ~grid.only(cell)
        floor.add_items(cell, (Item.roll(world.new_id(), templates[index], rng),))
        placed += 1
    if world.object_count is not None and placed < wanted:
        world.tell(Shortfall(of_npcs=False, wanted=wanted, placed=placed))


def _roll_count(asked: int | None, dice: Dice, percent: int, least: int, rng: Rng) -> int:
    """Returns the count asked for, or rolls one. It rolls anyway, so that later draws match."""
    rolled = min(MAX_PER_FLOOR, max(least, rng.scale(dice.roll(rng), percent)))
    return rolled if asked is None else asked


def _draws(
    templates: Sequence[EntityTemplate],
    first: list[int],
    pool: Sequence[int],
    made: list[int],
    withheld: Sequence[int],
    rng: Rng,
) -> Iterator[int]:
    """Yields the `first` indices, and then draws from a pool. Adds each unique one to `made`."""
    last_count = -1
    while True:
        if len(made) != last_count:  # The caller may have added to it as well.
            last_count, excluded = len(made), {*made, *withheld}
            first = [index for index in first if index not in excluded]
            pool = [index for index in pool if index not in excluded]
            weights = [templates[index].spawn_weight for index in pool]
        if not pool and not first:
            return
        index = first.pop(0) if first else rng.weighted(pool, weights)
        if templates[index].unique:
            made.append(index)
        yield index


def _pick_cell(free: Cells, preferences: Sequence[Cells], rng: Rng) -> Cell:
    """Picks a free cell from the first of the preferences that has one, or else any free cell."""
    options = next((free & cells for cells in preferences if free & cells), free)
    return grid.random_cell(options, rng)
