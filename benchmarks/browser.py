"""The mine as an exported page, in Chromium: its download, its start, and the painting of a key.

A key is timed from the browser's stamp on its event to just after the animation frame in which
xterm.js draws its result. That includes storing the turn. The keys explore and fight, and each
is pressed once the screen is at rest.
"""

import contextlib
import gzip
import os
import random
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

import opal
from benchmarks.measuring import percentile, report
from opal.cli.commands.web.destination import write_site
from opal.cli.commands.web.runtime import read_runtime
from opal.cli.commands.web.site import build_site
from opal.engine.autopilot.routes import move_to, path_to, unexplored
from opal.ui.keymap import DIRECTIONS
from tests.support.browser import DESKTOP, RUNTIME, Tab, launch_options, serving
from tests.support.sessions import Seat

SEED = "moss"
STARTS = 5
PRESSES = 390  # Just short of a checkpoint, so that the reload after them has the most to replay.
KEYS = {direction: action.usual_keys[0] for action, direction in DIRECTIONS.items()}
_STOPWATCH = """() => {
    let pressed, isParsed, drawn;
    window.laps = [];
    addEventListener("keydown", (event) => ([pressed, isParsed] = [event.timeStamp, false]), true);
    terminal.onWriteParsed(() => (isParsed = true));
    terminal.onRender(() => {
        const start = pressed;
        drawn = performance.now();
        if (!start || !isParsed) return;
        pressed = undefined;
        setTimeout(() => laps.push(performance.now() - start));
    });
    window.atRest = async (count) => {
        while (laps.length < count || performance.now() - drawn < 70) {
            await new Promise((done) => setTimeout(done, 10));
        }
    };
}"""


def next_key(seat: Seat) -> str:
    """Returns the key that explores the floor, or else leads down. A question is answered yes."""
    view = seat.game.view
    if view.choices:
        return "A"
    if not seat.session.modes[-1].on_map:
        return "y"
    for goals in (unexplored(view), view.downs):
        if steps := path_to(view, goals, dared=view.passability.harmful):
            return KEYS[move_to(view, steps[0]).direction]
    return ">" if view.cell in opal.members(view.downs) else "."


def plan(content: opal.Content, size: tuple[int, int]) -> str:
    """Returns keys that each change the screen, and nearly all take a turn."""
    seat, keys, draws, idle = Seat(opal.Game(content, SEED), size), "", random.Random(1), 0
    while len(keys) < PRESSES:
        before, turn = seat.text, seat.game.view.turn
        key = next_key(seat) if idle < 3 else draws.choice([*KEYS.values()])
        keys += key if seat.press(key).text != before else ""
        idle = 0 if seat.game.view.turn > turn else idle + 1
        if idle > 50:
            raise RuntimeError(f"the player is stuck:\n{seat.text}")
    return keys


def tough_mine() -> opal.Content:
    """Returns the mine, with players too tough to die."""
    mine = opal.load_content()
    players = tuple(replace(each, hp=opal.Dice(10**5, 0, 1)) for each in mine.setting.players)
    return replace(mine, setting=replace(mine.setting, players=players))


def seconds_to(tab: Tab, url: str, text: str) -> float:
    tab.go("about:blank")
    start = time.perf_counter()
    tab.page.goto(url, wait_until="commit")
    shows = "(text) => document.querySelector('#cover[hidden] ~ main')?.textContent.includes(text)"
    tab.page.wait_for_function(shows, arg=text, polling=50)
    return time.perf_counter() - start


def report_sizes(files: dict[str, bytes]) -> None:
    own = sum(len(data) for name, data in files.items() if not name.startswith("runtime/"))
    whole = sum(map(len, files.values()))
    packed = sum(len(gzip.compress(data, 6)) for data in files.values())
    sizes = f"{whole / 1e6:.1f} MB, or {packed / 1e6:.1f} MB with gzip"
    report("the download", f"{sizes}, of which opal and the mine are {own / 1e6:.1f} MB")


def report_times(tab: Tab, url: str, content: opal.Content) -> None:
    report("the title, on a first visit", f"{seconds_to(tab, url, 'Daily'):.1f} s")
    starts = [seconds_to(tab, url, "Daily") for _ in range(STARTS)]
    measured = f"{median(starts):.1f} s ({min(starts):.1f} to {max(starts):.1f})"
    report("the title, on later visits", measured, "within 5 s", max(starts) <= 5)

    keys = plan(content, tab.size)
    tab.go(f"{url}?seed={SEED}").wait_for("HP").page.evaluate(_STOPWATCH)
    for number, key in enumerate(keys, 1):
        tab.page.keyboard.press(key)
        tab.page.evaluate("atRest", number)
    laps = tab.page.evaluate("laps")
    middle, high = median(laps), percentile(laps, 0.99)
    report(
        "{} keys at {}x{}, to turn {}".format(len(laps), *tab.size, tab.turn),
        f"median {middle:.0f} ms, 99th percentile {high:.0f} ms, worst {max(laps):.0f} ms",
        "30 and 100 ms",
        middle <= 30 and high <= 100,
    )
    report("resuming that game", f"{seconds_to(tab, url, 'Welcome'):.1f} s")


def main() -> None:
    content = tough_mine()
    files = build_site(content, runtime_files=read_runtime(RUNTIME))
    report_sizes(files)
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        write_site(files, folder / "host/mine")
        origin = stack.enter_context(serving(folder / "host"))
        chromium = stack.enter_context(sync_playwright()).chromium
        context = chromium.launch_persistent_context(
            folder / "profile", **launch_options(), **DESKTOP
        )
        stack.callback(context.close)
        report("Chromium", f"{context.browser.version}, headless, on {os.cpu_count()} cores")
        report_times(Tab(context), f"{origin}/mine/", content)


if __name__ == "__main__":
    main()
