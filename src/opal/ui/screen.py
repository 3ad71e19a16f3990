"""Puts the messages, the map and the status together, on a terminal of any size."""

from collections.abc import Sequence

from opal.core import grid, text
from opal.core.grid import Cell
from opal.engine.view import View
from opal.terminal.frame import BLANK, BOLD, DIM, PLAIN, Frame, Glyph, Line, Size, Span
from opal.ui import looks
from opal.ui.map_view import map_cells, map_rows
from opal.ui.messages import Log, flow

FULL = Size(80, 24)
SMALLEST = Size(40, 12)
_STATUS_ROWS = 2
_SIDEBAR = 22
_MOST_RECENT = 6
_SCROLL_STEP = 8  # The map jumps a few columns at a time, which is calmer and cheaper to send.


def fits(size: Size) -> bool:
    return size.width >= SMALLEST.width and size.height >= SMALLEST.height


def too_small(size: Size) -> Frame:
    frame = Frame(size)
    notice = f"The terminal is too small. Enlarge it to {SMALLEST.width}x{SMALLEST.height} or more."
    for y, line in enumerate(text.wrap(notice, max(1, size.width))):
        frame.write(0, y, line)
    return frame


class Screen:
    """The 80x24 of the game itself, or as much of it as the terminal has."""

    def __init__(self, size: Size, view: View, focus: Cell) -> None:
        self.frame = Frame(Size(min(size.width, FULL.width), min(size.height, FULL.height)))
        self.room = Size(self.frame.width, self.frame.height - 1 - _STATUS_ROWS)  # For the map.
        x, y = grid.xy(focus)
        x = x // _SCROLL_STEP * _SCROLL_STEP + _SCROLL_STEP // 2
        self._left = max(0, min(x - self.room.width // 2, grid.WIDTH - self.room.width))
        self._top = max(0, min(y - self.room.height // 2, grid.HEIGHT - self.room.height))
        rows = map_rows(map_cells(view))[self._top : self._top + self.room.height]
        for down, row in enumerate(rows, 1):
            self.frame.put(-self._left, down, row)
        self.frame.cursor = self._place(focus)
        self._covered = False

    def _place(self, cell: Cell) -> tuple[int, int]:
        x, y = grid.xy(cell)
        return x - self._left, y - self._top + 1

    def mark(self, cell: Cell, glyph: Glyph | None = None) -> None:
        """Draws a glyph on a cell of the map or, without one, highlights what is there."""
        x, y = self._place(cell)
        if 0 <= x < self.room.width and 1 <= y <= self.room.height:
            char, style = self.frame.rows[y][x]
            self.frame.put(x, y, [glyph or (char, style._replace(reverse=True))])

    def overlay(self, panel: Frame) -> None:
        x, y = (self.room.width - panel.width) // 2, (self.room.height - panel.height + 1) // 2
        self.frame.paste(x, 1 + y, panel)
        self._covered = True

    def status(self, rows: Sequence[Line]) -> None:
        for y, row in enumerate(rows, self.frame.height - _STATUS_ROWS):
            self.frame.write_line(0, y, row, self.frame.width)

    def messages(self, messages: Sequence[Span], history_key: str) -> None:
        """What row 0 can't hold lies over the map for a turn, away from the cursor."""
        lines = flow(messages, self.frame.width)
        most = 2 if self._covered else max(2, self.room.height // 2 - 1)
        if len(lines) > most:
            lines[most - 1 :] = [[(f"({history_key} shows the rest)", DIM)]]
        rows = [*range(len(lines))]
        if not self._covered and len(lines) > 2 and self.frame.cursor[1] <= len(lines) + 1:
            rows[2:] = range(self.room.height + 3 - len(lines), self.room.height + 1)
        for y, line in zip(rows, lines, strict=True):
            self.frame.put(0, y, [BLANK] * self.frame.width)
            self.frame.write_line(0, y, line, self.frame.width)


def surround(game: Frame, size: Size, view: View, log: Log) -> Frame:
    """Centres the game on a larger terminal, with NPCs in sight and old messages in spare room."""
    if size == game.size:
        return game
    frame = Frame(size)
    spare = size.width - game.width
    left = max(0, min(spare // 2, spare - _SIDEBAR)) if spare >= _SIDEBAR else spare // 2
    top = (size.height - game.height) // 2
    frame.paste(left, top, game)
    if spare >= _SIDEBAR:
        x = left + game.width + 2
        for y, line in enumerate([*_sidebar(view)][: game.height - 1], top + 1):
            frame.write_line(x, y, line, size.width - x)
    below = top + game.height + 1
    count = min(_MOST_RECENT, size.height - below)
    if count > 0:
        older = [*log.history][: len(log.history) - len(log.fresh)][-count:]
        for y, (_, (words, _)) in enumerate(reversed(older), below):
            frame.write_line(left, y, [(words, DIM)], game.width)
    return frame


def _sidebar(view: View) -> list[Line]:
    lines: list[Line] = [[("In sight", BOLD)]] if view.npcs_in_sight else []
    for npc in view.npcs_in_sight:
        lines.append([looks.npc_glyph(npc.template, view.turn), (f" {npc.template.name}", PLAIN)])
        state = " asleep" if npc.asleep else f" {npc.hp}"
        lines.append([("  ", PLAIN), *looks.health_bar(npc.hp, npc.max_hp, 10), (state, DIM)])
    return lines
