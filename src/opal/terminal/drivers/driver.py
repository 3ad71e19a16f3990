"""The interface that each operating system's driver has."""

import curses
from typing import Protocol

from opal.core.errors import OpalError
from opal.terminal.frame import Size
from opal.terminal.keys import Input


class TerminalError(OpalError):
    """There is no terminal that a game can be drawn on."""


class Driver(Protocol):
    """The part of a console that each system provides."""

    window: "curses.window"
    unicode: bool
    max_colors: int  # Whatever curses may claim.

    def size(self) -> Size:
        """Brings curses up to date with the terminal's size, and returns it."""

    def read(self, timeout: float | None) -> list[Input]:
        """Returns the input that arrives in time. A resize is REDRAW. May raise Interrupted."""

    def suspend(self) -> None:
        """Hands the terminal back to the shell until the program is resumed."""
