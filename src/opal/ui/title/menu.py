"""The menus of the title screen: moving through one, and drawing it."""

from collections.abc import Callable
from typing import NamedTuple

from opal.terminal.frame import Frame, Line, Size
from opal.terminal.keys import Key
from opal.ui import glyphs
from opal.ui.draw.panels import draw_panel, text_columns


class MenuItem(NamedTuple):
    """One line of a menu. With no `choose`, it is only to be read."""

    line: Line
    choose: Callable[[], object] | None = None
    shortcut: Key = ""
    cycle: Callable[[int], object] | None = None  # Changes its value, for left (-1) and right (1).
    type: Callable[[Key], object] | None = None  # Takes each key that is typed on it.
    click: Callable[[], object] | None = None  # For a line that only the mouse chooses.


class TitleMenu:
    """A menu in a panel. `write` makes its items for a given width, each time it is drawn."""

    def __init__(
        self, title: str, write: Callable[[int], list[MenuItem]], hint: str, max_columns: int = 60
    ) -> None:
        self.title, self.write, self.hint, self.max_columns = title, write, hint, max_columns
        self.items = write(max_columns)
        self.current = next((i for i, item in enumerate(self.items) if item.choose), 0)
        self.top = 0

    def move(self, step: int) -> None:
        """Highlights the next item that can be chosen or, if none can, scrolls."""
        count = len(self.items)
        order = ((self.current + step * n) % count for n in range(1, count + 1))
        if any(item.choose for item in self.items):
            self.current = next(index for index in order if self.items[index].choose)
        else:
            self.top += step

    def draw(self, space: Size) -> Frame:
        columns, rows = min(self.max_columns, text_columns(space)), space.height - 2
        self.items = self.write(columns)
        self.current = min(self.current, len(self.items) - 1)
        if self.items[self.current].choose:  # Show the line above too: it may be a heading.
            self.top = max(self.current + 1 - rows, min(self.top, self.current - 1))
        self.top = max(0, min(self.top, len(self.items) - rows))
        lines = [_item_line(item, index == self.current) for index, item in enumerate(self.items)]
        box = draw_panel(self.title, lines, self.hint, space, self.top, columns)
        box.cursor = 2, max(1, 1 + self.current - self.top)
        return box


def _item_line(item: MenuItem, current: bool) -> Line:
    if not item.choose:
        return item.line
    (label, style), *rest = item.line
    key = [(f"{item.shortcut}) ", glyphs.KEY)] if item.shortcut else []
    return [*key, (label, style._replace(reverse=current)), *rest]
