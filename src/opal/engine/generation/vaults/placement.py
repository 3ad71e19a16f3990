"""Finds a place in the rock for a vault, turns it to fit, and cuts it into the terrain."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from opal.content.model import vault_map
from opal.content.model.templates import VaultTemplate
from opal.content.model.vault_map import CORRIDOR, DOWN, SOLID, START, UP, WAY_IN
from opal.core.geometry import grid
from opal.core.geometry.grid import CARDINALS, HEIGHT, NOWHERE, WIDTH, Cell, Cells
from opal.core.rng import Rng
from opal.engine.model.map.terrain import BORDER, TerrainMap

NO_ROOM = "there is no room for it and for a corridor to each way in"
_MAX_TRIES = 30
_Drawing = dict[tuple[int, int], str]


class VaultSite(NamedTuple):
    """A vault in its place."""

    vault: VaultTemplate
    symbols: dict[str, Cells]
    drawn: Cells
    reserved: Cells  # The drawn cells, and the rock round its floor.
    mouths: list[Cell]  # The cell just outside each way in.

    def cells(self, *symbols: str) -> Cells:
        """Returns the cells that are drawn with any of some symbols."""
        return grid.union(self.symbols.get(symbol, NOWHERE) for symbol in symbols)

    @property
    def footprint(self) -> Cells:
        """The cells that no other vault may have."""
        return self.reserved | grid.set_of(self.mouths)


class Orientation(NamedTuple):
    """A vault's map, turned one way, and the shifts across and down that keep it on the floor."""

    drawing: _Drawing
    mouths: list[tuple[int, int]]
    across: range
    down: range


def is_whole_floor(vault: VaultTemplate) -> bool:
    """Says whether a vault is the whole of its floor: it has an arrival, and no way in."""
    drawn = "".join(vault.rows)
    return WAY_IN not in drawn and (UP in drawn or START in drawn)


def largest_first(vaults: Iterable[VaultTemplate]) -> list[VaultTemplate]:
    """Sorts vaults into the order in which they are most likely all to fit."""
    return sorted(vaults, key=lambda vault: -len("".join(vault.rows)))


def find_site(
    vault: VaultTemplate, others: Sequence[VaultSite], plots: Sequence[Cells], rng: Rng
) -> VaultSite | None:
    """Tries random places and orientations for a vault, until it is clear of some others.

    It tries a layout's plots first, if that has any.
    """
    if others and (is_whole_floor(vault) or is_whole_floor(others[0].vault)):
        return None
    taken = grid.spread_by(grid.union(site.reserved for site in others) & grid.INTERIOR, 2)
    orientations = orientations_of(vault)
    for plot in rng.shuffled(plots):
        for turned in rng.shuffled(orientations):
            site = _site_in_plot(vault, turned, plot, rng)
            if site and not site.footprint & taken:
                return site
    for _ in range(_MAX_TRIES if orientations else 0):
        turned = rng.choice(orientations)
        site = site_at(vault, turned, rng.choice(turned.across), rng.choice(turned.down))
        if not site.footprint & taken:
            return site
    return None


def _site_in_plot(
    vault: VaultTemplate, turned: Orientation, plot: Cells, rng: Rng
) -> VaultSite | None:
    """Returns a random site with a vault's floor in a plot, if it fits. Its walls may go round."""
    floor = [xy for xy, symbol in turned.drawing.items() if symbol not in (SOLID, WAY_IN)]
    x, y, width, height = grid.bounds(plot)
    lefts = [n for n in turned.across if all(x <= n + dx < x + width for dx, _ in floor)]
    tops = [n for n in turned.down if all(y <= n + dy < y + height for _, dy in floor)]
    return site_at(vault, turned, rng.choice(lefts), rng.choice(tops)) if lefts and tops else None


