"""A grid of styled cells. Screens draw one, and a painter shows it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, count, repeat
from operator import ne
from typing import NamedTuple, TypeAlias

from opal.core import text
from opal.core.color import Color


class Style(NamedTuple):
    """How a cell looks, apart from any theme or terminal."""

    color: Color | None = None
    bold: bool = False
    dim: bool = False
    reverse: bool = False
    background: Color | None = None
    ascii_char: str = ""  # Shown in place of each character where only ASCII can be.
    tint: Color | None = None  # Shown in place of `color` where there are 256 colours.


class Size(NamedTuple):
    """A number of columns and of rows."""

    width: int
    height: int


PLAIN = Style()
BOLD = Style(bold=True)
DIM = Style(dim=True)

Glyph: TypeAlias = tuple[str, Style]  # The cell after a wide character holds "".
Row: TypeAlias = tuple[Glyph, ...]
Span: TypeAlias = tuple[str, Style]
Line: TypeAlias = Sequence[Span]
TextRun: TypeAlias = tuple[int, int, str, Style]  # x, y, text, style.

BLANK: Glyph = (" ", PLAIN)


def line_width(line: Line) -> int:
    """Returns how many columns a line takes."""
    return sum(len(_glyphs(*span)) for span in line)


@lru_cache(maxsize=1024)
def _glyphs(words: str, style: Style) -> Row:
    plain = words.isascii() and words.isprintable()
    return tuple(zip(words if plain else text.split_columns(words), repeat(style)))


@lru_cache(maxsize=512)
def row_of(columns: int, *line: Span) -> Row:
    """Lays out spans as a row of exactly that many cells."""
    frame = Frame(Size(columns, 1))
    frame.write_line(0, 0, line, columns)
    return frame.rows[0]


class Frame:
    """A grid of styled cells, and the place of the cursor.

    Rows are never changed in place, so frames share those that they have in common.
    """

    def __init__(self, size: Size) -> None:
        self.size = size
        self.width, self.height = size
        self.rows: list[Row] = [(BLANK,) * self.width] * self.height
        self.cursor = (0, 0)

    def copy(self) -> "Frame":
        """Returns a frame that can be drawn on without changing this one."""
        frame = Frame(self.size)
        frame.rows, frame.cursor = self.rows.copy(), self.cursor
        return frame

    def __str__(self) -> str:
        return "\n".join("".join(char for char, _ in row).rstrip() for row in self.rows)

    def put(self, x: int, y: int, glyphs: Row) -> None:
        """Places cells in a row. What falls outside is left off."""
        if x == 0 and len(glyphs) == self.width and 0 <= y < self.height:
            self.rows[y] = glyphs
            return
        start, end = max(0, x), min(self.width, x + len(glyphs))
        if not 0 <= y < self.height or start >= end:
            return
        row = self.rows[y]
        left, middle, right = row[:start], glyphs[start - x : end - x], row[end:]
        # Half of a wide character can't be shown, whichever half is covered or cut off.
        if left and not row[start][0]:
            left = (*left[:-1], BLANK)
        if right and not right[0][0]:
            right = (BLANK, *right[1:])
        if not middle[0][0]:
            middle = (BLANK, *middle[1:])
        if end - x < len(glyphs) and not glyphs[end - x][0]:
            middle = (*middle[:-1], BLANK)
        self.rows[y] = left + middle + right

    def write(self, x: int, y: int, words: str, style: Style = PLAIN) -> int:
        """Writes any text safely, and returns the column after it."""
        glyphs = _glyphs(words, style)
        self.put(x, y, glyphs)
        return x + len(glyphs)

    def write_line(self, x: int, y: int, line: Line, columns: int) -> None:
        """Writes spans in at most that many columns."""
        end = x + columns
        for words, style in line:
            x = self.write(x, y, text.clip(text.printable(words), end - x), style)

    def write_centred(self, y: int, line: Line) -> None:
        """Writes spans in the middle of a row."""
        x = max(0, (self.width - line_width(line)) // 2)
        self.write_line(x, y, line, self.width - x)

    def paste(self, x: int, y: int, other: "Frame") -> None:
        """Lays another frame over this one, and takes its cursor."""
        for down, row in enumerate(other.rows):
            self.put(x, y + down, row)
        self.cursor = (x + other.cursor[0], y + other.cursor[1])

    def can_paint_over(self, old: "Frame | None") -> bool:
        """Says whether this frame can be shown by writing its changes over `old`."""
        return old is not None and old.size == self.size

    def changes_from(self, old: "Frame | None") -> list[TextRun]:
        """Returns the runs to write over `old`, or over a blank screen, to get this frame."""
        pairs = enumerate(zip((old or Frame(self.size)).rows, self.rows, strict=False))
        return [run for y, (was, row) in pairs if row != was for run in _changed_runs(was, row, y)]


def _changed_runs(old: Row, new: Row, y: int) -> Iterator[TextRun]:
    """Yields each stretch of neighbouring cells that have changed and share a style."""
    start, end, words, run_style = 0, -1, "", PLAIN
    for x in compress(count(), map(ne, old, new)):
        char, style = new[x]
        if x != end or style != run_style:
            if words:
                yield start, y, words, run_style
            start, words, run_style = x, "", style
        end, words = x + 1, words + char
    if words:
        yield start, y, words, run_style
