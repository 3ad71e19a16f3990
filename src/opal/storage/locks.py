"""Locks that the system lets go of when a process ends, however it ends."""

import sys
from typing import IO

if sys.platform == "win32":
    import msvcrt

    _FAR_BEYOND_THE_END = 2**31 - 2  # Windows bars even reading from a locked byte.

    def _lock(file: IO[bytes]) -> None:
        position = file.tell()
        file.seek(_FAR_BEYOND_THE_END)
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        except OSError as error:  # Which error it gives for a held lock varies.
            raise BlockingIOError from error
        finally:
            file.seek(position)

else:
    import fcntl

    def _lock(file: IO[bytes]) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def try_lock(file: IO[bytes]) -> bool:
    """Takes a file until it is closed. False if another process has it."""
    try:
        _lock(file)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # Some network file systems have no locks, which is no reason not to play.
    return True
