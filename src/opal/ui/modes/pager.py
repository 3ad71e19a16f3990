"""Screens that are read and scrolled."""

from collections.abc import Callable, Sequence
from functools import partial

from opal.core import text
from opal.core.geometry.grid import Cell
from opal.terminal import keys
from opal.terminal.frame import BOLD, Line
from opal.terminal.keys import Key
from opal.ui.draw.panels import panel, text_columns
from opal.ui.draw.screen import ClickTarget, Screen
from opal.ui.keymap import Action
from opal.ui.session import Mode, Session
from opal.ui.text.describe import cells
from opal.ui.text.pages import ending
from opal.ui.text.wrap import paragraphs

_FAR = 10**9
_NOTCH = 3  # Lines, for each of the wheel.


class Pager(Mode):
    """Text that scrolls in a panel.

    `write` makes the lines for a given width, so that a resize wraps them afresh.
    """

    hint, scrolls = "Esc closes", True

    def __init__(
        self,
        session: Session,
        title: str,
        write: Callable[[int], Sequence[Line]],
        at_end: bool = False,
    ) -> None:
        super().__init__(session)
        self._title = title
        self._write = write
        self._top = _FAR if at_end else 0
        self._rows = 1

    def press(self, key: Key) -> None:
        action = self.session.keymap.action(key)
        jumps = {
            keys.PAGE_UP: -self._rows,
            keys.PAGE_DOWN: self._rows,
            keys.HOME: -_FAR,
            keys.END: _FAR,
            keys.WHEEL_UP: -_NOTCH,
            keys.WHEEL_DOWN: _NOTCH,
        }
        if key in jumps or key == keys.SPACE:
            self._top += jumps.get(key, self._rows)
        elif action in (Action.UP, Action.DOWN):
            self._top += 1 if action is Action.DOWN else -1
        elif key == keys.ENTER or self.session.keymap.closes(key):
            self.close()

    def click(self, spot: ClickTarget, right: bool) -> None:
        if spot.line is None:
            self.close()

    def close(self) -> None:
        """Leaves the page."""
        self.session.close()

    def draw(self, screen: Screen) -> None:
        columns = text_columns(screen.room)
        lines = self._write(columns)
        if text.width(self._title) > columns:
            lines = [*paragraphs(self._title, columns, BOLD), *lines]
        self._rows = screen.room.height - 2
        self._top = max(0, min(self._top, len(lines) - self._rows))
        hint = f"arrows scroll, {self.hint}" if len(lines) > self._rows else self.hint
        screen.overlay(panel(self._title, lines, hint, screen.room, self._top))


def history(session: Session) -> Pager:
    """Returns the page of past messages."""
    return Pager(
        session, "Messages", lambda columns: ending.history_page(session.log.history, columns), True
    )


def about_cell(session: Session, cell: Cell) -> Pager:
    """Returns the page that describes whatever is in a cell."""
    view = session.view
    return Pager(session, cells.title(view, cell), partial(cells.details, view, cell))
