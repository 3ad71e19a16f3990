"""A whole description file: its header, its entries, and all of its problems."""

import contextlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from opal.content.decoding import MAX_BYTES, WHOLE_FILE, decode
from opal.content.entries import Entry, keyword, read_entry
from opal.content.fields import KINDS, NPCS, OBJECTS, Kind, kind_named
from opal.content.problems import Problem, Report, Severity, Span, TooManyErrors
from opal.content.review import review
from opal.content.syntax import Block, Line, parse_file
from opal.content.templates import Template
from opal.core.errors import cause
from opal.core.spelling import nearest

_OPENING = 10  # Parts of a file, among which its header is looked for.
_KEYWORDS = frozenset(key for kind in KINDS for key in kind.fields)


@dataclass(slots=True)
class Document:
    path: str
    kind: Kind
    entries: list[Entry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    readable: bool = False  # False if the fault is in the file as a whole, not in some entries.
    first_comments: list[str] = field(default_factory=list)  # Above the header.
    last_comments: list[str] = field(default_factory=list)

    @property
    def templates(self) -> list[Template]:
        """Those of the entries that have no error."""
        return [entry.template for entry in self.entries if entry.template and self.readable]

    def count(self, severity: Severity) -> int:
        return sum(problem.severity is severity for problem in self.problems)


def read_document(path: Path, kind: Kind | None = None, *, thorough: bool = False) -> Document:
    """Reads a file of the given kind, or else of the kind that it appears to be.

    It stops after too many errors, unless it is to be `thorough` and find every good entry.
    """
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        report = Report(str(path))
        report.error(WHOLE_FILE, f"can't read the file: {cause(error)}")
        return Document(str(path), kind or _kind_by_name(str(path)), problems=report.problems)
    return parse_document(data, str(path), kind, thorough=thorough)


def parse_document(
    data: bytes, path: str, kind: Kind | None = None, *, thorough: bool = False
) -> Document:
    report = Report(path, thorough=thorough)
    text = decode(data, report)
    parts = parse_file(text or "")
    opening = [*islice(parts, _OPENING)]
    document = Document(path, kind or _kind_by_content(opening) or _kind_by_name(path))
    if text is not None:
        with contextlib.suppress(TooManyErrors):
            _DocumentReader(document, report).read(opening, parts)
    document.problems = sorted(report.problems, key=lambda problem: (problem.line, problem.column))
    return document


def _kind_by_name(path: str) -> Kind:
    return OBJECTS if OBJECTS.key in Path(path).name.lower() else NPCS


def _kind_by_content(parts: list[Span | Block]) -> Kind | None:
    openings = (part if isinstance(part, Span) else part.begin for part in parts)
    kinds = (kind_named(word) for span in openings if span for word in span.text.split())
    return next(filter(None, kinds), None)


class _DocumentReader:
    def __init__(self, document: Document, report: Report) -> None:
        self.document = document
        self.report = report
        self.dialect = document.kind
        self.header: Span | None = None
        self.comments: list[str] = []  # Waiting for the entry or header below them.

    def read(self, opening: list[Span | Block], rest: Iterable[Span | Block]) -> None:
        self.document.readable = self._has_header(opening)
        for part in chain(opening, rest):
            if isinstance(part, Block):
                self._read_block(part)
            elif not self._read_header(part):
                self.document.readable = False
                return
        self.document.last_comments = self.comments
        review(self.document.entries, self.document.kind, self.header or WHOLE_FILE, self.report)

    def _has_header(self, parts: list[Span | Block]) -> bool:
        """Whether a header comes before the entries. A file with only comments needs none."""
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
        """False if what follows is not for this reader."""
        kind = self.document.kind
        program, rest = header.split()
        word, rest = rest.split()
        version = rest.split()[1]
        named = kind_named(word.text)
        if named is None:
            self.report.error(word, f"bad header; write {kind.header}")
        elif named.key != kind.key:
            advice = f"a file of {kind.noun}s starts with {kind.header}"
            self.report.error(word, f"this is the header of a file of {named.noun}s; {advice}")
        elif version.text.isdecimal() and version.text.lstrip("0") not in ("", "1"):
            message = f"format version {version.quoted} needs a later opal; this one reads 1"
            self.report.error(version, message)
        elif version.text.lstrip("0") != "1":
            self.report.error(header, f"bad format version in the header; write {kind.header}")
        else:
            self.dialect = kind.in_rlg327() if program.text.upper() == "RLG327" else kind
            if self.header is None:
                self.header = header
                self.document.first_comments, self.comments = self.comments, []
            return True
        return False

    def _read_block(self, block: Block) -> None:
        if block.begin is None:
            start = _first_field(block) if _is_entry(block) else len(block.lines)
            self._read_headings(block.lines[:start])
            del block.lines[:start]
        if block.begin or block.lines:
            entry = read_entry(block, self.dialect, self.report)
            entry.comments["BEGIN"], self.comments = self.comments, []
            self.document.entries.append(entry)
            return
        self.comments += block.last_comments
        if block.end:
            self.report.error(block.end, "this END has no BEGIN; delete it")

    def _read_headings(self, lines: list[Line]) -> None:
        previous = -1
        for line in lines:
            if _is_field(line):
                self.report.error(line.span, f"{keyword(line)} is outside any entry; move it in")
            elif line.span.line != previous + 1:
                message = "text outside an entry is ignored; start it with # to make it a comment"
                self.report.warn(line.span, message)
            previous = line.span.line
            self.comments += [*line.comments, f"# {line.span.text}"]


def _is_field(line: Line) -> bool:
    """`SPEED 10` is a field that has strayed, where `Speed demons` is a heading."""
    word, value = line.span.split()
    sure = word.text.isupper() or value.text[:1].isdigit()
    return line.prose is not None or (keyword(line) in _KEYWORDS and bool(value.text) and sure)


def _is_entry(block: Block) -> bool:
    """Whether lines with no BEGIN were meant as an entry."""
    keywords = {keyword(line) for line in block.lines} & _KEYWORDS
    return len(keywords) >= (1 if block.end else 3)


def _first_field(block: Block) -> int:
    """Where an entry with no BEGIN starts: at its first field, or at a misspelled BEGIN."""
    start = next(i for i, line in enumerate(block.lines) if keyword(line) in _KEYWORDS)
    if start and nearest(keyword(block.lines[start - 1]), ("BEGIN",)):
        return start - 1
    return start
