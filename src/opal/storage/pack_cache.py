"""Keeps linked packs in the home folder, so that a game can start without parsing its files.

A kept pack is used only while its files, the names of packs and opal's own source are as they were.
Any fault in the cache is a miss, and changes nothing but speed.
"""

import contextlib
import os
import sys
import zlib
from pathlib import Path

import msgpack

from opal.content import finding
from opal.content.pack import Content, Source
from opal.storage import files
from opal.storage.codec import Codec

MOST_KEPT = 20
_PACKAGES = ("content", "core", "storage")  # All the source that a kept pack depends on.
_CHECK = 4  # Bytes.


def recall(source: Source) -> Content | None:
    """Returns what some files give, if that was kept and they haven't changed since."""
    try:
        key = _key(source)
        data = _path(key).read_bytes() if _path(key).is_file() else b""
        if data[:_CHECK] != _check(data[_CHECK:]):
            return None
        kept_key, packs, checksums, plain = msgpack.unpackb(data[_CHECK:])
        if kept_key != key or checksums != _checksums(source, packs):
            return None
        content: Content = Codec().decode(Content, plain)
    except (OSError, TypeError, ValueError, finding.PackError):
        return None
    return content


def keep(source: Source, content: Content, trail: finding.Trail) -> None:
    """Keeps what some files gave, unless one of them was changed while it was being read."""
    with contextlib.suppress(OSError, UnicodeError, finding.PackError):  # A path may be no text.
        key, packs = _key(source), [*map(str, trail.packs)]
        checksums = _checksums(source, packs)
        if all(checksums.get(str(path)) == checksum for path, checksum in trail.files.items()):
            plain = Codec(terse=True).encode(Content, content)
            data = msgpack.packb([key, packs, checksums, plain])
            files.write_atomically(_path(key), _check(data) + data)
            _forget_oldest()


def _key(source: Source) -> str:
    """Returns all that the result depends on, apart from the files that are read."""
    named = finding.named_packs(files.home() / "packs")
    paths = source.pack, source.npc_desc, source.obj_desc
    is_by_name = source.pack.casefold() in {"", *named} and not any(paths[1:])
    folders = (Path(__file__).parents[1] / package for package in _PACKAGES)
    code = sorted(
        (each.path, each.stat().st_size, each.stat().st_mtime_ns)
        for folder in folders
        for each in os.scandir(folder)
        if each.is_file()
    )
    return ascii([paths, is_by_name or Path.cwd(), named, sys.version, code])


def _checksums(source: Source, packs: list[str]) -> dict[str, int]:
    """Raises PackError, or OSError if a file is missing, or is a pipe that reading would drain."""
    paths = [Path(path) for path in (source.npc_desc, source.obj_desc) if path]
    paths += (path for pack in packs for path in finding.files_of(Path(pack)))
    found = {}
    for path in paths:
        with files.target_of(path).open("rb") as file:
            found[str(path)] = zlib.crc32(file.read(finding.MOST_PACK_BYTES))
    return found


def _check(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECK)


def _path(key: str) -> Path:
    return files.home() / "cache" / f"{_check(key.encode()).hex()}.pack"


def _forget_oldest() -> None:
    kept = sorted((files.home() / "cache").glob("*.pack"), key=os.path.getmtime)
    for path in kept[:-MOST_KEPT]:
        files.discard(path)
