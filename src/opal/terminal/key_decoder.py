"""Turns the bytes that a terminal sends into keys and clicks."""

import re
from collections.abc import Callable

from opal.terminal import keys
from opal.terminal.keys import ALT, SHIFT, Click, Input, Key

_FINALS = {"A": keys.UP, "B": keys.DOWN, "C": keys.RIGHT, "D": keys.LEFT}  # By a sequence's end.
_FINALS |= {"E": keys.CENTRE, "F": keys.END, "H": keys.HOME}
_NUMBERED = {"1": keys.HOME, "4": keys.END, "5": keys.PAGE_UP, "6": keys.PAGE_DOWN}
_NUMBERED |= {"7": keys.HOME, "8": keys.END}  # rxvt's.
_SEQUENCES = {
    **{introducer + final: key for introducer in "[O" for final, key in _FINALS.items()},
    **{f"O{final}": str(digit) for digit, final in enumerate("pqrstuvwxy")},  # PuTTY's keypad.
    "OM": keys.ENTER,
    "On": ".",
    "[G": keys.CENTRE,
    **{f"[{number}~": key for number, key in _NUMBERED.items()},
    "[Z": SHIFT + keys.TAB,
    # rxvt has a way of its own with Shift, with Ctrl and with both.
    **{lead + final.lower(): SHIFT + _FINALS[final] for lead in "[O" for final in "ABCD"},
    **{f"[{n}{end}": SHIFT + key for n, key in _NUMBERED.items() for end in "$^@"},
}
_NEVER_WITH_ALT = (None, keys.ESCAPE, keys.INTERRUPT, keys.SUSPEND, keys.REDRAW)
_MODIFIED = re.compile(r"\[(\d);[256]([A-H~])|O(?:1;)?[256]([A-H])")
_SGR_MOUSE = re.compile(r"\[<(\d{1,3});(\d{1,4});(\d{1,4})M")
_MODE_REPORT = re.compile(r"\[\?(\d{1,4});(\d)\$y")
_MODIFIER_BITS, _RIGHT_BUTTON, _WHEEL = 0b11100, 2, {64: keys.WHEEL_UP, 65: keys.WHEEL_DOWN}
_ESC, _PASTE_START, _PASTE_END = b"\x1b", b"\x1b[200~", b"\x1b[201~"
_SEQUENCE = re.compile(
    rb"""\x1b(
        \[\[[A-E]                                   # function keys of the Linux console
      | \[M[\s\S]{3}                                # a mouse report: three bytes, and not text
      | \[[0-9]+\$                                  # rxvt's keys with Shift
      | \[(?![\[M])[0-?]*[ -/]*[@-~]
      | O[0-9;]*[@-~]
      | [\]P_^X][^\x07\x1b]*(?:\x07|\x1b\\)         # a terminal's answer to a query
    )""",
    re.VERBOSE,
)
_PARTIAL_SEQUENCE = re.compile(rb"\x1b(\[\[|\[M[\s\S]{0,2}|\[[0-?]*[ -/]*|O[0-9;]*)")
_ESCAPE_OR_PARTIAL = re.compile(rb"\x1b([\]P_^X][^\x07\x1b]*\x1b?)?")
_PARTIAL_CHARACTER = re.compile(
    rb"\x1b?([\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})"
)
_MAX_SEQUENCE_BYTES = 4096
_MAX_CHARACTER_BYTES = 4
_ESCAPE_TIMEOUT = 0.02
_SEQUENCE_TIMEOUT = 0.5
_PASTE_TIMEOUT = 2.0


def _decode_sequence(sequence: str) -> Input | None:
    """Returns what an escape sequence stands for, given all of it but the ESC."""
    if match := _MODIFIED.fullmatch(sequence):
        key = _NUMBERED.get(match[1]) if match[2] == "~" else _FINALS.get(match[2] or match[3])
        return key and SHIFT + key
    if match := _SGR_MOUSE.fullmatch(sequence):
        return _decode_mouse(*map(int, match.groups()))
    if sequence.startswith("[M"):
        return _decode_mouse(*(ord(char) - ord(" ") for char in sequence[2:]))
    return _SEQUENCES.get(sequence)


