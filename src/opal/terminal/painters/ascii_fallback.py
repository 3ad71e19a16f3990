"""The ASCII that is shown in place of other characters."""

import unicodedata
from functools import cache

from opal.core.text import char_width

_SUBSTITUTES = {"░": " ", "▒": " ", "█": "=", "·": "-", "─": "-", "│": "|", "▲": "^", "▼": "v"}
_SUBSTITUTES |= {"╭": ".", "╮": ".", "╰": "'", "╯": "'"}


@cache
def _char_to_ascii(char: str) -> str:
    if char in _SUBSTITUTES:
        return _SUBSTITUTES[char]
    if unicodedata.name(char, "").startswith("BOX DRAWINGS"):
        return "+"
    base = unicodedata.normalize("NFD", char)[0]
    return (base if base.isascii() else "?") * char_width(char)


def to_ascii(words: str) -> str:
    """Returns the nearest text of the same width, for a terminal without Unicode."""
    return words if words.isascii() else "".join(map(_char_to_ascii, words))
