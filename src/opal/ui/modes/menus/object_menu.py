"""The base of all menus of objects: browsing one, and drawing it."""

from collections.abc import Sequence
from typing import NamedTuple

from opal.core import text
from opal.engine.events import Reason
from opal.engine.model.inventory import Slot
from opal.engine.model.item import Stack
from opal.engine.name_forms import effect_title
from opal.terminal import keys
from opal.terminal.frame import BLANK, DIM, PLAIN, Line, Span, Style
from opal.terminal.keys import Key
from opal.ui import glyphs
from opal.ui.draw.panels import DIVIDER, draw_panel, text_columns
from opal.ui.draw.screen import ClickTarget, Screen
from opal.ui.keymap import Action
from opal.ui.session import Mode, Session
from opal.ui.text.describe import gear_comparison, objects, skills
from opal.ui.text.phrases import first_paragraph, item_label, stack_size
from opal.ui.text.wrap import fit_height, wrap_each

_MAX_NAME_WIDTH = 30
_MIN_SUMMARY_WIDTH = 10
_DETAIL_ROWS = 7  # On a tall screen they take a third of the panel's room.


class ObjectRow(NamedTuple):
    """One line of a menu: the key that chooses it, and the objects or the skill that it shows."""

    key: Key
    stack: Stack
    caption: str = ""
    skill: str = ""

    @property
    def is_filled(self) -> bool:
        return bool(self.stack or self.skill)

    @property
    def name(self) -> str:
        return item_label(self.stack[0]) if self.stack else effect_title(self.skill)


class ObjectMenu(Mode):
    """A list of objects in a panel, with the highlighted one described below it."""

    title = ""
    when_empty = ""
    ring_slot: Slot | None = None  # The hand that a ring is compared for.
    scrolls = True
    refuses_empty_rows = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        offered = (i for i, row in enumerate(self.rows()) if row.is_filled and self.accepts(i))
        self.current = next(offered, 0)
        self._drawn: list[int] = []  # The indices of the rows that were last on screen.

    def rows(self) -> Sequence[ObjectRow]:
        """Returns the lines to choose from."""
        raise NotImplementedError

    def accepts(self, index: int) -> bool:
        """Says whether a row's stack is of the kind that the menu is for. Any other is dimmed."""
        return True

    def listed(self) -> list[int]:
        """Returns the indices of the rows to draw. The others can still be chosen by their keys."""
        return [*range(len(self.rows()))]

    def hint(self) -> str:
        """Returns the words that say which keys work here."""
        return "arrows browse, Esc closes"

    def choose(self, index: int) -> None:
        """Acts on the row at an index."""
        raise NotImplementedError

    def details(self, index: int, columns: int) -> list[Line]:
        """Returns what is shown under the list while a row is highlighted."""
        view, row = self.session.view, self.rows()[index]
        if row.skill:
            return wrap_each(skills.describe(view, row.skill), columns)
        return objects.details(view, row.stack, columns, self.ring_slot) if row.stack else []

    def press_other(self, key: Key) -> None:
        """Handles a key that doesn't choose, browse or close."""
        self.session.say(f"Choose {self.key_range()}, or press Escape.")

    def key_range(self) -> str:
        """Writes the keys of the objects' rows, as in `0-9`."""
        labels = [row.key for row in self.rows() if row.key.isalnum() and not row.skill]
        return "-".join(dict.fromkeys([labels[0], labels[-1]]))

    def heading(self) -> str:
        """Returns the title, with any `{keys}` in it filled in."""
        return self.title.replace("{keys}", self.key_range())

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
        elif 0 <= target.line < len(self._drawn):
            self.current = self._drawn[target.line]
            if not right:
                self._pick(self.current)

    def _pick(self, index: int) -> None:
        self.current = index
        if self.refuses_empty_rows and not self.rows()[index].is_filled:
            self.session.refuse(Reason.EMPTY_SLOT)
        else:
            self.choose(index)
        rows = self.rows()
        if index >= len(rows) or not rows[index].is_filled:
            self._browse(1)

    def _browse(self, step: int) -> None:
        rows = self.rows()
        order = ((self.current + step * n) % len(rows) for n in range(1, len(rows)))
        self.current = next((i for i in order if rows[i].is_filled), self.current)

    def draw(self, screen: Screen) -> None:
        rows, listed = self.rows(), self.listed()
        self.current = min(self.current, len(rows) - 1)
        columns, height = text_columns(screen.panel_space), screen.panel_space.height - 2
        filled = [row for row in rows if row.is_filled]
        widest = max((text.width(row.name + stack_size(row.stack)) for row in filled), default=0)
        lines = [self._line(index, rows[index], columns, widest) for index in listed]
        if (spare := min(max(_DETAIL_ROWS, height // 3), height - len(lines) - 1)) >= 2:
            empty: list[Line] = [[(self.when_empty, DIM)]]
            details = self.details(self.current, columns) if filled else empty
            lines += [DIVIDER, *fit_height(details, spare)]
        position = listed.index(self.current) if self.current in listed else 0
        top = max(0, position + 1 - height)
        self._drawn = listed[top : top + height]
        box = draw_panel(self.heading(), lines, self.hint(), screen.panel_space, top, columns)
        box.cursor = (2, 1 + position - top)
        screen.overlay(box)

    def _line(self, index: int, row: ObjectRow, columns: int, widest: int) -> Line:
        offered = row.is_filled and self.accepts(index)
        label = f"{row.key}) " if row.key else "   "
        line: list[Span] = [(label, glyphs.KEY if offered else DIM), (row.caption, DIM)]
        if not row.is_filled:
            return line
        count = stack_size(row.stack)
        free = columns - 5 - len(row.caption)
        room = min(widest, _MAX_NAME_WIDTH, free)
        name = text.clip(row.name, room - len(count)) + count
        style = Style(dim=not offered, reverse=index == self.current)
        glyph = glyphs.object_glyph(row.stack[0].template) if row.stack else BLANK
        line += [glyph, (" ", PLAIN), (name, style)]
        if free - room >= _MIN_SUMMARY_WIDTH:
            line.append((" " * (room - text.width(name) + 2) + self._summary(row), DIM))
        return line

    def _summary(self, row: ObjectRow) -> str:
        view = self.session.view
        if row.skill:
            key = skills.skill_keys(view, self.session.keymap).get(row.skill, row.key)
            on_map = f"{key} on the map" if key != row.key else ""
            return ", ".join(filter(None, ["skill", skills.summary(view, row.skill), on_map]))
        item = row.stack[0]
        summary = objects.summary(view.content, item) or first_paragraph(item.template.description)
        is_no_better = gear_comparison.is_no_better(view, item)
        return f"(no better) {summary}" if is_no_better else summary
