"""The home folder, and writes that either happen whole or not at all."""

import contextlib
import errno
import os
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

from opal.core.errors import OpalError, os_reason


class SaveError(OpalError):
    """A stored game can't be read or written."""


def home() -> Path:
    """Returns the folder for opal's own files, which is made only when one is written."""
    folder = Path(os.environ.get("OPAL_HOME") or "~/.opal")
    try:
        return folder.expanduser()
    except RuntimeError as error:
        raise OpalError(
            f"can't find {folder}: {folder.parts[0]} is no user's home folder. "
            "Set OPAL_HOME to a folder that you can write to."
        ) from error


@contextlib.contextmanager
def file_errors(path: Path, verb: str) -> Iterator[None]:
    """Turns an OSError into an OpalError that says what couldn't be done to a file, and why."""
    try:
        yield
    except OSError as error:
        raise OpalError(f"can't {verb} {path}: {os_reason(error)}") from error


def target_of(path: Path) -> Path:
    """Follows links to the file that a write should replace. Raises OSError if there is none."""
    # `stat` goes first: on a loop of links, `resolve` raises RuntimeError or nothing, by version.
    with contextlib.suppress(FileNotFoundError):
        if not stat.S_ISREG(path.stat().st_mode):
            raise OSError("it is not an ordinary file")
    try:
        return path.resolve()
    except RuntimeError as error:  # A loop that `stat` never reached, as in missing/../loop.
        raise OSError(errno.ELOOP, os.strerror(errno.ELOOP)) from error


def check_writable(path: Path) -> None:
    """Raises OSError now if a write to `path` would fail later."""
    discard(stage(target_of(path), b"\0"))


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
    """Deletes a file if it can, without ever raising."""
    with contextlib.suppress(OSError):
        path.unlink()


def commit(staged: Path, path: Path) -> None:
    """Renames a staged file over `path`, and waits until the disk has the new name."""
    staged.replace(path)
    with contextlib.suppress(OSError):  # The rename has happened, so this is no failure.
        sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    """Waits until the disk has the names in a folder. Raises OSError if the disk fails.

    Windows can't sync a folder, nor can some file systems, and that is no failure.
    """
    if sys.platform == "win32":
        return
    try:
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    except OSError as error:
        if error.errno in (errno.EIO, errno.ENOSPC, errno.EDQUOT):
            raise


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Replaces a file whole, or raises OSError and leaves it as it was."""
    staged = stage(path, data, mode)
    try:
        commit(staged, path)
    finally:
        discard(staged)
