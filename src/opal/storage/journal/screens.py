"""The screens in a journal: how a frame is written down, and how a game is played back."""

import contextlib
from collections.abc import Iterator, Sequence
from functools import cache
from operator import sub
from typing import Any, NamedTuple

from opal.core.color import Color
from opal.core.errors import require
from opal.storage.journal import checkpoints, play_log
from opal.storage.journal.migrations import SUMMARY
from opal.storage.journal.play_log import Gap, LogEntry
from opal.storage.journal.records import JournalContents
from opal.terminal.frame import BOLD, PLAIN, Frame, Size, Style, TextRun
from opal.terminal.layout import FULL_SIZE

_ATTRIBUTES = ("bold", "dim", "reverse")
_GAP_PAUSE = 1.5  # Seconds before the notice of a gap, and again after it.


class ScreenUpdate(NamedTuple):
    """One change of the screen."""

    delay: float  # Seconds since the one before.
    turn: int
    size: Size | None  # Given when the update starts from a blank screen.
    cursor: tuple[int, int]
    runs: Sequence[TextRun]
    gap: Gap | None = None  # Given when this is the notice of a gap, and no screen of the game.

    def apply(self, frame: Frame) -> Frame:
        """Returns the screen after this change to `frame`."""
        frame = Frame(self.size) if self.size else frame.copy()
        for run in self.runs:
            frame.write(*run)
        frame.cursor = self.cursor
        return frame


@cache
def _style_name(style: Style) -> str:
    flags = style.bold, style.dim, style.reverse
    words = [word for word, is_set in zip(_ATTRIBUTES, flags, strict=True) if is_set]
    words += [f"on={style.background.name}"] if style.background else []
    words += [f"tint={style.tint.name}"] if style.tint else []
    words += [f"ascii={style.ascii_char}"] if style.ascii_char else []
    return " ".join([style.color.name, *words] if style.color else words)


@cache
def _parse_style(name: str) -> Style:
    words = [word for word in name.split() if "=" not in word]
    given = dict(word.split("=", 1) for word in name.split() if "=" in word)
    color = next((Color(word) for word in words if word not in _ATTRIBUTES), None)
    bold, dim, reverse = (word in words for word in _ATTRIBUTES)
    background, tint = (Color(given[key]) if key in given else None for key in ("on", "tint"))
    ascii_char = given.get("ascii", "")[:1]
    is_safe = ascii_char.isascii() and ascii_char.isprintable()
    return Style(color, bold, dim, reverse, background, ascii_char if is_safe else "", tint)


def screen_change(frame: Frame, previous: Frame | None) -> dict[str, Any] | None:
    """Returns the difference between two frames as plain values, or None if there is none."""
    old = previous if frame.can_paint_over(previous) else None
    changes = frame.changes_from(old)
    if old and not changes and old.cursor == frame.cursor:
        return None
    # Column by column, and each position relative to the last, the numbers deflate far better.
    width = frame.width
    places = [y * width + x for x, y, _, _ in changes]
    return {
        "size": None if old else frame.size,
        "cursor": frame.cursor,
        "places": [*map(sub, places, [0, *places])],
        "styles": [_style_name(style) for _, _, _, style in changes],
        "text": "\n".join([words for _, _, words, _ in changes]),
    }


def screen_updates(contents: JournalContents) -> list[ScreenUpdate]:
    """Returns a journal's screens, with a notice in place of each gap. Raises ValueError."""
    try:
        found = [*_updates(contents)]
    except (TypeError, ValueError, LookupError, OverflowError) as error:
        raise ValueError("holds an impossible screen") from error
    require(found, "holds no screens")
    return found


def _updates(contents: JournalContents) -> Iterator[ScreenUpdate]:
    size, min_delay = None, 0.0
    for entry in play_log.read_all(contents):
        if isinstance(entry, Gap):
            yield _gap_notice(entry)
            size, min_delay = None, _GAP_PAUSE
        elif entry.screen is not None:
            update = _decode_update(entry, entry.screen, size)
            yield update._replace(delay=max(min_delay, update.delay))
            size, min_delay = update.size or size, 0.0


def _decode_update(entry: LogEntry, screen: dict[str, Any], last_size: Size | None) -> ScreenUpdate:
    blank = Size(*map(int, screen["size"])) if screen["size"] else None
    size = blank or last_size
    if not (size and 0 < size.width <= FULL_SIZE.width and 0 < size.height <= FULL_SIZE.height):
        raise ValueError("a screen has no size, or too large a one")
    place, runs = 0, []
    texts = str(screen["text"]).split("\n")
    for advance, style, words in zip(screen["places"], screen["styles"], texts, strict=False):
        place += int(advance)
        runs.append((place % size.width, place // size.width, words, _parse_style(str(style))))
    x, y = screen["cursor"]
    return ScreenUpdate(entry.pause / 100, entry.turn, blank, (int(x), int(y)), runs)


def _gap_notice(gap: Gap) -> ScreenUpdate:
    # The notice stands near the corner, which the smallest terminal shows too.
    runs = [
        (2, 1, "The recording has a gap.", BOLD),
        (2, 3, "The journal is damaged", PLAIN),
        (2, 4, f"{gap}.", PLAIN),
    ]
    return ScreenUpdate(_GAP_PAUSE, gap.before or 0, FULL_SIZE, (0, 0), runs, gap)


def game_name(contents: JournalContents) -> str:
    """Returns the name of a journal's game, from the first summary that can be read."""
    for record in contents.records:
        if record.kind == SUMMARY:
            with contextlib.suppress(ValueError):
                return checkpoints.read_summary(record).game
    return "opal"
