"""Steps and triggers as a pack writes them. What each step does is in `opal.engine.steps`."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from opal.content.model.vocabulary import TWO_ACTOR_EVENTS, TileTriggerEvent, TriggerEvent
from opal.core.dice import Dice
from opal.core.errors import require

MAX_PERCENT = 1000
EVENTS = (*TriggerEvent, *TileTriggerEvent)


class StepSyntax(NamedTuple):
    """What follows the word of a step, and where the step can work.

    `pattern` has at most a number and then a name, each in brackets if it may be left out. The
    number is `amount`, which may be a percentage of maximum HP, or else `n`, `dice` or `turns`.
    The name is `status`, `npc`, `object`, `effect`, `tile`, `element`, `name` (of an NPC, an object
    or a tile) or `text`.
    """

    pattern: str
    example: str = ""
    needs_actor: bool = False  # It needs someone alive to fall on.
    needs_other: bool = False  # It means nothing if it falls on its own user.

    @property
    def number_kind(self) -> str:
        """The word for its number, without brackets, or nothing if it has none."""
        return _words_of(self.pattern)[0]

    @property
    def name_kind(self) -> str:
        """The word for its name, without brackets, or nothing if it has none."""
        return _words_of(self.pattern)[1]

    def requires(self, word: str) -> bool:
        """Says whether its number or its name must be given."""
        return word in self.pattern.split()


@cache
def _words_of(pattern: str) -> tuple[str, str]:
    words = [word.strip("[]") for word in pattern.split()]
    number = next((word for word in words if word in _NUMBERS), "")
    return number, next((word for word in words if word != number), "")


_NUMBERS = ("amount", "n", "dice", "turns")
CALL = "EFFECT"  # This word may be left out before the name of an effect.

STEPS = {
    "ALERT": StepSyntax("turns", "20"),
    "BECOME": StepSyntax("name", "cave toad"),
    "CURE": StepSyntax("status", "slowed", needs_actor=True),
    "DAMAGE": StepSyntax("amount [element]", "2d6 fire", needs_actor=True),
    "DIG": StepSyntax(""),
    "DROP": StepSyntax("object", "iron key"),
    "EFFECT": StepSyntax("effect", "BLAST"),
    "FALL": StepSyntax("[amount]", "2d6", needs_actor=True),
    "GIVE": StepSyntax("turns status", "5 slowed", needs_actor=True),
    "HEAL": StepSyntax("amount", "25%", needs_actor=True),
    "LEAP": StepSyntax("", needs_other=True),
    "NOISE": StepSyntax("n", "10"),
    "PLACE": StepSyntax("tile", "smoke"),
    "PULL": StepSyntax("n", "1", needs_actor=True, needs_other=True),
    "PUSH": StepSyntax("n", "2", needs_actor=True, needs_other=True),
    "REVEAL": StepSyntax(""),
    "ROLL": StepSyntax("amount", "4d6"),
    "SAY": StepSyntax("text", "The roof groans."),
    "SHOOT": StepSyntax("", needs_actor=True, needs_other=True),
    "STEAL": StepSyntax("", needs_actor=True, needs_other=True),
    "SUMMON": StepSyntax("dice npc", "1d3 cave toad"),
    "SWAP": StepSyntax("", needs_actor=True, needs_other=True),
    "TAME": StepSyntax("", needs_actor=True, needs_other=True),
    "TELEPORT": StepSyntax("[n]", needs_actor=True),
    "WIN": StepSyntax(""),
}


@dataclass(frozen=True, slots=True)
class Percent:
    """A percentage, as opposed to a plain number."""

    share: int

    def __post_init__(self) -> None:
        require(0 <= self.share <= MAX_PERCENT, f"a percentage is not from 0 to {MAX_PERCENT}")

    def __str__(self) -> str:
        return f"{self.share}%"


class UserStat(StrEnum):
    """A number that belongs to the object or NPC which uses a step."""

    DAM = "DAM"
    ATTR = "ATTR"


Term = Dice | Percent | UserStat
Amount = tuple[Term, ...]  # The first that isn't 0 counts.


def format_term(term: Term) -> str:
    """Writes a term as a person would: `3`, `2d6`, `1+2d6` or `25%`."""
    if isinstance(term, Dice) and (term.count, term.sides) == (0, 1):
        return str(term.base)
    return str(term).removeprefix("0+")


@dataclass(frozen=True, slots=True)
class Step:
    """One thing that an effect or a trigger does, such as `DAMAGE 2d6 fire`."""

    verb: str  # A key of STEPS.
    amount: Amount = ()
    name: str = ""
    on_self: bool = False
    nearby: bool = False  # It falls on the eight cells round its bearer or user.

    def __post_init__(self) -> None:
        require(self.verb in STEPS, "an unknown step, perhaps from a newer opal")
        syntax = self.syntax
        require(self.amount or not syntax.requires(syntax.number_kind), "a step lacks its number")
        require(self.name or not syntax.requires(syntax.name_kind), "a step lacks its name")

    @property
    def syntax(self) -> StepSyntax:
        return STEPS[self.verb]

    @property
    def element(self) -> str:
        """The element that it deals, if any."""
        return self.name if self.verb == "DAMAGE" else ""

    def __str__(self) -> str:
        amount = " OR ".join(map(format_term, self.amount))
        where = "SELF" * self.on_self or "NEARBY" * self.nearby
        return " ".join(filter(None, [where, self.verb, amount, self.name]))


class ConditionKind(StrEnum):
    """A kind of condition."""

    BELOW = "BELOW"
    EVERY = "EVERY"
    ONCE = "ONCE"
    IF = "IF"
    IF_TARGET = "IF TARGET"
    IN = "IN"

    @property
    def name_kind(self) -> str:
        """The kind of entry that follows it, if any does."""
        return (
            "status" if self.startswith(ConditionKind.IF) else "tile" * (self is ConditionKind.IN)
        )


@dataclass(frozen=True, slots=True)
class Condition:
    """Something that must hold for a trigger to be set off, such as `BELOW 50%`."""

    kind: ConditionKind
    number: int = 1
    name: str = ""

    def __post_init__(self) -> None:
        require(self.number >= 1, "a condition's number is below 1")
        require(bool(self.name) == bool(self.kind.name_kind), "a condition is malformed")

    def __str__(self) -> str:
        number = {
            ConditionKind.BELOW: f"{self.number}%",
            ConditionKind.EVERY: str(self.number),
        }.get(self.kind)
        return f"{self.kind} {number or self.name}".rstrip()


@dataclass(frozen=True, slots=True)
class Trigger:
    """Steps that are taken when an event happens."""

    event: str  # An Occasion, a Contact, or else an element in lower case.
    steps: tuple[Step, ...]
    chance: int = 100
    conditions: tuple[Condition, ...] = ()

    @property
    def element(self) -> str | None:
        """The element that sets it off, if that is its event."""
        return None if self.event in EVENTS else self.event

    @property
    def always_fires(self) -> bool:
        """Whether it is set off every time that its event happens."""
        return self.chance == 100 and not self.conditions

    @property
    def head(self) -> str:
        """What stands before the colon."""
        chance = [f"{self.chance}%"] * (self.chance != 100)
        return " ".join([self.event, *chance, *map(str, self.conditions)])

    def falls_on_bearer(self, step: Step) -> bool:
        """Says whether one of its steps falls on its own bearer."""
        between_two = self.event in TWO_ACTOR_EVENTS or self.event in (
            TileTriggerEvent.BUMP,
            TileTriggerEvent.CLOSE,
        )
        return step.on_self or not (step.nearby or between_two)

    def __str__(self) -> str:
        return "\n".join(f"{self.head}: {step}" for step in self.steps)
