"""Whole games through a pty: every key of the 2019 opal, a win, a death, saving and loading."""

import json
import re

import pytest

import opal
from tests.support.dungeons import binary_dungeon
from tests.support.scenes import npc_entry, npc_file, object_entry, object_file, scene
from tests.support.terminal import ESC, ESCAPE

MOVES = {
    (-1, -1): ["7", "y", f"{ESC}[1~"],
    (1, 1): ["3", "n", f"{ESC}[6~"],
    (0, -1): ["8", "k", f"{ESC}[A"],
    (0, 1): ["2", "j", f"{ESC}[B"],
    (1, -1): ["9", "u", f"{ESC}[5~"],
    (-1, 1): ["1", "b", f"{ESC}[4~"],
    (1, 0): ["6", "l", f"{ESC}[C"],
    (-1, 0): ["4", "h", f"{ESC}[D"],
    (0, 0): ["5", ".", " "],
}


@pytest.fixture
def enter(start, home):
    def enter(game, *arguments):
        opal.save(game, home / "dungeon")
        return start("-l", *arguments).wait_for("Turn 0", "help")

    return enter


def wait_for_player(terminal, x, y):
    return terminal.wait_until(lambda: terminal.cell(x, y + 1).data == "@", f"@ at {x}, {y}")


def test_the_first_run_goes_straight_to_the_map(start, run):
    terminal = start("-n10", "-o", "12", "-z", "two words").wait_for(
        "Speed 10", "Floor 1", "Turn 0"
    )
    assert re.match(r"HP (\d+)/\1 ", terminal.rows[22])
    wait_for_player(terminal, *json.loads(run("map", "-z", "two words", "--json")[1])["player"])
    assert terminal.finish("Q") == 0 and terminal.output.endswith(b"\nseed: two words\r\n")


def test_every_movement_key(enter):
    terminal = enter(scene("\n".join(["." * 7] * 3 + ["...@..."] + ["." * 7] * 3)))
    x, y, turn = 13, 8, 0
    for (dx, dy), keys in MOVES.items():
        for key in keys:
            x, y, turn = x + dx, y + dy, turn + 1
            wait_for_player(terminal.press(key, f"Turn {turn}"), x, y)


def test_the_stair_keys(enter):
    terminal = enter(scene("<@>"))
    terminal.press("h<", "no way out").press("ll>", "Floor 2").press("<", "Floor 1", "Turn 5")


def test_the_object_keys(enter):
    axe = "NAME axe; DAM 5; DESC\nNotched.\n."
    terminal = enter(scene("@ABC", A=axe, B="NAME cap; TYPE HELMET; DEF 9", C="NAME rag"))
    terminal.press("lll", "Turn 3").press("i", "0) | axe", "1) ] cap", "2) | rag")
    terminal.press(f"{ESCAPE}I0", "Notched.", "damage 1-4 -> 6-9").send(ESCAPE * 2)
    terminal.press("w0", "Damage 6-9").press("1", "HP 109/109", "Wear which?")
    terminal.press(f"{ESCAPE}e", "f) helmet     ] cap", "l) weapon     | axe")
    terminal.press(f"{ESCAPE}tl", "Damage 1-4").press("f", "HP 100/100", "Take off which?")
    terminal.press(f"{ESCAPE}d0", "You drop the axe.").press("1", "You drop the cap.")
    terminal.press(f"{ESCAPE}x2", "You destroy the rag.", "Destroy which?", "Turn 3")
    terminal.press(f"{ESCAPE}h", "@&")


@pytest.mark.parametrize("select", ["t", "g", "\r"])
def test_the_npc_keys(enter, select):
    terminal = enter(scene("@..\n..g" + " " * 43 + "b", g="DESC\nAll teeth.\n.", b="ABIL BOSS"))
    terminal.press("m", "1 south and 2 east", "1 south and 46 east", "A boss is here!")
    terminal.press(f"{ESCAPE}Lnl{select}", "All teeth.", "It hits 100% of the time", "Turn 0")


