"""Writes a game's journal as it is played, so that no way of stopping can lose it."""

import time
from pathlib import Path
from typing import Any

from opal.core.errors import os_reason
from opal.engine.actions import Command
from opal.engine.game import Game
from opal.storage.codec import CODEC
from opal.storage.journal import fingerprint, journal_folder
from opal.storage.journal.checkpoints import CheckpointWriter
from opal.storage.journal.journal_file import JournalFile
from opal.storage.journal.play_log import LogEntry, LogWriter
from opal.storage.journal.resume import ResumedGame
from opal.storage.journal.screens import screen_change
from opal.terminal.frame import Frame

_COMMANDS_BETWEEN_SNAPSHOTS = 400  # Resuming after a kill plays at most this many again.
_COMMANDS_BETWEEN_RETRIES = 25
_LONGEST_PAUSE = 1.0  # Seconds, as a replay shows it.


class Journal:
    """Writes one game's commands, screens and checkpoints.

    A new journal's file is made at the first turn. No method raises if a write or a sync fails.
    """

    def __init__(self, game: Game, reopened: ResumedGame | None = None) -> None:
        self.failure = ""  # Why the game is not being kept at the moment.
        self._game = game
        self._file = reopened and JournalFile(reopened.path, reopened.file, reopened.length)
        self._checkpoints = CheckpointWriter(reopened.stored if reopened else None)
        self._first_turn = game.view.turn
        self._synced_depth = game.view.depth
        self._encode = CODEC.encoder(Command)
        self._commands: list[Any] = []  # Played, and not yet written.
        self._unchecked = False  # Commands have been played since the last check or snapshot.
        self._since_snapshot = 0
        self._steps: LogWriter | None = None  # None until a snapshot has been written.
        self._shown: Frame | None = None
        self._clock = time.monotonic()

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

    def record_command(self, command: Command) -> None:
        """Takes a command that has just been played, to be written with the next frame."""
        self._commands.append(self._encode(command))
        self._checkpoints.visit(self._game.view.depth)
        self._since_snapshot += 1
        self._unchecked = True

    def switch_to(self, game: Game) -> None:
        """Goes on with a game that no command leads to, from a snapshot at its next command."""
        self._game, self._checkpoints, self._steps = game, CheckpointWriter(), None

    def flush_commands(self) -> str:
        """Hands the OS the commands that have been noted, and returns any news for the player.

        It is the least that must be done before their result is shown. `record` does the rest.
        """
        return self._hand_over(None) if self._commands else ""

    def record_frame(self, frame: Frame) -> str:
        """Hands the OS a frame and all that led to it, and returns any news for the player."""
        news = self._hand_over(frame)
        self._shown = frame
        return news

    def sync(self) -> str:
        """Waits until the disk has all that the OS was handed. Returns any news for the player."""
        self._synced_depth = self._game.view.depth
        try:
            if self._file:
                self._file.sync()
        except OSError as error:
            return self._fail(error)
        return ""

    def _hand_over(self, frame: Frame | None) -> str:
        try:
            due = self._snapshot_is_due() and (frame is not None or self._steps is None)
            mended = (due or not self.failure) and self._restore()
            if due or mended:
                opening = None if self._file else self._shown
                self._write_snapshot()
                if opening:
                    self._write_step(opening, self._first_turn)
            if self._steps and frame:
                self._write_step(frame, self._game.view.turn)
            elif self._steps and self._commands:
                self._append(LogEntry(self._commands, {}, self._game.view.turn, 0, None))
        except OSError as error:
            return self._fail(error)
        return "The journal was deleted or overwritten, and has been written anew." * mended

    def close(self, *, sound: bool = True) -> None:
        """Writes a last checkpoint, and lets go of the file.

        After a crash the game may not be `sound`, and the last whole turn is the one to keep.
        """
        try:
            self._restore()
            if sound and (self._file or self._game.view.turn > self._first_turn):
                self._write_snapshot(closing=True)
        except OSError as error:
            self._fail(error)
        self.sync()
        if self._file:
            self._file.close()

    def _snapshot_is_due(self) -> bool:
        if self.failure:
            return self._since_snapshot >= _COMMANDS_BETWEEN_RETRIES
        if self._steps is None:
            return bool(self._commands) if self._file else self._game.view.turn > self._first_turn
        ended = bool(self._unchecked and self._game.outcome)
        return ended or self._since_snapshot >= _COMMANDS_BETWEEN_SNAPSHOTS

    def _restore(self) -> bool:
        if self._file and self._file.restore():
            self._checkpoints = CheckpointWriter()  # The parts that were stored may be gone.
            return True
        return False

    def _fail(self, error: OSError) -> str:
        """Stops writing until the next retry, and returns any news for the player."""
        news = "" if self.failure else f"The journal can't be written: {os_reason(error)}."
        self.failure = os_reason(error)
        self._checkpoints = CheckpointWriter()
        self._steps = None
        self._since_snapshot = 0
        self._commands.clear()
        if self._file and not self._file.length:  # A stub would only be in the way.
            self._file.discard()
            self._file = None
        return news

    def _write_snapshot(self, *, closing: bool = False) -> None:
        entries = self._checkpoints.entries(self._game, closing=closing)
        self._file = self._file or JournalFile(*journal_folder.create())
        self._file.append(entries)
        self._steps, self._shown = LogWriter(), None
        self._commands.clear()
        self._since_snapshot, self._unchecked = 0, False
        self.failure = ""

    def _write_step(self, frame: Frame, turn: int) -> None:
        change = screen_change(frame, self._shown)
        if change is None and not self._unchecked:
            return
        before, self._clock = self._clock, time.monotonic()
        pause = round(100 * min(_LONGEST_PAUSE, self._clock - before))
        check = fingerprint.check_of(self._game) if self._unchecked else {}
        self._append(LogEntry(self._commands, check, turn, pause, change))
        self._shown, self._unchecked = frame, False

    def _append(self, step: LogEntry) -> None:
        assert self._file and self._steps
        self._file.append([self._steps.entry(step)])
        self._commands.clear()
