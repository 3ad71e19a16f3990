"""Readers for simple values: names, symbols, dice, numbers and fixed words.

A reader takes the text after a field's keyword, and returns its value or raises BadValueError.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any, TypeVar, cast

from opal.content.model.templates import (
    MAX_GLOW,
    MAX_RARITY,
    MIN_SIDE,
    NEVER,
    Bounds,
    Depth,
    Glow,
    Size,
)
from opal.content.model.vocabulary import ObjectType
from opal.content.parse.lark_parser import BadValueError, parse_value
from opal.content.problems import ProblemLog, Span, unknown_word_message
from opal.core.color import Color
from opal.core.dice import Dice
from opal.core.geometry.grid import HEIGHT, WIDTH
from opal.core.text import compose_accents, is_single_column

T = TypeVar("T")
Word = TypeVar("Word", bound=str)
Reader = Callable[[Span], T]

MAX_NUMBER = 10**9
MAX_DICE = 10_000
MISPLACED_COMMENT = "a comment needs a line of its own"
NO_ATTRIBUTE = "NONE"
TYPE_SYNONYMS = {"POTION": "FLASK", "SHIELD": "OFFHAND", "BOW": "RANGED"}

_RANGE = re.compile(r"([0-9]{1,9}) *- *([0-9]{1,9})")
_SEPARATOR = re.compile(r"[0-9][.,][0-9]")
# An exact colour, or an attempt at one; and any other #, which starts a comment.
_HEX_COLOR = re.compile(r"#[0-9a-f]{3}\w*|[0-9a-f]{6}", re.IGNORECASE)
_COMMENT = re.compile("#(?![0-9a-f]{3})", re.IGNORECASE)
_MAP_SYMBOLS = {"@": "the player", ".": "a room", "#": "a corridor", "<": "stairs", ">": "stairs"}
_COLORS = {color.value: color for color in Color} | {"GREY": Color.GRAY}
_TRUTHS = {"TRUE": True, "FALSE": False, "YES": True, "NO": False, "1": True, "0": False}


def read_value(reader: Reader[T], value: Span) -> T:
    """Reads a value, and keeps the result for when its text recurs, as `0+0d1` and `DIG` do."""
    try:
        return cast(T, _evaluate(reader, value.text))
    except BadValueError:
        return reader(value)  # This fails too, with the true places of the mistakes.


@lru_cache(maxsize=4096)
def _evaluate(reader: Reader[Any], text: str) -> Any:
    return reader(Span(1, 1, text))


def name(value: Span) -> str:
    """Reads any text, with its accents composed."""
    try:
        return compose_accents(value.text)
    except ValueError as error:
        raise BadValueError(value.part(0, 1), str(error)) from error


def label(value: Span) -> str:
    """Reads a word of the pack's own that names no entry, and so is kept in lower case."""
    return name(value).casefold()


def npc_symbol(value: Span) -> str:
    """Reads the one character that shows an NPC."""
    return name(value)[0]


def tile_symbols(value: Span) -> str:
    """Reads a symbol, and perhaps another for terminals that have only ASCII."""
    text = name(value)
    fallback = text[1:].strip()
    if len(fallback) > 1 or not fallback.isascii():
        advice = "write one symbol, and then perhaps one in ASCII, as in SYMB ▲ ^"
        raise BadValueError(value, f"bad SYMB {value.excerpt}; {advice}")
    return text[0] + fallback


def dice(value: Span) -> Dice:
    """Reads a roll, such as `3+2d6`, or a plain number."""
    advice = "write base+NdS, as in 3+2d6"
    if span := _RANGE.fullmatch(value.text):
        least, most = sorted(map(int, span.groups()))
        advice = f"for {least} to {most}, write {Dice(least - 1, 1, most - least + 1)}"
    elif _SEPARATOR.search(value.text):
        advice = "use whole numbers, with no separators"
    numbers = _numbers("dice_roll", value, "dice", advice)
    base, count = numbers.get("base", numbers.get("bonus", 0)), numbers.get("count", 1)
    if "negative_count" in numbers:  # -2d6 has the same odds as 2d6-14.
        count = -numbers["negative_count"]
        base = max(-MAX_NUMBER, -count * (numbers["sides"] + 1)) if numbers["sides"] else 0
    if count > MAX_DICE:
        raise BadValueError(value, f"{count:,} dice are over the limit of {MAX_DICE:,} in a roll")
    return Dice(base, count, numbers["sides"]) if "sides" in numbers else Dice.constant(base)


