"""Finds packs, and the description files in them."""

import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from opal.content.fields import Kind
from opal.core.errors import cause
from opal.core.text import printable

DEFAULT_PACK = "mine"  # It is the data folder itself.
FIRST_PACK = "classic"  # The one that loose files belong in, unless they name another.
MOST_FILES = 100
MOST_PACK_BYTES = 10 * 1024 * 1024

_BASICS = "basics"
_ENDINGS = ("_desc", "_desc.txt")


class PackError(Exception):
    """A pack can't be read. The message is a phrase for a problem."""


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


def path_in(folder: Path, kind: Kind) -> Path | None:
    """Returns the file of a kind in a folder, under its own name or the one Notepad gives it."""
    for name in (kind.file_name, f"{kind.file_name}.txt"):
        if os.path.lexists(folder / name):
            return folder / name
    return None


def _listing(folder: Path) -> list[Path]:
    """Editors and macOS leave files whose names start with a dot."""
    return sorted(
        (path for path in folder.iterdir() if not path.name.startswith(".")),
        key=lambda path: (path.name.casefold(), path.name),
    )


def bundled_packs() -> dict[str, Path]:
    """Returns the packs that come with opal, by name."""
    folders = (path for path in _listing(data_folder()) if path.is_dir() and path.name != _BASICS)
    return {DEFAULT_PACK: data_folder()} | {path.name: path for path in folders}


def named_packs(own_packs: Path | None) -> dict[str, Path]:
    """Returns the packs that a name alone can mean, by that name in lower case."""
    try:
        own = _listing(own_packs) if own_packs else []
    except OSError:
        own = []
    found = {path.name.casefold(): path for path in own}
    for name, path in [*found.items()]:
        found.setdefault(_without_ending(name), path)
    return found | bundled_packs()


def _without_ending(name: str) -> str:
    return name.removesuffix(".txt").removesuffix("_desc")


def title_of(pack: Path) -> str:
    """Returns a name for the game of a pack that has no GAME entry."""
    name = Path(os.path.abspath(pack)).name  # noqa: PTH100  # `resolve` would follow links.
    return printable(_without_ending(name).strip() or name or "opal")


def files_of(pack: Path) -> list[Path]:
    """Returns the description files of a pack, in order. Raises PackError."""
    try:
        if not pack.is_dir():
            return [pack]
        files = [path for path in _listing(pack) if path.name.lower().endswith(_ENDINGS)]
        if not files:
            raise PackError("this folder has no file whose name ends in _desc; add world_desc")
        if len(files) > MOST_FILES:
            raise PackError(f"the pack is over the limit of {MOST_FILES} files")
        for path in files:
            _check_belongs(path, pack)
        if sum(path.stat().st_size for path in files) > MOST_PACK_BYTES:
            raise PackError(f"the pack is over the limit of {MOST_PACK_BYTES >> 20} MB")
    except OSError as error:
        raise PackError(f"can't read the pack: {cause(error)}") from error
    return files


def _check_belongs(path: Path, pack: Path) -> None:
    name = printable(path.name)
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(pack)):
        raise PackError(f"{name} is a link to something outside the pack; put a copy in its place")
    if not path.is_file():
        raise PackError(f"{name} is not an ordinary file; rename it")
    if path.suffix == ".txt" and path.with_suffix("").exists():
        raise PackError(f"it has both {name} and {printable(path.stem)}; remove or rename one")
