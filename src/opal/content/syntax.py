"""The lark parser, and the parts that it cuts a file into."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lark import Lark, Token, Tree

from opal.content.problems import Span


class Line(NamedTuple):
    """A field, or what stands in the place of one."""

    span: Span
    comments: tuple[str, ...]  # Those just above it.
    prose: tuple[str, ...] | None = None  # For DESC: the lines that follow, without the dot.
    closed: bool = True  # False for a DESC that never reaches its dot.


@dataclass(slots=True)
class Block:
    """An entry, or lines that stand between entries."""

    begin: Span | None = None
    lines: list[Line] = field(default_factory=list)
    end: Span | None = None
    last_comments: tuple[str, ...] = ()


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("description.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", start=["file", "dice", "depth", "number", "words"])


def parse_value(rule: str, value: str) -> Tree[Token]:
    """Raises `lark.UnexpectedInput` if the value doesn't match the rule."""
    return _parser().parse(value, start=rule)


def parse_file(text: str) -> list[Span | Block]:
    """The headers and blocks of any decoded text."""
    parts: list[Span | Block] = []
    for node in _parser().parse(text, start="file").children:
        if isinstance(node, Tree):
            parts.append(_block([child for child in node.children if isinstance(child, Token)]))
        else:
            parts.append(_span(node) if node.type == "HEADER" else Block(end=_span(node)))
    return parts


def _span(token: Token) -> Span:
    return Span(token.line or 1, token.column or 1, token.partition("\n")[0].rstrip())


def _block(tokens: list[Token]) -> Block:
    block = Block()
    comments: list[str] = []
    for token in tokens:
        match token.type:
            case "BEGIN":
                block.begin = _span(token)
            case "END":
                block.end = _span(token)
            case "COMMENT":
                comments.append(token.rstrip())
            case _:
                block.lines.append(_line(token, tuple(comments)))
                comments.clear()
    block.last_comments = tuple(comments)
    return block


def _line(token: Token, comments: tuple[str, ...]) -> Line:
    if token.type == "LINE":
        return Line(_span(token), comments)
    prose = [line.strip() for line in token.split("\n")[1:-1]]
    closed = prose[-1:] == ["."]
    return Line(_span(token), comments, tuple(prose[:-1] if closed else prose), closed)
