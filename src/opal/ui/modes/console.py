"""The console of a debug game, in which an author types any step, and then aims it."""

import re
from collections.abc import Iterable
from itertools import takewhile

from opal.content.model.dependencies import steps_of
from opal.content.model.pack import Content
from opal.content.model.steps import STEPS, Step
from opal.content.model.templates import BUILT_IN_COUNTERS
from opal.content.model.vocabulary import ANY, ObjectType
from opal.content.problems import DescriptionError, Problem
from opal.core import text
from opal.core.geometry.grid import Cell
from opal.engine.actions import Do
from opal.terminal import keys
from opal.terminal.frame import BOLD, DIM, PLAIN, Line, Span
from opal.terminal.keys import Key
from opal.ui import glyphs
from opal.ui.draw.panels import draw_panel, text_columns
from opal.ui.draw.screen import ClickTarget, Screen
from opal.ui.modes.cursor import CursorMode
from opal.ui.session import Mode, Session
from opal.ui.text.wrap import fit_height, flow, paragraphs

_MAX_LENGTH = 200
_HELP_ROWS = 5
_HINT = "Tab completes, Up recalls, Enter aims, Esc closes"
_PREFIXES = ("SELF", "NEARBY")
# The start of a step, up to its name: any prefix, the verb, its number, and any earlier names.
_PREFIX = re.compile(rf" *(({'|'.join(_PREFIXES)}) +)?", re.IGNORECASE)
_VERB = re.compile(r"(\w+) +")
_NUMBER = re.compile(r"(([-+]?\d\S*|d\d\S*|OR|DAM|ATTR|FOREVER) +)*", re.IGNORECASE)


class ConsoleMode(Mode):
    """A line of text, with completion. `history` has the lines entered so far, and grows."""

    takes_text = True

    def __init__(self, session: Session, history: list[str]) -> None:
        super().__init__(session)
        self._history = history
        self._recalled = len(history)
        self._line = ""
        self._problem: Problem | None = None
        self._cycle: list[str] = []  # The whole lines that further presses of Tab give, in turn.

    def press(self, key: Key) -> None:
        cycle, self._cycle, self._problem = self._cycle, [], None
        if key == keys.ESCAPE or (key == keys.BACKSPACE and not self._line):
            self.session.close()
        elif key == keys.ENTER:
            self._enter()
        elif key == keys.TAB:
            self._complete(cycle)
        elif key in (keys.UP, keys.DOWN):
            self._recall(-1 if key == keys.UP else 1)
        elif key == keys.BACKSPACE:
            self._line = self._line[:-1]
        elif len(key) == 1 or key == keys.SPACE:
            self._line = (self._line + (" " if key == keys.SPACE else key))[:_MAX_LENGTH]

    def click(self, target: ClickTarget, right: bool) -> None:
        if target.line is None:
            self.session.close()

    def _recall(self, step: int) -> None:
        self._recalled = max(0, min(self._recalled + step, len(self._history)))
        self._line = [*self._history, ""][self._recalled]

    def _complete(self, cycle: list[str]) -> None:
        """Adds what all the completions share or, if that is nothing, gives the next of them."""
        if not cycle:
            start, words = completions(self.session.view.content, self._line)
            cycle = [start + word for word in words]
            shared = _shared_start(cycle)
            if len(cycle) == 1 or len(shared) > len(self._line):
                self._line = shared
                return
        if cycle:
            self._line, self._cycle = cycle[0], [*cycle[1:], cycle[0]]

    def _enter(self) -> None:
        from opal.content.load.console import read_step  # An ordinary game needs no parser.

        self._line = " ".join(self._line.split())
        if self._line and self._line not in self._history[-1:]:
            self._history.append(self._line)
        self._recalled = len(self._history)
        try:
            step = read_step(self._line, self.session.view.content)
        except DescriptionError as error:
            self._problem = error.problems[0]
        else:
            self.session.replace(AimStepMode(self.session, step))

    def draw(self, screen: Screen) -> None:
        columns = text_columns(screen.panel_space)
        shown = f":{self._line}"
        while text.width(shown) >= columns:  # The end of a long line stays in view.
            shown = shown[1:]
        below = self._help(columns, hidden=len(self._line) + 1 - len(shown))
        lines = [[(shown, BOLD)], *fit_height(below, _HELP_ROWS)]
        box = draw_panel("Take a step", lines, _HINT, screen.panel_space, columns=columns)
        box.cursor = (2 + text.width(shown), 1)
        screen.overlay(box)

    def _help(self, columns: int, hidden: int) -> list[Line]:
        """Returns the mistake in the line, or else an example and what may come next."""
        if problem := self._problem:
            indent = " " * text.width(f":{self._line}"[hidden : problem.column])
            carets: Line = [(indent + "^" * max(1, problem.length), glyphs.ALARM)]
            return [carets, *paragraphs(problem.message, columns, glyphs.ALARM)]
        typed = _shared_start(self._cycle) if self._cycle else self._line
        verb, example = _verb_of(typed)[0], []
        if verb and STEPS[verb].example:
            example = paragraphs(f"as in {verb} {STEPS[verb].example}", columns)
        words = [word.strip() for word in completions(self.session.view.content, typed)[1]]
        listed = [f"{word}," for word in words[:-1]] + words[-1:]
        return [*example, *flow([(word, DIM) for word in listed], columns)]


