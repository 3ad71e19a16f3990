"""A whole description file: its header, its entries, and all of its problems."""

import contextlib
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, Self

from opal.content.model.templates import NamedTemplate
from opal.content.parse import fields
from opal.content.parse.blocks import Block, Line, parse_file
from opal.content.parse.encoding import WHOLE_FILE, decode
from opal.content.parse.entries import Entry, name_only_entry, read_entry
from opal.content.parse.fields import KINDS, LOOSE_KINDS, NPCS, OBJECTS, TESTS, WORLD, EntryKind
from opal.content.problems import (
    Problem,
    ProblemLog,
    Severity,
    Span,
    TooManyErrors,
    unknown_word_message,
)
from opal.core.spelling import closest_match

IGNORED_TEXT = "text outside an entry is ignored; start it with # to make it a comment"

_OPENING_PARTS = 10  # The header is looked for among this many parts of a file.
_FILE_KINDS = (*LOOSE_KINDS, WORLD)
# In a loose file only these make a stray line an error: "FLOOR 3" between entries is a heading.
_LOOSE_KEYWORDS = NPCS.original_fields | OBJECTS.original_fields
_HEADING_WORDS = {  # Fields whose words might open a heading in a pack, as in "START HERE".
    *("AIMED", "AS", "CURSED", "DISGUISE", "EXPECT", "FLOOR", "HAS", "KILLHEAL", "LIKE", "LIT"),
    *("LOOKS", "MAP", "MOVES", "PER", "PLAY", "PLUS", "SHOW", "SKILL", "SLOTS", "SOAK", "STAIRS"),
    "START",
}
_WORLD_KEYWORDS = frozenset(key for kind in KINDS for key in kind.fields) - _HEADING_WORDS


class UnreadTest(NamedTuple):
    """The block of a TEST, with the comments above it. No game waits for it to be read."""

    block: Block
    comments: list[str]


@dataclass(slots=True, eq=False)
class Document:
    """One description file, as far as it could be read."""

    kind: EntryKind
    report: ProblemLog
    entries: list[Entry] = field(default_factory=list)
    test_blocks: list[UnreadTest] = field(default_factory=list)
    tests: list[Entry] = field(default_factory=list)  # Those blocks, once `load_tests` has run.
    readable: bool = False  # False if the fault is in the file as a whole, not in some entries.
    complete: bool = False  # False too if the reading stopped at too many errors.
    header: Span = WHOLE_FILE
    world: Span | None = None  # The line that names the pack which a loose file belongs in.
    world_lines: list[Span] = field(default_factory=list)  # Each is that line, or a heading.
    first_comments: list[str] = field(default_factory=list)  # Above the header.
    last_comments: list[str] = field(default_factory=list)
    checksum: int = 0  # Of its bytes.

    @property
    def path(self) -> str:
        return self.report.path

    @property
    def problems(self) -> list[Problem]:
        """The problems so far, in the order of their places."""
        return sorted(self.report.problems, key=lambda problem: (problem.line, problem.column))

    @property
    def templates(self) -> list[NamedTemplate]:
        """The templates of the entries that have no error."""
        return [entry.template for entry in self.entries if entry.template and self.readable]

    def count(self, severity: Severity) -> int:
        """Counts the problems of one severity."""
        return sum(problem.severity is severity for problem in self.report.problems)

    def copy(self) -> Self:
        """Returns a document that can be linked without changing this one."""
        report = self.report.copy()
        entries = [replace(e, report=report, comments={**e.comments}) for e in self.entries]
        return replace(self, report=report, entries=entries, tests=[])


def unreadable_document(path: Path | str, message: str, kind: EntryKind | None = None) -> Document:
    """Returns the document of a file, or a pack, that can't be read at all."""
    document = Document(kind or _kind_by_name(str(path)), ProblemLog(str(path)))
    document.report.error(WHOLE_FILE, message)
    return document


