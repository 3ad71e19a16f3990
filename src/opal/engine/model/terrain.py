"""The rock, rooms, corridors and stairs of one floor."""

from dataclasses import dataclass, field

from opal.core import grid
from opal.core.grid import Cell, Cells
from opal.core.sight import field_of_view
from opal.engine.model.lair import Lair

BORDER = 255
DIG_RATE = 85  # Hardness that a tunneller removes in a turn.


@dataclass(slots=True)
class Terrain:
    """The shape of a floor: the hardness of each cell, and the sets that follow from that."""

    hardness: bytearray  # 0 for open cells, 1 to 254 for rock.
    rooms: Cells  # Open cells outside rooms are corridor.
    ups: tuple[Cell, ...] = ()
    downs: tuple[Cell, ...] = ()
    lair: Lair | None = None

    open: Cells = field(init=False)
    rock: Cells = field(init=False)  # The border too.
    by_dig_cost: list[Cells] = field(init=False)  # All but the border.
    _views: dict[tuple[Cell, int], Cells] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        self.open = grid.cells_where(self.hardness, range(1))
        self.rock = grid.EVERYWHERE & ~self.open
        self.by_dig_cost = [
            grid.cells_where(self.hardness, range(least, least + DIG_RATE))
            for least in range(0, BORDER, DIG_RATE)
        ]
        self._views = {}

    @property
    def pits(self) -> Cells:
        return self.lair.cells(self.lair.pits) if self.lair else grid.NOWHERE

    @property
    def firm(self) -> Cells:
        """Open cells on which the player can stay."""
        return self.open & ~self.lair.hazards if self.lair else self.open

    @property
    def safe_ground(self) -> Cells:
        """What a player can walk on without having to guess."""
        if lair := self.lair:
            return self.open & ~self.rooms | lair.cells(lair.safe_tour())
        return self.open

    def dig(self, cell: Cell, amount: int = DIG_RATE) -> None:
        """Takes some hardness off a cell, which opens at 0. The border never gives way."""
        before = self.hardness[cell]
        if before in (0, BORDER):
            return
        after = self.hardness[cell] = max(0, before - amount)
        self.by_dig_cost[before // DIG_RATE] &= ~grid.only(cell)
        self.by_dig_cost[after // DIG_RATE] |= grid.only(cell)
        if after == 0:
            self.open |= grid.only(cell)
            self.rock &= ~grid.only(cell)
            self._views.clear()

    def with_walls(self, cells: Cells) -> Cells:
        """Returns those of some cells that are open, and the rock that borders them."""
        cells &= self.open
        return cells | grid.spread(cells) & self.rock

    def seen_from(self, eye: Cell, radius: int) -> Cells:
        """Returns the cells that can be seen from one, out to a radius."""
        seen = self._views.get((eye, radius))
        if seen is None:
            seen = self._views[eye, radius] = field_of_view(self.rock, eye, radius)
        return seen
