"""`opal new`, `compare` and `tune`, and what `sim` and `duel` tell an author."""

import json
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

import opal
from opal.cli.reports import sim_report
from tests.support.readings import pack, written
from tests.support.records import record
from tests.support.scenes import entry, npc_entry, object_entry, vault
from tests.support.sizes import sampled

RING = vault("@k+", "DEPTH 1; ALWAYS; WHERE k NPC k", "the ring")


def bout(folder, damage=6, *entries):
    """Writes a game that is one fight, which is about even at DAM 1d6."""
    king = npc_entry("k", f"ABIL BOSS; HP 25; DAM 1d{damage}")
    game, player = entry("GAME", "bout", "FLOORS 1; NPCS 0"), entry("PLAYER", "boxer", "HP 35")
    pack(f"{folder}/all_desc", game, player, king, RING, *entries)
    return folder


def as_json(result):
    assert result[0] == 0, result
    return json.loads(result[1])


@pytest.mark.parametrize("base", sampled([[], ["--base", "classic"], ["--base", "mine"]], 2))
def test_a_new_pack_has_no_problem_and_plays(run, base):
    status, output, _ = run("new", "bell tower", *base)
    assert status == 0 and "opal check 'bell tower'" in output
    status, output, errors = run("check", "bell tower")
    assert status == 0 and "warning" not in output + errors
    assert opal.Game(opal.load_content(pack="bell tower"), 1).view.hp > 0


@pytest.mark.parametrize("path", ["mine/world_desc", "mine/npc_desc", "mine"])
def test_new_never_overwrites(run, path):
    written(path, "precious")
    status, _, errors = run("new", "mine")
    assert status == 1 and "name another folder" in errors
    assert [each.read_text() for each in Path().rglob("*") if each.is_file()] == ["precious"]


def test_new_advises_a_path_where_a_bundled_name_would_win(run):
    assert "opal check ./classic\n" in run("new", "classic")[1]


def test_new_makes_nothing_on_an_unknown_base(run):
    status, _, errors = run("new", "mod", "--base", "clasic")
    assert status == 1 and "classic" in errors and not Path("mod").exists()


def test_a_pack_beside_itself_is_no_change(run):
    line = "compare", bout("a"), "a", "--games=10", "--jobs=1"
    assert "No change: every seed gave the very same game" in run(*line)[1]
    found = as_json(run(*line, "--json"))
    assert (found["win_rate_change"], found["games"], found["changed"]) == (0, 10, False)
    assert found["interval"][0] < 0 < found["interval"][1]


def test_doubled_damage_is_found(run):
    line = "compare", bout("a"), bout("b", 13), "--games=40", "--jobs=1"
    output = run(*line)[1]
    assert "B is harder" in output and "games lost to k" in output
    found = as_json(run(*line, "--json"))
    assert found["win_rate_change"] == pytest.approx(
        found["b"]["win_rate"] - found["a"]["win_rate"]
    )
    assert found["interval"][0] < found["win_rate_change"] < found["interval"][1] < 0


def test_too_few_games_are_told_how_many_would_do(run):
    output = " ".join(run("compare", bout("a"), bout("b", 7), "--games=5", "--jobs=1")[1].split())
    assert re.search(r"Can't tell whether .* would take about [\d,]+ games to show", output)


@pytest.mark.skipif(not shutil.which("patch"), reason="patch is not installed")
@pytest.mark.long
def test_tune_prints_the_change_that_write_makes(run):
    path = Path(bout("a", 2), "all_desc")
    path.write_bytes(old := path.read_bytes().replace(b"\n", b"\r\n").replace(b"DAM", b"dam"))
    line = "tune", "a", "--win-rate=50", "--games=400", "--jobs=1"
    status, diff, notes = run(*line, "--write")
    new = path.read_bytes()
    assert status == 0 and "With 1 NPC changed, on fresh seeds" in notes
    assert new != old == Path("a/all_desc.orig").read_bytes()
    assert re.sub(rb"\d+", b"", new) == re.sub(rb"\d+", b"", old)
    path.write_bytes(old)
    subprocess.run(["patch", "-p0"], input=diff.encode(), check=True, capture_output=True)
    assert path.read_bytes() == new
    assert 0.3 < opal.simulate(opal.load_content(pack="a"), range(1000, 1100)).win_rate < 0.7


