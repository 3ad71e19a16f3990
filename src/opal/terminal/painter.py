"""Sends the difference between two frames to curses."""

import contextlib
import curses

from opal.terminal.device import Device
from opal.terminal.frame import Frame, Style
from opal.terminal.themes import OWN_COLOR, in_ascii, ink


class Painter:
    def __init__(self, window: "curses.window", theme: str, device: Device) -> None:
        self._window = window
        self._theme = theme
        self._unicode = device.unicode
        self._colors = min(_start_colors(), device.most_colors)
        self._pairs = {OWN_COLOR: 0}
        self._attributes: dict[Style, int] = {}
        self._shown: Frame | None = None

    def forget(self) -> None:
        """Makes the next paint a full one."""
        self._shown = None

    def paint(self, frame: Frame) -> None:
        window = self._window
        if not frame.follows(self._shown):
            self._shown = None
            window.clear()
        for x, y, words, style in frame.changes_from(self._shown):
            # Curses writes the bottom-right cell, and then raises because it can't move on.
            with contextlib.suppress(curses.error):
                window.addstr(y, x, words if self._unicode else in_ascii(words), self._look(style))
        self._shown = frame
        with contextlib.suppress(curses.error):
            window.move(frame.cursor[1], frame.cursor[0])
        with contextlib.suppress(curses.error):  # A dead terminal is noticed at the next read.
            window.refresh()

    def _look(self, style: Style) -> int:
        if style not in self._attributes:
            number, bold, dim, reverse = ink(style, self._theme, self._colors)
            if number not in self._pairs:
                self._pairs[number] = len(self._pairs)
                curses.init_pair(self._pairs[number], _curses_color(number), OWN_COLOR)
            self._attributes[style] = (
                (curses.color_pair(self._pairs[number]) if number != OWN_COLOR else 0)
                | curses.A_BOLD * bold
                | curses.A_DIM * dim
                | curses.A_REVERSE * reverse
            )
        return self._attributes[style]


def _curses_color(number: int) -> int:
    """PDCurses numbers the eight basic colours in another order than ANSI does."""
    names = ("BLACK", "RED", "GREEN", "YELLOW", "BLUE", "MAGENTA", "CYAN", "WHITE")
    return int(getattr(curses, f"COLOR_{names[number]}")) if number < len(names) else number


def _start_colors() -> int:
    """How many colours can be drawn on the terminal's own background."""
    try:
        curses.start_color()
        curses.use_default_colors()
    except curses.error:
        return 0
    # A direct-colour terminal takes numbers above 7 as red, green and blue.
    return curses.COLORS if curses.COLORS < 2**16 else 8
