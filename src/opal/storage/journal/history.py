"""Reads an old game back from its journal."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from opal.engine.game import Game, PastCommand
from opal.storage.journal import journal_folder, records, resume, rewind
from opal.storage.journal.restore import restore_game


@contextlib.contextmanager
def open_journal(path: Path) -> Iterator[records.JournalContents]:
    """Gives a journal's records, and turns any damage found in them into a SaveError."""
    with resume.journal_errors(path):
        yield records.read_all(path.read_bytes())


def last_state(game_id: int) -> tuple[Game, list[PastCommand]]:
    """Returns a game as it last stood, and its last commands. Raises SaveError."""
    with open_journal(journal_folder.path_of(game_id)) as contents:
        game, _, reader, _ = restore_game(contents)
        return game, rewind.last_commands(contents, game.view.turn, reader=reader)


def game_at(path: Path, turn: int) -> Game:
    """Returns a journal's game as it stood at a turn, or as near before it as can be had."""
    with open_journal(path) as contents:
        return rewind.game_at_turn(contents, turn)
