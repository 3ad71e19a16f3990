"""Which entries a floor can draw, by their DEPTH, REGION and RRTY."""

from collections.abc import Sequence

from opal.content.templates import AnyTemplate, Drawn, Filling, Placed
from opal.content.words import ANY, RARE

_RAREST_SHARE = 4  # RARE draws among this fraction of what fits.


def fitting(templates: Sequence[Drawn], floor: int) -> list[int]:
    """Returns the indices of those that can be drawn on a floor.

    Below the last DEPTH, the deepest go on.
    """
    drawn = {index: each.depth for index, each in enumerate(templates) if each.frequency}
    floor = min(floor, max((depth.last or floor for depth in drawn.values()), default=0))
    return [index for index, depth in drawn.items() if floor in depth]


def lives_in(template: Placed, region: str) -> bool:
    """Says whether an entry may appear in the region of that name."""
    return not template.regions or region.casefold() in map(str.casefold, template.regions)


def pool_for(templates: Sequence[Placed], depth: int, region: str) -> list[int]:
    """Returns the indices of the templates that can be drawn on a floor."""
    return [index for index in fitting(templates, depth) if lives_in(templates[index], region)]


def suited(filling: Filling, pool: Sequence[AnyTemplate]) -> list[AnyTemplate]:
    """Returns those of a pool that ANY, RARE or a type of object stands for."""
    word = filling.name.upper()
    if word == RARE:
        return sorted(pool, key=lambda each: each.frequency)[: 1 + len(pool) // _RAREST_SHARE]
    return [each for each in pool if word in (ANY, getattr(each, "type", None))]
