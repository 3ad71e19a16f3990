"""Readers for values of several words: steps, triggers, aims, resistances and the like.

Each reports the first thing that is wrong with its line, and then returns None.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import NoReturn, TypeVar

from opal.content.model.steps import (
    CALL,
    EVENTS,
    MAX_PERCENT,
    STEPS,
    Amount,
    Condition,
    ConditionKind,
    Percent,
    Step,
    Term,
    Trigger,
    UserStat,
)
from opal.content.model.templates import (
    Aim,
    DoorChance,
    LegendLine,
    LegendOption,
    Quantity,
    Resistance,
    TaggedName,
)
from opal.content.model.vault_map import FIXED_SYMBOLS
from opal.content.model.vocabulary import ROUND_SHAPES, AimShape, LegendKind, Offer
from opal.content.parse import values
from opal.content.parse.values import MAX_NUMBER, Reader
from opal.content.problems import ProblemLog, Span, unknown_word_message
from opal.core.dice import Dice

T = TypeVar("T")

MAX_RADIUS = 20
_TESTS = [test.value for test in ConditionKind if test is not ConditionKind.IF_TARGET]
_NEVER_THROUGH = (AimShape.SELF, AimShape.TOUCH, AimShape.SHOT, AimShape.SIGHT)


class _MistakeError(Exception):
    """Ends the reading of a line whose problem has been reported."""


class _Phrase:
    """The tokens of one value, taken from the left."""

    def __init__(self, value: Span, report: ProblemLog) -> None:
        self.value = value
        self.report = report
        self._tokens = self.read(values.tokens, value)[::-1]

    def read(self, reader: Reader[T], span: Span) -> T:
        if (result := reader(span, self.report)) is None:
            raise _MistakeError
        return result

    def fail(self, message: str, span: Span | None = None) -> NoReturn:
        self.report.error(span or self.next, message)
        raise _MistakeError

    def __bool__(self) -> bool:
        return bool(self._tokens)

    @property
    def next(self) -> Span:
        """The next token or, at the end, the whole value."""
        return self._tokens[-1][1] if self._tokens else self.value

    def is_at(self, *wanted: str) -> bool:
        """Says whether one of some keywords comes next."""
        return bool(self._tokens) and self._tokens[-1][1].text.upper() in wanted

    def is_a(self, *types: str) -> bool:
        """Says whether a token of one of some types comes next."""
        return bool(self._tokens) and self._tokens[-1][0] in types

    def is_followed_by(self, *types: str) -> bool:
        """Says whether a token of one of some types comes after the next."""
        return len(self._tokens) > 1 and self._tokens[-2][0] in types

    def pop(self) -> Span:
        return self._tokens.pop()[1]

    def take(self, *wanted: str) -> str:
        """Takes and returns one of some keywords, or returns nothing."""
        return self.pop().text.upper() if self.is_at(*wanted) else ""

    def name(self, until: Callable[[], bool] = lambda: False) -> str:
        """Takes words to the end, or until told to stop, and returns them as they were written."""
        taken = []
        while self and not until():
            taken.append(self.pop())
        if not taken:
            return ""
        start, last = taken[0].column - self.value.column, taken[-1]
        end = last.column - self.value.column + len(last.text)
        return self.read(values.name, self.value.part(start, end))

    def rest(self) -> Span:
        """Takes all that is left."""
        start = self.next.column - self.value.column if self else len(self.value.text)
        self._tokens.clear()
        return self.value.part(start)

    def number(self, least: int, most: int, example: str) -> int:
        if not self:
            self.fail(f"a number is missing; write, say, {example}")
        return self.read(values.whole(least, most), self.pop())

    def percent(self, least: int, most: int, example: str) -> int:
        if not self.is_a("PERCENT"):
            self.fail(f"a percentage is missing; write, say, {example}")
        return self.read(values.whole(least, most), self.pop().part(0, -1))

    def finish(self) -> None:
        if self.is_a("TERM") and self.next.text.startswith("#"):
            self.fail("a comment needs a line of its own")
        if self:
            self.fail(f"{self.next.excerpt} means nothing here; delete it")


def _reader(parse: Callable[[_Phrase], T]) -> Reader[T]:
    @wraps(parse)
    def read(value: Span, report: ProblemLog) -> T | None:
        try:
            phrase = _Phrase(value, report)
            result = parse(phrase)
            phrase.finish()
        except _MistakeError:
            return None
        return result

    return read


def _at_term(phrase: _Phrase) -> bool:
    """Says whether a number comes next. Any word that starts with a digit is taken for dice."""
    digit = bool(phrase) and phrase.next.text[0].isdigit()
    return digit or phrase.is_a("ROLL", "PERCENT") or phrase.is_at(*UserStat)


def _term(phrase: _Phrase, verb: str) -> Term:
    if own := phrase.take(*UserStat):
        return UserStat(own)
    if not _at_term(phrase):
        phrase.fail(f"a number is missing; write, say, {verb} {STEPS[verb].example}")
    if not phrase.is_a("PERCENT"):
        return phrase.read(values.dice, phrase.pop())
    if STEPS[verb].number_kind != "amount":
        phrase.fail(f"{verb} takes no percentage; write, say, {verb} {STEPS[verb].example or 5}")
    return Percent(phrase.percent(0, MAX_PERCENT, "25%"))


def _amount(phrase: _Phrase, verb: str) -> Amount:
    terms = [_term(phrase, verb)]
    while phrase.take("OR"):
        terms.append(_term(phrase, verb))
    return tuple(terms)


def _step(phrase: _Phrase) -> Step:
    where = phrase.take("SELF", "NEARBY")
    step = _deed(phrase)
    return replace(step, on_self=where == "SELF", nearby=where == "NEARBY") if where else step


def _deed(phrase: _Phrase) -> Step:
    """Reads a verb and what follows it, or else an effect's name, which the linker checks."""
    if not phrase:
        phrase.fail("a step is missing; write, say, DAMAGE 2d6")
    start = phrase.next
    verb = phrase.take(*STEPS)
    if not verb:
        return Step(CALL, (), phrase.name())
    syntax = STEPS[verb]
    amount = _amount(phrase, verb) if syntax.number_kind and _at_term(phrase) else ()
    lacks_number = not amount and syntax.requires(syntax.number_kind)
    if lacks_number or (not amount and not syntax.name_kind and phrase and not _at_term(phrase)):
        return Step(CALL, (), f"{start.text} {phrase.name()}".rstrip())
    if syntax.name_kind == "element":
        return Step(verb, amount, _element(phrase))
    name = phrase.name() if syntax.name_kind else ""
    if not name and syntax.requires(syntax.name_kind):
        phrase.fail(
            f"{verb} lacks its {syntax.name_kind}; write, say, {verb} {syntax.example}", start
        )
    return Step(verb, amount, name)