def _decode_mouse(button: int, x: int, y: int) -> Input | None:
    button &= ~_MODIFIER_BITS
    if button in (0, _RIGHT_BUTTON) and x > 0 and y > 0:
        return Click(x - 1, y - 1, right=button == _RIGHT_BUTTON)
    return _WHEEL.get(button)


def _with_alt(char: str) -> Key | None:
    """Returns the one key that ESC and then a character make, when they come together."""
    if char == "\t":
        return SHIFT + keys.TAB  # As the Linux console sends it.
    key = keys.key_for(char)
    return None if key in _NEVER_WITH_ALT else f"{ALT}{key}"


def _read_character(data: bytes, start: int) -> tuple[str, int]:
    """Returns the UTF-8 character at a place, and where it ends. A bad byte is unprintable."""
    char = data[start : start + _MAX_CHARACTER_BYTES].decode("utf-8", "surrogateescape")[0]
    return char, start + len(char.encode("utf-8", "surrogateescape"))


def _read_key(data: bytes, start: int) -> tuple[Key | None, int]:
    """Returns the key of the character at a place, with Alt if ESC leads it, and where it ends."""
    char, end = _read_character(data, start)
    if char == "\x1b" and end < len(data):
        following, after = _read_character(data, end)
        if key := _with_alt(following):
            return key, after
    return keys.key_for(char), end


class KeyDecoder:
    """Turns bytes into keys. Unknown sequences and pasted text are swallowed whole.

    `on_report` is given the mode and the state from each report that the terminal makes on one.
    """

    def __init__(self, on_report: Callable[[int, int], None] = lambda mode, state: None) -> None:
        self._on_report = on_report
        self._pending = b""
        self._after_escape = False  # The last byte was an ESC, and was taken for the key.

    @property
    def timeout(self) -> float | None:
        """Seconds to wait for the rest of what is held, before calling `flush`."""
        if not self._pending:
            return None
        if self._pending.startswith(_PASTE_START):
            return _PASTE_TIMEOUT
        return _ESCAPE_TIMEOUT if _ESCAPE_OR_PARTIAL.fullmatch(self._pending) else _SEQUENCE_TIMEOUT

    def feed(self, data: bytes) -> list[Input]:
        """Returns the input that some more bytes complete, and holds any unfinished sequence."""
        # A slow link can part a sequence from its ESC. A person's keys would come one by one.
        if self._after_escape and len(data) > 1 and _PARTIAL_SEQUENCE.match(_ESC + data):
            data = _ESC + data
        self._after_escape = False
        return self._decode(self._pending + data, final=False)

    def flush(self) -> list[Input]:
        """Returns what is held, once nothing more has come. A lone ESC is the Escape key."""
        self._after_escape = self._pending == _ESC
        return self._decode(self._pending, final=True)

    def _decode(self, data: bytes, final: bool) -> list[Input]:
        inputs: list[Input | None] = []
        self._pending = b""
        start = 0
        while start < len(data):
            if data.startswith(_PASTE_START, start):
                end = data.find(_PASTE_END, start)
                if end < 0:
                    tail = data[start + len(_PASTE_START) :][-len(_PASTE_END) :]
                    self._pending = b"" if final else _PASTE_START + tail
                    break
                start = end + len(_PASTE_END)
            elif match := _SEQUENCE.match(data, start):
                sequence = match[1].decode("latin-1")  # One character for each byte.
                if report := _MODE_REPORT.fullmatch(sequence):
                    self._on_report(int(report[1]), int(report[2]))
                else:
                    inputs.append(_decode_sequence(sequence))
                start = match.end()
            elif not final and _is_incomplete(data, start):
                self._pending = data[start:]
                break
            elif match := _PARTIAL_SEQUENCE.match(data, start):
                start = match.end()
            else:
                key, start = _read_key(data, start)
                inputs.append(key)
        return [key for key in inputs if key]


def _is_incomplete(data: bytes, start: int) -> bool:
    """Says whether the bytes from `start` on may be the first part of a sequence or a character."""
    patterns = _PARTIAL_SEQUENCE, _ESCAPE_OR_PARTIAL, _PARTIAL_CHARACTER
    is_short = len(data) - start < _MAX_SEQUENCE_BYTES
    return is_short and any(pattern.fullmatch(data, start) for pattern in patterns)
