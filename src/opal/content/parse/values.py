"""Readers for the values of fields. Each reports what is wrong, and then returns None."""

import re
from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeVar

from opal.content.model.templates import MAX_RARITY, NEVER, Depth
from opal.content.parse.syntax import MismatchError, parse_value
from opal.content.problems import ProblemLog, Span, unknown_word_message
from opal.core.color import Color
from opal.core.dice import Dice
from opal.core.text import compose_accents, is_single_column

if TYPE_CHECKING:
    from lark import Token, Tree

T = TypeVar("T")
Word = TypeVar("Word", bound=StrEnum)
Reader = Callable[[Span, ProblemLog], T | None]

MAX_NUMBER = 10**9
MAX_DICE = 10_000
MAX_VALUE_LENGTH = 10_000  # Characters, in anything but a name or a description.
_TOO_LONG = f"this value is over the limit of {MAX_VALUE_LENGTH:,} characters"
_RANGE = re.compile(r"([0-9]{1,9}) *- *([0-9]{1,9})")
_SEPARATOR = re.compile(r"[0-9][.,][0-9]")
_MAP_SYMBOLS = {"@": "the player", ".": "a room", "#": "a corridor", "<": "stairs", ">": "stairs"}


def _by_name(members: type[StrEnum]) -> dict[str, Any]:
    return {member.value: member for member in members}


_COLORS = _by_name(Color) | {"GREY": Color.GRAY}
TYPE_SYNONYMS = {"POTION": "FLASK", "SHIELD": "OFFHAND", "BOW": "RANGED"}
_TRUTHS = {"TRUE": True, "FALSE": False, "YES": True, "NO": False, "1": True, "0": False}


class _OverLimitError(Exception):
    pass


def _integer(node: "Token | Tree[Token]") -> int:
    """Returns the value of a NUMBER, or of a `signed` tree."""
    if not isinstance(node, str):
        return _signed(*node.children)
    digits = node.lstrip("0") or "0"
    if len(digits) > len(str(MAX_NUMBER)) or int(digits) > MAX_NUMBER:
        raise _OverLimitError(f"a number is over the limit of {MAX_NUMBER:,}")
    return int(digits)


def _signed(sign: object, number: "Token | Tree[Token]") -> int:
    return _integer(number) * (1 if sign in (None, "+") else -1)


def _dice(base: int, roll: "Tree[Token]") -> Dice:
    count, sides = (1 if number is None else _integer(number) for number in roll.children)
    if count > MAX_DICE:
        raise _OverLimitError(f"{count:,} dice are over the limit of {MAX_DICE:,} in a roll")
    return Dice(base, count, sides)


@lru_cache(maxsize=4096)  # Most files say 0+0d1 more often than anything else.
def _evaluate(rule: str, source: str) -> Any:
    if len(source) > MAX_VALUE_LENGTH:
        raise _OverLimitError(_TOO_LONG)
    tree = parse_value(rule, source)
    parts: list[Any] = tree.children
    match tree.data:
        case "constant":
            return Dice.constant(_integer(parts[0]))
        case "base_first":
            return _dice(0 if parts[0] is None else _integer(parts[0]), parts[-1])
        case "base_last":
            return _dice(_signed(*parts[1:]), parts[0])
        case "one_floor":
            return Depth(_integer(parts[0]), _integer(parts[0]))
        case "floors":
            return Depth(_integer(parts[0]), None if parts[2] is None else _integer(parts[2]))
        case "number":
            return _integer(parts[0])
    return tuple((token.type, token.start_pos, token.end_pos) for token in parts)


def _parse(rule: str, value: Span, report: ProblemLog, complaint: str) -> Any:
    try:
        return _evaluate(rule, value.text)
    except _OverLimitError as error:
        report.error(value, str(error))
    except MismatchError:
        if not _has_comment(value, report):
            report.error(value, complaint.format(value.excerpt))
    return None


