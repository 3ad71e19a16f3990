"""Reads an old game back from its journal."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from opal.engine.game import Game, Moment
from opal.storage import journal_folder, records, recovery, retracing
from opal.storage.rebuilding import rebuild
from opal.ui.modes.session import MOST_MOMENTS

COLUMNS = 76  # Of a story or a verdict, as it is printed.


@contextlib.contextmanager
def opened(path: Path) -> Iterator[records.Contents]:
    """Gives a journal's records, and turns any fault found in them into a SaveError."""
    with recovery.explained(path):
        yield records.read_all(path.read_bytes())


def read(id: int) -> tuple[Game, list[Moment]]:
    """Returns a game as it last stood, and its last moments. Raises SaveError."""
    with opened(journal_folder.path_of(id)) as contents:
        game = rebuild(contents).game
        return game, retracing.last_moments(contents, game.view.turn, MOST_MOMENTS)


def game_at(id: int, turn: int) -> Game:
    """Returns a game as it stood at a turn, or as near before it as can be had."""
    with opened(journal_folder.path_of(id)) as contents:
        return retracing.game_by(contents, turn)
