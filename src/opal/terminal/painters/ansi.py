"""Sends the difference between two frames as ANSI text: for a recording, or a remote terminal."""

from functools import cache

from opal.terminal.frame import Frame, Size, Style
from opal.terminal.painters.repaint import is_certain, strokes
from opal.terminal.themes import DEFAULT_COLOR, DEFAULT_THEME, resolve_style

ENTER = "\x1b[?1049h"  # The alternate screen.
LEAVE = "\x1b[0m\x1b[?1049l"
_CLEAR = "\x1b[0m\x1b[H\x1b[2J"
_ERASE_ROW = "\x1b[0m\x1b[2K"


@cache
def _rendition(style: Style, theme: str, colors: int) -> str:
    number, bold, dim, reverse, back = resolve_style(style, theme, colors)
    color = "" if number == DEFAULT_COLOR else f";3{number}" if number < 8 else f";38;5;{number}"
    color += f";48;5;{back}" * (back != DEFAULT_COLOR)
    return f"\x1b[0{';1' * bold}{';2' * dim}{';7' * reverse}{color}m"


def _move(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"


class AnsiPainter:
    """Remembers the frame that a terminal shows, and gives the text that changes it to the next."""

    def __init__(self, theme: str = DEFAULT_THEME, colors: int = 256) -> None:
        self._look = theme, colors
        self._shown: Frame | None = None
        self._terminal: Size | None = None

    def invalidate(self) -> None:
        """Makes the next paint a full one."""
        self._shown = None

    def paint(self, frame: Frame, terminal: Size) -> str:
        """Returns the text that shows a frame in the middle of a terminal. It may be empty.

        The frame must not be drawn on afterwards.
        """
        old = (
            self._shown
            if frame.can_paint_over(self._shown) and terminal == self._terminal
            else None
        )
        self._shown, self._terminal = frame, terminal
        left, top = (terminal.width - frame.width) // 2, (terminal.height - frame.height) // 2
        erased, runs = strokes(frame, old)
        out = [_move(0, top + y) + _ERASE_ROW for y in erased] if old else [_CLEAR]
        place, pen = None, None
        for x, y, words, style in runs:
            if place != (x, y):
                out.append(_move(left + x, top + y))
            if style != pen:
                out.append(_rendition(style, *self._look))
            out.append(words)
            place, pen = (x + len(words), y) if is_certain(words) else None, style
        if out or (old and old.cursor != frame.cursor):
            out.append(_move(left + frame.cursor[0], top + frame.cursor[1]))
        return "".join(out)
