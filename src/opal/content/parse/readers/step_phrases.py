"""Readers for the steps of DO lines, the triggers of ON lines, and the conditions of ONLY lines.

Each takes the pack's own names if they are known by now. If not, it reads the line as best it can.
"""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import NoReturn, TypeVar

from opal.content.model.steps import (
    CALL,
    CONDITIONS,
    EVENTS,
    MAX_PERCENT,
    STEPS,
    Comparison,
    Condition,
    ConditionKind,
    CounterValue,
    Forever,
    Percent,
    Step,
    Term,
    Trigger,
    UserStat,
)
from opal.content.model.vocabulary import CounterEvent, TriggerEvent
from opal.content.parse.lark_parser import BadValueError, Mismatch, Node
from opal.content.parse.readers import values
from opal.content.parse.readers.keywords import EVERY_NAME, NO_NAMES, OwnNames
from opal.content.parse.readers.phrases import (
    fail_missing,
    fail_surplus,
    names,
    parse,
    read_name,
    read_percent,
)
from opal.content.problems import Span, unknown_word_message

_CONDITION_WORDS = [keyword for keyword in CONDITIONS if " " not in keyword]
_NEVER_FIRST = {*_CONDITION_WORDS} - {ConditionKind.AS}  # In the name that a condition gives.
# A pack may have elements of these names.
_YIELDING_EVENTS = (TriggerEvent.START, *CounterEvent)

T = TypeVar("T")


def _read(read: Callable[[Span, OwnNames], T], value: Span, own: OwnNames | None) -> T:
    """Reads a line. Until the names are known, what is no good as keywords may be a name."""
    try:
        return read(value, own or NO_NAMES)
    except BadValueError as error:
        if own is None:
            with contextlib.suppress(BadValueError):
                return read(value, EVERY_NAME)
        raise error


# Steps


def steps(value: Span, own: OwnNames | None = None) -> tuple[Step, ...]:
    """Reads the one step of a DO line."""
    return (_read(_do_line, value, own),)


def _do_line(value: Span, own: OwnNames) -> Step:
    return _step(parse("step", value, _explain_step, own), own)


def _step(node: Node, own: OwnNames) -> Step:
    on_self, nearby, on_killer = (word in node.keywords for word in ("SELF", "NEARBY", "KILLER"))
    if (action := node.find("action")) is None:
        return Step(CALL, (), read_name(node.find("effect")), on_self, nearby, on_killer)
    verb = action.keywords[0]
    number, name = action.find(STEPS[verb].number_kind), action.find(STEPS[verb].name_kind)
    terms = [each for each in number.children if each.kind != "KEYWORD"] if number else []
    amount = tuple(_term(each, verb, own) for each in terms)
    if name and (pool := name.find("pool")):
        return Step(verb, amount, "", on_self, nearby, on_killer, pool=read_name(pool))
    if name and name.kind in ("effects", "options"):
        return Step(verb, amount, "", on_self, nearby, on_killer, names(name.span))
    return Step(verb, amount, _step_name(name), on_self, nearby, on_killer)


def _term(node: Node, verb: str, own: OwnNames) -> Term:
    match node.kind:
        case "user_stat":
            return UserStat(node.word)
        case "counter_value" if node.word == "FOREVER" and "forever" not in own.counters:
            raise BadValueError(node.span, f"{verb} takes no FOREVER; write a number")
        case "counter_value":
            return CounterValue(read_name(node))
        case "forever":
            return Forever()
        case "PERCENT":
            return Percent(read_percent(node, -100 if verb == "ADD" else 0, MAX_PERCENT))
    return values.dice(node.span)


def _step_name(node: Node | None) -> str:
    if node and node.kind == "type":
        return values.object_type(node.span).value
    return _element(node) if node and node.kind == "element" else read_name(node)


def _element(node: Node) -> str:
    if node.word in EVENTS and node.word not in _YIELDING_EVENTS:
        message = f"{node.span.excerpt} is an event, so it can't be an element; use another"
        raise BadValueError(node.span, message)
    return values.label(node.span)


def _explain_step(mismatch: Mismatch) -> NoReturn:
    found = mismatch.found
    if (verb := mismatch.last_keyword(STEPS)) is None:
        fail_missing("step", found.span, "DAMAGE 2d6")
    syntax = STEPS[verb.word]
    example = f"{verb.word} {syntax.example or 5}"
    if mismatch.last_keyword(["FROM"]):
        fail_missing("pool", found.span, "CHOOSE 3 FROM boons")
    if found.kind == "PERCENT" and "DICE" in mismatch.expected:
        raise BadValueError(found.span, f"{verb.word} takes no percentage; write, say, {example}")
    if found.kind == "DIGIT_WORD" and "DICE" in mismatch.expected:
        values.dice(found.span)  # This says what is wrong with them.
    if mismatch.could_end:
        fail_surplus(mismatch)
    lacks_number = UserStat.DAM in mismatch.expected or (
        syntax.name_kind == "counter" and mismatch.before[-1].kind in ("WORD", "QUOTED")
    )
    if "WORD" in mismatch.expected and not lacks_number:
        message = f"{verb.word} lacks its {syntax.name_kind}; write, say, {example}"
        raise BadValueError(verb.span, message)
    fail_missing("number", found.span, example)


# Triggers


def triggers(value: Span, own: OwnNames | None = None) -> tuple[Trigger, ...]:
    """Reads an ON line: an event, any chance and conditions, a colon and a step."""
    return (_read(_on_line, value, own),)


