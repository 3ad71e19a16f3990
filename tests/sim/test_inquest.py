"""The inquest, and taking over a past turn as practice."""

import json
import re
from pathlib import Path

import pytest

import opal
from opal.engine.game import PastCommand
from opal.sim.escape_plans import EscapePlan, PlanFollower, escape_plans
from opal.sim.inquest import Inquest, SurvivalOdds, survives
from opal.storage.journal import records, rewind
from opal.ui.text.pages import verdict
from tests.support.journals import install, journalled, resumed, state
from tests.support.scenes import EAST, WEST, entry, scene
from tests.support.sessions import Seat

TESTS = Path(__file__).parents[1]
BARE = entry("GAME", "pit", "NPCS 0; GROWTH 0")
LOOP = "g@" + "." * 12 + ">"


def doomed(drawing=LOOP, **settings):
    settings = {"pack": "A", "A": "TYPE FLASK; ATTR 40", "g": "HP 60; DAM 4+1d12"} | settings
    return scene(drawing, more=[BARE], worn="B", B="DAM 8", **settings)


def rest_until_dead(seat):
    while not seat.game.outcome:
        seat.press(".")
    return seat


def rested_to_death(drawing=LOOP, **settings):
    seat, journal = journalled(doomed(drawing, **settings))
    rest_until_dead(seat)
    journal.close()
    return seat, journal


def held(past, **options):
    inquest = Inquest(past, **options)
    assert all(step is None for step in inquest.work())
    return inquest


@pytest.fixture(scope="module")
def death():
    seat = rest_until_dead(Seat(doomed()))
    return seat, held(seat.session.past, seconds=1000)


def test_one_who_rests_until_dead_is_told_a_turn_and_a_move_that_live_as_often_as_is_said(death):
    seat, inquest = death
    way = inquest.way_out
    assert f"At turn {way.turn}, {verdict.advice(way)} lives" in verdict.finding(inquest)
    assert "drinking the A" in verdict.advice(way)
    assert all(each.chance < 0.6 for each in inquest.odds if each.turn > way.turn)
    assert way.turn + 1 in [each.turn for each in inquest.odds] + [seat.game.view.turn]
    again = [survives(way.moment.before, way.plan, f"other dice {n}") for n in range(30)]
    assert abs(sum(again) / 30 - way.chance) < 0.2


def test_a_turn_whose_plans_were_all_dropped_early_shows_no_tally(death):
    page = verdict.page(death[1], 76)
    rows = [row for line in page if (row := "".join(words for words, _ in line))[:5] == "turn "]
    assert any("no good plan" in row for row in rows) and any(" of 20" in row for row in rows)
    assert all(int(trials) >= 10 for trials in re.findall(r"\d of (\d+)", " ".join(rows)))


def test_a_slow_foe_is_run_from():
    seat, _ = rested_to_death("g@...>", pack="", g="HP 5000; DAM 60; SPEED 4")
    assert verdict.advice(held(seat.session.past, seconds=1000).way_out).startswith(
        "running for the"
    )


@pytest.mark.parametrize(
    ("drawing", "under", "step", "words"),
    [
        ("g.@.", {}, EAST, "stepping east away from the g"),
        ("g.@.", {}, WEST, "stepping west toward the g"),
        ("..@.", {}, EAST, "stepping east"),
        ("g.@.", {"@": "^"}, EAST, "getting east out of the fire"),
    ],
)
def test_a_step_is_named_by_what_it_is_for(drawing, under, step, words):
    game = scene(drawing, under=under, tiles={"^": "fire"})
    way = SurvivalOdds(PastCommand(game, step, (), 1), EscapePlan(step), 10, 10)
    assert verdict.advice(way).startswith(words)


def test_a_hopeless_death_is_called_hopeless(run):
    rested_to_death("g@", g="HP 5000; DAM 30")
    found = json.loads(run("inquest", "--json")[1])
    assert (found["turn"], found["chance"]) == (None, 0) and "hopeless" in found["advice"]


def test_one_who_is_worn_down_may_leave_the_floor_with_no_foe_in_sight():
    game = scene(">@")
    assert EscapePlan(runs=True) not in escape_plans(game.view)
    game.world.player.wounds = 70
    assert EscapePlan(runs=True) in escape_plans(opal.Game.of(game.world).view)


