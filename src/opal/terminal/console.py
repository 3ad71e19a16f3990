"""The terminal that the program was started in."""

import contextlib
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator

from opal.terminal import keys
from opal.terminal.drivers.driver import Driver, TerminalError
from opal.terminal.frame import Frame
from opal.terminal.keyboard_layouts import to_latin
from opal.terminal.keys import Input, Key
from opal.terminal.painters.curses_painter import CursesPainter
from opal.terminal.signals import Interrupted

if sys.platform == "win32":
    from opal.terminal.drivers import windows as platform_driver
else:
    from opal.terminal.drivers import posix as platform_driver


def check_terminal() -> None:
    """Raises TerminalError, without touching the screen, unless `open_console` can work."""
    for stream, name in ((sys.stdin, "input"), (sys.stdout, "output")):
        if stream is None or not stream.isatty():
            raise TerminalError(f"standard {name} is not a terminal; run the game in one")
    platform_driver.check()


@contextlib.contextmanager
def open_console(theme: str, *, mouse: bool = False, ascii: bool = False) -> Iterator["Console"]:
    """Takes over the terminal, and restores it however the block ends."""
    check_terminal()
    with platform_driver.open_driver(mouse) as driver:
        theme = "mono" if os.environ.get("NO_COLOR") else theme
        unicode = driver.unicode and not ascii
        yield Console(driver, CursesPainter(driver.window, theme, unicode, driver.max_colors))


class Console:
    """An open terminal, which paints frames and queues the input that comes."""

    def __init__(self, driver: Driver, painter: CursesPainter) -> None:
        self._driver = driver
        self._painter = painter
        self._queue: deque[Input] = deque()
        self.size = driver.size()

    def paint(self, frame: Frame) -> None:
        """Shows a frame."""
        self._painter.paint(frame)

    def _poll(self, timeout: float | None) -> None:
        for key in self._driver.read(timeout):
            if key == keys.REDRAW:  # Keys that are queued get the new size, not the old.
                self._queue.appendleft(key)
            else:
                self._queue.append(key)

    def key_waiting(self) -> bool:
        """Says whether any input has been typed ahead."""
        if not self._queue:
            self._poll(0)
        return any(key != keys.REDRAW for key in self._queue)

    def key(self, timeout: float | None = None) -> Key | None:
        """Reads the next input as a Latin key. A click gives None."""
        key = self.read(timeout)
        return to_latin(key) if isinstance(key, str) else None

    def read(
        self, timeout: float | None = None, before_suspend: Callable[[], None] = lambda: None
    ) -> Input | None:
        """Returns the next input, or None if time runs out. After REDRAW, `size` may be new."""
        deadline = None if timeout is None else time.monotonic() + timeout
        self._poll(0)  # Signals are heard even while keys are queued.
        while not self._queue:
            left = None if deadline is None else deadline - time.monotonic()
            if left is not None and left <= 0:
                return None
            self._poll(left)
        key = self._queue.popleft()
        if key == keys.INTERRUPT:
            raise Interrupted(signal.SIGINT)
        if key == keys.SUSPEND:
            before_suspend()
            self._driver.suspend()
        if key in (keys.SUSPEND, keys.REDRAW):
            self.size = self._driver.size()
            self._painter.invalidate()
            return keys.REDRAW
        return key