def test_tune_changes_nothing_if_the_aim_cannot_be_reached(run):
    path = Path(bout("a"), "all_desc")
    path.write_text(old := path.read_text().replace("HP 35", "HP 9000"))
    status, diff, notes = run("tune", "a", "--win-rate=35", "--games=40", "--jobs=1", "--write")
    assert (status, diff, path.read_text()) == (1, "", old) and "35% can't be reached" in notes


@pytest.mark.parametrize(
    ("line", "status", "complaint"),
    [
        ("tune classic --win-rate 35 --write", 1, "comes with opal"),
        ("tune classic --win-rate 0.35", 2, "not a percentage from 1 to 99"),
        ("tune mod --win-rate 35", 1, "no NPC of its own"),
        ("duel k --pack a --floor 2", 1, "there is no floor 2"),
    ],
)
def test_what_cannot_be_done_is_refused_before_any_game(run, line, status, complaint):
    pack("mod/all_desc", entry("GAME", "mod", "BASE classic"))
    bout("a")
    result = run(*line.split())
    assert result[0] == status and complaint in result[2]


def test_what_is_carried_is_used_in_a_duel(run):
    bout("a", 8, object_entry("tonic", "TYPE FLASK; EFFECT HEAL; ATTR 30"))
    line = "duel", "--pack=a", "--fights=40", "--json"
    bare, stocked = as_json(run(*line, "k")), as_json(run(*line, "--carry", "tonic", "tonic", "k"))
    assert stocked["carry"] == ["tonic"] * 2 and stocked["win_rate"] > bare["win_rate"] + 0.4


def test_a_duel_on_a_floor_has_the_gear_that_was_found_on_the_way():
    game = entry("GAME", "armoury", "FLOORS 2; NPCS 0; OBJECTS 1")
    king, axe = npc_entry("k", "ABIL BOSS; DEPTH 2; DAM 10"), object_entry("axe", "DAM 100")
    content = opal.load_content(pack=pack("armoury_desc", game, king, axe))
    assert opal.duel(content, "k", fights=10).win_rate == 0
    veterans = opal.duel(content, "k", floor=2, fights=10)
    assert (veterans.win_rate, veterans.arrivals) == (1, 10)


def test_sim_names_the_seeds_that_were_lost_and_what_did_the_harm(run):
    line = "sim", "--pack", bout("a"), "--games=12", "--jobs=1"
    found = as_json(run(*line, "--json"))
    content = opal.load_content(pack="a")
    lost = [str(seed) for seed in range(12) if not opal.simulate(content, [seed]).wins]
    assert found["lost_seeds"] == lost and 0 < len(lost) < 12
    assert [*found["damage_by_source"]] == ["k"] and found["damage_by_source"]["k"] > 35 * len(lost)
    assert found["hp_on_arrival"]["1"]["mean_hp"] == 35
    assert f"--watch -z {lost[0]}" in run(*line)[1]


def test_a_report_tells_arrivals_by_floor_and_deaths_on_the_way_back(bundled):
    report = opal.Report(bundled)
    for seed in range(20):
        report.add(record(seed, "rat", floor=1, deepest=1 + seed % 2, hp=seed + 1))
    assert report.hp_on_arrival == {
        1: opal.Arrivals(20, 10.5, 100, 2),
        2: opal.Arrivals(10, 11, 100, 2),
    }
    assert report.deaths_returning == {1: 10}


def test_an_object_that_surely_goes_with_losing_is_named(bundled, capsys):
    report = opal.Report(bundled)
    for seed in range(40):
        worn = frozenset({("lead boots" if seed % 2 else "lucky hat", 1), ("plain socks", 1)})
        report.add(replace(record(seed, "rat" if seed % 2 else None), worn=worn))
    sim_report.print_report(report, str)
    losing = capsys.readouterr().out.partition("goes with losing")[2]
    assert "lead boots" in losing and "lucky hat" not in losing and "plain socks" not in losing
