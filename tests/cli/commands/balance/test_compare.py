"""`opal compare`."""

import re

import pytest

from tests.cli.helpers import as_json, bout


def test_a_pack_beside_itself_is_no_change(run):
    line = "compare", bout("a"), "a", "--games=4", "--jobs=1"
    assert "No change: every seed gave the very same game" in run(*line)[1]
    found = as_json(run(*line, "--json"))
    assert (found["win_rate_change"], found["games"], found["changed"]) == (0, 4, False)
    assert found["interval"][0] < 0 < found["interval"][1]


def test_doubled_damage_is_found(run):
    line = "compare", bout("a"), bout("b", 13), "--games=30", "--jobs=1"
    output = run(*line)[1]
    assert "B is harder" in output and "games lost to k" in output
    found = as_json(run(*line, "--json"))
    assert found["win_rate_change"] == pytest.approx(
        found["b"]["win_rate"] - found["a"]["win_rate"]
    )
    assert found["interval"][0] < found["win_rate_change"] < found["interval"][1] < 0


def test_a_clear_answer_ends_the_games_unless_all_are_asked_for(run):
    line = "compare", bout("a", 1), bout("b", 30), "--games=36", "--jobs=1"
    assert "clear after 32 games of 36" in run(*line)[1]
    assert as_json(run(*line, "--play-all", "--json"))["games"] == 36


def test_too_few_games_are_told_how_many_would_do(run):
    output = " ".join(run("compare", bout("a"), bout("b", 7), "--games=5", "--jobs=1")[1].split())
    assert re.search(r"Can't tell whether .* would take about [\d,]+ games to show", output)
