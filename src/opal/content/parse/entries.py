"""One block of a file becomes one entry. Each mistake in it is reported once."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from opal.content.model.templates import NamedTemplate
from opal.content.parse.fields import KINDS, WORLD, EntryKind, Field, Mention
from opal.content.parse.syntax import MAX_ENTRY_LINES, Block, Line
from opal.content.problems import ProblemLog, Span, unknown_word_message
from opal.core.english import join_words
from opal.core.spelling import closest_match

# What authors write for a field when its real name isn't close enough to be guessed.
_SYNONYMS = {
    "ARMOR": "DEF",
    "ATTACK": "DAM",
    "BACKGROUND": "BACK",
    "CHARGES": "ATTR",
    "DMG": "DAM",
    "FLOOR": "DEPTH",
    "GLYPH": "SYMB",
    "HEALTH": "HP",
    "KEY": "NEEDS",
    "LEVEL": "DEPTH",
    "PRICE": "VAL",
    "STEP": "DO",
    "WEAPON": "WEAR",
    "WHEN": "ON",
}
_PUNCTUATION = re.compile('[,:"“”]')
_MAP_ENDS = frozenset({"MAP", "ENDMAP"})
_LINKING = ("NAME", "BASE")  # Without their values, other entries would seem wrong too.
_COUNTERPARTS = {"HP": "DEF"}  # The game shows an object's DEF as HP.


@dataclass(slots=True, eq=False)
class Entry:
    """What one block of a file says and where it says it, and the template that it makes."""

    kind: EntryKind
    start: Span
    report: ProblemLog  # Of its file.
    template: NamedTemplate | None = None  # None if the entry has an error, or is left out.
    values: dict[str, Any] = field(default_factory=dict)  # Those that were given, by attribute.
    spans: dict[str, Span] = field(default_factory=dict)  # Where each field's last value stands.
    lines: list[tuple[str, Any, Span]] = field(default_factory=list)  # Keyword, value and place.
    mentions: list[tuple[Mention, Span]] = field(default_factory=list)
    bad_lines: list[Span] = field(default_factory=list)  # The lines that have errors.
    comments: dict[str, list[str]] = field(default_factory=dict)  # By the keyword below them.

    @property
    def name(self) -> str:
        """Its name, even if it has an error elsewhere."""
        return str(self.values.get("name", ""))

    def refuse(self, span: Span, message: str) -> None:
        """Reports an error, which puts the entry out of use."""
        self.report.error(span, message)
        self.template = None

    def add_line(self, key: str, value: Any, place: Span) -> None:
        """Adds the value of one line."""
        spec = self.kind.fields[key]
        self.lines.append((key, value, place))
        if mentions := [*spec.mentions(value)]:
            self.mentions += _placed(mentions, place)
        if spec.combine and spec.attribute in self.values:
            value = spec.combine(self.values[spec.attribute], value)
        self.values[spec.attribute] = value

    def rewrite(self, change: Callable[[str, Field, Any], Any]) -> None:
        """Changes each line that names something. `change` takes its keyword, field and value."""
        lines = []
        for key, value, place in self.lines:
            spec = self.kind.fields[key]
            lines.append(
                (key, change(key, spec, value) if any(spec.mentions(value)) else value, place)
            )
        if lines == self.lines:
            return
        # Copies of a bundled entry share these, so each is made afresh.
        given = {self.kind.fields[key].attribute for key, _, _ in lines}
        self.values = {name: value for name, value in self.values.items() if name not in given}
        self.lines, self.mentions = [], []
        for line in lines:
            self.add_line(*line)
        if self.template:
            self.template = self.kind.build(self.values)


def keyword(line: Line) -> str:
    """Returns the first word of a line, in capitals."""
    return line.span.text.partition(" ")[0].upper()


def read_entry(block: Block, kind: EntryKind, report: ProblemLog) -> Entry:
    """Reads a block as an entry of some kind."""
    return _EntryReader(block, kind, report).read()


def unread_entry(block: Block, report: ProblemLog) -> Entry:
    """Returns what can be told of a block whose kind is wrong: its name, which others may use."""
    entry = Entry(WORLD, block.begin or block.lines[0].span, report)
    entry.bad_lines = [line.span for line in block.lines]
    for line in block.lines:
        if keyword(line) == "NAME":
            entry.values["name"] = line.span.split()[1].text
    return entry


def _placed(mentions: list[Mention], value: Span) -> list[tuple[Mention, Span]]:
    """Finds where each mention stands in a value, from the right, where the names are."""
    text, end = f" {_PUNCTUATION.sub(' ', value.text.lower())} ", len(value.text) + 2
    placed = []
    for mention in reversed(mentions):
        name = _PUNCTUATION.sub(" ", mention.name.lower())
        start = text.rfind(f" {name} ", 0, end)
        placed.append((mention, value.part(start, start + len(name)) if start >= 0 else value))
        end = start + 1 if start >= 0 else end
    return placed[::-1]


class _EntryReader:
    def __init__(self, block: Block, kind: EntryKind, report: ProblemLog) -> None:
        self.block = block
        self.kind = kind
        self.report = report
        self.entry = Entry(kind, block.begin or block.lines[0].span, report)
        self.values = self.entry.values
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
        if self.report.errors == errors:
            self.entry.template = self.kind.build(self.values)
        return self.entry

    def _meant(self, word: str) -> str | None:
        if _SYNONYMS.get(word) in self.kind.fields:
            return _SYNONYMS[word]
        return closest_match(word, (*self.kind.fields, "BEGIN", "END"))

    def _without_open_map(self) -> list[Line]:
        """Returns the lines, less the rows of any map that lacks its MAP or its ENDMAP."""
        lines = self.block.lines
        if "MAP" not in self.kind.fields:
            return lines
        ends = [
            i for i, line in enumerate(lines) if keyword(line) in _MAP_ENDS and line.prose is None
        ]
        if not ends:
            return lines
        self.excused.add("MAP")
        is_opened = keyword(lines[ends[0]]) == "MAP"
        advice = (
            "put a line ENDMAP below its rows" if is_opened else "put a line MAP above its rows"
        )
        self.report.error(lines[ends[0]].span, f"this map is not enclosed; {advice}")
        return [line for line in lines if keyword(line) in self.kind.fields.keys() - _MAP_ENDS]

    def _without_stray_prose(self, lines: list[Line]) -> list[Line]:
        """Returns the lines, less any description whose DESC is missing or misspelled."""
        kept: list[Line] = []
        run: list[Line] = []  # Since the last dot or true description.
        for line in lines:
            if line.span.text == ".":
                kept += self._before_prose(run, dot=line)
                run = []
            elif line.prose is not None:
                kept += [*run, line]
                run = []
            else:
                run.append(line)
        return kept + run

    def _before_prose(self, run: list[Line], dot: Line) -> list[Line]:
        strangers = [i for i, line in enumerate(run) if keyword(line) not in self.kind.fields]
        for index in strangers:
            if self._meant(keyword(run[index])) == "DESC":
                return run[: index + 1]
        if not strangers:
            self.report.error(dot.span, "this dot closes no DESC; delete it")
            return run
        start = strangers.pop()
        while strangers and strangers[-1] == start - 1:
            start = strangers.pop()
        self.report.error(run[start].span, "this text is outside any DESC; put DESC above it")
        return run[:start] + [line for line in run[start:] if keyword(line) in self.kind.fields]

    def _read_line(self, line: Line) -> None:
        word, value = line.span.split()
        key = word.text.upper()
        if key in self.kind.ignored:
            self.report.warn_of_loss(word, f"{key} is ignored: {self.kind.ignored[key]}")
            return
        if key not in self.kind.fields:
            self._report_stranger(word, value)
            return
        self.entry.comments.setdefault(key, []).extend(line.comments)
        spec = self.kind.fields[key]
        if earlier := self.entry.spans.get(key):
            twice = f"{key} is given twice, first on line {earlier.line}"
            if not spec.combine:
                self.report.warn_of_loss(word, f"{twice}; the last one counts")
            elif key == "ABIL":
                self.report.warn(word, f"{twice}; the lines add up")
        self.entry.spans[key] = value
        if key == "MAP":
            self.entry.spans[key] = word
            drawing = word._replace(text="\n".join(line.prose or ()))
            self.values[spec.attribute] = spec.read(drawing, self.report)
        elif line.prose is not None:
            self.values[spec.attribute] = self._description(line)
        elif not value.text and spec.example:
            self.report.error(word, f"{key} has no value; write, say, {key} {spec.example}")
        elif (result := spec.read(value, self.report)) is not None:
            self.entry.add_line(key, result, value)

    def _description(self, line: Line) -> object:
        word, value = line.span.split()
        if not line.closed:
            self.report.error(word, "DESC is never closed; end it with a line that has only a dot")
            self.excused.update(self.kind.fields, ["END"])
        whole = "\n".join([value.text, *(line.prose or ())]).strip()
        return self.kind.fields["DESC"].read(Span(value.line, value.column, whole), self.report)

    def _report_stranger(self, word: Span, value: Span) -> None:
        key = word.text.upper()
        meant = self._meant(key)
        if owners := [kind.plural for kind in KINDS if key in kind.fields]:
            meant = _COUNTERPARTS.get(key) or _SYNONYMS.get(key)
            advice = f"did you mean {meant}?" if meant in self.kind.fields else "delete it"
            message = (
                f"{key} is a field of {join_words(owners)}, not of {self.kind.plural}; {advice}"
            )
            self.report.error(word, message)
            return
        self.excused.add(meant or "")
        if meant in _LINKING and value.text and meant not in self.entry.spans:
            self.values[self.kind.fields[meant].attribute] = value.text
            self.guessed[meant] = value
        if meant == key:
            self.report.error(word, f"bad {key} line; nothing else may stand on it")
        elif self.block.begin or word.line != self.entry.start.line:  # Else: the missing BEGIN.
            self.report.error(word, unknown_word_message("field", word, self.kind.fields, meant))

    def _check_complete(self) -> None:
        name = self.entry.spans.get("NAME")
        subject = name.excerpt if name and name.text else f"this {self.kind.noun}"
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
