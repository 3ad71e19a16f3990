"""`--mode`, in play and in each tool."""

from pathlib import Path

import pytest

import opal
from opal.cli.launch.game_options import parse_game_options
from opal.cli.launch.open_game import open_game
from opal.cli.launch.reload_content import reload_game
from opal.content.model.steps import Step
from opal.engine.actions import Do
from opal.engine.model.run_record import RunKind
from opal.storage import scores
from opal.ui.text.pages.story import line_to_share
from tests.cli.helpers import as_json, bout
from tests.support.journals import journalled
from tests.support.pack_tests import HIVE, line_of, pack_test
from tests.support.readings import pack, written
from tests.support.scenes import entry, npc_entry, object_entry

MODES = (
    entry("MODE", "fair fight"),
    entry("MODE", "easy fight", "DAM 0%; DESC The king has hurt his hand.\n."),
    entry("MODE", "fixed fight", "HP 1000%; DAM 1000%"),
)
FEW = "--games", 2, "--jobs", 1


@pytest.fixture
def ring():
    return bout("ring", 6, *MODES)


def opened(*words):
    notices = []
    game, journal = open_game(parse_game_options([*map(str, words)]), notices)
    if journal:
        journal.file.close()
    return game, notices


@pytest.mark.parametrize(
    "line",
    [
        "map --pack ring",
        "map --vault ring --pack ring",
        "list --pack ring",
        "duel k --pack ring",
        "sim --pack ring",
        "compare ring ring",
        "tune ring --win-rate 50",
    ],
)
def test_an_unknown_mode_is_refused_with_the_list(run, ring, line):
    status, output, errors = run(*line.split(), "--mode", "hard")
    assert (status, output) == (1, "")
    assert "there is no mode named hard; choose fair fight, easy fight or fixed fight" in errors


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["ring", "--mode", "fight"], "fight could be fair fight, easy fight or fixed fight"),
        (["ring", "--mode", ""], "choose fair fight"),
        (["classic", "--mode", "easy"], "there is no mode named easy; this pack has none"),
    ],
)
def test_no_game_starts_in_a_mode_that_is_unclear_or_missing(ring, words, message):
    with pytest.raises(opal.OpalError, match=message):
        opened("--pack", *words)


def test_a_game_says_that_there_are_other_modes_or_what_its_own_is(ring):
    notice = "The mode is fair fight. For another, start with opal --mode 'easy fight'."
    assert opened("--pack", ring)[1] == [notice]
    game, notices = opened("--pack", ring, "--mode", "EASY")
    assert (game.mode, notices) == ("easy fight", ["Easy fight: The king has hurt his hand."])
    assert opened("--pack", ring)[0].mode == "fair fight"  # The cache holds no mode.


@pytest.mark.parametrize(("mode", "rate"), [("easy", 1), ("fixed", 0)])
def test_sim_and_duel_play_in_the_mode(run, ring, mode, rate):
    options = "--pack", ring, "--mode", mode, "--json"
    assert as_json(run("sim", *options, *FEW))["win_rate"] == rate
    assert as_json(run("duel", "k", *options, "--fights", 5))["win_rate"] == rate


@pytest.mark.long
def test_the_command_to_watch_a_loss_has_the_mode(run, ring):
    assert "--watch -z 0 --mode fixed" in run("sim", "--pack", ring, "--mode", "fixed", *FEW)[1]


@pytest.mark.long
def test_compare_takes_one_mode_for_both_packs_or_one_for_each(run, ring):
    words = "compare", ring, ring, "--mode", "easy", *FEW
    assert as_json(run(*words, "--json"))["identical_games"] == 2
    report = as_json(run(*words, "--against", "fixed", "--json"))
    assert [(report[side]["mode"], report[side]["wins"]) for side in "ab"] == [
        ("easy fight", 2),
        ("fixed fight", 0),
    ]
    assert "ring (fixed fight)" in run(*words, "--against", "fixed")[1]


@pytest.mark.long
def test_tune_plays_in_the_mode(run, ring):
    words = "tune", ring, "--win-rate", 99, "--mode", "easy", "--games", 80, "--jobs", 1, "--json"
    report = as_json(run(*words))
    assert (report["before"]["win_rate"], report["changes"]) == (1, [])


@pytest.mark.long
def test_map_and_list_show_the_modes_numbers(run):
    entries = npc_entry("g", "HP 2d4"), object_entry(), entry("GAME", "g", "NPCS 4; GROWTH 0")
    modes = entry("MODE", "usual"), entry("MODE", "odd", "NPCS 250%; HP 150%; OBJECTS 0%")
    options = "--pack", pack("file", *entries, *modes), "--mode", "odd", "--json"
    floor, listed = as_json(run("map", *options)), as_json(run("list", *options))
    assert (len(floor["npcs"]), floor["objects"]) == (10, [])
    hp = {"dice": "0+2d4", "least": 3, "mean": 7.5, "greatest": 12}
    assert listed["npcs"][0]["rolls"]["HP"] == hp
    assert not any(listed["objects"][0]["chance_by_floor"].values())


