"""Writes a game's journal as it is played, so that no way of stopping can lose it."""

import contextlib
import os
import time
import zlib
from pathlib import Path
from typing import IO, Any

import msgpack

from opal.core.errors import cause
from opal.engine.commands import Command
from opal.engine.game import Game
from opal.storage import journal_folder, records, snapshot
from opal.storage.codec import Codec
from opal.storage.recording import screen_change
from opal.storage.records import Summary
from opal.storage.recovery import Reopened, standing
from opal.terminal.frame import Frame

_COMMANDS_BETWEEN_SNAPSHOTS = 400  # Resuming after a kill plays at most this many again.
_COMMANDS_BETWEEN_RETRIES = 25
_LONGEST_PAUSE = 1.0  # Seconds, as a replay shows it.


class Journal:
    """A new journal's file is made at the first turn. No method raises if a write fails."""

    def __init__(self, game: Game, reopened: Reopened | None = None) -> None:
        self.trouble = ""  # Why the game is not being kept at the moment.
        self.path: Path | None = reopened.path if reopened else None
        self._game = game
        self._file: IO[bytes] | None = reopened.file if reopened else None
        self._length = reopened.length if reopened else 0
        self._content = reopened.content if reopened else b""
        self._first_turn = game.view.turn
        self._codec = Codec()
        self._commands: list[Any] = []  # Played, and not yet written.
        self._since_snapshot = 0
        self._steps: zlib._Compress | None = None  # None until a snapshot has been written.
        self._shown: Frame | None = None
        self._clock = time.monotonic()

    def note(self, command: Command) -> None:
        self._commands.append(self._codec.encode(Command, command))
        self._since_snapshot += 1

    def record(self, frame: Frame) -> None:
        """Call it before a frame is shown. All that led to the frame is then with the OS."""
        try:
            if self._snapshot_is_due():
                opening = None if self._length else self._shown
                self._write_snapshot()
                if opening:
                    self._write_step(opening, self._first_turn)
            if self._steps:
                self._write_step(frame, self._game.view.turn)
        except OSError as error:
            self._fail(error)
        self._shown = frame

    def close(self, *, sound: bool = True) -> None:
        """After a crash the game may not be `sound`, and the last whole turn is the one to keep."""
        try:
            if sound and (self._file or self._game.view.turn > self._first_turn):
                self._write_snapshot()
            if self._file:
                os.fsync(self._file.fileno())
        except OSError as error:
            self._fail(error)
        if self._file:
            with contextlib.suppress(OSError):
                self._file.close()

    def _snapshot_is_due(self) -> bool:
        if self.trouble:
            return self._since_snapshot >= _COMMANDS_BETWEEN_RETRIES
        if self._steps is None:
            return bool(self._commands) if self._file else self._game.view.turn > self._first_turn
        ended = bool(self._commands and self._game.outcome)
        return ended or self._since_snapshot >= _COMMANDS_BETWEEN_SNAPSHOTS

    def _fail(self, error: OSError) -> None:
        self.trouble = cause(error)
        self._steps = None
        self._since_snapshot = 0
        self._commands.clear()
        if self._file and self.path and not self._length:  # A stub would only be in the way.
            with contextlib.suppress(OSError):
                self._file.close()
                self.path.unlink()
            self._file = self.path = None

    def _append(self, *entries: tuple[str, bytes]) -> None:
        assert self._file
        data = b""
        for kind, payload in entries:
            data += records.pack(kind, payload, self._length + len(data))
        written = 0
        while written < len(data):
            written += self._file.write(data[written:])
        self._length += written

    def _write_snapshot(self) -> None:
        game, view = self._game, self._game.view
        plain = snapshot.to_plain(game.world)
        won, foe = (game.outcome.won, game.outcome.npc.name[:200]) if game.outcome else (None, "")
        checksum = snapshot.checksum(plain)
        summary = Summary(game.seed[:200], view.turn, view.depth, view.score, won, foe, checksum)
        content = records.deflate(plain.pop("content"))
        entries = [
            (records.SNAPSHOT, records.deflate([snapshot.VERSION, plain, sorted(game.saved_as)])),
            (records.SUMMARY, msgpack.packb(self._codec.encode(Summary, summary))),
        ]
        if content != self._content:
            entries.insert(0, (records.CONTENT, content))
        if self._file is None:
            self.path, self._file = journal_folder.create()
            entries.insert(0, (records.HEADER, msgpack.packb(records.VERSION)))
        self._file.truncate(self._length)  # Drops a record that a failed write left torn.
        self._file.seek(self._length)
        self._append(*entries)
        self._content, self._steps, self._shown = content, zlib.compressobj(), None
        self._commands.clear()
        self._since_snapshot = 0
        self.trouble = ""

    def _write_step(self, frame: Frame, turn: int) -> None:
        assert self._steps
        change = screen_change(frame, self._shown)
        if change is None and not self._commands:
            return
        before, self._clock = self._clock, time.monotonic()
        pause = round(100 * min(_LONGEST_PAUSE, self._clock - before))
        step = msgpack.packb([self._commands, [turn, *standing(self._game)], pause, change])
        payload = self._steps.compress(step) + self._steps.flush(zlib.Z_SYNC_FLUSH)
        self._append((records.STEP, payload))
        self._commands.clear()
        self._shown = frame
