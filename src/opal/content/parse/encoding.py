"""From the bytes that an editor saved to the clean text that the grammar reads."""

import codecs
import re
from pathlib import Path

from opal.content.problems import ProblemLog, Span

MAX_BYTES = 5 * 1024 * 1024
WHOLE_FILE = Span(1, 1, "")

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
LINE_END = re.compile("\r\r?\n|[\r\x85\u2028\u2029]")
_BLANK = re.compile(r"[^\S\n \x1c-\x1f]")
# Zero-width spaces, byte order marks, soft hyphens and the marks that reorder a line.
_INVISIBLE = re.compile("[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]")
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_DOS_END_OF_FILE = "\x1a"


def decode(data: bytes, report: ProblemLog) -> str | None:
    """Returns the text of a file, which `report` then quotes from, or None if it isn't text."""
    if len(data) > MAX_BYTES:
        report.error(WHOLE_FILE, f"the file is over the limit of {MAX_BYTES >> 20} MB")
        return None
    text, not_utf8 = _characters(data)
    if "\0" in text:
        report.error(WHOLE_FILE, "this is a binary file; save it as plain text, in UTF-8")
        return None
    text = _INVISIBLE.sub("", text.rstrip(_DOS_END_OF_FILE))
    if "\t" in text:
        report.tabbed = {n: line for n, line in enumerate(text.split("\n"), 1) if "\t" in line}
    text = _BLANK.sub(" ", text) + "\n"
    clean = _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)
    report.lines = clean.split("\n")
    if not_utf8:
        message = "the file is not UTF-8, so it is read as Windows-1252; save it as UTF-8"
        report.warn_of_loss(not_utf8, message, tell_players=True)
    if clean != text:
        for number, line in enumerate(text.split("\n"), 1):
            if found := _CONTROL.search(line):
                message = f"control character U+{ord(found[0]):04X} is not shown; delete it"
                report.warn_of_loss(Span(number, found.start() + 1, " "), message)
    return clean


def read_text(path: Path, most_bytes: int) -> str:
    """Reads a small text file, however it was saved. Raises OSError, or ValueError if too big."""
    with path.open("rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise ValueError(f"the file is over the limit of {most_bytes >> 10:,} KB")
    return text_of(data)


def text_of(data: bytes) -> str:
    """Returns the text of a file, however it was saved, with LF line ends."""
    return _characters(data)[0].rstrip(_DOS_END_OF_FILE)


def encoding_of(data: bytes) -> str:
    """Names the encoding in which a file is read, in a form that keeps any byte order mark."""
    for mark, name in _MARKS:
        if data.startswith(mark):
            return f"{name}-{'le' if mark.startswith(codecs.BOM_UTF16_LE) else 'be'}"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def _characters(data: bytes) -> tuple[str, Span | None]:
    """Returns a file's text with LF line ends and, if it isn't UTF-8, where that first shows."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        text = data.decode(encoding, errors="replace") if encoding else data.decode()
    except UnicodeDecodeError as error:
        text = data.decode("cp1252", errors="replace")
        before = LINE_END.sub("\n", text[: error.start]).split("\n")
        return LINE_END.sub("\n", text), Span(len(before), len(before[-1]) + 1, " ")
    return LINE_END.sub("\n", text), None
