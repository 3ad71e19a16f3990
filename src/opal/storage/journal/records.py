"""Packs a journal's records, and finds those that are whole.

A record is the msgpack list `[kind, payload, checksum, version]`. Each can be found and read
without the header, so damage costs only the records that it touches. Readers raise ValueError with
a phrase that says what is wrong with the file.
"""

import contextlib
import io
import re
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgpack

from opal.core.errors import require
from opal.storage.codec import UNPACKING_ERRORS
from opal.storage.journal import migrations
from opal.storage.journal.migrations import HEADER, SUMMARY

MAX_BYTES = 64 * 1024 * 1024  # Of any one record, once inflated.
NEWER = "is from a newer opal; upgrade"

_FILE_OPENING = b"\x93" + msgpack.packb(HEADER)
# A list of three or four, a short word, and the mark of a byte string.
_RECORD_OPENING = re.compile(rb"[\x93\x94][\xa1-\xbf][a-z-]{1,31}[\xc4-\xc6]")
_NOT_DEFLATED = (HEADER, SUMMARY)

NewRecord = tuple[str, bytes]  # The kind and payload of a record that is yet to be written.


class JournalRecord(NamedTuple):
    """A whole record, with its place in the journal."""

    kind: str
    payload: bytes
    version: int
    start: int  # Offsets in the file.
    end: int


def encode(kind: str, value: object) -> NewRecord:
    """Encodes a value as a record of any kind but the log's."""
    packed = msgpack.packb(value)
    return kind, packed if kind in _NOT_DEFLATED else zlib.compress(packed)


def header() -> NewRecord:
    """Returns the record that opens a journal."""
    return encode(HEADER, {"version": migrations.latest_version()})


def pack(kind: str, payload: bytes, offset: int) -> bytes:
    """Returns the bytes of a record that is to stand at `offset`."""
    # Version 1 knows only lists of three, and needs to read the header to say "upgrade".
    version = [] if kind == HEADER else [migrations.latest_version()]
    checksum = _checksum(payload, offset, kind, *version)
    return bytes(msgpack.packb([kind, payload, checksum, *version]))


def _checksum(payload: bytes, *labels: object) -> int:
    return zlib.crc32(payload, zlib.crc32(" ".join(map(str, labels)).encode()))


def unpack(data: bytes, offset: int = 0) -> Iterator[JournalRecord]:
    """Yields every whole record in `data`, which stood at `offset` in its file."""
    position = 0
    while opening := _RECORD_OPENING.search(data, position):
        position = opening.start() + 1
        for record in _consecutive_records(data, opening.start(), offset):
            position = record.end - offset
            yield record


def _consecutive_records(data: bytes, position: int, offset: int) -> Iterator[JournalRecord]:
    source = io.BytesIO(data)
    source.seek(position)
    # The limits keep a damaged length from asking for gigabytes.
    unpacker = msgpack.Unpacker(source, max_buffer_size=len(data), max_array_len=4, max_map_len=0)
    first = start = offset + position
    with contextlib.suppress(KeyError, *UNPACKING_ERRORS):
        for kind, payload, checksum, *stated in unpacker:
            if checksum != _checksum(payload, start, kind, *stated):
                return
            version = stated[0] if stated else _unstated_version(kind, payload)
            if type(version) is not int or version < 1:
                return
            end = first + unpacker.tell()
            yield JournalRecord(kind, payload, version, start, end)
            start = end


def _unstated_version(kind: str, payload: bytes) -> Any:
    version = msgpack.unpackb(payload) if kind == HEADER else 1
    return version["version"] if isinstance(version, dict) else version


class JournalContents(NamedTuple):
    """The whole records of one journal."""

    records: list[JournalRecord]
    size: int  # Of the file.

    @property
    def damaged(self) -> bool:
        """Whether the file has bytes that are in no whole record."""
        return sum(record.end - record.start for record in self.records) < self.size


def read_all(data: bytes) -> JournalContents:
    """Finds the whole records of a journal. Raises ValueError if this opal can use none."""
    require(data, "is empty")
    found = [*unpack(data)]
    require(found or _FILE_OPENING.startswith(data[: len(_FILE_OPENING)]), "is not an opal journal")
    require(found, "is cut short or damaged at its start")
    require(max(record.version for record in found) <= migrations.latest_version(), NEWER)
    return JournalContents(found, len(data))


def decode(record: JournalRecord, stream: "zlib._Decompress | None" = None) -> Any:
    """Decodes a record into the latest layout. A log entry needs the `stream` of earlier ones."""
    require(record.version <= migrations.latest_version(), NEWER)
    stream, data = stream or zlib.decompressobj(), record.payload
    try:
        if record.kind not in _NOT_DEFLATED:
            data = stream.decompress(data, MAX_BYTES)
        value = None if stream.unconsumed_tail else msgpack.unpackb(data)
    except (zlib.error, *UNPACKING_ERRORS) as error:
        raise ValueError("a record is garbled") from error
    require(value is not None, f"a record is over the limit of {MAX_BYTES >> 20} MB")
    return migrations.migrate(record.kind, value, record.version)
