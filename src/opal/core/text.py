"""Text as a terminal shows it: safe to print, and measured in columns."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling of Persian and other languages.
# Latin letters but for the soft hyphen, Greek ones, and the signs, lines, blocks and shapes that
# the games draw with.
_LETTERS = (0x20, 0x7F), (0xA0, 0xAD), (0xAE, 0x250), (0x391, 0x3A2), (0x3A3, 0x3CA)
_SIGNS = (0x2200, 0x2300), (0x2310, 0x2311), (0x2500, 0x25BD), (0x25C1, 0x25FB), (0x263C, 0x263D)
NARROW_EVERYWHERE = frozenset(chr(code) for span in (*_LETTERS, *_SIGNS) for code in range(*span))

SOMETHING = "something"  # The name of whatever can't be seen.

_UNPRINTABLE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
_WIDTHLESS = _UNPRINTABLE - {"Cs"} | {"Me", "Mn"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_MOST_ACCENTS = 4  # All that a cell of curses holds.
_FLAG_LETTERS = range(0x1F1E6, 0x1F200)


def printable(text: str) -> str:
    """Returns `text` with control and other invisible characters as escapes, such as `\\x1b`."""
    if text.isprintable():
        return text
    return "".join(
        char
        if unicodedata.category(char) not in _UNPRINTABLE or char in JOINERS
        else ascii(char)[1:-1]
        for char in text
    )


@lru_cache(maxsize=4096)
def char_width(char: str) -> int:
    """Returns the columns that a character takes, as the C library under curses counts them.

    The wcwidth package counts otherwise for spacing marks and flags, and is slow to load.
    """
    category = unicodedata.category(char)
    if category == "Cn":  # Unassigned, and shown as a question mark.
        return 1
    # The vowel and last consonant of a Korean syllable share the cell of its first consonant.
    if category in _WIDTHLESS or "\u1160" <= char <= "\u11ff" or "\ud7b0" <= char <= "\ud7ff":
        return 0
    if "\u3248" <= char <= "\u324f" or "\u4dc0" <= char <= "\u4dff":  # Wide by custom alone.
        return 2
    return 2 if unicodedata.east_asian_width(char) in ("W", "F") else 1


@lru_cache(maxsize=4096)
def _stand_in(char: str) -> str:
    """Returns the character, or one of the same width if a terminal might draw it wider."""
    if "\ufe00" <= char <= "\ufe0f":  # A variation selector can double the width of a symbol.
        return ""
    if ord(char) in _FLAG_LETTERS:
        return chr(ord("A") + _FLAG_LETTERS.index(ord(char)))
    return "?" if unicodedata.category(char) == "Cn" else char


def cells(text: str) -> list[str]:
    """Splits text into what each column shows. The second column of a wide character holds ""."""
    columns: list[str] = []
    base = None
    for char in filter(None, map(_stand_in, printable(text))):
        if taken := char_width(char):
            base = len(columns)
            columns += [char, ""][:taken]
        elif base is not None and len(columns[base]) <= _MOST_ACCENTS:
            columns[base] += char
    return columns


def stands_alone(char: str) -> bool:
    """Says whether a character fills one column by itself, whatever its neighbours are."""
    return cells(char) == [char] and not unicodedata.category(char).startswith("M")


def width(text: str) -> int:
    """Returns the number of columns that a text takes."""
    return len(text) if text.isascii() else sum(map(char_width, text))


def head(text: str, columns: int) -> str:
    """Returns the longest start of `text` that fits."""
    if text.isascii():
        return text[: max(0, columns)]
    for index, char in enumerate(text):
        columns -= char_width(char)
        if columns < 0:
            return text[:index]
    return text


def clip(text: str, columns: int) -> str:
    """Returns `text`, cut short with dots if it doesn't fit."""
    if head(text, columns) == text:
        return text
    return head(text, columns - 3) + "..."[: max(0, columns)]


def pad(text: str, columns: int) -> str:
    """Returns `text`, clipped or filled with spaces to exactly that many columns."""
    text = clip(text, columns)
    return text + " " * (columns - width(text))


def wrap(text: str, columns: int) -> list[str]:
    """Breaks one paragraph into lines that fit.

    `textwrap` counts characters, which is not the same as counting columns.
    """
    lines: list[str] = []
    start = 0
    while True:
        window = text[start : start + 4 * columns]  # Room for accents, which take no column.
        fits = head(window, columns) or window[:1]
        if start + len(fits) == len(text):
            return [*lines, fits]
        space = text.rfind(" ", start + 1, start + len(fits) + 1)
        end = space if space > 0 else start + len(fits)
        lines.append(text[start:end].rstrip())
        start = end
        while text.startswith(" ", start):
            start += 1


def counted(count: int, noun: str) -> str:
    """Writes a count with its noun, as in `1 turn`, `2 turns` or `3 entries`."""
    if count != 1:
        noun = noun[:-1] + "ies" if noun.endswith("ry") else noun + "s"
    return f"{count} {noun}"


def listed(words: Sequence[str], last: str = "and") -> str:
    """Joins words into a list for a sentence, as in `a, b and c`."""
    if len(words) <= 1:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def capital(words: str) -> str:
    """Returns the words with a capital first letter, and the rest as they are."""
    return words[:1].upper() + words[1:]


def ordinal(number: int) -> str:
    """Writes a place in an order, as in `fourth` or `21st`."""
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    ending = "th" if number % 100 // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"


def definite(name: str) -> str:
    """Puts "the" before a name, unless it has an article or needs none."""
    has_article = name.lower().startswith(("the ", "a ", "an "))
    return name if has_article or name == SOMETHING else f"the {name}"
