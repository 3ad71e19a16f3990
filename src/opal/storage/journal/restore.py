"""Works out the latest state of a game that its journal makes certain, and what is lost."""

import contextlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from opal.engine.actions import Command
from opal.engine.game import Game
from opal.storage import fingerprint
from opal.storage.codec import CODEC
from opal.storage.journal import checkpoints, play_log
from opal.storage.journal.checkpoints import CheckpointReader
from opal.storage.journal.migrations import SNAPSHOT, SUMMARY
from opal.storage.journal.play_log import Gap, LogEntry
from opal.storage.journal.records import JournalContents, JournalRecord


class RestoredGame(NamedTuple):
    """The game that a journal gives, and how much of the journal led to it."""

    game: Game
    length: int  # The bytes of the journal that lead to the game. Any others are of no use.
    reader: CheckpointReader  # Of the journal. It has the content, which is slow to decode.
    loss: str  # A sentence or two for the player, unless the journal is sound.


def restore_game(contents: JournalContents) -> RestoredGame:
    """Loads the latest whole snapshot, and plays the log as far as it agrees. Raises ValueError."""
    journal, reader = contents.records, CheckpointReader(contents.records)
    index, game = _latest_snapshot(journal, reader)
    last = checkpoints.end_of_checkpoint(journal, index)
    entries = play_log.read_stream(journal, last + 1)
    agreed = replay_log(game, entries, game.play)
    diverged = agreed < len(entries)
    if diverged:  # The game has gone too far, and can't go back.
        game = reader.game_at(journal[index])
        replay_log(game, entries[:agreed], game.play)
    game.world.old_rules = False  # Play goes on by today's rules.
    length = journal[last + agreed].end
    if length < contents.size:
        loss = _describe_lost_turns(journal, length, game.view.turn, diverged)
    else:
        loss = _describe_lost_screens(contents) if contents.damaged else ""
    return RestoredGame(game, length, reader, loss)


def replay_log(game: Game, entries: Sequence[LogEntry], play: Callable[[Command], object]) -> int:
    """Hands `play` the logged commands until the game fails a check. Counts the entries that held.

    Commands may stand an entry before their check, and then they stand or fall with it.
    """
    agreed, unchecked = 0, False
    for count, entry in enumerate(entries, 1):
        try:
            commands = [CODEC.decode(Command, command) for command in entry.commands]
        except ValueError:
            return agreed
        for command in commands:
            play(command)
        if not fingerprint.agrees(game, entry.check):
            return agreed
        unchecked = not entry.check and (unchecked or bool(commands))
        if not unchecked:
            agreed = count
    return len(entries)


def _latest_snapshot(
    journal: Sequence[JournalRecord], reader: CheckpointReader
) -> tuple[int, Game]:
    faults = []
    for index in reversed(range(len(journal))):
        if journal[index].kind == SNAPSHOT:
            try:
                return index, reader.game_at(journal[index])
            except checkpoints.NewerVersionError:
                raise
            except ValueError as error:
                faults.append(f"holds an impossible game: {error}")
    raise ValueError(faults[0] if faults else "is cut short or damaged before its first turn")


def _describe_lost_turns(
    journal: Sequence[JournalRecord], length: int, turn: int, diverged: bool
) -> str:
    turns = [turn]
    for index, record in enumerate(journal):
        turns += [entry.turn for entry in play_log.read_stream(journal, index)]
        if record.kind == SUMMARY and record.end > length:
            with contextlib.suppress(ValueError):
                turns.append(checkpoints.read_summary(record).turn)
    cause = "The rules have changed" if diverged else "The journal is damaged"
    lost = f"the play up to turn {max(turns)}" if max(turns) > turn else "any later play"
    return f"{cause}, so this is turn {turn}, and {lost} is lost."


def _describe_lost_screens(contents: JournalContents) -> str:
    first, *others = (each for each in play_log.read_all(contents) if isinstance(each, Gap))
    where = f"{first} and later" if others else str(first)
    return f"The journal is damaged {where}. Its replay has a gap, but no play is lost."
