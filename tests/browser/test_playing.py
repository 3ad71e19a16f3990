"""An exported page is the game that a terminal has: its screens, its keys and its mouse."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

import opal
from opal.terminal.themes import THEMES
from tests.docs.pages import ROOT
from tests.support.browser import DESKTOP, RUNTIME, WARREN
from tests.support.sessions import Seat

pytestmark = pytest.mark.browser

BYTES_OF = {"ArrowLeft": "\x1b[D", "ArrowRight": "\x1b[C"}
SEAT_KEYS = {"ArrowLeft": ["Left"], "ArrowRight": ["Right"], "\t.": ["Tab", "."]}
# A key that comes during a walk stops it, so each walk has its next key typed ahead of it.
WALKS = ["o.", "\t."]
PRESSES = [*"hjklyubn.", "ArrowLeft", "ArrowRight", *WALKS]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Installs a wheel of opal in an environment of its own, and runs command lines with that."""
    folder = tmp_path_factory.mktemp("installed")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["OPAL_HOME"] = str(folder / "home")

    def run(*command):
        subprocess.run(command, cwd=folder, env=environment, check=True)

    pip = sys.executable, "-m", "pip", "--quiet"
    run(*pip, "wheel", "--no-deps", ROOT)
    run(sys.executable, "-m", "venv", "--without-pip", "venv")
    run(*pip, "--python", "venv", "install", "--no-compile", *folder.glob("*.whl"))
    return lambda *arguments: run(folder / "venv/bin/opal", *arguments)


def game_that_lasts(content, size):
    """Returns a seed, and 300 keys or more that play it with no ending."""
    for seed in map(str, range(20)):
        seat, draws = Seat(opal.Game(content, seed), size), random.Random(seed)
        presses = []
        while len(presses) < 300 and not seat.game.outcome:
            presses.append("A" if seat.game.view.choices else draws.choice(PRESSES))
            seat.press(*SEAT_KEYS.get(presses[-1], presses[-1]))
        if not seat.game.outcome:
            return seed, presses
    raise AssertionError("the player dies with every seed")


@pytest.mark.parametrize("name", ["mine", "yendor", "cellar"])
def test_a_wheel_exports_a_page_that_plays_as_a_terminal_does(
    installed, host, new_tab, start, desktop, tmp_path, name
):
    pack = tmp_path / name if name == "cellar" else name
    if name == "cellar":
        installed("new", pack)
    installed("export", pack, "-o", host.folder / "games" / name, "--runtime", RUNTIME)
    tab, requests = new_tab(), []
    tab.page.on("request", lambda request: requests.append(request.url))
    tab.go(host.url(name)).wait_for("New game")
    content = opal.load_content(pack=pack)
    assert tab.page.title() == content.game.name

    seed, presses = game_that_lasts(content, tab.size)
    chosen = ["--as", content.setting.players[0].name]
    chosen += ["--mode", content.mode.name] if content.modes else []
    terminal = start("--pack", pack, "-z", seed, *chosen, size=tab.size).wait_for("HP")
    tab.click("New game").click("Seed").press(seed).click("Start", "HP")

    def screens_agree():
        while terminal.read():
            pass
        return tab.rows == terminal.rows

    for count, press in enumerate(presses, 1):
        terminal.send(BYTES_OF.get(press, press))
        (tab.page.keyboard.insert_text if press in WALKS else tab.page.keyboard.press)(press)
        if press in WALKS or count % 10 == 0:
            tab.wait_until(screens_agree, f"after {count} keys\n{terminal.text}")
    assert tab.turn > 100

    tab.click("help", "Help").click((0, 0)).wait_gone("Help")
    tab.click(tab.cursor, "Esc closes", button="right")
    origins = {url.removeprefix("blob:").split("/")[2] for url in requests}
    assert origins == {host.origin.split("/")[2]} and len(requests) > 8


def test_a_click_travels_and_the_wheel_scrolls(warren, new_tab):
    tab = new_tab(f"{warren}?seed=moss").wait_for("HP")
    x, y = tab.cursor
    tab.click(max((tab.rows[y].index(".", x - 4), y), (tab.rows[y].rindex(".", 0, x + 4), y)))
    tab.wait_until(lambda: tab.turn > 0)
    tab.page.set_viewport_size({"width": 700, "height": 380})
    tab.press("?", "Help", "scroll")
    before = tab.text
    tab.page.mouse.move(300, 200)
    tab.page.mouse.wheel(0, 120)
    tab.wait_until(lambda: tab.text != before and "Help" in tab.text)


