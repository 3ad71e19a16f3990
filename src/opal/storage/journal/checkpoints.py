"""A whole game as a journal holds it: its parts, a snapshot of the rest, and a summary.

The parts are the templates and each floor. A part is written only when it has changed, and a
snapshot means the latest of each that stands before it. Since later snapshots lean on it, the whole
checkpoint is written twice.
"""

import contextlib
import copy
import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from opal.core.errors import require
from opal.engine.game import Game
from opal.storage import summaries
from opal.storage.journal import migrations, records
from opal.storage.journal.migrations import CONTENT, FLOOR, SNAPSHOT
from opal.storage.journal.records import Entry, JournalRecord
from opal.storage.save import snapshot
from opal.storage.summary import summarise

_COPIES = 2
_TEMPLATES = 0  # Parts are numbered: this one, and then each floor by its depth.
_RULES_VERSION = 4  # The first version of the game whose rules are today's.


def _digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=8).digest()


def _digest_of_all(digests: Mapping[int, bytes], floors: int) -> bytes:
    return _digest(b"".join(digests.get(number, b"") for number in range(floors + 1)))


class CheckpointWriter:
    """Encodes a game's checkpoints. Make a new one if any of them fails to be written."""

    def __init__(self, stored: Mapping[int, bytes] | None = None) -> None:
        self._stored = dict(stored or {})  # The digest of each part that the journal holds.
        self._visited: set[int] | None = None  # Depths since the last checkpoint, if there was one.
        self._packed: Entry | None = None  # The templates never change, and are slow to deflate.

    def visit(self, depth: int) -> None:
        """Notes the floor on which a command has left the player."""
        if self._visited is not None:
            self._visited.add(depth)

    def entries(self, game: Game, *, closing: bool) -> list[Entry]:
        """Returns a checkpoint's records. Only the first and the closing one read every floor."""
        depths: Sequence[int] = range(1, len(game.world.floors) + 1)
        if self._visited and not closing:
            # A fall can take the player through a floor within one command.
            near = range(min(self._visited) - 1, max(self._visited) + 2)
            depths = [depth for depth in depths if depth in near or depth not in self._stored]
        plain = _plain_with_floors(game, depths)
        summary = summarise(game, snapshot.checksum(plain) if closing else "")

        templates = plain.pop("content")
        self._packed = self._packed or records.entry(CONTENT, templates)
        parts = {_TEMPLATES: self._packed}
        for depth, floor in zip(depths, plain.pop("floors"), strict=True):
            parts[depth] = records.entry(FLOOR, {"depth": depth, "floor": floor})
        digests = {number: _digest(payload) for number, (_, payload) in parts.items()}
        changed = [parts[number] for number in parts if digests[number] != self._stored.get(number)]
        self._stored |= digests
        self._visited = {game.world.depth}

        rest = {
            "version": snapshot.VERSION,
            "game": plain,
            "saved_as": sorted(game.saved_as),
            "floors": len(game.world.floors),
            "parts": _digest_of_all(self._stored, len(game.world.floors)),
        }
        return [*changed, records.entry(SNAPSHOT, rest), summaries.entry(summary)] * _COPIES


def _plain_with_floors(game: Game, depths: Sequence[int]) -> dict[str, Any]:
    world = copy.copy(game.world)
    world.floors = [world.floors[depth - 1] for depth in depths]
    return snapshot.to_plain(world)


class NewerError(ValueError):
    """A snapshot is from a later release, so an earlier one is no substitute for it."""


class CheckpointReader:
    """Puts games together from the records of one journal. It raises ValueError."""

    def __init__(self, journal: Sequence[JournalRecord]) -> None:
        self._parts: dict[int, list[JournalRecord]] = {}  # Every copy of each, in order.
        depths: dict[bytes, int] = {}  # By payload, so that a floor's copies are decoded once.
        for record in journal:
            with contextlib.suppress(LookupError, TypeError, ValueError):
                if record.kind == CONTENT:
                    self._parts.setdefault(_TEMPLATES, []).append(record)
                elif record.kind == FLOOR:
                    if record.payload not in depths:
                        depths[record.payload] = records.value_of(record)["depth"]
                    self._parts.setdefault(depths[record.payload], []).append(record)

    def _copies_before(self, offset: int) -> Iterator[tuple[int, list[JournalRecord]]]:
        for number, copies in self._parts.items():
            if earlier := [record for record in copies if record.end <= offset]:
                yield number, earlier

    def game_at(self, record: JournalRecord) -> Game:
        """Returns the game as it was at a snapshot."""
        try:
            rest = records.value_of(record)
            version = rest["version"]
            require(type(version) is int and version >= 1, "it has no version")
            if version > snapshot.VERSION:
                raise NewerError(records.NEWER)
            game = Game.of(snapshot.from_plain(self._joined(rest, record.start), version))
            game.world.old_rules = version < _RULES_VERSION
            game.saved_as.update(map(str, rest["saved_as"]))
        except (LookupError, TypeError) as error:
            raise ValueError("a snapshot is malformed") from error
        return game

    def _joined(self, rest: Any, offset: int) -> dict[str, Any]:
        parts = {number: copies[-1] for number, copies in self._copies_before(offset)}
        digests = {number: _digest(part.payload) for number, part in parts.items()}
        floors = rest["floors"]
        require(
            all(number in parts for number in range(floors + 1))
            and rest["parts"] in (None, _digest_of_all(digests, floors)),
            "its templates or a floor are damaged",
        )
        # A snapshot that was written in version 1 has its floors within it.
        return {
            "floors": [records.value_of(parts[depth])["floor"] for depth in range(1, floors + 1)],
            **rest["game"],
            "content": records.value_of(parts[_TEMPLATES]),
        }

    def stored_before(self, offset: int) -> dict[int, bytes]:
        """Returns the digest of each part that a writer needn't repeat unless it changes."""
        return {
            number: _digest(copies[-1].payload)
            for number, copies in self._copies_before(offset)
            if [(each.payload, each.version) for each in copies[-_COPIES:]]
            == [(copies[-1].payload, migrations.latest_version())] * _COPIES
        }
