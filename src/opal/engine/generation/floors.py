"""Adds the next floor to a world, trying again and again until one can be finished.

If no attempt with the game's seed succeeds, the last resort is the same on every seed. `opal check`
makes that one for every spec that a floor may have, and so knows that play will get a floor.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any

from opal.content.model.dependencies import is_way_to_win
from opal.content.model.pack import Content
from opal.content.model.templates import MAX_STAIRS, NO_DICE
from opal.core.cache import per_content
from opal.core.errors import OpalError
from opal.core.geometry.grid import Cell
from opal.core.rng import Rng
from opal.engine.generation.dungeon_plan import DungeonPlan, region_at
from opal.engine.generation.floor_builder import BuiltFloor, Streams, build_floor, reuse_terrain
from opal.engine.generation.floor_spec import AttemptError, FloorSpec
from opal.engine.model.map.terrain import TerrainMap
from opal.engine.model.map.tiles import Tiles
from opal.engine.model.world import World
from opal.engine.tiles.classify import Passage, classify_tile

MAX_ATTEMPTS = 30
_MAX_FAILURES_PER_VAULT = 2  # After more, a floor does without the vault, if it may.
_LAST_RESORT_SEED = "last resort"


class FloorError(OpalError):
    """A pack can't give a floor that can be finished, through the fault of one entry."""

    def __init__(self, spec: FloorSpec, error: AttemptError) -> None:
        self.vault, self.region, self.reason = error.vault, spec.region.name, error.reason
        culprit = f'the vault "{self.vault}"' if self.vault else f'the region "{self.region}"'
        super().__init__(f"floor {spec.depth} can't be made with {culprit}: {self.reason}")

    def __reduce__(self) -> tuple[object, ...]:
        """Sends only the message back from a worker process."""
        return OpalError, self.args


def add_floor(world: World, start: Cell | None = None) -> Cell:
    """Adds the floor below the deepest, and returns where the player comes to it.

    Raises FloorError, and changes nothing, if the pack can't give one.
    """
    if error := known_failure(world):
        raise error.with_traceback(None)
    content, depth = world.content, len(world.floors) + 1
    stairs_above = world.floors[-1].terrain.downs if world.floors else ()
    ups, region = max(1, min(MAX_STAIRS, len(stairs_above))), region_at(content, world.seed, depth)
    spec = DungeonPlan(content, world.seed).floor_spec(depth, region, ups)
    # A preset terrain has no vaults and few tiles, so a floor that the game is won on is made anew.
    if world.preset_terrains and not any(is_way_to_win(content, e) for e in (region, *spec.vaults)):
        streams = _streams(world.seed, depth)
        built = reuse_terrain(world, spec, world.preset_terrains[0], start, streams)
    else:
        try:
            built = make_floor(world, spec)
        except FloorError as failure:
            _failures(content)[_failure_key(world)] = failure
            raise
    del world.preset_terrains[:1]
    world.floors.append(built.floor)
    return built.entrance


def known_failure(world: World) -> FloorError | None:
    """Returns the error that the next floor has already given. A bot may try it on every turn."""
    return _failures(world.content).get(_failure_key(world))


@per_content
def _failures(content: Content) -> dict[object, FloorError]:
    return {}


def _failure_key(world: World) -> object:
    """Returns all of a world that its next floor depends on."""
    used = map(tuple, (world.unique_npcs_made, world.unique_objects_made, world.used_vaults))
    counts = len(world.floors), len(world.preset_terrains), world.npc_count, world.object_count
    return world.seed, *counts, *used


def make_floor(world: World, spec: FloorSpec) -> BuiltFloor:
    """Makes a floor with its vaults scattered, or else packed, or else as the last resort."""
    for each in [spec, spec._replace(packed=True)] if spec.vaults else [spec]:
        with suppress(FloorError):
            return _retry(world, each, world.seed, spec.depth)
    return last_resort(world, spec)


def last_resort(world: World, spec: FloorSpec) -> BuiltFloor:
    """Makes a floor in a way that neither the seed nor the floors above can spoil.

    The floor has one way up, and draws no vault, no key and nothing unique. Raises FloorError.
    """
    content, required = world.content, (*spec.required_objects, *spec.prizes)
    npcs = (i for i, npc in enumerate(content.npcs) if npc.unique)
    objects = (i for i, each in enumerate(content.objects) if each.unique or content.is_key(each))
    spec = spec._replace(
        region=replace(spec.region, vaults=NO_DICE),
        ups=1,
        withheld_npcs=(*spec.withheld_npcs, *(i for i in npcs if i not in spec.required_npcs)),
        withheld_objects=(*spec.withheld_objects, *(i for i in objects if i not in required)),
    )
    errors = []
    for each in [spec._replace(packed=True), spec] if spec.vaults else [spec]:
        try:
            return _retry(world, each, _LAST_RESORT_SEED, "floor")
        except FloorError as error:
            errors.append(error)
    raise errors[0]


def _retry(world: World, spec: FloorSpec, seed: str, label: object) -> BuiltFloor:
    """Attempts a floor until it succeeds, and undoes what each failure did to the world."""
    records: list[list[Any]]
    records = [world.unique_npcs_made, world.unique_objects_made, world.used_vaults, world.events]
    lengths, last_id = [*map(len, records)], world.last_id
    failures = Counter[str | None]()  # By the vault that is blamed.
    latest: dict[str | None, AttemptError] = {}
    for attempt in range(MAX_ATTEMPTS):
        banned = [name for name, n in failures.items() if name and n > _MAX_FAILURES_PER_VAULT]
        try:
            return build_floor(world, spec, banned, _streams(seed, label, attempt))
        except AttemptError as error:
            failures[error.vault] += 1
            latest[error.vault] = error
            world.last_id = last_id
            for record, length in zip(records, lengths, strict=True):
                del record[length:]
    raise FloorError(spec, latest[failures.most_common(1)[0][0]])


def _streams(seed: str, label: object, attempt: int = 0) -> Streams:
    return lambda stage: Rng(seed, f"{stage} {label} {attempt}" if attempt else f"{stage} {label}")


def import_terrain(world: World, terrain: TerrainMap) -> TerrainMap:
    """Returns another game's terrain, with only those tiles that this one has and are harmless."""
    tiles = Tiles()
    for old, cells in terrain.tiles.cells.items():
        tile = world.content.tile.find(old.name)
        if tile and tile.layer is old.layer and not (tile.takes_turns or tile.hidden):
            traits = classify_tile(world.content, tile)
            if traits.passage in (Passage.FREE, Passage.DOOR) and not traits.harmful:
                tiles.put(tile, cells, world.rng)
    return replace(terrain, tiles=tiles, vaults=())
