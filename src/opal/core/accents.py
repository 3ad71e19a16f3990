"""Gives a text one spelling, however its accents were typed."""

import re
import unicodedata
from itertools import groupby

MOST_ACCENTS = 100  # On one letter. Putting them in order takes quadratic time.
_LONG_RUN = re.compile(rf"[^\0-\x7f]{{{MOST_ACCENTS + 1},}}")


def composed(text: str) -> str:
    """Returns the text in Unicode's form NFC. Raises ValueError for a heap of accents."""
    for run in _LONG_RUN.findall(text):
        for is_mark, chars in groupby(run, lambda char: unicodedata.category(char)[0] == "M"):
            if is_mark and sum(1 for _ in chars) > MOST_ACCENTS:
                raise ValueError(f"a letter is over the limit of {MOST_ACCENTS} accents")
    return unicodedata.normalize("NFC", text)
