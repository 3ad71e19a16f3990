"""The title screen, the daily game, and which scores are ranked together."""

import json
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import pytest

import opal
from opal.cli.commands.play.menu import content_of_choice, pack_choices
from opal.engine.actions import ToggleFog
from opal.engine.model.run_record import RunKind
from opal.storage import scores
from opal.terminal.frame import Size
from opal.terminal.keys import Click
from opal.ui.keymap import Keymap
from opal.ui.title.screen import TitleScreen
from tests.support.journals import journalled
from tests.support.scenes import entry, npc_entry, scene, world_file
from tests.support.sessions import Seat

content_of = cache(content_of_choice)  # The title screen asks for it at every frame.


def died(game):
    seat, journal = journalled(game)
    seat.press(".")
    game.world.outcome = opal.Outcome(False, game.view.content.npcs[0])
    journal.close()


def left(game):
    seat, journal = journalled(game)
    seat.press(".")
    journal.close()


class Visitor:
    def __init__(self, size=(80, 24)):
        self.title = TitleScreen(Keymap(), [*scores.listings()], pack_choices(), content_of)
        self.size = Size(*size)

    def press(self, *keys):
        for key in keys:
            self.title.frame(self.size)
            self.title.press(self.title.translate_key(key))
        return self

    @property
    def text(self):
        return str(self.title.frame(self.size))

    def click(self, words):
        y, row = next((y, row) for y, row in enumerate(self.text.split("\n")) if words in row)
        self.title.click(Click(row.index(words), y))
        return self


def test_continue_is_preselected_if_there_is_an_unfinished_game():
    assert "Continue" not in Visitor().text
    left(scene())
    assert Visitor().press("Enter").title.choice == ("play", ["--continue", "1"])


def test_a_new_game_takes_a_player_a_pack_and_a_seed(cached):
    visitor = Visitor().press("n", "Left")
    assert "< ostler >" in visitor.text and "Whistle up a dog" in visitor.text
    visitor.press("Up", "Up", "q", "д", "x", "Backspace", "Enter")
    options = ["--pack=mine", "--as=ostler", "--mode=day shift", "--seed=qд"]
    assert visitor.title.choice == ("play", options)
    assert "< classic >" in Visitor().press("n", "Down", "Right").text


def test_the_other_games_are_offered_by_name_with_their_own_players(cached):
    visitor = Visitor().press("n", "Down", "Left")
    assert "< yendor >  Yendor" in visitor.text
    assert "< thaw >  One Swallow" in visitor.press("Left").text and "< curler >" in visitor.text
    options = ["--pack=thaw", "--as=curler", "--mode=long winter"]
    assert visitor.press("Enter").title.choice == ("play", options)


def test_a_pack_of_ones_own_is_offered_even_if_it_has_errors(home):
    (home / "packs").mkdir(parents=True)
    (home / "packs/attic_desc").write_text(world_file("BEGIN NPC", "END"))
    visitor = Visitor().press("n", "Down", "Right")
    assert "< attic >" in visitor.text and "has errors" in visitor.text


@pytest.mark.parametrize("size", [(80, 24), (40, 12), (160, 50)])
def test_a_click_chooses_and_a_score_leads_to_its_replay(size):
    died(scene(g=""))
    assert Visitor(size).click("Daily").title.choice == ("play", ["--daily"])
    assert Visitor(size).click("Scores").click("depth 1").title.choice == ("replay", ["1"])
    assert "up-left" in Visitor(size).click("Help").text


def test_a_standalone_title_is_its_games_own_and_starts_by_clicks_alone():
    content = scene(more=[entry("GAME", "Moth", "DESC Find the lamp.; .")]).view.content
    visitor = Visitor((44, 40))
    visitor.title = TitleScreen(Keymap(), [], {"game": []}, lambda: content, standalone=True)
    assert "Moth" in visitor.text and "Find the lamp." in visitor.text
    assert "Hunt" not in visitor.text and "quits" not in visitor.text
    assert "Pack" not in visitor.click("New game").text
    assert visitor.click("Seed").title.choice is None
    assert visitor.click("Start").title.choice.command == "play"


def test_only_a_bare_opal_after_the_first_run_opens_the_title(start):
    assert start().press(".", "Turn 1").finish("q") == 0
    start("-n", 10, "-o", 12, "-z", "moss").wait_for("Turn 0")
    assert start("--continue").wait_for("Turn 1").finish("q") == 0
    terminal = (
        start()
        .wait_for("New game")
        .send("w")
        .wait_gone("New game")
        .wait_for("Wumpus")
        .press("q", "New game")
    )
    assert terminal.press("\r", "Welcome back").finish("q") == 0


