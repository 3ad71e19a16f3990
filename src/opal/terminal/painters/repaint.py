"""Plans a repaint, such that text of any script leaves the rest of the screen in place.

Terminals disagree on the width of a syllable or a joined emoji, and none says what it thinks. So a
row with such text is erased and written whole, and the cursor is placed afresh after that text.
"""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from opal.core import text
from opal.terminal.frame import PLAIN, Frame, Row, TextRun


def has_certain_width(words: str) -> bool:
    """Says whether every terminal gives this text the same width."""
    return words.isascii() or text.NARROW_EVERYWHERE.issuperset(words)


def plan_repaint(frame: Frame, old: Frame | None) -> tuple[list[int], list[TextRun]]:
    """Returns the rows to erase and the runs to write, to turn `old` or a blank into `frame`."""
    runs = frame.changes_from(old)
    erased = [
        y
        for y in dict.fromkeys(y for _, y, _, _ in runs)
        if _is_uncertain(frame.rows[y]) or (old and _is_uncertain(old.rows[y]))
    ]
    kept = [run for run in runs if run[1] not in erased]
    return erased, kept + [run for y in erased for run in _whole_row(frame.rows[y], y)]


def _is_uncertain(row: Row) -> bool:
    return not text.NARROW_EVERYWHERE.issuperset(map(itemgetter(0), row))


def _whole_row(row: Row, y: int) -> Iterator[TextRun]:
    """Yields a row from left to right, with text of uncertain width in runs of its own."""
    x = 0
    groups = groupby(row, lambda cell: (cell[1], cell[0] in text.NARROW_EVERYWHERE))
    for (style, _), group in groups:
        chars = [char for char, _ in group]
        # A joiner at the end would pull whatever is written next into its cell.
        words = "".join(chars).rstrip(text.JOINERS)
        if style == PLAIN:
            words = words.rstrip(" ")
        if words:
            yield x, y, words, style
        x += len(chars)
