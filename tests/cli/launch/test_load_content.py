"""Loading a game's files: an author sees every warning, and a player only those of losses."""

import json
from pathlib import Path

import pytest

from tests.support.readings import ORCHARD, pack, written
from tests.support.scenes import entry, npc_entry, npc_file, object_entry, object_file

BOSS = npc_entry("k", "ABIL BOSS; DEPTH 1")
LOOKALIKE = "SYMB . looks like a room"


@pytest.fixture
def trapped():
    trap, region = entry("TILE", "trap", "SYMB ."), entry("REGION", "hall", "DOT 1 trap")
    return pack("trapped", BOSS, trap, region)


def test_skip_bad_plays_the_rest_and_says_so(run, broken):
    status, output, errors = run("map", "--npc-desc", broken, "--skip-bad", "-n2", "--json")
    assert status == 0 and [npc["name"] for npc in json.loads(output)["npcs"]] == ["a"]
    assert "Skipped 1 entry" in errors and "Only 1 of 2 NPCs" in errors


def test_with_a_pack_the_files_at_home_are_not_used(run, home):
    written(home / "npc_desc", "rubbish")
    assert run("list", "--pack", ORCHARD)[0] == 0 and run("list")[0] == 1


@pytest.mark.parametrize(
    "command",
    [
        "map --pack trapped",
        "list --pack trapped",
        "duel k --fights=1 --pack trapped",
        "sim --games=1 --jobs=1 --pack trapped",
        "convert trapped",
    ],
)
def test_no_other_tool_repeats_what_check_says(run, trapped, command):
    assert LOOKALIKE in run("check", trapped)[1]
    status, _, errors = run(*command.split())
    assert (status, errors) == (0, "")


def test_a_game_shows_an_authors_warning_only_with_debug(start, trapped):
    terminal = start("--pack", trapped, "-n0").wait_for("help")
    assert "trapped:" not in terminal.text and "warning" not in terminal.text
    start("--pack", trapped, "-n0", "--debug").wait_for(LOOKALIKE)


def test_what_a_mod_removes_on_purpose_is_not_a_players_concern(run, home):
    pack(home / "packs" / "base", BOSS, npc_entry("a"), npc_entry("b", "GROUP 1 a"))
    pack("mod", entry("GAME", "mod", "BASE base; REMOVE NPC a"))
    assert "b is left out" in run("check", "mod")[1]
    assert run("list", "--pack", "mod")[2] == ""


@pytest.mark.parametrize(
    ("entries", "notice"),
    [
        ([BOSS, "toads"], "npcs:12: text outside an entry is ignored"),
        ([npc_entry("k", "HP 1; HP 2")], "npcs:8: HP is given twice"),
        ([npc_entry("k", "SYMB king")], "SYMB is one character, so k is used"),
        ([], "the game has no NPCs"),
    ],
)
def test_a_player_hears_what_is_left_out_of_a_loose_file(run, entries, notice):
    (line,) = run("list", "--npc-desc", written("npcs", npc_file(*entries)))[2].splitlines()
    assert notice in line


def test_a_loose_file_that_is_read_whole_gets_no_notice(run):
    assert run("list", "--npc-desc", written("npcs", npc_file(npc_entry("k", "SYMB ."))))[2] == ""


def test_a_player_hears_what_a_loose_file_costs_the_game(run):
    pack("p", BOSS, object_entry("A"), entry("PLAYER", "cook", "WEAR A"))
    objects = written("objects", object_file(object_entry("B")))
    assert "cook is left out" in run("list", "--pack", "p", "--obj-desc", objects)[2]


def test_a_player_hears_that_a_pack_may_be_misread(run):
    path = Path(pack("p", BOSS))
    path.write_bytes(path.read_bytes().replace(b"NAME k", b"NAME \xe9"))
    assert "read as Windows-1252" in run("list", "--pack", "p")[2]


def test_a_player_hears_of_an_error_that_is_skipped_outside_any_entry(run):
    assert "END has no BEGIN" in run("list", "--pack", pack("p", BOSS, "END"), "--skip-bad")[2]