def orientations_of(vault: VaultTemplate) -> list[Orientation]:
    """Returns the ways in which a vault can be turned and mirrored, and still fit on a floor."""
    return _orientations(vault.rows, vault.fixed, is_whole_floor(vault))


@lru_cache(maxsize=16)  # Each attempt at a floor asks again.
def _orientations(rows: tuple[str, ...], fixed: bool, centred: bool) -> list[Orientation]:
    upright, found = vault_map.symbols_in(rows), []
    for way in range(1 if fixed else 8):
        drawing = _transformed(upright, way)
        mouths = _mouths(drawing)
        # Only solid rock may lie on the border, or beyond it.
        xs, ys = zip(*mouths, *(xy for xy in drawing if drawing[xy] != SOLID), strict=True)
        across, down = _shifts(xs, WIDTH, centred), _shifts(ys, HEIGHT, centred)
        if across and down:
            found.append(Orientation(drawing, mouths, across, down))
    return found


def _shifts(positions: Sequence[int], limit: int, centred: bool) -> range:
    """Returns the shifts along one axis that keep some positions inside the border."""
    shifts = range(1 - min(positions), limit - 1 - max(positions))
    middle = (len(shifts) - 1) // 2
    return shifts[middle : middle + 1] if centred else shifts


def _transformed(drawing: _Drawing, way: int) -> _Drawing:
    """Mirrors a drawing across, mirrors it down and swaps its axes, by the three bits of `way`."""
    turned = {}
    for (x, y), symbol in drawing.items():
        x, y = -x if way & 1 else x, -y if way & 2 else y
        turned[(y, x) if way & 4 else (x, y)] = symbol
    return turned


def _mouths(drawing: _Drawing) -> list[tuple[int, int]]:
    """For each way in, picks the undrawn cell beside it that has the fewest drawn neighbours."""

    def crowding(place: tuple[int, int]) -> int:
        return sum((place[0] + way.dx, place[1] + way.dy) in drawing for way in grid.Direction)

    mouths = []
    for (x, y), symbol in drawing.items():
        if symbol == WAY_IN:
            beside = [(x + side.dx, y + side.dy) for side in CARDINALS]
            mouths.append(min((xy for xy in beside if xy not in drawing), key=crowding))
    return mouths


def site_at(vault: VaultTemplate, orientation: Orientation, left: int, top: int) -> VaultSite:
    """Returns the site of a vault in one orientation, shifted across and down."""
    symbols: dict[str, Cells] = {}
    for (x, y), symbol in orientation.drawing.items():
        if 0 < left + x < WIDTH - 1 and 0 < top + y < HEIGHT - 1:
            cell = grid.cell_at(left + x, top + y)
            symbols[symbol] = symbols.get(symbol, NOWHERE) | grid.only(cell)
    drawn = grid.union(symbols.values())
    floor = drawn & ~symbols.get(SOLID, NOWHERE) & ~symbols.get(WAY_IN, NOWHERE)
    mouths = [grid.cell_at(left + x, top + y) for x, y in orientation.mouths]
    return VaultSite(vault, symbols, drawn, drawn | grid.spread(floor), mouths)


def with_vaults(terrain: TerrainMap, sites: Sequence[VaultSite], has_downs: bool) -> TerrainMap:
    """Returns a terrain with vaults cut into it, and with any stairs that they draw."""
    hardness, rooms, ups, downs = terrain.hardness, terrain.rooms, [], []
    for site in sites:
        floor = site.drawn & ~site.cells(SOLID)
        grid.fill(hardness, site.cells(SOLID), BORDER)
        grid.fill(hardness, floor, 0)
        rooms |= floor & ~site.cells(CORRIDOR, WAY_IN)
        ups += grid.members(site.cells(UP))
        if has_downs:
            downs += grid.members(site.cells(DOWN))
    vaults = tuple((site.vault.name, site.drawn) for site in sites)
    return TerrainMap(hardness, rooms, tuple(ups), tuple(downs), vaults=vaults)
