"""Changes the dice on some lines of a file, and leaves every other byte as it was saved."""

import difflib
import io
import re
from collections.abc import Mapping, Sequence

from opal.content.parse.encoding import LINE_END, encoding_of
from opal.core.dice import Dice

_NUMBER = re.compile(r"(?P<die>[dD]\W*)?(?P<digits>[0-9]+)(?P<count>(?=\W*[dD]))?")
_NO_NEWLINE = b"\n\\ No newline at end of file\n"


def with_dice(data: bytes, changes: Mapping[int, Dice]) -> bytes:
    """Returns a file with new dice on the lines of those numbers, in the form that each has."""
    parts, codec = _lines_and_ends(data)
    for line, dice in changes.items():
        parts[2 * (line - 1)] = _line_with_dice(parts[2 * (line - 1)], dice)
    return "".join(parts).encode(*codec)


def with_lines(data: bytes, additions: Mapping[int, Sequence[str]]) -> bytes:
    """Returns a file with new lines below those of some numbers, indented and ended like them."""
    parts, codec = _lines_and_ends(data)
    for line, texts in additions.items():
        above, end = parts[2 * (line - 1) : 2 * line]
        indent = above.removesuffix(above.lstrip())
        parts[2 * line - 1] += "".join(indent + text + end for text in texts)
    return "".join(parts).encode(*codec)


def _lines_and_ends(data: bytes) -> tuple[list[str], tuple[str, str]]:
    """Splits a file into its lines, each followed by its end. Also says how to encode them."""
    encoding = encoding_of(data)
    # Either handler gives back the bytes that it couldn't decode.
    errors = "surrogatepass" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"
    return re.split(f"({LINE_END.pattern}|\n)", data.decode(encoding, errors)), (encoding, errors)


def _line_with_dice(line: str, dice: Dice) -> str:
    def renumbered(found: re.Match[str]) -> str:
        number = dice.sides if found["die"] else abs(dice.base)
        number = number if found["count"] is None else dice.count
        return found[0] if number == int(found["digits"]) else f"{found['die'] or ''}{number}"

    return _NUMBER.sub(renumbered, line)


def unified_diff(name: bytes, old: bytes, new: bytes) -> bytes:
    """Returns what `patch` takes to make one file of the other, whatever their line ends."""
    if b" " in name:
        name += b"\t"  # Else the name would end at the space.
    before, after = ([*io.BytesIO(data)] for data in (old, new))  # Only LF ends a line for `patch`.
    lines = difflib.diff_bytes(difflib.unified_diff, before, after, name, name)
    return b"".join(line if line.endswith(b"\n") else line + _NO_NEWLINE for line in lines)