def test_the_font_follows_the_window_and_the_game_has_its_colours(warren, new_tab):
    tab = new_tab(f"{warren}?seed=moss").wait_for("HP")
    fonts = []
    for width, height in ((1920, 1080), (800, 600), (360, 640), DESKTOP["viewport"].values()):
        before = tab.size
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.wait_until(lambda: tab.size != before and "HP" in tab.text)  # noqa: B023
        grid = tab.page.locator(".xterm-screen").bounding_box()
        assert 0.95 * width < grid["width"] <= width and 0.85 * height < grid["height"] <= height
        fonts.append(tab.page.evaluate("terminal.options.fontSize"))
    assert fonts[0] > fonts[3] > fonts[2]
    colour = "([x, y]) => terminal.buffer.active.getLine(y).getCell(x).getFgColor()"
    assert tab.page.evaluate(colour, tab.find("█")) in THEMES["dark"].values()


def test_the_browser_keeps_its_shortcuts_and_a_paste_plays_nothing(warren, new_tab):
    tab = new_tab(f"{warren}?seed=moss").wait_for("HP")
    tab.page.evaluate("""() => {
        window.keys = [];
        addEventListener("keydown", (event) => keys.push(event), true);
    }""")
    tab.press(["Control+l", "Control+j", "Control+c", "Meta+k", "Alt+d", "F6", "F12"])
    tab.page.evaluate("terminal.paste('...')")
    tab.press(["Shift+Tab"], "Tab key does nothing")
    taken = tab.page.evaluate("keys.filter((key) => key.defaultPrevented).map(({key}) => key)")
    assert taken == ["Tab"] and tab.turn == 0
    tab.press(["Escape", "C"], "Character", "moss")


def test_the_end_gives_a_link_to_the_same_game_and_the_page_answers_in_an_inquest(warren, new_tab):
    tab = new_tab(warren).wait_for("New game").press("n", "walker")
    tab.click("walker", "doomed guest").click("by day", "by night")
    tab.click("Seed").press("a&b=c").click("Start", "Turn 0", "The moles are out")
    opening = tab.rows
    assert tab.words("#share") == ""
    tab.press("." * 90, "You died")
    link = tab.page.locator("#link").input_value()
    assert link == f"{warren}?seed=a%26b%3Dc&as=doomed+guest&mode=by+night" and tab.words("#share")

    working = "Playing your last turns again"
    tab.press("I", working).press(["Escape"], "You died").press("I", working)
    tab.download("run.journal")
    tab.wait_gone(working).press(["Escape"], "You died")

    tab.go(link).wait_until(lambda: tab.rows == opening)
    tab.press("q", "New game").press("s", "killed by")
    tab.press(["Enter"], "Space pause").press("3t", "This is practice")


def test_a_link_to_a_player_that_the_game_lacks_leads_to_the_title(warren, new_tab):
    tab = new_tab(f"{warren}?seed=moss&as=<b>nobody&v=2").wait_for("New game")
    assert tab.words("#notice") == "This game can't be started with seed=moss, as=<b>nobody."
    tab.press("d", "This is the daily game")
    assert tab.words("#notice") == ""


def test_a_packs_text_and_the_addresses_stay_text(host, new_tab):
    trick = "</script></title><img src=x onerror=alert(1)>\"'$name"
    codes = "\x1b]0;owned\x07\x1b[2J\x9b31m"
    source = WARREN.read_text().replace("The Warren", trick + codes)
    source = source.replace("Three floors", trick + codes).replace("tonic", f"</script>\"'{codes}")
    Path("tricks_desc").write_text(source, "utf-8")
    tab = new_tab()
    tab.page.on("dialog", tab.errors.append)
    tab.go(host.export("tricks_desc", "tricks", "--id", trick))
    name = opal.load_content(pack="tricks_desc").game.name
    assert trick in name and tab.page.title() == tab.words("h1")
    assert trick in tab.page.title() and trick in tab.words("#cover p:first-of-type")
    tab.wait_for("New game", "</script></title>", "]0;owned")

    tab.go(f"{tab.page.url}?as=doomed&seed=%1B[2J</script><b>%22'%00").wait_for("HP")
    tab.press("C", "\\x1b[2J</script><b>\"'\\x00").press(
        ["Escape", "i"], "</script>\"'", "]0;owned"
    )
    tab.press(["Escape", *"." * 90], "You died")
    assert "%3C%2Fscript%3E%3Cb%3E%22%27" in tab.page.locator("#link").input_value()
    assert tab.page.locator("img, b").count() == 0 and tab.page.locator("script").count() == 1
    assert trick in tab.page.title()