class AimStepMode(CursorMode):
    """Asks where a step is to fall. The cursor starts on the player."""

    verb = "takes it"

    def __init__(self, session: Session, step: Step) -> None:
        super().__init__(session)
        self.title, self._step = str(step), step

    def targets(self) -> list[Cell]:
        view = self.session.view
        return [*(npc.cell for npc in view.npcs), *super().targets()]

    def prompt(self) -> list[Span]:
        if self.cell != self.session.view.cell:
            return super().prompt()
        hint = "Move the cursor, or Enter takes it, Esc cancels"
        return [(f"{self.title}:", BOLD), ("on you.", PLAIN), (hint, DIM)]

    def select(self) -> None:
        self.session.close()
        self.session.play(Do(self._step, self.cell, own_side=True))


def completions(content: Content, line: str) -> tuple[str, list[str]]:
    """Returns the part of a line before the word or name being typed, and all that it may be."""
    verb, start = _verb_of(line)
    if syntax := STEPS.get(verb):
        number = _NUMBER.match(line, start)
        lacks_number = syntax.requires(syntax.number_kind) and number and not number[0]
        start = number.end() if number else start
        if syntax.name_kind in ("effects", "options") and "," in line:
            start = len(line) - len(line.rpartition(",")[2].lstrip())
        words = _names(content, syntax.name_kind)
        if lacks_number:
            words = ["FOREVER "] if verb == "GIVE" else []
    else:
        verbs = [f"{each} " if STEPS[each].pattern else each for each in STEPS]
        prefixes = [] if line[:start].strip() else [f"{each} " for each in _PREFIXES]
        words = [*sorted(verbs), *prefixes, *_names(content, "effect")]
    typed = line[start:].casefold()
    return line[:start], [
        word for word in dict.fromkeys(words) if word.casefold().startswith(typed)
    ]


def _shared_start(lines: list[str]) -> str:
    """Returns the start that some lines share, in any letter case, as the first has it."""
    columns = takewhile(lambda chars: len({*map(str.lower, chars)}) == 1, zip(*lines, strict=False))
    return "".join(chars[0] for chars in columns)


def _verb_of(line: str) -> tuple[str, int]:
    """Returns the verb of a line and where its arguments start, or else "" and where it would."""
    prefix = _PREFIX.match(line)
    start = prefix.end() if prefix else 0
    verb = _VERB.match(line, start)
    return (verb[1].upper(), verb.end()) if verb and verb[1].upper() in STEPS else ("", start)


def _names(content: Content, rule: str) -> list[str]:
    """Returns the names that a rule of the grammar stands for in a game."""
    setting = content.setting
    entries = {
        "counter": (*setting.counters, *BUILT_IN_COUNTERS),
        "effect": setting.effects,
        "effects": setting.effects,
        "name": content.npcs,
        "npc": content.npcs,
        "object": content.objects,
        "options": setting.effects,
        "status": setting.statuses,
        "tile": setting.tiles,
    }.get(rule, ())
    steps = (step for entry in content.entries() for step in steps_of(entry))
    words: Iterable[str] = {
        "element": (step.element for step in steps if step.element),
        "name": [ANY],
        "npc": [ANY],
        "options": [f"FROM {pool}" for pool in content.pools],
        "type": ObjectType,
    }.get(rule, ())
    return sorted({*(entry.name for entry in entries), *words}, key=str.casefold)