def parse_document(
    data: bytes, path: str, kind: EntryKind | None = None, *, thorough: bool = False
) -> Document:
    """Reads the bytes of a file of the given kind, or else of the kind that it appears to be.

    Reading stops after too many errors, unless it is to be `thorough` and find every good entry.
    """
    report = ProblemLog(path, thorough=thorough, loose=kind in LOOSE_KINDS)
    text = decode(data, report)
    parts = parse_file(text or "")
    opening = [*islice(parts, _OPENING_PARTS)]
    document = Document(kind or _kind_by_content(opening) or _kind_by_name(path), report)
    document.checksum = zlib.crc32(data)
    if text is not None:
        with contextlib.suppress(TooManyErrors):
            _DocumentReader(document).read(opening, parts)
    report.thorough = True  # Linking adds its problems to the same report, and never stops.
    return document


def _kind_by_name(path: str) -> EntryKind:
    name = Path(path).name.lower()
    return next((kind for kind in (OBJECTS, WORLD) if kind.key in name), NPCS)


def _kind_by_content(parts: list[Span | Block]) -> EntryKind | None:
    openings = (part if isinstance(part, Span) else part.begin for part in parts)
    words = (word for span in openings if span for word in span.text.split())
    found = next(filter(None, (fields.kind_named(word, (*KINDS, WORLD)) for word in words)), None)
    return found if found is None or found in LOOSE_KINDS else WORLD


