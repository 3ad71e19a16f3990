"""Chromium, a plain static server on loopback, and a tab that plays an exported game."""

import contextlib
import os
import re
import shutil
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

# `make test-browser` installs it.
RUNTIME = Path(os.environ.get("OPAL_RUNTIME") or Path(__file__).parents[2] / "build/runtime")
WARREN = Path(__file__).parents[1] / "data/warren_desc"
PATIENCE = 240  # Seconds. A first start on a busy machine takes a good part of them.
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    # Whatever a page asks for, nothing leaves this machine.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_FORGET_GAMES = """async () => {
    for (const {name} of await indexedDB.databases()) {
        const opening = indexedDB.open(name);
        await new Promise((done) => (opening.onsuccess = done));
        const transaction = opening.result.transaction("blocks", "readwrite");
        transaction.objectStore("blocks").clear();
        await new Promise((done) => (transaction.oncomplete = done));
    }
}"""
_ROWS = """() => window.terminal && document.getElementById("cover").hidden
    ? [...Array(terminal.rows).keys()].map((y) =>
        terminal.buffer.active.getLine(y).translateToString())
    : []"""
_CENTRE = """([x, y]) => {
    const grid = document.querySelector(".xterm-screen");
    const {left, top, width, height} = grid.getBoundingClientRect();
    return [left + (x + 0.5) * width / terminal.cols, top + (y + 0.5) * height / terminal.rows];
}"""


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def handle(self):
        with contextlib.suppress(ConnectionError):  # A tab was closed during a download.
            super().handle()


@contextlib.contextmanager
def serving(folder):
    """Serves a folder with no header of its own, and gives the origin."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def launch_options():
    """Returns what Playwright needs to start the system's Chromium, or that in OPAL_CHROMIUM."""
    names = os.environ.get("OPAL_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "there is no Chromium on the PATH; install it, or name one in OPAL_CHROMIUM"
    return {"executable_path": path, "args": _FLAGS}


def forget_games(context, origin):
    """Deletes the games that a browser has for a site, and leaves their bytecode."""
    with context.new_page() as page:
        page.goto(origin)
        page.evaluate(_FORGET_GAMES)


class Tab:
    """A page of a browser, which is read as a terminal's screen."""

    def __init__(self, context):
        self.page = context.new_page()
        self.page.set_default_timeout(1000 * PATIENCE)
        self.errors = []
        self.page.on("pageerror", self.errors.append)

    def go(self, url):
        self.page.goto(url)
        return self

    @property
    def rows(self):
        """The terminal's rows, or none while the page covers it."""
        return [row.rstrip() for row in self.page.evaluate(_ROWS)]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def size(self):
        return tuple(self.page.evaluate("[terminal.cols, terminal.rows]"))

    @property
    def cursor(self):
        return tuple(self.page.evaluate("(b => [b.cursorX, b.cursorY])(terminal.buffer.active)"))

    @property
    def turn(self):
        """The turn that the status bar shows, if any."""
        found = re.findall(r"Turn (\d+)", self.text)
        return int(found[-1]) if found else None

    def rest(self, turns):
        """Rests for some turns, and waits until the last is drawn."""
        last = self.wait_for("HP").turn + turns
        return self.press("." * turns).wait_until(lambda: self.turn == last, f"turn {last}")

    def download(self, path):
        """Downloads the run to a file, and returns the name that the page offers for it."""
        with self.page.expect_download() as offer:
            self.page.click("#download")
        offer.value.save_as(path)
        return offer.value.suggested_filename

    def words(self, selector):
        """Returns the text that shows in a part of the page."""
        part = self.page.locator(selector)
        return part.inner_text() if part.is_visible() else ""

    def wait_until(self, condition, what="the expected screen"):
        deadline = time.monotonic() + PATIENCE
        pause = 10
        while not condition():
            status = self.words("#status")
            is_over = time.monotonic() > deadline or "can't be run" in status
            assert not is_over or condition(), f"never saw {what}: {status}\n{self.text}"
            self.page.wait_for_timeout(pause)
            pause = min(200, 2 * pause)
        return self

    def wait_for(self, *texts):
        return self.wait_until(lambda: all(map(self.text.__contains__, texts)), texts)

    def wait_gone(self, text):
        return self.wait_until(lambda: text not in self.text, f"the end of {text}")

    def wait_for_words(self, selector, text):
        return self.wait_until(lambda: text in self.words(selector), text)

    def press(self, keys, *texts):
        """Presses keys, which are characters or a list of names, and waits for some texts."""
        for key in keys:
            self.page.keyboard.press(key)
        return self.wait_for(*texts)

    def find(self, text):
        """Returns the column and the row at which some text first stands."""
        self.wait_for(text)
        return next((row.index(text), y) for y, row in enumerate(self.rows) if text in row)

    def point(self, where):
        """Returns the place on the page of a cell, or of some text."""
        return self.page.evaluate(_CENTRE, self.find(where) if isinstance(where, str) else where)

    def click(self, where, *texts, button="left"):
        self.page.mouse.click(*self.point(where), button=button)
        return self.wait_for(*texts)

    def tap(self, where, *texts):
        self.page.touchscreen.tap(*self.point(where))
        return self.wait_for(*texts)

    def tap_button(self, label, *texts):
        self.page.get_by_role("button", name=label, exact=True).tap()
        return self.wait_for(*texts)
