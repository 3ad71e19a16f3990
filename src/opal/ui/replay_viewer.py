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

_TITLE_WIDTH = 15
_MIN_DELAY = 0.02  # Faster than this, several updates go into one frame.
# The keys that move by screens, by turns, and to a tenth of the way through.
_SCREENS = {".": 1, "l": 1, keys.RIGHT: 1, keys.WHEEL_DOWN: 1}
_SCREENS |= {",": -1, "h": -1, keys.LEFT: -1, keys.WHEEL_UP: -1}
_TURNS = {keys.PAGE_DOWN: 100, "]": 100, keys.PAGE_UP: -100, "[": -100}
_TENTHS = {keys.HOME: 0, keys.END: 10} | {str(digit): digit for digit in range(10)}


class ReplayViewer(Activity):
    """A recorded game's screens, and the viewer's place among them."""

    needs_room = False

    def __init__(self, updates: Sequence[ScreenUpdate], title: str = "") -> None:
        self.taken_over_at: int | None = None  # The turn from which the viewer wants to play.
        self._updates = updates
        self._title = title
        self._position = 0
        self._screen = updates[0].apply(Frame(Size(1, 1)))
        self._playback = Playback()

    def _seek(self, position: int) -> None:
        position = max(0, min(position, len(self._updates) - 1))
        keyframe = next(index for index in range(position, -1, -1) if self._updates[index].size)
        start = self._position + 1 if keyframe <= self._position <= position else keyframe
        for update in self._updates[start : position + 1]:
            self._screen = update.apply(self._screen)
        self._position = position

    def _next(self) -> tuple[int, float]:
        """Returns the position of the update to show next, and how long to wait for it."""
        position, wait = self._position, 0.0
        while wait < _MIN_DELAY and position + 1 < len(self._updates):
            position += 1
            wait += max(0.01, self._updates[position].delay) / self._playback.speed
        return position, wait

    @property
    def delay(self) -> float | None:
        return None if self._playback.paused else self._next()[1] or None

    def tick(self) -> None:
        """Moves on to the next screen."""
        self._seek(self._next()[0])

    def press(self, key: Key) -> None:
        """Steps, seeks, changes the speed or quits, as a key asks."""
        if key in ("q", "Q", keys.ESCAPE):
            self.done = True
        elif key == "t":
            self.done, self.taken_over_at = True, self._updates[self._position].turn
        elif key in _SCREENS:
            self._playback.paused = True
            self._seek(self._position + _SCREENS[key])
        elif key in _TURNS:
            turn = self._updates[self._position].turn + _TURNS[key]
            self._seek(bisect_left(self._updates, turn, key=lambda update: update.turn))
        elif key in _TENTHS:
            self._seek(len(self._updates) * _TENTHS[key] // 10)
        else:
            self._playback.press(key)

    def frame(self, size: Size) -> Frame:
        """Draws the current screen and the controls.

        The controls lie over the last status row if there is no row to spare.
        """
        frame, screen = Frame(size), self._screen
        left = max(0, (size.width - screen.width) // 2)
        top = max(0, (size.height - screen.height - 1) // 2)
        frame.paste(left, top, screen)
        last = len(self._updates) - 1
        state = "Paused" if self._playback.paused else "Playing"
        state = "End" if self._position == last else state
        progress = f"{state} {self._position / max(1, last):.0%} x{self._playback.speed}"
        hint = "Space pause ,. step -+ speed t play q quit"
        controls = f" {text.pad(self._title, _TITLE_WIDTH)} {progress:16} {hint}"
        row = min(size.height - 1, top + screen.height)
        frame.write(left, row, controls.ljust(screen.width), Style(reverse=True))
        return frame
