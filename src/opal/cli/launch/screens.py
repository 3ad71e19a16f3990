"""The screens of a command, apart from whatever shows them: a terminal, or a web page."""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeAlias

from opal.terminal.loop import Activity

CRASHED = 1


class FullScreen(NamedTuple):
    """An activity to show until it is done. `finish` is then told whether it crashed."""

    activity: Activity
    seed: str | None = None  # For a report of a crash.
    finish: Callable[[bool], object] = lambda crashed: None


# Yields each screen, is sent the exit status with which it ended, and returns an exit status.
Screens: TypeAlias = Generator[FullScreen, int, int]
