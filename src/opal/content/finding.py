"""Finds packs, by name or by path."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from opal.content.fields import Kind
from opal.core.text import printable

DEFAULT_PACK = "mine"  # It is the data folder itself.
FIRST_PACK = "classic"  # The one that loose files belong in, unless they name another.
MOST_FILES = 100
MOST_PACK_BYTES = 10 * 1024 * 1024
ZIP = ".zip"

_BASICS = "basics"


class PackError(Exception):
    """A pack can't be read. The message is a phrase for a problem."""


class Member(NamedTuple):
    """A file in a folder or a zip archive."""

    parts: tuple[str, ...]  # Of its path in there.
    size: int
    read: Callable[[int], bytes]  # Gives at most that many bytes. Raises OSError or PackError.

    @property
    def folder(self) -> tuple[str, ...]:
        return self.parts[:-1]

    @property
    def name(self) -> str:
        return self.parts[-1]


class Trail(NamedTuple):
    """All that a loader has looked at."""

    packs: list[Path]
    files: dict[Path, int]  # With the checksum of each.


@cache
def data_folder() -> Path:
    """Returns the folder of the bundled packs, in an installed package or in a clone."""
    package = Path(__file__).resolve().parents[1]
    return package / "data" if (package / "data").is_dir() else package.parents[1] / "data"


def basics_folder() -> Path:
    """Returns the folder of the entries that lie beneath every pack."""
    return data_folder() / _BASICS


def is_bundled(path: Path) -> bool:
    """Says whether a file or a folder comes with opal."""
    return path.is_relative_to(data_folder())


def path_in(folder: Path, kind: Kind) -> Path | None:
    """Returns the file of a kind in a folder, under its own name or the one Notepad gives it."""
    for name in (kind.file_name, f"{kind.file_name}.txt"):
        if os.path.lexists(folder / name):
            return folder / name
    return None


def listing(folder: Path) -> list[Path]:
    """Lists a folder in order of name, less the hidden files that editors and macOS leave."""
    return sorted(
        (path for path in folder.iterdir() if not path.name.startswith(".")),
        key=lambda path: (path.name.casefold(), path.name),
    )


def bundled_packs() -> dict[str, Path]:
    """Returns the packs that come with opal, by name."""
    folders = (path for path in listing(data_folder()) if path.is_dir() and path.name != _BASICS)
    return {DEFAULT_PACK: data_folder()} | {path.name: path for path in folders}


def named_packs(own_packs: Path | None) -> dict[str, Path]:
    """Returns the packs that a name alone can mean, by that name in lower case."""
    try:
        own = listing(own_packs) if own_packs else []
    except OSError:
        own = []
    found = {path.name.casefold(): path for path in own}
    for name, path in sorted(found.items(), key=lambda item: item[0].endswith(ZIP)):
        found.setdefault(_without_ending(name), path)
    return found | bundled_packs()


def _without_ending(name: str) -> str:
    if name.lower().endswith(ZIP):
        name = name[: -len(ZIP)]
    return name.removesuffix(".txt").removesuffix("_desc")


def title_of(pack: Path) -> str:
    """Returns a name for the game of a pack that has no GAME entry."""
    name = Path(os.path.abspath(pack)).name  # noqa: PTH100  # `resolve` would follow links.
    return printable(_without_ending(name).strip() or name or "opal")
