"""How a list of objects is browsed and drawn. The highlighted one is described under the list."""

from collections.abc import Sequence
from typing import NamedTuple

from opal.core import text
from opal.engine.model.item import Stack
from opal.terminal import keys
from opal.terminal.frame import DIM, PLAIN, Line, Span, Style
from opal.terminal.keys import Key
from opal.ui import glyphs
from opal.ui.draw.panels import RULE, panel, text_columns
from opal.ui.draw.screen import ClickTarget, Screen
from opal.ui.keymap import Action
from opal.ui.session import Mode, Session
from opal.ui.text import phrases
from opal.ui.text.describe import gear_comparison, objects

_NAME_WIDTH = 30
_LEAST_SUMMARY = 10
_DETAIL_ROWS = 7


class ObjectRow(NamedTuple):
    """One line of a menu: the key that chooses it, and the objects that it shows."""

    key: Key
    stack: Stack
    caption: str = ""


class ObjectMenu(Mode):
    """A list of objects in a panel. A subclass says what is in it, and what choosing one does."""

    title = ""
    when_empty = ""
    scrolls = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._current = next((i for i, row in enumerate(self.rows()) if self._is_offered(row)), 0)
        self._top = 0

    def rows(self) -> Sequence[ObjectRow]:
        """Returns the lines to choose from."""
        raise NotImplementedError

    def suits(self, stack: Stack) -> bool:
        """Says whether a stack is of the kind that this list is for. Any other is dimmed."""
        return True

    def hint(self) -> str:
        """Returns the words that say which keys work here."""
        raise NotImplementedError

    def choose(self, index: int) -> None:
        """Acts on the row at an index."""
        raise NotImplementedError

    def details(self, index: int, columns: int) -> list[Line]:
        """Returns what is shown under the list while a row is highlighted."""
        raise NotImplementedError

    def press_other(self, key: Key) -> None:
        """Handles a key that doesn't choose, browse or close."""
        rows = self.rows()
        self.session.say(f"Choose {rows[0].key}-{rows[-1].key}, or press Escape.")

    def _is_offered(self, row: ObjectRow) -> bool:
        return bool(row.stack) and self.suits(row.stack)

    def press(self, key: Key) -> None:
        session, rows = self.session, self.rows()
        action = session.keymap.action(key)
        labels = [row.key for row in rows]
        if key in labels or key == keys.ENTER:
            self._pick(labels.index(key) if key in labels else self._current)
        elif action is Action.DOWN or key == keys.WHEEL_DOWN:
            self._browse(1)
        elif action is Action.UP or key == keys.WHEEL_UP:
            self._browse(-1)
        elif session.keymap.closes(key):
            session.close()
        else:
            self.press_other(key)

    def click(self, spot: ClickTarget, right: bool) -> None:
        """Chooses the row that is clicked. The right button only highlights it, to describe it."""
        if spot.line is None:
            self.session.close()
        elif 0 <= spot.line < len(self.rows()) - self._top:
            self._current = self._top + spot.line
            if not right:
                self._pick(self._current)

    def _pick(self, index: int) -> None:
        self._current = index
        self.choose(index)
        if not any(row.stack for row in self.rows()[index:][:1]):
            self._browse(1)

    def _browse(self, step: int) -> None:
        rows = self.rows()
        order = ((self._current + step * n) % len(rows) for n in range(1, len(rows)))
        self._current = next((i for i in order if rows[i].stack), self._current)

    def draw(self, screen: Screen) -> None:
        rows = self.rows()
        self._current = min(self._current, len(rows) - 1)
        columns, height = text_columns(screen.room), screen.room.height - 2
        stacks = [row.stack for row in rows if row.stack]
        names = max((text.width(s[0].template.name + phrases.times(s)) for s in stacks), default=0)
        lines = [self._line(row, i == self._current, columns, names) for i, row in enumerate(rows)]
        if (spare := min(_DETAIL_ROWS, height - len(lines) - 1)) >= 2:
            details = self.details(self._current, columns)
            if not any(row.stack for row in rows):
                details = [[(self.when_empty, DIM)]]
            if len(details) > spare:
                details[spare - 1] = [*details[spare - 1], (" ...", DIM)]
            lines += [RULE, *[*details, *[[]] * spare][:spare]]
        top = self._top = max(0, self._current + 1 - height)
        box = panel(self.title, lines, self.hint(), screen.room, top, columns)
        box.cursor = (2, 1 + self._current - top)
        screen.overlay(box)

    def _line(self, row: ObjectRow, current: bool, columns: int, names: int) -> Line:
        offered = self._is_offered(row)
        line: list[Span] = [(f"{row.key}) ", glyphs.KEY if offered else DIM), (row.caption, DIM)]
        if not row.stack:
            return line
        item, count = row.stack[0], phrases.times(row.stack)
        free = columns - 5 - len(row.caption)
        room = min(names, _NAME_WIDTH, free)
        name = text.clip(item.template.name, room - len(count)) + count
        line += [
            glyphs.object_glyph(item.template),
            (" ", PLAIN),
            (name, Style(dim=not offered, reverse=current)),
        ]
        if free - room >= _LEAST_SUMMARY:
            verdict = "(no better) " * gear_comparison.is_outgrown(self.session.view, item)
            gap = " " * (room - text.width(name) + 2)
            line.append((gap + verdict + objects.summary(self.session.view.content, item), DIM))
        return line
