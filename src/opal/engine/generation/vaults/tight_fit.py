"""Fits large vaults onto one floor, by pushing each as far as it goes toward one corner."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from opal.content.model.pack import Content
from opal.content.model.templates import VaultTemplate
from opal.content.model.vault_map import SOLID
from opal.content.model.vocabulary import LegendKind
from opal.core.english import join_words
from opal.core.geometry import grid
from opal.core.geometry.grid import INTERIOR, Cells
from opal.core.geometry.pathfinding import components, reachable
from opal.core.rng import Rng
from opal.engine.generation.floor_spec import AttemptError
from opal.engine.generation.vaults.placement import (
    Orientation,
    VaultSite,
    is_whole_floor,
    orientations_of,
    site_at,
)
from opal.engine.tiles.classify import Passage, classify_tile

_MOST_PLACES = 60  # That are tried for each turn of a vault, of those where it overlaps no other.


def pack(content: Content, vaults: Sequence[VaultTemplate], rng: Rng) -> list[VaultSite]:
    """Returns a site for each vault, with a way between all their ways in, or raises FlawError."""
    from_right, from_bottom = rng.chance(1 / 2), rng.chance(1 / 2)
    order = rng.shuffled(vaults)
    if rng.chance(1 / 2):
        order.sort(key=lambda each: -len("".join(each.rows)))
    sites: list[VaultSite] = []
    for vault in order:
        options = (
            site
            for turn in rng.shuffled(orientations_of(vault))
            for site in islice(_clear(vault, turn, sites, from_right, from_bottom), _MOST_PLACES)
        )
        site = next((each for each in options if _are_joined(content, [*sites, each])), None)
        if site is None or (len(vaults) > 1 and is_whole_floor(vault)):
            raise _no_room(vault, vaults)
        sites.append(site)
    return sites


def _no_room(vault: VaultTemplate, vaults: Sequence[VaultTemplate]) -> AttemptError:
    if others := [f'"{each.name}"' for each in vaults if each is not vault]:
        advice = "make them smaller, or give them DEPTHs with no floor in common"
        return AttemptError(
            vault.name, f"there is no room for it beside {join_words(others)}; {advice}"
        )
    return AttemptError(vault.name, "there is no room for it and for a corridor to each way in")


def _clear(
    vault: VaultTemplate,
    turn: Orientation,
    others: Sequence[VaultSite],
    from_right: bool,
    from_bottom: bool,
) -> Iterator[VaultSite]:
    """Yields the sites at which a vault overlaps no other, column by column from a corner."""
    taken = grid.union(each.footprint for each in others)
    places = {*map(grid.xy, grid.members(taken))}
    drawing, across, down = turn
    columns = reversed(across) if from_right else across
    for left, top in product(columns, reversed(down) if from_bottom else down):
        if places.isdisjoint((left + x, top + y) for x, y in drawing):
            site = site_at(vault, drawing, left, top)
            if not site.footprint & taken:
                yield site


def _are_joined(content: Content, sites: Sequence[VaultSite]) -> bool:
    """Says whether all the ways in could be joined, round the vaults or through them."""
    mouths = grid.set_of(mouth for site in sites for mouth in site.mouths)
    if not mouths:
        return True
    way = _outside(sites) | grid.union(_walkable(content, site) for site in sites)
    return not mouths & ~reachable(grid.only(grid.first(mouths)), way)


def _outside(sites: Sequence[VaultSite]) -> Cells:
    mouths = grid.set_of(mouth for site in sites for mouth in site.mouths)
    return INTERIOR & ~grid.union(site.reserved for site in sites) | mouths


def _walkable(content: Content, site: VaultSite) -> Cells:
    """Returns the cells of a vault that are sure to hold no wall and no harm."""
    barred = [SOLID]
    for meaning in site.vault.legend:
        for filling in meaning.options:
            if filling.kind is LegendKind.TILE:
                nature = classify_tile(content, content.tile[filling.name])
                if nature.harmful or nature.passage is Passage.WALL:
                    barred.append(meaning.symbol)
    return grid.set_of(site.symbols) & ~site.cells(*barred)


def space_round(sites: Sequence[VaultSite]) -> Cells:
    """Returns the space that some vaults open onto or, if all are sealed, its largest part."""
    outside = _outside(sites)
    mouths = grid.set_of(mouth for site in sites for mouth in site.mouths)
    return reachable(mouths, outside) or grid.union(components(outside)[:1])
