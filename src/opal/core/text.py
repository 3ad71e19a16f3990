"""Text as a terminal shows it: safe to print, and measured in columns."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby

MAX_ACCENTS = 100  # On one letter. Putting them in order takes quadratic time.
JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling of Persian and other languages.
# Latin letters but for the soft hyphen, Greek and Cyrillic ones, and the punctuation, arrows,
# signs, lines, blocks, shapes and suits that games draw with.
_LETTERS = (0x20, 0x7F), (0xA0, 0xAD), (0xAE, 0x300), (0x391, 0x3A2), (0x3A3, 0x3CA), (0x400, 0x482)
_SIGNS = (
    *((0x2010, 0x2028), (0x2030, 0x205F), (0x2190, 0x2196), (0x2200, 0x2303), (0x2310, 0x2311)),
    *((0x2500, 0x25FB), (0x263A, 0x263D), (0x2660, 0x266C)),
)
NARROW_EVERYWHERE = frozenset(chr(code) for span in (*_LETTERS, *_SIGNS) for code in range(*span))

_UNPRINTABLE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
_WIDTHLESS = _UNPRINTABLE - {"Cs"} | {"Me", "Mn"}
_MAX_ACCENTS_IN_CELL = 4  # All that a cell of curses holds.
_FLAG_LETTERS = range(0x1F1E6, 0x1F200)
_LONG_RUN = re.compile(rf"[^\0-\x7f]{{{MAX_ACCENTS + 1},}}")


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
def _safe_char(char: str) -> str:
    """Returns the character, or one of the same width if a terminal might draw it wider."""
    if "\ufe00" <= char <= "\ufe0f":  # A variation selector can double the width of a symbol.
        return ""
    if ord(char) in _FLAG_LETTERS:
        return chr(ord("A") + _FLAG_LETTERS.index(ord(char)))
    return "?" if unicodedata.category(char) == "Cn" else char


def split_columns(text: str) -> list[str]:
    """Splits text into what each column shows. The second column of a wide character holds ""."""
    columns: list[str] = []
    base = None
    for char in filter(None, map(_safe_char, printable(text))):
        if taken := char_width(char):
            base = len(columns)
            columns += [char, ""][:taken]
        elif base is not None and len(columns[base]) <= _MAX_ACCENTS_IN_CELL:
            columns[base] += char
    return columns


def is_single_column(char: str) -> bool:
    """Says whether a character fills one column by itself, whatever its neighbours are."""
    return split_columns(char) == [char] and not unicodedata.category(char).startswith("M")


def width(text: str) -> int:
    """Returns the number of columns that a text takes."""
    return len(text) if text.isascii() else sum(map(char_width, text))


def truncate(text: str, columns: int) -> str:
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
    if truncate(text, columns) == text:
        return text
    return truncate(text, columns - 3) + "..."[: max(0, columns)]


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
        fits = truncate(window, columns) or window[:1]
        if start + len(fits) == len(text):
            return [*lines, fits]
        space = text.rfind(" ", start + 1, start + len(fits) + 1)
        end = space if space > 0 else start + len(fits)
        lines.append(text[start:end].rstrip())
        start = end
        while text.startswith(" ", start):
            start += 1


def compose_accents(text: str) -> str:
    """Returns the text in Unicode's form NFC. Raises ValueError for too many accents."""
    for run in _LONG_RUN.findall(text):
        for is_mark, chars in groupby(run, lambda char: unicodedata.category(char)[0] == "M"):
            if is_mark and sum(1 for _ in chars) > MAX_ACCENTS:
                raise ValueError(f"a letter is over the limit of {MAX_ACCENTS} accents")
    return unicodedata.normalize("NFC", text)
