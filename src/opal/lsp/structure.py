"""The shape of a file: its outline, and the tokens that an editor colours."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lsprotocol import types
from lsprotocol.types import SemanticTokenTypes as Token

from opal.content.parse.blocks import Block, Line
from opal.content.problems import Span
from opal.lsp.source_file import SourceFile, body_lines, words_in
from opal.lsp.workspace import Pack

_NAME = Token.Function  # Most themes leave variables and types plain.
TOKEN_TYPES = [Token.Keyword, Token.Property, _NAME, Token.Number, Token.String, Token.Comment]

_NUMBER = re.compile(r"[-+\u2212\u2013d\d%]*[\d%+-]", re.IGNORECASE)


def outline(source: SourceFile) -> list[types.DocumentSymbol]:
    """Returns a symbol for each entry."""
    return [_symbol(source, block, block.begin) for block in source.blocks if block.begin]


def _symbol(source: SourceFile, block: Block, begin: Span) -> types.DocumentSymbol:
    names = (line.span.split()[1] for line in block.lines if line.keyword == "NAME")
    name = next(names, begin._replace(text=""))
    last = block.end or (block.lines[-1].span if block.lines else begin)
    whole = types.Range(source.range_of(begin).start, source.range_of(last).end)
    # The protocol's own kinds are those of programs, and few editors show a symbol's detail.
    title = f"{begin.split()[1].text.upper() or 'BEGIN'} {name.text}".strip()
    return types.DocumentSymbol(title, types.SymbolKind.Struct, whole, source.range_of(name))


def semantic_tokens(pack: Pack, source: SourceFile) -> types.SemanticTokens:
    """Returns the tokens of a file, each placed from the one before it as the protocol asks."""
    data: list[int] = []
    last = types.Position(0, 0)
    for span, token in sorted(_tokens(pack, source)):
        place = source.range_of(span)
        start, length = place.start, place.end.character - place.start.character
        column = start.character - (last.character if start.line == last.line else 0)
        if length:
            data += [start.line - last.line, column, length, TOKEN_TYPES.index(token), 0]
            last = start
    return types.SemanticTokens(data)


def _tokens(pack: Pack, source: SourceFile) -> Iterator[tuple[Span, Token]]:
    names: defaultdict[int, set[Span]] = defaultdict(set)
    for occurrence in pack.occurrences_in(source):
        names[occurrence.span.line].add(occurrence.span)
    prose: set[int] = set()
    for part in source.parts:
        if isinstance(part, Span):
            yield part, Token.Keyword
            continue
        yield from ((span, Token.Keyword) for span in (part.begin, part.end) if span)
        for line in part.lines:
            prose.update(body := body_lines(line))
            yield from ((source.line(number), Token.String) for number in body)
            if line.body is not None and line.closed:
                yield source.line(body.stop), Token.Property
            yield from _line_tokens(pack, part, line, names[line.span.line])
    for each in source.lines:
        if each.text.lstrip().startswith("#") and each.line not in prose:
            yield each, Token.Comment


def _line_tokens(
    pack: Pack, block: Block, line: Line, names: set[Span]
) -> Iterator[tuple[Span, Token]]:
    if not (reader := pack.reader(block, line.keyword)):
        return
    keyword, value = line.span.split()
    yield keyword, Token.Property
    yield from ((name, _NAME) for name in names)
    for word in words_in(value):
        end = word.column + len(word.text)
        if any(name.column < end and word.column < name.column + len(name.text) for name in names):
            continue
        if reader.is_language(value, word):
            yield word, Token.Keyword
        else:
            yield word, Token.Number if _NUMBER.fullmatch(word.text) else Token.String
