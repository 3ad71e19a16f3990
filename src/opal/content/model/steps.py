"""Steps and triggers as a pack writes them. Their rules are in `opal.engine.steps`."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from opal.content.model.grammar_tables import Alternative, alternatives
from opal.content.model.vocabulary import (
    TWO_ACTOR_EVENTS,
    CounterEvent,
    TileTriggerEvent,
    TriggerEvent,
)
from opal.core.dice import Dice
from opal.core.errors import require

MAX_PERCENT = 1000
EVENTS = (*TriggerEvent, *TileTriggerEvent, *CounterEvent)
CALL = "EFFECT"  # This verb may be left out before the name of an effect.

# These steps mean nothing if they fall on their own user.
_NEED_OTHER = {"LEAP", "PULL", "PUSH", "SHOOT", "STEAL", "SWAP", "TAME"}
# These need someone alive to fall on.
_NEED_ACTOR = {
    *("ADD", "CHOOSE", "CURE", "CURSE", "DAMAGE", "ENCHANT", "FALL", "GIVE", "HEAL", "IDENTIFY"),
    *("LEARN", "SET", "TELEPORT", "UNCURSE", "VANISH"),
    *(_NEED_OTHER - {"LEAP"}),
}
_NUMBER_RULES = ("amount", "n", "dice", "turns", "how_many")


class StepSyntax(NamedTuple):
    """The arguments that a step's verb takes in the grammar, and where the step can work."""

    pattern: str  # Such as "amount [element]".
    example: str
    number_kind: str  # The rule for its number, or "" if it takes none.
    name_kind: str  # The rule for its name, or "" if it takes none.
    needs_actor: bool
    needs_other: bool

    def requires(self, rule: str) -> bool:
        """Says whether the step's number or name, given by its rule, can't be left out."""
        return rule in self.pattern.split()


def _step_syntax(verb: str, alternative: Alternative) -> StepSyntax:
    rules = [word.strip("[]") for word in alternative.pattern.split()]
    number = next((rule for rule in rules if rule in _NUMBER_RULES), "")
    name = next((rule for rule in rules if rule not in _NUMBER_RULES), "")
    return StepSyntax(*alternative, number, name, verb in _NEED_ACTOR, verb in _NEED_OTHER)


STEPS = {verb: _step_syntax(verb, each) for verb, each in alternatives("action").items()}
CONDITIONS = alternatives("condition")


@dataclass(frozen=True)
class Percent:
    """A percentage, as opposed to a plain number."""

    share: int

    def __post_init__(self) -> None:
        require(abs(self.share) <= MAX_PERCENT, f"a percentage is over {MAX_PERCENT}")

    def __str__(self) -> str:
        return f"{self.share}%"


class UserStat(StrEnum):
    """A number that belongs to the object or NPC which uses a step."""

    DAM = "DAM"
    ATTR = "ATTR"


@dataclass(frozen=True)
class CounterValue:
    """A counter's name in place of a number. It stands for the user's value."""

    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Forever:
    """FOREVER in place of a number of turns."""

    def __str__(self) -> str:
        return "FOREVER"


Term = Dice | Percent | UserStat | CounterValue | Forever
Amount = tuple[Term, ...]  # The first that isn't 0 counts.


def format_term(term: Term) -> str:
    """Writes a term as a person would: `3`, `2d6`, `1+2d6` or `25%`."""
    if isinstance(term, Dice) and (term.count, term.sides) == (0, 1):
        return str(term.base)
    return str(term).removeprefix("0+")


@dataclass(frozen=True)
class Step:
    """One thing that an effect or a trigger does, such as `DAMAGE 2d6 fire`."""

    verb: str  # A key of STEPS.
    amount: Amount = ()
    name: str = ""
    on_self: bool = False
    nearby: bool = False  # It falls on the eight cells round its bearer or user.
    on_killer: bool = False  # It falls on whoever killed its bearer.
    names: tuple[str, ...] = ()  # The effects among which CHOOSE or RANDOM picks.
    pool: str = ""  # In place of those, after CHOOSE FROM.

    def __post_init__(self) -> None:
        require(self.verb in STEPS, "an unknown step, perhaps from a newer opal")
        syntax = self.syntax
        require(self.amount or not syntax.requires(syntax.number_kind), "a step lacks its number")
        names = {"effects": self.names, "options": self.names or self.pool}
        has_name = names.get(syntax.name_kind, self.name)
        require(has_name or not syntax.requires(syntax.name_kind), "a step lacks its name")

    @property
    def syntax(self) -> StepSyntax:
        return STEPS[self.verb]

    @property
    def element(self) -> str:
        """The element that the step deals, if any."""
        return self.name if self.verb == "DAMAGE" else ""

    @property
    def calls(self) -> tuple[str, ...]:
        """The names of the effects that the step gives. `Content.called_by` adds a pool's."""
        return (self.name,) if self.verb == CALL else self.names

    @cached_property
    def reads_counter(self) -> bool:
        """Whether a counter stands for its number."""
        return any(isinstance(term, CounterValue) for term in self.amount)

    def __str__(self) -> str:
        prefixes = {"SELF": self.on_self, "NEARBY": self.nearby, "KILLER": self.on_killer}
        prefix = next((word for word, is_given in prefixes.items() if is_given), "")
        amount = " OR ".join(map(format_term, self.amount))
        options = f"FROM {self.pool}" if self.pool else ", ".join(self.names)
        return " ".join(filter(None, [prefix, self.verb, amount, self.name, options]))


