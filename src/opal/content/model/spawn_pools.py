"""The pools of entries that a floor draws from, by their DEPTH, REGION and RRTY."""

from collections.abc import Sequence

from opal.content.model.templates import EntityT, LegendOption, PlacedTemplate, WeightedTemplate
from opal.content.model.vocabulary import ANY, RARE

_RAREST_SHARE = 4  # RARE draws among this fraction of a pool: the rarest.


def indices_at_depth(templates: Sequence[WeightedTemplate], floor: int) -> list[int]:
    """Returns the indices that can be drawn at a depth. Below every DEPTH, the deepest go on."""
    depths = {index: each.depth for index, each in enumerate(templates) if each.spawn_weight}
    floor = min(floor, max((depth.last or floor for depth in depths.values()), default=0))
    return [index for index, depth in depths.items() if floor in depth]


def appears_in_region(template: PlacedTemplate, region: str) -> bool:
    """Says whether an entry may appear in the region of that name."""
    return not template.regions or region.casefold() in map(str.casefold, template.regions)


def spawn_pool(templates: Sequence[PlacedTemplate], depth: int, region: str) -> list[int]:
    """Returns the indices of the templates that can be drawn on a floor."""
    at_depth = indices_at_depth(templates, depth)
    return [index for index in at_depth if appears_in_region(templates[index], region)]


def matching_templates(option: LegendOption, pool: Sequence[EntityT]) -> list[EntityT]:
    """Returns those of a pool that ANY, RARE or a type of object stands for."""
    word = option.name.upper()
    if word == RARE:
        return sorted(pool, key=lambda each: each.spawn_weight)[: 1 + len(pool) // _RAREST_SHARE]
    return [each for each in pool if word in (ANY, getattr(each, "type", None))]
