"""Every brief that a floor may be given, on any seed, as far as it bears on making the floor."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice, product
from typing import NamedTuple

from opal.content.model import dependencies
from opal.content.model.pack import Content
from opal.content.model.spawn_pools import appears_in_region
from opal.content.model.templates import (
    NamedTemplate,
    PlacedTemplate,
    RegionTemplate,
    TileTemplate,
    VaultTemplate,
)
from opal.content.model.vocabulary import ObjectType
from opal.engine.generation import dungeon_plan
from opal.engine.generation.floor_spec import FloorSpec

MAX_VAULT_SETS = 256  # Of the ALWAYS vaults that may share a floor.
_TOP_FLOORS = 30


class WorstCase(NamedTuple):
    """A brief, and the indices of the unique objects that have appeared before its floor."""

    brief: FloorSpec
    met_objects: tuple[int, ...] = ()


def find_worst_cases(content: Content) -> Iterator[WorstCase]:
    """Yields the hardest cases of each floor. Of those that differ only in depth, it gives one."""
    seen = set[object]()
    for depth in _depths(content):
        for region in dungeon_plan.regions_for(content, depth):
            for prospect in _on_floor(content, depth, region):
                brief = prospect.brief
                names = region.name, *(vault.name for vault in brief.vaults)
                owed = brief.host, brief.required_npcs, brief.required_objects, brief.prizes
                case = depth == 1, depth == content.bottom, names, owed, prospect.met_objects
                if case not in seen:
                    seen.add(case)
                    yield prospect


def _depths(content: Content) -> list[int]:
    """Returns the top floors, and any deeper one on which something is due or a region starts."""
    setting, bottom = content.setting, content.bottom
    depths = {*range(1, 1 + _TOP_FLOORS), *filter(None, map(content.boss_floor, content.npcs))}
    depths |= {region.depth.first + below for region in setting.regions for below in (0, 1)}
    for each in (*content.npcs, *content.objects, *setting.vaults):
        depths.update(dungeon_plan.candidate_depths(content, each) if each.always else ())
    for npc in filter(dungeon_plan.lair_layout, content.npcs):
        depths.update(dungeon_plan.lair_depths(npc, bottom, ()))
    return sorted({min(depth, bottom or depth) for depth in (*depths, bottom or 1)})


def _on_floor(content: Content, depth: int, region: RegionTemplate) -> Iterator[WorstCase]:
    """Yields, for each host and set of vaults, the fullest floor and that with the fewest keys."""

    def due(entries: Sequence[PlacedTemplate]) -> tuple[int, ...]:
        return tuple(i for i, each in enumerate(entries) if _may_come(content, each, depth, region))

    npcs, objects = content.npcs, content.objects
    bosses = tuple(i for i, npc in enumerate(npcs) if content.boss_floor(npc) == depth)
    prizes = tuple(i for i in due(objects) if objects[i].type is ObjectType.PRIZE)
    sure_prizes = tuple(i for i in prizes if _must_come(content, objects[i], depth, region))
    others = tuple(i for i in due(objects) if i not in prizes)
    hosts = [
        i for i, npc in enumerate(npcs) if dungeon_plan.lair_layout(npc) and depth in npc.depth
    ]
    for host, vaults in product([None, *hosts], _vault_sets(content, depth, region)):
        due_npcs = bosses if host is None or host in bosses else (*bosses, host)
        brief = FloorSpec(
            depth,
            region,
            ups=1,
            layout=None if host is None else dungeon_plan.lair_layout(npcs[host]),
            vaults=vaults,
            host=host,
            bosses=due_npcs,
            always_npcs=tuple(i for i in due(npcs) if i not in due_npcs),
            required_objects=others,
            prizes=prizes,
        )
        yield WorstCase(brief)
        yield WorstCase(brief._replace(prizes=sure_prizes), _keys_gone(content, brief))


def _may_come(content: Content, entry: PlacedTemplate, depth: int, region: RegionTemplate) -> bool:
    """Says whether ALWAYS may send an entry to a floor. Its REGION yields if no floor has that."""
    if not entry.always or depth not in (homes := dungeon_plan.candidate_depths(content, entry)):
        return False
    return appears_in_region(entry, region.name) or not any(
        all(_suits(content, entry, home)) for home in homes
    )


def _must_come(content: Content, entry: PlacedTemplate, depth: int, region: RegionTemplate) -> bool:
    """Says whether an entry that ALWAYS may send to a floor has no other to go to."""
    others = [home for home in dungeon_plan.candidate_depths(content, entry) if home != depth]
    if not appears_in_region(entry, region.name):
        return not others
    return not any(any(_suits(content, entry, home)) for home in others)


def _suits(content: Content, entry: PlacedTemplate, depth: int) -> list[bool]:
    """Says of each region that a floor may have whether an entry lives in it."""
    return [
        appears_in_region(entry, region.name) for region in dungeon_plan.regions_for(content, depth)
    ]


def _vault_sets(
    content: Content, depth: int, region: RegionTemplate
) -> Iterator[tuple[VaultTemplate, ...]]:
    """Yields the sets of vaults that a floor may be due, each in the order of the pack.

    Past the limit, it gives the fullest sets and the emptiest.
    """
    vaults, rivalries = content.setting.vaults, dungeon_plan.one_of_groups(content)
    alone = ([index] for index, vault in enumerate(vaults) if not vault.one_of)
    sure, unsure = list[list[int]](), list[list[int]]()  # Each list gives a floor one vault.
    for rivals in (*rivalries.values(), *alone):
        here = [i for i in rivals if _may_come(content, vaults[i], depth, region)]
        if here == rivals and all(_must_come(content, vaults[i], depth, region) for i in here):
            sure.append(here)
        elif here:
            unsure.append(here)

    def sets(sizes: Sequence[int]) -> Iterator[tuple[int, ...]]:
        groups = (some for size in sizes for some in combinations(unsure, size))
        return islice((each for some in groups for each in product(*sure, *some)), MAX_VAULT_SETS)

    emptiest, fullest_first = sets([0, 1]), sets(range(len(unsure), 1, -1))
    for indices in chain(emptiest, fullest_first):
        yield tuple(vaults[index] for index in sorted(indices))


def _keys_gone(content: Content, brief: FloorSpec) -> tuple[int, ...]:
    """Returns the unique objects that a lock needs, and that may have appeared before a floor."""
    needed = [content.obj.find(tile.needs) for tile in content.tiles]
    keys = [key for key in needed if key and key.artifact and key.type is not ObjectType.PRIZE]
    if not keys:
        return ()
    setting, kept = content.setting, dependencies.with_dependencies(content, brief.vaults)
    one_ofs = {vault.one_of for vault in brief.vaults} - {""}
    vaults = [v for v in setting.vaults if v not in brief.vaults and v.one_of not in one_ofs]
    objects = [each for each in content.objects if not (each.unique and each in kept)]
    drawn = [*filter(dependencies.can_appear, [*content.npcs, *objects, *vaults]), *setting.regions]
    above: list[NamedTemplate] = [each for each in drawn if each.depth.first < brief.depth]
    met = dependencies.with_dependencies(content, [*setting.players, *above])
    supplied = [content.obj.find(each.needs) for each in met if isinstance(each, TileTemplate)]
    return tuple(content.objects.index(key) for key in keys if key in met or key in supplied)
