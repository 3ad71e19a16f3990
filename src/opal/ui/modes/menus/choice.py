"""The menu of a choice that the game is waiting for: one of some effects, or what to identify."""

from functools import partial
from string import ascii_uppercase

from opal.core import text
from opal.core.english import capitalize
from opal.engine.actions import Choose
from opal.engine.knowledge.view import View
from opal.engine.model.item import Item
from opal.engine.name_forms import effect_title
from opal.terminal import keys
from opal.terminal.frame import BOLD, DIM, PLAIN, Line, Span, Style
from opal.terminal.keys import Key
from opal.ui import glyphs
from opal.ui.draw.panels import draw_panel, text_columns
from opal.ui.draw.screen import ClickTarget, Screen
from opal.ui.keymap import DIRECTIONS, Action, Keymap
from opal.ui.modes.pager import Pager, history_pager
from opal.ui.session import Mode, Session
from opal.ui.text.describe import objects, options
from opal.ui.text.phrases import first_paragraph
from opal.ui.text.wrap import spaced, wrap_each

_INDENT = "   "
_Row = tuple[int | None, Line]  # A line of the panel, after the option that it belongs to.
# The keys of these may be held down when a choice comes, or are needed during one.
_NEVER_CHOOSE = {*DIRECTIONS, Action.REST, Action.RECOVER, Action.ATTACK, Action.SKILLS}
_NEVER_CHOOSE |= {Action.SAVE, Action.QUIT, Action.HISTORY, Action.HELP}


