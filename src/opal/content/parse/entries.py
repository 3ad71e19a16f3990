"""Reads one block of a file as an entry, and reports each mistake in it once."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from opal.content.model.templates import NamedTemplate
from opal.content.parse.blocks import MAX_ENTRY_LINES, Block, Line
from opal.content.parse.fields import KINDS, SCRIPT, TESTS, WORLD, EntryKind, Field
from opal.content.parse.lark_parser import BadValueError
from opal.content.parse.mentions import Mention
from opal.content.parse.readers.map_rows import tabs_in_rows
from opal.content.parse.readers.values import read_value
from opal.content.problems import ProblemLog, Span, unknown_word_message
from opal.core.english import join_words
from opal.core.spelling import closest_match

# Words that authors write for a field, and that aren't close enough to its name to be guessed.
_SYNONYMS = {
    "ARMOR": "DEF",
    "ATTACK": "DAM",
    "BACKGROUND": "BACK",
    "CHARGES": "ATTR",
    "COPY": "LIKE",
    "DMG": "DAM",
    "FLOOR": "DEPTH",
    "GLYPH": "SYMB",
    "HEALTH": "HP",
    "INVISIBLE": "HIDDEN",
    "KEY": "NEEDS",
    "LEVEL": "DEPTH",
    "PRICE": "VAL",
    "STEP": "DO",
    "WEAPON": "WEAR",
    "WHEN": "ON",
}
_PUNCTUATION = re.compile('[,:"“”]')
_MAP_ENDS = frozenset({"MAP", "ENDMAP"})
# These are read even if misspelled, since without them other entries would seem wrong too.
_LINKED_FIELDS = ("NAME", "BASE")
# The game shows an object's DEF as HP, and an NPC's skills are its effects.
_COUNTERPARTS = {"HP": "DEF", "SKILL": "EFFECT"}


@dataclass(slots=True, eq=False)
class Entry:
    """One entry of a file: its values, their places, and the template that they make."""

    kind: EntryKind
    start: Span
    report: ProblemLog  # Of its file.
    template: NamedTemplate | None = None  # None if the entry has an error, or is left out.
    values: dict[str, Any] = field(default_factory=dict)  # Those that were given, by attribute.
    spans: dict[str, Span] = field(default_factory=dict)  # Where each field's last value stands.
    lines: list[tuple[str, Any, Span]] = field(default_factory=list)  # Keyword, value and place.
    mentions: list[tuple[Mention, Span]] = field(default_factory=list)
    removals: list[tuple[Mention, Span]] = field(default_factory=list)  # The names after REMOVE.
    bad_lines: list[Span] = field(default_factory=list)  # Those that have errors.
    comments: dict[str, list[str]] = field(default_factory=dict)  # By the keyword below them.
    awaits_like: bool = False  # It has no error so far, and gets its template once LIKE is read.
    inherited: frozenset[str] = frozenset()  # The keywords of the fields that LIKE has given it.
    model: "Entry | None" = None  # The entry that it is LIKE.

    @property
    def name(self) -> str:
        """The entry's name, even if it has an error elsewhere."""
        return str(self.values.get("name", ""))

    def is_copied(self, span: Span) -> bool:
        """Says whether a place is that of a line which LIKE has given the entry."""
        return self.model is not None and span.line == self.spans.get("LIKE", self.start).line

    def refuse(self, span: Span, message: str) -> None:
        """Reports an error, which puts the entry out of use."""
        self.report.error(span, message)
        self.template, self.awaits_like = None, False

    def mentions_after(self, keyword: str) -> list[tuple[Mention, Span]]:
        """Returns the names in the lines of one field, with their places."""
        find = self.kind.fields[keyword].mentions
        lines = ((value, span) for key, value, span in self.lines if key == keyword)
        return [each for value, span in lines for each in _locate([*find(value)], span)]

    def add_line(self, key: str, value: Any, span: Span) -> None:
        """Adds the value of one line."""
        spec = self.kind.fields[key]
        self.lines.append((key, value, span))
        if mentions := [*spec.mentions(value)]:
            (self.removals if key == "REMOVE" else self.mentions).extend(_locate(mentions, span))
        if spec.combine and spec.attribute in self.values:
            value = spec.combine(self.values[spec.attribute], value)
        self.values[spec.attribute] = value

    def rewrite(self, change: Callable[[str, Field, Any], Any]) -> None:
        """Changes each line that names something. `change` takes its keyword, field and value."""
        lines = []
        for key, value, span in self.lines:
            spec = self.kind.fields[key]
            changed = change(key, spec, value) if any(spec.mentions(value)) else value
            lines.append((key, changed, span))
        self.set_lines(lines)

    def set_lines(self, lines: list[tuple[str, Any, Span]]) -> None:
        """Gives the entry other lines, and the values and template that follow from them."""
        if lines == self.lines:
            return
        # Copies of a bundled entry share these, so each is made afresh.
        given = {self.kind.fields[key].attribute for key, _, _ in self.lines}
        self.values = {name: value for name, value in self.values.items() if name not in given}
        self.lines, self.mentions, self.removals = [], [], []
        for line in lines:
            self.add_line(*line)
        if self.template:
            self.template = self.kind.build(self.values)