def _element(phrase: _Phrase) -> str:
    if phrase.is_at(*EVENTS):
        phrase.fail(f"{phrase.next.excerpt} is an event, so it can't be an element; use another")
    if not phrase.is_a("TERM") or not phrase.next.text[0].isalpha():
        return ""
    return phrase.read(values.name, phrase.pop()).casefold()


@_reader
def steps(phrase: _Phrase) -> tuple[Step, ...]:
    """Reads the one step of a DO line."""
    return (_step(phrase),)


def _ends_a_name(phrase: _Phrase) -> bool:
    """Says whether a condition's name ends here. An IN with no tile after it is part of it."""
    stops = "COLON", "COMMA", "PERCENT"
    is_word = phrase.is_at(ConditionKind.IN) and phrase.is_followed_by(*stops)
    return phrase.is_a(*stops) or (phrase.is_at(*_TESTS) and not is_word)


def _condition(phrase: _Phrase) -> Condition:
    if phrase.next.text.isdecimal():
        phrase.fail(f"a chance needs its sign; write {phrase.next.excerpt}%")
    if not phrase.is_at(*_TESTS):
        phrase.fail(unknown_word_message("condition", phrase.next, _TESTS))
    test = ConditionKind(phrase.take(*_TESTS))
    if test is ConditionKind.BELOW:
        return Condition(test, phrase.percent(1, 100, "BELOW 50%"))
    if test is ConditionKind.EVERY:
        return Condition(test, phrase.number(1, MAX_NUMBER, "EVERY 5"))
    if test is ConditionKind.ONCE:
        return Condition(test)
    if test is ConditionKind.IF and phrase.take("TARGET"):
        test = ConditionKind.IF_TARGET
    name = phrase.name(lambda: _ends_a_name(phrase))
    if not name:
        example = "smoke" if test is ConditionKind.IN else "slowed"
        phrase.fail(f"a {test.name_kind} is missing; write, say, {test} {example}")
    return Condition(test, name=name)


