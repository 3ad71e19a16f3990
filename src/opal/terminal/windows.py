"""A Windows console, through the PDCurses in windows-curses."""

import contextlib
import curses
import signal
from collections.abc import Iterator

from opal.terminal import keys
from opal.terminal.device import Interrupted
from opal.terminal.frame import Size
from opal.terminal.keys import Key

_KEYPAD = (
    *(keys.HOME, keys.UP, keys.PAGE_UP),
    *(keys.LEFT, keys.CENTRE, keys.RIGHT),
    *(keys.END, keys.DOWN, keys.PAGE_DOWN),
)
_CODES = {
    **dict(enumerate(_KEYPAD, 449)),
    459: keys.ENTER,
    462: ".",
    curses.KEY_UP: keys.UP,
    curses.KEY_DOWN: keys.DOWN,
    curses.KEY_LEFT: keys.LEFT,
    curses.KEY_RIGHT: keys.RIGHT,
    curses.KEY_HOME: keys.HOME,
    curses.KEY_END: keys.END,
    curses.KEY_PPAGE: keys.PAGE_UP,
    curses.KEY_NPAGE: keys.PAGE_DOWN,
    curses.KEY_RESIZE: keys.REDRAW,
}
_POLL = 0.1  # Seconds. PDCurses can't be woken by a signal.


def check() -> None:
    """Any console will do."""


def key_for(code: int | str) -> Key | None:
    return _CODES.get(code) if isinstance(code, int) else keys.key_for(code)


@contextlib.contextmanager
def opened() -> Iterator[tuple["curses.window", "Windows"]]:
    with contextlib.ExitStack() as stack:
        window = curses.initscr()
        stack.callback(curses.endwin)
        curses.noecho()
        curses.raw()
        window.keypad(True)
        device = Windows(window)
        for number in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, number, signal.signal(number, device.note))
        yield window, device


class Windows:
    unicode = True
    most_colors = 8  # For more, PDCurses sends escapes that some consoles take for text.

    def __init__(self, window: "curses.window") -> None:
        self._window = window
        self._signal = 0

    def note(self, number: int, _: object) -> None:
        self._signal = number

    def size(self) -> Size:
        with contextlib.suppress(curses.error):
            curses.resize_term(0, 0)
        height, width = self._window.getmaxyx()
        return Size(width, height)

    def read(self, timeout: float | None) -> list[Key]:
        if self._signal:
            raise Interrupted(self._signal)
        self._window.timeout(int(1000 * (_POLL if timeout is None else min(timeout, _POLL))))
        try:
            key = key_for(self._window.get_wch())
        except curses.error:
            return []
        return [key] if key else []

    def suspend(self) -> None:
        """Windows has no job control."""