def read_entry(block: Block, kind: EntryKind, report: ProblemLog) -> Entry:
    """Reads a block as an entry of some kind."""
    return _EntryReader(block, kind, report).read()


def name_only_entry(block: Block, report: ProblemLog) -> Entry:
    """Reads just the NAME of a block whose kind is wrong, since other entries may use it."""
    entry = Entry(WORLD, block.begin or block.lines[0].span, report)
    entry.bad_lines = [line.span for line in block.lines]
    for line in block.lines:
        if line.keyword == "NAME":
            entry.values["name"] = line.span.split()[1].text
    return entry


def _locate(mentions: list[Mention], value: Span) -> list[tuple[Mention, Span]]:
    """Finds where each mention stands in a value, from the right, where the names are."""
    text, end = f" {_PUNCTUATION.sub(' ', value.text.lower())} ", len(value.text) + 2
    located = []
    for mention in reversed(mentions):
        name = _PUNCTUATION.sub(" ", mention.name.lower())
        start = text.rfind(f" {name} ", 0, end)
        located.append((mention, value.part(start, start + len(name)) if start >= 0 else value))
        end = start + 1 if start >= 0 else end
    return located[::-1]


def _is_owner(kind: EntryKind, keyword: str) -> bool:
    """Says whether to name a kind as the home of a field. A test borrows most of its own."""
    return kind is not TESTS or not any(keyword in k.fields for k in KINDS if k is not TESTS)


def comment_key(spec: Field, keyword: str, line: int) -> str:
    """Returns the key in `Entry.comments` for a line. Each line of a script keeps its own."""
    return f"line {line}" if spec.attribute == SCRIPT else keyword


