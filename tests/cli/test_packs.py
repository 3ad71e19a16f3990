"""The commands, given packs."""

import json
import os
import re
import shlex
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import opal
from opal.engine.generation import trial_floors
from tests.support.journals import journalled
from tests.support.readings import ORCHARD, pack, written
from tests.support.scenes import entry, npc_entry, npc_file, object_entry, object_file

BOSS = npc_entry("k", "ABIL BOSS")
CHANGED = "files have changed"


@pytest.fixture
def crew():
    players = entry("PLAYER", "cook", "HP 11"), entry("PLAYER", "Deck hand", "HP 22")
    killer = npc_entry("k", "ABIL BOSS TELE SMART; DAM 99; DEPTH 1")
    return pack("crew", entry("GAME", "Crew"), *players, killer)


@pytest.fixture
def no_trial_floors(monkeypatch):
    """Those of the mine are most of the work of checking it."""
    monkeypatch.setattr(trial_floors, "find_floor_errors", lambda content: [])


def files_in(result):
    return [(Path(f["path"]).name, f["kind"], f["entries"]) for f in json.loads(result[1])["files"]]


def kinds_in(result):
    return [kind for _, kind, _ in files_in(result)]


def ended(path, character=None):
    game = opal.Game(opal.load_content(pack=path), seed=1, character=character)
    while not game.outcome:
        game.play(opal.Rest())
    return game


def test_check_reports_on_a_pack_however_it_is_named(run, home):
    written(home / "packs" / "orchard" / "all_desc", ORCHARD.read_text())
    for words in (["orchard"], ["--pack", "orchard"], [home / "packs" / "orchard"]):
        assert files_in(run("check", *words, "--json")) == [("all_desc", "world", 7)]
        status, output, _ = run("check", *words)
        assert status == 0 and output.endswith("all_desc: 7 entries, 2 warnings\n")


def test_check_gives_the_two_files_unless_it_is_asked_for_a_pack(run, no_trial_floors):
    assert kinds_in(run("check", "--json")) == ["npc", "obj"]
    path = written("npcs", npc_file(BOSS))
    assert kinds_in(run("check", "--npc-desc", path, "--json")) == ["npc", "obj"]
    assert kinds_in(run("check", path, "--json")) == ["npc"]
    assert kinds_in(run("check", "--pack", "classic", "--json")) == ["npc", "obj", "world"]


def test_check_shows_a_faulty_pack_under_loose_files_once(run):
    paths = [written(name, npc_file(BOSS)) for name in "ab"]
    result = run("check", *paths, "--pack", pack("p", entry("STATUS", "s", "HIT x")), "--json")
    assert result[0] == 1 and [name for name, _, _ in files_in(result)] == ["a", "b", "p"]


def test_check_mentions_the_line_that_moves_a_file_into_the_mine(run, no_trial_floors):
    assert run("check", written("npcs", npc_file(BOSS)))[1].endswith(": WORLD mine\n")
    run("init")
    assert "WORLD" not in run("check")[1]


def test_with_a_pack_the_files_at_home_are_not_used(run, home):
    written(home / "npc_desc", "rubbish")
    assert run("list", "--pack", ORCHARD)[0] == 0 and run("list")[0] == 1


def test_loose_files_may_name_each_others_entries(run):
    npcs = written("npcs", npc_file(npc_entry("k", "ABIL BOSS; ON DEATH: DROP A")))
    objects = written("objects", object_file(object_entry("A")))
    assert run("check", npcs, objects)[0] == 0 and run("check", npcs)[0] == 1
    status, output, _ = run("convert", npcs, "--obj-desc", objects)
    assert status == 0 and "DROP A" in output and "BEGIN OBJ" not in output


@pytest.mark.parametrize("name", ["mine", "classic", ORCHARD, "nameless", "mod"])
def test_a_converted_pack_is_the_same_game_and_converts_to_itself(run, name):
    monster = "BEGIN MONSTER\nNAME m\nSYMB m\nHP 1\nDAM 1\nSPEED 1\nRRTY 90\nEND\n# The last.\n"
    written("nameless/a_desc", f"RLG327 MONSTER DESCRIPTION 1\n{monster}")
    written("nameless/b_desc", object_file("WORLD mine", object_entry()))
    pack("mod/a_desc", entry("EFFECT", "heal", "DO HEAL 1"), npc_entry("r", "NAME pit pony"))
    pack("mod/b_desc", entry("GAME", "mod", "BASE mine; REMOVE NPC pit rat"))
    status, clean, _ = run("convert", name)
    assert status == 0 and ("# The last." in clean) == (name == "nameless")
    assert opal.load_content(pack=written("handed on", clean)) == opal.load_content(pack=name)
    assert run("convert", "handed on")[1] == clean


def test_convert_prints_nothing_of_a_faulty_pack_unless_told_to_skip(run):
    path = pack("p", BOSS, entry("STATUS", "s", "HIT x"), npc_entry("n", "ON HIT: GIVE 1 s"))
    assert run("convert", path)[:2] == (1, "")
    _, clean, errors = run("convert", path, "--skip-bad")
    assert "n is skipped along with s" in errors
    assert run("check", written("clean", clean))[1] == "clean: 2 entries, no problems\n"


