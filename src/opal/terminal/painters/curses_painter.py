"""Sends the difference between two frames to curses."""

import contextlib
import curses
from functools import lru_cache

from opal.core.color import Color
from opal.core.text import char_width, split_columns
from opal.terminal.frame import Frame, Style
from opal.terminal.painters.ascii_fallback import to_ascii
from opal.terminal.painters.repaint import has_certain_width, plan_repaint
from opal.terminal.themes import DEFAULT_COLOR, TerminalStyle, resolve_style

_MAX_PAIRS = 256  # An attribute has eight bits for a pair, however many the terminal has.


class CursesPainter:
    """Remembers the frame that a curses window shows, and writes only what differs in the next."""

    def __init__(self, window: "curses.window", theme: str, unicode: bool, max_colors: int) -> None:
        self._window = window
        self._theme = theme
        self._unicode = unicode
        self._colors = min(_start_colors(), max_colors)
        self._pairs: dict[tuple[int, int], int] = {}
        self._attributes: dict[Style, int] = {}
        self._is_out_of_pairs = False
        self._shown: Frame | None = None
        window.idcok(False)  # Sliding a row sideways would trust the width of all that is in it.

    def invalidate(self) -> None:
        """Makes the next paint a full one."""
        self._shown = None

    def paint(self, frame: Frame) -> None:
        """Shows a frame, which must not be drawn on afterwards."""
        if not frame.can_paint_over(self._shown):
            self._shown = None
            self._start_afresh()
        erased, runs = plan_repaint(frame, self._shown)
        looks = [self._attributes_of(style) for _, _, _, style in runs]
        if self._is_out_of_pairs and self._shown:  # Most are for cells that have since changed.
            self.invalidate()
            self.paint(frame)
            return
        self._erase(erased)
        for (x, y, words, style), attributes in zip(runs, looks, strict=True):
            if not self._unicode:
                self._write(x, y, style.ascii_char * len(words) or to_ascii(words), attributes)
            elif has_certain_width(words):
                self._write(x, y, words, attributes)
            else:
                self._write_uncertain(x, y, words, attributes)
        self._shown = frame
        self._refresh(*frame.cursor)

    def _write(self, x: int, y: int, words: str, attributes: int) -> None:
        # Curses writes the bottom-right cell, and then raises because it can't move on.
        with contextlib.suppress(curses.error):
            self._window.addstr(y, x, words, attributes)

    def _write_uncertain(self, x: int, y: int, words: str, attributes: int) -> None:
        """Writes and sends text to which the terminal may give another width than curses does."""
        for column, cell in enumerate(split_columns(words), x):
            shown = "".join(map(_drawable, cell))
            if cell and char_width(cell[0]) == 2 and shown == cell:
                # Curses loses the accents of a wide character, unless they go on its first half.
                self._write(column, y, cell[0], attributes)
                self._write(column + 1, y, cell[1:], attributes)
            else:
                self._write(column, y, shown, attributes)
        self._refresh(0, y)  # At the left edge, the two agree again on where the cursor is.

    def _erase(self, rows: list[int]) -> None:
        """Blanks rows on the terminal itself, whatever curses believes that they hold."""
        for y in rows:
            with contextlib.suppress(curses.error):
                self._window.move(y, 0)
                self._window.clrtoeol()
                self._window.redrawln(y, 1)
        if rows:
            self._refresh(0, rows[0])

    def _refresh(self, x: int, y: int) -> None:
        """Sends what has been drawn, and leaves the cursor at that cell."""
        with contextlib.suppress(curses.error):
            self._window.move(y, x)
        with contextlib.suppress(curses.error):  # A dead terminal is noticed at the next read.
            self._window.refresh()

    def _start_afresh(self) -> None:
        """Blanks the window, and frees all colour pairs but those of the eight basic colours."""
        self._window.clear()
        self._pairs = {(DEFAULT_COLOR, DEFAULT_COLOR): 0}
        self._attributes, self._is_out_of_pairs = {}, False
        for color in Color:
            self._color_pair(self._basic(Style(color)))

    def _basic(self, style: Style) -> TerminalStyle:
        return resolve_style(style, self._theme, min(8, self._colors))

    def _attributes_of(self, style: Style) -> int:
        """Returns curses's look for a style. With no pair left for it, that is the basic one."""
        if style not in self._attributes:
            shown = resolve_style(style, self._theme, self._colors)
            is_new = (shown.foreground, shown.background) not in self._pairs
            if is_new and len(self._pairs) >= min(_MAX_PAIRS, curses.COLOR_PAIRS):
                shown, self._is_out_of_pairs = self._basic(style), True
            pair = self._color_pair(shown)
            self._attributes[style] = (
                (curses.color_pair(pair) if pair else 0)
                | (curses.A_BOLD if shown.bold else 0)
                | (curses.A_DIM if shown.dim else 0)
                | (curses.A_REVERSE if shown.reverse else 0)
            )
        return self._attributes[style]

    def _color_pair(self, shown: TerminalStyle) -> int:
        colors = shown.foreground, shown.background
        if colors not in self._pairs:
            self._pairs[colors] = len(self._pairs)
            curses.init_pair(self._pairs[colors], _curses_color(shown.foreground), shown.background)
        return self._pairs[colors]


@lru_cache(maxsize=4096)
def _drawable(char: str) -> str:
    """Returns the character, or ASCII in its place if this curses would give it another width.

    The C library may know an older Unicode than Python does, and PDCurses knows no widths at all.
    """
    pad = curses.newpad(1, 16)
    with contextlib.suppress(curses.error):
        pad.addstr(f"x{char}")
    return char if pad.getyx()[1] == 1 + char_width(char) else to_ascii(char)


def _curses_color(number: int) -> int:
    """Turns an ANSI colour into curses's. PDCurses has the eight basic ones in another order."""
    names = ("BLACK", "RED", "GREEN", "YELLOW", "BLUE", "MAGENTA", "CYAN", "WHITE")
    return int(getattr(curses, f"COLOR_{names[number]}")) if number < len(names) else number


def _start_colors() -> int:
    """Starts colour, and returns how many colours can be drawn on the terminal's background."""
    try:
        curses.start_color()
        curses.use_default_colors()
    except curses.error:
        return 0
    # A direct-colour terminal takes numbers above 7 as red, green and blue.
    return curses.COLORS if curses.COLORS < 2**16 else 8
