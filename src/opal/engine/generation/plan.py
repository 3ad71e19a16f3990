"""What a seed has in store for each depth: its region, its counts, and who is due there.

None of it depends on play, so it can be asked about any floor at any time.
"""

from collections.abc import Sequence

from opal.content.pack import DEFAULT_BOSS_FLOOR, Content
from opal.content.templates import NpcTemplate, RegionTemplate, Template, fitting
from opal.core.dice import Dice
from opal.core.rng import Rng

_MOST_CHOICES = 30  # Floors, for an entry that is in every game.


def regions_for(content: Content, depth: int) -> list[RegionTemplate]:
    """Returns the regions that a floor may have. Where none fits, any will do."""
    regions, cycle = content.setting.regions, content.game.cycle
    fit = fitting(regions, (depth - 1) % cycle + 1 if cycle else depth)
    return [regions[index] for index in fit] or [*regions]


def region_at(content: Content, seed: str, depth: int) -> RegionTemplate:
    """Draws the region of a floor."""
    regions = regions_for(content, depth)
    if len(regions) == 1:
        return regions[0]
    weights = [max(1, region.frequency) for region in regions]
    return Rng(seed, f"region {depth}").weighted(regions, weights)


def lives_in(template: Template, region: str) -> bool:
    """Says whether an entry may appear in the region of that name."""
    return not template.regions or region.casefold() in map(str.casefold, template.regions)


def pool_for(templates: Sequence[Template], depth: int, region: str) -> list[int]:
    """Returns the indices of the templates that can be drawn on a floor."""
    return [index for index in fitting(templates, depth) if lives_in(templates[index], region)]


def npc_dice(content: Content, region: RegionTemplate, depth: int, is_lair: bool = False) -> Dice:
    """Returns how many NPCs a floor has, unless -n says. In a lair the fewest is halved."""
    game = content.game
    dice = game.npcs if region.npcs is None else region.npcs
    least = dice.least
    if region.npcs is None and game.growth:
        least = max(least, min(least + depth // game.growth, game.crowd))
    return Dice(dice.base - dice.least + least // (2 if is_lair else 1), dice.count, dice.sides)


def object_dice(content: Content, region: RegionTemplate) -> Dice:
    """Returns how many objects a floor has, unless -o says."""
    return content.game.objects if region.objects is None else region.objects


def homes_of(content: Content, template: Template) -> range:
    """Returns the floors among which one is chosen for an entry that is in every game."""
    first, last = template.depth.first, template.depth.last
    last = last or content.bottom or first + DEFAULT_BOSS_FLOOR - 1
    return range(first, 1 + min(last, content.bottom or last))[:_MOST_CHOICES]


def always_on(content: Content, seed: str, templates: Sequence[Template], depth: int) -> list[int]:
    """Returns the indices of the templates with ALWAYS whose floor this is."""
    due = []
    for index, template in enumerate(templates):
        if template.always and depth in (homes := homes_of(content, template)):
            suited = [d for d in homes if lives_in(template, region_at(content, seed, d).name)]
            rng = Rng(seed, f"always {isinstance(template, NpcTemplate)} {index}")
            due += [index] * (rng.choice(suited or homes) == depth)
    return due
