"""The chance that each entry is on each floor, worked out from the generator's own weights."""

from collections.abc import Callable, Sequence

from opal.content.templates import (
    DEFAULT_BOSS_FLOOR,
    Ability,
    Content,
    NpcTemplate,
    Template,
    fitting,
)
from opal.engine.generation.lair_carving import lair_choices
from opal.engine.generation.populate import USUAL_OBJECTS, usual_npcs

_MOST_FLOORS = 30

Chances = list[tuple[Template, dict[int, float]]]


def meeting_chances(content: Content, npcs: int | None, objects: int | None) -> dict[str, Chances]:
    templates: list[Template] = [*content.npcs, *content.objects]
    deepest = max((each.depth.last or each.depth.first for each in templates), default=1)
    floors = range(1, 1 + min(_MOST_FLOORS, content.bottom or max(DEFAULT_BOSS_FLOOR, deepest)))
    of_npcs = _chances(content.npcs, floors, lambda f: usual_npcs(f) if npcs is None else [npcs])
    for npc, (_, chances) in zip(content.npcs, of_npcs, strict=True):
        if Ability.LAIR in npc.abilities and npcs != 0:
            homes = lair_choices(npc, content.bottom, taken=())
            for floor, drawn in chances.items():
                at_home = (floor in homes) / max(1, len(homes))
                chances[floor] = at_home if npc.unique else at_home + (1 - at_home) * drawn
    return {
        "npcs": of_npcs,
        "objects": _chances(
            content.objects, floors, lambda _: USUAL_OBJECTS if objects is None else [objects]
        ),
    }


def _chances(
    templates: Sequence[Template], floors: range, counts_on: Callable[[int], Sequence[int]]
) -> Chances:
    """Close, not exact: a unique entry is counted in the pool by the
    chance that it is still to be met."""
    result: Chances = [(each, dict.fromkeys(floors, 0.0)) for each in templates]
    unmet = [1.0] * len(templates)
    for floor in floors:
        pool = fitting(templates, floor)
        counts = counts_on(floor)
        due = [i for i in pool if _is_due(templates[i], floor)]
        for count in counts:
            for index, chance in _one_floor(templates, pool, due, unmet, count).items():
                result[index][1][floor] += chance / len(counts)
        for index in pool:
            if templates[index].unique:
                unmet[index] = max(0, unmet[index] - result[index][1][floor])
    return result


def _is_due(template: Template, floor: int) -> bool:
    return isinstance(template, NpcTemplate) and template.boss and template.last_floor == floor


def _one_floor(
    templates: Sequence[Template], pool: list[int], due: list[int], unmet: list[float], count: int
) -> dict[int, float]:
    absent = dict.fromkeys(pool, 1.0)
    for index in due[:count]:
        absent[index] = 0
    for _ in range(count - round(sum(unmet[index] for index in due[:count]))):
        weights = {
            i: templates[i].frequency * (unmet[i] * absent[i] if templates[i].unique else 1)
            for i in pool
        }
        total = sum(weights.values())
        for index in pool:
            own = templates[index].frequency
            absent[index] *= 1 - own / (total - weights[index] + own)
    return {index: unmet[index] * (1 - absent[index]) for index in pool}
