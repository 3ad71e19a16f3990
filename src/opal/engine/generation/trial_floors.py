"""Floors that are made outside any game: for `opal check`, and to show a vault in `opal map`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from opal.content.model.pack import Content
from opal.content.model.spawn_pools import appears_in_region
from opal.content.model.templates import NO_DICE, RegionTemplate, VaultTemplate
from opal.core.rng import Rng
from opal.engine.generation.dungeon_plan import DungeonPlan, candidate_depths, regions_for
from opal.engine.generation.floor_spec import FloorSpec
from opal.engine.generation.floors import FloorError, last_resort, make_floor
from opal.engine.generation.worst_cases import find_worst_cases
from opal.engine.model.actor import PLAYER_ID, Actor
from opal.engine.model.world import World

_SEEDS = ("first trial", "second trial")
_MAX_REGIONS_PER_VAULT = 3


def find_floor_errors(content: Content) -> list[FloorError]:
    """Returns one error for each region or vault that can't give a floor.

    It makes sample floors of each, and then the last resort of each worst case.
    """
    trials = [(make_floor, seed, spec, list[int]()) for seed, spec in _samples(content)]
    trials += [(last_resort, _SEEDS[0], *case) for case in find_worst_cases(content)]
    errors: dict[tuple[str | None, str | None], FloorError] = {}  # By vault, or else by region.
    for make, seed, spec, objects_made in trials:
        entries = {(None, spec.region.name), *((vault.name, None) for vault in spec.vaults)}
        if entries.isdisjoint(errors):  # Else it would only fail again, for the same cause.
            world = _blank_world(content, seed)
            world.unique_objects_made += objects_made
            try:
                make(world, spec)
            except FloorError as error:
                errors.setdefault((error.vault, None if error.vault else error.region), error)
    return [*errors.values()]


def preview_vault(
    content: Content, vault: VaultTemplate, seed: str, npcs: int | None, objects: int | None
) -> World:
    """Returns a world that is only one floor, with a vault on it. Raises FloorError."""
    world = _blank_world(content, seed)
    world.npc_count, world.object_count = npcs, objects
    spec = _vault_specs(content, DungeonPlan(content, seed), vault)[0]
    built = make_floor(world, spec)
    world.floors, world.floor, world.depth = [built.floor], built.floor, spec.depth
    world.player.cell = world.entrance = built.entrance
    return world


def _samples(content: Content) -> Iterator[tuple[str, FloorSpec]]:
    """Yields seeds and specs for each layout of each region, and for each vault by itself."""
    plans = {seed: DungeonPlan(content, seed) for seed in _SEEDS}
    for seed, region in product(_SEEDS, content.setting.regions):
        spec = plans[seed].floor_spec(region.depth.first, replace(region, vaults=NO_DICE), ups=2)
        for layout in dict.fromkeys(region.layouts):
            yield seed, spec._replace(layout=layout, vaults=(), host=None)
    for seed, vault in product(_SEEDS, content.setting.vaults):
        for spec in _vault_specs(content, plans[seed], vault):
            yield seed, spec._replace(bosses=(), always_npcs=(), required_objects=())


def _vault_specs(content: Content, plan: DungeonPlan, vault: VaultTemplate) -> list[FloorSpec]:
    """Specifies a floor with only this vault, at its first depth in some regions that it suits."""
    homes: dict[RegionTemplate, int] = {}
    for depth in candidate_depths(content, vault):
        for region in regions_for(content, depth):
            if appears_in_region(vault, region.name):
                homes.setdefault(region, depth)
    homes = homes or {regions_for(content, vault.depth.first)[0]: vault.depth.first}
    specs = (
        plan.floor_spec(depth, replace(region, vaults=NO_DICE), ups=min(2, depth))
        for region, depth in [*homes.items()][:_MAX_REGIONS_PER_VAULT]
    )
    return [spec._replace(layout=None, vaults=(vault,), host=None) for spec in specs]


def _blank_world(content: Content, seed: str) -> World:
    rng = Rng(seed, "play")
    return World(content, seed, rng, Actor.roll(PLAYER_ID, content.player(None), 0, content, rng))
