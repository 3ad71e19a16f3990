"""The home folder, and writes that either happen whole or not at all."""

import contextlib
import os
import sys
from pathlib import Path

from opal.core.errors import OpalError


class SaveError(OpalError):
    """A stored game can't be read or written."""


def home() -> Path:
    """It is made only when something is written there."""
    return Path(os.environ.get("OPAL_HOME") or "~/.opal").expanduser()


def stage(path: Path, data: bytes, mode: int = 0o666) -> Path:
    """Writes `data` durably to a new file beside `path`, ready to be renamed over it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    staged = path.with_name(f".{path.name[:64]}.{os.urandom(4).hex()}.tmp")
    try:
        with open(staged, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        discard(staged)
        raise
    return staged


def discard(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()


def commit(staged: Path, path: Path) -> None:
    staged.replace(path)
    if sys.platform != "win32":
        # The rename has happened by now, so a file system that can't sync a folder is no failure.
        with contextlib.suppress(OSError):
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    staged = stage(path, data, mode)
    try:
        commit(staged, path)
    finally:
        discard(staged)