class ChoiceMenu(Mode):
    """Lists the options, and stays until one is taken.

    A choice comes unasked, so no key of the fight before it may take one. Capitals do, and Enter
    or a click only takes an option that the input just before has marked.
    """

    answers_choices = scrolls = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._keys = _option_keys(session.keymap)[: len(session.view.choices)]
        self._current = 0
        self._is_marked = False
        self._advice = ""  # After the messages that came with the choice, which stay up.
        self._top = 0
        self._option_at: list[int | None] = []  # For each line that was last drawn.

    def press(self, key: Key) -> None:
        session, action = self.session, self.session.keymap.action(key)
        was_marked, self._is_marked = self._is_marked, False
        self._advice = ""
        if key in self._keys:
            self._take(self._keys.index(key))
        elif key == keys.ENTER and was_marked:
            self._take(self._current)
        elif key == keys.ENTER:
            self._mark(self._current)
            self._advice = "Enter again takes the marked one."
        elif action is Action.DOWN or key == keys.WHEEL_DOWN:
            self._mark(self._current + 1)
        elif action is Action.UP or key == keys.WHEEL_UP:
            self._mark(self._current - 1)
        elif action is Action.SAVE:
            session.save()
        elif action is Action.QUIT:
            session.done = True
        elif action is Action.HISTORY:
            session.open(history_pager(session))
        elif action is Action.HELP and not session.view.choice_items:
            session.open(Pager(session, "The rules of each", partial(_rules_page, session.view)))
        else:
            self._advice = f"You must choose first: press {self._key_range()}, with Shift."

    def click(self, target: ClickTarget, right: bool) -> None:
        if target.line is None or not 0 <= target.line < len(self._option_at):
            return
        if (option := self._option_at[target.line]) is None:
            return
        if self._is_marked and option == self._current and not right:
            self._take(option)
        else:
            self._mark(option)
            self._advice = "Another click takes the marked one."

    def _mark(self, option: int) -> None:
        self._current, self._is_marked = option % len(self.session.view.choices), True

    def _take(self, option: int) -> None:
        self.session.close()
        self.session.log.on_screen.clear()
        self.session.play(Choose(option))

    def prompt(self) -> list[Span]:
        return [(self._advice, glyphs.WARNING)] if self._advice else []

    def draw(self, screen: Screen) -> None:
        self.draw_with_hint(screen, self._hint())

    def _key_range(self) -> str:
        return "-".join(dict.fromkeys(self._keys[:1] + self._keys[-1:]))

    def _hint(self) -> str:
        key, letters = self.session.keymap.key, self._key_range()
        rules = f"{key(Action.HELP)} gives the rules, " if _is_brief(self.session.view) else ""
        leave = f"{key(Action.SAVE)} saves, {key(Action.QUIT)} quits"
        return f"{letters} or Enter takes one, {rules}{leave}"

    def draw_with_hint(self, screen: Screen, hint: str) -> None:
        """Draws the options, scrolled so that the current one shows."""
        view, space = self.session.view, screen.panel_space
        columns, height = text_columns(space), space.height - 2
        blocks = [self._option_lines(option, columns) for option in range(len(view.choices))]
        rows = self._rows(blocks, columns, height)
        lines, owners = [line for _, line in rows], [option for option, _ in rows]
        first = owners.index(self._current)
        self._top = min(first, max(self._top, first + len(blocks[self._current]) - height))
        self._option_at = owners[self._top : self._top + height]
        occasion = capitalize(effect_title(view.choice_title))
        title = f"{occasion}: choose one" if occasion else "Choose one"
        title = "Identify which?" if view.choice_items else title
        box = draw_panel(title, lines, hint, space, self._top, columns if _is_brief(view) else 0)
        box.cursor = (2, 1 + first - self._top)
        screen.overlay(box)

    def _rows(self, blocks: list[list[Line]], columns: int, height: int) -> list[_Row]:
        """Lays out the options. Brief ones get, as room allows, gaps and a preface."""
        view = self.session.view
        tight: list[_Row] = [(i, line) for i, block in enumerate(blocks) for line in block]
        if not _is_brief(view):
            return tight
        occasion = view.content.effect.find(view.choice_title)
        preface = wrap_each(
            [first_paragraph(occasion.description)] if occasion else [], columns, DIM
        )
        rows: list[_Row] = [(None, line) for line in preface]
        for option, block in enumerate(blocks):
            if rows:
                rows.append((None, []))
            rows += [(option, line) for line in block]
        return rows if len(rows) <= height else tight

    def _option_lines(self, option: int, columns: int) -> list[Line]:
        view, is_current = self.session.view, option == self._current
        key = (f"{self._keys[option]}) " if option < len(self._keys) else _INDENT), glyphs.KEY
        if view.choice_items:
            return [[key, *_item_line(view, view.choice_items[option], Style(reverse=is_current))]]
        effect, columns = view.content.effect[view.choices[option]], columns - len(_INDENT)
        heading = [key, (capitalize(effect_title(effect.name)), BOLD._replace(reverse=is_current))]
        prose = first_paragraph(effect.description)
        if _is_brief(view):
            heading.append(
                (f"  {options.skill_terms(view, self.session.keymap, effect)}", glyphs.KEY)
            )
            about = wrap_each([prose], columns)
            about += wrap_each([options.links(view, effect)], columns, glyphs.GOOD)
        else:
            about = wrap_each(options.rules(view, effect.name), columns)
            about += wrap_each([prose], columns, DIM)
        return [heading, *([(_INDENT, PLAIN), *line] for line in about)]


def _is_brief(view: View) -> bool:
    """Says whether the options go by their DESC alone, as those of a pool do if each has one."""
    effects = (view.content.effect[name] for name in view.choices)
    return not view.choice_items and all(each.pools and each.description for each in effects)


def _rules_page(view: View, columns: int) -> list[Line]:
    """Writes all that each option does, and what the player has taken before."""
    blocks = [
        [[(capitalize(effect_title(name)), BOLD)], *wrap_each(options.rules(view, name), columns)]
        for name in view.choices
    ]
    return spaced(filter(None, [*blocks, wrap_each([options.taken_sentence(view)], columns)]))


def _option_keys(keymap: Keymap) -> list[Key]:
    return [key for key in ascii_uppercase if keymap.action(key) not in _NEVER_CHOOSE]


def _item_line(view: View, item: Item, style: Style) -> Line:
    is_worn = any(each.id == item.id for each in view.kit.equipped())
    notes = ", ".join(
        filter(None, ["worn" if is_worn else "", objects.summary(view.content, item)])
    )
    widest = max(text.width(each.name) for each in view.choice_items)
    gap = " " * (widest - text.width(item.name))
    glyph = glyphs.object_glyph(item.template)
    return [glyph, (" ", PLAIN), (item.name, style), (f"{gap}  {notes}", DIM)]