class _EntryReader:
    """Reads the lines of one block, and recovers from each mistake so as to find the next."""

    def __init__(self, block: Block, kind: EntryKind, report: ProblemLog) -> None:
        self.block = block
        self.kind = kind
        self.report = report
        self.entry = Entry(kind, block.begin or block.lines[0].span, report)
        # Keywords whose absence an earlier error explains, such as NAME after NAEM.
        self.excused: set[str] = set()
        self.guessed: dict[str, Span] = {}  # The places of values whose keywords are misspelled.

    def read(self) -> Entry:
        errors = self.report.errors
        if len(self.block.lines) > MAX_ENTRY_LINES:
            message = f"this entry is over the limit of {MAX_ENTRY_LINES:,} lines"
            self.report.error(self.entry.start, message)
            return self.entry
        if self.block.begin is None:
            self.report.error(self.entry.start, f"missing BEGIN; open with {self.kind.begin}")
        for line in self._without_stray_prose(self._without_open_map()):
            before = self.report.errors
            self._read_line(line)
            if self.report.errors > before:
                self.entry.bad_lines.append(line.span)
        self.entry.comments["END"] = list(self.block.last_comments)
        self.entry.spans = self.guessed | self.entry.spans
        self._check_complete()
        if self.report.errors == errors and "LIKE" in self.entry.spans:
            self.entry.awaits_like = True
        elif self.report.errors == errors:
            self.entry.template = self.kind.build(self.entry.values)
        return self.entry

    def _guess_keyword(self, word: str) -> str | None:
        if _SYNONYMS.get(word) in self.kind.fields:
            return _SYNONYMS[word]
        return closest_match(word, (*self.kind.fields, "BEGIN", "END"))

    def _without_open_map(self) -> list[Line]:
        """Returns the lines, less the rows of any map that lacks its MAP or its ENDMAP."""
        lines = self.block.lines
        if "MAP" not in self.kind.fields:
            return lines
        ends = [line for line in lines if line.keyword in _MAP_ENDS and line.body is None]
        if not ends:
            return lines
        self.excused.add("MAP")
        lacking = "ENDMAP below" if ends[0].keyword == "MAP" else "MAP above"
        self.report.error(ends[0].span, f"this map is not enclosed; put a line {lacking} its rows")
        return [line for line in lines if line.keyword in self.kind.fields.keys() - _MAP_ENDS]

    def _without_stray_prose(self, lines: list[Line]) -> list[Line]:
        """Returns the lines, less any description whose DESC is missing or misspelled."""
        kept: list[Line] = []
        run: list[Line] = []  # Since the last dot or true description.
        for line in lines:
            if line.span.text == ".":
                kept += self._fields_before_dot(run, dot=line)
                run = []
            elif line.body is not None:
                kept += [*run, line]
                run = []
            else:
                run.append(line)
        return kept + run

    def _fields_before_dot(self, run: list[Line], dot: Line) -> list[Line]:
        """Returns the lines that are not prose, of a run that ends at a dot with no DESC."""
        unknown = [i for i, line in enumerate(run) if line.keyword not in self.kind.fields]
        for index in unknown:
            if self._guess_keyword(run[index].keyword) == "DESC":
                return run[: index + 1]
        if not unknown:
            self.report.error(dot.span, "this dot closes no DESC; delete it")
            return run
        start = unknown.pop()
        while unknown and unknown[-1] == start - 1:
            start = unknown.pop()
        self.report.error(run[start].span, "this text is outside any DESC; put DESC above it")
        return run[:start] + [line for line in run[start:] if line.keyword in self.kind.fields]

    def _read_line(self, line: Line) -> None:
        word, value = line.span.split()
        key = word.text.upper()
        if key in self.kind.ignored:
            self.report.warn_of_loss(word, f"{key} is ignored: {self.kind.ignored[key]}")
            return
        if key not in self.kind.fields:
            self._report_unknown_field(word, value)
            return
        spec = self.kind.fields[key]
        self.entry.comments.setdefault(comment_key(spec, key, word.line), []).extend(line.comments)
        if earlier := self.entry.spans.get(key):
            twice = f"{key} is given twice, first on line {earlier.line}"
            if not spec.combine:
                self.report.warn_of_loss(word, f"{twice}; the last one counts")
            elif key == "ABIL":
                self.report.warn(word, f"{twice}; the lines add up")
        self.entry.spans[key] = word if key == "MAP" else value
        try:
            self._read_value(line, spec)
        except BadValueError as error:
            for span, message in error.errors:
                self.report.error(span, message)

    def _read_value(self, line: Line, spec: Field) -> None:
        key, (word, value) = line.keyword, line.span.split()
        if line.body is not None:
            text = self._map(word, line.body) if key == "MAP" else self._description(line)
            self.entry.values[spec.attribute] = spec.read(text)
            return
        if not value.text and spec.example:
            raise BadValueError(word, f"{key} has no value; write, say, {key} {spec.example}")
        result = read_value(spec.read, value)
        self.entry.add_line(key, result, value)
        if spec.warn:
            spec.warn(result, value, self.report)

    def _map(self, keyword: Span, rows: tuple[str, ...]) -> Span:
        message = "a tab has no set width in a MAP; use spaces"
        if errors := [(tab, message) for tab in tabs_in_rows(keyword, len(rows), self.report)]:
            raise BadValueError(*errors[0], more=errors[1:])
        return keyword._replace(text="\n".join(rows))

    def _description(self, line: Line) -> Span:
        word, value = line.span.split()
        if not line.closed:
            self.report.error(word, "DESC is never closed; end it with a line that has only a dot")
            self.excused.update(self.kind.fields, ["END"])
        return value._replace(text="\n".join([value.text, *(line.body or ())]).strip())

    def _report_unknown_field(self, word: Span, value: Span) -> None:
        key = word.text.upper()
        meant = self._guess_keyword(key)
        if owners := [kind.plural for kind in KINDS if key in kind.fields and _is_owner(kind, key)]:
            meant = _COUNTERPARTS.get(key) or _SYNONYMS.get(key)
            advice = f"did you mean {meant}?" if meant in self.kind.fields else "delete it"
            message = f"{key} is a field of {join_words(owners)}, not of {self.kind.plural}"
            self.report.error(word, f"{message}; {advice}")
            return
        self.excused.add(meant or "")
        if meant in _LINKED_FIELDS and value.text and meant not in self.entry.spans:
            self.entry.values[self.kind.fields[meant].attribute] = value.text
            self.guessed[meant] = value
        if meant == key:
            self.report.error(word, f"bad {key} line; nothing else may stand on it")
        elif self.block.begin or word.line != self.entry.start.line:  # Else: the missing BEGIN.
            self.report.error(word, unknown_word_message("field", word, self.kind.fields, meant))

    def _check_complete(self) -> None:
        name = self.entry.spans.get("NAME")
        subject = name.excerpt if name and name.text else f"this {self.kind.noun}"
        if "LIKE" in self.entry.spans or "LIKE" in self.excused:
            self.excused.update(self.kind.fields.keys() - {"NAME"})
        missing = [
            key
            for key, spec in self.kind.fields.items()
            if spec.required and key not in self.entry.spans and key not in self.excused
        ]
        for key in missing:
            advice = f"add a line such as {key} {self.kind.fields[key].example}"
            if key == "MAP":
                advice = "draw it between a line MAP and a line ENDMAP"
            self.report.error(self.entry.start, f"missing {key} in {subject}; {advice}")
        if self.block.end is None and "END" not in self.excused:
            self.report.error(self.entry.start, f"missing END; close {subject} with a line END")
