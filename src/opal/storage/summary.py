"""The summary of a game, which is small enough to be read for each game in a list."""

from dataclasses import dataclass

from opal.content.model.pack import Content, Source
from opal.content.pack_paths import bundled_packs
from opal.engine.events import Outcome, StandIn
from opal.engine.game import Game
from opal.engine.model.run_record import RunKind
from opal.engine.name_forms import the, the_cause

_MAX_TEXT = 200


@dataclass(frozen=True)
class Summary:
    """The facts about one game that a list of games shows."""

    game: str
    seed: str
    turn: int
    depth: int
    score: int
    won: bool | None  # None while the game runs.
    foe: str  # The boss that died, or what killed the player. Empty after any other win.
    checksum: str  # At a clean exit, the one that a save of this moment would have.
    run_kind: RunKind = RunKind.USUAL
    edition: str = ""  # A checksum of its files, unless they are just those of a bundled pack.
    the_foe: str = ""  # As it stands in a sentence, such as `the pit rat`.
    verbatim: bool = False  # The foe is the text of a LOSE step, and so no killer.
    player: str = ""  # The name of the PLAYER. It is empty before version 4.
    mode: str = ""  # Empty if its pack had no modes.
    usual_mode: bool = True  # That was the pack's first, or there was none.

    @property
    def ended(self) -> bool:
        return self.won is not None


def summarise(game: Game, checksum: str = "") -> Summary:
    """Returns the summary of a game as it is now."""
    view, outcome = game.view, game.outcome
    foe, the_foe = _foe_names(view.content, outcome)
    return Summary(
        game=view.content.game.name[:_MAX_TEXT],
        seed=game.seed[:_MAX_TEXT],
        turn=view.turn,
        depth=view.depth,
        score=view.score,
        won=outcome.won if outcome else None,
        foe=foe[:_MAX_TEXT],
        the_foe=the_foe[:_MAX_TEXT],
        verbatim=outcome is not None and outcome.verbatim,
        checksum=checksum,
        run_kind=game.world.run_kind,
        edition=_edition(view.content.source),
        player=view.stats.base.template.name[:_MAX_TEXT],
        mode=game.mode[:_MAX_TEXT],
        usual_mode=not view.content.mode_name,
    )


def _edition(source: Source | None) -> str:
    if source is None:
        return ""
    is_bundled = not source.pack or source.pack.casefold() in bundled_packs()
    has_loose_files = source.npc_desc or source.obj_desc
    return "" if is_bundled and not has_loose_files else f"{source.checksum:08x}"


def _foe_names(content: Content, outcome: Outcome | None) -> tuple[str, str]:
    """Returns the name of the boss or the killer, both bare and as it stands in a sentence."""
    if outcome is None:
        return "", ""
    if outcome.verbatim:
        return outcome.cause, outcome.cause
    foe = outcome.npc
    rules = [each.name for each in (content.game, *content.counters)]
    if isinstance(foe, StandIn) and not outcome.won and foe.name in rules:
        return foe.name, ""  # A counter or the game's own trigger is no killer.
    if isinstance(foe, StandIn):
        return ("", "") if outcome.won else (foe.name, the_cause(content, foe.name))
    return foe.name, the(foe)
