"""Playback speed and pausing, for a replay and for watching the bot."""

from opal.terminal import keys
from opal.terminal.keys import Key

_SPEEDS = (0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 64)
_CHANGES = {"+": 1, "=": 1, "-": -1}


class Playback:
    """The speed of playback, and whether it is paused."""

    def __init__(self) -> None:
        self.speed: float = 1
        self.paused = False

    def press(self, key: Key) -> None:
        """Pauses or resumes on Space, and changes the speed on + and -. Other keys do nothing."""
        if key == keys.SPACE:
            self.paused = not self.paused
        index = _SPEEDS.index(self.speed) + _CHANGES.get(key, 0)
        self.speed = _SPEEDS[max(0, min(index, len(_SPEEDS) - 1))]
