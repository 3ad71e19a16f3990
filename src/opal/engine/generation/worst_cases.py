"""The hardest specs that each floor may be given, on any seed, for `opal check` to try."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice, product

from opal.content.model.dependencies import can_appear, with_dependencies
from opal.content.model.pack import Content
from opal.content.model.spawn_pools import appears_in_region
from opal.content.model.templates import PlacedTemplate, RegionTemplate, TileTemplate, VaultTemplate
from opal.content.model.vocabulary import ObjectType
from opal.engine.generation import dungeon_plan
from opal.engine.generation.dungeon_plan import candidate_depths, lair_layout, regions_for
from opal.engine.generation.floor_spec import FloorSpec

_MAX_VAULT_SETS = 256  # Of the ALWAYS vaults that may share a floor.
_TOP_FLOORS = 30

WorstCase = tuple[FloorSpec, list[int]]  # With the unique objects made before it, by index.


def find_worst_cases(content: Content) -> Iterator[WorstCase]:
    """Yields the hardest cases of each floor. Of those that differ only in depth, it gives one."""
    seen = set[object]()
    for depth in _depths_to_try(content):
        for region in regions_for(content, depth):
            for spec, objects_made in _cases_of_floor(content, depth, region):
                required = spec.host, spec.required_npcs, spec.required_objects, spec.prizes
                position = depth == 1, depth == content.bottom
                key = position, region, spec.vaults, required, tuple(objects_made)
                if key not in seen:
                    seen.add(key)
                    yield spec, objects_made


def _depths_to_try(content: Content) -> list[int]:
    """Returns the top floors, and any deeper one on which something is due or a region starts."""
    setting, bottom = content.setting, content.bottom
    depths = {*range(1, 1 + _TOP_FLOORS), *filter(None, map(content.boss_floor, content.npcs))}
    depths |= {region.depth.first + below for region in setting.regions for below in (0, 1)}
    for entry in (*content.npcs, *content.objects, *setting.vaults):
        if entry.always:
            depths.update(candidate_depths(content, entry))
    for npc in filter(lair_layout, content.npcs):
        depths.update(dungeon_plan.lair_depths(npc, bottom, ()))
    return sorted({min(depth, bottom or depth) for depth in (*depths, bottom or 1)})


def _cases_of_floor(content: Content, depth: int, region: RegionTemplate) -> Iterator[WorstCase]:
    """Yields, for each host and set of vaults, the fullest floor and that with the fewest keys."""
    npcs, objects = (
        [i for i, entry in enumerate(entries) if _may_come(content, entry, depth, region)]
        for entries in (content.npcs, content.objects)
    )
    hosts = [i for i, npc in enumerate(content.npcs) if lair_layout(npc) and depth in npc.depth]
    for host, vaults in product([None, *hosts], _vault_sets(content, depth, region)):
        spec = dungeon_plan.make_spec(content, depth, region, host, vaults, npcs, objects)
        yield spec, []
        prizes = (i for i in spec.prizes if _must_come(content, content.objects[i], depth, region))
        yield spec._replace(prizes=tuple(prizes)), _keys_made_above(content, spec)


def _may_come(content: Content, entry: PlacedTemplate, depth: int, region: RegionTemplate) -> bool:
    """Says whether ALWAYS may send an entry to a floor. Its REGION yields if no floor has that."""
    if not entry.always or depth not in (depths := candidate_depths(content, entry)):
        return False
    sure_homes = (each for each in depths if all(_suits_regions(content, entry, each)))
    return appears_in_region(entry, region.name) or not any(sure_homes)


def _must_come(content: Content, entry: PlacedTemplate, depth: int, region: RegionTemplate) -> bool:
    """Says whether an entry that ALWAYS may send to a floor has no other to go to."""
    others = [each for each in candidate_depths(content, entry) if each != depth]
    if not appears_in_region(entry, region.name):
        return not others
    return not any(any(_suits_regions(content, entry, each)) for each in others)


def _suits_regions(content: Content, entry: PlacedTemplate, depth: int) -> list[bool]:
    """Says of each region that a floor may have whether an entry appears in it."""
    return [appears_in_region(entry, region.name) for region in regions_for(content, depth)]


def _vault_sets(
    content: Content, depth: int, region: RegionTemplate
) -> Iterator[tuple[VaultTemplate, ...]]:
    """Yields the sets of vaults that ALWAYS may send to a floor, each in the order of the pack.

    Past the limit, it gives the fullest sets and the emptiest.
    """
    vaults = content.setting.vaults
    alone = ([index] for index, vault in enumerate(vaults) if not vault.one_of)
    sure, unsure = list[list[int]](), list[list[int]]()  # Each list gives a floor one vault.
    for group in (*dungeon_plan.one_of_groups(content).values(), *alone):
        here = [i for i in group if _may_come(content, vaults[i], depth, region)]
        if here == group and all(_must_come(content, vaults[i], depth, region) for i in here):
            sure.append(here)
        elif here:
            unsure.append(here)

    def sets(sizes: Sequence[int]) -> Iterator[tuple[int, ...]]:
        groups = (some for size in sizes for some in combinations(unsure, size))
        return islice((each for some in groups for each in product(*sure, *some)), _MAX_VAULT_SETS)

    emptiest, fullest_first = sets([0, 1]), sets(range(len(unsure), 1, -1))
    for indices in chain(emptiest, fullest_first):
        yield tuple(vaults[index] for index in sorted(indices))


def _keys_made_above(content: Content, spec: FloorSpec) -> list[int]:
    """Returns the unique objects that a lock needs, and that may have appeared before a floor."""
    needed = [content.obj.find(tile.needs) for tile in content.tiles]
    keys = [key for key in needed if key and key.artifact and key.type is not ObjectType.PRIZE]
    if not keys:
        return []
    setting, withheld = content.setting, with_dependencies(content, spec.vaults)
    one_ofs = {vault.one_of for vault in spec.vaults} - {""}
    vaults = [v for v in setting.vaults if v not in spec.vaults and v.one_of not in one_ofs]
    objects = [each for each in content.objects if not (each.unique and each in withheld)]
    drawn = [*filter(can_appear, [*content.npcs, *objects, *vaults]), *setting.regions]
    above = [each for each in drawn if each.depth.first < spec.depth]
    made = with_dependencies(content, [*setting.players, *above])
    supplied = [content.obj.find(each.needs) for each in made if isinstance(each, TileTemplate)]
    return [content.objects.index(key) for key in keys if key in made or key in supplied]
