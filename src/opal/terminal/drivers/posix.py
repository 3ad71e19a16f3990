"""A Unix terminal. Curses only draws: keys and signals are read here, in one `select`."""

import contextlib
import curses
import errno
import locale
import os
import select
import signal
import sys
import time
from collections.abc import Iterator

from opal.terminal import keys, private_modes
from opal.terminal.drivers.driver import TerminalError
from opal.terminal.frame import Size
from opal.terminal.key_decoder import KeyDecoder
from opal.terminal.keys import Input
from opal.terminal.private_modes import PrivateModes
from opal.terminal.signals import Interrupted

assert sys.platform != "win32"

import termios  # noqa: E402

_STOP_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
_STDIN, _STDOUT = 0, 1
_REPORT_TIMEOUT = 0.5  # Seconds that a terminal may take to say how its modes stand.


def check() -> None:
    """Raises TerminalError unless TERM names a terminal that can move its cursor."""
    name = os.environ.get("TERM")
    advice = "set it to the kind of terminal, as in TERM=xterm"
    if not name:
        raise TerminalError(f"TERM is not set; {advice}")
    try:
        curses.setupterm()
    except curses.error:
        message = f"TERM={name} is not a terminal that this system knows; {advice}"
        raise TerminalError(message) from None
    if not curses.tigetstr("cup"):
        raise TerminalError(f"a TERM={name} terminal can't move its cursor; {advice}")


def _locale_is_utf8() -> bool:
    with contextlib.suppress(locale.Error):
        locale.setlocale(locale.LC_CTYPE, "")
    # Python turns the C locale into C.UTF-8 for itself, which says nothing about the terminal.
    coerced = os.environ.get("LANG") in ("C", "POSIX") and sys.flags.utf8_mode
    return locale.nl_langinfo(locale.CODESET) == "UTF-8" and not coerced


def _defer_signal(*_: object) -> None:
    """Leaves a signal to the wakeup pipe, so that it can't cut a turn or a write short."""


@contextlib.contextmanager
def open_driver(mouse: bool) -> Iterator["PosixDriver"]:
    """Starts curses and takes over the signals, until the block ends."""
    unicode = _locale_is_utf8()
    with contextlib.ExitStack() as stack:
        wakeup, wakeup_writer = os.pipe()
        for end in (wakeup, wakeup_writer):
            stack.callback(os.close, end)
        os.set_blocking(wakeup_writer, False)
        old_wakeup = signal.set_wakeup_fd(wakeup_writer, warn_on_full_buffer=False)
        stack.callback(signal.set_wakeup_fd, old_wakeup)
        for number in (*_STOP_SIGNALS, signal.SIGTSTP, signal.SIGCONT, signal.SIGWINCH):
            stack.callback(signal.signal, number, signal.signal(number, _defer_signal))
        _await_foreground(wakeup)
        driver = PosixDriver(curses.initscr(), wakeup, unicode, _modes_for(mouse))
        stack.callback(driver.leave)
        curses.noecho()
        # Ctrl-C and Ctrl-Z come as keys, in their turn, and Ctrl-S can't freeze the screen.
        curses.raw()
        curses.typeahead(-1)
        driver.enter()
        yield driver


def _modes_for(mouse: bool) -> PrivateModes:
    wanted = {private_modes.BRACKETED_PASTE: True}
    if mouse:
        wanted |= {private_modes.MOUSE: True, private_modes.SGR_MOUSE: True}
    elif curses.tigetstr("smcup"):  # Only on an alternate screen does the wheel send arrow keys.
        wanted[private_modes.WHEEL_AS_ARROWS] = False
    return PrivateModes(wanted, watched=(private_modes.CURSOR_KEYS, private_modes.WRAPPING))


def _send(sequence: bytes) -> None:
    with contextlib.suppress(OSError):
        os.write(_STDOUT, sequence)


def _in_background() -> bool:
    try:
        return os.tcgetpgrp(_STDIN) != os.getpgrp()
    except OSError:  # The terminal is gone, or has no job control.
        return False


def _take_signals(wakeup: int) -> bytes:
    """Returns the numbers of the signals that have come. Raises Interrupted for a stop signal."""
    numbers = os.read(wakeup, 4096) if select.select([wakeup], [], [], 0)[0] else b""
    for number in numbers:
        if number in _STOP_SIGNALS:
            raise Interrupted(number)
    return numbers


