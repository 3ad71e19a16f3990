"""The page's terminal, as the worker knows it: its size, and the input that has come."""

from collections import deque
from collections.abc import Mapping
from typing import Any

from opal.terminal import keys
from opal.terminal.frame import Frame, Size
from opal.terminal.key_decoder import KeyDecoder
from opal.terminal.keys import Click, Input
from opal.terminal.painters.ansi import AnsiPainter
from opal.ui.config import Config
from opal.ui.keymap import Action


class PageConsole:
    """Turns the page's messages into input, and frames into ANSI text."""

    def __init__(self, config: Config, size: Size) -> None:
        self.size = size
        self.queue: deque[Input] = deque()
        self._keymap = config.keymap
        self._painter = AnsiPainter(config.theme)

    def receive(self, message: Mapping[str, Any]) -> None:
        """Takes in what was typed, a click, a button, a named key, or a new size."""
        match message:
            case {"typed": str(text)}:
                decoder = KeyDecoder()  # xterm.js never sends half of a sequence.
                self.queue += decoder.feed(text.encode(errors="replace")) + decoder.flush()
            case {"click": [x, y, right]}:
                self.queue.append(Click(x, y, right))
            case {"action": str(name)}:
                self.queue.append(self._keymap.key(Action[name]))
            case {"key": str(key)}:
                self.queue.append(key)
            case {"size": [columns, rows]}:
                self.size = Size(columns, rows)
                self._painter.invalidate()
                self.queue.appendleft(keys.REDRAW)

    def key_waiting(self) -> bool:
        """Says whether any input has been typed ahead."""
        return any(key != keys.REDRAW for key in self.queue)

    def text_for(self, frame: Frame) -> str:
        """Returns the text that shows a frame."""
        return self._painter.paint(frame, self.size)
