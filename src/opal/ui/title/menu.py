"""A list in a panel, from which one entry is chosen, outside any game."""

from collections.abc import Callable
from typing import NamedTuple

from opal.terminal.frame import Frame, Line, Size
from opal.terminal.keys import Key
from opal.ui import glyphs
from opal.ui.draw.panels import panel, text_columns

_NARROW = 60  # Columns of text.


class MenuItem(NamedTuple):
    """One line of a list. With nothing to do, it is only to be read."""

    line: Line
    act: Callable[[], object] | None = None
    key: Key = ""  # That chooses it from anywhere in the list.
    turn: Callable[[int], object] | None = None  # For left and right, if it is one of several.


class TitleMenu:
    """One list. It is written afresh for each width."""

    def __init__(self, title: str, write: Callable[[int], list[MenuItem]], hint: str = "") -> None:
        self.title, self.write = title, write
        self.hint = hint or "Enter chooses, Esc goes back"
        self.widest = _NARROW
        self.entries = write(_NARROW)
        self.current = next((i for i, each in enumerate(self.entries) if each.act), 0)
        self.top = 0

    def move(self, step: int) -> None:
        """Highlights the next entry that can be chosen or, if none can, scrolls."""
        count = len(self.entries)
        order = ((self.current + step * n) % count for n in range(1, count + 1))
        if any(each.act for each in self.entries):
            self.current = next(index for index in order if self.entries[index].act)
        else:
            self.top += step

    def draw(self, room: Size) -> Frame:
        columns, rows = min(self.widest, text_columns(room)), room.height - 2
        self.entries = self.write(columns)
        self.current = min(self.current, len(self.entries) - 1)
        if self.entries[self.current].act:  # With the line above it, which may be its heading.
            self.top = max(self.current + 1 - rows, min(self.top, self.current - 1))
        self.top = max(0, min(self.top, len(self.entries) - rows))
        lines = [_shown(each, index == self.current) for index, each in enumerate(self.entries)]
        box = panel(self.title, lines, self.hint, room, self.top, columns)
        box.cursor = 2, max(1, 1 + self.current - self.top)
        return box


def _shown(entry: MenuItem, current: bool) -> Line:
    if not entry.act:
        return entry.line
    (label, style), *rest = entry.line
    key = [(f"{entry.key}) ", glyphs.KEY)] * bool(entry.key)
    return [*key, (label, style._replace(reverse=current)), *rest]
