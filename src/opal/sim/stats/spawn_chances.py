"""The chance that each entry is on each floor, worked out from the generator's own weights."""

from collections.abc import Callable, Iterator, Sequence

from opal.content.model.pack import DEFAULT_BOSS_FLOOR, Content
from opal.content.model.spawn_pools import spawn_pool
from opal.content.model.templates import EntityTemplate, NpcTemplate, RegionTemplate
from opal.core.dice import Dice
from opal.engine.generation import dungeon_plan
from opal.engine.generation.vaults.contents import named_in
from opal.engine.model.world import MAX_PER_FLOOR

_MOST_FLOORS = 30
_MOST_COUNTS = 7  # Of those that a floor's dice can roll, spread evenly.

Chances = list[tuple[EntityTemplate, dict[int, float]]]
_Counts = Callable[[RegionTemplate, int], Dice]


def spawn_chances(content: Content, npcs: int | None, objects: int | None) -> dict[str, Chances]:
    """Covers what the generator draws or owes, and not what a GROUP, a vault or play brings."""
    templates: list[EntityTemplate] = [*content.npcs, *content.objects]
    deepest = max((each.depth.last or each.depth.first for each in templates), default=1)
    floors = range(1, 1 + min(_MOST_FLOORS, content.bottom or max(DEFAULT_BOSS_FLOOR, deepest)))

    def npc_counts(region: RegionTemplate, floor: int) -> Dice:
        return (
            dungeon_plan.npc_dice(content, region, floor) if npcs is None else Dice.constant(npcs)
        )

    def object_counts(region: RegionTemplate, _: int) -> Dice:
        return (
            dungeon_plan.object_dice(content, region) if objects is None else Dice.constant(objects)
        )

    of_npcs = _chances(content, content.npcs, floors, npc_counts)
    for npc, (_, chances) in zip(content.npcs, of_npcs, strict=True):
        if dungeon_plan.lair_layout(npc) and npcs != 0:
            homes = dungeon_plan.lair_depths(npc, content.bottom, taken=())
            for floor, drawn in chances.items():
                at_home = (floor in homes) / max(1, len(homes)) * npc.lair_chance / 100
                only_there = npc.unique or npc.always
                chances[floor] = at_home if only_there else at_home + (1 - at_home) * drawn
    found = {"npcs": of_npcs, "objects": _chances(content, content.objects, floors, object_counts)}
    for vault in (each for each in content.setting.vaults if each.always):
        depths, held = dungeon_plan.candidate_depths(content, vault), [*named_in(content, vault)]
        share = (
            1
            / max(1, len(depths))
            / len(dungeon_plan.one_of_groups(content).get(vault.one_of, [0]))
        )
        for template, chances in (pair for pairs in found.values() for pair in pairs):
            if template in held and (template.unique or not template.spawn_weight):
                chances.update({floor: (floor in depths) * share for floor in chances})
    return found


def _cases(content: Content, floor: int, counts_on: _Counts) -> Iterator[tuple[str, int, float]]:
    """Yields each region and count that a floor may have, with the chance of that."""
    regions = dungeon_plan.regions_for(content, floor)
    total = sum(max(1, region.spawn_weight) for region in regions)
    for region in regions:
        dice = counts_on(region, floor)
        counts = range(dice.least, dice.most + 1, 1 + (dice.most - dice.least) // _MOST_COUNTS)
        for count in counts:
            share = max(1, region.spawn_weight) / total / len(counts)
            yield region.name, max(0, min(MAX_PER_FLOOR, count)), share


def _chances(
    content: Content, templates: Sequence[EntityTemplate], floors: range, counts_on: _Counts
) -> Chances:
    """It is close, not exact: a unique entry counts in the pool by the chance that it is unmet."""
    result: Chances = [(each, dict.fromkeys(floors, 0.0)) for each in templates]
    unmet = [1.0] * len(templates)
    for floor in floors:
        due = [i for i, each in enumerate(templates) if _is_due(content, each, floor)]
        for region, count, share in _cases(content, floor, counts_on):
            pool = [*dict.fromkeys([*spawn_pool(templates, floor, region), *due])]
            for index, chance in _one_floor(templates, pool, due, unmet, count).items():
                result[index][1][floor] += chance * share
            for template, chances in result if count else ():
                if template.always and floor in (
                    homes := dungeon_plan.candidate_depths(content, template)
                ):
                    chances[floor] += share / len(homes)
        for index, template in enumerate(templates):
            if template.unique:
                unmet[index] = max(0, unmet[index] - result[index][1][floor])
    return result


def _is_due(content: Content, template: EntityTemplate, floor: int) -> bool:
    if not isinstance(template, NpcTemplate) or template.always:
        return False
    return content.boss_floor(template) == floor


def _one_floor(
    templates: Sequence[EntityTemplate],
    pool: list[int],
    due: list[int],
    unmet: list[float],
    count: int,
) -> dict[int, float]:
    absent = dict.fromkeys(pool, 1.0)
    for index in due[:count]:
        absent[index] = 0
    for _ in range(count - round(sum(unmet[index] for index in due[:count]))):
        weights = {
            i: templates[i].spawn_weight * (unmet[i] * absent[i] if templates[i].unique else 1)
            for i in pool
        }
        total = sum(weights.values())
        for index in pool:
            own = templates[index].spawn_weight
            absent[index] *= 1 - own / (total - weights[index] + own)
    return {index: unmet[index] * (1 - absent[index]) for index in pool}
