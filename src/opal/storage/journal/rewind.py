"""Goes back through a journal, by playing its commands again from the snapshots before them."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opal.engine.actions import Command
from opal.engine.game import Game, PastCommand
from opal.storage import summaries
from opal.storage.codec import CODEC
from opal.storage.journal import fingerprint, play_log
from opal.storage.journal.checkpoints import CheckpointReader
from opal.storage.journal.migrations import SNAPSHOT, SUMMARY
from opal.storage.journal.play_log import LogEntry
from opal.storage.journal.records import JournalContents, JournalRecord
from opal.storage.journal.restore import end_of_checkpoint

_MOST_STRETCHES = 6  # A game of many short sittings has many, and each takes a while to load.


class _Stretch(NamedTuple):
    """A snapshot, and the play that follows it."""

    snapshot: JournalRecord
    turn: int
    steps: list[LogEntry]


def _stretches(journal: Sequence[JournalRecord]) -> Iterator[_Stretch]:
    """Yields the stretches of a journal, from the latest back."""
    last_end = None
    for index in reversed(range(len(journal) - 1)):
        record, following = journal[index], journal[index + 1]
        if (record.kind, following.kind) != (SNAPSHOT, SUMMARY):
            continue
        if (end := end_of_checkpoint(journal, index)) != last_end:  # Or else it is the other copy.
            last_end = end
            with contextlib.suppress(ValueError):
                played = [step for _, step in play_log.read_stream(journal, end + 1)]
                yield _Stretch(record, summaries.read(following).turn, played)


def _moments(game: Game, played: Sequence[LogEntry]) -> list[PastCommand]:
    """Plays steps for as long as today's rules give what they once gave."""
    moments, certain = list[PastCommand](), 0
    for step in played:
        for plain in step.commands:
            before, command = game.fork(), CODEC.decode(Command, plain)
            moments.append(PastCommand(before, command, game.play(command), game.world.turn))
        if not fingerprint.agrees(game, step.check):
            return moments[:certain]
        certain = len(moments) if step.check else certain
    return moments


def last_moments(contents: JournalContents, turn: int, count: int) -> list[PastCommand]:
    """Returns the last commands that were played before a turn was over, as far as they can be."""
    reader, found = CheckpointReader(contents.records), list[PastCommand]()
    stretches = (each for each in _stretches(contents.records) if each.turn <= turn)
    played = (each for each in stretches if any(step.commands for step in each.steps))
    for _, stretch in zip(range(_MOST_STRETCHES), played, strict=False):
        with contextlib.suppress(ValueError):
            moments = _moments(reader.game_at(stretch.snapshot), stretch.steps)
            found[:0] = [each for each in moments if each.before.world.turn <= turn]
        if len(found) >= count:
            break
    return found[-count:]


def game_at_turn(contents: JournalContents, turn: int) -> Game:
    """Returns the game at a turn, or as near before it as can be had. Raises ValueError.

    It is never one that has ended.
    """
    reader, stretches = CheckpointReader(contents.records), [*_stretches(contents.records)]
    for stretch in [each for each in stretches if each.turn <= turn] or stretches[-1:]:
        with contextlib.suppress(ValueError):
            start = reader.game_at(stretch.snapshot)
            games = [start, *(each.before for each in _moments(start.fork(), stretch.steps))]
            if not start.outcome:
                early = (game for game in games if game.world.turn <= turn)
                return max(early, key=lambda game: game.world.turn, default=start)
    raise ValueError("holds no turn that can be played from")
