"""A game in a line, for lists of them."""

import re

from opal.core.text import counted, definite
from opal.engine.model.chronicle import Standing
from opal.storage.scores import Listing
from opal.terminal.frame import DIM, PLAIN, Line

_PARTICIPLE = re.compile(r"\w*[aeiouy]\w*(ed|ing)")


def _with_article(foe: str) -> str:
    """Puts `the` before a name, unless it looks like a proper name or a status such as `burning`.

    It has to guess, since a summary holds the name and not the entry.
    """
    return foe if foe[:1].isupper() or _PARTICIPLE.fullmatch(foe) else definite(foe)


def note(game: Listing) -> str:
    """Says how a game ended or stands, and of what sort it is unless that is the usual."""
    foe, standing = game.summary.foe, game.summary.standing
    fates = {
        "running": "in use",
        "won": f"killed {_with_article(foe)}" if foe else "won",
        "died": f"killed by {_with_article(foe)}",
    }
    sort = "" if standing is Standing.USUAL else f"({standing})"
    return " ".join(filter(None, (sort, fates.get(game.state))))


def where(game: Listing) -> str:
    """Says how far a game has come. A summary lacks the game's own word for a floor."""
    summary = game.summary
    return ", ".join(
        filter(None, (f"depth {summary.depth}", counted(summary.turn, "turn"), note(game)))
    )


def line(game: Listing) -> Line:
    """Gives a game's score, its day and how far it came."""
    return [
        (f"{game.summary.score:>6}", PLAIN),
        (f"  {game.played:%Y-%m-%d}  ", DIM),
        (where(game), PLAIN),
    ]