class _DocumentReader:
    """Reads the headers and blocks of one file into its document."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.report = document.report
        self.dialect = document.kind  # As the header has it: opal's, or RLG327's.
        self.comments: list[str] = []  # Waiting for the entry or header below them.
        self.last_heading = -1  # A line number. A heading of several lines gets one warning.

    def read(self, opening: list[Span | Block], rest: Iterable[Span | Block]) -> None:
        self.document.readable = self._has_header(opening)
        for part in chain(opening, rest):
            if isinstance(part, Block):
                self._read_block(part)
            elif not self._read_header(part):
                self.document.readable = False
                return
        self.document.last_comments = self.comments
        self.document.complete = self.document.readable

    def _has_header(self, parts: list[Span | Block]) -> bool:
        """Says whether a header comes before the entries. A file with only comments needs none."""
        blocks = []
        for part in parts:
            if isinstance(part, Span):
                return True
            blocks.append(part)
            if part.begin:
                break
        start = next((block for block in blocks if block.begin or block.lines or block.end), None)
        if start is None:
            return True
        place = start.begin or (start.lines[0].span if start.lines else start.end) or WHOLE_FILE
        self.report.error(place, f"no header; start the file with {self.document.kind.header}")
        if not start.begin and not _is_entry(start):
            start.lines.clear()  # A garbled header, or another sort of file: one error is enough.
            start.end = None
        return False

    def _read_header(self, header: Span) -> bool:
        """Reads a header, and says whether what follows it is for this reader."""
        kind = self.document.kind
        program, rest = header.split()
        word, rest = rest.split()
        version = rest.split()[1]
        named = fields.kind_named(word.text, _FILE_KINDS)
        if named is None:
            self.report.error(word, f"bad header; write {kind.header}")
        elif named is WORLD and kind is not WORLD:
            advice = "give it as the pack, not as a loose file"
            self.report.error(word, f"this is the header of a whole pack; {advice}")
        elif named is not kind:
            advice = f"this file should start with {kind.header}"
            self.report.error(word, f"this is the header of a file of {named.noun}s; {advice}")
        elif version.text.isdecimal() and version.text.lstrip("0") not in ("", "1"):
            message = f"format version {version.excerpt} needs a later opal; this one reads 1"
            self.report.error(version, message)
        elif version.text.lstrip("0") != "1":
            self.report.error(header, f"bad format version in the header; write {kind.header}")
        else:
            is_rlg327 = program.text.upper() == "RLG327" and kind is not WORLD
            self.dialect = kind.in_rlg327() if is_rlg327 else kind
            if self.document.header is WHOLE_FILE:
                self.document.header = header
                self.document.first_comments, self.comments = self.comments, []
            return True
        return False

    def _read_block(self, block: Block) -> None:
        if block.begin is None:
            if block.end and self._is_heading(block.end):
                block.lines.append(Line(block.end, block.last_comments))
                block.end, block.last_comments = None, ()
            start = _first_field(block) if _is_entry(block) else len(block.lines)
            self._read_headings(block.lines[:start])
            del block.lines[:start]
        if block.begin or block.lines:
            self._read_entry(block)
            return
        self.comments += block.last_comments
        if block.end:
            self.report.error(block.end, "this END has no BEGIN; delete it")

    def _is_heading(self, end: Span) -> bool:
        """Says whether an END is only a heading, as "End game" is in a file of NPCs or objects."""
        named = fields.kind_named(end.split()[1].text)
        return self.document.kind is not WORLD and named not in (None, *LOOSE_KINDS)

    def _read_entry(self, block: Block) -> None:
        if (kind := self._kind_of(block)) is TESTS:
            self.document.test_blocks.append(UnreadTest(block, self.comments))
            self.comments = []
            return
        if kind:
            entry = read_entry(block, kind, self.report)
        else:
            entry = name_only_entry(block, self.report)
        entry.comments["BEGIN"], self.comments = self.comments, []
        self.document.entries.append(entry)

    def _kind_of(self, block: Block) -> EntryKind | None:
        """Returns the kind of a block or, after one error, None if this file can't hold it."""
        own, begin = self.document.kind, block.begin
        if begin is None:
            if own is not WORLD:
                return self.dialect
            self.report.error(block.lines[0].span, "missing BEGIN; open with, say, BEGIN NPC")
            return None
        word = begin.split()[1]
        named = fields.kind_named(word.text)
        if named and own in (named, WORLD):
            return named if own is WORLD else self.dialect
        if named:
            home = named.file_name if named in LOOSE_KINDS else f"a file headed {WORLD.header}"
            advice = f"move the entry to {home}, or write {own.begin}"
            self.report.error(word, f"{begin.excerpt} in a file of {own.plural}; {advice}")
        elif own is WORLD and word.text:
            kinds = (kind.words[0] for kind in KINDS)
            self.report.error(word, unknown_word_message("kind of entry", word, kinds))
        else:
            self.report.error(begin, f"bad BEGIN; write {(NPCS if own is WORLD else own).begin}")
        return None

    def _read_headings(self, lines: list[Line]) -> None:
        keywords = _WORLD_KEYWORDS if self.document.kind is WORLD else _LOOSE_KEYWORDS
        for line in lines:
            if self._may_name_world(line):
                self.document.world_lines.append(line.span)
                self.comments += line.comments
                continue
            if _is_field(line, keywords):
                self.report.error(line.span, f"{line.keyword} is outside any entry; move it in")
            elif line.span.line != self.last_heading + 1:
                self.report.warn_of_loss(line.span, IGNORED_TEXT)
            self.last_heading = line.span.line
            self.comments += [*line.comments, f"# {line.span.text}"]

    def _may_name_world(self, line: Line) -> bool:
        document = self.document
        if document.kind is WORLD or document.header is WHOLE_FILE or document.entries:
            return False
        return line.keyword == "WORLD" and " " in line.span.text


def _is_field(line: Line, keywords: frozenset[str]) -> bool:
    """Tells a stray field, such as `SPEED 10`, from a heading, such as `Speed demons`."""
    word, value = line.span.split()
    is_sure = word.text.isupper() or value.text[:1].isdigit()
    return line.body is not None or (line.keyword in keywords and bool(value.text) and is_sure)


def _is_entry(block: Block) -> bool:
    """Says whether lines with no BEGIN were meant as an entry."""
    keywords = {line.keyword for line in block.lines} & _LOOSE_KEYWORDS
    return len(keywords) >= (1 if block.end else 3)


def _first_field(block: Block) -> int:
    """Returns where an entry with no BEGIN starts: at its first field, or at a misspelled BEGIN."""
    start = next(i for i, line in enumerate(block.lines) if line.keyword in _LOOSE_KEYWORDS)
    if start and closest_match(block.lines[start - 1].keyword, ("BEGIN",)):
        return start - 1
    return start
