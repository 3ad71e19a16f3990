"""Reads an old game back from its journal."""

from opal.engine.game import Game, Moment
from opal.storage import journal_folder, records, recovery, retracing
from opal.storage.rebuilding import rebuild
from opal.ui.modes.session import MOST_MOMENTS

COLUMNS = 76  # Of what is printed about one.


def read(id: int) -> tuple[Game, list[Moment]]:
    """Returns a game as it last stood, and its last moments. Raises SaveError."""
    with recovery.explained(path := journal_folder.path_of(id)):
        contents = records.read_all(path.read_bytes())
        game = rebuild(contents).game
        return game, retracing.last_moments(contents, game.view.turn, MOST_MOMENTS)


def game_at(id: int, turn: int) -> Game:
    """Returns a game as it stood at a turn, or as near before it as can be had."""
    with recovery.explained(path := journal_folder.path_of(id)):
        return retracing.game_by(records.read_all(path.read_bytes()), turn)
