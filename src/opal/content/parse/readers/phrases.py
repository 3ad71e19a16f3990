"""Readers for values of several words: aims, legends, resistances, lists and the like.

The grammar parses each phrase, and its reader builds the value from the syntax tree. If the phrase
doesn't match, the reader's explainer tells the author what is wrong, by raising BadValueError.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import NoReturn

from opal.content.model.grammar_tables import alternatives
from opal.content.model.steps import (
    MAX_PERCENT,
    Percent,
)
from opal.content.model.templates import (
    NO_DICE,
    Aim,
    DoorChance,
    LegendLine,
    LegendOption,
    Plus,
    Quantity,
    Resistance,
    TaggedName,
)
from opal.content.model.vault_map import FIXED_SYMBOLS
from opal.content.model.vocabulary import (
    IDENTIFIABLE_TYPES,
    AimShape,
    LegendKind,
    Offer,
    PlusNumber,
)
from opal.content.parse.lark_parser import BadValueError, Mismatch, Node, parse_phrase, tokenize
from opal.content.parse.readers import values
from opal.content.parse.readers.keywords import NO_NAMES, OwnNames
from opal.content.problems import Span, unknown_word_message
from opal.core.dice import Dice

MAX_RADIUS = 20

_NEXT_DOOR = re.compile(r", *(?=[0-9]+ *%)")
_NEXT_COUNTER = re.compile(r"(?<![0-9]), *(?=[-+\u2212\u2013]?d?[0-9])")

_Explainer = Callable[[Mismatch], NoReturn]


def parse(rule: str, value: Span, explain: _Explainer, own: OwnNames = NO_NAMES) -> Node:
    """Parses a phrase by a rule of the grammar, or has the explainer raise BadValueError."""
    result = parse_phrase(rule, value, own.is_part_of_name)
    if isinstance(result, Mismatch):
        explain(result)
    return result


def fail_missing(noun: str, span: Span, example: str) -> NoReturn:
    """Reports that a phrase lacks one of its parts."""
    article = "an" if noun[0] in "aeiou" else "a"
    raise BadValueError(span, f"{article} {noun} is missing; write, say, {example}")


def _fail_unknown(mismatch: Mismatch, noun: str, rule: str) -> NoReturn:
    """Reports a word that is none of the keywords that open a rule."""
    span = mismatch.found.span
    raise BadValueError(span, unknown_word_message(noun, span, alternatives(rule)))


def fail_surplus(mismatch: Mismatch) -> NoReturn:
    """Reports a token that follows a whole phrase."""
    span = mismatch.found.span
    if span.text.startswith("#"):
        raise BadValueError(span, values.MISPLACED_COMMENT)
    raise BadValueError(span, f"{span.excerpt} means nothing here; delete it")


def _explain_percent(mismatch: Mismatch, example: str) -> NoReturn:
    if mismatch.could_end:
        fail_surplus(mismatch)
    fail_missing("percentage", mismatch.found.span, example)


def read_percent(node: Node, least: int, most: int) -> int:
    return values.integer(node.span.part(0, -1), least, most)


def read_name(node: Node | None) -> str:
    return values.name(node.span) if node else ""


# Aims


def aim(value: Span) -> Aim:
    """Reads a shape, its radius if it is round, and perhaps THROUGH."""
    node = parse("aim", value, _explain_aim)
    radius = node.find("radius")
    size = values.integer(radius.span, 0, MAX_RADIUS) if radius else 0
    return Aim(AimShape(node.keywords[0]), size, through="THROUGH" in node.keywords)


def _explain_aim(mismatch: Mismatch) -> NoReturn:
    if not mismatch.before:
        _fail_unknown(mismatch, "aim", "aim")
    if mismatch.could_end:
        fail_surplus(mismatch)
    if mismatch.found.is_word:
        values.integer(mismatch.found.span, 0, MAX_RADIUS)  # This says what is wrong with it.
    fail_missing("number", mismatch.found.span, f"{mismatch.before[0].word} 1")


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
    node = parse("legend", rest, _explain_legend)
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
            options.append(LegendOption(kind, read_name(child)))
    return tuple(options)


def _explain_legend(mismatch: Mismatch) -> NoReturn:
    found = mismatch.found
    if (kind := mismatch.last_keyword([*LegendKind])) is None:
        _fail_unknown(mismatch, "kind", "legend_kind")
    if not mismatch.could_end:
        raise BadValueError(found.span, f"a name is missing after {kind.word}")
    if found.kind == "DICE" and mismatch.last_keyword([Offer.SALE]):
        raise BadValueError(found.span, "the price is the object's VAL; delete this number")
    fail_surplus(mismatch)


# Other phrases


def resistances(value: Span) -> tuple[Resistance, ...]:
    """Reads names, each with the percentage that is resisted. With none, that is 100."""
    node = parse("resistances", value, _explain_resistances)
    return tuple(map(_resistance, node.find_all("resistance")))


def _resistance(node: Node) -> Resistance:
    name, percent = read_name(node.find("resisted")), node.find("percent")
    return Resistance(name, read_percent(percent, -MAX_PERCENT, 100) if percent else 100)


def _explain_resistances(mismatch: Mismatch) -> NoReturn:
    raise BadValueError(mismatch.found.span, "write a name and a percentage, as in RESIST fire 50%")


def groups(value: Span) -> tuple[Quantity, ...]:
    """Reads how many come with an NPC, and perhaps the name of another kind."""
    return (_quantity(value, "GROUP 1d3"),)


def next_status(value: Span) -> Quantity:
    """Reads the turns and the name of the status that follows another."""
    return _quantity(value, "THEN 5 slowed", required_name="status", rule="next_status")


def counter_points(value: Span) -> tuple[Quantity, ...]:
    """Reads a HAS line: dice and the name of a counter, once or more."""
    parts = _split(value, _NEXT_COUNTER)
    return tuple(
        _quantity(part, "2 mana, with the number first", required_name="counter") for part in parts
    )


def fixed_points(value: Span) -> tuple[Quantity, ...]:
    """Reads whole numbers, each with the name of a counter."""
    points = counter_points(value)
    if any(each.count.least != each.count.most for each in points):
        raise BadValueError(value, "this can't be rolled; write a whole number, as in 2 mana")
    return points


def costs(value: Span) -> tuple[Quantity, ...]:
    """Reads the COST of an effect."""
    points = fixed_points(value)
    if any(each.count.least < 1 for each in points):
        raise BadValueError(value, "a COST is at least 1; to give points, use a step ADD")
    return points


def _split(value: Span, separator: re.Pattern[str]) -> list[Span]:
    found = [*separator.finditer(value.text)]
    starts, ends = [0, *(each.end() for each in found)], [*(each.start() for each in found), None]
    return [value.part(start, end) for start, end in zip(starts, ends, strict=True)]


def tile_counts(value: Span) -> tuple[Quantity, ...]:
    """Reads how many of a tile a region has, and its name."""
    return (_quantity(value, "2d3 shallow water", required_name="tile"),)


def _quantity(
    value: Span, example: str, required_name: str = "", rule: str = "quantity"
) -> Quantity:
    node = parse(rule, value, partial(_explain_quantity, example=example))
    forever = node.find("forever") is not None
    count = NO_DICE if forever else values.dice(node.children[0].span)
    quantity = Quantity(count, read_name(node.find("name")), forever)
    if required_name and not quantity.name:
        fail_missing(required_name, value, example)
    return quantity


def _explain_quantity(mismatch: Mismatch, example: str) -> NoReturn:
    if mismatch.found.word[0].isdigit():
        values.dice(mismatch.found.span)  # This says what is wrong with them.
    fail_missing("number", mismatch.found.span, example)


def plus(value: Span) -> Plus:
    """Reads the dice of an enchantment, and the numbers to which it is added."""
    example = "PLUS 1d5-3 DAM HIT"
    dice, *words = parse("plus", value, partial(_explain_quantity, example=example)).children
    if not (names := [read_name(word) for word in words if word.is_word]):
        raise BadValueError(value, f"say which numbers it adds to, as in {example}")
    numbers = {PlusNumber(name.upper()) for name in names if name.upper() in PlusNumber.__members__}
    counters = tuple(name for name in names if name.upper() not in numbers)
    return Plus(values.dice(dice.span), frozenset(numbers), counters)


def cursed(value: Span) -> tuple[int, Dice | None]:
    """Reads the share of objects that are cursed, and perhaps the dice of their PLUS."""
    node = parse("cursed", value, partial(_explain_percent, example="CURSED 20%"))
    dice = node.find("DICE")
    return read_percent(node.children[0], 0, 100), values.dice(dice.span) if dice else None


def looks(value: Span) -> tuple[TaggedName, ...]:
    """Reads a LOOKS line: a type of object, and names."""
    example = "LOOKS FLASK blue potion, red potion"
    node = parse("looks", value, lambda mismatch: fail_missing("type", value, example))
    word, listed = node.children[0].span, node.find_all("list_name")
    if (object_type := values.object_type(word)) not in IDENTIFIABLE_TYPES:
        message = f"{object_type} can't be unknown, since it is neither used nor worn"
        raise BadValueError(word, message)
    if not listed:
        fail_missing("name", value, example)
    return tuple(TaggedName(object_type.value, read_name(name)) for name in listed)


def object_symbols(value: Span) -> tuple[TaggedName, ...]:
    """Reads a GAME's SYMB line: a type of object, and the symbol that draws it."""
    word, mark = value.split()
    object_type, symbol = values.object_type(word), values.name(mark)
    if len(symbol) != 1 or not symbol.isascii():
        raise BadValueError(value, "write a type and one symbol in ASCII, as in SYMB SCROLL ?")
    return (TaggedName(object_type.value, symbol),)


