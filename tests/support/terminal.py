"""Runs a real program on a pty, and reads its screen as a terminal would show it."""

import contextlib
import fcntl
import os
import re
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

from tests.support.fork_server import ForkedOpal
from tests.support.processes import PATIENCE

OPAL = (sys.executable, "-m", "opal")
ESC = "\x1b"
# The key. A bell means nothing, and keeps the next key from being one with Alt.
ESCAPE = f"{ESC}\a"
_MODE_CONTROL = re.compile(rb"\x1b\[\?([\d;]+)(h|l|s|r|\$p)")


class Screen(pyte.Screen):
    def set_margins(self, *margins, private=False):
        """With a ?, the sequence restores a mode. pyte takes it for margins, and fails."""
        if not private:
            super().set_margins(*margins)


class PrivateModes:
    """A terminal's private modes, which it can save and restore, and may report when asked."""

    def __init__(self, on=(), reports=True):
        self.on = set(on)
        self._reports = reports
        self._saved = {}
        self._rest = b""

    def feed(self, data):
        """Follows what a program has written, and returns the terminal's answers."""
        data, answers, end = self._rest + data, b"", 0
        for found in _MODE_CONTROL.finditer(data):
            end, verb = found.end(), found[2]
            for mode in map(int, found[1].split(b";")):
                if verb == b"s":
                    self._saved[mode] = mode in self.on
                elif verb == b"$p":
                    answers += b"\x1b[?%d;%d$y" % (mode, 1 if mode in self.on else 2)
                elif verb == b"h" or (verb == b"r" and self._saved.get(mode)):
                    self.on.add(mode)
                else:
                    self.on.discard(mode)
        self._rest = data[end:][-20:]
        return answers if self._reports else b""


class Terminal:
    """A program on a pty. If it is `forked`, the command is the arguments of a ForkedOpal.

    TERM is linux, because under xterm ncurses sends repeat sequences that pyte lacks.
    """

    def __init__(
        self, command, size=(80, 24), private=None, forked=False, prelude="", **environment
    ):
        self.screen = Screen(*size)
        self.private = private or PrivateModes()
        self.output = b""
        self._rows = {}
        self._stream = pyte.ByteStream(self.screen)
        self.master, self.slave = os.openpty()
        self._set_size(*size)
        self.first_modes = self.modes()
        settings = {**os.environ, "TERM": "linux", "LANG": "C.UTF-8", **environment}
        settings = {name: str(value) for name, value in settings.items() if value is not None}
        command = [*map(str, command)]
        if forked:
            self.process = ForkedOpal(command, settings, os.ttyname(self.slave), prelude)
        else:
            self.process = subprocess.Popen(
                command,
                stdin=self.slave,
                stdout=self.slave,
                stderr=self.slave,
                env=settings,
                start_new_session=True,
                preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
            )
        os.set_blocking(self.master, False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        for end in filter(None, (self.master, self.slave)):
            os.close(end)
        self.master = self.slave = None

    def modes(self):
        return termios.tcgetattr(self.slave)

    def _set_size(self, columns, lines):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        self._set_size(columns, lines)

    @property
    def rows(self):
        """Reads again only the rows that have changed, since pyte's own `display` is slow."""
        screen = self.screen
        for y in screen.dirty:
            cells = screen.buffer[y]
            self._rows[y] = "".join([cells[x].data for x in range(screen.columns)]).rstrip()
        screen.dirty.clear()
        return [self._rows[y] for y in range(screen.lines)]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def cursor(self):
        return self.screen.cursor.x, self.screen.cursor.y

    def cell(self, x, y):
        return self.screen.buffer[y][x]

    def read(self, timeout=0.0):
        """Takes in what has been written, and says whether there was any."""
        if not select.select([self.master], [], [], timeout)[0]:
            return False
        data = os.read(self.master, 65536)
        self.output += data
        self._stream.feed(data)
        if answers := self.private.feed(data):
            with contextlib.suppress(BlockingIOError):  # Keys typed ahead have filled the pty.
                os.write(self.master, answers)
        return True

    def send(self, keys):
        data = keys.encode() if isinstance(keys, str) else keys
        while data:
            with contextlib.suppress(BlockingIOError):
                data = data[os.write(self.master, data) :]
            if data:
                assert self.process.poll() is None, self.text
                self.read(0.01)
        return self

    def _read_to_a_pause(self):
        """A frame may come in pieces. Says whether there was a pause, as there may never be."""
        deadline = time.monotonic() + 0.02
        while self.read(0.002):
            if time.monotonic() > deadline:
                return False
        return True

    def wait_until(self, condition, what="the expected screen"):
        deadline = time.monotonic() + PATIENCE
        while True:
            ended = self.process.poll() is not None
            paused = self._read_to_a_pause()
            if condition():
                return self
            is_over = (ended and paused) or time.monotonic() > deadline
            assert not is_over, f"never saw {what}:\n{self.text}"
            self.read(0.002)

    def wait_for(self, *texts):
        return self.wait_until(lambda: all(text in self.text for text in texts), texts)

    def wait_gone(self, text):
        return self.wait_until(lambda: text not in self.text, f"the end of {text}")

    def press(self, keys, *texts):
        return self.send(keys).wait_for(*texts)

    def finish(self, keys=""):
        """Sends the last keys, and returns the exit status."""
        self.send(keys).wait_until(lambda: self.process.poll() is not None, "the program end")
        while self.read():
            pass
        return self.process.poll()
