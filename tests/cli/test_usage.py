"""Help, exit statuses, and arguments that lead nowhere or are too long."""

import shutil
from pathlib import Path

import pytest

import opal
from opal.cli.options import SUBCOMMANDS
from tests.cli.helpers import as_json, bout
from tests.support.dungeons import binary_dungeon
from tests.support.readings import pack
from tests.support.scenes import entry, scene

JOURNAL = Path(__file__).parents[1] / "data" / "version-1.journal"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("-n 201", "201 is not a whole number from 0 to 200"),
        ("-o -1", "-1 is not a whole number"),
        ("-n ten", "ten is not a whole number"),
        ("--bogus", "--bogus"),
        ("chekc", "did you mean opal check?"),
        ("--spawn rat", "needs --debug"),
        ("-l --continue", "give one of them"),
        ("map --floor 0", "0 is not a whole number"),
        ("sim --games 0", "0 is not a whole number"),
        ("-n \x1b[2J", r"\x1b[2J is not"),
    ],
)
def test_wrong_usage_is_status_2(run, arguments, complaint):
    status, output, errors = run(*arguments.split())
    assert (status, output) == (2, "") and complaint in errors


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("-l", "there is no save at"),
        ("-l --file .", "not an ordinary file"),
        ("--continue", "no unfinished game"),
        ("replay", "no game to replay"),
        ("--npc-desc nowhere", "nowhere:1:1: error: can't read the file: no such file"),
        ("--npc-desc broken", "--skip-bad"),
        ("--obj-desc broken --skip-bad", "header of a file of NPCs"),
        ("-s --file broken/save", "can't save to broken/save"),
        ("--debug --spawn pit-rat", "did you mean pit rat?"),
        ("map --floor 11", "the deepest is 10"),
        ("convert broken", "bad dice lots"),
        ("list unicorn", "no entry named unicorn"),
        ("duel company", "could be company surgeon"),
        ("duel lapidary --wear pasty", "cold pasty (FOOD) can't be worn"),
        ("sim --plot chart.doc", "end its name with .png"),
    ],
)
def test_an_unusable_file_or_name_is_status_1(run, broken, home, arguments, complaint):
    status, output, errors = run(*arguments.split())
    assert (status, output) == (1, "") and complaint in errors
    assert {path.name for path in home.glob("*")} <= {"cache"}


@pytest.mark.parametrize("command", ["", *SUBCOMMANDS])
def test_help_has_an_example(run, command):
    status, output, _ = run(*command.split(), "--help")
    assert status == 0 and f"example:\n  opal {command}" in output


@pytest.mark.parametrize("flags", ["-z", "-lz", "--seed"])
def test_a_seed_may_start_with_a_dash(run, home, flags):
    home.mkdir()
    (home / "dungeon").write_bytes(binary_dungeon())
    assert as_json(run("map", flags, "-moss", "--json"))["seed"] == "-moss"


def test_version(run):
    assert run("--version") == (0, "opal 0.1.0\n", "")


def test_opal_home_replaces_the_home_folder(run, tmp_path, monkeypatch, home):
    monkeypatch.setenv("OPAL_HOME", str(tmp_path / "elsewhere"))
    run("init")
    assert (tmp_path / "elsewhere" / "npc_desc").exists() and not home.exists()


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
    "line", ["-n", "--continue", "replay", "sim --games", "map --floor", "wumpus --pits"]
)
def test_a_count_of_5000_digits_is_wrong_usage(run, line):
    status, _, errors = run(*line.split(), "9" * 5000)
    assert status == 2 and "is not a whole number from" in errors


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
