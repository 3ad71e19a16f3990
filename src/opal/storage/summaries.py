"""How a game stood, in a record that is small enough to list many games from."""

import contextlib
import os
from dataclasses import dataclass
from pathlib import Path

from opal.engine.events import Outcome, StandIn
from opal.engine.game import Game
from opal.storage import records
from opal.storage.codec import Codec
from opal.storage.migrations import SUMMARY

_TAIL = 4096  # Bytes: more than any summary takes.
_LONGEST_TEXT = 200


@dataclass(frozen=True, slots=True)
class Summary:
    game: str
    seed: str
    turn: int
    depth: int
    score: int
    won: bool | None  # None while the game runs.
    foe: str  # The boss that died, or what killed the player. Empty after any other win.
    checksum: str  # At a clean exit, the one that a save of this moment would have.


def summarise(game: Game, checksum: str = "") -> Summary:
    """Says how a game stands."""
    view, outcome = game.view, game.outcome
    return Summary(
        game=view.content.game.name[:_LONGEST_TEXT],
        seed=game.seed[:_LONGEST_TEXT],
        turn=view.turn,
        depth=view.depth,
        score=view.score,
        won=outcome.won if outcome else None,
        foe=_foe(outcome)[:_LONGEST_TEXT] if outcome else "",
        checksum=checksum,
    )


def _foe(outcome: Outcome) -> str:
    return "" if outcome.won and isinstance(outcome.npc, StandIn) else outcome.npc.name


def entry(summary: Summary) -> records.Entry:
    """Encodes a summary as a record."""
    return records.entry(SUMMARY, Codec().encode(Summary, summary))


def read(record: records.Record) -> Summary:
    """Decodes a summary of any version. Raises ValueError."""
    summary: Summary = Codec().decode(Summary, records.value_of(record))
    return summary


def game_in(contents: records.Contents) -> str:
    """Returns the name of a journal's game, from the first summary that can be read."""
    for record in contents.records:
        if record.kind == SUMMARY:
            with contextlib.suppress(ValueError):
                return read(record).game
    return "opal"


def closing(path: Path) -> Summary | None:
    """Returns the summary that a journal ends with, if any, reading only the end of the file."""
    with contextlib.suppress(OSError, ValueError), path.open("rb") as file:
        size = file.seek(0, os.SEEK_END)
        start = file.seek(max(0, size - _TAIL))
        for record in records.unpack(file.read(size - start), start):
            if record.kind == SUMMARY and record.end == size:
                return read(record)
    return None
