"""Works out the latest moment of a game that its journal makes certain, and what is lost."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from opal.engine.actions import Command
from opal.engine.game import Game
from opal.storage import summaries
from opal.storage.codec import CODEC
from opal.storage.journal import fingerprint, play_log
from opal.storage.journal.checkpoints import CheckpointReader, NewerError
from opal.storage.journal.migrations import SNAPSHOT, STEP, SUMMARY
from opal.storage.journal.play_log import Gap, LogEntry
from opal.storage.journal.records import JournalContents, JournalRecord


class RestoredGame(NamedTuple):
    """The game that a journal gives, and how much of the journal led to it."""

    game: Game
    length: int  # The bytes of the journal that lead to it. Any others are of no use.
    stored: dict[int, bytes]  # For a `CheckpointWriter` that goes on from there.
    loss: str  # A sentence or two for the player, unless the journal is sound.


def restore_game(contents: JournalContents) -> RestoredGame:
    """Loads the latest whole snapshot, and plays the steps that agree. Raises ValueError."""
    journal, reader = contents.records, CheckpointReader(contents.records)
    index, game = _latest_snapshot(journal, reader)
    last = end_of_checkpoint(journal, index)
    following = [*play_log.read_stream(journal, last + 1)]
    played = _play(game, [step for _, step in following])
    diverged = played < len(following)
    if diverged:  # The game has gone one step too far, and can't go back.
        game = reader.game_at(journal[index])
        _play(game, [step for _, step in following[:played]])
    game.world.old_rules = False  # Play goes on by today's rules.
    length = journal[last + played].end
    if length < contents.size:
        loss = _lost_turns(contents, length, game.view.turn, diverged)
    else:
        loss = _lost_screens(contents) if contents.damaged else ""
    return RestoredGame(game, length, reader.stored_before(length), loss)


def _latest_snapshot(
    journal: Sequence[JournalRecord], reader: CheckpointReader
) -> tuple[int, Game]:
    faults = []
    for index in reversed(range(len(journal))):
        if journal[index].kind == SNAPSHOT:
            try:
                return index, reader.game_at(journal[index])
            except NewerError:
                raise
            except ValueError as error:
                faults.append(f"holds an impossible game: {error}")
    raise ValueError(faults[0] if faults else "is cut short or damaged before its first turn")


def end_of_checkpoint(journal: Sequence[JournalRecord], index: int) -> int:
    """Returns the index of the last record of the checkpoint that has a snapshot at `index`."""
    seen: dict[str, bytes] = {}
    for later in range(index, len(journal)):
        kind, payload = journal[later].kind, journal[later].payload
        another = kind in (SNAPSHOT, SUMMARY) and seen.setdefault(kind, payload) != payload
        if another or kind == STEP:
            return later - 1
    return len(journal) - 1


def _play(game: Game, following: Sequence[LogEntry]) -> int:
    """Plays steps until one doesn't give what it once gave, and returns how many did.

    Commands may stand a step before their check, and then they stand or fall with it.
    """
    agreed, unchecked = 0, False
    for played, step in enumerate(following, 1):
        try:
            commands = [CODEC.decode(Command, command) for command in step.commands]
        except ValueError:
            return agreed
        for command in commands:
            game.play(command)
        if not fingerprint.agrees(game, step.check):
            return agreed
        unchecked = not step.check and (unchecked or bool(commands))
        agreed = agreed if unchecked else played
    return len(following)


def _lost_turns(contents: JournalContents, length: int, turn: int, diverged: bool) -> str:
    reached = turn
    for index, record in enumerate(contents.records):
        if record.kind == SUMMARY and record.end > length:
            with contextlib.suppress(ValueError):
                reached = max(reached, summaries.read(record).turn)
        for _, step in play_log.read_stream(contents.records, index):
            reached = max(reached, step.turn)
    cause = "The rules have changed" if diverged else "The journal is damaged"
    if reached == turn:
        return f"{cause}, so this is turn {turn}, and any later play is lost."
    return f"{cause}, so this is turn {turn}, and the play up to turn {reached} is lost."


def _lost_screens(contents: JournalContents) -> str:
    first, *others = (each for each in play_log.read_all(contents) if isinstance(each, Gap))
    where = f"{first} and later" if others else str(first)
    return f"The journal is damaged {where}. Its replay has a gap, but no play is lost."
