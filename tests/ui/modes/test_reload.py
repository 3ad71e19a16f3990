"""In a debug game, R reads the files again."""

from functools import partial
from pathlib import Path

import pytest

import opal
from opal.cli.launch.reload_content import reload_game
from opal.storage.journal import resume
from opal.terminal import keys
from tests.support.journals import state
from tests.support.readings import pack
from tests.support.scenes import entry, npc_entry, object_entry
from tests.support.sessions import Seat


@pytest.fixture
def path():
    game = entry("GAME", "attic", "FLOORS 3; NPCS 3")
    player = entry("PLAYER", "sweep", "WEAR brush; CARRY bun")
    objects = object_entry("brush", "DAM 2"), object_entry("bun", "TYPE FOOD")
    npcs = npc_entry("m", "NAME moth; SPEED 1"), npc_entry("k", "ABIL BOSS; DEPTH 3")
    return Path(pack("attic_desc", game, player, *objects, *npcs))


def seat_at(path, debug=True):
    game = opal.Game(opal.load_content(pack=path), 1)
    return Seat(game, debug=debug, reload=partial(reload_game, skip_bad=False))


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def npcs_of(seat):
    return [npc.template.name for npc in seat.session.game.world.floor.npcs.values()]


def test_the_floor_is_remade_from_the_files_and_the_player_stays(path):
    seat = seat_at(path).press("...")
    before = seat.session.view
    edit(path, "moth", "wasp")
    edit(path, "DAM 2", "DAM 9")
    after = seat.press("R").session.view
    assert npcs_of(seat) == ["wasp"] * 3 and "this floor is made afresh" in seat.prose
    assert (after.cell, after.turn, after.hp) == (before.cell, 3, before.hp)
    assert [item.template.damage.most for item in after.kit.equipped()] == [9]


def test_each_past_command_holds_the_game_just_before_it(path):
    seat = seat_at(path)
    edit(path, "moth", "wasp")
    session = seat.session
    for key in "..R.f.":
        session.show(seat.size, lambda _: None)
        before = state(session.game)
        session.press(key)
        assert key == "R" or state(session.past[-1].before) == before


def test_a_problem_is_shown_and_play_goes_on_with_the_old_entries(path):
    seat = seat_at(path)
    edit(path, "SPEED 1\n", "SPEDE 1\n")
    assert "Not reloaded" in seat.press("R").text and "attic_desc:" in seat.text
    assert "SPEDE 1" in seat.text
    assert seat.press(keys.ESCAPE, ".").session.view.turn == 1 and npcs_of(seat) == ["moth"] * 3


def test_files_that_have_gone_are_a_problem_too(path):
    seat = seat_at(path)
    path.unlink()
    assert "Not reloaded" in seat.press("R").text and seat.session.game is seat.game


def test_what_is_carried_goes_with_its_entry(path):
    seat = seat_at(path)
    edit(path, "bun", "pie")
    assert any(seat.session.view.kit.pack) and not any(seat.press("R").session.view.kit.pack)


def test_it_is_no_key_of_an_ordinary_game(path):
    seat = seat_at(path, debug=False)
    edit(path, "moth", "wasp")
    assert npcs_of(seat.press("R")) == ["moth"] * 3


def test_a_reloaded_game_is_saved_resumed_and_replayed(path, start, run):
    terminal = start("--pack", path, "--debug", "-z", "1", "-s", "--file", "save")
    terminal.wait_for("help")
    edit(path, "moth", "wasp")
    terminal.press("..R", "made afresh")
    assert terminal.finish("..Qy") == 0
    saved = opal.load("save")
    assert saved.view.turn == 4 and saved.view.content.npc.find("wasp")
    assert run("replay", "--cast", "game.cast")[0] == 0
    reopened = resume.resume_game(None)
    reopened.file.close()
    assert reopened.whole and state(reopened.game) == state(saved)
