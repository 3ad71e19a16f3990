"""TODO"""

import re
from collections.abc import Callable

from opal.terminal.keys import (
    ALT,
    CENTRE,
    DOWN,
    END,
    ENTER,
    ESCAPE,
    HOME,
    INTERRUPT,
    LEFT,
    PAGE_DOWN,
    PAGE_UP,
    REDRAW,
    RIGHT,
    SHIFT,
    SUSPEND,
    TAB,
    UP,
    WHEEL_DOWN,
    WHEEL_UP,
    Click,
    Input,
    Key,
    key_for,
)

_FINALS = {"A": UP, "B": DOWN, "C": RIGHT, "D": LEFT, "E": CENTRE, "F": END, "H": HOME}
_NUMBERED = {"1": HOME, "4": END, "5": PAGE_UP, "6": PAGE_DOWN, "7": HOME, "8": END}
_SEQUENCES = {
    **{introducer + final: key for introducer in "[O" for final, key in _FINALS.items()},
    **{f"O{final}": str(digit) for digit, final in enumerate("pqrstuvwxy")},  # PuTTY's keypad.
    "OM": ENTER,
    "On": ".",
    "[G": CENTRE,
    **{f"[{number}~": key for number, key in _NUMBERED.items()},
    "[Z": SHIFT + TAB,
    # rxvt has a way of its own with Shift, with Ctrl and with both.
    **{lead + final.lower(): SHIFT + _FINALS[final] for lead in "[O" for final in "ABCD"},
    **{f"[{n}{end}": SHIFT + key for n, key in _NUMBERED.items() for end in "$^@"},
}
_MODIFIED = re.compile(r"\[(\d);[256]([A-H~])|O(?:1;)?[256]([A-H])")
_SGR_MOUSE = re.compile(r"\[<(\d{1,3});(\d{1,4});(\d{1,4})M")
_MODE_REPORT = re.compile(r"\[\?(\d{1,4});(\d)\$y")
_MODIFIER_BITS, _RIGHT_BUTTON, _WHEEL = 0b11100, 2, {64: WHEEL_UP, 65: WHEEL_DOWN}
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
_BEGUN = re.compile(rb"\x1b(\[\[|\[M[\s\S]{0,2}|\[[0-?]*[ -/]*|O[0-9;]*)")
_MAYBE_BEGUN = re.compile(rb"\x1b([\]P_^X][^\x07\x1b]*\x1b?)?")
_HALF_A_CHARACTER = re.compile(
    rb"\x1b?([\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})"
)
_LONGEST_SEQUENCE = 4096
_LONGEST_CHARACTER = 4
ESCAPE_DELAY = 0.02
_SEQUENCE_DELAY = 0.5
_PASTE_DELAY = 2.0


def _meaning(sequence: str) -> Input | None:
    """Returns what an escape sequence stands for, given all of it but the ESC."""
    if found := _MODIFIED.fullmatch(sequence):
        key = _NUMBERED.get(found[1]) if found[2] == "~" else _FINALS.get(found[2] or found[3])
        return key and SHIFT + key
    if found := _SGR_MOUSE.fullmatch(sequence):
        return _mouse(*map(int, found.groups()))
    if sequence.startswith("[M"):
        return _mouse(*(ord(char) - ord(" ") for char in sequence[2:]))
    return _SEQUENCES.get(sequence)


def _mouse(button: int, x: int, y: int) -> Input | None:
    button &= ~_MODIFIER_BITS
    if button in (0, _RIGHT_BUTTON) and x > 0 and y > 0:
        return Click(x - 1, y - 1, right=button == _RIGHT_BUTTON)
    return _WHEEL.get(button)


def _with_alt(char: str) -> Key | None:
    """Returns the one key that ESC and then a character make, when they come together."""
    if char == "\t":
        return SHIFT + TAB  # As the Linux console sends it.
    key = key_for(char)
    return None if key in (None, ESCAPE, INTERRUPT, SUSPEND, REDRAW) else f"{ALT}{key}"


def _character(data: bytes, at: int) -> tuple[str, int]:
    """Returns the UTF-8 character at a place, and where it ends. A bad byte is unprintable."""
    char = data[at : at + _LONGEST_CHARACTER].decode("utf-8", "surrogateescape")[0]
    return char, at + len(char.encode("utf-8", "surrogateescape"))


def _typed(data: bytes, at: int) -> tuple[Key | None, int]:
    """Returns the key of the character at a place, with Alt if ESC leads it, and where it ends."""
    char, end = _character(data, at)
    if char == "\x1b" and end < len(data):
        following, after = _character(data, end)
        if key := _with_alt(following):
            return key, after
    return key_for(char), end


class KeyDecoder:
    """Turns bytes into keys. Unknown sequences and pasted text are swallowed whole.

    `on_report` is given the mode and the state from each report that the terminal makes on one.
    """

    def __init__(self, on_report: Callable[[int, int], None] = lambda mode, state: None) -> None:
        self._on_report = on_report
        self._held = b""
        self._after_escape = False  # The last byte was an ESC, and was taken for the key.

    @property
    def timeout(self) -> float | None:
        """Seconds to wait for the rest of what is held, before calling `flush`."""
        if not self._held:
            return None
        if self._held.startswith(_PASTE_START):
            return _PASTE_DELAY
        return ESCAPE_DELAY if _MAYBE_BEGUN.fullmatch(self._held) else _SEQUENCE_DELAY

    def feed(self, data: bytes) -> list[Input]:
        """Returns the input that some more bytes complete, and holds any unfinished sequence."""
        # A slow link can part a sequence from its ESC. A person's keys would come one by one.
        if self._after_escape and len(data) > 1 and _BEGUN.match(_ESC + data):
            data = _ESC + data
        self._after_escape = False
        return self._split(self._held + data, final=False)

    def flush(self) -> list[Input]:
        """Returns what is held, once nothing more has come. A lone ESC is the Escape key."""
        self._after_escape = self._held == _ESC
        return self._split(self._held, final=True)

    def _split(self, data: bytes, final: bool) -> list[Input]:
        keys: list[Input | None] = []
        self._held = b""
        at = 0
        while at < len(data):
            if data.startswith(_PASTE_START, at):
                end = data.find(_PASTE_END, at)
                if end < 0:
                    tail = data[at + len(_PASTE_START) :][-len(_PASTE_END) :]
                    self._held = b"" if final else _PASTE_START + tail
                    break
                at = end + len(_PASTE_END)
            elif found := _SEQUENCE.match(data, at):
                sequence = found[1].decode("latin-1")  # One character for each byte.
                if report := _MODE_REPORT.fullmatch(sequence):
                    self._on_report(int(report[1]), int(report[2]))
                else:
                    keys.append(_meaning(sequence))
                at = found.end()
            elif not final and _unfinished(data, at):
                self._held = data[at:]
                break
            elif found := _BEGUN.match(data, at):
                at = found.end()
            else:
                key, at = _typed(data, at)
                keys.append(key)
        return [key for key in keys if key]


def _unfinished(data: bytes, at: int) -> bool:
    begun = any(each.fullmatch(data, at) for each in (_BEGUN, _MAYBE_BEGUN, _HALF_A_CHARACTER))
    return begun and len(data) - at < _LONGEST_SEQUENCE
