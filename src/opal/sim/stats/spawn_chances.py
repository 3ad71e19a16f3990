"""The chance that each entry is on each floor, worked out from the generator's own weights."""

from collections.abc import Iterator, Sequence

from opal.content.model.pack import DEFAULT_BOSS_FLOOR, Content
from opal.content.model.spawn_pools import spawn_pool
from opal.content.model.templates import EntityTemplate, NpcTemplate
from opal.core.dice import Dice
from opal.engine.generation import dungeon_plan
from opal.engine.generation.vaults.contents import named_in
from opal.engine.model.world import MAX_PER_FLOOR

_MAX_FLOORS = 30
_MAX_COUNTS = 7  # Only so many of a floor's possible counts are tried, spread evenly.

Chances = list[tuple[EntityTemplate, dict[int, float]]]


def spawn_chances(content: Content, npcs: int | None, objects: int | None) -> dict[str, Chances]:
    """Returns the chances of the NPCs and of the objects, for some counts or the pack's own.

    They cover what the generator draws or owes, and not what a GROUP, a vault or play brings.
    """
    templates: list[EntityTemplate] = [*content.npcs, *content.objects]
    deepest = max((each.depth.last or each.depth.first for each in templates), default=1)
    floors = range(1, 1 + min(_MAX_FLOORS, content.bottom or max(DEFAULT_BOSS_FLOOR, deepest)))
    of_npcs = _chances(content, content.npcs, floors, npcs)
    of_objects = _chances(content, content.objects, floors, objects)
    for npc, (_, chances) in zip(content.npcs, of_npcs, strict=True):
        if dungeon_plan.lair_layout(npc) and npcs != 0:
            lairs = dungeon_plan.lair_depths(npc, content.bottom, taken=())
            only_in_lair = npc.unique or npc.always
            for floor, drawn in chances.items():
                in_lair = 1 / len(lairs) * npc.lair_chance / 100 if floor in lairs else 0.0
                chances[floor] = in_lair if only_in_lair else in_lair + (1 - in_lair) * drawn
    for vault in (each for each in content.setting.vaults if each.always):
        depths, held = dungeon_plan.candidate_depths(content, vault), [*named_in(content, vault)]
        rivals = len(dungeon_plan.one_of_groups(content).get(vault.one_of, [vault]))
        for template, chances in (*of_npcs, *of_objects):
            if template in held and (template.unique or not template.spawn_weight):
                for floor in floors:
                    chances[floor] = 1 / len(depths) / rivals if floor in depths else 0.0
    return {"npcs": of_npcs, "objects": of_objects}


def _cases(
    content: Content, floor: int, for_npcs: bool, fixed_count: int | None
) -> Iterator[tuple[str, int, float]]:
    """Yields each region and count that a floor may have, with the chance of that."""
    regions = dungeon_plan.regions_for(content, floor)
    total = sum(max(1, region.spawn_weight) for region in regions)
    for region in regions:
        if fixed_count is not None:
            dice, percent = Dice.constant(fixed_count), 100
        elif for_npcs:
            dice, percent = dungeon_plan.npc_dice(content, region, floor), content.mode.npcs
        else:
            dice, percent = dungeon_plan.object_dice(content, region), content.mode.objects
        counts = range(dice.least, dice.most + 1, 1 + (dice.most - dice.least) // _MAX_COUNTS)
        share = max(1, region.spawn_weight) / total / len(counts)
        for count in counts:
            fewer, rest = divmod(count * percent, 100)  # As `Rng.scale` has it.
            for scaled, odds in ((fewer, 1 - rest / 100), (fewer + 1, rest / 100)):
                if odds:
                    yield region.name, max(0, min(MAX_PER_FLOOR, scaled)), share * odds


def _chances(
    content: Content, templates: Sequence[EntityTemplate], floors: range, fixed_count: int | None
) -> Chances:
    """Estimates closely: a unique entry counts in the pool by the chance that it is yet unmet."""
    chances = [dict.fromkeys(floors, 0.0) for _ in templates]
    unmet = [1.0] * len(templates)
    for floor in floors:
        due = [i for i, each in enumerate(templates) if _is_boss_of(content, each, floor)]
        for region, count, share in _cases(content, floor, templates is content.npcs, fixed_count):
            pool = [*dict.fromkeys([*spawn_pool(templates, floor, region), *due])]
            for index, chance in _one_floor(templates, pool, due, unmet, count).items():
                chances[index][floor] += chance * share
            for index, template in enumerate(templates if count else ()):
                depths = dungeon_plan.candidate_depths(content, template) if template.always else ()
                if floor in depths:
                    chances[index][floor] += share / len(depths)
        for index, template in enumerate(templates):
            if template.unique:
                unmet[index] = max(0, unmet[index] - chances[index][floor])
    return [*zip(templates, chances, strict=True)]


def _is_boss_of(content: Content, template: EntityTemplate, floor: int) -> bool:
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
    """Returns the chance that each entry of a pool is among so many draws, after those due."""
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
