"""Keys, and how they are told apart in what a terminal sends.

A key is a string: the character itself, or a name such as "Up" for a key that has none.
With Shift or Ctrl that is "Shift-Up", and with Alt a character is "Alt-q".
"""

import codecs
import re
from typing import NamedTuple, TypeAlias

Key: TypeAlias = str

UP, DOWN, LEFT, RIGHT = "Up", "Down", "Left", "Right"
HOME, END, PAGE_UP, PAGE_DOWN, CENTRE = "Home", "End", "PgUp", "PgDn", "Centre"
ENTER, ESCAPE, TAB, SPACE, BACKSPACE = "Enter", "Escape", "Tab", "Space", "Backspace"
NAMES = (UP, DOWN, LEFT, RIGHT, HOME, END, PAGE_UP, PAGE_DOWN, CENTRE, ENTER, TAB, SPACE, BACKSPACE)

WHEEL_UP, WHEEL_DOWN = "WheelUp", "WheelDown"
SHIFT, ALT = "Shift-", "Alt-"

# Not for the game to act on.
REDRAW, SUSPEND, INTERRUPT = "Redraw", "Suspend", "Interrupt"


class Click(NamedTuple):
    """A press of the left or the right button of the mouse, in a column and a row from 0."""

    x: int
    y: int
    right: bool = False


Input: TypeAlias = Key | Click

_CONTROLS = {
    "\x03": INTERRUPT,
    "\b": BACKSPACE,
    "\t": TAB,
    "\n": ENTER,
    "\x0c": REDRAW,
    "\r": ENTER,
    "\x1a": SUSPEND,
    "\x1b": ESCAPE,
    " ": SPACE,
    "\x7f": BACKSPACE,
}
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
    # rxvt has a way of its own with Shift and with Ctrl.
    **{lead + final.lower(): SHIFT + _FINALS[final] for lead in "[O" for final in "ABCD"},
    **{f"[{n}{end}": SHIFT + key for n, key in _NUMBERED.items() for end in "$^"},
}
_MODIFIED = re.compile(r"\[(\d);[256]([A-H~])|O(?:1;)?[256]([A-H])")
_SGR_MOUSE = re.compile(r"\[<(\d{1,3});(\d{1,4});(\d{1,4})M")
_MODIFIER_BITS, _RIGHT_BUTTON, _WHEEL = 0b11100, 2, {64: WHEEL_UP, 65: WHEEL_DOWN}
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(
    r"""\x1b(
        \[\[[A-E]                                   # function keys of the Linux console
      | \[M[\s\S]{3}                                # a mouse report
      | \[(?![\[M])[0-?]*(?:[ -/]*[@-~]|\$(?=\x1b))
      | O[0-9;]*[@-~]
      | [\]P_^X][^\x07\x1b]*(?:\x07|\x1b\\)         # a terminal's answer to a query
    )""",
    re.VERBOSE,
)
_BEGUN = re.compile(r"\x1b(\[\[|\[M[\s\S]{0,2}|\[[0-?]*[ -/]*|O[0-9;]*)")
_MAYBE_BEGUN = re.compile(r"\x1b([\]P_^X][^\x07\x1b]*\x1b?)?")
_LONGEST_SEQUENCE = 4096

ESCAPE_DELAY = 0.02
_SEQUENCE_DELAY = 0.5
_PASTE_DELAY = 2.0


def key_for(char: str) -> Key | None:
    """Returns the key that a single character stands for, if any."""
    return _CONTROLS.get(char) or (char if char.isprintable() else None)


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


class Decoder:
    """Turns bytes into keys. Unknown sequences and pasted text are swallowed whole."""

    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")("ignore")
        self._held = ""

    @property
    def patience(self) -> float | None:
        """Seconds to wait for the rest of what is held, before calling `flush`."""
        if not self._held:
            return None
        if self._held.startswith(_PASTE_START):
            return _PASTE_DELAY
        return _SEQUENCE_DELAY if _BEGUN.fullmatch(self._held) else ESCAPE_DELAY

    def feed(self, data: bytes) -> list[Input]:
        """Returns the input that some more bytes complete, and holds any unfinished sequence."""
        return self._split(self._held + self._utf8.decode(data), final=False)

    def flush(self) -> list[Input]:
        """Returns what is held, once nothing more has come. A lone ESC is the Escape key."""
        return self._split(self._held, final=True)

    def _split(self, chars: str, final: bool) -> list[Input]:
        keys: list[Input | None] = []
        self._held = ""
        at = 0
        while at < len(chars):
            if chars.startswith(_PASTE_START, at):
                end = chars.find(_PASTE_END, at)
                if end < 0:
                    tail = chars[at + len(_PASTE_START) :][-len(_PASTE_END) :]
                    self._held = "" if final else _PASTE_START + tail
                    break
                at = end + len(_PASTE_END)
            elif found := _SEQUENCE.match(chars, at):
                keys.append(_meaning(found[1]))
                at = found.end()
            elif not final and _unfinished(chars, at):
                self._held = chars[at:]
                break
            elif found := _BEGUN.match(chars, at):
                at = found.end()
            elif chars[at] == "\x1b" and (key := _with_alt(chars[at + 1 : at + 2] or "\x1b")):
                keys.append(key)
                at += 2
            else:
                keys.append(key_for(chars[at]))
                at += 1
        return [key for key in keys if key]


def _unfinished(chars: str, at: int) -> bool:
    begun = _BEGUN.fullmatch(chars, at) or _MAYBE_BEGUN.fullmatch(chars, at)
    return begun is not None and len(chars) - at < _LONGEST_SEQUENCE
