"""`opal test`: what it runs, what it prints, and that tests are no part of a game."""

import json
import re
from pathlib import Path

import opal
from tests.support.pack_tests import HIVE, line_of, pack_test
from tests.support.readings import pack, written
from tests.support.scenes import entry

PASSING = pack_test("@w..", "PLAY rest 2; EXPECT stung; PLAY use salve", "a sting poisons")
FAILING = pack_test("@w..", "DO ADD 1 honey; PLAY rest; EXPECT NOT stung", "a wasp is harmless")


def names_run(run, *arguments):
    return [each["name"] for each in json.loads(run("test", *arguments, "--json")[1])["tests"]]


def test_it_plays_each_on_20_seeds_and_exits_0_if_none_fails(run):
    assert run("test", written("hive", HIVE + PASSING)) == (
        0,
        "1 test on 20 seeds: none failed.\n",
        "",
    )


def test_a_failure_gives_the_file_line_seed_finding_map_and_the_trace_of_its_last_turn(run):
    text = HIVE + PASSING + FAILING
    status, output, _ = run("test", written("hive", text))
    assert status == 1 and output.endswith("2 tests on 20 seeds: 1 failed.\n")
    place = f"hive:{line_of(text, 'EXPECT NOT stung')}"
    assert output.startswith(f"{place}: failed on seed 1: a wasp is harmless\n")
    assert "the player has stung" in output and "@w.." in output
    assert f"hive:{line_of(text, 'ON HIT: GIVE 9 stung')}: wasp" in output
    assert "ADD 1 honey" not in output and "a sting poisons" not in output


def test_the_seed_that_it_names_fails_alone_and_those_before_it_pass(run):
    path = written("hive", HIVE + pack_test("@.", "DO DAMAGE 1d6; EXPECT NOT HP IS 44"))
    seed = int(re.search(r"on seed (\d+)", run("test", path)[1])[1])
    assert [run("test", path, "-z", n)[0] for n in range(1, seed + 1)] == [0] * (seed - 1) + [1]


def test_json_has_the_same_facts(run):
    text = HIVE + PASSING + FAILING
    status, output, _ = run("test", written("hive", text), "--json")
    report = json.loads(output)
    assert (status, report["passed"], report["failed"]) == (1, 1, 1)
    passed, failed = report["tests"]
    assert (passed["passed"], passed["failure"], failed["passed"]) == (True, None, False)
    failure = failed["failure"]
    assert (failure["line"], failure["seed"]) == (line_of(text, "EXPECT NOT stung"), "1")
    assert "@w.." in "".join(failure["map"]) and "GIVE 9 stung" in "".join(failed["trace"])


def test_names_pick_the_tests_to_run(run):
    path = written("hive", HIVE + PASSING + FAILING)
    assert names_run(run, path, "STING") == ["a sting poisons"]
    assert len(names_run(run, path, "sting", "harmless")) == 2
    status, _, errors = run("test", path, "bee")
    assert status == 1 and "no test has bee in its name" in errors


def test_a_bases_tests_run_only_with_base(run, home):
    written(home / "packs" / "hive_desc", HIVE + PASSING)
    pack("mod", entry("GAME", "mod", "BASE hive"), pack_test("@.", "EXPECT NOT stung", "own"))
    assert names_run(run, "mod") == ["own"]
    assert names_run(run, "mod", "--base") == ["a sting poisons", "own"]


def test_a_bases_tests_are_played_in_the_mods_game(run, home):
    written(home / "packs" / "hive_desc", HIVE + PASSING)
    pack("mod", entry("GAME", "mod", "BASE hive"), entry("NPC", "wasp", "LIKE wasp; ON HIT: DIG"))
    assert run("test", "mod", "--base")[0] == 1


def test_a_pack_with_no_tests_does_not_pass_as_tested(run):
    status, _, errors = run("test", written("hive", HIVE))
    assert status == 1 and "this pack has no tests" in errors


def test_tests_are_no_part_of_a_game_a_save_or_a_list(run):
    def all_of(text):
        content = opal.load_content(pack=written("hive", text))
        opal.save(opal.Game(content, 1), "save")
        save = Path("save").read_bytes()
        Path("save").unlink()
        assert b"a sting poisons" not in save
        return content, run("list", "--pack", "hive")

    assert all_of(HIVE + PASSING) == all_of(HIVE)


def test_running_them_stores_no_game(run, home):
    run("test", written("hive", HIVE + pack_test("@q", "PLAY east; EXPECT WON")))
    assert not any(json.loads(run("games", "--json")[1]).values())


def test_convert_keeps_them(run):
    status, text, _ = run("convert", written("hive", HIVE + PASSING + FAILING))
    report = json.loads(run("test", written("again", text), "--json")[1])
    assert (status, [each["passed"] for each in report["tests"]]) == (0, [True, False])
    assert run("convert", "again")[1] == text
