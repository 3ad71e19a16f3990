"""All the games that have journals, and the best of them."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from opal.storage.files import SaveError
from opal.storage.journal import journal_folder, resume
from opal.storage.summary import Summary

_BEST = 10  # In each table.


class Listing(NamedTuple):
    """One game."""

    id: int
    summary: Summary
    played: datetime
    running: bool

    @property
    def state(self) -> str:
        if self.summary.won is None:
            return "running" if self.running else "unfinished"
        return "won" if self.summary.won else "died"

    @property
    def table(self) -> str:
        """The name under which it is ranked, which differs with each change to a pack's files."""
        edition = self.summary.edition
        return f"{self.summary.game}{f' with the files {edition}' * bool(edition)}"


def listings(on_fault: Callable[[SaveError], object] = lambda _: None) -> Iterator[Listing]:
    """Yields the games that can be read, the latest first."""
    for path in journal_folder.journals():
        try:
            summary = resume.summary_of(path)
        except SaveError as error:
            on_fault(error)
            continue
        played = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
        running = summary.won is None and journal_folder.in_use(path)
        yield Listing(int(path.stem), summary, played, running)


def best(games: Sequence[Listing]) -> dict[str, list[Listing]]:
    """Returns the ranked games that have ended with the highest scores, by their table."""
    tables: dict[str, list[Listing]] = {}
    for game in sorted(games, key=lambda game: -game.summary.score):
        if game.summary.won is not None and game.summary.standing.ranked:
            tables.setdefault(game.table, []).append(game)
    return {name: tables[name][:_BEST] for name in sorted(tables)}


def unranked(games: Sequence[Listing]) -> list[Listing]:
    """Returns the latest of the debug and practice games that have ended."""
    ended = (game for game in games if game.summary.won is not None)
    return [game for game in ended if not game.summary.standing.ranked][:_BEST]
