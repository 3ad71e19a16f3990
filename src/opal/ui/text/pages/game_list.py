"""One-line summaries of stored games, for the title screen and `opal games`."""

from opal.core.english import count_noun
from opal.engine.model.run_record import RunKind
from opal.storage.scores import Listing
from opal.terminal.frame import DIM, PLAIN, Line


def fate(game: Listing) -> str:
    """Says how a game ended or stands, and its mode and kind unless they are the usual ones."""
    foe, kind = game.summary.the_foe, game.summary.run_kind
    fates = {
        "running": "in use",
        "won": f"killed {foe}" if foe else "won",
        "died": f"killed by {foe}" if foe and not game.summary.verbatim else foe or "died",
    }
    notes = [] if kind is RunKind.USUAL else [str(kind)]
    if not game.summary.usual_mode and not (game.summary.ended and kind.ranked):
        notes.insert(0, game.summary.mode)  # A ranked game stands in its mode's own table.
    label = f"({', '.join(notes)})" if notes else ""
    return " ".join(filter(None, (label, fates.get(game.state))))


def progress(game: Listing) -> str:
    """Says how far a game has come. A summary lacks the game's own word for a floor."""
    turns = count_noun(game.summary.turn, "turn")
    return ", ".join(filter(None, (f"depth {game.summary.depth}", turns, fate(game))))


def score_line(game: Listing) -> Line:
    """Gives a game's score, its day and how far it came."""
    return [
        (f"{game.summary.score:>6}", PLAIN),
        (f"  {game.played:%Y-%m-%d}  ", DIM),
        (progress(game), PLAIN),
    ]
