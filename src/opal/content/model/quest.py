"""What a pack asks the player to fetch, and where to bring it, as far as its entries tell."""

from collections.abc import Iterator

from opal.content.model.pack import Content
from opal.content.model.templates import Depth, ObjectTemplate, TileTemplate, VaultTemplate
from opal.content.model.vocabulary import LegendKind, ObjectType


def prize_for(content: Content, tile: TileTemplate) -> ObjectTemplate | None:
    """Returns the PRIZE that a tile NEEDS, if it needs one."""
    needed = content.obj.find(tile.needs)
    return needed if needed and needed.type is ObjectType.PRIZE else None


def vaults_holding(
    content: Content, thing: ObjectTemplate | TileTemplate
) -> Iterator[VaultTemplate]:
    """Yields the vaults with ALWAYS that are sure to hold an object or a tile, free of terms."""
    kind = LegendKind.TILE if isinstance(thing, TileTemplate) else LegendKind.OBJ
    wanted = {(kind, thing.name.casefold())}
    for vault in content.setting.vaults:
        drawn = (m for m in vault.legend if m.symbol in "".join(vault.rows) and not m.offers)
        if vault.always and any(
            {(f.kind, f.name.casefold()) for f in m.options} == wanted for m in drawn
        ):
            yield vault


def guaranteed_floor(content: Content, thing: ObjectTemplate | TileTemplate) -> int | None:
    """Returns the one floor on which every game has an object or a tile, if there is one."""
    depths: set[Depth] = {vault.depth for vault in vaults_holding(content, thing)}
    if isinstance(thing, ObjectTemplate) and thing.always:
        depths.add(thing.depth)
    floors = {end for depth in depths for end in (depth.first, depth.last or content.bottom)}
    return floors.pop() if len(floors) == 1 else None
