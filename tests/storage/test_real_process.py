"""The real process, killed at random moments and given a disk that fails."""

import random
import re
import signal

import pytest

import opal
from opal.storage.journal import resume
from opal.storage.save import snapshot
from tests.support.scenes import npc_entry, npc_file, wait
from tests.support.sizes import sampled

SMALL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))"


def turn_on(terminal):
    return int(re.findall(r"Turn (\d+)", terminal.text)[-1])


@pytest.mark.parametrize("kills", sampled([3, 200]))
@pytest.mark.parametrize(
    "number", sampled([signal.SIGKILL, signal.SIGHUP, signal.SIGTERM]), ids=str
)
def test_no_turn_that_was_drawn_is_lost(start, tmp_path, number, kills):
    boss = npc_entry("k", "ABIL BOSS; DEPTH 10")
    stray = npc_entry("g", "DAM 0; ABIL ERRATIC TUNNEL PICKUP")
    (tmp_path / "npcs").write_text(npc_file(stray, boss))
    chance, drawn = random.Random(number), 0
    arguments = ["-z", "1", "-n", "3", "--npc-desc", tmp_path / "npcs"]
    for _ in range(kills):
        with start(*arguments) as terminal:
            terminal.wait_for("Turn", "help")
            assert turn_on(terminal) >= drawn
            terminal.send("." * 400)
            goal = len(terminal.output) + chance.randrange(3000)
            terminal.wait_until(lambda t=terminal, g=goal: len(t.output) > g and turn_on(t) > 0)
            terminal.process.send_signal(number)
            assert terminal.finish() in (-number, 128 + number)
            if number != signal.SIGKILL:
                assert terminal.modes() == terminal.first_modes
            drawn = turn_on(terminal)
        arguments = ["--continue"]
    opened = resume.resume_game(None)
    opened.file.close()
    straight = opal.Game(opal.load_content(npc_desc=tmp_path / "npcs"), 1, npcs=3)
    wait(straight, opened.game.view.turn)
    assert straight.view.turn >= drawn
    assert snapshot.to_plain(opened.game.world) == snapshot.to_plain(straight.world)


def test_a_full_disk_is_reported_and_play_goes_on(start, home, bundled):
    opal.save(opal.Game(bundled, "old", npcs=0), home / "dungeon")
    terminal = start("-ls", prelude=SMALL_DISK).wait_for("Turn 0")
    terminal.press("..", "Turn 2", "No journal!").press("S", "can't save")
    assert terminal.finish("q") == 1
    assert opal.load(home / "dungeon").view.turn == 0


def test_two_games_at_once_do_not_interfere(start, home):
    one, two = (start("-s", "-n0", "-z", seed).wait_for("Turn 0") for seed in "ab")
    one.press("...", "Turn 3")
    two.press(".", "Turn 1")
    third = start("--continue")
    assert third.finish() == 1 and "another terminal" in third.text
    one.send("q")
    assert (two.finish("q"), one.finish()) == (0, 0)
    assert sorted(opal.load(path).seed for path in home.glob("dungeon*")) == ["a", "b"]
    start("--continue", "1").wait_for("Turn 3")
    start("--continue").wait_for("Turn 1")