def tokens(value: Span, report: ProblemLog) -> list[tuple[str, Span]] | None:
    """Cuts a phrase into the grammar's tokens, each with the name of its type."""
    if (places := _parse("phrase", value, report, "")) is None:
        return None
    return [(type_, value.part(start, end)) for type_, start, end in places]


def _has_comment(value: Span, report: ProblemLog) -> bool:
    if (start := value.text.find("#")) >= 0:
        report.error(value.part(start), "a comment needs a line of its own")
    return start >= 0


def _words(value: Span, report: ProblemLog, noun: str, table: Mapping[str, T]) -> list[T] | None:
    if _has_comment(value, report):
        return None
    if (places := _parse("words", value, report, "")) is None:
        return None
    words = [value.part(start, end) for _, start, end in places]
    wrong = [word for word in words if word.text.upper() not in table]
    for word in wrong:
        report.error(word, unknown_word_message(noun, word, table))
    return None if wrong else [table[word.text.upper()] for word in words]


def _word(value: Span, report: ProblemLog, noun: str, table: Mapping[str, T]) -> T | None:
    if value.text.upper() not in table and not _has_comment(value, report):
        meant = TYPE_SYNONYMS.get(value.text.upper())
        report.error(
            value, unknown_word_message(noun, value, table, meant if meant in table else None)
        )
    return table.get(value.text.upper())


def name(value: Span, report: ProblemLog) -> str | None:
    """Reads any text, with its accents composed."""
    try:
        return compose_accents(value.text)
    except ValueError as error:
        report.error(value.part(0, 1), str(error))
    return None


def symbol(value: Span, report: ProblemLog) -> str | None:
    """Reads the one character that shows an NPC."""
    if not (text := name(value, report)):
        return None
    if len(text) > 1:
        report.warn_of_loss(value, f"SYMB is one character, so {text[0]} is used")
    return _drawn(text[0], value, report)


def symbols(value: Span, report: ProblemLog) -> str | None:
    """Reads a symbol, and perhaps another for terminals that have only ASCII."""
    if not (text := name(value, report)):
        return None
    usual, plain = text[0], text[1:].strip()
    if len(plain) > 1 or not plain.isascii():
        advice = "write one symbol, and then perhaps one in ASCII, as in SYMB ▲ ^"
        report.error(value, f"bad SYMB {value.excerpt}; {advice}")
        return None
    if not plain and not usual.isascii():
        report.warn(value, f"not every terminal has {usual}; add a symbol in ASCII after a space")
    return _drawn(usual, value, report) + plain


def _drawn(char: str, value: Span, report: ProblemLog) -> str:
    if not is_single_column(char):
        message = "SYMB is not one column wide, so the name's first letter is drawn"
        report.warn_of_loss(value, message)
    elif char in _MAP_SYMBOLS:
        report.warn(value, f"SYMB {char} looks like {_MAP_SYMBOLS[char]} on the map")
    return char


def dice(value: Span, report: ProblemLog) -> Dice | None:
    """Reads a roll, such as `3+2d6`, or a plain number."""
    advice = "write base+NdS, as in 3+2d6"
    if span := _RANGE.fullmatch(value.text):
        least, most = sorted(map(int, span.groups()))
        advice = f"for {least} to {most}, write {Dice(least - 1, 1, most - least + 1)}"
    elif _SEPARATOR.search(value.text):
        advice = "use whole numbers, with no separators"
    result: Dice | None = _parse("dice", value, report, "bad dice {}; " + advice)
    return result


def positive_dice(value: Span, report: ProblemLog) -> Dice | None:
    """Reads a roll, and warns if it can be below 1."""
    result = dice(value, report)
    if result is not None and result.least < 1:
        report.warn(value, f"{value.excerpt} can roll below 1, and then 1 is used")
    return result


def constant(value: Span, report: ProblemLog) -> Dice | None:
    """Reads a whole number of either sign, as dice that always roll it."""
    number = whole(-MAX_NUMBER, MAX_NUMBER)(value, report)
    return None if number is None else Dice.constant(number)


