"""A page keeps each turn that it draws, whatever becomes of its tab, its storage or its export."""

import json
import os
import shutil
import signal
from pathlib import Path

import pytest

import opal
from opal.cli.commands.web import site
from tests.docs.pages import ROOT
from tests.support.browser import WARREN, Tab

pytestmark = pytest.mark.browser

# It holds up every other transaction of the page's, until `release` is called.
BLOCK_STORAGE = """async () => {
    const opening = indexedDB.open(`opal:${location.pathname}`);
    await new Promise((done) => (opening.onsuccess = done));
    const store = opening.result.transaction("blocks", "readwrite").objectStore("blocks");
    let isHeld = true;
    window.release = () => (isHeld = false);
    const hold = () => isHeld && (store.count().onsuccess = hold);
    hold();
}"""


def resumed(tab):
    """Waits for a game to resume, and returns its turn and the player's place on the screen."""
    return tab.wait_for("Welcome back").turn, tab.cursor


def test_a_reload_resumes_at_the_last_drawn_turn_and_so_does_the_link(warren, new_tab):
    tab = new_tab(warren).wait_for("New game").press(["n", "Enter"], "HP")
    link, opening = tab.page.url, tab.rows
    tab.page.reload()  # No turn has been played yet.
    tab.wait_until(lambda: tab.rows == opening).rest(7)
    assert tab.page.url == warren != link
    last = tab.turn, tab.cursor
    tab.page.reload()
    assert resumed(tab) == last
    tab.rest(1).go(f"{warren}?seed=other").rest(2)
    assert resumed(tab.go(link))[0] == 8
    tab.press("q", "Continue").press("s", "8 turns", "2 turns")


def test_a_turn_is_drawn_only_once_it_is_stored_and_outlives_a_killed_tab(warren, new_tab, desktop):
    tab = new_tab(f"{warren}?seed=moss").rest(5)
    tab.page.evaluate(BLOCK_STORAGE)
    tab.press(".").page.wait_for_timeout(1000)
    assert tab.turn == 5
    tab.page.evaluate("release()")
    tab.wait_until(lambda: tab.turn == 6)
    last = tab.turn, tab.cursor
    processes = desktop.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    with tab.page.expect_event("crash"):
        for process in processes["processInfo"]:
            if process["type"] == "renderer":
                os.kill(process["id"], signal.SIGKILL)
    assert resumed(new_tab(warren)) == last


def test_a_second_tab_waits_for_the_first_and_spoils_nothing(warren, new_tab):
    first = new_tab(f"{warren}?seed=moss").rest(3)
    second = new_tab(f"{warren}?seed=moss").wait_for_words("#status", "open in another tab")
    second.press("...")
    first.rest(2).page.close()
    assert resumed(second)[0] == 5


def test_with_no_locks_the_second_tab_takes_the_game_from_the_first(warren, new_tab):
    first, second = new_tab(), new_tab()
    for tab in (first, second):  # A page that came over plain http has none.
        tab.page.add_init_script("delete Navigator.prototype.locks")
    first.go(f"{warren}?seed=moss").rest(3)
    second.go(warren).rest(4)
    first.press(".").wait_for_words("#status", "opened in another tab")
    second.page.reload()
    assert resumed(second)[0] == 7


def test_a_downloaded_run_opens_in_opal_replay(warren, new_tab, start):
    tab = new_tab(f"{warren}?seed=moss").wait_for("HP")
    assert tab.page.locator("#download").is_disabled()
    tab.rest(12).press("a0", "The tonic warms you")
    assert tab.download("run.journal") == "The-Warren-1.journal"
    terminal = start("replay", "run.journal", size=tab.size).wait_for("Welcome to The Warren")
    terminal.press("\x1b[F", "The tonic warms you", "Turn 13").press("t", "This is practice")


def test_games_stay_apart_and_outlive_a_new_export(host, warren, new_tab, monkeypatch):
    twin = host.export(WARREN, "twin")
    first = new_tab(f"{warren}?seed=moss").rest(3)
    second = new_tab(twin).wait_for("New game")
    assert "Continue" not in second.text
    second.press(["n", "Enter"]).rest(6)
    first.page.reload()
    assert resumed(first)[0] == 3

    Path("warren_desc").write_text(WARREN.read_text().replace("HP 50", "HP 77"))
    newer = shutil.copytree(ROOT / "src/opal", Path("newer/opal").absolute())
    app = newer / "ui/app.py"
    app.write_text(app.read_text("utf-8").replace("Welcome back", "Hello again"), "utf-8")
    monkeypatch.setattr(site.opal, "__path__", [str(newer)])
    host.export("warren_desc", "twin")
    second.page.reload()
    assert second.wait_for("Hello again", "has been updated", "HP 50").turn == 6
    second.rest(1).press("q", "Continue").press(["n", "Enter"], "HP 77")


def test_an_id_keeps_a_game_whose_address_changes(host, new_tab):
    tab = new_tab(host.export(WARREN, "upload-1", "--id", "warren") + "?seed=moss").rest(4)
    assert resumed(tab.go(host.export(WARREN, "upload-2", "--id", "warren")))[0] == 4


def test_a_journal_of_an_earlier_opal_is_offered_and_resumes(host, warren, new_tab):
    new_tab(warren).wait_for("New game").page.close()
    data = (ROOT / "tests/release/stored/mine-killed.journal").read_bytes()
    blocks = [[*data[start : start + 16384]] for start in range(0, len(data), 16384)]
    tab = new_tab(host.origin)
    store = """async (blocks) => {
        const opening = indexedDB.open("opal:/games/warren/");
        await new Promise((done) => (opening.onsuccess = done));
        const transaction = opening.result.transaction("blocks", "readwrite");
        blocks.forEach((data, n) => transaction.objectStore("blocks")
            .put(["1.journal", n, new Uint8Array(data), 1e9], ["1.journal", n]));
        await new Promise((done) => (transaction.oncomplete = done));
    }"""
    tab.page.evaluate(store, blocks)
    tab.go(warren).wait_for("Continue").press(
        "c", f"Welcome back to {opal.load_content().game.name}"
    )
    assert tab.turn > 0


def test_full_storage_is_told_and_the_game_is_kept_once_there_is_room(host, warren, launch):
    with launch() as context:
        tab = Tab(context).go(host.origin)
        session = context.new_cdp_session(tab.page)
        session.send("Storage.overrideQuotaForOrigin", {"origin": host.origin, "quotaSize": 1})
        tab.go(f"{warren}?seed=moss").rest(3).wait_for_words("#notices", "is full")
        session.send("Storage.overrideQuotaForOrigin", {"origin": host.origin})
        tab.wait_until(lambda: not tab.rest(1).words("#notices"), "the end of the notice")
        last = tab.turn
        tab.page.reload()
        assert resumed(tab)[0] == last


def test_refused_storage_is_told_and_the_game_is_played_all_the_same(warren, launch, tmp_path, run):
    preferences = tmp_path / "profile/Default/Preferences"
    preferences.parent.mkdir(parents=True)
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    preferences.write_text(json.dumps(blocked))
    with launch(tmp_path / "profile") as context:
        tab = Tab(context).go(f"{warren}?seed=moss").rest(3)
        assert "is refused" in tab.words("#notices")
        tab.download("run.journal")
    assert run("replay", "run.journal", "--cast", "cast")[0] == 0
