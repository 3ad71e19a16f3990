"""A Windows console, through the PDCurses in windows-curses."""

import contextlib
import curses
import signal
from collections.abc import Iterator

from opal.terminal import keys
from opal.terminal.frame import Size
from opal.terminal.keys import Click, Input
from opal.terminal.signals import Interrupted

_KEYPAD = (
    *(keys.HOME, keys.UP, keys.PAGE_UP),
    *(keys.LEFT, keys.CENTRE, keys.RIGHT),
    *(keys.END, keys.DOWN, keys.PAGE_DOWN),
)
_WITH_SHIFT_OR_CTRL = {  # With Shift, with Ctrl, and with Ctrl on the keypad.
    keys.UP: (547, 480, 515),
    keys.DOWN: (548, 481, 509),
    keys.LEFT: (391, 443, 511),
    keys.RIGHT: (400, 444, 513),
    keys.HOME: (388, 447, 514),
    keys.END: (384, 448, 508),
    keys.PAGE_UP: (396, 445, 516),
    keys.PAGE_DOWN: (394, 446, 510),
}
# The mouse's states, as PDCurses numbers them. A quick press comes as a click.
_LEFT, _RIGHT, _WHEEL_UP, _WHEEL_DOWN = 0x6, 0x1800, 0x10000, 0x200000
_ANY_WHEEL = 0x2000000  # Unless this is asked for too, the wheel is not reported.
_CODES = {
    **dict(enumerate(_KEYPAD, 449)),
    459: keys.ENTER,
    462: ".",
    464: "-",
    465: "+",
    351: keys.SHIFT + keys.TAB,
    **{code: keys.SHIFT + key for key, codes in _WITH_SHIFT_OR_CTRL.items() for code in codes},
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
_POLL_INTERVAL = 0.1  # Seconds. PDCurses can't be woken by a signal.


def check() -> None:
    """Does nothing, since any Windows console will do."""


@contextlib.contextmanager
def open_driver(mouse: bool) -> Iterator["WindowsDriver"]:
    """Starts curses and takes over the signals, until the block ends."""
    with contextlib.ExitStack() as stack:
        window = curses.initscr()
        stack.callback(curses.endwin)
        curses.noecho()
        curses.raw()
        window.keypad(True)
        if mouse:
            curses.mouseinterval(0)
            curses.mousemask(_LEFT | _RIGHT | _WHEEL_UP | _WHEEL_DOWN | _ANY_WHEEL)
            stack.callback(curses.mousemask, 0)
        driver = WindowsDriver(window)
        for number in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, number, signal.signal(number, driver.on_signal))
        yield driver


class WindowsDriver:
    """The driver of a Windows console."""

    unicode = True
    max_colors = 8  # For more, PDCurses sends escapes that some consoles take for text.

    def __init__(self, window: "curses.window") -> None:
        self.window = window
        self._signal = 0

    def on_signal(self, number: int, _frame: object) -> None:
        """Keeps a signal for the next `read` to raise."""
        self._signal = number

    def size(self) -> Size:
        with contextlib.suppress(curses.error):
            curses.resize_term(0, 0)
        height, width = self.window.getmaxyx()
        return Size(width, height)

    def read(self, timeout: float | None) -> list[Input]:
        if self._signal:
            raise Interrupted(self._signal)
        wait = _POLL_INTERVAL if timeout is None else min(timeout, _POLL_INTERVAL)
        self.window.timeout(int(1000 * wait))
        try:
            key = self._translate(self.window.get_wch())
        except curses.error:
            return []
        return [key] if key else []

    def _translate(self, code: int | str) -> Input | None:
        """Returns the input that a code or a character from PDCurses stands for, if any."""
        if code != curses.KEY_MOUSE:
            return _CODES.get(code) if isinstance(code, int) else keys.key_for(code)
        _, x, y, _, state = curses.getmouse()
        if state & (_WHEEL_UP | _WHEEL_DOWN):
            return keys.WHEEL_UP if state & _WHEEL_UP else keys.WHEEL_DOWN
        return Click(x, y, right=not state & _LEFT) if state & (_LEFT | _RIGHT) else None

    def suspend(self) -> None:
        """Windows has no job control."""
