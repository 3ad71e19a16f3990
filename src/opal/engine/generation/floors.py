"""Makes the next floor, again and again until it can be finished.

If no try with the game's seed succeeds, the last resort is the same on every seed. `opal check`
makes that one for all that a floor may be due, and so knows that play will get a floor.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from opal.content.model import dependencies
from opal.content.model.pack import Content
from opal.content.model.templates import NO_DICE, ObjectTemplate, RegionTemplate
from opal.content.model.vocabulary import ObjectType
from opal.core.cache import per_content
from opal.core.errors import OpalError
from opal.core.geometry.grid import Cell
from opal.core.rng import Rng
from opal.engine.generation import dungeon_plan
from opal.engine.generation.features import stairs
from opal.engine.generation.floor_builder import BuiltFloor, Streams, build, fill
from opal.engine.generation.floor_spec import AttemptError, FloorSpec
from opal.engine.generation.vaults.contents import named_in
from opal.engine.model.terrain import TerrainMap
from opal.engine.model.tiles import Tiles
from opal.engine.model.world import World
from opal.engine.tiles.classify import Passage, classify_tile

MAX_ATTEMPTS = 30
_FAULTS_FORGIVEN = 2  # After which a floor does without a vault, if it may.
_LAST_RESORT = "last resort"  # Its seed.


class FloorError(OpalError):
    """A pack can't give a floor that can be finished, through the fault of one entry."""

    def __init__(self, brief: FloorSpec, flaw: AttemptError) -> None:
        self.vault, self.region, self.reason = flaw.vault, brief.region.name, flaw.reason
        culprit = f'the vault "{self.vault}"' if self.vault else f'the region "{self.region}"'
        super().__init__(f"floor {brief.depth} can't be made with {culprit}: {self.reason}")

    def __reduce__(self) -> tuple[object, ...]:
        """It comes back from a worker as its message."""
        return OpalError, self.args


def add_floor(world: World, start: Cell | None = None) -> Cell:
    """Adds the floor below the deepest, and returns where the player comes to it.

    Raises FloorError, and changes nothing, if the pack can't give one.
    """
    if error := known_failure(world):
        raise error.with_traceback(None)
    brief = _next_brief(world)
    # An inherited floor has no vaults and few tiles, so one that the game is won on is made afresh.
    places = (brief.region, *brief.vaults)
    if world.preset_terrains and not any(
        dependencies.is_way_to_win(world.content, each) for each in places
    ):
        built = _inherit(world, brief, start)
    else:
        try:
            built = make_floor(world, brief)
        except FloorError as failure:
            _failures(world.content)[_circumstances(world)] = failure
            raise
    del world.preset_terrains[:1]
    world.floors.append(built.floor)
    return built.entrance


def known_failure(world: World) -> FloorError | None:
    """Returns the error that the next floor has already given. A bot may try it on every turn."""
    return _failures(world.content).get(_circumstances(world))


@per_content
def _failures(content: Content) -> dict[object, FloorError]:
    return {}


def _circumstances(world: World) -> object:
    met = map(tuple, (world.unique_npcs_made, world.unique_objects_made, world.used_vaults))
    return (
        world.seed,
        len(world.floors),
        len(world.preset_terrains),
        world.npc_count,
        world.object_count,
        *met,
    )


def _is_prize(template: ObjectTemplate) -> bool:
    return template.type is ObjectType.PRIZE


def _next_brief(world: World) -> FloorSpec:
    depth = len(world.floors) + 1
    above = world.floors[-1].terrain.downs if world.floors else ()
    ups = max(1, min(stairs.MAX_STAIRS, len(above)))
    return floor_spec_for(
        world, depth, dungeon_plan.region_at(world.content, world.seed, depth), ups
    )


def floor_spec_for(world: World, depth: int, region: RegionTemplate, ups: int) -> FloorSpec:
    """Works out what the seed has in store for a floor."""
    content, fate = world.content, dungeon_plan.plan_dungeon(world.content, world.seed)
    npcs, vaults, hosts = content.npcs, content.setting.vaults, fate.hosts
    host, due = hosts.get(depth), dungeon_plan.due_on(depth, fate.bosses)
    due += [host] if host is not None and host not in due else []
    always, owed = dungeon_plan.due_on(depth, fate.npcs), dungeon_plan.due_on(depth, fate.objects)
    # What is unique is saved for its own floor, or for a vault that is sure to come.
    later = (vaults[index] for index, home in fate.vaults.items() if home > depth)
    kept = [each for vault in later for each in named_in(content, vault) if each.unique]
    kept += [npcs[index] for below, index in hosts.items() if below > depth and npcs[index].unique]
    withheld = {*map(id, kept)}
    return FloorSpec(
        depth,
        region,
        ups,
        layout=None if host is None else dungeon_plan.lair_layout(npcs[host]),
        vaults=tuple(vaults[index] for index in dungeon_plan.due_on(depth, fate.vaults)),
        host=host,
        bosses=tuple(due),
        always_npcs=tuple(i for i in always if i not in due),
        required_objects=tuple(index for index in owed if not _is_prize(content.objects[index])),
        prizes=tuple(index for index in owed if _is_prize(content.objects[index])),
        withheld_npcs=tuple(i for i, npc in enumerate(npcs) if id(npc) in withheld),
        withheld_objects=tuple(i for i, each in enumerate(content.objects) if id(each) in withheld),
    )


