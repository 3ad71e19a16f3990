"""Text as a terminal shows it: safe to print, and measured in columns."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

_UNPRINTABLE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
_JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling of Persian and other languages.


def printable(text: str) -> str:
    """`text` with control and other invisible characters written as escapes, such as `\\x1b`."""
    if text.isprintable():
        return text
    return "".join(
        char
        if unicodedata.category(char) not in _UNPRINTABLE or char in _JOINERS
        else ascii(char)[1:-1]
        for char in text
    )


@lru_cache(maxsize=4096)
def char_width(char: str) -> int:
    """Columns that a character takes: 0, 1 or 2."""
    if " " <= char <= "~" or char == "·" or "─" <= char <= "▼":  # ASCII, lines and blocks.
        return 1
    from wcwidth import wcwidth  # It is slow to load, and the game's own text never needs it.

    return max(0, int(wcwidth(char)))


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(char_width, text))


def head(text: str, columns: int) -> str:
    """The longest start of `text` that fits."""
    if text.isascii():
        return text[: max(0, columns)]
    for index, char in enumerate(text):
        columns -= char_width(char)
        if columns < 0:
            return text[:index]
    return text


def clip(text: str, columns: int) -> str:
    """`text`, cut short with dots if it doesn't fit."""
    if head(text, columns) == text:
        return text
    return head(text, columns - 3) + "..."[: max(0, columns)]


def pad(text: str, columns: int) -> str:
    """`text` in exactly that many columns."""
    text = clip(text, columns)
    return text + " " * (columns - width(text))


def wrap(text: str, columns: int) -> list[str]:
    """One paragraph as lines that fit. `textwrap` counts characters, which is not the same."""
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
    """`1 turn`, `2 turns`, `3 entries`."""
    if count != 1:
        noun = noun[:-1] + "ies" if noun.endswith("ry") else noun + "s"
    return f"{count} {noun}"


def listed(words: Sequence[str], last: str = "and") -> str:
    """`a, b and c`."""
    if len(words) <= 1:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"
