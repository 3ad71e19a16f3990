"""A TEST entry: a drawn floor, a player, and a script of things to do and to expect."""

from dataclasses import dataclass
from enum import StrEnum

from opal.content.model.steps import Step
from opal.content.model.templates import LegendLine, NamedTemplate, Quantity

HP = "HP"  # A test sets it and asks about it, as if it were a counter.
MAX_TURNS = 10_000  # For which a test may run on one seed.


@dataclass(frozen=True)
class Play:
    """A PLAY line: a command, to be played some times."""

    verb: str  # MOVE, or a keyword of the grammar's rule `play`.
    direction: str = ""
    times: int = 1
    name: str = ""  # Of an object, a skill or a choice.
    at: str = ""  # A symbol of the map.

    def __str__(self) -> str:
        verb = "" if self.verb == "MOVE" else self.verb.lower()
        times = str(self.times) if self.times > 1 else ""
        words = [verb, self.direction.lower(), times, self.name, self.at and f"AT {self.at}"]
        return " ".join(filter(None, words))


@dataclass(frozen=True)
class Do:
    """A DO line: a step that the player takes, in no time."""

    step: Step
    at: str = ""

    def __str__(self) -> str:
        return f"{self.step} AT {self.at}" if self.at else str(self.step)


class Fact(StrEnum):
    """A kind of thing that a test can expect. Each but the first two is its own keyword."""

    STATUS = "STATUS"
    COUNTER = "COUNTER"
    AT = "AT"
    CARRIES = "CARRIES"
    DEAD = "DEAD"
    IN = "IN"
    SAID = "SAID"
    WON = "WON"


@dataclass(frozen=True)
class Expect:
    """An EXPECT line: a fact about the player, or about whatever started at a symbol."""

    fact: Fact
    name: str = ""  # Of an entry; the text after SAID; or the symbol after AT.
    symbol: str = ""
    negated: bool = False
    sometimes: bool = False
    comparison: str = ""  # ABOVE, BELOW or IS, for a counter.
    number: int = 0
    is_share: bool = False  # The number is a percentage of maximum HP.

    def __str__(self) -> str:
        keyword = "" if self.fact in (Fact.STATUS, Fact.COUNTER) else self.fact
        number = f"{self.number}%" if self.is_share else str(self.number)
        words = ["SOMETIMES" if self.sometimes else "", self.symbol, "NOT" if self.negated else ""]
        words += [keyword, self.name, self.comparison and f"{self.comparison} {number}"]
        return " ".join(filter(None, words))


ScriptLine = Play | Do | Expect


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class PackTest(NamedTemplate):
    """A test of a pack's entries. It is no part of the game."""

    rows: tuple[str, ...]
    legend: tuple[LegendLine, ...] = ()
    character: str = ""
    mode: str = ""
    wear: tuple[str, ...] | None = None  # None leaves the player's own, here and in `carry`.
    carry: tuple[str, ...] | None = None
    accuracy: int | None = None  # In place of the player's own.
    has: tuple[Quantity, ...] = ()
    script: tuple[ScriptLine, ...] = ()