def test_the_title_can_always_be_asked_for(start):
    assert start("menu").wait_for("New game").finish("q") == 0


def test_the_last_screen_starts_a_new_game_like_the_last(start):
    doom = entry("PLAYER", "moth", "HP 2; ON TURN: DAMAGE 1")
    Path("brief_desc").write_text(world_file(entry("PLAYER", "first"), doom))
    terminal = start("--pack", "brief_desc", "--as", "moth", "-z", "moss")
    terminal.press("..n", "You died", "N new game").press("N", "Turn 0", "HP 2/2")
    assert terminal.finish("q") == 0 and terminal.output.count(b"seed: moss") == 1


def test_the_daily_game_is_that_of_the_date_and_ends_with_a_line_to_share(start, run, home):
    dates = {datetime.now(UTC).date().isoformat()}
    assert start("--daily").press(".", "Turn 1").finish("q") == 0
    (game,) = json.loads(run("games", "--json")[1])["unfinished"]
    assert game["seed"] in dates | {datetime.now(UTC).date().isoformat()}
    assert game["standing"] == "daily"
    if dates == {datetime.now(UTC).date().isoformat()}:
        again = start("--daily").wait_for("Turn 1", "the daily game of", "help")
        assert "ignored" not in again.text and again.finish("q") == 0

    doomed = scene("@g", g="DAM 500")
    doomed.world.run_kind, doomed.world.seed = RunKind.DAILY, "2026-01-02"
    opal.save(doomed, home / "dungeon")
    terminal = start("-l").press(".", "You died")
    assert terminal.finish("\r") == 0 and "daily 2026-01-02: the " in terminal.text


@pytest.mark.parametrize(
    "flag", [["-z", "1"], ["-n", "0"], ["--pack", "classic"], ["-l"], ["--debug"]]
)
def test_the_daily_game_takes_nothing_that_would_change_it(run, flag):
    status, _, errors = run("--daily", *flag)
    assert status == 2 and f"can't go with {flag[0]}" in errors


def test_scores_are_kept_apart_by_pack_and_by_changed_files_and_debug_games_are_not_ranked(run):
    classic, rat = (
        opal.load_content(pack="classic"),
        entry("NPC", "rat", "SYMB r; HP 1; DAM 1; SPEED 1"),
    )
    for hp in (50, 60, 60):
        Path("own_desc").write_text(world_file(rat, entry("PLAYER", "me", f"HP {hp}")))
        died(opal.Game(opal.load_content(pack="own_desc"), 1))
    died(opal.Game(classic, 1))
    cheat = opal.Game(classic, 1)
    cheat.play(ToggleFog())
    died(cheat)
    tables = scores.best([*scores.listings()])
    ids = sorted(sorted(game.id for game in table) for table in tables.values())
    assert ids == [[1], [2, 3], [4]] and "opal classic" in tables
    assert "(debug) killed by" in run("games")[1].partition("not ranked")[2]


def with_modes():
    entries = [entry("PLAYER", name) for name in ("ant", "bee")]
    entries += [entry("MODE", name, f"DESC It is {name}.; .") for name in ("usual", "gentle")]
    Path("own_desc").write_text(world_file(npc_entry(), *entries))
    return opal.load_content(pack="own_desc")


def test_a_new_game_lists_the_modes_and_who_has_won_each():
    content = with_modes()
    game = opal.Game(content, 1, character="bee", mode="gentle")
    seat, journal = journalled(game)
    seat.press(".")
    game.world.outcome = opal.Outcome(True, content.npcs[0])
    journal.close()
    died(opal.Game(content, 1, character="ant"))
    visitor = Visitor()
    visitor.title = TitleScreen(Keymap(), [*scores.listings()], {"own": []}, lambda: content)
    assert (
        "> usual   It is usual." in visitor.press("n").text and "gentle  won: bee" in visitor.text
    )
    assert "< gentle >" in visitor.click("gentle").text and "It is gentle." in visitor.text
    assert visitor.press("Down", "Right", "Enter").title.choice.options[-1] == "--mode=usual"


def test_the_mode_shows_on_the_sheet_the_ending_and_the_list_of_games():
    game = opal.Game(with_modes(), 1, mode="gentle")
    seat, journal = journalled(game)
    assert "Mode gentle" in seat.press(".", "C").prose
    journal.close()
    assert "(gentle)" in Visitor().text
    game.world.outcome = opal.Outcome(False, game.view.content.npcs[0])
    assert "Mode gentle" in Seat(game).press("Escape").prose
