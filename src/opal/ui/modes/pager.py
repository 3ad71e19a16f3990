"""The pager, which shows help, descriptions and any other page of text."""

from collections.abc import Callable
from functools import cache, partial

from opal.core import text
from opal.core.geometry.grid import Cell
from opal.terminal import keys
from opal.terminal.frame import BOLD, PLAIN, Line
from opal.terminal.keys import Key
from opal.ui.draw.panels import draw_panel, text_columns
from opal.ui.draw.screen import ClickTarget, Screen
from opal.ui.keymap import Action
from opal.ui.session import Mode, Session
from opal.ui.text.describe import cells
from opal.ui.text.messages.log import history_lines
from opal.ui.text.wrap import labelled, paragraphs

_END = 10**9  # A line beyond any page's last. Drawing brings it back in range.
_WHEEL_LINES = 3


class Pager(Mode):
    """Text that scrolls in a panel.

    `write` makes the lines for a given width, so that a resize wraps them afresh.
    """

    hint, scrolls = "Esc closes", True

    def __init__(
        self, session: Session, title: str, write: Callable[[int], list[Line]], at_end: bool = False
    ) -> None:
        super().__init__(session)
        self._title = title
        self._write = write
        self._top = _END if at_end else 0
        self._rows = 1

    def press(self, key: Key) -> None:
        action = self.session.keymap.action(key)
        jumps = {
            keys.PAGE_UP: -self._rows,
            keys.PAGE_DOWN: self._rows,
            keys.SPACE: self._rows,
            keys.HOME: -_END,
            keys.END: _END,
            keys.WHEEL_UP: -_WHEEL_LINES,
            keys.WHEEL_DOWN: _WHEEL_LINES,
        }
        if key in jumps:
            self._top += jumps[key]
        elif action in (Action.UP, Action.DOWN):
            self._top += 1 if action is Action.DOWN else -1
        elif key == keys.ENTER or self.session.keymap.closes(key):
            self.close()

    def click(self, target: ClickTarget, right: bool) -> None:
        """Closes the page from outside it. Its upper half turns back, and its lower half on."""
        if target.line is None:
            self.close()
        elif target.line >= 0:
            self._top += self._rows - 1 if target.line >= self._rows // 2 else 1 - self._rows

    def close(self) -> None:
        """Leaves the page."""
        self.session.close()

    def draw(self, screen: Screen) -> None:
        columns = text_columns(screen.panel_space)
        lines = self._write(columns)
        if text.width(self._title) > columns:
            lines = [*paragraphs(self._title, columns, BOLD), *lines]
        self._rows = screen.panel_space.height - 2
        self._top = max(0, min(self._top, len(lines) - self._rows))
        hint = f"arrows scroll, {self.hint}"
        if len(lines) <= self._rows or len(hint) > columns:
            hint = self.hint
        screen.overlay(draw_panel(self._title, lines, hint, screen.panel_space, self._top))


def history_pager(session: Session) -> Pager:
    """Returns the page of past messages."""
    return Pager(session, "Messages", partial(history_lines, session.log.history), at_end=True)


def open_trace(session: Session) -> None:
    """Opens the page of the trace at its end, or says how to have one."""
    if not session.settings.trace:
        session.say("There is a trace only with --trace.")
        return
    lines = session.settings.trace() or ["No trigger has been reached yet."]
    session.open(Pager(session, "Trace", cache(partial(_trace_page, lines)), at_end=True))


def _trace_page(lines: list[str], columns: int) -> list[Line]:
    """Wraps the lines of a trace, each under its own indent. One with none is a heading."""
    page: list[Line] = []
    for line in lines:
        indent = " " * min(len(line) - len(line.lstrip()), columns // 2)
        page += labelled(indent, line.strip(), columns, PLAIN if indent else BOLD)
    return page


def cell_pager(session: Session, cell: Cell) -> Pager:
    """Returns the page that describes whatever is in a cell."""
    view = session.view
    return Pager(session, cells.title(view, cell), partial(cells.details, view, cell))
