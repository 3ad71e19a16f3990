"""One ssh session. It gets the game's screen, gives keys, and can do nothing else."""

import time
from collections.abc import Mapping

import asyncssh

from opal.hunt.match import MAX_PLAYERS, Match
from opal.hunt.seat import Seat
from opal.terminal import keys, layout
from opal.terminal.frame import Size
from opal.terminal.key_decoder import KeyDecoder
from opal.terminal.keyboard_layouts import to_latin
from opal.terminal.keys import Input, Key
from opal.terminal.painters import ansi
from opal.terminal.private_modes import BRACKETED_PASTE, PrivateModes

_MAX_SIZE = Size(200, 60)
_MAX_BYTES_PER_TICK = 64  # Far more than anyone types.
_MAX_BACKLOG = 16 * 1024  # Unsent bytes, beyond which frames are skipped.


class RemoteSession(asyncssh.SSHServerSession[bytes]):
    """A player over ssh. asyncssh refuses commands and subsystems, since nothing allows them."""

    def __init__(self, match: Match, players: "set[RemoteSession]") -> None:
        self.seat: Seat | None = None
        self._match = match
        self._players = players
        self._modes = PrivateModes({BRACKETED_PASTE: True})
        self._decoder = KeyDecoder(self._modes.record_report)
        self._painter: ansi.AnsiPainter | None = None
        self._size = layout.FULL_SIZE
        self._typed = bytearray()
        self._last_input = 0.0

    def connection_made(self, chan: "asyncssh.SSHServerChannel[bytes]") -> None:
        self._channel = chan

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        colors = 256 if "256" in term_type else 0 if term_type.startswith("vt") else 8
        self._painter = ansi.AnsiPainter(colors=colors)
        self.terminal_size_changed(*term_size)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        size = Size(min(width, _MAX_SIZE.width), min(height, _MAX_SIZE.height))
        self._size = size if width and height else layout.FULL_SIZE
        self._press(keys.REDRAW)

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        if self._painter is None:
            self._end("Hunt needs a terminal. Use ssh -t.\n", status=1)
        elif (seat := self._match.seat(self._channel.get_extra_info("username"))) is None:
            self._end(f"The arena is full: {MAX_PLAYERS} are playing. Try later.\r\n", status=1)
        else:
            self.seat = seat
            self._players.add(self)
            self._channel.write((self._modes.ask() + self._modes.change() + ansi.ENTER).encode())

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._typed += data
        if len(self._typed) > _MAX_BYTES_PER_TICK:
            self._channel.pause_reading()  # The client's own window then holds back a flood.

    def eof_received(self) -> bool:
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        if self.seat:
            self._match.unseat(self.seat)
            self._players.discard(self)
            self.seat = None

    def read_keys(self) -> None:
        """Passes the seat the keys that have come since the last tick."""
        pressed: list[Input] = []
        if self._typed:
            pressed = self._decoder.feed(bytes(self._typed[:_MAX_BYTES_PER_TICK]))
            del self._typed[:_MAX_BYTES_PER_TICK]
            self._last_input = time.monotonic()
            if not self._typed:
                self._channel.resume_reading()
        elif (timeout := self._decoder.timeout) and time.monotonic() > self._last_input + timeout:
            pressed = self._decoder.flush()
        for key in pressed:
            if isinstance(key, str):
                self._press(to_latin(key))

    def _press(self, key: Key) -> None:
        if self.seat and self._painter:
            self.seat.press(key)
            if key == keys.REDRAW:
                self._painter.invalidate()

    def draw(self) -> str:
        """Returns what has changed on the screen, unless the client is behind with reading."""
        assert self.seat and self._painter
        if self._channel.get_write_buffer_size() >= _MAX_BACKLOG:
            return ""
        frame = self.seat.frame(layout.clamp_to_full(self._size))
        return self._painter.paint(frame, self._size) if frame else ""

    def send(self, changes: str) -> None:
        if self.seat and self.seat.leaving:
            self.dismiss("You leave the maze.")
        elif changes and not self._channel.is_closing():
            self._channel.write(changes.encode())

    def dismiss(self, reason: str) -> None:
        self.connection_lost(None)
        lines = [*self._match.standings.table(), reason]
        leave = self._modes.restore() + ansi.LEAVE
        self._end(leave + "".join(f"{line}\r\n" for line in lines), status=0)

    def _end(self, words: str, status: int) -> None:
        if not self._channel.is_closing():
            self._channel.write(words.encode())
            self._channel.exit(status)
