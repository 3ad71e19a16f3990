"""From the bytes that an editor saved to the clean text that the grammar reads."""

import codecs
import re

from opal.content.problems import Report, Span

MAX_BYTES = 5 * 1024 * 1024
WHOLE_FILE = Span(1, 1, "")

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = re.compile("\r\r?\n|[\r\x85\u2028\u2029]")
_BLANK = re.compile(r"[^\S\n \x1c-\x1f]")
# Zero-width spaces, byte order marks, soft hyphens and the marks that reorder a line.
_INVISIBLE = re.compile("[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]")
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_DOS_END_OF_FILE = "\x1a"


def decode(data: bytes, report: Report) -> str | None:
    """The text of a file, which `report` then quotes from; None if it can't be read as text."""
    if len(data) > MAX_BYTES:
        report.error(WHOLE_FILE, f"the file is over the limit of {MAX_BYTES >> 20} MB")
        return None
    text = _characters(data, report)
    if "\0" in text:
        report.error(WHOLE_FILE, "this is a binary file; save it as plain text, in UTF-8")
        return None
    text = text.rstrip(_DOS_END_OF_FILE)
    text = _BLANK.sub(" ", _INVISIBLE.sub("", _unify_line_ends(text))) + "\n"
    clean = _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)
    report.lines = clean.split("\n")
    if clean != text:
        for number, line in enumerate(text.split("\n"), 1):
            if found := _CONTROL.search(line):
                message = f"control character U+{ord(found[0]):04X} is not shown; delete it"
                report.warn(Span(number, found.start() + 1, " "), message)
    return clean


def _unify_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text)


def _characters(data: bytes, report: Report) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        text = data.decode("cp1252", errors="replace")
        if "\0" not in text:
            before = _unify_line_ends(text[: error.start]).split("\n")
            message = "the file is not UTF-8, so it is read as Windows-1252; save it as UTF-8"
            report.warn(Span(len(before), len(before[-1]) + 1, " "), message)
        return text
