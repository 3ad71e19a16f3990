"""A game in a line, for lists of them."""

from opal.core.english import count_noun
from opal.engine.model.run_record import RunKind
from opal.storage.scores import Listing
from opal.terminal.frame import DIM, PLAIN, Line


def fate(game: Listing) -> str:
    """Says how a game ended or stands, and of what sort it is unless that is the usual."""
    foe, standing = game.summary.the_foe, game.summary.standing
    fates = {
        "running": "in use",
        "won": f"killed {foe}" if foe else "won",
        "died": f"killed by {foe}",
    }
    sort = "" if standing is RunKind.USUAL else f"({standing})"
    return " ".join(filter(None, (sort, fates.get(game.state))))


def where(game: Listing) -> str:
    """Says how far a game has come. A summary lacks the game's own word for a floor."""
    summary = game.summary
    return ", ".join(
        filter(None, (f"depth {summary.depth}", count_noun(summary.turn, "turn"), fate(game)))
    )


def line(game: Listing) -> Line:
    """Gives a game's score, its day and how far it came."""
    return [
        (f"{game.summary.score:>6}", PLAIN),
        (f"  {game.played:%Y-%m-%d}  ", DIM),
        (where(game), PLAIN),
    ]
