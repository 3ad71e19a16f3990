"""Floors that are made outside any game: for `opal check`, and to show a vault in `opal map`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from opal.content.model.dependencies import is_way_to_win, with_dependencies
from opal.content.model.pack import Content
from opal.content.model.spawn_pools import appears_in_region
from opal.content.model.templates import (
    NO_DICE,
    ModeTemplate,
    NamedTemplate,
    NpcTemplate,
    ObjectTemplate,
    PlacedTemplate,
    PlayerTemplate,
    RegionTemplate,
    TileTemplate,
    VaultTemplate,
)
from opal.content.model.vocabulary import Layout
from opal.core.cache import per_content
from opal.core.rng import Rng
from opal.engine.generation.dungeon_plan import (
    DungeonPlan,
    candidate_depths,
    lair_layout,
    regions_for,
)
from opal.engine.generation.floor_builder import build_floor
from opal.engine.generation.floor_spec import AttemptError, FloorSpec
from opal.engine.generation.floors import FloorError, last_resort, make_floor
from opal.engine.generation.worst_cases import find_worst_cases
from opal.engine.model.actor import PLAYER_ID, Actor
from opal.engine.model.world import World

_SEEDS = ("first trial", "second trial")
_MAX_REGIONS_PER_VAULT = 3
# The quickest floor on which a vault can be tried: a small maze, with nothing else in it.
_BARE_REGION = RegionTemplate(
    name="", layouts=(Layout.MAZE,), area=100, loops=0, npcs=NO_DICE, objects=NO_DICE
)


class Mod(NamedTuple):
    """The entries by which a pack differs from a base whose floors are known to be sound."""

    entries: Sequence[NamedTemplate]
    replaced: Sequence[NamedTemplate]  # The base's namesakes of those.


class Trial(NamedTuple):
    """One floor to be made: a sample on some seed, or else the last resort of a worst case."""

    spec: FloorSpec
    seed: str | None = None
    objects_made: Sequence[int] = ()  # The unique ones, on the floors above.


def find_floor_errors(
    content: Content,
    mod: Mod | None = None,
    track: Callable[[Sequence[Trial]], Iterable[Trial]] = iter,
) -> list[FloorError]:
    """Returns one error for each region or vault that can't give a floor.

    It makes sample floors of each, and then the last resort of each worst case. Of a `mod`, it
    makes only those that may differ from the base's. `track` passes them on, to show progress.
    """
    content = _in_hardest_mode(content)
    trials = [Trial(spec, seed) for seed, spec in _samples(content)]
    trials += [Trial(spec, None, made) for spec, made in find_worst_cases(content)]
    if mod and not _changes_every_floor(content, mod):
        trials = [trial for trial in trials if _changes_floor(content, mod, trial.spec)]
    errors: dict[tuple[str | None, str | None], FloorError] = {}  # By vault, or else by region.
    for trial in track(trials):
        spec = trial.spec
        entries = {(None, spec.region.name), *((vault.name, None) for vault in spec.vaults)}
        # With an error already, it would only fail again, for the same cause.
        if entries.isdisjoint(errors) and (error := _error_of(content, trial)):
            errors.setdefault((error.vault, None if error.vault else error.region), error)
    return [*errors.values()]


def _in_hardest_mode(content: Content) -> Content:
    """Returns a pack with one mode: the fullest floors of any, and the triggers that all have."""
    if len(modes := content.modes) < 2:
        return content
    hardest = replace(
        modes[0],
        npcs=max(mode.npcs for mode in modes),
        objects=max(mode.objects for mode in modes),
        triggers=tuple(t for t in modes[0].triggers if all(t in mode.triggers for mode in modes)),
    )
    return replace(content, setting=replace(content.setting, modes=(hardest,)), mode_name="")


def _error_of(content: Content, trial: Trial) -> FloorError | None:
    spec, seed, objects_made = trial
    if seed and spec.vaults and _is_sound_vault(content, spec):
        return None
    world = _blank_world(content, seed or _SEEDS[0])
    world.unique_objects_made += objects_made
    try:
        (make_floor if seed else last_resort)(world, spec)
    except FloorError as error:
        return error
    return None


def _is_sound_vault(content: Content, spec: FloorSpec) -> bool:
    """Says whether one bare floor can stand for a vault's samples, and has been made.

    A region's tiles leave a way to each vault, so only its size, locks and exits matter.
    """
    region = spec.region
    if region.size or is_way_to_win(content, region) or _brings_keys(content, region):
        return False
    depth = spec.depth if spec.depth in (1, content.bottom) else 2  # The others are all alike.
    bare = FloorSpec(depth, _BARE_REGION, spec.ups, vaults=spec.vaults, prizes=spec.prizes)
    return _is_made_at_once(content, bare)


@per_content
def _is_made_at_once(content: Content, spec: FloorSpec) -> bool:
    seed = _SEEDS[0]
    try:
        build_floor(_blank_world(content, seed), spec, (), lambda stage: Rng(seed, stage))
    except AttemptError:
        return False
    return True


@per_content
def _brings_keys(content: Content, entry: NamedTemplate) -> bool:
    """Says whether an entry is a lock or a key, or can bring one."""
    return any(
        (isinstance(each, TileTemplate) and each.needs)
        or (isinstance(each, ObjectTemplate) and content.is_key(each))
        for each in with_dependencies(content, [entry])
    )


def _changes_every_floor(content: Content, mod: Mod) -> bool:
    """Says whether a mod may spoil a floor that has none of its entries."""
    return any(isinstance(old, PlacedTemplate) and old.always for old in mod.replaced) or any(
        isinstance(entry, PlayerTemplate | RegionTemplate)
        or (isinstance(entry, ModeTemplate) and max(entry.npcs, entry.objects) > 100)
        or (isinstance(entry, NpcTemplate) and lair_layout(entry))
        or is_way_to_win(content, entry)
        or _brings_keys(content, entry)
        for entry in (*mod.entries, *mod.replaced)
    )


def _changes_floor(content: Content, mod: Mod, spec: FloorSpec) -> bool:
    """Says whether a floor must have something that is a mod's, or that can bring such a thing."""
    roots: list[NamedTemplate] = [spec.region, *spec.vaults]
    roots += [content.npcs[index] for index in spec.required_npcs]
    roots += [content.objects[index] for index in (*spec.required_objects, *spec.prizes)]
    if mod.replaced and any(is_way_to_win(content, root) for root in roots):
        return True  # A puzzle may have lost the means to solve it.
    own = {(type(entry), entry.name.casefold()) for entry in mod.entries}
    return any(not own.isdisjoint(_names_brought_by(content, root)) for root in roots)


@per_content
def _names_brought_by(content: Content, entry: NamedTemplate) -> set[tuple[type, str]]:
    return {(type(each), each.name.casefold()) for each in with_dependencies(content, [entry])}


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