@_reader
def triggers(phrase: _Phrase) -> tuple[Trigger, ...]:
    """Reads an ON line: an event, any chance and conditions, a colon and a step."""
    if ":" not in phrase.value.text or not phrase.is_a("TERM"):
        phrase.fail("write an event, a colon and a step, as in ON HIT 25%: PUSH 1", phrase.value)
    event = phrase.take(*EVENTS) or phrase.read(values.name, phrase.pop()).casefold()
    chance = 0
    conditions: list[Condition] = []
    while not phrase.take(":"):
        if phrase.is_a("PERCENT"):
            if chance:
                phrase.fail("a trigger has one chance; for a share of HP, put BELOW before it")
            chance = phrase.percent(1, 100, "25%")
        elif not phrase.take(","):
            if conditions and conditions[-1].name and not phrase.is_at(*_TESTS):
                advice = "if it is part of the name before it, put that name in quotes"
                phrase.fail(f"{unknown_word_message('condition', phrase.next, _TESTS)} ({advice})")
            conditions.append(_condition(phrase))
    return (Trigger(event, (_step(phrase),), chance or 100, tuple(conditions)),)


@_reader
def aim(phrase: _Phrase) -> Aim:
    """Reads a shape, its radius if it is round, and perhaps THROUGH."""
    if not phrase.is_at(*AimShape):
        phrase.fail(unknown_word_message("aim", phrase.next, AimShape))
    shape = AimShape(phrase.take(*AimShape))
    radius = phrase.number(0, MAX_RADIUS, f"{shape} 1") if shape in ROUND_SHAPES else 0
    return Aim(shape, radius, shape not in _NEVER_THROUGH and bool(phrase.take("THROUGH")))


@_reader
def resists(phrase: _Phrase) -> tuple[Resistance, ...]:
    """Reads names, each with the percentage that is resisted. With none, that is 100."""
    found = []
    while phrase:
        name = phrase.name(lambda: phrase.is_a("PERCENT", "COMMA", "ROLL"))
        if not name or phrase.is_a("ROLL"):
            phrase.fail("write a name and a percentage, as in RESIST fire 50%")
        share = phrase.percent(-MAX_PERCENT, 100, "50%") if phrase.is_a("PERCENT") else 100
        found.append(Resistance(name, share))
        phrase.take(",")
    return tuple(found)


def _portion(phrase: _Phrase, example: str) -> Quantity:
    if not phrase.is_a("ROLL") and not phrase.next.text[0].isdigit():
        phrase.fail(f"a number is missing; write, say, {example}")
    return Quantity(phrase.read(values.dice, phrase.pop()), phrase.name())


@_reader
def groups(phrase: _Phrase) -> tuple[Quantity, ...]:
    """Reads how many come with an NPC, and perhaps the name of another kind."""
    return (_portion(phrase, "GROUP 1d3"),)


