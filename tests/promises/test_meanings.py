"""The promised behaviour of some public names. `tests/test_promises.py` lists them all."""

import pytest

import opal
from tests.support.scenes import entry, of_kind, scene, wait, world_file


def test_a_pack_is_loaded_by_name_or_path_and_a_character_by_name(home):
    path = home / "packs" / "pair_desc"
    path.parent.mkdir(parents=True)
    path.write_text(world_file(entry("PLAYER", "tall", "HP 70"), entry("PLAYER", "short", "HP 30")))
    content = opal.load_content(pack="pair")
    assert content == opal.load_content(pack=path)
    assert opal.Game(content, 1).view.hp == 70
    assert opal.Game(content, 1, character="short").view.hp == 30
    seen = []
    opal.simulate(content, [1], player=lambda view: seen.append(view.hp), character="short")
    assert seen == [30]


def test_harm_that_is_no_attack_names_its_cause():
    game = scene(worn="A", A="ON TURN: DAMAGE 100")
    (harmed,) = of_kind(wait(game, 1), opal.Harmed)
    assert (harmed.cause, harmed.damage, harmed.npc) == ("A", 100, None)
    assert (game.outcome.won, game.outcome.cause, game.outcome.npc.name) == (False, "A", "A")


def test_the_view_lists_marked_cells():
    lob = entry("EFFECT", "lob", "AIM SPOT 0; WINDUP 1; COOLDOWN 9; DO DAMAGE 1")
    game = scene("@..g", g="EFFECT lob", more=[lob])
    assert game.view.marked == []
    wait(game, 1)
    assert game.view.marked == [game.view.cell]


@pytest.mark.parametrize(("slot", "left"), [(opal.Slot.ARMOR, 105), (None, 100)])
def test_wear_sets_a_gem_in_the_slot_given_or_else_the_last(slot, left):
    game = scene(pack="G", worn="AW", A="TYPE ARMOR", G="TYPE GEM; DEF 5")
    game.play(opal.Wear(0, slot))
    assert game.view.max_hp == 105
    game.play(opal.TakeOff(opal.Slot.WEAPON))
    assert game.view.max_hp == left
