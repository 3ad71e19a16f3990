"""The plan that a seed makes for a whole dungeon: each floor's region, counts and fixed entries.

None of it depends on play, so it can be asked about any floor at any time.
"""

from collections.abc import Container, Sequence

from opal.content.model.dependencies import can_appear, is_way_to_win
from opal.content.model.pack import DEFAULT_BOSS_FLOOR, Content
from opal.content.model.spawn_pools import appears_in_region, indices_at_depth
from opal.content.model.templates import (
    NpcTemplate,
    ObjectTemplate,
    PlacedTemplate,
    RegionTemplate,
    VaultTemplate,
)
from opal.content.model.vocabulary import LAYOUT_BY_ABILITY, Layout, ObjectType, Stairs
from opal.core.dice import Dice
from opal.core.rng import Rng
from opal.engine.generation.floor_spec import FloorSpec
from opal.engine.generation.vaults.contents import named_in

_MAX_CANDIDATE_DEPTHS = 30
# The random streams that choose floors for ALWAYS. Other names would change what seeds generate.
_NPC_STREAM, _OBJECT_STREAM, _VAULT_STREAM = "always True", "always False", "always vault"


class DungeonPlan:
    """The floors to which a seed sends the lairs, and the entries with ALWAYS."""

    def __init__(self, content: Content, seed: str) -> None:
        self._content, self._seed = content, seed
        self._hosts = lair_hosts(content, seed)
        self._rejected_vaults = _rejected_vaults(content, seed)
        self._saved: dict[int, list[tuple[int, ...]]] = {}  # By depth, once asked for.
        # Each of these gives a depth by the index of an entry.
        self._objects = self._choose_depths(content.objects, _OBJECT_STREAM)
        vaults = self._choose_depths(content.setting.vaults, _VAULT_STREAM)
        self._vaults = {i: depth for i, depth in vaults.items() if i not in self._rejected_vaults}
        # A host comes only with its lair, unless other lairs have taken all the floors for that.
        self._npcs = {
            index: depth
            for index, depth in self._choose_depths(content.npcs, _NPC_STREAM).items()
            if not lair_layout(content.npcs[index])
            or (_has_lair(content, seed, index) and index not in self._hosts.values())
        }

    def floor_spec(self, depth: int, region: RegionTemplate, ups: int) -> FloorSpec:
        """Returns the specification of one floor."""
        content, all_vaults = self._content, self._content.setting.vaults
        npcs, objects, vaults = (
            [index for index, home in depths.items() if home == depth]
            for depths in (self._npcs, self._objects, self._vaults)
        )
        own_vaults = tuple(all_vaults[index] for index in vaults)
        spec = make_spec(content, depth, region, self._hosts.get(depth), own_vaults, npcs, objects)
        if depth not in self._saved:
            self._saved[depth] = self._saved_for_later(depth)
        saved_npcs, saved_objects = self._saved[depth]
        return spec._replace(
            ups=ups,
            withheld_npcs=saved_npcs,
            withheld_objects=saved_objects,
            withheld_vaults=self._rejected_vaults,
        )

    def _saved_for_later(self, depth: int) -> list[tuple[int, ...]]:
        """Returns the indices of the NPCs, and of the objects, that a floor is not to draw."""
        content, all_vaults = self._content, self._content.setting.vaults
        # A unique entry is saved for its own lair, or for a vault that is sure to come.
        later = (all_vaults[index] for index, home in self._vaults.items() if home > depth)
        saved = [each for vault in later for each in named_in(content, vault)]
        saved += [content.npcs[index] for home, index in self._hosts.items() if home > depth]
        if content.game.stairs is Stairs.DOWN:
            saved += self._ways_to_win_below(depth)
        return [
            tuple(i for i, e in enumerate(entries) if e.unique and any(e is s for s in saved))
            for entries in (content.npcs, content.objects)
        ]

    def _ways_to_win_below(self, depth: int) -> list[NpcTemplate | ObjectTemplate]:
        """Returns the bosses, prizes and other ways to win that are due on a deeper floor."""
        content = self._content
        due: list[NpcTemplate | ObjectTemplate] = []
        due += [npc for npc in content.npcs if (content.boss_floor(npc) or 0) > depth]
        due += [content.npcs[index] for index, home in self._npcs.items() if home > depth]
        due += [content.objects[index] for index, home in self._objects.items() if home > depth]
        return [entry for entry in due if is_way_to_win(content, entry)]

    def _choose_depths(self, templates: Sequence[PlacedTemplate], stream: str) -> dict[int, int]:
        """Picks a floor for each entry with ALWAYS: in its REGION, and a vault not in a lair."""
        content, seed, chosen = self._content, self._seed, {}
        for index, entry in enumerate(templates):
            if entry.always and (depths := candidate_depths(content, entry)):
                regions = {depth: region_at(content, seed, depth) for depth in depths}
                fit = [depth for depth in depths if appears_in_region(entry, regions[depth].name)]
                if isinstance(entry, VaultTemplate):
                    fit = [depth for depth in fit or depths if depth not in self._hosts] or fit
                if _comes_last(content, entry):
                    fit = [max(fit or depths)]
                chosen[index] = Rng(seed, f"{stream} {index}").choice(fit or depths)
        return chosen


