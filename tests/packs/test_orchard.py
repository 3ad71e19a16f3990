"""A whole game in one file, from `opal check` to the screen."""

import re
import shutil
from dataclasses import replace

import pytest

import opal
from opal.core.geometry import grid
from opal.engine.actions import Teleport
from tests.support.readings import ORCHARD
from tests.support.scenes import of_kind


@pytest.fixture
def orchard():
    return opal.load_content(pack=ORCHARD)


def beside(content, name):
    game = opal.Game(content, 3, npcs=0, objects=0)
    game.spawn(content.npc[name])
    return game


def test_it_passes_the_check_under_any_file_name(run):
    shutil.copy(ORCHARD, "my game.txt")
    status, output, _ = run("check", "my game.txt")
    assert status == 0 and "7 entries" in output


def test_the_nest_marks_cells_before_its_windfall_lands(start):
    arguments = ["--pack", ORCHARD, "-z3", "-n0", "-o0", "--debug", "--spawn", "nest"]
    terminal = start(*arguments, NO_COLOR=1).wait_for("The Cold Orchard", "Terrace 1", "HP 60/60")
    terminal.press("b", "The paper nest readies windfall.", "Marked cell!", "HP 60/60")

    def marks_are_round_the_player():
        x, y = terminal.cursor  # It comes to rest on the player only at the end of a frame.
        row = [terminal.cell(x + dx, y).reverse for dx in range(-2, 3)]
        return terminal.cell(x, y).data == "@" and row == [False, True, True, True, False]

    terminal.wait_until(marks_are_round_the_player, "three marked cells")
    terminal.press(".", "windfall hits you").wait_gone("Marked cell!")
    terminal.wait_until(lambda: re.search(r"HP [1-5]\d/60", terminal.text), "a wound")


def test_wasps_come_out_when_the_nest_is_hurt(orchard):
    start, with_wasps = beside(orchard, "paper nest"), 0
    for seed in range(60):
        game = start.fork(seed)
        (blow, *_) = game.play(opal.step_toward(game.view, game.view.npcs[0].cell))
        wasps = [npc for npc in game.view.npcs if npc.template.name == "wasp"]
        assert len(wasps) <= bool(blow.damage)
        with_wasps += len(wasps)
    assert 18 <= with_wasps <= 36


def test_a_sting_goes_on_hurting_for_its_turns_however_many_there_were(orchard):
    game = beside(orchard, "wasp")
    stings = [sting for _ in range(3) for sting in of_kind(game.play(opal.Rest()), opal.Hurt)]
    assert len(stings) > 3 and game.view.statuses == {"stung": 4}
    game.play(Teleport(grid.first(game.world.floor.terrain.open & ~game.view.known)))
    after = [of_kind(game.play(opal.Rest()), opal.Harmed) for _ in range(5)]
    assert after == [[opal.Harmed("stung", 2, None)]] * 4 + [[]]


def test_a_duel_lasts_until_the_wasps_are_dead_too(orchard):
    alone = replace(orchard.npc["paper nest"], triggers=())
    turns = []
    for content in (replace(orchard, npcs=[alone]), orchard):
        turns.append(opal.duel(content, "paper nest", fights=20).mean_turns)
    assert turns[1] > turns[0] + 2
