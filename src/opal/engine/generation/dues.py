"""The test that a new floor has all that it is due."""

from collections.abc import Iterator, Sequence

from opal.content import leads
from opal.content.drawings import WAY_IN
from opal.content.templates import Named, Template
from opal.core.grid import Cells
from opal.core.paths import reachable
from opal.engine.generation.brief import Brief, FlawError
from opal.engine.generation.siting import Site, is_whole_floor
from opal.engine.model.floor import Floor
from opal.engine.model.world import World


def require(
    world: World, brief: Brief, floor: Floor, entrances: Cells, sites: Sequence[Site]
) -> None:
    """Raises FlawError if a vault is cut off, or the floor had no room for something it is due."""
    joined = reachable(entrances, floor.terrain.open)
    for site in sites:
        if site.mouths and not site.cells(WAY_IN) & joined:
            raise FlawError(site.vault.name, "no corridor leads to it from the arrival")
    lacking = [*_lacking_entries(world, brief, floor)]
    if brief.host is None and not any(is_whole_floor(site.vault) for site in sites):
        lacking += _lacking_exits(world, brief, floor)
    if lacking:
        culprit = sites[0].vault.name if sites else None
        raise FlawError(culprit, f'there is no room left for "{lacking[0].name}"')


def _lacking_entries(world: World, brief: Brief, floor: Floor) -> Iterator[Named]:
    """Yields the NPCs and objects that are due and missing, though neither -n nor -o is given."""
    content = world.content
    npcs = brief.owed_npcs if world.npc_count is None else ()
    objects = brief.owed_objects if world.object_count is None else ()
    npcs_elsewhere = {*world.met_npcs, *brief.withheld_npcs}
    objects_elsewhere = {*world.met_objects, *brief.withheld_objects}
    due: list[Template] = [content.npcs[i] for i in npcs if i not in npcs_elsewhere]
    due += [content.objects[i] for i in (*brief.prizes, *objects) if i not in objects_elsewhere]
    here: list[Template] = [npc.template for npc in floor.npcs.values()]
    here += [item.template for pile in floor.piles.values() for item in pile]
    return (each for each in due if each not in here)


def _lacking_exits(world: World, brief: Brief, floor: Floor) -> Iterator[Named]:
    """Yields the ways to win that the region is sure to strew, and that found no place."""
    content, region = world.content, brief.region
    for portion in region.patches + region.veins + region.dots:
        tile = content.tile[portion.name]
        is_missing = portion.count.least > 0 and not floor.terrain.tiles.of(tile)
        if is_missing and leads.is_way_to_win(content, tile):
            yield tile
