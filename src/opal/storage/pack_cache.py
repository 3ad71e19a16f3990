"""Keeps linked packs in the home folder, so that a game can start without parsing its files.

A kept pack is used only while its files, the names of packs and opal's own source are as they were.
Any fault in the cache is a miss, and changes nothing but speed. It outlives no version, so unlike
a save it can be a pickle, which is much quicker to read.
"""

import contextlib
import dataclasses
import io
import os
import pickle
import sys
import zlib
from enum import EnumType
from pathlib import Path

import msgpack

from opal.content import pack_paths
from opal.content.load import pack_files
from opal.content.load.members import MAX_PACK_BYTES, PackError
from opal.content.model.pack import Content, Source
from opal.storage import files

MAX_PACKS = 20
_PACKAGES = ("content", "core", "storage")  # All the source that a kept pack depends on.
_CHECK = 4  # Bytes.
_VALUES = ("opal.content.", "opal.core.")  # Where the classes of a pack's parts are.


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type:
        """Lets the file name the parts of a pack alone, so that reading it runs no other code."""
        found = vars(sys.modules[module])[name] if module.startswith(_VALUES) else None
        is_value = isinstance(found, EnumType) or dataclasses.is_dataclass(found)
        if isinstance(found, type) and is_value:
            return found
        raise pickle.UnpicklingError(f"{module}.{name} is no part of a pack")


def load(source: Source) -> Content | None:
    """Returns what some files give, if that was kept and they haven't changed since."""
    try:
        key = _key(source)
        data = _path(key).read_bytes() if _path(key).is_file() else b""
        if data[:_CHECK] != _check(data[_CHECK:]):
            return None
        kept_key, packs, checksums, pickled = msgpack.unpackb(data[_CHECK:])
        if kept_key != key or checksums != _checksums(source, packs):
            return None
        content = _Unpickler(io.BytesIO(pickled)).load()
    except Exception:  # Unpickling may raise any.
        return None
    return content if isinstance(content, Content) else None


def store(source: Source, content: Content, trail: pack_paths.ReadLog) -> None:
    """Keeps what some files gave, unless one of them was changed while it was being read."""
    with contextlib.suppress(OSError, UnicodeError, PackError):  # A path may be no text.
        key, packs = _key(source), [*map(_whole, trail.packs)]
        checksums = _checksums(source, packs)
        if all(checksums.get(_whole(path)) == read for path, read in trail.files.items()):
            data = msgpack.packb([key, packs, checksums, pickle.dumps(content)])
            files.write_atomically(_path(key), _check(data) + data)
            _forget_oldest()


def _key(source: Source) -> str:
    """Returns all that the result depends on, apart from the files that are read."""
    named = pack_paths.named_packs(files.home() / "packs")
    pack = source.pack if source.pack.casefold() in named else _whole(source.pack)
    paths = pack, _whole(source.npc_desc), _whole(source.obj_desc)
    folders = (Path(__file__).parents[1] / package for package in _PACKAGES)
    code = sorted(
        (each.path, each.stat().st_size, each.stat().st_mtime_ns)
        for folder in folders
        for each in os.scandir(folder)
        if each.is_file()
    )
    return ascii([paths, named, sys.version, code])


def _whole(path: str | Path) -> str:
    """A game remembers its files by their whole paths, however they were typed."""
    return str(path and Path(path).absolute())


def _checksums(source: Source, packs: list[str]) -> dict[str, int]:
    """Raises PackError, or OSError if a file is missing, or is a pipe that reading would drain."""
    paths = [Path(path) for path in (source.npc_desc, source.obj_desc) if path]
    found: dict[str, int] = {}
    for pack in map(Path, packs):
        if pack_files.is_folder_or_zip(pack):
            read = pack_files.read_pack(pack)
            found |= {_whole(path): zlib.crc32(data) for path, data in read.data.items()}
            found |= dict.fromkeys(map(_whole, read.strays), 0)  # A new one must be told of.
        else:
            paths.append(pack)
    for path in paths:
        with files.target_of(path).open("rb") as file:
            found[_whole(path)] = zlib.crc32(file.read(MAX_PACK_BYTES))
    return found


def _check(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECK)


def _path(key: str) -> Path:
    return files.home() / "cache" / f"{_check(key.encode()).hex()}.pack"


def _forget_oldest() -> None:
    kept = sorted((files.home() / "cache").glob("*.pack"), key=os.path.getmtime)
    for path in kept[:-MAX_PACKS]:
        files.discard(path)
