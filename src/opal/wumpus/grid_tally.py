"""The grid game's tally of rounds won, which is kept between runs."""

import json
from pathlib import Path

from opal.core.errors import os_reason
from opal.storage.files import SaveError, home, write_atomically
from opal.storage.locks import folder_lock

SCORERS = ("You", "Wumpus", "Pits")


def _path() -> Path:
    return home() / "wumpus-tally.json"


def read_tally() -> dict[str, int]:
    """Returns the rounds that each scorer has won. Raises SaveError."""
    path = _path()
    try:
        with path.open("rb") as file:
            stored = json.loads(file.read(1024))
        tally = {name: stored[name] for name in SCORERS}
        if not all(type(count) is int and count >= 0 for count in tally.values()):
            raise ValueError
    except (FileNotFoundError, NotADirectoryError):
        return dict.fromkeys(SCORERS, 0)
    except OSError as error:
        raise SaveError(f"can't read {path}: {os_reason(error)}") from error
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise SaveError(f"{path} is damaged. Delete it to start the tally again.") from error
    return tally


def add_to_tally(scorer: str) -> dict[str, int]:
    """Counts a round, and returns the tally, with other games' additions. Raises SaveError."""
    try:
        with folder_lock(home()):
            tally = read_tally()
            tally[scorer] += 1
            write_atomically(_path(), json.dumps(tally).encode() + b"\n")
    except OSError as error:
        raise SaveError(f"The tally can't be kept: {os_reason(error)}.") from error
    return tally
