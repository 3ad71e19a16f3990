"""Keys and clicks, the input of every screen.

A key is a string: the character itself, or a name such as "Up" for a key that has none.
With Shift or Ctrl that is "Shift-Up", and with Alt a character is "Alt-q".
"""

from typing import NamedTuple, TypeAlias

Key: TypeAlias = str

UP, DOWN, LEFT, RIGHT = "Up", "Down", "Left", "Right"
HOME, END, PAGE_UP, PAGE_DOWN, CENTRE = "Home", "End", "PgUp", "PgDn", "Centre"
ENTER, ESCAPE, TAB, SPACE, BACKSPACE = "Enter", "Escape", "Tab", "Space", "Backspace"
NAMES = (UP, DOWN, LEFT, RIGHT, HOME, END, PAGE_UP, PAGE_DOWN, CENTRE, ENTER, TAB, SPACE, BACKSPACE)

WHEEL_UP, WHEEL_DOWN = "WheelUp", "WheelDown"
SHIFT, ALT = "Shift-", "Alt-"

# The console acts on these itself.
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


def key_for(char: str) -> Key | None:
    """Returns the key that a single character stands for, if any."""
    return _CONTROLS.get(char) or (char if char.isprintable() else None)
