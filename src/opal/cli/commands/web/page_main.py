"""The program that runs in a page's worker.

A worker hears from its page only while no Python is running. So `run` is a generator, which yields
wherever the terminal's loop would block.
"""

import gc
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import msgpack

from opal.cli import COLLECTOR_THRESHOLD
from opal.cli.commands.web.page_commands import PageCommands
from opal.cli.commands.web.page_console import PageConsole
from opal.cli.commands.web.page_links import query_of
from opal.cli.commands.web.page_storage import Block, StoredFolder
from opal.cli.launch.screens import FullScreen, Screens
from opal.content.model.pack import Content
from opal.core.errors import OpalError
from opal.core.text import printable
from opal.storage.codec import CODEC
from opal.storage.files import home
from opal.storage.journal import journal_folder
from opal.terminal.frame import Frame, Size
from opal.terminal.loop import Activity, Wait
from opal.ui.config import read_config
from opal.ui.replay_viewer import ReplayViewer
from opal.ui.session import Session

_CRASHED = "That was a bug in opal. Your game is kept up to its last whole turn."


class PageProgram:
    """Runs a game for a page. `start` is the page's first message, and `post` sends it one."""

    def __init__(
        self, content_path: str, start: Mapping[str, Any], post: Callable[[dict[str, Any]], None]
    ) -> None:
        gc.set_threshold(COLLECTOR_THRESHOLD)
        content = CODEC.decode(Content, msgpack.unpackb(Path(content_path).read_bytes()))
        defaults = read_config(home() / "config.toml")  # A page has no such file.
        config = defaults._replace(theme="dark", animation=start["animation"])
        blocks = (Block(name, n, bytes(data), time) for name, n, data, time in start["blocks"])
        self._stored = StoredFolder(blocks)
        self._console = PageConsole(config, Size(*start["size"]))
        self._commands = PageCommands(content, config)
        self._query: str = start["query"]
        self._post = post
        self._activity = Activity()

    def receive(self, text: str) -> None:
        """Takes a message from the page, in JSON."""
        message = json.loads(text)
        if "download" not in message:
            self._console.receive(message)
        elif path := self._run_on_offer():
            self._post({"download": [path.name, path.read_bytes()]})

    def run(self) -> Iterator[float | None]:
        """Plays for ever. Yields the most seconds to wait for a message, or None for no limit."""
        yield from self._run_command(self._commands.arrive(self._query))
        while True:
            title = self._commands.title()
            yield from self._run_screen(FullScreen(title))
            yield from self._run_command(self._commands.run_choice(title.choice))

    def _run_command(self, screens: Screens) -> Iterator[float | None]:
        """Runs each screen of a command, and has the page tell of any error that ends it."""
        try:
            screen = next(screens)
            while True:
                yield from self._run_screen(screen)
                screen = screens.send(0)
        except StopIteration:
            return
        except OpalError as error:
            self._post({"notice": printable(str(error))})
        except Exception:
            sys.excepthook(*sys.exc_info())
            self._post({"notice": _CRASHED})

    def _run_screen(self, screen: FullScreen) -> Iterator[float | None]:
        activity, console = screen.activity, self._console
        self._activity = activity
        self._post({"blocks": self._stored.changes()})
        try:
            while not activity.done:
                activity.show(console.size, self._paint)
                if blocks := self._journal_changes():
                    self._post({"blocks": blocks})
                wait = Wait(activity, console.size)
                yield 0 if console.queue else wait.timeout
                wait.end(console.queue.popleft() if console.queue else None, console.key_waiting)
        finally:
            screen.finish(isinstance(sys.exception(), Exception))

    def _paint(self, frame: Frame) -> None:
        """Sends a frame with the blocks that led to it, which the page stores before it paints."""
        text, blocks = self._console.text_for(frame), self._journal_changes()
        self._post({"text": text, "blocks": blocks, "state": self._state()})

    def _state(self) -> dict[str, object]:
        """Returns what the page shows round the terminal."""
        session = self._activity if isinstance(self._activity, Session) else None
        query = query_of(session.game) if session else ""
        return {
            "address": "" if self._journal() else query,  # Until it has a journal to resume from.
            "link": query if session and session.game.outcome else "",
            "onMap": session is not None and session.modes[-1].on_map,
            "hasRun": self._run_on_offer() is not None,
        }

    def _journal(self) -> Path | None:
        """Returns the journal of the game that is being played, if it has one yet."""
        journal = self._activity.settings.journal if isinstance(self._activity, Session) else None
        return journal.path if journal else None

    def _journal_changes(self) -> list[Block]:
        path = self._journal()
        return self._stored.changes_in(path) if path else []

    def _run_on_offer(self) -> Path | None:
        """Returns the journal to download: that of the game on the screen, or else the latest."""
        if isinstance(self._activity, Session):
            return self._journal()
        if isinstance(self._activity, ReplayViewer):
            return self._commands.replayed
        return next(iter(journal_folder.journals()), None)
