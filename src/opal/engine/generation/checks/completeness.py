"""The test that a new floor has all that it is due."""

from collections.abc import Iterator, Sequence

from opal.content.model import dependencies
from opal.content.model.templates import EntityTemplate, NamedTemplate
from opal.content.model.vault_map import WAY_IN
from opal.core.geometry.grid import Cells
from opal.core.geometry.pathfinding import reachable
from opal.engine.generation.floor_spec import AttemptError, FloorSpec
from opal.engine.generation.vaults.placement import VaultSite, is_whole_floor
from opal.engine.model.floor import Floor
from opal.engine.model.world import World


def require(
    world: World, brief: FloorSpec, floor: Floor, entrances: Cells, sites: Sequence[VaultSite]
) -> None:
    """Raises FlawError if a vault is cut off, or the floor had no room for something it is due."""
    joined = reachable(entrances, floor.terrain.open)
    for site in sites:
        if site.mouths and not site.cells(WAY_IN) & joined:
            raise AttemptError(site.vault.name, "no corridor leads to it from the arrival")
    lacking = [*_lacking_entries(world, brief, floor)]
    if brief.host is None and not any(is_whole_floor(site.vault) for site in sites):
        lacking += _lacking_exits(world, brief, floor)
    if lacking:
        culprit = sites[0].vault.name if sites else None
        raise AttemptError(culprit, f'there is no room left for "{lacking[0].name}"')


def _lacking_entries(world: World, brief: FloorSpec, floor: Floor) -> Iterator[NamedTemplate]:
    """Yields the NPCs and objects that are due and missing, though neither -n nor -o is given."""
    content = world.content
    npcs = brief.required_npcs if world.npc_count is None else ()
    objects = brief.required_objects if world.object_count is None else ()
    npcs_elsewhere = {*world.unique_npcs_made, *brief.withheld_npcs}
    objects_elsewhere = {*world.unique_objects_made, *brief.withheld_objects}
    due: list[EntityTemplate] = [content.npcs[i] for i in npcs if i not in npcs_elsewhere]
    due += [content.objects[i] for i in (*brief.prizes, *objects) if i not in objects_elsewhere]
    here: list[EntityTemplate] = [npc.template for npc in floor.npcs.values()]
    here += [item.template for pile in floor.piles.values() for item in pile]
    return (each for each in due if each not in here)


def _lacking_exits(world: World, brief: FloorSpec, floor: Floor) -> Iterator[NamedTemplate]:
    """Yields the ways to win that the region is sure to strew, and that found no place."""
    content, region = world.content, brief.region
    for portion in region.patches + region.veins + region.dots:
        tile = content.tile[portion.name]
        is_missing = portion.count.least > 0 and not floor.terrain.tiles.of(tile)
        if is_missing and dependencies.is_way_to_win(content, tile):
            yield tile
