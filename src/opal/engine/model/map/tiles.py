"""The tiles of one floor: a set of cells for each kind, and when they spread and expire."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from opal.content.model.templates import TileTemplate
from opal.content.model.vocabulary import Blockable
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.core.rng import Rng
from opal.engine.model.stats import Mobility

TileMap: TypeAlias = Mapping[TileTemplate, Cells]  # In the order of their ranks. No set is empty.


class Passability(NamedTuple):
    """The cells that are doors, locks, walls or hazards for one kind of walker."""

    doors: Cells = NOWHERE
    locks: Cells = NOWHERE
    walls: Cells = NOWHERE
    harmful: Cells = NOWHERE
    temporary: Cells = NOWHERE  # The walls and harmful cells that will clear by themselves.
    barriers: Cells = NOWHERE

    @property
    def avoided(self) -> Cells:
        """The cells that a path goes round."""
        return self.locks | self.walls | self.harmful

    @property
    def wadeable(self) -> Cells:
        """The harmful cells that can be crossed at a price."""
        return self.harmful & ~(self.barriers | self.walls | self.locks)


def sorted_by_rank(tiles: TileMap) -> dict[TileTemplate, Cells]:
    """Sorts kinds of tile, so that no rule depends on which came first, and drops the absent."""
    ranked = sorted(tiles.items(), key=lambda pair: pair[0].rank)
    return {tile: cells for tile, cells in ranked if cells}


def tiles_at(tiles: TileMap, cell: Cell) -> list[TileTemplate]:
    """Returns the tiles in a cell: that on the ground, and then that in the air."""
    found = [tile for tile, cells in tiles.items() if grid.has(cells, cell)]
    return found[::-1] if found and found[0].airborne else found


def tiles_within(tiles: TileMap, area: Cells) -> dict[TileTemplate, Cells]:
    """Returns the part of some tiles that lies in an area."""
    return {tile: cells & area for tile, cells in tiles.items() if cells & area}


def blocking(tiles: TileMap, what: Blockable) -> Cells:
    """Returns the cells whose tiles block something."""
    blocked = NOWHERE
    for tile, cells in tiles.items():
        if what in tile.blocks:
            blocked |= cells
    return blocked


def affects(tile: TileTemplate, mobility: Mobility) -> bool:
    """Says whether a tile slows an actor in its cell, and applies its steps to it."""
    return tile.airborne or not (mobility.flies or (mobility.swims and tile.liquid))


def cost_at(tiles: TileMap, cell: Cell, mobility: Mobility) -> int:
    """Returns the COST of a move into a cell, as a multiple of the usual time."""
    cost = 1
    for tile, cells in tiles.items():
        if tile.cost > cost and grid.has(cells, cell) and affects(tile, mobility):
            cost = tile.cost
    return cost


def cells_by_cost(tiles: TileMap, mobility: Mobility, passable: Cells) -> list[Cells]:
    """Sorts some cells by the COST of a move into them: 1 first, then 2, and so on."""
    slow = [
        (tile.cost, cells)
        for tile, cells in tiles.items()
        if tile.cost > 1 and affects(tile, mobility)
    ]
    sets = [NOWHERE] * max((cost for cost, _ in slow), default=1)
    for cost, cells in sorted(slow, key=lambda pair: -pair[0]):
        sets[cost - 1] |= cells & passable
        passable &= ~cells
    sets[0] = passable
    return sets


@dataclass(slots=True)
class Flow:
    """A tile that is spreading from where it was put."""

    tile: TileTemplate
    began: int  # By the tiles' clock.
    reached: Cells


@dataclass(slots=True)
class Tiles:
    """The tiles of a floor. Change them through its terrain, which keeps what follows from them."""

    cells: dict[TileTemplate, Cells] = field(default_factory=dict)
    clock: int = 0  # The turns that they have had.
    # The cells in which a tile expires, by whether it is airborne, and by the clock.
    expiries: dict[tuple[bool, int], Cells] = field(default_factory=dict)
    flows: list[Flow] = field(default_factory=list)
    # For EVERY and for ONCE, by tile and by the index of its trigger.
    trigger_counts: dict[tuple[TileTemplate, int], int] = field(default_factory=dict)
    spent: dict[tuple[TileTemplate, int], Cells] = field(default_factory=dict)
    # The HIDDEN tiles that haven't been found, which are not among `cells`.
    hidden: dict[TileTemplate, Cells] = field(default_factory=dict)

    def copy(self) -> "Tiles":
        """Returns a copy that changes apart from these tiles."""
        return replace(
            self,
            cells=self.cells.copy(),
            expiries=self.expiries.copy(),
            flows=[*map(replace, self.flows)],
            trigger_counts=self.trigger_counts.copy(),
            spent=self.spent.copy(),
            hidden=self.hidden.copy(),
        )

    @property
    def with_hidden(self) -> TileMap:
        """All the tiles, found or not."""
        if not self.hidden:
            return self.cells
        return sorted_by_rank(self.cells | {t: c | self.of(t) for t, c in self.hidden.items()})

    def of(self, tile: TileTemplate) -> Cells:
        """Returns the cells that hold one kind of tile."""
        return self.cells.get(tile, NOWHERE)

    def named(self, name: str) -> Cells:
        """Returns the cells that hold the tile of that name, in any letter case."""
        key = name.casefold()
        return next((c for tile, c in self.cells.items() if tile.name.casefold() == key), NOWHERE)

    @property
    def need_turns(self) -> bool:
        """Whether any tile acts, spreads or expires, and so needs turns."""
        return bool(self.flows) or any(tile.takes_turns for tile in self.with_hidden)

    def clear(self, cells: Cells, airborne: bool, but: TileTemplate | None = None) -> None:
        """Takes the tiles off one layer of some cells. One kind may stay, and loses its age."""
        for tile, old in [*self.cells.items()]:
            if tile.airborne == airborne and old & cells and tile is not but:
                self.cells[tile] = old & ~cells
                self.spent |= {k: c & ~cells for k, c in self.spent.items() if k[0] is tile}
                if not self.cells[tile]:
                    del self.cells[tile]
        if self.hidden:
            self.hidden = sorted_by_rank(
                {t: c & ~cells if t.airborne == airborne else c for t, c in self.hidden.items()}
            )
        self.expiries = {
            key: left
            for key, due in self.expiries.items()
            if (left := due & ~cells if key[0] == airborne else due)
        }

    def put(self, tile: TileTemplate, cells: Cells, rng: Rng) -> None:
        """Puts a tile in place of any in its layer, and rolls how long it lasts in each cell."""
        self.clear(cells, tile.airborne, but=tile)
        if tile in self.cells:
            self.cells[tile] |= cells
        else:
            self.cells = sorted_by_rank({**self.cells, tile: cells})
        if (lasts := tile.lasts) is None:
            return
        for turns, alike in grid.roll_each(cells, lasts, rng).items():
            self.expire_in(tile, alike, turns)

    def hide(self, tile: TileTemplate, cells: Cells) -> None:
        """Puts a hidden tile in place of any in its layer. It doesn't age until it is found."""
        self.clear(cells, tile.airborne)
        for flow in self.flows:
            if flow.tile is tile or tile.solid:
                flow.reached &= ~cells
        self.hidden = sorted_by_rank({**self.hidden, tile: self.hidden.get(tile, NOWHERE) | cells})

    def show(self, tile: TileTemplate, cells: Cells) -> None:
        """Makes a hidden tile one like any other."""
        self.hidden = sorted_by_rank({**self.hidden, tile: self.hidden[tile] & ~cells})
        self.cells = sorted_by_rank({**self.cells, tile: self.of(tile) | cells})
        if tile.lasts is not None:
            self.expire_in(tile, cells, tile.lasts.most)

    def expire_in(self, tile: TileTemplate, cells: Cells, turns: int) -> None:
        """Sets the time at which a tile expires in some cells."""
        key = tile.airborne, self.clock + max(1, turns)
        self.expiries[key] = self.expiries.get(key, NOWHERE) | cells

    def start_flow(self, tile: TileTemplate, cells: Cells) -> None:
        """Has a tile spread from some cells, together with any of its kind put in this turn."""
        for flow in self.flows:
            if flow.tile is tile and flow.began == self.clock:
                flow.reached |= cells
                return
        self.flows.append(Flow(tile, self.clock, cells))