def _comes_last(content: Content, entry: PlacedTemplate) -> bool:
    """Says whether an entry gets the deepest floor that it may, lest it be left behind for good."""
    return content.game.stairs is Stairs.DOWN and is_way_to_win(content, entry)


def make_spec(
    content: Content,
    depth: int,
    region: RegionTemplate,
    host: int | None,
    vaults: tuple[VaultTemplate, ...],
    npcs: Sequence[int],
    objects: Sequence[int],
) -> FloorSpec:
    """Specifies a floor with one way up, its bosses, and the entries that ALWAYS sends to it."""
    bosses = [index for index, npc in enumerate(content.npcs) if content.boss_floor(npc) == depth]
    if host is not None and host not in bosses:
        bosses.append(host)
    prizes = tuple(index for index in objects if content.objects[index].type is ObjectType.PRIZE)
    return FloorSpec(
        depth,
        region,
        ups=1,
        layout=None if host is None else lair_layout(content.npcs[host]),
        vaults=vaults,
        host=host,
        bosses=tuple(bosses),
        always_npcs=tuple(index for index in npcs if index not in bosses),
        required_objects=tuple(index for index in objects if index not in prizes),
        prizes=prizes,
    )


def regions_for(content: Content, depth: int) -> list[RegionTemplate]:
    """Returns the regions that a floor may have. Where none fits, any will do."""
    regions, cycle = content.setting.regions, content.game.cycle
    fit = indices_at_depth(regions, (depth - 1) % cycle + 1 if cycle else depth)
    return [regions[index] for index in fit] or [*regions]


def region_at(content: Content, seed: str, depth: int) -> RegionTemplate:
    """Draws the region of a floor."""
    regions = regions_for(content, depth)
    if len(regions) == 1:
        return regions[0]
    weights = [max(1, region.spawn_weight) for region in regions]
    return Rng(seed, f"region {depth}").weighted(regions, weights)


def npc_dice(content: Content, region: RegionTemplate, depth: int, sparse: bool = False) -> Dice:
    """Returns how many NPCs a floor has, unless -n says. On a `sparse` one the fewest is halved."""
    game = content.game
    dice = game.npcs if region.npcs is None else region.npcs
    least = dice.least
    if region.npcs is None and game.growth:
        least = max(least, min(least + depth // game.growth, game.crowd))
    return Dice(dice.base - dice.least + least // (2 if sparse else 1), dice.count, dice.sides)


def object_dice(content: Content, region: RegionTemplate) -> Dice:
    """Returns how many objects a floor has, unless -o says."""
    return content.game.objects if region.objects is None else region.objects


def candidate_depths(content: Content, template: PlacedTemplate) -> range:
    """Returns the floors among which one is chosen for an entry with ALWAYS."""
    first, last = template.depth.first, template.depth.last
    last = last or content.bottom or first + DEFAULT_BOSS_FLOOR - 1
    return range(first, 1 + min(last, content.bottom or last))[:_MAX_CANDIDATE_DEPTHS]


def one_of_groups(content: Content) -> dict[str, list[int]]:
    """Returns the indices of the vaults that share each ONEOF, and that can appear."""
    groups: dict[str, list[int]] = {}
    for index, vault in enumerate(content.setting.vaults):
        if vault.one_of and can_appear(vault):
            groups.setdefault(vault.one_of, []).append(index)
    return groups


def _rejected_vaults(content: Content, seed: str) -> tuple[int, ...]:
    """Draws one vault of each ONEOF, and returns the indices of the others."""
    rejected: list[int] = []
    for name, group in one_of_groups(content).items():
        chosen = Rng(seed, f"one of {name}").choice(group)
        rejected += [index for index in group if index != chosen]
    return tuple(rejected)


def lair_layout(npc: NpcTemplate) -> Layout | None:
    """Returns the layout of an NPC's lair, if it is a host: one that gets a floor to itself."""
    if npc.abilities.isdisjoint(LAYOUT_BY_ABILITY) or not can_appear(npc):
        return None
    return next(layout for ability, layout in LAYOUT_BY_ABILITY.items() if ability in npc.abilities)


def lair_depths(npc: NpcTemplate, bottom: int | None, taken: Container[int]) -> list[int]:
    """Returns the floors that could be a host's lair: the top and bottom only if no other can."""
    deepest = bottom or npc.depth.first + DEFAULT_BOSS_FLOOR
    depths = range(npc.depth.first, 1 + min(npc.depth.last or deepest, deepest))
    free = [depth for depth in depths[:DEFAULT_BOSS_FLOOR] if depth not in taken]
    return [depth for depth in free if depth not in (1, bottom)] or free


def lair_hosts(content: Content, seed: str) -> dict[int, int]:
    """Returns the index of the host of each lair, by its depth."""
    rng = Rng(seed, "lairs")
    hosts: dict[int, int] = {}
    for index, npc in enumerate(content.npcs):
        has_lair = lair_layout(npc) and _has_lair(content, seed, index)
        if has_lair and (depths := lair_depths(npc, content.bottom, hosts)):
            if _comes_last(content, npc):
                deepest = content.boss_floor(npc) or max(depths)
                depths = depths[-1:] if deepest in hosts else [deepest]
            hosts[rng.choice(depths)] = index
    return hosts


def _has_lair(content: Content, seed: str, index: int) -> bool:
    return Rng(seed, f"lair {index}").chance(content.npcs[index].lair_chance / 100)
