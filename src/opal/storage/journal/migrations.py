"""The kinds of value in a journal, and how each is brought up to date from an older version.

A change of format appends one migration to `MIGRATIONS`. A migration maps each kind that changes to
a function from its old plain value to its new one. The game inside the content, floor and snapshot
records has a version of its own, whose migrations are in `opal.storage.save.migrations`.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

from opal.core.english import with_the

HEADER = "opal-journal"
CONTENT = "content"
FLOOR = "floor"
SNAPSHOT = "snapshot"
SUMMARY = "summary"
LOG = "step"
COMMAND = "command"  # Not a record, but each `[name, fields]` in an entry of the log.

# Version 1 numbered a style as eight times its place here, plus a bit for each attribute.
_NUMBERED_COLORS = (
    *("", "BLACK", "BLUE", "BROWN", "CYAN", "GRAY", "GREEN"),
    *("MAGENTA", "ORANGE", "PINK", "PURPLE", "RED", "WHITE", "YELLOW"),
)
_NUMBERED_STYLES = [
    " ".join(filter(None, (color, bold, dim, reverse)))
    for color in _NUMBERED_COLORS
    for reverse in ("", "reverse")
    for dim in ("", "dim")
    for bold in ("", "bold")
]


def _name_snapshot_fields(old: Any) -> Any:
    version, game, saved_as = old
    return {"version": version, "game": game, "saved_as": saved_as, "floors": 0, "parts": None}


def _name_log_fields(old: Any) -> Any:
    commands, (turn, depth, score, hp, cell), pause, screen = old
    if screen is not None:
        size, cursor, places, numbers, text = screen
        styles = [_NUMBERED_STYLES[number] for number in numbers]
        screen = {"size": size, "cursor": cursor, "places": places, "styles": styles, "text": text}
    check = {"turn": turn, "depth": depth, "score": score, "hp": hp, "cell": cell}
    check = check if commands else {}
    return {"commands": commands, "check": check, "turn": turn, "pause": pause, "screen": screen}


def _add_the_foe(old: Any) -> Any:
    """Adds the foe's article, unless it seems a proper name, or a status such as `burning`."""
    foe = old["foe"]
    is_bare = not foe or foe[0].isupper() or re.fullmatch(r"\w*[aeiouy]\w*(ed|ing)", foe)
    return {**old, "the_foe": foe if is_bare else with_the(foe)}


# The first turns version 1 into 2, which was never released, and is only a stage on the way to 3.
MIGRATIONS: list[Mapping[str, Callable[[Any], Any]]] = [
    {
        HEADER: lambda version: {"version": version},
        SNAPSHOT: _name_snapshot_fields,
        LOG: _name_log_fields,
    },
    {SUMMARY: lambda old: {**old, "game": "opal classic"}},
    {SUMMARY: _add_the_foe},
]


def latest_version() -> int:
    """Returns the version in which journals are written."""
    return 1 + len(MIGRATIONS)


def migrate(kind: str, value: Any, version: int) -> Any:
    """Returns a value of some version as the latest would hold it. Raises ValueError."""
    try:
        for migration in MIGRATIONS[version - 1 :]:
            if kind in migration:
                value = migration[kind](value)
    except (LookupError, TypeError, ValueError) as error:
        raise ValueError(f"a {kind} is not in the layout of version {version}") from error
    return value
