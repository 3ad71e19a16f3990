"""Turns sets of cells, each with its glyph, into the rows of the map."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from opal.core.geometry import grid
from opal.core.geometry.grid import AREA, HEIGHT, WIDTH, Cells
from opal.terminal.frame import BLANK, Glyph, Row

Layer: TypeAlias = tuple[Glyph, Cells]


class Picture(NamedTuple):
    """The whole map, drawn. It is never changed in place."""

    showing: Mapping[Glyph, Cells]  # Where each glyph is uppermost.
    cells: list[Glyph]
    rows: list[Row]

    def redrawn(self, layers: Sequence[Layer]) -> "Picture":
        """Returns the picture of some layers, the lowest first.

        The work is in proportion to how much it differs from this one, whose other rows it shares.
        """
        showing, cells, changed = _uppermost(layers), self.cells.copy(), grid.NOWHERE
        for glyph, where in showing.items():
            if fresh := where & ~self.showing.get(glyph, grid.NOWHERE):
                grid.fill_list(cells, fresh, glyph)
                changed |= fresh
        rows = self.rows.copy()
        for y, in_row in enumerate(grid.rows(changed)):
            if in_row:
                rows[y] = tuple(cells[y * WIDTH : (y + 1) * WIDTH])
        return Picture(showing, cells, rows)


EMPTY = Picture({BLANK: grid.EVERYWHERE}, [BLANK] * AREA, [(BLANK,) * WIDTH] * HEIGHT)


def _uppermost(layers: Sequence[Layer]) -> dict[Glyph, Cells]:
    showing: dict[Glyph, Cells] = {}
    bare = grid.EVERYWHERE
    for glyph, cells in (*reversed(layers), (BLANK, grid.EVERYWHERE)):
        if cells := cells & bare:
            showing[glyph] = showing.get(glyph, grid.NOWHERE) | cells
            bare ^= cells
    return showing
