"""What a seed has in store for each depth: its region, its counts, and who is due there.

None of it depends on play, so it can be asked about any floor at any time.
"""

from collections.abc import Container, Sequence
from typing import NamedTuple

from opal.content.model.pack import DEFAULT_BOSS_FLOOR, Content
from opal.content.model.spawn_pools import appears_in_region, indices_at_depth
from opal.content.model.templates import NpcTemplate, PlacedTemplate, RegionTemplate, VaultTemplate
from opal.content.model.vocabulary import LAYOUT_BY_ABILITY, Layout
from opal.core.cache import recall_last
from opal.core.dice import Dice
from opal.core.rng import Rng

_MOST_CHOICES = 30  # Floors, for an entry that is in every game.


class DungeonPlan(NamedTuple):
    """The floors to which a seed has sent some entries. Each is given by its index."""

    hosts: dict[int, int]  # By floor: the NPC that has it to itself.
    bosses: dict[int, int]  # The floor of each, as are the next three, which have ALWAYS.
    npcs: dict[int, int]
    objects: dict[int, int]
    vaults: dict[int, int]
    passed_over: set[int]  # The vaults that have lost to another of their ONEOF.


@recall_last
def plan_dungeon(content: Content, seed: str) -> DungeonPlan:
    """Works out what a seed has in store. It takes a look at every entry, so once is enough."""
    hosted, losers = lair_hosts(content, seed), _passed_over(content, seed)
    bosses = {i: floor for i, npc in enumerate(content.npcs) if (floor := content.boss_floor(npc))}
    npcs, objects, vaults = (
        _floors_for_always(content, seed, templates, hosted)
        for templates in (content.npcs, content.objects, content.setting.vaults)
    )
    vaults = {index: floor for index, floor in vaults.items() if index not in losers}
    # A host comes only with its own floor, unless others have taken all that it could have.
    npcs = {
        index: floor
        for index, floor in npcs.items()
        if not lair_layout(content.npcs[index])
        or (_has_lair(content, seed, index) and index not in hosted.values())
    }
    return DungeonPlan(hosted, bosses, npcs, objects, vaults, losers)


def due_on(depth: int, floors: dict[int, int]) -> list[int]:
    """Returns the indices, in one of a fate's tables, whose floor this is."""
    return [index for index, floor in floors.items() if floor == depth]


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
    """Returns the floors among which one is chosen for an entry that is in every game."""
    first, last = template.depth.first, template.depth.last
    last = last or content.bottom or first + DEFAULT_BOSS_FLOOR - 1
    return range(first, 1 + min(last, content.bottom or last))[:_MOST_CHOICES]


def _floors_for_always(
    content: Content, seed: str, templates: Sequence[PlacedTemplate], hosted: Container[int]
) -> dict[int, int]:
    """Returns the floor of each template with ALWAYS that can have one, by its index."""
    floors = {}
    for index, template in enumerate(templates):
        if template.always and (homes := candidate_depths(content, template)):
            suited = [
                d for d in homes if appears_in_region(template, region_at(content, seed, d).name)
            ]
            kind: object = isinstance(template, NpcTemplate)
            if isinstance(template, VaultTemplate):
                kind = "vault"
                suited = [each for each in suited or homes if each not in hosted] or suited
            floors[index] = Rng(seed, f"always {kind} {index}").choice(suited or homes)
    return floors


def _passed_over(content: Content, seed: str) -> set[int]:
    losers: set[int] = set()
    for name, rivals in one_of_groups(content).items():
        losers |= {*rivals} - {Rng(seed, f"one of {name}").choice(rivals)}
    return losers


def one_of_groups(content: Content) -> dict[str, list[int]]:
    """Returns the indices of the vaults that share each ONEOF, and that can appear."""
    found: dict[str, list[int]] = {}
    for index, vault in enumerate(content.setting.vaults):
        if vault.one_of and (vault.always or vault.spawn_weight):
            found.setdefault(vault.one_of, []).append(index)
    return found


def lair_layout(npc: NpcTemplate) -> Layout | None:
    """Returns the layout of the floor that an NPC gets to itself, if it is such a host."""
    if npc.abilities.isdisjoint(LAYOUT_BY_ABILITY) or not (npc.spawn_weight or npc.always):
        return None
    return next(layout for ability, layout in LAYOUT_BY_ABILITY.items() if ability in npc.abilities)


def lair_depths(npc: NpcTemplate, bottom: int | None, taken: Container[int]) -> list[int]:
    """Returns the floors that could be a host's own. The top and the bottom are the last resort."""
    deepest = bottom or npc.depth.first + DEFAULT_BOSS_FLOOR
    span = range(npc.depth.first, 1 + min(npc.depth.last or deepest, deepest))
    free = [floor for floor in span[:DEFAULT_BOSS_FLOOR] if floor not in taken]
    return [floor for floor in free if floor not in (1, bottom)] or free


def _has_lair(content: Content, seed: str, index: int) -> bool:
    return Rng(seed, f"lair {index}").chance(content.npcs[index].lair_chance / 100)


def lair_hosts(content: Content, seed: str) -> dict[int, int]:
    """Returns, for each floor that has a host, the index of that NPC."""
    rng = Rng(seed, "lairs")
    floors: dict[int, int] = {}
    for index, npc in enumerate(content.npcs):
        is_due = lair_layout(npc) and _has_lair(content, seed, index)
        if is_due and (choices := lair_depths(npc, content.bottom, floors)):
            floors[rng.choice(choices)] = index
    return floors
