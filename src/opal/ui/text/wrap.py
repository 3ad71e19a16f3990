"""Word wrap: lays out text in lines of a given width."""

from collections.abc import Iterable, Sequence

from opal.core import text
from opal.terminal.frame import BOLD, DIM, PLAIN, Line, Span, Style, line_width
from opal.ui.text.phrases import one_line


def flow(messages: Iterable[Span], columns: int) -> list[Line]:
    """Sets messages side by side in lines, and breaks one only if it is too long for its own."""
    lines: list[Line] = []
    for words, style in messages:
        if lines and line_width(lines[-1]) + 1 + text.width(words) <= columns:
            lines[-1] = [*lines[-1], (" ", PLAIN), (words, style)]
        else:
            lines += [[(piece, style)] for piece in text.wrap(words, columns)]
    return lines


def spaced(blocks: Iterable[Iterable[Line]]) -> list[Line]:
    """Joins blocks of lines, with a blank line between each and the next."""
    return [line for block in blocks for line in ([], *block)][1:]


def section(title: str, lines: Sequence[Line]) -> list[Line]:
    """Puts a heading above some lines and a blank line below, or returns nothing for no lines."""
    return [[(title, BOLD)], *lines, []] if lines else []


def fit_height(lines: list[Line], height: int) -> list[Line]:
    """Returns exactly so many lines: with blank ones added, or with dots in place of the rest."""
    if len(lines) > height > 1:
        return [*lines[: height - 1], [("...", DIM)]]
    return [lines[y] if y < len(lines) else [] for y in range(height)]


def paragraphs(prose: str, columns: int, style: Style = PLAIN) -> list[Line]:
    """Wraps prose. A blank line separates paragraphs, and a single line break is a space."""
    parts = filter(None, prose.split("\n\n"))
    return spaced(flow([(one_line(part), style)], columns) for part in parts)


def wrap_each(texts: Iterable[str], columns: int, style: Style = PLAIN) -> list[Line]:
    """Wraps several texts, starting each on a new line."""
    return [line for prose in texts for line in paragraphs(prose, columns, style)]


def labelled(label: str, words: str, columns: int, style: Style = PLAIN) -> list[Line]:
    """Wraps words in a column to the right of a label."""
    first, *rest = text.wrap(words, columns - len(label))
    indent = " " * len(label)
    return [[(label, DIM), (first, style)], *([(indent, DIM), (piece, style)] for piece in rest)]
