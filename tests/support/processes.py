"""Watches processes that are not the test's own children."""

import time
from pathlib import Path

PATIENCE = 20  # Seconds. Only a failing test waits that long.


def state_of(pid):
    """Returns the letter that ps shows, such as T for stopped, or None if the process has ended."""
    try:
        letter = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0]
    except OSError:
        return None
    return None if letter in "ZX" else letter


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()
