"""How a game stands, in few enough words to list many games from."""

from dataclasses import dataclass

from opal.content.model.pack import Content, Source
from opal.content.pack_paths import bundled_packs
from opal.engine.english import the, the_cause
from opal.engine.events import Outcome, StandIn
from opal.engine.game import Game
from opal.engine.model.run_record import RunKind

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
    standing: RunKind = RunKind.USUAL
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
        standing=game.world.run_kind,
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