def _rarity(value: Span, report: ProblemLog, least: int) -> int | None:
    advice = f"use a whole number from 1 to {MAX_RARITY}"
    number: int | None = _parse("number", value, report, "bad RRTY {}; " + advice)
    if number is not None and not least <= number <= MAX_RARITY:
        report.error(value, f"RRTY {number} is out of range; {advice}")
        return None
    return number


def rarity(value: Span, report: ProblemLog) -> int | None:
    """Reads a RRTY: a number from 1, the commonest, to 100, or else NEVER."""
    return NEVER if value.text.upper() == "NEVER" else _rarity(value, report, least=1)


def reversed_rarity(value: Span, report: ProblemLog) -> int | None:
    """Reads a RRTY in an RLG327 file, where 100 is the commonest."""
    number = _rarity(value, report, least=0)
    if number == 0:
        report.warn_of_loss(value, "RRTY 0 never appears in RLG327; here it is the rarest, and can")
    return None if number is None else min(MAX_RARITY, MAX_RARITY + 1 - number)


def depth(value: Span, report: ProblemLog) -> Depth | None:
    """Reads a floor or a range of them, such as `3`, `3-6` or `3-`."""
    result: Depth | None = _parse("depth", value, report, "bad DEPTH {}; write 3, 3-6 or 3-")
    if result is None:
        return None
    if result.first < 1:
        report.error(value, f"DEPTH {value.excerpt} is out of range; the top floor is 1")
    elif result.last is not None and result.last < result.first:
        report.error(value, f"DEPTH {value.excerpt} is out of range; put the lower number first")
    else:
        return result
    return None


def _some(
    value: Span, report: ProblemLog, noun: str, table: Mapping[str, T]
) -> tuple[T, ...] | None:
    found = _words(value, report, noun, table)
    if found == []:
        report.error(value, unknown_word_message(noun, value, table))
    return tuple(found) if found else None


def colors(value: Span, report: ProblemLog) -> tuple[Color, ...] | None:
    """Reads one or more colours."""
    return _some(value, report, "colour", _COLORS)


def color(value: Span, report: ProblemLog) -> Color | None:
    """Reads one colour."""
    return _word(value, report, "colour", _COLORS)


def one_of(noun: str, words: type[Word]) -> Reader[Word]:
    """Returns a reader of one fixed word."""
    table = _by_name(words)
    return lambda value, report: _word(value, report, noun, table)


def list_of(noun: str, words: type[Word]) -> Reader[tuple[Word, ...]]:
    """Returns a reader of one or more fixed words, whose order matters."""
    table = _by_name(words)
    return lambda value, report: _some(value, report, noun, table)


def set_of(noun: str, words: type[Word]) -> Reader[frozenset[Word]]:
    """Returns a reader of any number of fixed words."""
    table = _by_name(words)

    def read(value: Span, report: ProblemLog) -> frozenset[Word] | None:
        found = _words(value, report, noun, table)
        return None if found is None else frozenset(found)

    return read


def truth(keyword: str) -> Reader[bool]:
    """Returns a reader of yes or no. A keyword that stands alone means yes."""
    noun = f"{keyword} value"
    return lambda value, report: not value.text or _word(value, report, noun, _TRUTHS)


def whole(least: int, most: int) -> Reader[int]:
    """Returns a reader of a whole number in a range."""
    advice = f"use a whole number from {least:,} to {most:,}"

    def read(value: Span, report: ProblemLog) -> int | None:
        number: int | None = _parse("number", value, report, "bad number {}; " + advice)
        if number is not None and not least <= number <= most:
            report.error(value, f"{number} is out of range; {advice}")
            return None
        return number

    return read


def names(value: Span, report: ProblemLog) -> tuple[str, ...] | None:
    """Reads names with commas between them. A comma within quotes is part of its name."""
    if (found := tokens(value, report)) is None:
        return None
    commas = [span.column - value.column for type_, span in found if type_ == "COMMA"]
    ends = pairwise([-1, *commas, len(value.text)])
    read = [name(value.part(comma + 1, end), report) for comma, end in ends]
    return None if None in read else tuple(each.strip() for each in read if each and each.strip())
