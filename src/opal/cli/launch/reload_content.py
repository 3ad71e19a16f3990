"""Reads the files of a running debug game again."""

from dataclasses import replace
from pathlib import Path

from opal import api
from opal.content.problems import Severity
from opal.core.errors import OpalError
from opal.engine.game import Game
from opal.engine.pack_reload import reloaded
from opal.ui.session import ReloadResult

_NO_FILES = "This game's entries came from no files that can be read again."


def reload_game(game: Game, skip_bad: bool) -> ReloadResult:
    """Returns the game as the files now have it, if they can be used, and all their problems."""
    if (source := game.world.content.source) is None:
        return ReloadResult(None, [_NO_FILES])
    result = api.read_content(source, skip_bad)
    problems = [problem for document in result.documents for problem in document.problems]
    problems.sort(key=lambda problem: problem.severity is not Severity.ERROR)
    lines = [str(replace(problem, path=Path(problem.path).name)) for problem in problems]
    try:
        new = Game.of(reloaded(game.world, result.require_content(skip_bad)))
    except OpalError as error:  # The files have errors, or else a floor can't be made.
        is_explained = result.has_errors and not skip_bad
        return ReloadResult(None, lines if is_explained else [str(error), *lines])
    if game.mode and new.mode.casefold() != game.mode.casefold():
        lines.insert(0, f"The files no longer have the mode {game.mode}, so this is the default.")
    return ReloadResult(new, lines)