def _await_foreground(wakeup: int) -> None:
    """Stays stopped until the job has the terminal. Raises Interrupted if it is killed first.

    Curses would stop too, at its first change of modes, but it stops again after every signal.
    """
    _take_signals(wakeup)
    while _in_background():
        try:
            termios.tcdrain(_STDIN)  # It changes nothing, but stops a job in the background.
        except termios.error as error:
            if error.args[0] != errno.EINTR:  # No shell is left to bring the job back.
                raise Interrupted(signal.SIGHUP) from None
            _take_signals(wakeup)
        else:
            return


class PosixDriver:
    """The driver of a Unix terminal."""

    max_colors = 256

    def __init__(
        self, window: "curses.window", wakeup: int, unicode: bool, modes: PrivateModes
    ) -> None:
        self.unicode = unicode
        self._modes = modes
        self.window = window
        self._wakeup = wakeup
        self._decoder = KeyDecoder(modes.record_report)
        self._last_input_time = 0.0
        self._query_time = 0.0

    def enter(self) -> None:
        """Asks how the terminal's modes stand, and sets them for the game."""
        self._query_time = time.monotonic()
        _send((self._modes.ask() + self._modes.change()).encode())

    def leave(self) -> None:
        """Gives the terminal back as it was, unless that has been done."""
        if curses.isendwin():
            return
        if _in_background():  # The shell has set the tty up, and to touch that would stop us.
            _send(b"".join(curses.tigetstr(name) or b"" for name in ("sgr0", "rmcup")))
            _send(self._modes.restore().encode())
            return
        self._await_reports()
        with contextlib.suppress(curses.error):  # The terminal may be gone.
            curses.endwin()
        _send(self._modes.restore().encode())
        with contextlib.suppress(termios.error):  # The game's keys must not reach the shell.
            termios.tcflush(_STDIN, termios.TCIFLUSH)

    def _await_reports(self) -> None:
        """Reads any reports on modes that are still on their way, or the shell would get them."""
        deadline = self._query_time + _REPORT_TIMEOUT
        with contextlib.suppress(Interrupted):  # The terminal is gone.
            while not self._modes.answered and (left := deadline - time.monotonic()) > 0:
                if select.select([_STDIN], [], [], left)[0]:
                    self._read_keys()

    def size(self) -> Size:
        with contextlib.suppress(OSError, OverflowError, curses.error):
            width, height = os.get_terminal_size(_STDOUT)
            if width and height:
                curses.resize_term(height, width)
        height, width = self.window.getmaxyx()
        return Size(width, height)

    def read(self, timeout: float | None) -> list[Input]:
        decoder_timeout = self._decoder.timeout
        if decoder_timeout is not None:
            decoder_timeout = max(0, self._last_input_time + decoder_timeout - time.monotonic())
        wait = min((each for each in (timeout, decoder_timeout) if each is not None), default=None)
        ready = select.select([_STDIN, self._wakeup], [], [], wait)[0]
        if self._wakeup in ready:
            return self._handle_signals()
        if not ready:
            return self._decoder.flush() if wait == decoder_timeout else []
        return self._read_keys()

    def _read_keys(self) -> list[Input]:
        try:
            data = os.read(_STDIN, 4096)
        except BlockingIOError:
            return []
        except OSError:
            data = b""
        if not data:
            raise Interrupted(signal.SIGHUP)
        self._last_input_time = time.monotonic()
        return self._decoder.feed(data)

    def _handle_signals(self) -> list[Input]:
        numbers = _take_signals(self._wakeup)
        if signal.SIGTSTP in numbers:
            self._stop(os.getpid())
        elif signal.SIGCONT in numbers:  # After SIGSTOP, which gives no chance to leave.
            self._resume()
        return [keys.REDRAW]

    def suspend(self) -> None:
        self._stop(0)  # The whole job, as the terminal itself would stop it.

    def _stop(self, pid: int) -> None:
        self.leave()
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(pid, signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, _defer_signal)
        self._resume()

    def _resume(self) -> None:
        _await_foreground(self._wakeup)
        with contextlib.suppress(curses.error):
            curses.reset_prog_mode()
        if curses.isendwin():
            self.enter()
        else:  # The modes were never put back, so to ask again would find the game's own.
            _send(self._modes.change().encode())
        with contextlib.suppress(curses.error):
            self.window.refresh()
