"""Simulating a batch of games, and the report of it."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import opal
from opal.sim.batch import runner
from opal.sim.bot.bot import Bot
from tests.support.scenes import content, entry


def test_a_game_without_progress_is_a_stall():
    report = opal.simulate(content(), ["a"], player=lambda view: opal.Rest())
    assert (report.stalled, report.stalled_seeds) == (1, ["a"])


def test_an_executor_changes_nothing():
    pit = content([entry("GAME", "pit", "FLOORS 1")], g="ABIL BOSS TELE SMART; DAM 1d90", A="")
    workers = []
    with ThreadPoolExecutor(2, initializer=workers.append, initargs=["started"]) as executor:
        spread = opal.simulate(pit, range(9), npcs=1, executor=executor)
    assert workers and spread == opal.simulate(pit, range(9), npcs=1)


def test_a_report_tells_how_npcs_were_hurt_and_what_tiles_did(run, tmp_path):
    lines = [
        entry("REGION", "forge", "NPCS 20"),
        entry("TILE", "embers", "SYMB ^; ON STAND: DAMAGE 3"),
        entry("NPC", "imp", "SYMB i; HP 20; DAM 0; SPEED 20; ABIL TELE PASS"),
        entry("PLAYER", "moth", "HP 100; ON TURN: PLACE embers; ON TURN: NEARBY PLACE embers"),
    ]
    (tmp_path / "forge_desc").write_text("\n".join(["OPAL WORLD DESCRIPTION 1", *lines]))
    command = "sim --games 3 --jobs 1 --skill RECKLESS --json --pack forge_desc"
    report = json.loads(run(*command.split())[1])
    dealt = report["damage_to_npcs"]
    assert dealt["tiles"] > 0 == dealt["effects"] and [*dealt] == ["blows", "effects", "tiles"]
    assert report["deaths_by_tiles"] == report["killers"]["embers"] == report["deaths"]


@pytest.mark.long
def test_the_bundled_game_is_balanced(bundled):
    """A smaller sample than docs/figures.md, so with wider bounds."""
    report = opal.simulate(bundled, range(40))
    assert 0.15 <= report.win_rate <= 0.65 and report.stalled == 0
    assert max(report.killers.values()) < 0.4 * report.deaths
    assert opal.simulate(bundled, range(20), player=Bot("reckless")).wins == 0


def test_a_game_that_runs_out_of_commands_is_cut_off(monkeypatch):
    monkeypatch.setattr(runner, "MAX_COMMANDS", 10)
    assert opal.simulate(content(), ["a"]).cut_off_seeds == ["a"]


def test_the_words_of_a_lose_step_count_as_the_killer():
    doomed = content([entry("GAME", "g", "ON TURN: LOSE old age")])
    assert opal.simulate(doomed, ["a"]).killers == {"old age": 1}