def test_the_debug_keys(enter):
    game = scene("@.     ..A")
    enter(game).press("f", "only with --debug").finish("q")
    terminal = enter(game, "--debug").press("f", "..|").send("f").wait_gone("|")
    wait_for_player(terminal.send("g" + "l" * 7 + "g"), 17, 5)
    wait_for_player(terminal.send("glt"), 18, 5)
    terminal.send("gr").wait_until(lambda: "@" in (terminal.rows[6][17], terminal.rows[6][19]))


def test_a_win_with_files_in_the_home_folder_and_then_a_new_adventurer(start, home):
    boss = "NAME Grub; ABIL BOSS SMART TELE; HP 1; DAM 0; DEPTH 1"
    (home / "npc_desc").write_text(npc_file(npc_entry("g", boss)))
    (home / "obj_desc.txt").write_text(object_file(object_entry()))
    terminal = start("-s", "-n1", "-z1").wait_for("A boss is here!")
    terminal.press("." * 150 + "\t" * 9, "You win!", "You killed Grub, and won.", "Kills  1")
    assert terminal.finish("\r") == 0 and b"seed: 1" in terminal.output
    terrain = opal.load(home / "dungeon").world.floor.terrain

    (home / "npc_desc").unlink()
    assert (
        start("-ls", "-z2").wait_for("new adventurer", "A boss is here!", "Turn 0").finish("q") == 0
    )
    heir = opal.load(home / "dungeon")
    assert (heir.seed, heir.outcome, heir.world.floor.terrain) == ("2", None, terrain)


def test_a_death(enter):
    terminal = enter(scene("@g", g="NAME ogre; DAM 60"))
    terminal.press("..llll", "You died", "killed by the ogre", "Turns  2", "HP 0/100")
    assert terminal.finish("q") == 0
    assert b"You were killed by the ogre on floor 1" in terminal.output


def test_saving_and_loading_equals_playing_straight_through(start, home):
    first, second = ".o\t\t\to", "\t\t\to."
    assert start("-sz7", "--file", "whole").wait_for("Turn").finish(first + second + "q") == 0
    assert start("-sz7").wait_for("Turn").finish(first + "q") == 0
    terminal = start("-ls", "-z8").wait_for("Welcome back", "-z is ignored")
    assert terminal.finish(second + "q") == 0
    assert (home / "dungeon").read_bytes() == (home.parent / "whole").read_bytes()
    assert len([*home.glob("games/*")]) == 2  # Loading went on with the same journal.


def test_a_2019_dungeon_gets_a_new_adventurer(start, home):
    (home / "dungeon").write_bytes(binary_dungeon(downs=[(61, 11)]))
    terminal = wait_for_player(start("-ls", "-n0").wait_for("new adventurer"), 3, 3)
    terminal.press("o>>", "Floor 2")
    assert terminal.finish("q") == 0
    (kept,) = home.glob("dungeon.2*")
    assert kept.read_bytes() == binary_dungeon(downs=[(61, 11)])
    assert kept.name.encode() in terminal.output


def test_a_new_game_mentions_an_unfinished_one(start):
    start("-n0").wait_for("Turn").finish(".q")
    start("-z", 1).wait_for("unfinished game at depth 1: opal --continue 1")


def test_spawn_puts_an_entry_beside_the_player(start):
    start("--debug", "--spawn", "pit pony", "-n0", "-z1").wait_for("Turn").press("L\r", "hind legs")


def test_the_bot_can_be_watched(start):
    terminal = (
        start("sim", "--watch", "-z1", "-n0", "-o0", "--pack", "classic")
        .wait_for("Turn")
        .press("+++++", "Floor 2")
    )
    assert terminal.finish("q") == 0


def test_a_continued_game_has_its_history_of_messages(start):
    first = start("--pack", "classic", "-z", "moss", "-n", 0).press("..o", "You pick up")
    assert first.finish("q") == 0
    start("--continue").press("P", "Messages", "You pick up")
