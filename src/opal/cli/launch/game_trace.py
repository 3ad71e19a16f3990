"""The trace of a debug game, with the places in its files from which the lines come."""

from opal import api
from opal.content.load.source_map import SourceMap
from opal.engine.game import Game
from opal.engine.model.trace import Trace
from opal.ui.text.pages.trace import trace_lines

_MAX_LINES = 2000  # On the screen, which wraps them all when it opens.


class GameTrace:
    """Traces one game after another, and writes the lines with their places in the files."""

    def __init__(self) -> None:
        self._trace = Trace()
        self._sources = SourceMap(None)

    def follow(self, game: Game) -> None:
        """Starts afresh on a game. Its files are read now, before an edit can move their lines."""
        source = game.world.content.source
        self._sources = SourceMap(api.read_content(source, skip_bad=True).stack if source else None)
        game.world.trace = self._trace = Trace()

    def lines(self) -> list[str]:
        """Returns the latest lines."""
        return trace_lines([*self._trace.lines][-_MAX_LINES:], self._sources)
