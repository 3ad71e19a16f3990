"""Breaks text into lines of a given width."""

from collections.abc import Iterable

from opal.core import text
from opal.terminal.frame import PLAIN, Line, Span, Style, line_width
from opal.ui.text.phrases import one_line


def flow(messages: Iterable[Span], columns: int) -> list[Line]:
    """Sets messages side by side in lines, and breaks one only if it is too long for its own."""
    lines: list[list[Span]] = []
    for words, style in messages:
        if lines and line_width(lines[-1]) + 1 + text.width(words) <= columns:
            lines[-1] += [(" ", PLAIN), (words, style)]
        else:
            lines += [[(piece, style)] for piece in text.wrap(words, columns)]
    return [*lines]


def paragraphs(words: str, columns: int, style: Style = PLAIN) -> list[Line]:
    """Wraps text into lines. A blank line parts paragraphs, and a single line end is a space."""
    lines: list[Line] = []
    for paragraph in filter(None, words.split("\n\n")):
        lines += [[], *([(line, style)] for line in text.wrap(one_line(paragraph), columns))]
    return lines[1:]


def each_wrapped(texts: Iterable[str], columns: int) -> list[Line]:
    """Starts each text on a line of its own."""
    return [line for words in texts for line in paragraphs(words, columns)]