class ConditionKind(StrEnum):
    """The keywords that open a condition. Each is a key of CONDITIONS."""

    BELOW = "BELOW"
    EVERY = "EVERY"
    ONCE = "ONCE"
    IF = "IF"
    IF_TARGET = "IF TARGET"
    IF_WEARS = "IF WEARS"
    IF_KNOWS = "IF KNOWS"
    IN = "IN"
    AS = "AS"

    @property
    def name_kind(self) -> str:
        """The kind of entry that the condition names, or "" if it names none."""
        return CONDITIONS[self].pattern.partition("head_")[2].partition(" ")[0]


# How many of a condition's keywords come before its NOT, if that isn't one.
_PLACE_OF_NOT = {ConditionKind.IN: 0, ConditionKind.AS: 0, ConditionKind.IF_TARGET: 2}


class Comparison(StrEnum):
    """The side of a number on which a condition wants a counter to be."""

    ABOVE = "ABOVE"
    BELOW = "BELOW"

    def holds(self, value: int, number: int) -> bool:
        return value > number if self is Comparison.ABOVE else value < number


@dataclass(frozen=True)
class Condition:
    """Something that must hold for a trigger to fire or an effect to be offered: `BELOW 50%`."""

    kind: ConditionKind
    number: int = 1
    name: str = ""
    negated: bool = False
    comparison: Comparison | None = None  # Of the counter of that name with the number.
    asks_for_player: bool = False  # As in IF PLAYER. The name is then that word.

    def __post_init__(self) -> None:
        require(self.comparison or self.number >= 1, "a condition's number is below 1")
        require(bool(self.name) == bool(self.kind.name_kind), "a condition is malformed")

    @property
    def name_kind(self) -> str:
        """The kind of entry that the condition names, or "" if it names none."""
        if self.asks_for_player:
            return ""
        return "counter" if self.comparison else self.kind.name_kind

    def __str__(self) -> str:
        numbers = {"percent": f"{self.number}%", "period": str(self.number)}
        words = [*self.kind.split(), numbers.get(CONDITIONS[self.kind].pattern, self.name)]
        if self.negated:
            words.insert(_PLACE_OF_NOT.get(self.kind, 1), "NOT")
        if self.comparison:
            words += [self.comparison, str(self.number)]
        return " ".join(filter(None, words))


@dataclass(frozen=True)
class Trigger:
    """Steps that are taken when an event happens."""

    event: str  # One of EVENTS, or else an element in lower case.
    steps: tuple[Step, ...]
    chance: int = 100
    conditions: tuple[Condition, ...] = ()
    levels: tuple[int, ...] = ()  # The values of a counter at which ON RISE or ON DROP fires.

    @property
    def element(self) -> str | None:
        """The element that fires the trigger, if its event is an element."""
        return None if self.event in EVENTS else self.event

    @property
    def always_fires(self) -> bool:
        """Whether the trigger fires every time that its event happens."""
        return self.chance == 100 and not self.conditions

    @cached_property
    def periods(self) -> tuple[Condition, ...]:
        """Its conditions EVERY."""
        return tuple(each for each in self.conditions if each.kind is ConditionKind.EVERY)

    def unmet_period(self, count: int) -> Condition | None:
        """Returns an EVERY that fails when its event has happened so many times, if any does."""
        return next((each for each in self.periods if count % each.number), None)

    @property
    def head(self) -> str:
        """The text before the colon: the event, the chance and the conditions."""
        chance = [] if self.chance == 100 else [f"{self.chance}%"]
        event = f"{self.event} {', '.join(map(str, self.levels))}".rstrip()
        return " ".join([event, *chance, *map(str, self.conditions)])

    def falls_on_bearer(self, step: Step) -> bool:
        """Says whether one of the trigger's steps falls on the trigger's own bearer."""
        has_other = self.event in (*TWO_ACTOR_EVENTS, TileTriggerEvent.BUMP, TileTriggerEvent.CLOSE)
        return step.on_self or not (step.nearby or step.on_killer or has_other)

    def __str__(self) -> str:
        return "\n".join(f"{self.head}: {step}" for step in self.steps)
