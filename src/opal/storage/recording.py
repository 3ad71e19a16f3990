"""The screens in a journal: how a frame is written down, and how a game is played back."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from opal.core.color import Color
from opal.core.errors import require
from opal.storage import records
from opal.storage.records import Inflater, Record
from opal.terminal.frame import Frame, Run, Size, Style
from opal.terminal.layout import FULL

_COLORS = (None, *Color)  # New colours go at the end, since journals hold these positions.
_STYLES = [
    Style(color, bool(flags & 1), bool(flags & 2), bool(flags & 4))
    for color in _COLORS
    for flags in range(8)
]
_STYLE_NUMBERS = {style: number for number, style in enumerate(_STYLES)}


class Shot(NamedTuple):
    """One change of the screen."""

    delay: float  # Seconds since the one before.
    turn: int
    size: Size | None  # Given when it starts from a blank screen.
    cursor: tuple[int, int]
    runs: Sequence[Run]

    def apply(self, frame: Frame) -> Frame:
        """The screen after this change to `frame`."""
        frame = Frame(self.size) if self.size else frame.copy()
        for run in self.runs:
            frame.write(*run)
        frame.cursor = self.cursor
        return frame


def screen_change(frame: Frame, shown: Frame | None) -> list[Any] | None:
    """The difference between two frames as plain values, or None if there is none."""
    old = shown if frame.follows(shown) else None
    changes = [*frame.changes_from(old)]
    if old and not changes and old.cursor == frame.cursor:
        return None
    # Column by column, and each position relative to the last, the numbers deflate far better.
    places = [y * frame.width + x for x, y, _, _ in changes]
    return [
        None if old else frame.size,
        frame.cursor,
        [place - before for before, place in zip([0, *places], places, strict=False)],
        [_STYLE_NUMBERS[style] for *_, style in changes],
        "\n".join(words for _, _, words, _ in changes),
    ]


def shots(journal: Sequence[Record]) -> list[Shot]:
    """Raises ValueError."""
    try:
        found = [*_shots(journal)]
    except (TypeError, ValueError, IndexError, ZeroDivisionError) as error:
        raise ValueError("holds an impossible screen") from error
    require(found, "holds no screens")
    return found


def _shots(journal: Sequence[Record]) -> Iterator[Shot]:
    inflater = Inflater()
    width = 0
    for record in journal:
        if record.kind == records.SNAPSHOT:
            inflater = Inflater()
        if record.kind != records.STEP:
            continue
        _, (turn, *_), hundredths, change = inflater.read(record.payload)
        if change is None:
            continue
        blank, (x, y), gaps, styles, text = change
        size = Size(*map(int, blank)) if blank else None
        if size:
            require(0 < size.width <= FULL.width and 0 < size.height <= FULL.height, "")
            width = size.width
        require(width, "")
        place, runs = 0, []
        for gap, style, words in zip(gaps, styles, str(text).split("\n"), strict=False):
            place += int(gap)
            runs.append((place % width, place // width, words, _STYLES[style]))
        yield Shot(max(0, hundredths / 100), int(turn), size, (int(x), int(y)), runs)
