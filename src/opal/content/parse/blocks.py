"""Cuts the text of a file into headers and blocks of lines, by the grammar's rule `file`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from opal.content.parse.lark_parser import lark_parser
from opal.content.problems import Span

if TYPE_CHECKING:
    from lark import Token, Tree

MAX_ENTRY_LINES = 1000  # Apart from comments and the lines of its description.
_CHUNK_SIZE = 32_768  # Characters.


class Line(NamedTuple):
    """A field, or any other line that is not a comment, BEGIN or END."""

    span: Span
    comments: tuple[str, ...]  # The comments just above it.
    body: tuple[str, ...] | None = None  # The lines after DESC or MAP, without the closing one.
    closed: bool = True  # False for a DESC that never reaches its dot.

    @property
    def keyword(self) -> str:
        """The line's first word, in capitals."""
        return self.span.text.partition(" ")[0].upper()


@dataclass(slots=True)
class Block:
    """An entry, or lines that stand between entries."""

    begin: Span | None = None
    lines: list[Line] = field(default_factory=list)
    end: Span | None = None
    last_comments: tuple[str, ...] = ()


def parse_file(text: str) -> Iterator[Span | Block]:
    """Yields the headers and blocks of any decoded text.

    The text is parsed a chunk at a time, so that a reader can stop early after too many errors.
    """
    start, lines_above, size = 0, 0, _CHUNK_SIZE
    while start < len(text):
        end = text.find("\n", start + size) + 1 or len(text)
        nodes = lark_parser().parse(text[start:end], start="file").children
        parts = [_header_or_block(node, lines_above) for node in nodes]
        # The last part may have been cut short, so the next chunk begins with it.
        if end < len(text) and parts and not _is_too_long(parts[-1]):
            parts.pop()
            end = start + (_tokens(nodes[-1])[0].start_pos or 0)
        yield from parts
        lines_above += text.count("\n", start, end)
        start, size = end, _CHUNK_SIZE if parts else 2 * size


def _is_too_long(part: Span | Block) -> bool:
    return isinstance(part, Block) and len(part.lines) > MAX_ENTRY_LINES


def _tokens(node: Token | Tree[Token]) -> list[Token]:
    return [node] if isinstance(node, str) else [*node.scan_values(bool)]  # A token is a string.


def _header_or_block(node: Token | Tree[Token], lines_above: int) -> Span | Block:
    block = Block()
    comments: list[str] = []
    for token in _tokens(node):
        first_line = token.partition("\n")[0].rstrip()
        span = Span(lines_above + (token.line or 1), token.column or 1, first_line)
        match token.type:
            case "HEADER":
                return span
            case "BEGIN":
                block.begin = span
            case "END":
                block.end = span
            case "COMMENT":
                comments.append(first_line)
            case _:
                block.lines.append(_line(token, span, tuple(comments)))
                comments.clear()
    block.last_comments = tuple(comments)
    return block


def _line(token: Token, span: Span, comments: tuple[str, ...]) -> Line:
    if token.type == "LINE":
        return Line(span, comments)
    if token.type == "MAP":
        return Line(span, comments, tuple(row.rstrip() for row in token.split("\n")[1:-2]))
    prose = [line.strip() for line in token.split("\n")[1:-1]]
    closed = prose[-1:] == ["."]
    return Line(span, comments, tuple(prose[:-1] if closed else prose), closed)
