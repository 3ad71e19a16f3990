"""Goes back to earlier turns, by playing a journal's commands again from the checkpoint before."""

import contextlib
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from opal.engine.actions import Command
from opal.engine.game import MAX_PAST_COMMANDS, Game, PastCommand
from opal.storage.journal import checkpoints, play_log
from opal.storage.journal.checkpoints import CheckpointReader
from opal.storage.journal.migrations import SNAPSHOT, SUMMARY
from opal.storage.journal.play_log import LogEntry
from opal.storage.journal.records import JournalContents, JournalRecord
from opal.storage.journal.restore import replay_log

_MAX_SEGMENTS = 6  # A game of many short spells of play has many, and each takes a while to load.


class _Segment(NamedTuple):
    """A snapshot, and the play that follows it."""

    snapshot: JournalRecord
    turn: int
    entries: list[LogEntry]


def last_commands(
    contents: JournalContents,
    turn: int,
    count: int = MAX_PAST_COMMANDS,
    reader: CheckpointReader | None = None,
) -> list[PastCommand]:
    """Returns the last commands that were played before a turn was over, as far as they can be."""
    reader, found = reader or CheckpointReader(contents.records), list[PastCommand]()
    segments = (
        segment
        for segment in _segments(contents.records)
        if segment.turn <= turn and any(entry.commands for entry in segment.entries)
    )
    for segment in islice(segments, _MAX_SEGMENTS):
        with contextlib.suppress(ValueError):
            played = _play_again(reader.game_at(segment.snapshot), segment.entries)
            found[:0] = [each for each in played if each.before.world.turn <= turn]
        if len(found) >= count:
            break
    return found[-count:]


def game_at_turn(contents: JournalContents, turn: int) -> Game:
    """Returns the game at a turn, or as near before it as can be had. Raises ValueError.

    The game is never one that has ended.
    """
    reader, segments = CheckpointReader(contents.records), [*_segments(contents.records)]
    for segment in [each for each in segments if each.turn <= turn] or segments[-1:]:
        with contextlib.suppress(ValueError):
            start = reader.game_at(segment.snapshot)
            if not start.outcome:
                later = (each.before for each in _play_again(start.fork(), segment.entries))
                games = (game for game in (start, *later) if game.world.turn <= turn)
                return max(games, key=lambda game: game.world.turn, default=start)
    raise ValueError("holds no turn that can be played from")


def _segments(journal: Sequence[JournalRecord]) -> Iterator[_Segment]:
    """Yields the segments of a journal, from the latest back."""
    last_end = None
    for index in reversed(range(len(journal) - 1)):
        snapshot, summary = journal[index], journal[index + 1]
        if (snapshot.kind, summary.kind) != (SNAPSHOT, SUMMARY):
            continue
        end = checkpoints.end_of_checkpoint(journal, index)
        if end != last_end:  # Or else this is the checkpoint's other copy.
            last_end = end
            with contextlib.suppress(ValueError):
                turn = checkpoints.read_summary(summary).turn
                yield _Segment(snapshot, turn, play_log.read_stream(journal, end + 1))


def _play_again(game: Game, entries: Sequence[LogEntry]) -> list[PastCommand]:
    """Plays a log for as long as today's rules give what they once gave."""
    played: list[PastCommand] = []

    def play(command: Command) -> None:
        played.append(PastCommand(game.fork(), command, game.play(command), game.world.turn))

    agreed = replay_log(game, entries, play)
    return played[: sum(len(entry.commands) for entry in entries[:agreed])]
