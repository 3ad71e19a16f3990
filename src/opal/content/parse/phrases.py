"""Readers for values of several words: steps, triggers, aims, resistances and the like.

The grammar parses each phrase, and its reader builds the value from the syntax tree. If the phrase
doesn't match, the reader's explainer tells the author what is wrong, by raising BadValueError.
"""

from collections.abc import Callable
from functools import partial
from typing import NoReturn

from opal.content.model.grammar_tables import alternatives
from opal.content.model.steps import (
    CALL,
    CONDITIONS,
    EVENTS,
    MAX_PERCENT,
    STEPS,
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
from opal.content.model.vocabulary import AimShape, LegendKind, Offer
from opal.content.parse import values
from opal.content.parse.lark_parser import BadValueError, Mismatch, Node, parse_phrase, tokenize
from opal.content.problems import Span, unknown_word_message
from opal.core.dice import Dice

MAX_RADIUS = 20

_CONDITION_WORDS = [keyword for keyword in CONDITIONS if " " not in keyword]
_NUMBER_TOKENS = ("DICE", "DIGIT_WORD", "PERCENT")

_Explainer = Callable[[Mismatch], NoReturn]


def _parse(rule: str, value: Span, explain: _Explainer) -> Node:
    result = parse_phrase(rule, value, _is_part_of_name)
    if isinstance(result, Mismatch):
        explain(result)
    return result


def _is_part_of_name(word: Node, following: Node | None) -> bool:
    """Tells a name from a keyword, as in `DO leap of faith`, `DO HEAL` and `IF locked in: DIG`."""
    if word.word == ConditionKind.IN:
        return following is not None and following.kind in ("COLON", "COMMA", "PERCENT")
    if (syntax := STEPS.get(word.word)) is None:
        return False
    if following and (following.kind in _NUMBER_TOKENS or following.word in UserStat.__members__):
        return False
    return syntax.requires(syntax.number_kind) or bool(following and not syntax.name_kind)


def _fail_missing(noun: str, span: Span, example: str) -> NoReturn:
    raise BadValueError(span, f"a {noun} is missing; write, say, {example}")


def _fail_unknown(mismatch: Mismatch, noun: str, rule: str) -> NoReturn:
    """Reports a word that is none of the keywords that open a rule."""
    span = mismatch.found.span
    raise BadValueError(span, unknown_word_message(noun, span, alternatives(rule)))


def _fail_surplus(mismatch: Mismatch) -> NoReturn:
    """Reports a token that follows a whole phrase."""
    span = mismatch.found.span
    if span.text.startswith("#"):
        raise BadValueError(span, values.MISPLACED_COMMENT)
    raise BadValueError(span, f"{span.excerpt} means nothing here; delete it")


def _explain_percent(mismatch: Mismatch, example: str) -> NoReturn:
    if mismatch.could_end:
        _fail_surplus(mismatch)
    _fail_missing("percentage", mismatch.found.span, example)


def _percent(node: Node, least: int, most: int) -> int:
    return values.integer(node.span.part(0, -1), least, most)


def _name(node: Node | None) -> str:
    return values.name(node.span) if node else ""


# Steps


def steps(value: Span) -> tuple[Step, ...]:
    """Reads the one step of a DO line."""
    return (_step(_parse("step", value, _explain_step)),)


def _step(node: Node) -> Step:
    on_self, nearby = "SELF" in node.keywords, "NEARBY" in node.keywords
    if (action := node.find("action")) is None:
        return Step(CALL, (), _name(node.find("effect")), on_self, nearby)
    verb = action.keywords[0]
    number, name = action.find(STEPS[verb].number_kind), action.find(STEPS[verb].name_kind)
    terms = [_term(each) for each in number.children if each.kind != "KEYWORD"] if number else []
    text = _element(name) if name and name.kind == "element" else _name(name)
    return Step(verb, tuple(terms), text, on_self, nearby)


def _term(node: Node) -> Term:
    if node.kind == "user_stat":
        return UserStat(node.word)
    if node.kind == "PERCENT":
        return Percent(_percent(node, 0, MAX_PERCENT))
    return values.dice(node.span)


def _element(node: Node) -> str:
    if node.word in EVENTS:
        message = f"{node.span.excerpt} is an event, so it can't be an element; use another"
        raise BadValueError(node.span, message)
    return values.label(node.span)


def _explain_step(mismatch: Mismatch) -> NoReturn:
    found = mismatch.found
    if (verb := mismatch.last_keyword(STEPS)) is None:
        _fail_missing("step", found.span, "DAMAGE 2d6")
    syntax = STEPS[verb.word]
    example = f"{verb.word} {syntax.example or 5}"
    if found.kind == "PERCENT" and "DICE" in mismatch.expected:
        raise BadValueError(found.span, f"{verb.word} takes no percentage; write, say, {example}")
    if found.kind == "DIGIT_WORD" and "DICE" in mismatch.expected:
        values.dice(found.span)  # This says what is wrong with them.
    if mismatch.could_end:
        _fail_surplus(mismatch)
    if "WORD" in mismatch.expected:
        message = f"{verb.word} lacks its {syntax.name_kind}; write, say, {example}"
        raise BadValueError(verb.span, message)
    _fail_missing("number", found.span, example)


# Triggers


def triggers(value: Span) -> tuple[Trigger, ...]:
    """Reads an ON line: an event, any chance and conditions, a colon and a step."""
    node = _parse("trigger", value, partial(_explain_trigger, value=value))
    event, *_, step = node.children
    conditions = tuple(map(_condition, node.find_all("condition")))
    chances = node.find_all("percent")
    chance = _percent(chances[0], 1, 100) if chances else 100
    if len(chances) > 1:
        message = "a trigger has one chance; for a share of HP, put BELOW before it"
        raise BadValueError(chances[1].span, message)
    event_name = event.word if event.word in EVENTS else values.label(event.span)
    return (Trigger(event_name, (_step(step),), chance, conditions),)


def _condition(node: Node) -> Condition:
    kind, argument = ConditionKind(" ".join(node.keywords)), node.children[-1]
    if argument.kind == "percent":
        return Condition(kind, _percent(argument, 1, 100))
    if argument.kind == "period":
        return Condition(kind, values.integer(argument.span, 1, values.MAX_NUMBER))
    if not kind.name_kind:
        return Condition(kind)
    first = argument.children[0]
    if first.word in _CONDITION_WORDS and argument.word != ConditionKind.IN:  # As in IF BELOW 50%.
        _fail_missing_argument(kind, first.span)
    return Condition(kind, name=_name(argument))


def _fail_missing_argument(kind: ConditionKind, span: Span) -> NoReturn:
    pattern, example = CONDITIONS[kind]
    noun = kind.name_kind or ("percentage" if pattern == "percent" else "number")
    _fail_missing(noun, span, f"{kind} {example}")


def _explain_trigger(mismatch: Mismatch, value: Span) -> NoReturn:
    found = mismatch.found.span
    if any(token.kind == "COLON" for token in mismatch.before):
        _explain_step(mismatch)
    if not mismatch.before or ":" not in value.text:
        raise BadValueError(value, "write an event, a colon and a step, as in ON HIT 25%: PUSH 1")
    keywords = " ".join(token.word for token in mismatch.before if token.kind == "KEYWORD")
    last = next((kind for kind in ConditionKind if keywords.endswith(kind)), None)
    if last and "COLON" not in mismatch.expected:
        if CONDITIONS[last].pattern == "period" and mismatch.found.is_word:
            values.integer(found, 1, values.MAX_NUMBER)  # This says what is wrong with it.
        _fail_missing_argument(last, found)
    message = unknown_word_message("condition", found, _CONDITION_WORDS)
    if last and last.name_kind:
        message += " (if it is part of the name before it, put that name in quotes)"
    elif found.text.isdecimal():
        message = f"a chance needs its sign; write {found.excerpt}%"
    raise BadValueError(found, message)


# Aims


def aim(value: Span) -> Aim:
    """Reads a shape, its radius if it is round, and perhaps THROUGH."""
    node = _parse("aim", value, _explain_aim)
    radius = node.find("radius")
    size = values.integer(radius.span, 0, MAX_RADIUS) if radius else 0
    return Aim(AimShape(node.keywords[0]), size, through="THROUGH" in node.keywords)


def _explain_aim(mismatch: Mismatch) -> NoReturn:
    if not mismatch.before:
        _fail_unknown(mismatch, "aim", "aim")
    if mismatch.could_end:
        _fail_surplus(mismatch)
    if mismatch.found.is_word:
        values.integer(mismatch.found.span, 0, MAX_RADIUS)  # This says what is wrong with it.
    _fail_missing("number", mismatch.found.span, f"{mismatch.before[0].word} 1")


# The legend of a vault


def legend(value: Span) -> tuple[LegendLine, ...]:
    """Reads a WHERE line: a symbol, which may be any mark at all, and what it stands for."""
    mark, rest = value.split()
    symbol = values.name(mark)
    if len(symbol) > 1 or not rest.text:
        raise BadValueError(mark, "write one symbol and what it means, as in WHERE n NPC cave toad")
    if symbol in FIXED_SYMBOLS:
        message = f"{symbol} always means {FIXED_SYMBOLS[symbol]}; use another symbol"
        raise BadValueError(mark, message)
    node = _parse("legend", rest, _explain_legend)
    options, offers = _legend_options(node), node.find_all("offer")
    if offers and all(option.kind is not LegendKind.OBJ for option in options):
        span = offers[0].span
        raise BadValueError(span, f"only an object can be a {span.excerpt}; delete it")
    return (LegendLine(symbol, options, frozenset(Offer(offer.word) for offer in offers)),)


def _legend_options(node: Node) -> tuple[LegendOption, ...]:
    """Reads the options. After OR, one that leaves out its kind has that of the one before."""
    options = []
    for child in node.children:
        if child.kind == "legend_kind":
            kind = LegendKind(child.word)
        elif child.kind == "name":
            if child.children[0].word in ("OR", *Offer):
                raise BadValueError(child.children[0].span, f"a name is missing after {kind}")
            options.append(LegendOption(kind, _name(child)))
    return tuple(options)


def _explain_legend(mismatch: Mismatch) -> NoReturn:
    found = mismatch.found
    if (kind := mismatch.last_keyword([*LegendKind])) is None:
        _fail_unknown(mismatch, "kind", "legend_kind")
    if not mismatch.could_end:
        raise BadValueError(found.span, f"a name is missing after {kind.word}")
    if found.kind == "DICE" and mismatch.last_keyword([Offer.SALE]):
        raise BadValueError(found.span, "the price is the object's VAL; delete this number")
    _fail_surplus(mismatch)


# Other phrases


def resistances(value: Span) -> tuple[Resistance, ...]:
    """Reads names, each with the percentage that is resisted. With none, that is 100."""
    node = _parse("resistances", value, _explain_resistances)
    return tuple(map(_resistance, node.find_all("resistance")))


def _resistance(node: Node) -> Resistance:
    name, percent = _name(node.find("resisted")), node.find("percent")
    return Resistance(name, _percent(percent, -MAX_PERCENT, 100) if percent else 100)


def _explain_resistances(mismatch: Mismatch) -> NoReturn:
    raise BadValueError(mismatch.found.span, "write a name and a percentage, as in RESIST fire 50%")


def groups(value: Span) -> tuple[Quantity, ...]:
    """Reads how many come with an NPC, and perhaps the name of another kind."""
    return (_quantity(value, "GROUP 1d3"),)


def next_status(value: Span) -> Quantity:
    """Reads the turns and the name of the status that follows another."""
    return _quantity(value, "THEN 5 slowed", required_name="status")


def tile_counts(value: Span) -> tuple[Quantity, ...]:
    """Reads how many of a tile a region has, and its name."""
    return (_quantity(value, "2d3 shallow water", required_name="tile"),)


def _quantity(value: Span, example: str, required_name: str = "") -> Quantity:
    node = _parse("quantity", value, partial(_explain_quantity, example=example))
    quantity = Quantity(values.dice(node.children[0].span), _name(node.find("name")))
    if required_name and not quantity.name:
        _fail_missing(required_name, value, example)
    return quantity


def _explain_quantity(mismatch: Mismatch, example: str) -> NoReturn:
    if mismatch.found.word[0].isdigit():
        values.dice(mismatch.found.span)  # This says what is wrong with them.
    _fail_missing("number", mismatch.found.span, example)


def doors(value: Span) -> DoorChance:
    """Reads the share of doorways that have a door, and perhaps the name of its tile."""
    node = _parse("doors", value, partial(_explain_percent, example="DOORS 60%"))
    return DoorChance(_percent(node.children[0], 0, 100), _name(node.find("name")))


def percentage(value: Span, most: int = 100) -> int:
    """Reads a percentage that stands alone."""
    node = _parse("percentage", value, partial(_explain_percent, example="50%"))
    return _percent(node, 0, most)


def modifier(value: Span) -> Dice | Percent:
    """Reads dice to add, or a percentage to scale by."""
    first = tokenize(value)[0]
    if first.kind != "PERCENT":
        return values.dice(value)
    if not value.text[0].isdigit():
        message = "a percentage here is a scale: write 50% for half, or 150% for half again"
        raise BadValueError(first.span, message)
    return Percent(percentage(value, MAX_PERCENT))


def names(value: Span) -> tuple[str, ...]:
    """Reads names with commas between them. A comma within quotes is part of its name."""
    return tuple(map(_name, _parse("names", value, _fail_surplus).find_all("list_name")))


def removals(value: Span) -> tuple[TaggedName, ...]:
    """Reads a REMOVE line: a kind of entry, and names."""
    return _tagged_names("removal", value, noun="kind", tag_rule="removed_kind")


def forms(value: Span) -> tuple[TaggedName, ...]:
    """Reads a FOR line: a kind of user, and the names of effects."""
    return _tagged_names("forms", value, noun="user", tag_rule="effect_user")


def _tagged_names(rule: str, value: Span, noun: str, tag_rule: str) -> tuple[TaggedName, ...]:
    node = _parse(rule, value, partial(_fail_unknown, noun=noun, rule=tag_rule))
    tag, listed = node.children[0].word, node.find_all("list_name")
    if not listed:
        raise BadValueError(node.span, f"a name is missing after {tag}")
    return tuple(TaggedName(tag, _name(name)) for name in listed)