def _named_portion(phrase: _Phrase, noun: str, example: str) -> Quantity:
    portion = _portion(phrase, example)
    if not portion.name:
        phrase.fail(f"a {noun} is missing; write, say, {example}")
    return portion


@_reader
def sequel(phrase: _Phrase) -> Quantity:
    """Reads the turns and the name of the status that follows another."""
    return _named_portion(phrase, "status", "THEN 5 slowed")


@_reader
def strewn(phrase: _Phrase) -> tuple[Quantity, ...]:
    """Reads how many of a tile a region has, and its name."""
    return (_named_portion(phrase, "tile", "2d3 shallow water"),)


@_reader
def doors(phrase: _Phrase) -> DoorChance:
    """Reads the share of doorways that have a door, and perhaps the name of its tile."""
    return DoorChance(phrase.percent(0, 100, "DOORS 60%"), phrase.name())


def meanings(value: Span, report: ProblemLog) -> tuple[LegendLine, ...] | None:
    """Reads a symbol, which may be any mark at all, and then what it stands for."""
    mark, rest = value.split()
    if (symbol := values.name(mark, report)) is None:
        return None
    if len(symbol) > 1 or not rest.text:
        report.error(mark, "write one symbol and what it means, as in WHERE n NPC cave toad")
    elif symbol in FIXED_SYMBOLS:
        report.error(mark, f"{symbol} always means {FIXED_SYMBOLS[symbol]}; use another symbol")
    elif found := _fillings(rest, report):
        return (LegendLine(symbol, *found),)
    return None


@_reader
def _fillings(phrase: _Phrase) -> tuple[tuple[LegendOption, ...], frozenset[Offer]]:
    """Reads what a symbol stands for. After OR, the word for the kind may be left out."""
    if not phrase.is_at(*LegendKind):
        phrase.fail(unknown_word_message("kind", phrase.next, LegendKind))
    options: list[LegendOption] = []
    while not options or phrase.take("OR"):
        kind = LegendKind(phrase.take(*LegendKind) or options[-1].kind)
        if not (name := phrase.name(lambda: phrase.is_at("OR", *Offer))):
            phrase.fail(f"a name is missing after {kind}")
        options.append(LegendOption(kind, name))
    if phrase.is_at(*Offer) and all(each.kind is not LegendKind.OBJ for each in options):
        phrase.fail(f"only an object can be a {phrase.next.excerpt}; delete it")
    offers = frozenset(map(Offer, iter(lambda: phrase.take(*Offer), "")))
    if Offer.SALE in offers and phrase.is_a("ROLL"):
        phrase.fail("the price is the object's VAL; delete this number")
    return tuple(options), offers


@_reader
def chance(phrase: _Phrase) -> int:
    """Reads a percentage of the times that something could happen."""
    return phrase.percent(0, 100, "50%")


@_reader
def modifier(phrase: _Phrase) -> Dice | Percent:
    """Reads dice to add, or a percentage to scale by."""
    if phrase.is_a("PERCENT"):
        if not phrase.next.text[0].isdigit():
            phrase.fail("a percentage here is a scale: write 50% for half, or 150% for half again")
        return Percent(phrase.percent(0, MAX_PERCENT, "50%"))
    phrase.name()
    return phrase.read(values.dice, phrase.value)


def references(noun: str, words: list[str]) -> Reader[tuple[TaggedName, ...]]:
    """Returns a reader of one of some words, and then names with commas between them."""

    @_reader
    def read(phrase: _Phrase) -> tuple[TaggedName, ...]:
        if not (word := phrase.take(*words)):
            phrase.fail(unknown_word_message(noun, phrase.next, words))
        names = phrase.read(values.names, phrase.rest())
        if not names:
            phrase.fail(f"a name is missing after {word}")
        return tuple(TaggedName(word, name) for name in names)

    return read
