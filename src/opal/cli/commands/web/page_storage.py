"""Mirrors the folder of journals, which a page has only in memory, to the browser's storage.

A file is stored in blocks, so that a turn rewrites only the last one however long the game is.
Players' browsers hold these blocks, so every later page must read them.
"""

import os
from collections import defaultdict
from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from opal.storage.journal import journal_folder

_BLOCK_BYTES = 16 * 1024


class Block(NamedTuple):
    """A piece of a file, and the file's time in seconds. With no data, it is to be deleted."""

    name: str
    number: int
    data: bytes
    time: float


class StoredFolder:
    """Writes the files that some stored blocks make up, and finds the blocks that change."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self._folder = journal_folder.folder()
        self._folder.mkdir(parents=True, exist_ok=True)
        self._stored = defaultdict[str, list[bytes]](list)
        times = defaultdict[str, float](float)
        for block in sorted(blocks):
            self._stored[block.name].append(block.data)
            times[block.name] = max(times[block.name], block.time)
        for name, time in times.items():
            (self._folder / name).write_bytes(b"".join(self._stored[name]))
            os.utime(self._folder / name, (time, time))

    def changes(self) -> list[Block]:
        """Returns the blocks of any file that have changed since they were last returned."""
        names = {*self._stored, *(path.name for path in self._folder.iterdir())}
        return [block for name in sorted(names) for block in self.changes_in(self._folder / name)]

    def changes_in(self, path: Path) -> list[Block]:
        """Does what `changes` does, for one file."""
        try:
            data, time = path.read_bytes(), path.stat().st_mtime
        except FileNotFoundError:
            data, time = b"", 0
        new = [data[start : start + _BLOCK_BYTES] for start in range(0, len(data), _BLOCK_BYTES)]
        pairs = enumerate(zip_longest(self._stored[path.name], new, fillvalue=b""))
        self._stored[path.name] = new
        return [Block(path.name, number, now, time) for number, (was, now) in pairs if now != was]