def test_a_hopeless_verdict_says_if_the_harm_was_done_earlier():
    game = scene("g@", g="HP 5000; DAM 10", more=[BARE])
    game.world.player.wounds = 70
    seat = rest_until_dead(Seat(opal.Game.of(game.world)))
    assert "already down to 30 of 100 HP" in verdict.finding(held(seat.session.past, seconds=1000))


def test_one_that_runs_out_of_time_does_not_say_hopeless():
    seat, _ = rested_to_death("g@", g="HP 5000; DAM 3")
    assert "hopeless" not in verdict.finding(held(seat.session.past, seconds=1e-9))


def test_a_plan_is_the_same_whatever_is_out_of_sight():
    games = [scene("g@....>    " + rest, pack="A", A="TYPE FLASK") for rest in ("...", "hhB")]
    for plan in (EscapePlan(), EscapePlan(runs=True)):
        assert PlanFollower(plan)(games[0].view) == PlanFollower(plan)(games[1].view)


def test_the_command_reads_the_journal_and_leaves_it_as_it_was(run):
    seat, journal = rested_to_death(g="HP 30; DAM 4+1d12; ABIL BOSS")  # A win ends a trial early.
    before = journal.path.read_bytes()
    found = json.loads(run("inquest", 1, "--json")[1])
    assert 0 < found["turn"] < seat.game.view.turn and found["chance"] >= 0.6
    assert f"At turn {found['turn']}," in run("inquest")[1] and journal.path.read_bytes() == before


def test_it_needs_a_death(run):
    assert "no game has ended in a death" in run("inquest")[2]
    seat, journal = journalled()
    seat.press(".")
    journal.close()
    assert "game 1 is unfinished" in run("inquest", 1)[2] and "no game 7" in run("inquest", 7)[2]


def test_a_key_holds_the_inquest_and_another_takes_over_as_practice(start, home, run):
    game = scene(LOOP, worn="A", A="DAM 50", g="HP 20; DAM 40; ABIL BOSS", more=[BARE])
    opal.save(game, home / "dungeon")
    terminal = start("-l").press("...", "You died").press("I", "At turn", "t takes over")
    before = (home / "games/1.journal").read_bytes
    terminal.press("t", "This is practice", "At turn")
    old = before()
    assert terminal.press("." * 9, "You died").finish("\r") == 0 and before() == old
    games = json.loads(run("games", "--json")[1])
    assert [[game["id"] for game in games[key]] for key in ("best", "unranked")] == [[1], [2]]


def test_any_turn_of_a_replay_can_be_taken_over(start):
    rested_to_death()
    terminal = start("replay").press(" 0..", "Paused", "Turn 2").press("t", "This is practice")
    assert terminal.wait_for("Turn 2").press(".", "Turn 3").finish("q") == 0
    assert resumed().game.world.run_kind == "practice"


def test_a_turn_is_had_again_exactly_or_else_from_the_nearest_snapshot(monkeypatch):
    seat, journal = journalled(scene("@...\n...g", g="ABIL ERRATIC; DAM 0"))
    wanted = state(seat.press("." * 450).game)
    seat.press("." * 9)
    journal.close()
    contents = records.read_all(journal.path.read_bytes())
    assert state(rewind.game_at_turn(contents, 450)) == wanted
    monkeypatch.setattr("opal.core.rng.Rng.chance", lambda *_: False)  # As if by other rules.
    assert 400 <= rewind.game_at_turn(contents, 450).view.turn < 410


@pytest.mark.parametrize("name", ["data/version-1.journal", "release/stored/killed.journal"])
def test_a_journal_of_the_release_is_told_and_can_be_taken_over(home, run, name):
    contents = records.read_all(install(home, (TESTS / name).read_bytes()).read_bytes())
    assert "The last turns" in run("games", 1)[1]
    assert rewind.game_at_turn(contents, 50).view.turn == 50


def test_the_plans_try_each_skill_and_each_option_of_a_choice():
    powers = [entry("EFFECT", name, "DO TELEPORT") for name in ("blink", "hop")]
    rules = entry("PLAYER", "p", "SKILL blink; ON TURN: CHOOSE blink, hop")
    game = scene(LOOP, more=[rules, *powers])
    assert EscapePlan(opal.UseSkill("blink")) in escape_plans(game.view)
    game.play(opal.Rest())
    assert [plan.first for plan in escape_plans(game.view)] == [None, *map(opal.Choose, (0, 1))]
