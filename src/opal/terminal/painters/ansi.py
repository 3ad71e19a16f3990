"""Sends the difference between two frames as ANSI text: for a recording, or a remote terminal."""

from functools import cache

from opal.terminal.frame import Frame, Size, Style
from opal.terminal.painters.repaint import has_certain_width, plan_repaint
from opal.terminal.themes import DEFAULT_COLOR, DEFAULT_THEME, resolve_style

ENTER = "\x1b[?1049h"  # The alternate screen.
LEAVE = "\x1b[0m\x1b[?1049l"
_CLEAR = "\x1b[0m\x1b[H\x1b[2J"
_ERASE_ROW = "\x1b[0m\x1b[2K"


@cache
def _style_code(style: Style, theme: str, colors: int) -> str:
    """Returns the SGR sequence that sets a style."""
    foreground, bold, dim, reverse, background = resolve_style(style, theme, colors)
    codes = ["0", *(code for code, on in (("1", bold), ("2", dim), ("7", reverse)) if on)]
    if foreground != DEFAULT_COLOR:
        basic = f"3{foreground}" if foreground < 8 else f"9{foreground - 8}"
        codes.append(basic if foreground < 16 else f"38;5;{foreground}")
    if background != DEFAULT_COLOR:
        codes.append(f"48;5;{background}")
    return f"\x1b[{';'.join(codes)}m"


def _move_code(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"


class AnsiPainter:
    """Remembers the frame that a terminal shows, and gives the text that changes it to the next."""

    def __init__(self, theme: str = DEFAULT_THEME, colors: int = 256) -> None:
        self._theme, self._colors = theme, colors
        self._shown: Frame | None = None
        self._terminal: Size | None = None

    def invalidate(self) -> None:
        """Makes the next paint a full one."""
        self._shown = None

    def paint(self, frame: Frame, terminal: Size) -> str:
        """Returns the text that shows a frame in the middle of a terminal. It may be empty.

        The frame must not be drawn on afterwards.
        """
        can_paint_over = frame.can_paint_over(self._shown) and terminal == self._terminal
        old = self._shown if can_paint_over else None
        self._shown, self._terminal = frame, terminal
        left, top = (terminal.width - frame.width) // 2, (terminal.height - frame.height) // 2
        erased, runs = plan_repaint(frame, old)
        out = [_move_code(0, top + y) + _ERASE_ROW for y in erased] if old else [_CLEAR]
        cursor, current_style = None, None
        for x, y, words, style in runs:
            if cursor != (x, y):
                out.append(_move_code(left + x, top + y))
            if style != current_style:
                out.append(_style_code(style, self._theme, self._colors))
            out.append(words)
            cursor = (x + len(words), y) if has_certain_width(words) else None
            current_style = style
        if out or (old and old.cursor != frame.cursor):
            out.append(_move_code(left + frame.cursor[0], top + frame.cursor[1]))
        return "".join(out)
