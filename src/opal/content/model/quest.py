"""The quest of a pack: which PRIZE an exit needs, and on which floor each of them is."""

from collections.abc import Iterator

from opal.content.model.pack import Content
from opal.content.model.templates import ObjectTemplate, TileTemplate, VaultTemplate
from opal.content.model.vocabulary import LegendKind, ObjectType


def prize_for(content: Content, tile: TileTemplate) -> ObjectTemplate | None:
    """Returns the PRIZE that a tile NEEDS, if it needs one."""
    needed = content.obj.find(tile.needs)
    return needed if needed and needed.type is ObjectType.PRIZE else None


def vaults_holding(
    content: Content, thing: ObjectTemplate | TileTemplate
) -> Iterator[VaultTemplate]:
    """Yields the vaults with ALWAYS that are sure to hold a tile, or an object not on offer."""
    kind = LegendKind.TILE if isinstance(thing, TileTemplate) else LegendKind.OBJ
    wanted = {(kind, thing.name.casefold())}
    for vault in content.setting.vaults:
        if vault.always and any(
            {(option.kind, option.name.casefold()) for option in line.options} == wanted
            for line in vault.legend
            if not line.offers and line.symbol in "".join(vault.rows)
        ):
            yield vault


def guaranteed_floor(content: Content, thing: ObjectTemplate | TileTemplate) -> int | None:
    """Returns the one floor on which every game has an object or a tile, if there is one."""
    depths = {vault.depth for vault in vaults_holding(content, thing)}
    if isinstance(thing, ObjectTemplate) and thing.always:
        depths.add(thing.depth)
    floors = {end for depth in depths for end in (depth.first, depth.last or content.bottom)}
    return floors.pop() if len(floors) == 1 else None
