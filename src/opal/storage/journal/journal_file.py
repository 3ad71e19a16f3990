"""The open, locked file of a running game's journal."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Self

from opal.storage import files
from opal.storage.journal import journal_folder, records
from opal.storage.locks import try_lock


class JournalFile:
    """Appends records after the first `length` bytes. The methods raise OSError."""

    def __init__(self, path: Path, file: IO[bytes], length: int = 0) -> None:
        self.path = path
        self.length = length
        self.unsynced = True  # Even an old journal, since a killed game may have left it so.
        self._file = file
        self._name_synced = False
        self._trimmed = False  # Whether the file is known to end at `length`.

    @classmethod
    def create(cls, wanted_id: int | None = None) -> Self:
        """Makes an empty, locked journal, with the id that is wanted if that is free."""
        journal_folder.folder().mkdir(parents=True, exist_ok=True)
        highest = max((int(path.stem) for path in journal_folder.journals()), default=0)
        id = wanted_id or highest + 1
        while True:
            with contextlib.suppress(FileExistsError):
                file = journal_folder.path_of(id).open("x+b", buffering=0)
                try_lock(file.fileno())
                return cls(journal_folder.path_of(id), file)
            id = max(id, highest) + 1

    def append(self, new_records: Sequence[records.NewRecord]) -> None:
        """Hands records to the OS, after a header if they are the first."""
        data = bytearray()
        for kind, payload in new_records if self.length else [records.header(), *new_records]:
            data += records.pack(kind, payload, self.length + len(data))
        self.unsynced = True
        if not self._trimmed:
            self._file.truncate(self.length)
            self._file.seek(self.length)
        self._trimmed = False  # A write that fails may leave a torn record.
        _write_all(self._file, bytes(data))
        self._trimmed = True
        self.length += len(data)

    def repair(self) -> bool:
        """Mends the file if it was deleted, replaced or cut short, and says whether it was."""
        status = os.fstat(self._file.fileno())
        cut = status.st_size < self.length
        try:
            gone = not os.path.samestat(status, self.path.stat())
        except (FileNotFoundError, NotADirectoryError):
            gone = True
        if cut:
            self.length, self._trimmed = status.st_size, False
        if gone:
            self._copy_to_new_file()
        return cut or gone

    def _copy_to_new_file(self) -> None:
        """Copies a deleted journal, which can be read for as long as it is open, to a new file."""
        self._trimmed = False
        self._file.seek(0)
        data = self._file.read()[: self.length]
        new = self.create(int(self.path.stem))
        try:
            _write_all(new._file, data)
        except OSError:
            new.discard()
            raise
        self.close()
        self.path, self._file = new.path, new._file
        self.unsynced, self._name_synced = True, False

    def sync(self) -> None:
        """Waits until the disk has all that was appended, and the file's name."""
        self.unsynced = False  # After a failure, only writing again can help.
        os.fsync(self._file.fileno())
        if not self._name_synced:
            for folder in self.path.absolute().parents:  # Any of them may be as new as the file.
                files.sync_folder(folder)
            self._name_synced = True

    def close(self) -> None:
        """Lets go of the file and its lock, without ever raising."""
        with contextlib.suppress(OSError):
            self._file.close()

    def discard(self) -> None:
        """Closes and deletes the file, without ever raising."""
        self.close()
        files.discard(self.path)


def _write_all(file: IO[bytes], data: bytes) -> None:
    written = 0
    while written < len(data):
        written += file.write(data[written:])
