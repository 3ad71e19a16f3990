"""The trace: a record for authors of why each trigger fired or didn't. No rule reads it."""

from collections import deque
from dataclasses import dataclass, field

from opal.content.model.steps import Trigger
from opal.content.model.templates import NamedTemplate

MAX_TRACE_LINES = 20_000


@dataclass(slots=True)
class TraceLine:
    """One thing that happened, with the entry and the trigger whose doing it was, if any."""

    turn: int
    depth: int  # How many steps it lies within.
    text: str
    owner: NamedTemplate | None = None
    trigger: Trigger | None = None


@dataclass(slots=True)
class Trace:
    """The latest lines of a game's trace."""

    lines: deque[TraceLine] = field(default_factory=lambda: deque(maxlen=MAX_TRACE_LINES))
    depth: int = 0  # Of the steps that are being applied.
