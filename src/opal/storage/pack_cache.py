"""Keeps linked packs in the home folder, so that a game can start without parsing its files.

A cached pack is used only while its files, the names of packs and opal's own source are unchanged.
Any fault in the cache is a miss, and changes nothing but speed.
"""

import contextlib
import os
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgpack

from opal.content import pack_paths
from opal.content.load import pack_files
from opal.content.load.pack_members import MAX_PACK_BYTES, PackError
from opal.content.model.pack import Content, Source
from opal.content.parse.encoding import read_start
from opal.core.errors import OpalError, require
from opal.storage import files
from opal.storage.codec import CODEC, UNPACKING_ERRORS, Codec

MAX_PACKS = 20
_PACKAGES = ("content", "core", "storage")  # All the source that a cached pack depends on.
_CRC_BYTES = 4
_FAULTS = (OSError, OpalError, PackError, KeyError, *UNPACKING_ERRORS)


def load(source: Source) -> Content | None:
    """Returns the content of some files, if it is cached and they haven't changed since."""
    with contextlib.suppress(*_FAULTS):
        return CODEC.decode(Content, _read(source))
    return None


def is_unchanged(source: Source) -> bool:
    """Says whether the cache shows that a game's files are as they were when it read them."""
    with contextlib.suppress(*_FAULTS):
        return CODEC.decode(Source, _read(source)["source"]) == source
    return False


def _read(source: Source) -> Any:
    """Returns the cached content as plain values, or raises one of `_FAULTS`."""
    key = _key(source)
    data = files.target_of(_path(key)).read_bytes()
    crc, body = data[:_CRC_BYTES], data[_CRC_BYTES:]
    require(crc == _crc(body), "the cache is damaged")
    cached_key, packs, checksums, plain = msgpack.unpackb(body)
    require(cached_key == key and checksums == _file_checksums(source, packs), "the cache is stale")
    return plain


def store(source: Source, content: Content, read_log: pack_paths.ReadLog) -> None:
    """Caches the content of some files, unless one of them changed while it was being read."""
    with contextlib.suppress(*_FAULTS):
        key, packs = _key(source), [*map(_absolute, read_log.packs)]
        checksums = _file_checksums(source, packs)
        if all(checksums.get(_absolute(path)) == read for path, read in read_log.files.items()):
            plain = Codec(omit_defaults=True).encode(Content, content)
            body = msgpack.packb([key, packs, checksums, plain])
            files.write_atomically(_path(key), _crc(body) + body)
            for path in sorted(_folder().glob("*.pack"), key=os.path.getmtime)[:-MAX_PACKS]:
                files.discard(path)


def _key(source: Source) -> str:
    """Returns all that the content depends on, apart from the files that are read."""
    named = pack_paths.named_packs(files.home() / "packs")
    pack = source.pack if source.pack.casefold() in named else _absolute(source.pack)
    paths = pack, _absolute(source.npc_desc), _absolute(source.obj_desc)
    opal = Path(__file__).parents[1]
    code = sorted(stamp for package in _PACKAGES for stamp in _file_stamps(str(opal / package)))
    return ascii([paths, named, sys.version, code])


def _file_stamps(folder: str) -> Iterator[tuple[str, int, int]]:
    """Yields the path, size and time of each source file in a folder or below it."""
    for entry in os.scandir(folder):
        if entry.is_file():
            yield entry.path, entry.stat().st_size, entry.stat().st_mtime_ns
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _file_stamps(entry.path)


def _absolute(path: str | Path) -> str:
    """Makes a path absolute, as a game remembers its files however they were typed."""
    return str(Path(path).absolute()) if path else ""


def _file_checksums(source: Source, packs: list[str]) -> dict[str, int]:
    """Returns each file's checksum. Raises PackError, or OSError for a missing file or a pipe."""
    single_files = [Path(path) for path in (source.npc_desc, source.obj_desc) if path]
    checksums: dict[str, int] = {}
    for pack in map(Path, packs):
        if pack_files.is_folder_or_zip(pack):
            read = pack_files.read_pack(pack)
            checksums |= {_absolute(path): zlib.crc32(data) for path, data in read.data.items()}
            checksums |= dict.fromkeys(map(_absolute, read.strays), 0)  # A new one gets a warning.
        else:
            single_files.append(pack)
    for path in single_files:
        checksums[_absolute(path)] = zlib.crc32(read_start(files.target_of(path), MAX_PACK_BYTES))
    return checksums


def _crc(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CRC_BYTES)


def _folder() -> Path:
    return files.home() / "cache"


def _path(key: str) -> Path:
    return _folder() / f"{_crc(key.encode()).hex()}.pack"
