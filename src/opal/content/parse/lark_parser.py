"""The lark parser of description.lark, and the syntax trees that it makes of a field's value."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from opal.content.model.grammar_tables import GRAMMAR
from opal.content.problems import Span

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

MAX_VALUE_LENGTH = 10_000  # Characters, in anything but a name or a description.
CURSOR = "\0"  # No file has this. As a word of a phrase, it asks what could stand there.

_InteractiveParser = Any  # lark gives its methods no types.

_START_RULES = (
    "file step trigger aim percentage resistances quantity doors legend removal forms names "
    "play expectation next_status plus cursed conditions "
    "looks tokens dice_roll number depth bounds size fixed_words"
)


class BadValueError(Exception):
    """A field's value can't be read. `errors` has the place and the message of each mistake."""

    def __init__(self, span: Span, message: str, more: Iterable[tuple[Span, str]] = ()) -> None:
        self.errors = [(span, message), *more]


class CursorReached(Exception):  # noqa: N818
    """A phrase fits the grammar as far as the CURSOR, in whose place `keywords` could come."""

    def __init__(self, keywords: list[str]) -> None:
        self.keywords = keywords


class Node(NamedTuple):
    """A rule or a token of a parsed value."""

    kind: str  # The name of the rule or the terminal, or else KEYWORD.
    span: Span
    children: Sequence[Node] = ()

    @property
    def word(self) -> str:
        """The node's text in capitals."""
        return self.span.text.upper()

    @property
    def is_word(self) -> bool:
        """Whether a token is other than punctuation or the end of the phrase."""
        return self.kind not in ("COLON", "COMMA", "$END")

    @property
    def keywords(self) -> list[str]:
        """The keywords among the node's children."""
        return [child.word for child in self.find_all("KEYWORD")]

    def find_all(self, kind: str) -> list[Node]:
        return [child for child in self.children if child.kind == kind]

    def find(self, kind: str) -> Node | None:
        return next(iter(self.find_all(kind)), None)


class Mismatch(NamedTuple):
    """The place at which a phrase departs from the grammar."""

    before: list[Node]  # The tokens that matched.
    found: Node  # The token that can't follow them or, with the kind $END, the whole phrase.
    expected: set[str]  # The terminals that can.

    @property
    def could_end(self) -> bool:
        return "$END" in self.expected

    def last_keyword(self, among: Container[str]) -> Node | None:
        keywords = (node for node in reversed(self.before) if node.kind == "KEYWORD")
        return next((node for node in keywords if node.word in among), None)


class _Parser:
    """The parser, with what it takes to tell a keyword from a word of a name."""

    def __init__(self) -> None:
        from lark import Lark  # A game whose pack is in the cache never waits for this.

        self.lark = Lark(
            GRAMMAR,
            parser="lalr",
            start=_START_RULES.split(),
            keep_all_tokens=True,
            maybe_placeholders=False,
        )
        terminals = {each.pattern.value: each.name for each in self.lark.terminals}
        self._keywords = {word: name for word, name in terminals.items() if word.isalpha()}
        self._expected: dict[tuple[int, ...], set[str]] = {}  # By the parser's stack of states.

    def keyword(self, word: str, phrase: _InteractiveParser) -> str | None:
        """Returns the terminal for a word, if it is a keyword that can come next in a phrase."""
        terminal = self._keywords.get(word)
        if terminal not in phrase.choices():  # This is quick, but may list too many.
            return None
        return terminal if terminal in self.expected(phrase) else None

    def keywords(self, phrase: _InteractiveParser) -> list[str]:
        """Returns the keywords that can come next in a phrase."""
        return [word for word in self._keywords if self.keyword(word, phrase)]

    def expected(self, phrase: _InteractiveParser) -> set[str]:
        """Returns the terminals that can come next in a phrase."""
        states = tuple(phrase.parser_state.state_stack)
        if states not in self._expected:
            self._expected[states] = phrase.accepts()
        return self._expected[states]


_parser = cache(_Parser)


def lark_parser() -> Lark:
    """Returns the parser of the grammar, which is built when it is first needed."""
    return _parser().lark


def parse_value(rule: str, value: Span) -> Node | None:
    """Parses a value by a rule that has no keywords, or returns None if it doesn't match."""
    from lark import UnexpectedInput

    _check_length(value)
    try:
        tree = lark_parser().parse(value.text, start=rule)
    except UnexpectedInput:
        return None
    return _node(tree, value, lambda token: _leaf(token, value))


def tokenize(value: Span) -> list[Node]:
    """Cuts a phrase into its tokens."""
    _check_length(value)
    parser: _InteractiveParser = lark_parser().parse_interactive(value.text, start="tokens")
    return [_leaf(token, value) for token in parser.lexer_thread.lex(parser.parser_state)]


def parse_phrase(
    rule: str, value: Span, is_part_of_name: Callable[[Sequence[Node], int], bool]
) -> Node | Mismatch:
    """Parses a value of several words, in which a word is a keyword only where that can come next.

    Where a name could come too, `is_part_of_name` decides, from the tokens and the word's index.
    """
    from lark import Token, UnexpectedToken

    parser, tokens = _parser(), tokenize(value)
    phrase: _InteractiveParser = parser.lark.parse_interactive(start=rule)
    before: list[Node] = []
    for index, token in enumerate(tokens):
        if token.word == CURSOR:
            raise CursorReached(parser.keywords(phrase))
        keyword = parser.keyword(token.word, phrase)
        if keyword and is_part_of_name(tokens, index) and "WORD" in parser.expected(phrase):
            keyword = None
        if token.kind == "COMPARISON" and is_part_of_name(tokens, index):
            token = token._replace(kind="OTHER_WORD")
        try:
            phrase.feed_token(Token(keyword or token.kind, len(before)))  # Its value is its index.
        except UnexpectedToken:
            return Mismatch(before, token, parser.expected(phrase))
        before.append(Node("KEYWORD", token.span) if keyword else token)
    try:
        tree = phrase.feed_eof()
    except UnexpectedToken:
        return Mismatch(before, Node("$END", value), parser.expected(phrase))
    return _node(tree, value, lambda token: before[token.value])


def _check_length(value: Span) -> None:
    if len(value.text) > MAX_VALUE_LENGTH:
        message = f"this value is over the limit of {MAX_VALUE_LENGTH:,} characters"
        raise BadValueError(value, message)


def _leaf(token: Token, value: Span) -> Node:
    return Node(token.type, value.part(token.start_pos or 0, token.end_pos))


def _node(tree: Tree[Token], value: Span, leaf: Callable[[Token], Node]) -> Node:
    # A token is a string.
    children = [leaf(c) if isinstance(c, str) else _node(c, value, leaf) for c in tree.children]
    if not children:
        return Node(tree.data, value)
    first, last = children[0].span, children[-1].span
    start, end = first.column - value.column, last.column + len(last.text) - value.column
    return Node(tree.data, value.part(start, end), children)
