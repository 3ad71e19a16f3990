"""The folder of journals. A game's id is the number in its file's name."""

import contextlib
import os
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from opal.storage.files import home, write_atomically
from opal.storage.locks import try_lock

_NAME = re.compile(r"([0-9]{1,9})\.journal")


def folder() -> Path:
    """Returns the folder of journals, which may not exist yet."""
    return home() / "games"


def path_of(id: int) -> Path:
    """Returns the path of a game's journal."""
    return folder() / f"{id}.journal"


def _entries() -> Iterator[tuple[int, int]]:
    """Yields the time at which each journal was last written, and its id."""
    with contextlib.suppress(OSError):
        for entry in os.scandir(folder()):
            if (name := _NAME.fullmatch(entry.name)) and entry.is_file():
                yield entry.stat().st_mtime_ns, int(name[1])


def journals() -> list[Path]:
    """Lists the journals, the most recently played first."""
    return [path_of(id) for _, id in sorted(_entries(), reverse=True)]


def create(wanted: int | None = None) -> tuple[Path, IO[bytes]]:
    """Makes an empty, locked journal, with the id that is `wanted` if that is free."""
    folder().mkdir(parents=True, exist_ok=True)
    highest = max((id for _, id in _entries()), default=0)
    id = wanted or highest + 1
    while True:
        with contextlib.suppress(FileExistsError):
            file = path_of(id).open("x+b", buffering=0)
            try_lock(file.fileno())
            return path_of(id), file
        id = max(id, highest) + 1


def keep(path: Path, data: bytes) -> Path:
    """Copies a journal's bytes to a name that is made from them, and returns it."""
    kept = path.with_suffix(f".{zlib.crc32(data):08x}.kept")
    write_atomically(kept, data)
    return kept


def in_use(path: Path) -> bool:
    """Says whether a running game has a journal locked."""
    try:
        with path.open("rb") as file:
            return not try_lock(file.fileno())
    except OSError:
        return False