def test_list_describes_the_modes(run, ring):
    output = " ".join(run("list", "modes", "--pack", ring)[1].split())
    assert "fair fight The default. It changes nothing." in output
    assert "easy fight The king has hurt his hand. Foes deal 100% less damage." in output
    assert "fixed fight Foes have 900% more HP and deal 900% more damage." in output
    assert run("list", "modes", "--pack", "classic")[1] == "This pack has no modes.\n"


def test_a_mode_lasts_through_a_journal_a_reload_and_the_next_adventurer(ring):
    seat, journal = journalled(opened("--pack", ring, "--mode", "easy")[0])
    seat.press("..")
    journal.close(sound=False)
    game, notices = opened("--continue")
    assert (game.mode, game.view.hp, notices) == ("easy fight", 35, [])
    assert reload_game(game, skip_bad=False).game.mode == "easy fight"
    game.play(Do(Step("WIN")))
    opal.save(game, "ended")
    assert opened("-l", "--file", "ended")[0].mode == "easy fight"
    assert opened("-l", "--file", "ended", "--pack", ring)[0].mode == "easy fight"
    assert opened("-l", "--file", "ended", "--mode", "fair")[0].mode == "fair fight"


@pytest.mark.long
def test_a_reload_says_that_the_mode_is_gone(ring):
    game = opened("--pack", ring, "--mode", "fixed")[0]
    bout(ring, 6, *MODES[:2])
    game, lines = reload_game(game, skip_bad=False)
    assert game.mode == "fair fight" and "no longer have the mode fixed fight" in lines[0]


@pytest.mark.long
def test_a_comment_is_no_change_to_a_game_in_another_mode(ring):
    seat, journal = journalled(opened("--pack", ring, "--mode", "easy")[0])
    seat.press(".")
    journal.close()
    with Path(ring, "all_desc").open("a") as file:
        file.write("# Seconds out.\n")
    assert opened("--continue")[1] == []


@pytest.mark.long
def test_scores_are_kept_apart_by_mode_and_the_inquest_plays_in_it(run, ring):
    for mode in ("fixed", "fair", "fixed"):
        game = opened("--pack", ring, "--mode", mode)[0]
        seat, journal = journalled(game)
        for _ in range(100):
            if not game.outcome:
                seat.press(".")
        journal.close()
    tables = scores.best([*scores.listings()])
    assert [(name.split(" with")[0], len(games)) for name, games in tables.items()] == [
        ("bout (fixed fight)", 2),
        ("bout", 1),
    ]
    best = as_json(run("games", "--json"))["best"]
    assert {each["id"]: (each["mode"], each["player"]) for each in best}[2] == (
        "fair fight",
        "boxer",
    )
    assert not any(turn["lived"] for turn in as_json(run("inquest", 3, "--json"))["turns"])


@pytest.mark.long
def test_the_daily_game_is_played_and_shared_in_a_mode(bundled):
    name = bundled.modes[1].name
    game = opened("--daily", "--mode", name)[0]
    assert (game.mode, game.world.run_kind) == (name, RunKind.DAILY)
    assert f"daily {game.seed} ({name}): " in line_to_share(game.view, game.seed, won=False)
    seat, journal = journalled(game)
    seat.press(".")
    journal.close()
    assert opened("--daily", "--mode", name)[0].view.turn == 1
    assert opened("--daily", "--mode", bundled.modes[2].name)[0].view.turn == 0


def test_a_test_names_its_mode_and_the_trace_finds_a_copied_trigger(run):
    line = "ON TURN: ADD 1 honey"
    modes = entry("MODE", "a"), entry("MODE", "b", line), entry("MODE", "c", "LIKE b; ON KILL: WIN")
    tests = (
        pack_test("@.", "MODE c; PLAY rest; EXPECT honey IS 3"),
        pack_test("@.", "PLAY rest; EXPECT honey IS 2", "usual"),
    )
    text = "".join([HIVE, *modes, *tests])
    report = as_json(run("test", written("hive", text), "--trace", "--json", "-z", 1))
    assert report["passed"] == 2
    assert any(f"hive:{line_of(text, line)}: " in each for each in report["tests"][0]["trace"])
    assert "unknown mode d" in run("test", written("hive", text.replace("MODE c", "MODE d")))[2]
