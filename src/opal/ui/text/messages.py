"""The messages of the moment, their history, and how text flows into lines."""

from collections import deque
from collections.abc import Iterable
from itertools import takewhile

from opal.core import text
from opal.terminal.frame import PLAIN, Line, Span, Style, line_width
from opal.ui.text.wording import one_line

_REMEMBERED = 1000


class Log:
    """The messages that are on screen now, and the history of those before."""

    def __init__(self) -> None:
        self.fresh: list[Span] = []
        self.history: deque[tuple[int, Span]] = deque(maxlen=_REMEMBERED)  # With the turn of each.

    def add(self, turn: int, message: Span) -> None:
        """Adds a message. Of those that are alike in one turn, the history keeps the last."""
        self.fresh.append(message)
        if (turn, message) in takewhile(lambda each: each[0] == turn, reversed(self.history)):
            self.history.remove((turn, message))
        self.history.append((turn, message))

    def forget_repeats(self, style: Style) -> None:
        """Of the messages on screen that are in a style and alike, keeps the last."""
        self.fresh[:] = [
            message
            for place, message in enumerate(self.fresh, 1)
            if message[1] != style or message not in self.fresh[place:]
        ]


def flow(messages: Iterable[Span], columns: int) -> list[Line]:
    """Sets messages side by side in lines, and breaks one only if it is too long for its own."""
    lines: list[list[Span]] = []
    for words, style in messages:
        if lines and line_width(lines[-1]) + 1 + text.width(words) <= columns:
            lines[-1] += [(" ", PLAIN), (words, style)]
        else:
            lines += [[(piece, style)] for piece in text.wrap(words, columns)]
    return [*lines]


def paragraphs(words: str, columns: int, style: Style = PLAIN) -> list[Line]:
    """Wraps text into lines. A blank line parts paragraphs, and a single line end is a space."""
    lines: list[Line] = []
    for paragraph in filter(None, words.split("\n\n")):
        lines += [[], *([(line, style)] for line in text.wrap(one_line(paragraph), columns))]
    return lines[1:]


def each_wrapped(texts: Iterable[str], columns: int) -> list[Line]:
    """Starts each text on a line of its own."""
    return [line for words in texts for line in paragraphs(words, columns)]
