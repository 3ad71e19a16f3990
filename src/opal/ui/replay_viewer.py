"""Plays back the recorded screens of a game."""

from bisect import bisect_left
from collections.abc import Sequence

from opal.core import text
from opal.storage.journal.screens import ScreenUpdate
from opal.terminal import keys
from opal.terminal.frame import Frame, Size, Style
from opal.terminal.keys import Key
from opal.terminal.loop import Activity
from opal.ui.playback import Playback

_TITLE = 15  # Columns.
_LEAP = 100  # Turns.
_SHORTEST_WAIT = 0.02  # Faster than this, several shots go into one frame.


class ReplayViewer(Activity):
    """A recorded game's screens, and the viewer's place among them."""

    needs_room = False

    def __init__(self, shots: Sequence[ScreenUpdate], title: str = "") -> None:
        self.taken_over_at: int | None = None  # The turn from which the viewer wants to play.
        self._shots = shots
        self._title = title
        self._position = 0
        self._screen = shots[0].apply(Frame(Size(1, 1)))
        self._pace = Playback()

    def _seek(self, position: int) -> None:
        position = max(0, min(position, len(self._shots) - 1))
        blank = next(index for index in range(position, -1, -1) if self._shots[index].size)
        start = self._position + 1 if blank <= self._position <= position else blank
        for shot in self._shots[start : position + 1]:
            self._screen = shot.apply(self._screen)
        self._position = position

    def _next(self) -> tuple[int, float]:
        """Returns the position of the shot to show next, and how long to wait for it."""
        position, wait = self._position, 0.0
        while wait < _SHORTEST_WAIT and position + 1 < len(self._shots):
            position += 1
            wait += max(0.01, self._shots[position].delay) / self._pace.speed
        return position, wait

    @property
    def delay(self) -> float | None:
        return None if self._pace.paused else self._next()[1] or None

    def tick(self) -> None:
        """Moves on to the next screen."""
        self._seek(self._next()[0])

    def press(self, key: Key) -> None:
        """Steps, seeks, changes the pace or quits, as a key asks."""
        steps = {".": 1, keys.RIGHT: 1, "l": 1, ",": -1, keys.LEFT: -1, "h": -1}
        steps |= {keys.WHEEL_DOWN: 1, keys.WHEEL_UP: -1}
        leaps = {keys.PAGE_DOWN: _LEAP, "]": _LEAP, keys.PAGE_UP: -_LEAP, "[": -_LEAP}
        tenths = {keys.HOME: 0, keys.END: 10} | {str(digit): digit for digit in range(10)}
        if key in ("q", "Q", keys.ESCAPE):
            self.done = True
        elif key == "t":
            self.done, self.taken_over_at = True, self._shots[self._position].turn
        elif key in steps:
            self._pace.paused = True
            self._seek(self._position + steps[key])
        elif key in leaps:
            turn = self._shots[self._position].turn + leaps[key]
            self._seek(bisect_left(self._shots, turn, key=lambda shot: shot.turn))
        elif key in tenths:
            self._seek(len(self._shots) * tenths[key] // 10)
        else:
            self._pace.press(key)

    def frame(self, size: Size) -> Frame:
        """Draws the current screen and the controls.

        The controls lie over the last status row if there is no row to spare.
        """
        frame, screen = Frame(size), self._screen
        left = max(0, (size.width - screen.width) // 2)
        top = max(0, (size.height - screen.height - 1) // 2)
        frame.paste(left, top, screen)
        last = len(self._shots) - 1
        state = "End" if self._position == last else "Paused" if self._pace.paused else "Playing"
        progress = f"{state} {self._position / max(1, last):.0%} x{self._pace.speed}"
        keys_in_use = "Space pause ,. step -+ speed t play q quit"
        controls = f" {text.pad(self._title, _TITLE)} {progress:16} {keys_in_use}"
        row = min(size.height - 1, top + screen.height)
        frame.write(left, row, controls.ljust(screen.width), Style(reverse=True))
        return frame
