"""The message log."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile

from opal.terminal.frame import Line, Span, Style
from opal.ui.text.wrap import flow, labelled

_MAX_HISTORY = 1000


class MessageLog:
    """The messages that are on screen now, and the history of those before."""

    def __init__(self) -> None:
        self.on_screen: list[Span] = []
        self.history: deque[tuple[int, Span]] = deque(maxlen=_MAX_HISTORY)  # With the turn of each.

    def add(self, turn: int, message: Span) -> None:
        """Adds a message. Of identical messages in one turn, the history keeps the last."""
        self.on_screen.append(message)
        if (turn, message) in takewhile(lambda each: each[0] == turn, reversed(self.history)):
            self.history.remove((turn, message))
        self.history.append((turn, message))

    def hide(self, style: Style) -> None:
        """Takes the messages of one style off the screen."""
        self.on_screen = [message for message in self.on_screen if message[1] != style]

    def hide_repeats(self, style: Style) -> None:
        """Leaves on screen only the last of any identical messages in one style."""
        self.on_screen = [
            message
            for position, message in enumerate(self.on_screen, 1)
            if message[1] != style or message not in self.on_screen[position:]
        ]

    def older_lines(self, columns: int, count: int) -> list[Line]:
        """Lays out the last few lines of what has left the screen: dim, and the oldest first."""
        lines: list[Line] = []
        for _, of_turn in groupby(self._older(), lambda each: each[0]):
            if len(lines) >= count:
                break
            faded = [(words, Style(style.color, dim=True)) for _, (words, style) in of_turn]
            lines[:0] = flow(reversed(faded), columns)
        return lines[max(0, len(lines) - count) :]

    def _older(self) -> Iterator[tuple[int, Span]]:
        """Yields the history backwards, without the messages that are on screen."""
        shown = set(self.on_screen)
        for turn, message in reversed(self.history):
            if message in shown:
                shown.remove(message)
            else:
                yield turn, message


def history_lines(messages: Iterable[tuple[int, Span]], columns: int) -> list[Line]:
    """Lays out past messages, each beside the number of its turn."""
    blocks = (labelled(f"{turn:>5} ", words, columns, style) for turn, (words, style) in messages)
    return [line for block in blocks for line in block]
