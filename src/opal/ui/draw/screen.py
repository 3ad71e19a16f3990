"""The screen's layout: the message row, the map and the status bar, in 80x24 or less."""

from collections.abc import Sequence
from typing import NamedTuple

from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.engine.knowledge.view import View
from opal.terminal.frame import DIM, Frame, Glyph, Line, Size, Span, row_of
from opal.terminal.layout import clamp_to_full
from opal.ui.draw.map import map_rows
from opal.ui.glyphs import ALARM
from opal.ui.text.wrap import flow

_STATUS_ROWS = 2
_SCROLL_STEP = 8  # The map jumps a few columns at a time, which is calmer and cheaper to send.


class ClickTarget(NamedTuple):
    """The map cell or the line of a panel that is under the mouse."""

    cell: Cell | None  # None off the map, or if a panel is open.
    line: int | None  # Counted from the first that shows. The border is -1, and outside it None.


class Screen:
    """Builds one frame. The map is drawn first, and scrolled to `focus` if it doesn't fit."""

    def __init__(
        self, size: Size, view: View, focus: Cell, messages: Sequence[Span], history_key: str
    ) -> None:
        self._frame = Frame(clamp_to_full(size))
        self._map = Size(self._frame.width, self._frame.height - 1 - _STATUS_ROWS)
        x, y = grid.xy(focus)
        x = x // _SCROLL_STEP * _SCROLL_STEP + _SCROLL_STEP // 2
        self._left = max(0, min(x - self._map.width // 2, grid.WIDTH - self._map.width))
        self._top = max(0, min(y - self._map.height // 2, grid.HEIGHT - self._map.height))
        rows = map_rows(view)[self._top : self._top + self._map.height]
        for y, row in enumerate(rows, 1):
            self._frame.put(-self._left, y, row)
        self._frame.cursor = self._position(focus)
        self._panel: tuple[range, range] | None = None  # Its columns and its rows.
        self._messages = flow(messages, self._frame.width)
        if len(self._messages) > (limit := max(3, self._map.height // 2 - 1)):
            self._messages = _most_urgent(self._messages, limit - 1)
            self._messages.append([(f"({history_key} shows the rest)", DIM)])
        self._covered_rows = max(0, len(self._messages) - 1)  # Of the map, by messages.
        self.panel_space = Size(self._map.width, self._map.height - self._covered_rows)

    def _position(self, cell: Cell) -> tuple[int, int]:
        x, y = grid.xy(cell)
        return x - self._left, y - self._top + 1

    def _is_on_map(self, x: int, y: int) -> bool:
        return 0 <= x < self._map.width and 1 <= y <= self._map.height

    def mark(self, cell: Cell, glyph: Glyph | None = None) -> None:
        """Draws a glyph on a cell of the map or, without one, highlights what is there."""
        x, y = self._position(cell)
        if self._is_on_map(x, y):
            char, style = self._frame.rows[y][x]
            self._frame.put(x, y, (glyph or (char, style._replace(reverse=True)),))

    def overlay(self, panel: Frame) -> None:
        """Lays a panel over the middle of the map."""
        left = (self.panel_space.width - panel.width) // 2
        top = 1 + self._covered_rows + (self.panel_space.height - panel.height + 1) // 2
        self._frame.paste(left, top, panel)
        self._panel = range(left, left + panel.width), range(top, top + panel.height)

    def target_at(self, x: int, y: int) -> ClickTarget:
        """Says what a click at a column and a row would be on."""
        if self._panel:
            columns, rows = self._panel
            line = y - rows[0] - 1 if y != rows[-1] else -1
            return ClickTarget(None, line if x in columns and y in rows else None)
        cell = grid.cell_at(x + self._left, y - 1 + self._top)
        return ClickTarget(cell if self._is_on_map(x, y) and grid.is_interior(cell) else None, None)

    def finish(self, status: Sequence[Line]) -> Frame:
        """Adds the messages and the status rows, and returns the frame.

        Messages that row 0 can't hold lie over the map for a turn. If the cursor is near them,
        they all go to the foot of the map, so that they still read as one.
        """
        frame, count = self._frame, len(self._messages)
        spare = 1 if self._top else 2  # The map's own top row is its border.
        in_the_way = not self._panel and count > spare and frame.cursor[1] <= count + 1
        first = self._map.height + 1 - count if in_the_way else 0
        rows = [*range(first, first + count)]
        rows += range(frame.height - _STATUS_ROWS, frame.height)
        for y, line in zip(rows, [*self._messages, *status], strict=True):
            frame.put(0, y, row_of(frame.width, *line))
        return frame


def _most_urgent(lines: list[Line], count: int) -> list[Line]:
    """Keeps some lines, in their order: those with an alarm, and then the earliest."""
    ranked = sorted(range(len(lines)), key=lambda i: all(style != ALARM for _, style in lines[i]))
    return [lines[index] for index in sorted(ranked[:count])]
