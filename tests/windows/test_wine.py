"""The game on a Windows Python under Wine. `make test-windows` builds one and runs these."""

import json
import os
import shutil
import struct
import subprocess
import sys
from pathlib import Path

import pytest

import opal
from opal.storage.save import snapshot
from tests.support.scenes import entry, npc_entry, scene, world_file
from tests.support.terminal import ESC

pytestmark = pytest.mark.windows

ROOT = Path(__file__).parents[2]
# Under Wine, keys arrive only after one look at the console's input.
LAUNCHER = """
import ctypes, os, struct, sys, threading, time
kernel = ctypes.windll.kernel32
kernel.GetStdHandle.restype = ctypes.c_void_p
handle = ctypes.c_void_p(kernel.GetStdHandle(-10))
kernel.PeekConsoleInputW(handle, ctypes.create_string_buffer(20), 1, ctypes.byref(ctypes.c_ulong()))

# Wine doesn't pass on a resize of the pty, so the console is resized from within.
def shrink():
    while not os.path.exists("shrink"):
        time.sleep(0.05)
    screen = ctypes.c_void_p(kernel.CreateFileW("CONOUT$", 0xC0000000, 3, None, 3, 0, None))
    kernel.SetConsoleWindowInfo(screen, True, struct.pack("4h", 0, 0, 29, 9))
    kernel.SetConsoleScreenBufferSize(screen, 10 << 16 | 30)
    os.remove("shrink")

# Nor does it pass on the mouse, or tell the keypad apart, so such input is put in from within.
def inject():
    while True:
        while not os.path.exists("input"):
            time.sleep(0.05)
        with open("input", "rb") as file:
            while record := file.read(20):
                kernel.WriteConsoleInputW(handle, record, 1, ctypes.byref(ctypes.c_ulong()))
        os.remove("input")

for work in (shrink, inject):
    threading.Thread(target=work, daemon=True).start()
from opal.cli import main
sys.exit(main())
"""
KEYS = "o\t\t\to\t\t\to\t\to" + "hjkl" * 3 + "o\t\t\to."


SHIFT, CTRL, ALT, GREY = 0x10, 0x8, 0x2, 0x100  # The last marks the keys beside the keypad.
LEFT, RIGHT, MINUS, PLUS = 0x25, 0x27, 0x6D, 0x6B
LEFT_BUTTON, RIGHT_BUTTON, WHEEL_DOWN, WHEELED = 1, 2, -120 << 16, 4


def key(code, held=0, char="\0"):
    return b"".join(
        struct.pack("<IIHHHHI", 1, down, 1, code, 0, ord(char), held) for down in (1, 0)
    )


def mouse(x, y, buttons, flags=0):
    return struct.pack("<IhhiII", 2, x, y, buttons, 0, flags)


def click(x, y, button=LEFT_BUTTON):
    return mouse(x, y, button) + mouse(x, y, 0)


def inject(terminal, records, *texts):
    """Puts records in the console's input, and waits for some texts."""
    Path("input.new").write_bytes(records)
    Path("input.new").rename("input")
    return terminal.wait_until(lambda: not Path("input").exists()).wait_for(*texts)


@pytest.fixture
def corridor(windows, home):
    opal.save(scene("@" + "." * 9), home / "dungeon")
    return windows("-l").wait_for("Turn 0")


@pytest.fixture
def python(monkeypatch, home):
    folder = Path(os.environ["OPAL_WINDOWS_PYTHON"])
    monkeypatch.setenv("WINEPREFIX", str(folder / "wine"))
    monkeypatch.setenv("WINEDEBUG", "-all")
    monkeypatch.setenv("PYTHONPATH", f"Z:{ROOT / 'src'}")
    monkeypatch.setenv("OPAL_HOME", f"Z:{home}")
    return ["wine", folder / "python.exe"]


@pytest.fixture
def windows(start, python, home, tmp_path):
    shutil.rmtree(home / "cache")  # It was made by another Python.
    (tmp_path / "launcher.py").write_text(LAUNCHER)
    return lambda *arguments: start(*arguments, program=[*python, "launcher.py"], TERM="xterm")


def test_the_same_keys_give_the_same_game_and_its_save_opens_on_linux(windows, start, tmp_path):
    assert windows("-sz", "mössa", "--file", "there").wait_for("Turn 0").finish(KEYS + "q") == 0
    here = start("-sz", "mössa", "--file", "here", OPAL_HOME=tmp_path / "linux")
    assert here.wait_for("Turn 0").finish(KEYS + "q") == 0
    there, here = opal.load("there"), opal.load("here")
    assert there.view.turn > 20
    assert snapshot.to_plain(there.world) == snapshot.to_plain(here.world)


