"""`opal games` and `opal replay`."""

import json
from pathlib import Path

import opal
from tests.support.journals import journalled
from tests.support.readings import written
from tests.support.scenes import entry, scene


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


def test_a_loss_is_listed_and_told_in_its_authors_words(run):
    seat, journal = journalled(scene(more=[entry("GAME", "Tide", "ON TURN: LOSE the sea came in")]))
    seat.press(".")
    journal.close()
    assert "the sea came in" in run("games")[1] and "killed" not in run("games")[1]
    assert "You lost on floor 1.\nThe sea came in." in run("games", 1)[1]


def test_replay_takes_a_journal_that_was_played_elsewhere(run):
    journal = Path(__file__).parents[3] / "release/stored/quit.journal"
    assert run("replay", journal, "--cast", "cast") == (0, "Wrote cast\n", "")
    status, _, errors = run("replay", "cast")
    assert status == 1 and "cast is not" in errors
    status, _, errors = run("replay", "nowhere.journal")
    assert status == 2 and "nor the name of a file" in errors
