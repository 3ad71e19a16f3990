"""The folder of journals. A game's id is the number in its file's name."""

import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import msgpack

from opal.storage import records
from opal.storage.codec import Codec
from opal.storage.files import home
from opal.storage.locks import try_lock
from opal.storage.records import Summary

_NAME = re.compile(r"([0-9]{1,9})\.journal")
_TAIL = 4096  # Bytes: more than any summary takes.


def folder() -> Path:
    return home() / "games"


def path_of(id: int) -> Path:
    return folder() / f"{id}.journal"


def _entries() -> Iterator[tuple[int, int]]:
    """When each journal was last written, and its id."""
    with contextlib.suppress(OSError):
        for entry in os.scandir(folder()):
            if (name := _NAME.fullmatch(entry.name)) and entry.is_file():
                yield entry.stat().st_mtime_ns, int(name[1])


def journals() -> list[Path]:
    """The most recently played first."""
    return [path_of(id) for _, id in sorted(_entries(), reverse=True)]


def create() -> tuple[Path, IO[bytes]]:
    """A new journal, empty and locked."""
    folder().mkdir(parents=True, exist_ok=True)
    id = max((id for _, id in _entries()), default=0)
    while True:
        id += 1
        with contextlib.suppress(FileExistsError):
            file = path_of(id).open("x+b", buffering=0)
            try_lock(file.fileno())
            return path_of(id), file


def in_use(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return not try_lock(file.fileno())
    except OSError:
        return False


def closing_summary(path: Path) -> Summary | None:
    """How a game stood, if its journal was closed cleanly. It reads only the end of the file."""
    with contextlib.suppress(OSError, *records.UNPACKING_ERRORS), path.open("rb") as file:
        size = file.seek(0, os.SEEK_END)
        start = file.seek(max(0, size - _TAIL))
        tail = file.read()
        at = tail.rindex(records.opening(records.SUMMARY))
        for record in records.unpack(tail[at:], start + at):
            if record.end == size:
                summary: Summary = Codec().decode(Summary, msgpack.unpackb(record.payload))
                return summary
    return None
