"""One frame of a game: the messages, the map, the status bar, the lists and any panel."""

from collections.abc import Sequence
from typing import NamedTuple

from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.engine.knowledge.view import View
from opal.terminal import keys
from opal.terminal.frame import DIM, Frame, Glyph, Line, Row, Size, Span, row_of
from opal.terminal.keys import Key
from opal.ui.draw.buttons import key_at
from opal.ui.draw.layout import STATUS_ROWS, Rect, lay_out
from opal.ui.draw.panels import MORE_ABOVE, MORE_BELOW
from opal.ui.draw.sidebar import Listed, Section, list_rows
from opal.ui.draw.status_bar import status_rows
from opal.ui.glyphs import ALARM
from opal.ui.keymap import Action, Keymap
from opal.ui.text.messages.log import MessageLog
from opal.ui.text.wrap import flow

_SCROLL_STEP = 8  # The map jumps a few columns at a time, which is calmer and cheaper to send.
_SCROLL_KEYS = {MORE_ABOVE: keys.WHEEL_UP, MORE_BELOW: keys.WHEEL_DOWN}


class ClickTarget(NamedTuple):
    """The map cell, line of a panel, row of a list or hint that is under the mouse."""

    cell: Cell | None = None  # An NPC's row stands for its cell. None if a panel is open.
    line: int | None = None  # From the first that shows. The border is -1, and outside it None.
    listed: Listed | None = None
    key: Key = ""  # The one that a hint names.


