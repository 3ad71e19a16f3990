"""Hints as buttons: a click on `Esc closes` or `y takes it` presses the key that it names."""

import re

from opal.terminal import keys
from opal.terminal.frame import DIM, Row
from opal.terminal.keys import Key
from opal.ui import glyphs

# Words with single spaces between them, up to any punctuation or a panel's border. A comma or a
# stop that stands alone is a key.
_CLAUSE = re.compile(r"(?:(?<= )[,.] )?[^\s,;.()─└┘]+(?: [^\s,;.()─└┘]+)*")
_NAMED_KEYS = {"Esc": keys.ESCAPE, "Enter": keys.ENTER, "Tab": keys.TAB, "Space": keys.SPACE}


def key_at(row: Row, x: int) -> Key:
    """Returns the key that opens the hint at a column of a row, or "" if there is no such hint."""
    words = "".join(char[:1] or "_" for char, _ in row)  # One character for each column.
    for clause in _CLAUSE.finditer(words):
        first, _, rest = clause[0].partition(" ")
        is_hint = row[clause.start()][1] in (DIM, glyphs.KEY)
        if is_hint and rest and clause.start() <= x < clause.end():
            return first if len(first) == 1 else _NAMED_KEYS.get(first, "")
    return ""
