"""The folder of journals. A game's id is the number in its file's name."""

import contextlib
import os
import re
from pathlib import Path

from opal.storage.files import home
from opal.storage.locks import try_lock

_NAME = re.compile(r"([0-9]{1,9})\.journal")


def folder() -> Path:
    """Returns the folder of journals, which may not exist yet."""
    return home() / "games"


def path_of(id: int) -> Path:
    """Returns the path of a game's journal."""
    return folder() / f"{id}.journal"


def journals() -> list[Path]:
    """Lists the journals, the most recently played first."""
    found = []
    with contextlib.suppress(OSError):
        for entry in os.scandir(folder()):
            if (name := _NAME.fullmatch(entry.name)) and entry.is_file():
                found.append((entry.stat().st_mtime_ns, int(name[1])))
    return [path_of(id) for _, id in sorted(found, reverse=True)]


def in_use(path: Path) -> bool:
    """Says whether a running game has a journal locked."""
    try:
        with path.open("rb") as file:
            return not try_lock(file.fileno())
    except OSError:
        return False
