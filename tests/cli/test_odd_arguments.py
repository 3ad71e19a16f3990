"""Paths that lead nowhere, and numbers too long for Python to print."""

import shutil
from pathlib import Path

import pytest

import opal
from opal.sim.batch import runner
from opal.sim.stats.record import GameRecord
from tests.support.scenes import scene

JOURNAL = Path(__file__).parents[1] / "data" / "version-1.journal"


@pytest.mark.parametrize(
    "line",
    [
        "-s --file loop.png",
        "-s --file loop.png/save",
        "-s --file missing/../loop.png",
        "-l --file loop.png",
        "map --npc-desc loop.png",
        "convert loop.png",
        "wumpus --cave loop.png",
        "sim --games 1 --plot loop.png",
        "replay --cast loop.png",
    ],
)
def test_a_loop_of_links_is_named_and_left_alone(run, home, line):
    (home / "games").mkdir(parents=True)
    shutil.copy(JOURNAL, home / "games" / "1.journal")
    Path("loop.png").symlink_to("loop.png")
    status, output, errors = run(*line.split())
    assert (status, output) == (1, "") and "too many levels of symbolic links" in errors
    assert Path("loop.png").is_symlink()


@pytest.mark.parametrize("links", [1, 2000], ids=["loop", "long chain"])
def test_saving_through_endless_links_is_a_save_error(links):
    for number in range(links):
        Path(f"link{number}").symlink_to(f"link{(number + 1) % links}")
    with pytest.raises(opal.SaveError, match="too many levels of symbolic links"):
        opal.save(scene(), "link0")


@pytest.mark.parametrize(
    "line", ["", "--continue", "games", "replay", "init", "check", "list", "hunt", "wumpus --grid"]
)
def test_a_home_of_no_user_is_a_message(run, monkeypatch, line):
    monkeypatch.setenv("OPAL_HOME", "~nosuch/x")
    status, output, errors = run(*line.split())
    assert (status, output) == (1, "")
    assert errors.startswith("opal: can't find ~nosuch/x: ~nosuch is no user's home folder.")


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


@pytest.mark.parametrize(
    "line", ["-n", "--continue", "replay", "sim --games", "map --floor", "wumpus --pits"]
)
def test_a_count_of_5000_digits_is_wrong_usage(run, line):
    status, _, errors = run(*line.split(), "9" * 5000)
    assert status == 2 and "is not a whole number from" in errors
