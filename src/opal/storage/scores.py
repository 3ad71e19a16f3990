"""The list of games that have journals, and the tables of high scores."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from opal.storage.files import SaveError
from opal.storage.journal import journal_folder, resume
from opal.storage.summary import Summary

_TABLE_ROWS = 10


class Listing(NamedTuple):
    """One row in a list of games."""

    id: int
    summary: Summary
    played: datetime
    running: bool

    @property
    def state(self) -> str:
        if not self.summary.ended:
            return "running" if self.running else "unfinished"
        return "won" if self.summary.won else "died"

    @property
    def table(self) -> str:
        """The name of its table of scores, which differs by mode, and with a pack's files."""
        summary = self.summary
        name = summary.game if summary.usual_mode else f"{summary.game} ({summary.mode})"
        return f"{name} with the files {summary.edition}" if summary.edition else name


def listings(on_fault: Callable[[SaveError], object] = lambda _: None) -> Iterator[Listing]:
    """Yields the games that can be read, the latest first."""
    for path in journal_folder.journals():
        try:
            summary = resume.summary_of(path)
        except SaveError as error:
            on_fault(error)
            continue
        played = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
        running = not summary.ended and journal_folder.in_use(path)
        yield Listing(int(path.stem), summary, played, running)


def best(games: Sequence[Listing]) -> dict[str, list[Listing]]:
    """Returns the ranked games that have ended with the highest scores, by their table."""
    tables: dict[str, list[Listing]] = {}
    for game in sorted(games, key=lambda game: -game.summary.score):
        if game.summary.ended and game.summary.run_kind.ranked:
            tables.setdefault(game.table, []).append(game)
    return {name: tables[name][:_TABLE_ROWS] for name in sorted(tables)}


def unranked(games: Sequence[Listing]) -> list[Listing]:
    """Returns the latest of the debug and practice games that have ended."""
    ended = (game for game in games if game.summary.ended)
    return [game for game in ended if not game.summary.run_kind.ranked][:_TABLE_ROWS]
