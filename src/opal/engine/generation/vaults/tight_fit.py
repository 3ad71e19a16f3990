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
from opal.core.geometry.moves import Moves
from opal.core.geometry.pathfinding import components, reachable
from opal.core.rng import Rng
from opal.engine.generation.floor_spec import AttemptError
from opal.engine.generation.vaults import placement
from opal.engine.generation.vaults.placement import Orientation, VaultSite
from opal.engine.model.map.terrain import moves_of
from opal.engine.tiles.classify import Passage, classify_tile

_MAX_SITES = 60  # That are tried for each orientation, of those where it overlaps no other vault.


def pack_vaults(content: Content, vaults: Sequence[VaultTemplate], rng: Rng) -> list[VaultSite]:
    """Returns a site for each vault, with all their ways in joinable, or raises AttemptError."""
    corner = rng.chance(1 / 2), rng.chance(1 / 2)
    order = rng.shuffled(vaults)
    if rng.chance(1 / 2):
        order = placement.largest_first(order)
    sites: list[VaultSite] = []
    for vault in order:
        taken = grid.union(site.footprint for site in sites)
        options = (
            site
            for orientation in rng.shuffled(placement.orientations_of(vault))
            for site in islice(_free_sites(vault, orientation, taken, *corner), _MAX_SITES)
        )
        site = next((each for each in options if _can_be_joined(content, [*sites, each])), None)
        if site is None or (len(vaults) > 1 and placement.is_whole_floor(vault)):
            raise AttemptError(vault.name, _no_room_reason(vault, vaults))
        sites.append(site)
    return sites


def _no_room_reason(vault: VaultTemplate, vaults: Sequence[VaultTemplate]) -> str:
    if others := [f'"{each.name}"' for each in vaults if each is not vault]:
        advice = "make them smaller, or give them DEPTHs with no floor in common"
        return f"there is no room for it beside {join_words(others)}; {advice}"
    return placement.NO_ROOM


def _free_sites(
    vault: VaultTemplate, turned: Orientation, taken: Cells, from_right: bool, from_bottom: bool
) -> Iterator[VaultSite]:
    """Yields the sites at which a vault is off the taken cells, column by column from a corner."""
    taken_xy = {*map(grid.xy, grid.members(taken))}
    lefts = reversed(turned.across) if from_right else turned.across
    tops = reversed(turned.down) if from_bottom else turned.down
    for left, top in product(lefts, tops):
        if taken_xy.isdisjoint((left + x, top + y) for x, y in turned.drawing):
            site = placement.site_at(vault, turned, left, top)
            if not site.footprint & taken:
                yield site


def space_around(sites: Sequence[VaultSite], moves: Moves) -> Cells:
    """Returns the space that some vaults open onto or, if all are sealed, its largest part."""
    mouths, outside = _outside(sites)
    return reachable(mouths, outside, moves) or grid.union(components(outside, moves)[:1])


def _can_be_joined(content: Content, sites: Sequence[VaultSite]) -> bool:
    """Says whether all the ways in could be joined, round the vaults or through them."""
    mouths, outside = _outside(sites)
    passable = outside | grid.union(_walkable(content, site) for site in sites)
    if not mouths:
        return True
    return not mouths & ~reachable(grid.only(grid.first(mouths)), passable, moves_of(content))


def _outside(sites: Sequence[VaultSite]) -> tuple[Cells, Cells]:
    """Returns the mouths of some vaults, and all the cells outside them that may be dug."""
    mouths = grid.set_of(mouth for site in sites for mouth in site.mouths)
    return mouths, INTERIOR & ~grid.union(site.reserved for site in sites) | mouths


def _walkable(content: Content, site: VaultSite) -> Cells:
    """Returns the cells of a vault that are sure to hold no wall and no harm."""
    blocked = [SOLID]
    for line in site.vault.legend:
        for option in line.options:
            if option.kind is LegendKind.TILE:
                traits = classify_tile(content, content.tile[option.name])
                if traits.harmful or traits.passage is Passage.WALL:
                    blocked.append(line.symbol)
    return site.drawn & ~site.cells(*blocked)
