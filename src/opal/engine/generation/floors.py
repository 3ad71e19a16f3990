"""Makes the next floor, again and again until it can be finished."""

from collections import Counter
from dataclasses import replace
from typing import Any

from opal.content.templates import NO_DICE, Doors, ObjectTemplate, RegionTemplate
from opal.content.words import ObjectType
from opal.core.errors import OpalError
from opal.core.grid import Cell
from opal.core.rng import Rng
from opal.core.text import capital
from opal.engine.events import Said
from opal.engine.generation import plan, stairs
from opal.engine.generation.brief import Brief, FlawError
from opal.engine.generation.building import Built, Streams, build, fill
from opal.engine.generation.vaults import named_in
from opal.engine.model.terrain import Terrain
from opal.engine.model.tiles import Tiles
from opal.engine.model.world import World
from opal.engine.steps.tile_nature import Passage, nature_of

MOST_TRIES = 30
_FAULTS_FORGIVEN = 2  # After which a floor does without a vault, if it may.


class FloorError(OpalError):
    """A pack can't give a floor that can be finished, through the fault of one entry."""

    def __init__(self, brief: Brief, flaw: FlawError) -> None:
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
    brief = _next_brief(world)
    if world.inherited:
        built = _inherit(world, _without_vaults(world, brief), start)
    else:
        built = make_floor(world, brief)
    world.floors.append(built.floor)
    return built.entrance


def add_playable_floor(world: World) -> None:
    """Adds the next floor. A game under way is not lost to a faulty pack: it gets a bare one."""
    try:
        add_floor(world)
    except FloorError as error:
        brief = _without_vaults(world, _next_brief(world))
        region = replace(brief.region, patches=(), veins=(), dots=(), doors=Doors(), vaults=NO_DICE)
        world.floors.append(make_floor(world, brief._replace(region=region)).floor)
        world.tell(Said(f"{capital(str(error))}. It is left bare."))


def _without_vaults(world: World, brief: Brief) -> Brief:
    """Leaves out the vaults that are due, though not a boss or a prize that one was to hold."""
    content = world.content
    named = [each for vault in brief.vaults for each in named_in(content, vault)]
    bosses = (i for i, npc in enumerate(content.npcs) if npc.boss and npc in named)
    prizes = (i for i, each in enumerate(content.objects) if _is_prize(each) and each in named)
    due = tuple(dict.fromkeys([*bosses, *brief.due_npcs]))
    return brief._replace(vaults=(), due_npcs=due, prizes=(*prizes, *brief.prizes))


def _is_prize(template: ObjectTemplate) -> bool:
    return template.type is ObjectType.PRIZE


def _next_brief(world: World) -> Brief:
    depth = len(world.floors) + 1
    above = world.floors[-1].terrain.downs if world.floors else ()
    ups = max(1, min(stairs.MOST_STAIRS, len(above)))
    return brief_for(world, depth, plan.region_at(world.content, world.seed, depth), ups)


def brief_for(world: World, depth: int, region: RegionTemplate, ups: int) -> Brief:
    """Works out what the seed has in store for a floor."""
    content, fate = world.content, plan.fate_of(world.content, world.seed)
    npcs, vaults, hosts = content.npcs, content.setting.vaults, fate.hosts
    host, due = hosts.get(depth), plan.due_on(depth, fate.bosses)
    due += [host] if host is not None and host not in due else []
    always, owed = plan.due_on(depth, fate.npcs), plan.due_on(depth, fate.objects)
    # What is unique is saved for its own floor, or for a vault that is sure to come.
    later = (vaults[index] for index, home in fate.vaults.items() if home > depth)
    kept = [each for vault in later for each in named_in(content, vault) if each.unique]
    kept += [npcs[index] for below, index in hosts.items() if below > depth and npcs[index].unique]
    withheld = {*map(id, kept)}
    return Brief(
        depth,
        region,
        ups,
        layout=None if host is None else plan.home_layout(npcs[host]),
        vaults=tuple(vaults[index] for index in plan.due_on(depth, fate.vaults)),
        host=host,
        due_npcs=tuple(due),
        always_npcs=tuple(i for i in always if i not in due and not plan.home_layout(npcs[i])),
        owed_objects=tuple(index for index in owed if not _is_prize(content.objects[index])),
        prizes=tuple(index for index in owed if _is_prize(content.objects[index])),
        withheld_npcs=tuple(i for i, npc in enumerate(npcs) if id(npc) in withheld),
        withheld_objects=tuple(i for i, each in enumerate(content.objects) if id(each) in withheld),
    )


def _streams(world: World, depth: int, tries: int = 0) -> Streams:
    return lambda part: Rng(world.seed, f"{part} {depth}" + f" {tries}" * bool(tries))


def make_floor(world: World, brief: Brief) -> Built:
    """Makes a floor that can be finished, or raises FloorError. A failed try leaves no trace."""
    lists: list[list[Any]]
    lists = [world.met_npcs, world.met_objects, world.met_vaults, world.events]
    lengths, last_id = [*map(len, lists)], world.last_id
    faults = Counter[str | None]()
    latest: dict[str | None, FlawError] = {}
    for tries in range(MOST_TRIES):
        banned = [name for name, count in faults.items() if name and count > _FAULTS_FORGIVEN]
        try:
            return build(world, brief, banned, _streams(world, brief.depth, tries))
        except FlawError as flaw:
            faults[flaw.vault] += 1
            latest[flaw.vault] = flaw
            world.last_id = last_id
            for each, length in zip(lists, lengths, strict=True):
                del each[length:]
    raise FloorError(brief, latest[faults.most_common(1)[0][0]])


def _inherit(world: World, brief: Brief, start: Cell | None) -> Built:
    terrain, streams = world.inherited.pop(0), _streams(world, brief.depth)
    if brief.depth == world.content.bottom:
        terrain.downs, terrain.secrets = (), terrain.secrets.at_bottom()
    else:
        stairs.ensure_way_down(terrain, terrain.ups[0] if start is None else start, streams("land"))
    entrances = terrain.ups if start is None else (start,)
    return Built(fill(world, brief, terrain, entrances, (), streams), entrances[0])


def handed_down(world: World, terrain: Terrain) -> Terrain:
    """Returns another game's terrain, with only those tiles that this one has and are harmless."""
    content, tiles = world.content, Tiles()
    for old, cells in terrain.tiles.cells.items():
        if (tile := content.tile.find(old.name)) and tile.layer is old.layer and not tile.restless:
            nature = nature_of(content, tile)
            if nature.passage in (Passage.FREE, Passage.DOOR) and not nature.harmful:
                tiles.put(tile, cells, world.rng)
    return replace(terrain, tiles=tiles, vaults=())