def test_a_whole_game_by_the_bot_is_the_same(python):
    command = ["-m", "opal", "sim", "--games", "2", "--jobs", "2", "--json"]
    there, here = (
        subprocess.run(
            [*each, *command], input="", capture_output=True, text=True, check=True
        ).stdout
        for each in (python, [sys.executable])
    )
    assert there == here


def test_arrows_escape_colours_and_resize(windows):
    terminal = windows("-n0", "-z", "moss").wait_for("Turn 0", "░", "help")
    terminal.press(f"{ESC}[C", "Turn 1").press(f"{ESC}[D", "Turn 2")
    terminal.press("i", "Carry list").send(ESC).wait_gone("Carry list")
    assert terminal.cell(terminal.rows[22].index("█"), 22).fg == "green"
    assert terminal.cell(terminal.rows[23].index("?"), 23).fg.endswith("cyan")
    Path("shrink").touch()
    terminal.wait_until(lambda: not Path("shrink").exists()).press("\x0c", "too small")
    assert terminal.finish("q") == 0


def test_shift_and_ctrl_run_and_alt_q_does_not_quit(corridor):
    inject(corridor, key(RIGHT, SHIFT | GREY), "Turn 9")
    inject(corridor, key(LEFT, CTRL | GREY), "Turn 18")
    inject(corridor, key(RIGHT, CTRL), "Turn 27")
    inject(corridor, key(ord("Q"), ALT, "q")).press(".", "Turn 28")


def test_a_click_walks_a_right_click_looks_and_the_wheel_does_neither(corridor):
    y = next(y for y, row in enumerate(corridor.rows) if "@" in row)
    x = corridor.rows[y].index("@")
    inject(corridor, mouse(x, y, WHEEL_DOWN, WHEELED) + click(x + 3, y), "You arrive")
    inject(corridor, click(x + 3, y, RIGHT_BUTTON), "Esc")
    assert "Turn 3" in corridor.text and corridor.rows[y].index("@") == x + 3


def test_the_wheel_scrolls_a_list(windows):
    terminal = windows("-n0").wait_for("Turn 0").press("?", "arrows scroll", "Move into an NPC")
    inject(terminal, mouse(5, 5, WHEEL_DOWN, WHEELED)).wait_gone("Move into an NPC")


def test_the_keypads_plus_and_minus_set_the_pace_of_a_replay(windows):
    assert windows("-n0").wait_for("Turn 0").press("...", "Turn 3").finish("q") == 0
    replay = windows("replay").wait_for(" x1")
    inject(replay, key(PLUS, char="+"), " x2")
    inject(replay, key(MINUS, char="-"), " x1")


def test_the_other_two_games(windows, home):
    hunt = windows("hunt", "-z1").wait_for("Health 10", "Flint")
    assert hunt.press("c", "Cloak on").finish("q") == 0
    wumpus = windows("wumpus", "--grid", "-z1").wait_for("You 0")
    assert wumpus.press("\r", "bow is drawn").press("h", "Wumpus 1").finish("q") == 0
    assert [path.name for path in home.iterdir()] == ["wumpus-tally.json"]


def test_the_journal_is_locked_and_survives_a_kill(windows, python):
    first = windows("-n0").wait_for("Turn 0").press("...", "Turn 3")
    second = windows("--continue")
    assert second.finish() == 1 and "another terminal" in second.text
    subprocess.run(["wineserver", "--kill"], check=True)
    first.finish()
    third = windows("--continue", "-s").wait_for("Turn 3").press("S", "Saved to")
    assert third.finish(".q") == 0
    windows("-l").wait_for("Turn 4")


def test_a_pack_is_checked_and_simulated_by_workers_as_it_is_here(python, run, tmp_path):
    (tmp_path / "my mod").mkdir()
    mod = world_file(entry("GAME", "short", "BASE classic; FLOORS 2"), npc_entry("b", "ABIL BOSS"))
    (tmp_path / "my mod" / "world_desc.txt").write_text(mod, encoding="utf-16", newline="\r\n")
    for command in (["list", "effects"], ["sim", "--games", "4", "--jobs", "2"]):
        arguments = [*command, "--pack", "my mod", "--json"]
        there = subprocess.run([*python, "-m", "opal", *arguments], capture_output=True, check=True)
        assert json.loads(there.stdout) == json.loads(run(*arguments)[1])
