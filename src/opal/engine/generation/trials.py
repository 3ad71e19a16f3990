"""Makes floors before a player does: of every region, with every vault, and every last resort."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, product
from typing import NamedTuple

from opal.content.pack import Content
from opal.content.pools import lives_in
from opal.content.templates import NO_DICE, RegionTemplate, VaultTemplate
from opal.core.rng import Rng
from opal.engine.generation import plan
from opal.engine.generation.brief import Brief
from opal.engine.generation.building import Built
from opal.engine.generation.floors import FloorError, brief_for, last_resort, make_floor
from opal.engine.generation.prospects import prospects
from opal.engine.model.actors import PLAYER_ID, Actor
from opal.engine.model.world import World

_SEEDS = ("first trial", "second trial")
_MOST_REGIONS = 3  # In which one vault is tried.


class _Trial(NamedTuple):
    """One floor to be made, and the way of making it."""

    make: Callable[[World, Brief], Built]
    world: World
    brief: Brief


def faults(content: Content) -> list[FloorError]:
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
            brief = brief_for(world, region.depth.first, replace(region, vaults=NO_DICE), ups=2)
            yield _Trial(make_floor, world, brief._replace(layout=layout, vaults=(), host=None))
    for seed, vault in product(_SEEDS, content.setting.vaults):
        for region, depth in [*_homes(content, vault)][:_MOST_REGIONS]:
            world = _blank_world(content, seed)
            brief = _brief_with(world, vault, region, depth)
            alone = brief._replace(due_npcs=(), always_npcs=(), owed_objects=())
            yield _Trial(make_floor, world, alone)


def _last_resorts(content: Content) -> Iterator[_Trial]:
    for brief, met_objects in prospects(content):
        world = _blank_world(content, _SEEDS[0])
        world.met_objects += met_objects
        yield _Trial(last_resort, world, brief)


def showing(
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
    for depth in plan.homes_of(content, vault):
        for region in plan.regions_for(content, depth):
            if lives_in(vault, region.name):
                found.setdefault(region.name, (region, depth))
    yield from found.values() or [
        (plan.regions_for(content, vault.depth.first)[0], vault.depth.first)
    ]


def _brief_with(world: World, vault: VaultTemplate, region: RegionTemplate, depth: int) -> Brief:
    brief = brief_for(world, depth, replace(region, vaults=NO_DICE), ups=1 + (depth > 1))
    return brief._replace(layout=None, vaults=(vault,), host=None)
