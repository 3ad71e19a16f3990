"""Finds packs, by name or by path."""

import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from opal.core.text import printable

DEFAULT_PACK = "mine"  # It is the data folder itself.
LOOSE_FILES_PACK = "classic"  # The one that loose files belong in, unless they name another.
ZIP_SUFFIX = ".zip"


class ReadLog(NamedTuple):
    """The packs and files that a loader has read, so that a cache can tell when they change."""

    packs: list[Path]
    files: dict[Path, int]  # With the checksum of each.


@cache
def data_folder() -> Path:
    """Returns the folder of the bundled packs, in an installed package or in a clone."""
    package = Path(__file__).resolve().parents[1]
    return package / "data" if (package / "data").is_dir() else package.parents[1] / "data"


def basics_folder() -> Path:
    """Returns the folder of the entries that lie beneath every pack."""
    return data_folder() / "basics"


def is_bundled(path: Path) -> bool:
    """Says whether a file or a folder comes with opal."""
    return path.is_relative_to(data_folder())


def list_folder(folder: Path) -> list[Path]:
    """Lists a folder in order of name, less the hidden files that editors and macOS leave."""
    visible = (path for path in folder.iterdir() if not path.name.startswith("."))
    return sorted(visible, key=lambda path: (path.name.casefold(), path.name))


def bundled_packs() -> dict[str, Path]:
    """Returns the packs that come with opal, by name."""
    folders = (each for each in list_folder(data_folder()) if each != basics_folder())
    return {DEFAULT_PACK: data_folder()} | {path.name: path for path in folders if path.is_dir()}


def named_packs(own_packs: Path | None) -> dict[str, Path]:
    """Returns the packs that a name alone can mean, by that name in lower case."""
    try:
        own = list_folder(own_packs) if own_packs else []
    except OSError:
        own = []
    found = {path.name.casefold(): path for path in own}
    for name, path in sorted(found.items(), key=lambda item: item[0].endswith(ZIP_SUFFIX)):
        found.setdefault(_without_ending(name), path)
    return found | bundled_packs()


def _without_ending(name: str) -> str:
    if name.lower().endswith(ZIP_SUFFIX):
        name = name[: -len(ZIP_SUFFIX)]
    return name.removesuffix(".txt").removesuffix("_desc")


def title_of(pack: Path) -> str:
    """Returns a name for the game of a pack that has no GAME entry."""
    name = Path(os.path.abspath(pack)).name  # noqa: PTH100  # `resolve` would follow links.
    return printable(_without_ending(name).strip() or name or "opal")
