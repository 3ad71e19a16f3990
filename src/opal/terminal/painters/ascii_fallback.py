"""The ASCII that is shown in place of other characters."""

import unicodedata
from functools import cache

from opal.core.text import char_width

_DRAWING = {"░": " ", "▒": " ", "█": "=", "·": "-", "─": "-", "│": "|", "▲": "^", "▼": "v"}
_DRAWING |= {"╭": ".", "╮": ".", "╰": "'", "╯": "'"}


@cache
def _ascii(char: str) -> str:
    if char in _DRAWING:
        return _DRAWING[char]
    if unicodedata.name(char, "").startswith("BOX DRAWINGS"):
        return "+"
    base = unicodedata.normalize("NFD", char)[0]
    return (base if base.isascii() else "?") * char_width(char)


def to_ascii(words: str) -> str:
    """Returns the nearest text of the same width, for a terminal without Unicode."""
    return words if words.isascii() else "".join(map(_ascii, words))
