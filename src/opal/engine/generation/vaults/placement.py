"""Finds a place in the rock for a vault, turns it to fit, and cuts it into the terrain."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from opal.content.model import vault_map
from opal.content.model.templates import VaultTemplate
from opal.content.model.vault_map import CORRIDOR, DOWN, SOLID, START, UP, WAY_IN
from opal.core.geometry import grid
from opal.core.geometry.grid import CARDINALS, HEIGHT, WIDTH, Cell, Cells
from opal.core.rng import Rng
from opal.engine.model.terrain import BORDER, TerrainMap

_TRIES = 30
_Drawing = dict[tuple[int, int], str]


class VaultSite(NamedTuple):
    """A vault in its place."""

    vault: VaultTemplate
    symbols: dict[Cell, str]
    reserved: Cells  # What it draws, and the rock round its floor.
    mouths: list[Cell]  # Just outside each way in.

    def cells(self, *symbols: str) -> Cells:
        """Returns the cells that are drawn with any of some symbols."""
        return grid.set_of(cell for cell, symbol in self.symbols.items() if symbol in symbols)

    @property
    def footprint(self) -> Cells:
        """The cells that no other vault may have."""
        return self.reserved | grid.set_of(self.mouths)


class Orientation(NamedTuple):
    """A vault's map, turned one way, and the shifts across and down that keep it on the floor."""

    drawing: _Drawing
    across: range
    down: range


def is_whole_floor(vault: VaultTemplate) -> bool:
    """Says whether a vault is the whole of its floor: one arrives in it, and it has no way in."""
    drawn = "".join(vault.rows)
    return WAY_IN not in drawn and (UP in drawn or START in drawn)


def find_site(vault: VaultTemplate, others: Sequence[VaultSite], rng: Rng) -> VaultSite | None:
    """Tries places, each with the vault turned and mirrored at random unless it is FIXED."""
    taken = grid.spread_by(grid.union(site.reserved for site in others) & grid.INTERIOR, 2)
    turns = orientations_of(vault)
    for _ in range(_TRIES if turns else 0):
        drawing, across, down = rng.choice(turns)
        site = site_at(vault, drawing, rng.choice(across), rng.choice(down))
        if not site.footprint & taken:
            return site
    return None


def orientations_of(vault: VaultTemplate) -> Sequence[Orientation]:
    """Returns the ways in which a vault can be turned and mirrored, and still fit on a floor."""
    return _turns(vault.rows, 1 if vault.fixed else 8, is_whole_floor(vault))


@lru_cache(maxsize=16)  # Each try at a floor asks again.
def _turns(rows: tuple[str, ...], ways: int, centred: bool) -> Sequence[Orientation]:
    upright = vault_map.symbols_in(rows)
    turned = [_turned(upright, way) for way in range(ways)]
    turns = [Orientation(each, *_room_for(each, centred)) for each in turned]
    return [turn for turn in turns if turn.across and turn.down]


def _turned(drawing: _Drawing, way: int) -> _Drawing:
    """The three bits of `way` say whether to mirror across, mirror down, and swap the axes."""
    turned = {}
    for (x, y), symbol in drawing.items():
        x, y = -x if way & 1 else x, -y if way & 2 else y
        turned[(y, x) if way & 4 else (x, y)] = symbol
    return turned


def _mouths(drawing: _Drawing) -> list[tuple[int, int]]:
    """For each way in, picks the undrawn cell beside it that has the fewest drawn neighbours."""

    def crowding(place: tuple[int, int]) -> int:
        return sum((place[0] + way.dx, place[1] + way.dy) in drawing for way in grid.Direction)

    return [
        min(
            (p for side in CARDINALS if (p := (x + side.dx, y + side.dy)) not in drawing),
            key=crowding,
        )
        for (x, y), symbol in drawing.items()
        if symbol == WAY_IN
    ]


def _room_for(drawing: _Drawing, centred: bool) -> tuple[range, range]:
    """Returns the shifts across and down that keep a drawing's floor and mouths off the border."""
    inner = [place for place, symbol in drawing.items() if symbol != SOLID] + _mouths(drawing)
    across, down = (
        range(1 - min(axis), limit - 1 - max(axis))
        for axis, limit in zip(zip(*inner, strict=True), (WIDTH, HEIGHT), strict=True)
    )
    if centred:
        return across[(len(across) - 1) // 2 :][:1], down[(len(down) - 1) // 2 :][:1]
    return across, down


def site_at(vault: VaultTemplate, drawing: _Drawing, left: int, top: int) -> VaultSite:
    """Returns the site of a vault whose drawing is shifted across and down."""
    symbols = {
        grid.cell_at(left + x, top + y): symbol
        for (x, y), symbol in drawing.items()
        if 0 < left + x < WIDTH - 1 and 0 < top + y < HEIGHT - 1
    }
    floor = grid.set_of(cell for cell, symbol in symbols.items() if symbol not in (SOLID, WAY_IN))
    mouths = [grid.cell_at(left + x, top + y) for x, y in _mouths(drawing)]
    return VaultSite(
        vault, dict(sorted(symbols.items())), grid.set_of(symbols) | grid.spread(floor), mouths
    )


def with_vaults(terrain: TerrainMap, sites: Sequence[VaultSite], has_downs: bool) -> TerrainMap:
    """Returns a terrain with vaults cut into it, and with any stairs that they draw."""
    hardness, rooms, ups, downs = terrain.hardness, terrain.rooms, [], []
    for site in sites:
        floor = grid.set_of(site.symbols) & ~site.cells(SOLID)
        grid.fill(hardness, site.cells(SOLID), BORDER)
        grid.fill(hardness, floor, 0)
        rooms |= floor & ~site.cells(CORRIDOR, WAY_IN)
        ups += grid.members(site.cells(UP))
        downs += grid.members(site.cells(DOWN)) * has_downs
    vaults = tuple((site.vault.name, grid.set_of(site.symbols)) for site in sites)
    return TerrainMap(hardness, rooms, tuple(ups), tuple(downs), vaults=vaults)