def _streams(seed: str, label: object, tries: int = 0) -> Streams:
    return lambda part: Rng(seed, f"{part} {label}" + (f" {tries}" if tries else ""))


def make_floor(world: World, brief: FloorSpec) -> BuiltFloor:
    """Makes a floor that can be finished, or raises FloorError. A failed try leaves no trace."""
    briefs = [brief, brief._replace(packed=True)] if brief.vaults else [brief]
    try:
        return _first_of(world, briefs, world.seed, brief.depth)
    except FloorError:
        return last_resort(world, brief)


def last_resort(world: World, brief: FloorSpec) -> BuiltFloor:
    """Does what `make_floor` does, in a way that neither the seed nor the floors above can spoil.

    The floor has one way up, and draws no vault, no key and nothing unique.
    """
    content, owed = world.content, (*brief.required_objects, *brief.prizes)
    npcs = (i for i, npc in enumerate(content.npcs) if npc.unique)
    objects = (i for i, each in enumerate(content.objects) if each.unique or content.is_key(each))
    brief = brief._replace(
        region=replace(brief.region, vaults=NO_DICE),
        ups=1,
        withheld_npcs=(*brief.withheld_npcs, *(i for i in npcs if i not in brief.required_npcs)),
        withheld_objects=(*brief.withheld_objects, *(i for i in objects if i not in owed)),
    )
    briefs = [brief._replace(packed=True), brief] if brief.vaults else [brief]
    return _first_of(world, briefs, _LAST_RESORT, "floor")


def _first_of(world: World, briefs: Sequence[FloorSpec], seed: str, label: object) -> BuiltFloor:
    """Makes the first of some briefs that can be made, or raises the error of the first."""
    errors = []
    for brief in briefs:
        try:
            return _keep_trying(world, brief, seed, label)
        except FloorError as error:
            errors.append(error)
    raise errors[0]


def _keep_trying(world: World, brief: FloorSpec, seed: str, label: object) -> BuiltFloor:
    lists: list[list[Any]]
    lists = [world.unique_npcs_made, world.unique_objects_made, world.used_vaults, world.events]
    lengths, last_id = [*map(len, lists)], world.last_id
    faults = Counter[str | None]()
    latest: dict[str | None, AttemptError] = {}
    for tries in range(MAX_ATTEMPTS):
        banned = [name for name, count in faults.items() if name and count > _FAULTS_FORGIVEN]
        try:
            return build(world, brief, banned, _streams(seed, label, tries))
        except AttemptError as flaw:
            faults[flaw.vault] += 1
            latest[flaw.vault] = flaw
            world.last_id = last_id
            for each, length in zip(lists, lengths, strict=True):
                del each[length:]
    raise FloorError(brief, latest[faults.most_common(1)[0][0]])


def _inherit(world: World, brief: FloorSpec, start: Cell | None) -> BuiltFloor:
    terrain, streams = world.preset_terrains[0], _streams(world.seed, brief.depth)
    if brief.depth == world.content.bottom:
        terrain.downs, terrain.secrets = (), terrain.secrets.at_bottom()
    else:
        stairs.ensure_way_down(terrain, terrain.ups[0] if start is None else start, streams("land"))
    entrances = terrain.ups if start is None else (start,)
    return BuiltFloor(fill(world, brief, terrain, entrances, (), streams), entrances[0])


def import_terrain(world: World, terrain: TerrainMap) -> TerrainMap:
    """Returns another game's terrain, with only those tiles that this one has and are harmless."""
    content, tiles = world.content, Tiles()
    for old, cells in terrain.tiles.cells.items():
        if (
            (tile := content.tile.find(old.name))
            and tile.layer is old.layer
            and not tile.takes_turns
        ):
            nature = classify_tile(content, tile)
            if nature.passage in (Passage.FREE, Passage.DOOR) and not nature.harmful:
                tiles.put(tile, cells, world.rng)
    return replace(terrain, tiles=tiles, vaults=())
