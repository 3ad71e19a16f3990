"""How a game stood, in a record that is small enough to list many games from."""

import contextlib
import os
from dataclasses import dataclass
from pathlib import Path

from opal.content.finding import bundled_packs
from opal.content.pack import Content, Source
from opal.engine.events import Outcome, StandIn
from opal.engine.game import Game
from opal.engine.model.chronicle import Standing
from opal.engine.steps.voice import the, the_cause
from opal.storage import records
from opal.storage.codec import CODEC
from opal.storage.migrations import SUMMARY

_TAIL = 4096  # Bytes: more than any summary takes.
_LONGEST_TEXT = 200


@dataclass(frozen=True, slots=True)
class Summary:
    """What a list of games needs to know about one."""

    game: str
    seed: str
    turn: int
    depth: int
    score: int
    won: bool | None  # None while the game runs.
    foe: str  # The boss that died, or what killed the player. Empty after any other win.
    checksum: str  # At a clean exit, the one that a save of this moment would have.
    standing: Standing = Standing.USUAL
    edition: str = ""  # A checksum of its files, unless they are just those of a bundled pack.
    the_foe: str = ""  # As it stands in a sentence, such as `the pit rat`.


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
        the_foe=_the_foe(view.content, outcome) if outcome and _foe(outcome) else "",
        checksum=checksum,
        standing=game.world.standing,
        edition=_edition(view.content.source),
    )


def _edition(source: Source | None) -> str:
    if source is None:
        return ""
    is_bundled = not source.pack or source.pack.casefold() in bundled_packs()
    return (
        "" if is_bundled and not (source.npc_desc or source.obj_desc) else f"{source.checksum:08x}"
    )


def _foe(outcome: Outcome) -> str:
    return "" if outcome.won and isinstance(outcome.npc, StandIn) else outcome.npc.name


def _the_foe(content: Content, outcome: Outcome) -> str:
    foe = outcome.npc
    return the_cause(content, foe.name) if isinstance(foe, StandIn) else the(foe)


def entry(summary: Summary) -> records.Entry:
    """Encodes a summary as a record."""
    return records.entry(SUMMARY, CODEC.encode(Summary, summary))


def read(record: records.Record) -> Summary:
    """Decodes a summary of any version. Raises ValueError."""
    summary: Summary = CODEC.decode(Summary, records.value_of(record))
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
