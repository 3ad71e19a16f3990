"""The outcome of a game and its score, for the last screen and for the shell afterwards."""

from opal.content.model.pack import Content
from opal.core import text
from opal.core.english import capitalize, count_noun
from opal.engine.events import Outcome, StandIn
from opal.engine.knowledge.view import View
from opal.engine.name_forms import is_status, the, the_cause
from opal.terminal.frame import PLAIN, Line
from opal.ui import glyphs
from opal.ui.text.phrases import as_sentence, floor_name, is_rule
from opal.ui.text.wrap import flow, paragraphs


def _outcome_sentence(content: Content, outcome: Outcome) -> str:
    """Says how a game ended, as a sentence with no full stop."""
    if outcome.verbatim:
        return "You lost"
    if outcome.won and isinstance(outcome.npc, StandIn):
        return "You won"
    if outcome.won:
        return f"You killed {the(outcome.npc)}, and won"
    if not isinstance(outcome.npc, StandIn):
        return f"You were killed by {the(outcome.npc)}"
    name = outcome.npc.name
    if is_rule(content, name):
        return "You died"
    how = "died while" if is_status(content, name) else "were killed by"
    return f"You {how} {the_cause(content, name)}"


def ending_page(view: View, outcome: Outcome, columns: int) -> list[Line]:
    """Writes the last screen of a game, with its outcome and its score."""
    style = glyphs.VICTORY if outcome.won else glyphs.ALARM
    totals: list[tuple[str, int | str]] = [
        (text.clip(capitalize(view.content.game.floor), 12), view.depth),
        ("Turns", view.turn),
        ("Kills", view.kills),
        ("Score", view.score),
    ]
    if view.content.modes:
        totals.append(("Mode", view.content.mode.name))
    how = outcome.cause if outcome.verbatim else _outcome_sentence(view.content, outcome)
    headline = paragraphs(as_sentence(how), columns, style)
    epilogue = paragraphs(_epilogue(view, outcome), columns)
    figures = flow([(f"{name}  {value}  ", PLAIN) for name, value in totals], columns)
    return [*headline, *epilogue, *figures, []]


def _epilogue(view: View, outcome: Outcome) -> str:
    """Returns the game's own line for how it ended, if it has one."""
    return view.content.game.win if outcome.won else view.content.game.lose


def exit_summary(view: View, outcome: Outcome | None) -> list[str]:
    """Returns the lines to print on the terminal, after the game has left it."""
    how = _outcome_sentence(view.content, outcome) if outcome else "You quit"
    mode = f" ({view.content.mode_name})" if view.content.mode_name else ""
    return [
        f"{how} on {floor_name(view.content, view.depth)}{mode}.",
        *([as_sentence(outcome.cause)] if outcome and outcome.verbatim else []),
        *filter(None, [_epilogue(view, outcome) if outcome else ""]),
        f"{count_noun(view.turn, 'turn')}, {count_noun(view.kills, 'kill')}, score {view.score}.",
    ]
