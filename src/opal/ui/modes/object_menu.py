"""The base of all menus of objects: browsing one, and drawing it."""

from collections.abc import Sequence
from typing import NamedTuple

from opal.core import text
from opal.engine.events import Reason
from opal.engine.model.inventory import Slot
from opal.engine.model.item import Stack
from opal.terminal import keys
from opal.terminal.frame import DIM, PLAIN, Line, Span, Style
from opal.terminal.keys import Key
from opal.ui import glyphs
from opal.ui.draw.panels import DIVIDER, draw_panel, text_columns
from opal.ui.draw.screen import ClickTarget, Screen
from opal.ui.keymap import Action
from opal.ui.session import Mode, Session
from opal.ui.text.describe import gear_comparison, objects
from opal.ui.text.phrases import stack_size
from opal.ui.text.wrap import fit_height

_MAX_NAME_WIDTH = 30
_MIN_SUMMARY_WIDTH = 10
_DETAIL_ROWS = 7


class ObjectRow(NamedTuple):
    """One line of a menu: the key that chooses it, and the objects that it shows."""

    key: Key
    stack: Stack
    caption: str = ""


class ObjectMenu(Mode):
    """A list of objects in a panel, with the highlighted one described below it."""

    title = ""
    when_empty = ""
    ring_slot: Slot | None = None  # The hand that a ring is compared for.
    scrolls = True
    refuses_empty_rows = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        offered = (i for i, row in enumerate(self.rows()) if row.stack and self.accepts(i))
        self.current = next(offered, 0)
        self._top = 0

    def rows(self) -> Sequence[ObjectRow]:
        """Returns the lines to choose from."""
        raise NotImplementedError

    def accepts(self, index: int) -> bool:
        """Says whether a row's stack is of the kind that the menu is for. Any other is dimmed."""
        return True

    def hint(self) -> str:
        """Returns the words that say which keys work here."""
        return "arrows browse, Esc closes"

    def choose(self, index: int) -> None:
        """Acts on the row at an index."""
        raise NotImplementedError

    def details(self, index: int, columns: int) -> list[Line]:
        """Returns what is shown under the list while a row is highlighted."""
        stack = self.rows()[index].stack
        return objects.details(self.session.view, stack, columns, self.ring_slot) if stack else []

    def press_other(self, key: Key) -> None:
        """Handles a key that doesn't choose, browse or close."""
        rows = self.rows()
        self.session.say(f"Choose {rows[0].key}-{rows[-1].key}, or press Escape.")

    def press(self, key: Key) -> None:
        session, rows = self.session, self.rows()
        action = session.keymap.action(key)
        labels = [row.key for row in rows]
        if key in labels or key == keys.ENTER:
            self._pick(labels.index(key) if key in labels else self.current)
        elif action is Action.DOWN or key == keys.WHEEL_DOWN:
            self._browse(1)
        elif action is Action.UP or key == keys.WHEEL_UP:
            self._browse(-1)
        elif session.keymap.closes(key):
            session.close()
        else:
            self.press_other(key)

    def click(self, target: ClickTarget, right: bool) -> None:
        """Chooses the row that is clicked. The right button only highlights it, to describe it."""
        if target.line is None:
            self.session.close()
        elif 0 <= target.line < len(self.rows()) - self._top:
            self.current = self._top + target.line
            if not right:
                self._pick(self.current)

    def _pick(self, index: int) -> None:
        self.current = index
        if self.refuses_empty_rows and not self.rows()[index].stack:
            self.session.refuse(Reason.EMPTY_SLOT)
        else:
            self.choose(index)
        rows = self.rows()
        if index >= len(rows) or not rows[index].stack:
            self._browse(1)

    def _browse(self, step: int) -> None:
        rows = self.rows()
        order = ((self.current + step * n) % len(rows) for n in range(1, len(rows)))
        self.current = next((i for i in order if rows[i].stack), self.current)

    def draw(self, screen: Screen) -> None:
        rows = self.rows()
        self.current = min(self.current, len(rows) - 1)
        columns, height = text_columns(screen.panel_space), screen.panel_space.height - 2
        stacks = [row.stack for row in rows if row.stack]
        widest = max((text.width(s[0].template.name + stack_size(s)) for s in stacks), default=0)
        lines = [self._line(i, row, columns, widest) for i, row in enumerate(rows)]
        if (spare := min(_DETAIL_ROWS, height - len(lines) - 1)) >= 2:
            empty: list[Line] = [[(self.when_empty, DIM)]]
            details = self.details(self.current, columns) if stacks else empty
            if len(details) > spare:
                details[spare - 1] = [*details[spare - 1], (" ...", DIM)]
            lines += [DIVIDER, *fit_height(details, spare)]
        top = self._top = max(0, self.current + 1 - height)
        box = draw_panel(self.title, lines, self.hint(), screen.panel_space, top, columns)
        box.cursor = (2, 1 + self.current - top)
        screen.overlay(box)

    def _line(self, index: int, row: ObjectRow, columns: int, widest: int) -> Line:
        offered = bool(row.stack) and self.accepts(index)
        line: list[Span] = [(f"{row.key}) ", glyphs.KEY if offered else DIM), (row.caption, DIM)]
        if not row.stack:
            return line
        item, count = row.stack[0], stack_size(row.stack)
        free = columns - 5 - len(row.caption)
        room = min(widest, _MAX_NAME_WIDTH, free)
        name = text.clip(item.template.name, room - len(count)) + count
        style = Style(dim=not offered, reverse=index == self.current)
        line += [glyphs.object_glyph(item.template), (" ", PLAIN), (name, style)]
        if free - room >= _MIN_SUMMARY_WIDTH:
            summary = objects.summary(self.session.view.content, item)
            if gear_comparison.is_no_better(self.session.view, item):
                summary = f"(no better) {summary}"
            line.append((" " * (room - text.width(name) + 2) + summary, DIM))
        return line
