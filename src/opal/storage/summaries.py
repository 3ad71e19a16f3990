"""How a game stood, in a record that is small enough to list many games from."""

import contextlib
import os
from pathlib import Path

from opal.storage.codec import CODEC
from opal.storage.journal import records
from opal.storage.journal.migrations import SUMMARY
from opal.storage.summary import Summary

_TAIL = 4096  # Bytes: more than any summary takes.


def entry(summary: Summary) -> records.Entry:
    """Encodes a summary as a record."""
    return records.entry(SUMMARY, CODEC.encode(Summary, summary))


def read(record: records.JournalRecord) -> Summary:
    """Decodes a summary of any version. Raises ValueError."""
    summary: Summary = CODEC.decode(Summary, records.value_of(record))
    return summary


def closing(path: Path) -> Summary | None:
    """Returns the summary that a journal ends with, if any, reading only the end of the file."""
    with contextlib.suppress(OSError, ValueError), path.open("rb") as file:
        size = file.seek(0, os.SEEK_END)
        start = file.seek(max(0, size - _TAIL))
        for record in records.unpack(file.read(size - start), start):
            if record.kind == SUMMARY and record.end == size:
                return read(record)
    return None
