"""The layout of a journal: msgpack records, each `[kind, payload, checksum]`.

    opal-journal  the version of this layout
    content       the templates
    snapshot      the rest of the game
    step          the commands played since the last record, and what then changed on screen
    summary       how the game stood; it follows each snapshot, so a clean exit ends with one

The steps after a snapshot share one deflate stream, which makes them small. Readers raise
ValueError with a phrase that says what is wrong with the file.
"""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgpack

from opal.core.errors import require

HEADER, CONTENT, SNAPSHOT, STEP, SUMMARY = "opal-journal", "content", "snapshot", "step", "summary"
VERSION = 1
MAX_BYTES = 64 * 1024 * 1024  # Of any one record, once inflated.
UNPACKING_ERRORS = (ValueError, TypeError, msgpack.UnpackException)


@dataclass(frozen=True, slots=True)
class Summary:
    seed: str
    turn: int
    depth: int
    score: int
    won: bool | None  # None while the game runs.
    foe: str  # The boss that died, or the killer.
    checksum: str  # That a save of this moment would have.


class Record(NamedTuple):
    kind: str
    payload: bytes
    end: int  # Its offset in the file.


def _checksum(kind: str, payload: bytes, offset: int) -> int:
    return zlib.crc32(payload, zlib.crc32(f"{offset} {kind}".encode()))


def pack(kind: str, payload: bytes, offset: int) -> bytes:
    return bytes(msgpack.packb([kind, payload, _checksum(kind, payload, offset)]))


def opening(kind: str) -> bytes:
    """The first bytes of any record of a kind."""
    return b"\x93" + bytes(msgpack.packb(kind))


def unpack(data: bytes, offset: int = 0) -> Iterator[Record]:
    """The records in `data`, which stood at `offset` in its file, up to the first bad one."""
    unpacker = msgpack.Unpacker(max_buffer_size=max(1, len(data)))
    unpacker.feed(data)
    start = offset
    try:
        for kind, payload, checksum in unpacker:
            if type(payload) is not bytes or checksum != _checksum(kind, payload, start):
                return
            start = offset + unpacker.tell()
            yield Record(kind, payload, start)
    except UNPACKING_ERRORS:
        return


def read_all(data: bytes) -> list[Record]:
    records = [*unpack(data)]
    require(data, "is empty")
    require(data.startswith(opening(HEADER)[: len(data)]), "is not an opal journal")
    require(records, "is cut short or damaged at its start")
    require(records[0].payload == msgpack.packb(VERSION), "is from a newer opal; upgrade")
    return records


def deflate(value: object) -> bytes:
    return zlib.compress(msgpack.packb(value))


class Inflater:
    """Reads back one deflated value, or the steps that follow one snapshot."""

    def __init__(self) -> None:
        self._stream = zlib.decompressobj()

    def read(self, payload: bytes) -> Any:
        try:
            data = self._stream.decompress(payload, MAX_BYTES)
            value = None if self._stream.unconsumed_tail else msgpack.unpackb(data)
        except (zlib.error, *UNPACKING_ERRORS) as error:
            raise ValueError("a record is garbled") from error
        require(value is not None, f"a record is over the limit of {MAX_BYTES >> 20} MB")
        return value
