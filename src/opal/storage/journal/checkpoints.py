"""A whole game as a journal holds it: its parts, a snapshot of the rest, and a summary.

The parts are the content and each floor. A part is written only when it has changed, and a snapshot
is completed by the latest of each that stands before it. Since later snapshots depend on it, the
whole checkpoint is written twice.
"""

import contextlib
import copy
import hashlib
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from opal.content.model.pack import Content
from opal.core.errors import require
from opal.engine.game import Game
from opal.storage.codec import CODEC
from opal.storage.journal import migrations, records
from opal.storage.journal.migrations import CONTENT, FLOOR, LOG, SNAPSHOT, SUMMARY
from opal.storage.journal.records import JournalRecord, NewRecord
from opal.storage.save import snapshot
from opal.storage.summary import Summary, summarise

_COPIES = 2
_CONTENT_PART = 0  # Each floor is the part that has its depth for a number.
_RULES_VERSION = 4  # The first version of the snapshot whose rules are today's.
_TAIL_BYTES = 4096  # More than any summary takes.


def _digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=8).digest()


def _digest_of_parts(digests: Mapping[int, bytes], floor_count: int) -> bytes:
    return _digest(b"".join(digests.get(part, b"") for part in range(floor_count + 1)))


class CheckpointWriter:
    """Encodes a game's checkpoints. Make a new one if any of them fails to be written."""

    def __init__(self, part_digests: Mapping[int, bytes] | None = None) -> None:
        self._part_digests = dict(part_digests or {})  # Of the parts that the journal holds.
        self._visited: set[int] = set()  # Depths since the last checkpoint, if there was one.
        self._content: NewRecord | None = None  # Content never changes, and is slow to deflate.

    def visit(self, depth: int) -> None:
        """Notes the floor on which a command has left the player."""
        if self._visited:
            self._visited.add(depth)

    def encode(self, game: Game, *, closing: bool) -> list[NewRecord]:
        """Returns a checkpoint's records. Only the first and the closing one read every floor."""
        world = copy.copy(game.world)
        floor_count = len(world.floors)
        depths = [d for d in range(1, floor_count + 1) if closing or self._may_have_changed(d)]
        world.floors = [world.floors[depth - 1] for depth in depths]
        plain = snapshot.to_plain(world)
        summary = summarise(game, snapshot.checksum(plain) if closing else "")

        content = plain.pop("content")
        self._content = self._content or records.encode(CONTENT, content)
        parts = {_CONTENT_PART: self._content}
        for depth, floor in zip(depths, plain.pop("floors"), strict=True):
            parts[depth] = records.encode(FLOOR, {"depth": depth, "floor": floor})
        digests = {part: _digest(payload) for part, (_, payload) in parts.items()}
        changed = [parts[part] for part in parts if digests[part] != self._part_digests.get(part)]
        self._part_digests |= digests
        self._visited = {world.depth}

        rest = {
            "version": snapshot.VERSION,
            "game": plain,
            "saved_as": sorted(game.saved_as),
            "floors": floor_count,
            "parts": _digest_of_parts(self._part_digests, floor_count),
        }
        summary_record = records.encode(SUMMARY, CODEC.encode(Summary, summary))
        return [*changed, records.encode(SNAPSHOT, rest), summary_record] * _COPIES

    def _may_have_changed(self, depth: int) -> bool:
        if not self._visited or depth not in self._part_digests:
            return True
        # A fall can take the player through a floor within one command.
        return min(self._visited) - 1 <= depth <= max(self._visited) + 1


class NewerVersionError(ValueError):
    """A snapshot is from a later release, so an earlier snapshot is no substitute for it."""


