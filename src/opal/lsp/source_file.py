"""The text of a file, its blocks, and its places as the parser and an editor each count them."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from pygls.workspace import PositionCodec

from opal.content.parse.blocks import Block, Line, parse_file
from opal.content.parse.encoding import INVISIBLE, LINE_END, decode
from opal.content.parse.fields import EntryKind, kind_named
from opal.content.problems import ProblemLog, Span

_PARSER_LINE_END = re.compile(f"{LINE_END.pattern}|\n")
_EDITOR_LINE_END = re.compile("\r\n|\r|\n")
_WORD = re.compile("[^ ,:]+")


class Cursor(NamedTuple):
    """A place between two characters. It is counted as a Span's start is."""

    line: int
    column: int

    def touches(self, span: Span) -> bool:
        return span.line == self.line and 0 <= self.column - span.column <= len(span.text)


class SourceFile:
    """One version of a file.

    The parser counts characters, drops invisible ones, and knows more line ends than editors do.
    An editor counts in the units of its `codec`. Offsets into the text lie between the two.
    """

    def __init__(self, path: Path, text: str, codec: PositionCodec) -> None:
        self.path = path
        self.text = text
        self._codec = codec

    @cached_property
    def data(self) -> bytes:
        return self.text.encode(errors="replace")

    @cached_property
    def lines(self) -> list[Span]:
        """The lines, as the parser has them."""
        clean = decode(self.data, ProblemLog("", thorough=True)) or ""
        return [Span(number, 1, text) for number, text in enumerate(clean.split("\n"), 1)]

    def line(self, number: int) -> Span:
        return self.lines[number - 1] if number <= len(self.lines) else Span(number, 1, "")

    @cached_property
    def parts(self) -> list[Span | Block]:
        """The headers and the blocks."""
        return [*parse_file("\n".join(line.text for line in self.lines))]

    @property
    def blocks(self) -> list[Block]:
        """The blocks that have a BEGIN."""
        return [part for part in self.parts if isinstance(part, Block) and part.begin]

    def block_at(self, line: int) -> Block | None:
        """Returns the entry that a line is in. One with no END reaches to the next."""
        above = [block for block in self.blocks if block.begin and block.begin.line <= line]
        return next((each for each in above[-1:] if not each.end or line <= each.end.line), None)

    def range_of(self, span: Span) -> types.Range:
        """Returns the editor's range for a piece of a line."""
        return types.Range(*map(self._position, self._offsets(span)))

    def cursor_at(self, position: types.Position) -> Cursor:
        """Returns the parser's place for one of the editor's."""
        offset, end = self._editor_lines[min(position.line, len(self._editor_lines) - 1)]
        units = position.character
        while offset < end and units > 0:
            units -= self._codec.client_num_units(self.text[offset])
            offset += 1
        number = _line_of(offset, self._parser_lines)
        before = self.text[self._parser_lines[number][0] : offset]
        return Cursor(number + 1, len(INVISIBLE.sub("", before)) + 1)

    def edited(self, changes: Iterable[tuple[Span, str]]) -> "SourceFile":
        """Returns the file with other text in place of some pieces."""
        text = self.text
        for span, new in sorted(changes, reverse=True):
            start, end = self._offsets(span)
            text = text[:start] + new + text[end:]
        return SourceFile(self.path, text, self._codec)

    @cached_property
    def _parser_lines(self) -> list[tuple[int, int]]:
        return _bounds_of_lines(self.text, _PARSER_LINE_END)

    @cached_property
    def _editor_lines(self) -> list[tuple[int, int]]:
        return _bounds_of_lines(self.text, _EDITOR_LINE_END)

    def _offsets(self, span: Span) -> tuple[int, int]:
        start, end = self._parser_lines[min(span.line, len(self._parser_lines)) - 1]
        visible: range | list[int] = range(start, end)
        if INVISIBLE.search(self.text, start, end):
            visible = [offset for offset in visible if not INVISIBLE.match(self.text, offset)]
        rest = visible[span.column - 1 :]
        first, covered = rest[0] if rest else end, rest[: len(span.text)]
        return first, covered[-1] + 1 if covered else first

    def _position(self, offset: int) -> types.Position:
        number = _line_of(offset, self._editor_lines)
        before = self.text[self._editor_lines[number][0] : offset]
        return types.Position(number, self._codec.client_num_units(before))


def _bounds_of_lines(text: str, line_end: re.Pattern[str]) -> list[tuple[int, int]]:
    ends = [*line_end.finditer(text)]
    starts = [0, *(each.end() for each in ends)]
    return [*zip(starts, [*(each.start() for each in ends), len(text)], strict=True)]


def _line_of(offset: int, bounds: list[tuple[int, int]]) -> int:
    return bisect_right(bounds, offset, key=lambda line: line[0]) - 1


def words_in(span: Span) -> list[Span]:
    """Cuts a piece of a line at its spaces, commas and colons."""
    return [span.part(*found.span()) for found in _WORD.finditer(span.text)]


def kind_of_block(block: Block) -> EntryKind | None:
    """Returns the kind of entry that a block's BEGIN names."""
    return kind_named(block.begin.split()[1].text) if block.begin else None


def body_lines(line: Line) -> range:
    """Returns the numbers of the lines within a DESC or a MAP, without the one that closes it."""
    first = line.span.line + 1
    return range(first, first + len(line.body or ()))