def _on_line(value: Span, own: OwnNames) -> Trigger:
    node = parse("trigger", value, partial(_explain_trigger, value=value), own)
    event, *_, step = node.children
    levels = _levels(event, numbers) if (numbers := node.find("levels")) else ()
    required = tuple(_condition(each, own) for each in node.find_all("condition"))
    chances = node.find_all("percent")
    chance = read_percent(chances[0], 1, 100) if chances else 100
    if len(chances) > 1:
        message = "a trigger has one chance; for a share of HP, put BELOW before it"
        raise BadValueError(chances[1].span, message)
    is_event = event.word in EVENTS
    if event.word in _YIELDING_EVENTS and not levels:
        is_event = event.word == TriggerEvent.START and "start" not in own.elements
    event_name = event.word if is_event else values.label(event.span)
    return Trigger(event_name, (_step(step, own),), chance, required, levels)


def conditions(value: Span, own: OwnNames | None = None) -> tuple[tuple[Condition, ...]]:
    """Reads the conditions of an ONLY line."""
    return (_read(_only_line, value, own),)


def _only_line(value: Span, own: OwnNames) -> tuple[Condition, ...]:
    node = parse("conditions", value, _explain_conditions, own)
    return tuple(_condition(each, own) for each in node.find_all("condition"))


def _explain_conditions(mismatch: Mismatch) -> NoReturn:
    if mismatch.found.kind in ("COLON", "PERCENT") and (mismatch.could_end or not mismatch.before):
        advice = "RRTY makes an effect rare, and DO gives its steps"
        raise BadValueError(mismatch.found.span, f"ONLY takes conditions alone; {advice}")
    _explain_condition(mismatch)


def _levels(event: Node, node: Node) -> tuple[int, ...]:
    numbers = [each.span for each in node.find_all("DICE")]
    if event.word not in CounterEvent.__members__:
        _fail_unknown_condition(numbers[0])
    for number in numbers:
        if number.text.startswith("0") and number.text != "0":  # As in 1,000.
            raise BadValueError(number, "use whole numbers, with no separators")
    return tuple(sorted({_any_integer(number) for number in numbers}))


def _any_integer(span: Span) -> int:
    return values.integer(span, -values.MAX_NUMBER, values.MAX_NUMBER)


def _condition(node: Node, own: OwnNames) -> Condition:
    kind, negated = ConditionKind(" ".join(node.keywords)), node.find("not") is not None
    if percent := node.find("percent"):
        return Condition(kind, read_percent(percent, 1, 100))
    if period := node.find("period"):
        return Condition(kind, values.integer(period.span, 1, values.MAX_NUMBER))
    if not (name := node.find(f"head_{kind.name_kind}")):
        return Condition(kind)
    first = name.children[0]
    is_own = own.has_every_name or own.is_state(name.children)
    if first.word == ConditionKind.AS and kind is ConditionKind.IF and not is_own:
        raise BadValueError(first.span, "AS needs no IF; write AS picker, or NOT AS picker")
    if first.word in _NEVER_FIRST and name.word != ConditionKind.IN:  # As in IF BELOW 50%.
        _fail_missing_argument(kind, first.span)
    if not (comparison := node.find("COMPARISON")):
        if kind.name_kind == "status" and name.word == "PLAYER" and "player" not in own.states:
            return Condition(kind, name=name.word, negated=negated, asks_for_player=True)
        return Condition(kind, name=read_name(name), negated=negated)
    word, number = comparison.span.split()
    side = Comparison(word.text.upper())
    return Condition(kind, _any_integer(number), read_name(name), negated, side)


def _fail_missing_argument(kind: ConditionKind, span: Span) -> NoReturn:
    pattern, example = CONDITIONS[kind]
    noun = kind.name_kind or ("percentage" if pattern == "percent" else "number")
    fail_missing(noun, span, f"{kind} {example}")


def _explain_trigger(mismatch: Mismatch, value: Span) -> NoReturn:
    if any(token.kind == "COLON" for token in mismatch.before):
        _explain_step(mismatch)
    if not mismatch.before or ":" not in value.text:
        raise BadValueError(value, "write an event, a colon and a step, as in ON HIT 25%: PUSH 1")
    _explain_condition(mismatch)


def _explain_condition(mismatch: Mismatch) -> NoReturn:
    found = mismatch.found.span
    if mismatch.found.kind == "COMPARISON":
        message = f"{found.excerpt} needs a counter before it, as in IF mana {found.excerpt}"
        if found.text.upper().startswith(ConditionKind.BELOW):
            message = "a percentage is missing; write, say, BELOW 50%, or IF mana BELOW 5"
        raise BadValueError(found.split()[1], message)
    said = (token.word for token in mismatch.before if token.kind == "KEYWORD")
    keywords = " ".join(word for word in said if word != "NOT")
    last = next((kind for kind in ConditionKind if keywords.endswith(kind)), None)
    if mismatch.expected == {ConditionKind.IN, ConditionKind.AS}:
        message = "write IF NOT status, NOT IN tile, or NOT AS player"
        raise BadValueError(mismatch.before[-1].span, message)
    if last and "COMMA" not in mismatch.expected:
        if CONDITIONS[last].pattern == "period" and mismatch.found.is_word:
            values.integer(found, 1, values.MAX_NUMBER)  # This says what is wrong with it.
        _fail_missing_argument(last, found)
    _fail_unknown_condition(found, follows_name=bool(last and last.name_kind))


def _fail_unknown_condition(found: Span, follows_name: bool = False) -> NoReturn:
    message = unknown_word_message("condition", found, _CONDITION_WORDS)
    if follows_name:
        message += " (if it is part of the name before it, put that name in quotes)"
    elif found.text.isdecimal():
        message = f"a chance needs its sign; write {found.excerpt}%"
    raise BadValueError(found, message)
