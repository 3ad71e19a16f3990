"""The lark parser, and the parts that it cuts a file into."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from opal.content.problems import Span

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

MAX_ENTRY_LINES = 1000  # In an entry, apart from comments and its description.
_PIECE = 32_768  # Characters.


class Line(NamedTuple):
    """A field, or what stands in the place of one."""

    span: Span
    comments: tuple[str, ...]  # Those just above it.
    prose: tuple[str, ...] | None = None  # The lines after DESC or MAP, without the last.
    closed: bool = True  # False for a DESC that never reaches its dot.


@dataclass(slots=True)
class Block:
    """An entry, or lines that stand between entries."""

    begin: Span | None = None
    lines: list[Line] = field(default_factory=list)
    end: Span | None = None
    last_comments: tuple[str, ...] = ()


class MismatchError(Exception):
    """A value doesn't match its rule of the grammar."""


@cache
def _parser() -> Lark:
    from lark import Lark  # A game whose pack is in the cache never waits for this.

    grammar = Path(__file__).with_name("description.lark").read_text(encoding="utf-8")
    return Lark(
        grammar, parser="lalr", start=["file", "dice", "depth", "number", "words", "phrase"]
    )


def parse_value(rule: str, value: str) -> Tree[Token]:
    """Parses the value of a field by one rule of the grammar, or raises MismatchError."""
    from lark import UnexpectedInput

    try:
        return _parser().parse(value, start=rule)
    except UnexpectedInput as error:
        raise MismatchError from error


def parse_file(text: str) -> Iterator[Span | Block]:
    """Yields the headers and blocks of any decoded text.

    It parses a piece at a time, so that a reader which has seen enough mistakes can stop early.
    """
    start, above, size = 0, 0, _PIECE
    while start < len(text):
        end = text.find("\n", start + size) + 1 or len(text)
        nodes = _parser().parse(text[start:end], start="file").children
        # The last node may have been cut short, so the next piece begins with it.
        if end < len(text) and nodes and _length(nodes[-1]) <= MAX_ENTRY_LINES:
            end = start + (_first_token(nodes.pop()).start_pos or 0)
        yield from (_part(node, above) for node in nodes)
        above += text.count("\n", start, end)
        start, size = end, _PIECE if nodes else 2 * size


def _length(node: Token | Tree[Token]) -> int:
    """Counts the fields of a block, and what stands in the place of one."""
    tokens = [] if isinstance(node, str) else node.children  # A token is a string.
    return sum(isinstance(token, str) and token.type != "COMMENT" for token in tokens)


def _first_token(node: Token | Tree[Token]) -> Token:
    return node if isinstance(node, str) else _first_token(node.children[0])


def _part(node: Token | Tree[Token], above: int) -> Span | Block:
    if not isinstance(node, str):
        return _block([child for child in node.children if isinstance(child, str)], above)
    return _span(node, above) if node.type == "HEADER" else Block(end=_span(node, above))


def _span(token: Token, above: int) -> Span:
    return Span(above + (token.line or 1), token.column or 1, token.partition("\n")[0].rstrip())


def _block(tokens: list[Token], above: int) -> Block:
    block = Block()
    comments: list[str] = []
    for token in tokens:
        match token.type:
            case "BEGIN":
                block.begin = _span(token, above)
            case "END":
                block.end = _span(token, above)
            case "COMMENT":
                comments.append(token.rstrip())
            case _:
                block.lines.append(_line(token, _span(token, above), tuple(comments)))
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