class CheckpointReader:
    """Puts games together from the records of one journal."""

    def __init__(self, journal: Sequence[JournalRecord]) -> None:
        self._parts: dict[int, list[JournalRecord]] = {}  # Every copy of each, in order.
        self._contents: dict[tuple[bytes, int], Content] = {}  # By payload and snapshot version.
        depths: dict[bytes, int] = {}  # By payload, so that a floor's copies are decoded once.
        for record in journal:
            with contextlib.suppress(LookupError, TypeError, ValueError):
                if record.kind == CONTENT:
                    self._parts.setdefault(_CONTENT_PART, []).append(record)
                elif record.kind == FLOOR:
                    if record.payload not in depths:
                        depths[record.payload] = records.decode(record)["depth"]
                    self._parts.setdefault(depths[record.payload], []).append(record)

    def game_at(self, record: JournalRecord) -> Game:
        """Returns the game as it was at a snapshot. Raises ValueError."""
        try:
            rest = records.decode(record)
            version = rest["version"]
            require(type(version) is int and version >= 1, "it has no version")
            if version > snapshot.VERSION:
                raise NewerVersionError(records.NEWER)
            content, *floors = self._parts_for(rest, record.start)
            plain = {
                "floors": [records.decode(floor)["floor"] for floor in floors],
                **rest["game"],  # In a journal of version 1, this has the floors.
                "content": records.decode(content),
            }
            key = content.payload, version
            game = Game.of(snapshot.from_plain(plain, version, self._contents.get(key)))
            game.world.old_rules = version < _RULES_VERSION
            game.saved_as.update(map(str, rest["saved_as"]))
        except (LookupError, TypeError) as error:
            raise ValueError("a snapshot is malformed") from error
        self._contents[key] = game.world.content
        return game

    def sound_parts(self, offset: int) -> dict[int, bytes]:
        """Returns the digest of each part that a writer at an offset needn't write again."""
        return {
            part: _digest(copies[-1].payload)
            for part, copies in self._copies_before(offset).items()
            if [(each.payload, each.version) for each in copies[-_COPIES:]]
            == [(copies[-1].payload, migrations.latest_version())] * _COPIES
        }

    def _parts_for(self, rest: Any, offset: int) -> list[JournalRecord]:
        """Returns the content and the floors that complete the snapshot at an offset."""
        latest = {part: copies[-1] for part, copies in self._copies_before(offset).items()}
        digests = {part: _digest(record.payload) for part, record in latest.items()}
        needed = range(rest["floors"] + 1)
        require(
            all(part in latest for part in needed)
            and rest["parts"] in (None, _digest_of_parts(digests, rest["floors"])),
            "its templates or a floor are damaged",
        )
        return [latest[part] for part in needed]

    def _copies_before(self, offset: int) -> dict[int, list[JournalRecord]]:
        earlier = {part: [r for r in self._parts[part] if r.end <= offset] for part in self._parts}
        return {part: copies for part, copies in earlier.items() if copies}


def end_of_checkpoint(journal: Sequence[JournalRecord], index: int) -> int:
    """Returns the index of the last record of the checkpoint that has a snapshot at `index`."""
    first_copies: dict[str, bytes] = {}
    for later in range(index, len(journal)):
        kind, payload = journal[later].kind, journal[later].payload
        is_next = kind in (SNAPSHOT, SUMMARY) and first_copies.setdefault(kind, payload) != payload
        if is_next or kind == LOG:
            return later - 1
    return len(journal) - 1


def read_summary(record: JournalRecord) -> Summary:
    """Decodes a summary of any version. Raises ValueError."""
    return CODEC.decode(Summary, records.decode(record))


def closing_summary(path: Path) -> Summary | None:
    """Returns the summary that a journal ends with, if any, reading only the end of the file."""
    with contextlib.suppress(OSError, ValueError), path.open("rb") as file:
        size = file.seek(0, os.SEEK_END)
        start = file.seek(max(0, size - _TAIL_BYTES))
        for record in records.unpack(file.read(size - start), start):
            if record.kind == SUMMARY and record.end == size:
                return read_summary(record)
    return None
