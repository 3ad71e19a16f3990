"""What a painter must write, so that text of any script leaves the rest of the screen in place.

Terminals disagree on the width of a syllable or a joined emoji, and none says what it thinks. So a
row with such text is erased and written whole, and the cursor is placed afresh after that text.
"""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from opal.core import text
from opal.terminal.frame import PLAIN, Frame, Row, TextRun

_characters = itemgetter(0)


class Strokes(NamedTuple):
    """The rows to erase, and the runs to write after that."""

    erased: list[int]
    runs: list[TextRun]


def is_certain(words: str) -> bool:
    """Says whether every terminal gives this text the same width."""
    return words.isascii() or text.NARROW_EVERYWHERE.issuperset(words)


def strokes(frame: Frame, old: Frame | None, *, doubt: bool = True) -> Strokes:
    """Works out how to turn `old`, or a blank screen, into `frame`.

    It is quicker if there is no `doubt` that all of `old` has a certain width.
    """
    runs = [*frame.changes_from(old)]
    erased = (
        [
            y
            for y in {run[1]: None for run in runs}
            if _in_doubt(frame.rows[y]) or (old and _in_doubt(old.rows[y]))
        ]
        if doubt or not is_certain("".join([run[2] for run in runs]))
        else []
    )
    if erased:
        runs = [run for run in runs if run[1] not in erased]
        runs += [run for y in erased for run in _whole_row(frame.rows[y], y)]
    return Strokes(erased, runs)


def _in_doubt(row: Row) -> bool:
    return not text.NARROW_EVERYWHERE.issuperset(map(_characters, row))


def _whole_row(row: Row, y: int) -> Iterator[TextRun]:
    """Yields a row from left to right, with text of doubtful width in runs of its own."""
    x = 0
    for (style, _), group in groupby(
        row, lambda cell: (cell[1], cell[0] in text.NARROW_EVERYWHERE)
    ):
        cells = [*map(_characters, group)]
        # A joiner at the end would pull whatever is written next into its cell.
        words = "".join(cells).rstrip(text.JOINERS)
        if words := words.rstrip(" ") if style == PLAIN else words:
            yield x, y, words, style
        x += len(cells)
