"""The messages of the moment, and their history."""

from collections import deque
from itertools import takewhile

from opal.terminal.frame import Span, Style

_REMEMBERED = 1000


class MessageLog:
    """The messages that are on screen now, and the history of those before."""

    def __init__(self) -> None:
        self.on_screen: list[Span] = []
        self.history: deque[tuple[int, Span]] = deque(maxlen=_REMEMBERED)  # With the turn of each.

    def add(self, turn: int, message: Span) -> None:
        """Adds a message. Of those that are alike in one turn, the history keeps the last."""
        self.on_screen.append(message)
        if (turn, message) in takewhile(lambda each: each[0] == turn, reversed(self.history)):
            self.history.remove((turn, message))
        self.history.append((turn, message))

    def forget_repeats(self, style: Style) -> None:
        """Of the messages on screen that are in a style and alike, keeps the last."""
        self.on_screen[:] = [
            message
            for place, message in enumerate(self.on_screen, 1)
            if message[1] != style or message not in self.on_screen[place:]
        ]