def doors(value: Span) -> tuple[DoorChance, ...]:
    """Reads, for each kind of door, the share of doorways that have it, and perhaps its tile."""
    kinds = tuple(map(_door, _split(value, _NEXT_DOOR)))
    if sum(kind.share for kind in kinds) > 100:
        raise BadValueError(value, "these shares come to over 100% of the doorways")
    if not all(kind.name for kind in kinds[1:]):
        fail_missing("tile", value, "DOORS 60%, 10% secret door")
    return kinds


def _door(value: Span) -> DoorChance:
    node = parse("doors", value, partial(_explain_percent, example="DOORS 60%"))
    return DoorChance(read_percent(node.children[0], 0, 100), read_name(node.find("name")))


def percentage(value: Span, most: int = 100) -> int:
    """Reads a percentage that stands alone."""
    node = parse("percentage", value, partial(_explain_percent, example="50%"))
    return read_percent(node, 0, most)


def modifier(value: Span) -> Dice | Percent:
    """Reads dice to add, or a percentage to scale by."""
    return Percent(scale(value)) if tokenize(value)[0].kind == "PERCENT" else values.dice(value)


def scale(value: Span) -> int:
    """Reads a percentage to scale by."""
    first = tokenize(value)[0]
    if first.kind == "PERCENT" and not value.text[0].isdigit():
        message = "a percentage here is a scale: write 50% for half, or 150% for half again"
        raise BadValueError(first.span, message)
    return percentage(value, MAX_PERCENT)


def names(value: Span) -> tuple[str, ...]:
    """Reads names with commas between them. A comma within quotes is part of its name."""
    if not value.text:
        return ()
    return tuple(map(read_name, parse("names", value, fail_surplus).find_all("list_name")))


def removals(value: Span) -> tuple[TaggedName, ...]:
    """Reads a REMOVE line: a kind of entry, and names."""
    return _tagged_names("removal", value, noun="kind", tag_rule="removed_kind")


def forms(value: Span) -> tuple[TaggedName, ...]:
    """Reads a FOR line: a kind of user, and the names of effects."""
    return _tagged_names("forms", value, noun="user", tag_rule="effect_user")


def _tagged_names(rule: str, value: Span, noun: str, tag_rule: str) -> tuple[TaggedName, ...]:
    node = parse(rule, value, partial(_fail_unknown, noun=noun, rule=tag_rule))
    tag, listed = node.children[0].word, node.find_all("list_name")
    if not listed:
        raise BadValueError(node.span, f"a name is missing after {tag}")
    return tuple(TaggedName(tag, read_name(name)) for name in listed)
