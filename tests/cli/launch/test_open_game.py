"""The game that -l, --continue, --as and --spawn give."""

import os
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import opal
from tests.support.journals import journalled
from tests.support.readings import written
from tests.support.scenes import tile_cells, tiled

CHANGED = "files have changed"


def ended(path, character=None):
    game = opal.Game(opal.load_content(pack=path), seed=1, character=character)
    while not game.outcome:
        game.play(opal.Rest())
    return game


def test_as_chooses_a_player_and_the_first_is_the_default(run, crew):
    content = opal.load_content(pack=crew)
    games = (opal.Game(content, seed=1, character=name) for name in (None, "deck HAND"))
    assert [game.view.hp for game in games] == [11, 22]
    with pytest.raises(ValueError, match="did you mean cook"):
        opal.simulate(content, [1], character="coke")
    assert "of about 22" in run("duel", "k", "--pack", crew, "--as", "deck", "--fights", 1)[1]
    for command in (["duel", "k"], ["sim"], ["map"], []):
        status, _, errors = run(*command, "--pack", crew, "--as", "coke")
        assert status == 1 and "no player named coke; did you mean cook?" in errors


def test_a_save_says_that_its_files_have_changed_and_only_then(run, crew, monkeypatch):
    content, path = opal.load_content(pack=crew), Path(crew).absolute()
    save, varied = Path("save").absolute(), Path("varied").absolute()
    opal.save(opal.Game(content, seed=1), save)
    opal.save(opal.Game(replace(content, npcs=()), seed=1), varied)
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert CHANGED not in run("map", "-l", "--file", varied)[2]
    written(path, path.read_text() + "# A remark changes no entry.\n")
    assert run("map", "-l", "--file", save)[2] == ""
    written(path, path.read_text().replace("HP 22", "HP 23"))
    assert CHANGED in run("map", "-l", "--file", save)[2]
    assert CHANGED in run("map", "-l", "--file", save, "--pack", path)[2]
    path.unlink()
    assert CHANGED in run("map", "-l", "--file", save)[2]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such pipes")
def test_a_save_never_waits_to_read_a_pipe_again(run, crew):
    opal.save(opal.Game(opal.load_content(pack=crew), seed=1), "save")
    Path(crew).unlink()
    os.mkfifo(crew)
    assert CHANGED in run("map", "-l", "--file", "save")[2]


def test_continue_says_that_the_files_have_changed(start, crew):
    seat, journal = journalled(opal.Game(opal.load_content(pack=crew), seed=1))
    seat.press(".")
    journal.close()
    written(crew, Path(crew).read_text().replace("HP 11", "HP 12"))
    start("--continue").wait_for(CHANGED, "/11")


def test_after_an_ended_game_the_same_player_enters_the_same_pack(start, crew):
    opal.save(ended(crew, "deck hand"), "save")
    start("-l", "--file", "save").wait_for("22/22")
    start("-l", "--file", "save", "--as", "cook").wait_for("11/11")


def test_a_spawned_tile_is_laid_beside_the_player_but_not_across_the_only_way():
    game = tiled("..\n<@#>\n..")
    game.spawn(game.view.content.tile["grate"])
    (cell,) = tile_cells(game, "grate")
    assert cell in opal.members(game.view.rooms)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("powder keg", "Φ"),
        ("Hasted", "Hasted 20"),
        ("keg", "Φ"),
    ],
)
def test_spawn_takes_a_tile_or_a_status(start, name, shown):
    start("-z", "moss", "-n", 0, "--debug", "--spawn", name).wait_for(shown)
