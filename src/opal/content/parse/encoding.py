"""Turns the bytes that an editor saved into the clean text that the grammar reads."""

import codecs
import re
from pathlib import Path

from opal.content.problems import ProblemLog, Span

MAX_BYTES = 5 * 1024 * 1024
WHOLE_FILE = Span(1, 1, "")

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",  # This begins with the mark of UTF-16, so it comes first.
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
LINE_END = re.compile("\r\r?\n|[\r\x85\u2028\u2029]")
_BLANK = re.compile(r"[^\S\n \x1c-\x1f]")
# Zero-width spaces, byte order marks, soft hyphens and the marks that reorder a line.
INVISIBLE = re.compile("[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]")
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_DOS_END_OF_FILE = "\x1a"


def decode(data: bytes, report: ProblemLog) -> str | None:
    """Returns the text of a file, which `report` then quotes from, or None if it isn't text."""
    if len(data) > MAX_BYTES:
        report.error(WHOLE_FILE, f"the file is over the limit of {MAX_BYTES >> 20} MB")
        return None
    text = text_of(data)
    if "\0" in text:
        report.error(WHOLE_FILE, "this is a binary file; save it as plain text, in UTF-8")
        return None
    text = INVISIBLE.sub("", text)
    if "\t" in text:
        report.tabbed = {n: line for n, line in enumerate(text.split("\n"), 1) if "\t" in line}
    text = _BLANK.sub(" ", text) + "\n"
    clean = _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)
    report.lines = clean.split("\n")
    if encoding_of(data) == "cp1252":
        before = data[: _first_bad_byte(data)].removeprefix(codecs.BOM_UTF8)
        lines = LINE_END.sub("\n", before.decode("cp1252", errors="replace")).split("\n")
        message = "the file is not UTF-8, so it is read as Windows-1252; save it as UTF-8"
        report.warn_of_loss(Span(len(lines), len(lines[-1]) + 1, " "), message, tell_players=True)
    if clean != text:
        for number, line in enumerate(text.split("\n"), 1):
            if found := _CONTROL.search(line):
                message = f"control character U+{ord(found[0]):04X} is not shown; delete it"
                report.warn_of_loss(Span(number, found.start() + 1, " "), message)
    return clean


def read_start(path: Path, max_bytes: int) -> bytes:
    """Reads at most so many bytes, since a file may be huge or never end. Raises OSError."""
    with path.open("rb") as file:
        return file.read(max_bytes)


def read_text(path: Path, max_bytes: int) -> str:
    """Reads a small text file, however it was saved. Raises OSError, or ValueError if too big."""
    data = read_start(path, max_bytes + 1)
    if len(data) > max_bytes:
        raise ValueError(f"the file is over the limit of {max_bytes >> 10:,} KB")
    return text_of(data)


def text_of(data: bytes) -> str:
    """Returns the text of a file, however it was saved, with LF line ends."""
    text = data.removeprefix(codecs.BOM_UTF8).decode(encoding_of(data), errors="replace")
    return LINE_END.sub("\n", text).removeprefix("\ufeff").rstrip(_DOS_END_OF_FILE)


def encoding_of(data: bytes) -> str:
    """Names the codec for a file, which keeps any byte order mark.

    Nothing is guessed from how the text looks, which would misread some short files.
    """
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    return "utf-8" if _first_bad_byte(data) is None else "cp1252"


def _first_bad_byte(data: bytes) -> int | None:
    """Returns the offset at which a file first shows that it isn't UTF-8, if it does."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        return error.start
    return None