@pytest.mark.parametrize(
    ("group", "name"),
    [
        ("npcs", "wasp"),
        ("objects", "pruning hook"),
        ("players", "picker"),
        ("statuses", "stung"),
        ("effects", "windfall"),
        ("regions", "the dungeon"),
    ],
)
def test_list_takes_each_kind(run, group, name):
    listing = json.loads(run("list", group, "--pack", ORCHARD, "--json")[1])
    assert [*listing] == [group] and name in [each["name"] for each in listing[group]]
    assert name in run("list", group, "--pack", ORCHARD)[1]
    assert f"NAME   {name}\n" in run("list", name, "--pack", ORCHARD)[1]


def test_list_explains_an_entry_whose_name_is_part_of_anothers(run):
    path = pack("p", npc_entry("w", "NAME wasp; ON DEATH: SUMMON 1d3 wasp"), npc_entry("wasp king"))
    assert "When it dies, 1 to 3 wasps appear." in run("list", "wasp", "--pack", path)[1]


def test_as_chooses_a_player_and_the_first_is_the_default(run, crew):
    content = opal.load_content(pack=crew)
    games = (opal.Game(content, seed=1, character=name) for name in (None, "deck HAND"))
    assert [game.view.hp for game in games] == [11, 22]
    with pytest.raises(ValueError, match="did you mean cook"):
        opal.simulate(content, [1], character="coke")
    assert "of about 22" in run("duel", "k", "--pack", crew, "--as", "deck", "--fights", 1)[1]
    for command in (["duel", "k"], ["sim"], ["map"], []):
        status, _, errors = run(*command, "--pack", crew, "--as", "coke")
        assert status == 1 and "no player named coke; did you mean cook?" in errors


@pytest.mark.parametrize("path", ["my pack", "-dashed"])
@pytest.mark.parametrize("command", [["list", "zzz"], ["duel", "zzz"], ["map", "--as", "zzz"]])
def test_a_suggested_command_works_on_the_same_files(run, path, command):
    pack(path, BOSS, entry("STATUS", "s", "HIT x"))
    errors = run(*command, f"--pack={path}", "--skip-bad")[2]
    suggested = shlex.split(re.search("; opal (.*) shows them all", errors)[1])
    assert run(*suggested)[0] == 0 and any(path in word for word in suggested)


def test_the_notice_of_more_warnings_suggests_a_check_that_shows_them(run):
    path = written("my npcs", npc_file(npc_entry("k", "HP 1; HP 2; HP 3; DAM 1; DAM 2")))
    errors = run("map", "--npc-desc", path)[2]
    suggested = re.search("see opal (.*)", errors)[1]
    assert "DAM is given twice" not in errors
    assert "DAM is given twice" in run(*shlex.split(suggested))[1]


def test_a_save_says_that_its_files_have_changed_and_only_then(run, crew, monkeypatch):
    content, path = opal.load_content(pack=crew), Path(crew).absolute()
    save, varied = Path("save").absolute(), Path("varied").absolute()
    opal.save(opal.Game(content, seed=1), save)
    opal.save(opal.Game(replace(content, npcs=()), seed=1), varied)
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert CHANGED not in run("map", "-l", "--file", varied)[2]
    written(path, path.read_text() + "# A remark changes no entry.\n")
    assert run("map", "-l", "--file", save)[2] == ""
    written(path, path.read_text().replace("HP 22", "HP 23"))
    assert CHANGED in run("map", "-l", "--file", save)[2]
    assert CHANGED in run("map", "-l", "--file", save, "--pack", path)[2]
    path.unlink()
    assert CHANGED in run("map", "-l", "--file", save)[2]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such pipes")
def test_a_save_never_waits_to_read_a_pipe_again(run, crew):
    opal.save(opal.Game(opal.load_content(pack=crew), seed=1), "save")
    Path(crew).unlink()
    os.mkfifo(crew)
    assert CHANGED in run("map", "-l", "--file", "save")[2]


def test_continue_says_that_the_files_have_changed(start, crew):
    seat, journal = journalled(opal.Game(opal.load_content(pack=crew), seed=1))
    seat.press(".")
    journal.close()
    written(crew, Path(crew).read_text().replace("HP 11", "HP 12"))
    start("--continue").wait_for(CHANGED, "/11")


def test_scores_are_kept_apart_by_game_and_a_replay_has_its_name(run, crew):
    other = written("other", Path(crew).read_text().replace("NAME Crew", "NAME Brig"))
    for path in (crew, other, crew):
        game = opal.Game(opal.load_content(pack=path), seed=1)
        seat, journal = journalled(game)
        while not game.outcome:
            seat.press(".")
        journal.close()
    _, brig, crews = run("games")[1].split("Best scores in ")
    assert (brig[:4], brig.count("by the k"), crews.count("by the k")) == ("Brig", 1, 2)
    best = json.loads(run("games", "--json")[1])["best"]
    assert {each["id"]: each["game"] for each in best} == {1: "Crew", 2: "Brig", 3: "Crew"}
    run("replay", 2, "--cast", "cast")
    assert json.loads(Path("cast").read_text().splitlines()[0])["title"] == "Brig"


def test_after_an_ended_game_the_same_player_enters_the_same_pack(start, crew):
    opal.save(ended(crew, "deck hand"), "save")
    start("-l", "--file", "save").wait_for("22/22")
    start("-l", "--file", "save", "--as", "cook").wait_for("11/11")