def attribute(value: Span) -> Dice | str:
    """Reads an ATTR: dice, or NONE."""
    return NO_ATTRIBUTE if value.text.upper() == NO_ATTRIBUTE else dice(value)


def integer(value: Span, least: int, most: int) -> int:
    """Reads a whole number in a range."""
    advice = f"use a whole number from {least:,} to {most:,}"
    number = _numbers("number", value, "number", advice)["base"]
    if not least <= number <= most:
        raise BadValueError(value, f"{number} is out of range; {advice}")
    return number


def constant(value: Span) -> Dice:
    """Reads a whole number of either sign, as dice that always roll it."""
    return Dice.constant(integer(value, -MAX_NUMBER, MAX_NUMBER))


def rarity(value: Span) -> int:
    """Reads a RRTY: a number from 1, the commonest, to 100, or else NEVER."""
    return NEVER if value.text.upper() == "NEVER" else _rarity(value, least=1)


def rlg327_rarity(value: Span) -> int:
    """Reads a RRTY in an RLG327 file, where 100 is the commonest."""
    return min(MAX_RARITY, MAX_RARITY + 1 - _rarity(value, least=0))


def _rarity(value: Span, least: int) -> int:
    advice = f"use a whole number from 1 to {MAX_RARITY}"
    number = _numbers("number", value, "RRTY", advice)["base"]
    if not least <= number <= MAX_RARITY:
        raise BadValueError(value, f"RRTY {number} is out of range; {advice}")
    return number


def depth(value: Span) -> Depth:
    """Reads a floor or a range of them, such as `3`, `3-6` or `3-`."""
    numbers = _numbers("depth", value, "DEPTH", "write 3, 3-6 or 3-")
    if "only_floor" in numbers:
        floors = Depth(numbers["only_floor"], numbers["only_floor"])
    else:
        floors = Depth(numbers["first_floor"], numbers.get("last_floor"))
    out_of_range = f"DEPTH {value.excerpt} is out of range"
    if floors.first < 1:
        raise BadValueError(value, f"{out_of_range}; the top floor is 1")
    if floors.last is not None and floors.last < floors.first:
        raise BadValueError(value, f"{out_of_range}; put the lower number first")
    return floors


def bounds(value: Span) -> Bounds:
    """Reads the range of a counter, such as `3-31` or `-5-5`."""
    numbers = _numbers("bounds", value, "RANGE", "write the least and the most, as in 0-100")
    if numbers["base"] >= numbers["limit"]:
        raise BadValueError(value, f"RANGE {value.excerpt} has no room; put the lower number first")
    return Bounds(numbers["base"], numbers["limit"])


def size(value: Span) -> Size:
    """Reads the width and the height of a floor."""
    numbers = _numbers("size", value, "SIZE", "write the width and the height, as in 20 9")
    found = Size(numbers["width"], numbers["height"])
    if not found.fits:
        advice = f"use from {MIN_SIDE} {MIN_SIDE} to {WIDTH - 2} {HEIGHT - 2}"
        raise BadValueError(value, f"SIZE {value.excerpt} is out of range; {advice}")
    return found


def moves(value: Span) -> int:
    """Reads the number of directions in which everyone moves."""
    return _word(value, "MOVES value", {"4": 4, "8": 8})


def _numbers(rule: str, value: Span, noun: str, advice: str) -> Mapping[str, int]:
    """Parses a value, and returns each number in it by the name of that number's rule."""
    if (tree := parse_value(rule, value)) is None:
        _refuse_comment(value)
        raise BadValueError(value, f"bad {noun} {value.excerpt}; {advice}")
    numbers = {}
    for node in tree.children:
        if number := node.find("NUMBER"):
            digits = number.span.text.lstrip("0") or "0"
            if len(digits) > len(str(MAX_NUMBER)) or int(digits) > MAX_NUMBER:
                raise BadValueError(value, f"a number is over the limit of {MAX_NUMBER:,}")
            numbers[node.kind] = -int(digits) if node.find("MINUS") else int(digits)
    return numbers