class Screen:
    """Builds one frame. The map is drawn first, and scrolled to `focus` if it doesn't fit."""

    def __init__(
        self,
        size: Size,
        view: View,
        map_rows: Sequence[Row],
        focus: Cell,
        messages: Sequence[Span],
        keymap: Keymap,
    ) -> None:
        self._view, self._keymap = view, keymap
        self._frame, self._layout = Frame(size), lay_out(size, view.content.game.slots)
        self._map = area = self._layout.map
        x, y = _centre(view, focus, area)
        self._left = max(0, min(x - area.width // 2, grid.WIDTH - area.width))
        self._top = max(0, min(y - area.height // 2, grid.HEIGHT - area.height))
        for y, row in enumerate(map_rows[self._top : self._top + area.height], area.y):
            self._frame.put(area.x, y, row[self._left : self._left + area.width])
        self._frame.cursor = self._position(focus)
        self._panel: Rect | None = None
        self._hint_rows: list[int] = []
        self._list_rows: list[tuple[Rect, Listed | None]] = []
        self._messages = flow(messages, area.width)
        if len(self._messages) > (limit := max(3, area.y, area.height // 2 - 1)):
            self._messages = _most_urgent(self._messages, limit - 1)
            self._messages.append([(f"({keymap.key(Action.HISTORY)} shows the rest)", DIM)])
        rows = size.height - STATUS_ROWS - max(1, len(self._messages))
        self.panel_space = Size(self._layout.middle.width, rows)

    def _position(self, cell: Cell) -> tuple[int, int]:
        x, y = grid.xy(cell)
        return self._map.x + x - self._left, self._map.y + y - self._top

    def mark(self, cell: Cell, glyph: Glyph | None = None) -> None:
        """Draws a glyph on a cell of the map or, without one, highlights what is there."""
        x, y = self._position(cell)
        if self._map.has(x, y):
            char, style = self._frame.rows[y][x]
            if glyph:
                char, style = glyph[0], glyph[1]._replace(background=style.background)
            self._frame.put(x, y, ((char, style if glyph else style._replace(reverse=True)),))

    def overlay(self, panel: Frame) -> None:
        """Lays a panel over the map. The messages and the status bar make way for a tall one."""
        middle, lowest = self._layout.middle, self._frame.height - STATUS_ROWS
        left = middle.x + (middle.width - panel.width) // 2
        free_top = max(self._map.y, len(self._messages))
        top = free_top + (self._map.bottom - free_top - panel.height + 1) // 2
        top = max(lowest - self.panel_space.height, min(top, lowest - panel.height))
        self._frame.paste(left, top, panel)
        self._panel = Rect(left, top, panel.width, panel.height)

    def finish(self, log: MessageLog, warning: str = "") -> Frame:
        """Adds the messages, the status rows and the lists, and returns the frame."""
        area, covered = self._map, self._panel or self._map
        self._write_messages(log, min(area.y, covered.y))
        status_top = max(area.bottom, covered.bottom)
        self._write_hints(status_top, status_rows(self._view, self._keymap, area.width, warning))
        for place, row in list_rows(self._view, self._keymap, self._layout):
            if status_top == area.bottom or not self._layout.middle.has(place.x, place.y):
                self._frame.put(place.x, place.y, row_of(place.width, *row.line))
                self._list_rows.append((place, row.subject))
        return self._frame

    def _write_messages(self, log: MessageLog, rows: int) -> None:
        """Fills the top rows with this turn's messages and, above them, the older ones.

        Messages that those rows can't hold lie over the map for a turn. If the cursor is near
        them, they all go to the foot of the map, so that they still read as one.
        """
        area, count = self._map, len(self._messages)
        first = max(0, rows - count)
        spare = rows if self._top else rows + 1  # The map's own top row is its border.
        if not self._panel and count > spare and self._frame.cursor[1] <= count + 1:
            self._write_hints(area.bottom - count, self._messages)
            return
        self._write_hints(first, self._messages)
        older = log.older_lines(area.width, first) if rows > 1 else []
        for y, line in enumerate(older, first - len(older)):
            self._frame.put(area.x, y, row_of(area.width, *line))

    def _write_hints(self, top: int, lines: Sequence[Line]) -> None:
        """Writes lines across the map's width. Any hint in them can be clicked."""
        for y, line in enumerate(lines, top):
            self._frame.put(self._map.x, y, row_of(self._map.width, *line))
            self._hint_rows.append(y)

    def target_at(self, x: int, y: int, view: View) -> ClickTarget:
        """Says what a click would be on. Lists count only if they were drawn from this view."""
        if self._panel:
            return self._panel_target(self._panel, x, y)
        for place, listed in self._list_rows:
            if listed and place.has(x, y) and view is self._view:
                is_npc = listed.section is Section.IN_SIGHT
                cell = self._view.npcs_in_sight[listed.place].cell if is_npc else None
                return ClickTarget(cell, listed=listed)
        area = self._map
        if y in self._hint_rows:
            row = self._frame.rows[y][area.x : area.x + area.width]
            return ClickTarget(key=key_at(row, x - area.x))
        cell = grid.cell_at(x - area.x + self._left, y - area.y + self._top)
        return ClickTarget(cell if area.has(x, y) and grid.is_interior(cell) else None)

    def _panel_target(self, panel: Rect, x: int, y: int) -> ClickTarget:
        if not panel.has(x, y):
            return ClickTarget()
        row = self._frame.rows[y][panel.x : panel.x + panel.width]
        if y == panel.bottom - 1:
            return ClickTarget(line=-1, key=key_at(row, x - panel.x))
        is_at_edge = x >= panel.x + panel.width - 2
        key = _SCROLL_KEYS.get(row[-1][0], "") if is_at_edge else ""
        return ClickTarget(line=y - panel.y - 1, key=key)


def _centre(view: View, focus: Cell, area: Rect) -> tuple[int, int]:
    """Returns the place to scroll to: the focus or, if it all fits, the middle of what is known."""
    x, y = grid.xy(focus)
    left, top, width, height = grid.bounds(view.known | grid.only(focus))
    if width <= area.width - _SCROLL_STEP:
        x = left + width // 2
    if height <= area.height:
        y = top + height // 2
    return x // _SCROLL_STEP * _SCROLL_STEP + _SCROLL_STEP // 2, y


def _most_urgent(lines: list[Line], count: int) -> list[Line]:
    """Keeps some lines, in their order: those with an alarm, and then the earliest."""
    ranked = sorted(range(len(lines)), key=lambda i: all(style != ALARM for _, style in lines[i]))
    return [lines[index] for index in sorted(ranked[:count])]
