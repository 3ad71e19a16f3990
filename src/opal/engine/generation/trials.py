"""Makes floors of every region and with every vault, to find a fault before a player does."""

from collections.abc import Iterator
from dataclasses import replace

from opal.content.pack import DEFAULT_BOSS_FLOOR, Content
from opal.content.pools import lives_in
from opal.content.templates import NO_DICE, RegionTemplate, VaultTemplate
from opal.core.rng import Rng
from opal.engine.generation import plan
from opal.engine.generation.floors import FloorError, add_floor, brief_for, make_floor
from opal.engine.model.actors import PLAYER_ID, Actor
from opal.engine.model.world import World

_SEEDS = ("first trial", "second trial")
_MOST_FLOORS = 30  # Of a whole game.
_MOST_REGIONS = 3  # In which one vault is tried.


def faults(content: Content) -> list[FloorError]:
    """Returns one error for each region or vault that can't give a floor."""
    found: dict[tuple[str | None, str | None], FloorError] = {}
    for seed in _SEEDS:
        for error in _errors(content, seed):
            found.setdefault((error.vault, None if error.vault else error.region), error)
    return [*found.values()]


def _errors(content: Content, seed: str) -> Iterator[FloorError]:
    for region in content.setting.regions:
        for layout in dict.fromkeys(region.layouts):
            world = _blank_world(content, seed)
            brief = brief_for(world, region.depth.first, replace(region, vaults=NO_DICE), ups=2)
            try:
                make_floor(world, brief._replace(layout=layout, vaults=(), host=None))
            except FloorError as error:
                yield error
    for vault in content.setting.vaults:
        for region, depth in [*_homes(content, vault)][:_MOST_REGIONS]:
            try:
                _place(_blank_world(content, seed), vault, region, depth)
            except FloorError as error:
                yield error
    if any(vault.always for vault in content.setting.vaults):  # Two may be due on one floor.
        world = _blank_world(content, seed)
        try:
            for _ in range(min(_MOST_FLOORS, content.bottom or DEFAULT_BOSS_FLOOR)):
                add_floor(world)
        except FloorError as error:
            yield error


def showing(
    content: Content, vault: VaultTemplate, seed: str, npcs: int | None, objects: int | None
) -> World:
    """Returns a world that is only one floor, with a vault on it. Raises FloorError."""
    world = _blank_world(content, seed)
    world.npc_count, world.object_count = npcs, objects
    _place(world, vault, *next(_homes(content, vault)))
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


def _place(world: World, vault: VaultTemplate, region: RegionTemplate, depth: int) -> None:
    brief = brief_for(world, depth, replace(region, vaults=NO_DICE), ups=1 + (depth > 1))
    built = make_floor(world, brief._replace(layout=None, vaults=(vault,), host=None))
    world.floors, world.floor, world.depth = [built.floor], built.floor, depth
    world.player.cell = world.entrance = built.entrance
