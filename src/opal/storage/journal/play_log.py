"""A journal's log of play: the commands, and the changes of screen that followed them.

The entries after a checkpoint share one deflate stream, which makes them small. So a damaged entry
hides the rest of its stream, and reading goes on with the next stream.
"""

import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgpack

from opal.storage.journal import records
from opal.storage.journal.migrations import COMMAND, LOG, migrate
from opal.storage.journal.records import JournalContents, JournalRecord, NewRecord

_STREAM_OPENING = b"\x78"  # The first byte of a zlib stream. No block within one starts with it.
_STORED_NAMES = ("commands", "check", "turn", "pause", "screen")  # Of LogEntry's fields, in order.


class LogEntry(NamedTuple):
    """Some commands, the state that they led to, and the change of screen that followed."""

    commands: list[Any]  # As `Codec` writes them.
    check: dict[str, int]  # Of the state that the commands led to; see `fingerprint`.
    turn: int  # The one on the screen.
    pause: int  # Hundredths of a second since the entry before.
    screen: dict[str, Any] | None  # See `screens`.


class Gap(NamedTuple):
    """A damaged stretch of a journal, and the turns of the entries on either side of it."""

    before: int | None
    after: int | None

    def __str__(self) -> str:
        if self.before is None:
            return "at its start" if self.after is None else f"before turn {self.after}"
        if self.after is None:
            return f"after turn {self.before}"
        if self.after == self.before:
            return f"at turn {self.before}"
        return f"between turns {self.before} and {self.after}"


class LogWriter:
    """Encodes the entries that follow one checkpoint."""

    def __init__(self) -> None:
        self._stream = zlib.compressobj()

    def encode(self, entry: LogEntry) -> NewRecord:
        packed = msgpack.packb(dict(zip(_STORED_NAMES, entry, strict=True)))
        return LOG, self._stream.compress(packed) + self._stream.flush(zlib.Z_SYNC_FLUSH)


def read_stream(journal: Sequence[JournalRecord], first: int) -> list[LogEntry]:
    """Returns an entry for each record of the stream that opens at an index, up to any damage."""
    stream, entries = zlib.decompressobj(), []
    for index in range(first, len(journal)):
        record = journal[index]
        if record.kind != LOG or record.payload.startswith(_STREAM_OPENING) != (index == first):
            break
        if index > first and record.start != journal[index - 1].end:
            break
        try:
            plain = records.decode(record, stream)
            commands, check, turn, pause, screen = (plain[name] for name in _STORED_NAMES)
            commands = [migrate(COMMAND, command, record.version) for command in commands]
            entries.append(LogEntry(commands, dict(check), int(turn), int(pause), screen))
        except (LookupError, TypeError, ValueError, OverflowError):
            break
    return entries


def read_all(contents: JournalContents) -> Iterator[LogEntry | Gap]:
    """Yields every entry that can be read, and a gap wherever something between them can't."""
    journal = contents.records
    turn, damaged, position = None, False, 0
    for index, record in enumerate(journal):
        if record.start < position:  # It was in the stream that has just been read.
            continue
        entries = read_stream(journal, index)
        damaged |= record.start > position or (record.kind == LOG and not entries)
        position = record.end
        if entries:
            if damaged:
                yield Gap(turn, entries[0].turn)
            yield from entries
            turn, damaged, position = entries[-1].turn, False, journal[index + len(entries) - 1].end
    if damaged or position < contents.size:
        yield Gap(turn, None)
