"""Makes floors before a player does: of every region, with every vault, and every last resort."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, product
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.spawn_pools import appears_in_region
from opal.content.model.templates import NO_DICE, RegionTemplate, VaultTemplate
from opal.core.rng import Rng
from opal.engine.generation import dungeon_plan
from opal.engine.generation.floor_builder import BuiltFloor
from opal.engine.generation.floor_spec import FloorSpec
from opal.engine.generation.floors import FloorError, floor_spec_for, last_resort, make_floor
from opal.engine.generation.worst_cases import find_worst_cases
from opal.engine.model.actor import PLAYER_ID, Actor
from opal.engine.model.world import World

_SEEDS = ("first trial", "second trial")
_MOST_REGIONS = 3  # In which one vault is tried.


class _Trial(NamedTuple):
    """One floor to be made, and the way of making it."""

    make: Callable[[World, FloorSpec], BuiltFloor]
    world: World
    brief: FloorSpec


def find_floor_errors(content: Content) -> list[FloorError]:
    """Returns one error for each region or vault that can't give a floor."""
    found: dict[tuple[str | None, str | None], FloorError] = {}
    for make, world, brief in chain(_samples(content), _last_resorts(content)):
        entries = {(None, brief.region.name), *((vault.name, None) for vault in brief.vaults)}
        if entries.isdisjoint(found):  # Else it would only fail again, for the same cause.
            try:
                make(world, brief)
            except FloorError as error:
                found.setdefault((error.vault, None if error.vault else error.region), error)
    return [*found.values()]


def _samples(content: Content) -> Iterator[_Trial]:
    """Yields a floor for each layout of each region, and for each vault by itself."""
    for seed, region in product(_SEEDS, content.setting.regions):
        for layout in dict.fromkeys(region.layouts):
            world = _blank_world(content, seed)
            brief = floor_spec_for(
                world, region.depth.first, replace(region, vaults=NO_DICE), ups=2
            )
            yield _Trial(make_floor, world, brief._replace(layout=layout, vaults=(), host=None))
    for seed, vault in product(_SEEDS, content.setting.vaults):
        for region, depth in [*_homes(content, vault)][:_MOST_REGIONS]:
            world = _blank_world(content, seed)
            brief = _brief_with(world, vault, region, depth)
            alone = brief._replace(bosses=(), always_npcs=(), required_objects=())
            yield _Trial(make_floor, world, alone)


def _last_resorts(content: Content) -> Iterator[_Trial]:
    for brief, met_objects in find_worst_cases(content):
        world = _blank_world(content, _SEEDS[0])
        world.unique_objects_made += met_objects
        yield _Trial(last_resort, world, brief)


def preview_vault(
    content: Content, vault: VaultTemplate, seed: str, npcs: int | None, objects: int | None
) -> World:
    """Returns a world that is only one floor, with a vault on it. Raises FloorError."""
    world = _blank_world(content, seed)
    world.npc_count, world.object_count = npcs, objects
    region, depth = next(_homes(content, vault))
    built = make_floor(world, _brief_with(world, vault, region, depth))
    world.floors, world.floor, world.depth = [built.floor], built.floor, depth
    world.player.cell = world.entrance = built.entrance
    return world


def _blank_world(content: Content, seed: str) -> World:
    rng = Rng(seed, "play")
    return World(content, seed, rng, Actor.roll(PLAYER_ID, content.player(None), 0, content, rng))


def _homes(content: Content, vault: VaultTemplate) -> Iterator[tuple[RegionTemplate, int]]:
    """Yields each region that a vault may be in, with its first floor there, or else any one."""
    found: dict[str, tuple[RegionTemplate, int]] = {}
    for depth in dungeon_plan.candidate_depths(content, vault):
        for region in dungeon_plan.regions_for(content, depth):
            if appears_in_region(vault, region.name):
                found.setdefault(region.name, (region, depth))
    yield from found.values() or [
        (dungeon_plan.regions_for(content, vault.depth.first)[0], vault.depth.first)
    ]


def _brief_with(
    world: World, vault: VaultTemplate, region: RegionTemplate, depth: int
) -> FloorSpec:
    brief = floor_spec_for(world, depth, replace(region, vaults=NO_DICE), ups=1 + (depth > 1))
    return brief._replace(layout=None, vaults=(vault,), host=None)
