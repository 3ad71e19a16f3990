"""Locks that the system lets go of when a process ends, however it ends.

A journal is locked while other processes read it, and a save's folder is the user's own. So neither
kind of lock in filelock serves: one leaves a file behind, and the other takes a file's first byte,
which Windows then lets nobody else read.
"""

import contextlib
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path

_MAX_WAIT = 5.0  # Seconds. A lock that is held for longer is some other program's.

if sys.platform == "win32":
    import msvcrt

    _LOCKED_BYTE = 2**31 - 2  # Far beyond the end of any journal.

    def _lock(descriptor: int) -> None:
        position = os.lseek(descriptor, 0, os.SEEK_CUR)
        os.lseek(descriptor, _LOCKED_BYTE, os.SEEK_SET)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError as error:  # Which error it gives for a held lock varies.
            raise BlockingIOError from error
        finally:
            os.lseek(descriptor, position, os.SEEK_SET)

    def _open_folder(folder: Path) -> int:
        """Windows locks no folder, so a file stands in until the last process closes it."""
        return os.open(folder / ".opal-lock", os.O_RDWR | os.O_CREAT | os.O_TEMPORARY)

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _open_folder(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY)


def try_lock(descriptor: int) -> bool:
    """Locks an open file until it is closed. Returns False if another process has it locked."""
    try:
        _lock(descriptor)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # Some network file systems have no locks, which is no reason not to play.
    return True


@contextlib.contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """Has other games wait, so that a file can be read and then replaced. Makes the folder."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):  # The write itself will say what is wrong, if anything.
            folder.mkdir(parents=True, exist_ok=True)
            descriptor = _open_folder(folder)
            stack.callback(os.close, descriptor)
            deadline = time.monotonic() + _MAX_WAIT
            while not try_lock(descriptor) and time.monotonic() < deadline:
                time.sleep(0.01)
        yield
