"""`opal sim`."""

import json
import subprocess
from dataclasses import replace

import pytest

import opal
from opal.cli.reports import sim_report
from opal.sim.batch import runner
from opal.sim.stats.record import GameRecord
from tests.cli.helpers import as_json, bout, vault_pack
from tests.support.records import record
from tests.support.scenes import npc_entry
from tests.support.terminal import OPAL


@pytest.mark.long
def test_sim_is_the_same_for_any_number_of_jobs(cached, tmp_path):
    def sim(*more):
        command = [*OPAL, "sim", "--games", "9", "-z", "5", "-o", "0", *more]
        return subprocess.run(command, capture_output=True, text=True, check=True)

    one, two = sim("--json", "--jobs", "1"), sim("--json", "--jobs", "2", "--plot", "chart.png")
    report = json.loads(one.stdout)
    assert one.stdout == two.stdout and not one.stderr
    assert report["games"] == report["wins"] + report["deaths"] + report["stalled"] == 9
    assert (
        sum(report["deaths_by_floor"].values())
        == sum(report["killers"].values())
        == report["deaths"]
    )
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")


def test_sim_reports_on_a_terminal_with_a_progress_bar(start):
    deadly = bout("a", 200, npc_entry("z"))
    terminal = start("sim", "--games", "2", "--pack", deadly, size=(100, 100))
    assert terminal.finish() == 0
    assert b"Playing" in terminal.output
    assert all(part in terminal.text for part in ("95% interval", "killer", "█", "Never appeared"))


def test_a_deeper_floor_that_cannot_be_made_is_an_error_to_the_bot(run, few_attempts):
    pack = vault_pack("XXXXX", "X<g<+", "XXXXX", fields="ALWAYS; DEPTH 2")
    status, _, errors = run("sim", "--games=1", "--jobs=1", "-n0", *pack)
    assert status == 1 and 'floor 2 can\'t be made with the vault "the safe"' in errors


@pytest.mark.parametrize(
    ("first", "second"),
    [("9" * 4300, "1" + "0" * 4300), ("-1", "0"), ("007", "8"), ("moss", "moss1")],
    ids=["4,300 nines", "negative", "padded", "word"],
)
def test_sim_counts_on_from_any_seed(run, monkeypatch, first, second):
    seeds = []

    def play_out(*arguments):
        seeds.append(arguments[-1])
        return GameRecord(arguments[-1], True, None, 1, 1, 1, *[frozenset()] * 3)

    monkeypatch.setattr(runner, "play_out", play_out)
    assert run("sim", "--games=2", "--jobs=1", "-z", first)[0] == 0
    assert seeds == [first, second]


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


def test_a_game_that_is_cut_off_is_no_stall_and_its_floors_are_folded(bundled, capsys):
    report = opal.Report(bundled)
    report.add(replace(record(1, floor=100), won=False, cut_off=True))
    report.add(record(2, "rat", floor=7))
    sim_report.print_report(report, str)
    text = capsys.readouterr().out
    assert "1 death, 0 stalled, 1 still going when cut off" in text and "To see a stall" not in text
    rows = {line.split()[0]: line.split() for line in text.splitlines() if "of 100" in line}
    assert len(rows) == 25 and rows["5-8"][6] == "1"
