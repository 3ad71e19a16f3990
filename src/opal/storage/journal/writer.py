"""Writes a game's journal as it is played, so that no way of stopping can lose it."""

import time
from pathlib import Path
from typing import Any

from opal.core.errors import os_reason
from opal.engine.actions import Choose, Command, Do
from opal.engine.game import Game
from opal.storage import fingerprint
from opal.storage.codec import CODEC
from opal.storage.journal.checkpoints import CheckpointWriter
from opal.storage.journal.journal_file import JournalFile
from opal.storage.journal.play_log import LogEntry, LogWriter
from opal.storage.journal.resume import ResumedGame
from opal.storage.journal.screens import screen_change
from opal.terminal.frame import Frame

CHECKPOINT_INTERVAL = 400  # Commands. Resuming after a kill plays at most this many again.
_RETRY_INTERVAL = 25  # Commands.
_MAX_PAUSE = 1.0  # Seconds, as a replay shows it.


class Journal:
    """Writes one game's commands, screens and checkpoints.

    A new journal's file is made at the first turn. No method raises if a write or a sync fails:
    those that return text return a notice for the player, which is usually empty.
    """

    def __init__(self, game: Game, resumed: ResumedGame | None = None) -> None:
        self.failure = ""  # Why the game is not being kept at the moment.
        self._game = game
        self._file = resumed.file if resumed else None
        self._checkpoints = CheckpointWriter(resumed.part_digests if resumed else None)
        self._log: LogWriter | None = None  # None until a checkpoint has been written.
        self._first_turn = game.view.turn
        self._has_decided = False  # Something has been chosen or done, though no time has passed.
        self._synced_depth = game.view.depth
        self._unwritten: list[Any] = []  # Commands, as plain values.
        self._unchecked = False  # Commands have been played since the last check or checkpoint.
        self._since_checkpoint = 0
        self._last_frame: Frame | None = None
        self._last_frame_time = time.monotonic()

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def unsynced(self) -> bool:
        """Whether the OS has been handed anything that a power cut could lose."""
        return self._file is not None and self._file.unsynced

    @property
    def floor_unsynced(self) -> bool:
        """Whether a power cut could lose the player's arrival on this floor."""
        return self.unsynced and self._game.view.depth != self._synced_depth

    @property
    def _is_worth_keeping(self) -> bool:
        """Whether anything has happened. A game that is only looked at gets no file."""
        return self._has_decided or self._game.view.turn > self._first_turn

    def record_command(self, command: Command) -> None:
        """Takes a command that has just been played, to be written with the next frame."""
        self._unwritten.append(CODEC.encode(Command, command))
        self._checkpoints.visit(self._game.view.depth)
        self._since_checkpoint += 1
        self._unchecked = True
        self._has_decided |= isinstance(command, Choose | Do)

    def switch_to(self, game: Game) -> None:
        """Goes on with a game that no command leads to, from a checkpoint at its next command."""
        self._game, self._checkpoints, self._log = game, CheckpointWriter(), None

    def flush_commands(self) -> str:
        """Hands the OS the recorded commands: the least to be done before their result is shown."""
        return self._write(None) if self._unwritten else ""

    def record_frame(self, frame: Frame) -> str:
        """Hands the OS a frame and all that led to it."""
        notice = self._write(frame)
        self._last_frame = frame
        return notice

    def sync(self) -> str:
        """Waits until the disk has all that the OS was handed."""
        self._synced_depth = self._game.view.depth
        try:
            if self._file:
                self._file.sync()
        except OSError as error:
            return self._fail(error)
        return ""

    def close(self, *, sound: bool = True) -> None:
        """Writes a last checkpoint, and lets go of the file.

        After a crash the game may not be `sound`, and the last whole turn is the one to keep.
        """
        try:
            self._repair_file()
            if sound and (self._file or self._is_worth_keeping):
                self._write_checkpoint(closing=True)
        except OSError as error:
            self._fail(error)
        self.sync()
        if self._file:
            self._file.close()

    def _write(self, frame: Frame | None) -> str:
        # A checkpoint is slow, so it waits for the frame unless there is no log to write to.
        due = self._checkpoint_is_due() and (frame is not None or self._log is None)
        try:
            repaired = (due or not self.failure) and self._repair_file()
            if due or repaired:
                opening_frame = None if self._file else self._last_frame
                self._write_checkpoint()
                if opening_frame:
                    self._log_frame(opening_frame, self._first_turn)
            if self._log and frame:
                self._log_frame(frame, self._game.view.turn)
            elif self._log and self._unwritten:
                self._append(LogEntry(self._unwritten, {}, self._game.view.turn, 0, None))
        except OSError as error:
            return self._fail(error)
        if repaired:
            return "The journal was deleted or overwritten, and has been written anew."
        return ""

    def _checkpoint_is_due(self) -> bool:
        if self.failure:
            return self._since_checkpoint >= _RETRY_INTERVAL
        if self._log is None:
            return bool(self._unwritten) if self._file else self._is_worth_keeping
        just_ended = self._unchecked and self._game.outcome is not None
        return just_ended or self._since_checkpoint >= CHECKPOINT_INTERVAL

    def _repair_file(self) -> bool:
        if self._file and self._file.repair():
            self._checkpoints = CheckpointWriter()  # The parts that were stored may be gone.
            return True
        return False

    def _fail(self, error: OSError) -> str:
        """Stops writing until the next retry."""
        notice = "" if self.failure else f"The journal can't be written: {os_reason(error)}."
        self.failure = os_reason(error)
        self._checkpoints, self._log, self._since_checkpoint = CheckpointWriter(), None, 0
        self._unwritten.clear()
        if self._file and not self._file.length:  # A stub would only be in the way.
            self._file.discard()
            self._file = None
        return notice

    def _write_checkpoint(self, *, closing: bool = False) -> None:
        checkpoint = self._checkpoints.encode(self._game, closing=closing)
        self._file = self._file or JournalFile.create()
        self._file.append(checkpoint)
        self._log, self._last_frame = LogWriter(), None
        self._unwritten.clear()
        self._since_checkpoint, self._unchecked, self.failure = 0, False, ""

    def _log_frame(self, frame: Frame, turn: int) -> None:
        change = screen_change(frame, self._last_frame)
        if change is None and not self._unchecked:
            return
        before, self._last_frame_time = self._last_frame_time, time.monotonic()
        pause = round(100 * min(_MAX_PAUSE, self._last_frame_time - before))
        check = fingerprint.check_of(self._game) if self._unchecked else {}
        self._append(LogEntry(self._unwritten, check, turn, pause, change))
        self._last_frame, self._unchecked = frame, False

    def _append(self, entry: LogEntry) -> None:
        assert self._file and self._log
        self._file.append([self._log.encode(entry)])
        self._unwritten.clear()