def color(value: Span) -> Color:
    """Reads one colour: a name, or an exact one such as `#ff8800`."""
    if not _HEX_COLOR.fullmatch(value.text):
        return _word(value, "colour", _COLORS)
    try:
        return Color(value.text)
    except ValueError as error:
        advice = "write # and six hex digits, as in #ff8800"
        raise BadValueError(value, f"bad colour {value.excerpt}; {advice}") from error


def glow(value: Span) -> Glow:
    """Reads a colour, and perhaps how many cells it reaches."""
    word, radius = value.split()
    if word.text.isdecimal() and len(word.text) < 3:
        raise BadValueError(value, "write a colour and then the cells, as in GLOW ORANGE 2")
    return Glow(color(word), integer(radius, 0, MAX_GLOW)) if radius.text else Glow(color(word))


def object_type(value: Span) -> ObjectType:
    """Reads the TYPE of an object."""
    return _word(value, "type", ObjectType.__members__)


def colors(value: Span) -> tuple[Color, ...]:
    """Reads one or more colours."""
    return _words(value, color, required=True)


def one_of(noun: str, words: Iterable[Word]) -> Reader[Word]:
    """Returns a reader of one fixed word."""
    return partial(_word, noun=noun, table={str(word): word for word in words})


def list_of(noun: str, words: Iterable[Word], *, required: bool = True) -> Reader[tuple[Word, ...]]:
    """Returns a reader of several fixed words, whose order matters."""
    return partial(_words, read=one_of(noun, words), required=required)


def set_of(noun: str, words: Iterable[Word]) -> Reader[frozenset[Word]]:
    """Returns a reader of any number of fixed words."""
    read = list_of(noun, words, required=False)
    return lambda value: frozenset(read(value))


def truth(keyword: str) -> Reader[bool]:
    """Returns a reader of yes or no. A keyword that stands alone means yes."""
    return lambda value: not value.text or _word(value, f"{keyword} value", _TRUTHS)


def _word(value: Span, noun: str, table: Mapping[str, T]) -> T:
    if (word := value.text.upper()) not in table:
        _refuse_comment(value)
        synonym = TYPE_SYNONYMS.get(word)
        meant = synonym if synonym in table else None
        raise BadValueError(value, unknown_word_message(noun, value, table, meant))
    return table[word]


def _words(value: Span, read: Reader[T], *, required: bool) -> tuple[T, ...]:
    """Reads each word of a list, and reports all that are wrong."""
    _refuse_comment(value)
    tree = parse_value("fixed_words", value)
    words = [node.span for node in tree.find_all("FIXED_WORD")] if tree else []
    found, errors = [], []
    for word in words or ([value] if required else []):
        try:
            found.append(read(word))
        except BadValueError as error:
            errors += error.errors
    if errors:
        raise BadValueError(*errors[0], more=errors[1:])
    return tuple(found)


def _refuse_comment(value: Span) -> None:
    if comment := _COMMENT.search(value.text):
        raise BadValueError(value.part(comment.start()), MISPLACED_COMMENT)


# Warnings about values that could be read. Each takes the value, its text and the file's log.


def warn_of_npc_symbol(symbol: str, value: Span, report: ProblemLog) -> None:
    if name(value) != symbol:
        report.warn_of_loss(value, f"SYMB is one character, so {symbol} is used")
    _warn_of_symbol(symbol, value, report)


def warn_of_tile_symbols(symbols: str, value: Span, report: ProblemLog) -> None:
    if len(symbols) == 1 and not symbols.isascii():
        report.warn(value, f"not every terminal has {symbols}; add a symbol in ASCII after a space")
    _warn_of_symbol(symbols[0], value, report)


def _warn_of_symbol(symbol: str, value: Span, report: ProblemLog) -> None:
    if not is_single_column(symbol):
        message = "SYMB is not one column wide, so the name's first letter is drawn"
        report.warn_of_loss(value, message)
    elif symbol in _MAP_SYMBOLS:
        report.warn(value, f"SYMB {symbol} looks like {_MAP_SYMBOLS[symbol]} on the map")


def warn_if_below_one(roll: Dice, value: Span, report: ProblemLog) -> None:
    if roll.least < 1:
        report.warn(value, f"{value.excerpt} can roll below 1, and then 1 is used")


def warn_of_rlg327_rarity(_: int, value: Span, report: ProblemLog) -> None:
    if _rarity(value, least=0) == 0:
        report.warn_of_loss(value, "RRTY 0 never appears in RLG327; here it is the rarest, and can")
