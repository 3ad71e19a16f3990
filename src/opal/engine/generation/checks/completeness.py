"""Checks that a new floor has all that its spec requires."""

from collections.abc import Iterator, Sequence

from opal.content.model.dependencies import is_way_to_win
from opal.content.model.templates import EntityTemplate, NamedTemplate
from opal.content.model.vault_map import WAY_IN
from opal.core.geometry.grid import NOWHERE
from opal.core.geometry.pathfinding import reachable
from opal.engine.generation.draft import Draft
from opal.engine.generation.floor_spec import AttemptError
from opal.engine.generation.vaults.placement import VaultSite, is_whole_floor


def check_complete(draft: Draft, sites: Sequence[VaultSite]) -> None:
    """Raises AttemptError if a vault is cut off, or there was no room for something required."""
    terrain, moves = draft.floor.terrain, draft.world.moves
    joined = reachable(draft.entrances, terrain.open, moves) if sites else NOWHERE
    for site in sites:
        if site.mouths and not site.cells(WAY_IN) & joined:
            raise AttemptError(site.vault.name, "no corridor leads to it from the arrival")
    missing = [*_missing_entities(draft)]
    if draft.spec.host is None and not any(is_whole_floor(site.vault) for site in sites):
        missing += _missing_exits(draft)
    if missing:
        culprit = sites[0].vault.name if sites else None
        raise AttemptError(culprit, f'there is no room left for "{missing[0].name}"')


def _missing_entities(draft: Draft) -> Iterator[NamedTemplate]:
    """Yields the required NPCs and objects that are missing, unless -n or -o excuses that."""
    world, spec, content = draft.world, draft.spec, draft.world.content
    npcs = spec.required_npcs if world.npc_count is None else ()
    objects = spec.prizes + (spec.required_objects if world.object_count is None else ())
    npcs_elsewhere = {*world.unique_npcs_made, *spec.withheld_npcs}
    objects_elsewhere = {*world.unique_objects_made, *spec.withheld_objects}
    required: list[EntityTemplate] = [content.npcs[i] for i in npcs if i not in npcs_elsewhere]
    required += [content.objects[i] for i in objects if i not in objects_elsewhere]
    present = {template for template, _ in draft.entities()}
    return (template for template in required if template not in present)


def _missing_exits(draft: Draft) -> Iterator[NamedTemplate]:
    """Yields the tiles that win the game, that the region is sure to have, and that are missing."""
    content, region = draft.world.content, draft.spec.region
    for feature in region.patches + region.veins + region.dots:
        tile = content.tile[feature.name]
        is_missing = feature.count.least > 0 and not draft.floor.terrain.tiles.of(tile)
        if is_missing and is_way_to_win(content, tile):
            yield tile
