"""The input loop, which every screen that waits for keys runs on."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from opal.terminal import keys
from opal.terminal.frame import Frame, Size
from opal.terminal.keyboard_layouts import to_latin
from opal.terminal.keys import Click, Input, Key
from opal.terminal.layout import fits

if TYPE_CHECKING:
    from opal.terminal.console import Console

PAUSE = 1.0  # Seconds without input, after which the player is taken to have paused.


class Activity:
    """A full-screen activity: a game, a replay or the title screen."""

    done = False
    needs_room = True  # On too small a terminal, it waits, and takes only a key that quits.

    @property
    def delay(self) -> float | None:
        """Seconds without input after which `tick` is called."""
        return None

    @property
    def has_idle_work(self) -> bool:
        """Whether `idle` is to be called once the player pauses."""
        return False

    def frame(self, size: Size) -> Frame:
        """Draws the next frame."""
        raise NotImplementedError

    def show(self, size: Size, paint: Callable[[Frame], None]) -> None:
        """Draws the next frame, and hands it to `paint`."""
        paint(self.frame(size))

    def translate_key(self, key: Key) -> Key:
        """Returns the key to act on, for one that the terminal has sent."""
        return to_latin(key)

    def quits(self, key: Key) -> bool:
        """Says whether a key ends the activity while the terminal is too small for it."""
        return key in ("q", "Q")

    def press(self, key: Key) -> None:
        """Handles a key."""
        raise NotImplementedError

    def click(self, click: Click) -> None:
        """Handles a press of the mouse."""

    def tick(self) -> None:
        """Does whatever is due when `delay` has passed."""

    def idle(self) -> None:
        """Does work that is too slow to come between a key and its frame."""

    def catch_up(self) -> None:
        """Finishes what the last input began, since more has been typed ahead of it."""


def run(activity: Activity, console: "Console") -> None:
    """Paints an activity and passes it input, until it is done."""
    while not activity.done:
        activity.show(console.size, console.paint)
        wait = Wait(activity, console.size)
        wait.end(console.read(wait.timeout, before_suspend=activity.idle), console.key_waiting)


class Wait:
    """An activity's wait for input, once it is painted. A loop that can't block uses this too."""

    def __init__(self, activity: Activity, size: Size) -> None:
        self._activity = activity
        self._has_room = fits(size) or not activity.needs_room
        delay = activity.delay if self._has_room else None
        self._awaits_pause = delay is None and activity.has_idle_work
        self.timeout = PAUSE if self._awaits_pause else delay

    def end(self, event: Input | None, key_waiting: Callable[[], bool]) -> None:
        """Passes the activity the input that came, which is None if time ran out."""
        activity = self._activity
        if event is None and self._awaits_pause:
            activity.idle()
        elif event is None:
            activity.tick()
        elif not self._has_room:
            activity.done = isinstance(event, str) and activity.quits(activity.translate_key(event))
        elif event != keys.REDRAW:
            typed_ahead = key_waiting()
            if isinstance(event, Click):
                activity.click(event)
            else:
                activity.press(activity.translate_key(event))
            if typed_ahead:
                activity.catch_up()
