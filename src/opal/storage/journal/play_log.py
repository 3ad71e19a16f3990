"""A journal's steps: the commands played since the last one, and what then changed on screen.

The steps after a snapshot share one deflate stream, which makes them small. So a damaged step
hides the rest of its stream, and reading goes on with the next stream.
"""

import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgpack

from opal.storage.journal import records
from opal.storage.journal.migrations import COMMAND, STEP, migrate
from opal.storage.journal.records import JournalContents, JournalRecord

# The first byte of a zlib stream. No block within a stream starts with it.
_STREAM_OPENING = b"\x78"


class LogEntry(NamedTuple):
    """Some commands, the state that they led to, and the change of screen that followed."""

    commands: list[Any]  # As `Codec` writes them.
    check: dict[str, int]  # Of the state that the commands led to; see `fingerprint`.
    turn: int  # The one on the screen.
    pause: int  # Hundredths of a second since the step before.
    screen: dict[str, Any] | None  # See `recording`.


class Gap(NamedTuple):
    """A damaged stretch of a journal, and the turns of the steps on either side of it."""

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
    """Encodes the steps that follow one snapshot."""

    def __init__(self) -> None:
        self._stream = zlib.compressobj()

    def entry(self, step: LogEntry) -> records.Entry:
        packed = msgpack.packb(step._asdict())
        return STEP, self._stream.compress(packed) + self._stream.flush(zlib.Z_SYNC_FLUSH)


def read_stream(
    journal: Sequence[JournalRecord], first: int
) -> Iterator[tuple[JournalRecord, LogEntry]]:
    """Yields the steps of the stream that opens at an index, as far as they can be read."""
    stream = zlib.decompressobj()
    for index in range(first, len(journal)):
        record = journal[index]
        if record.kind != STEP or record.payload.startswith(_STREAM_OPENING) != (index == first):
            return
        if index > first and record.start != journal[index - 1].end:
            return
        try:
            step = LogEntry(**records.value_of(record, stream))
            commands = [migrate(COMMAND, command, record.version) for command in step.commands]
            step = LogEntry(
                commands, dict(step.check), int(step.turn), int(step.pause), step.screen
            )
        except (TypeError, ValueError, OverflowError):
            return
        yield record, step


def read_all(contents: JournalContents) -> Iterator[LogEntry | Gap]:
    """Yields every step that can be read, and a gap wherever something between them can't."""
    journal = contents.records
    turn, damaged, position = None, False, 0
    for index, record in enumerate(journal):
        if record.start < position:  # It was in the stream that has just been read.
            continue
        damaged |= record.start > position
        position = record.end
        stream = [*read_stream(journal, index)]
        damaged |= record.kind == STEP and not stream
        for source, step in stream:
            if damaged:
                yield Gap(turn, step.turn)
            yield step
            turn, damaged, position = step.turn, False, source.end
    if damaged or position < contents.size:
        yield Gap(turn, None)
