"""Strikes, the odds of a blow, gems, keys, and what a player starts with."""

import pytest

import opal
from opal.engine.actions import TakeOff, Wear
from opal.engine.events import Reason, Refused
from opal.engine.model.inventory import Slot
from tests.support.casting import DUMMY, hero, hurt
from tests.support.scenes import EAST, carried, content, entry, npc, picture, play, scene, wait


def struck(strike, drawing, **entries):
    dummies = dict.fromkeys(filter(str.islower, drawing), DUMMY)
    game = scene(drawing, worn="A", A=f"STRIKE {strike}", more=[hero()], **dummies | entries)
    game.play(EAST)
    return hurt(game)


@pytest.mark.parametrize(
    ("strike", "drawing", "victims"),
    [
        ("REACH", "@.ab", "a"),
        ("REACH", "@ab", "a"),
        ("REACH", "@..a", ""),
        ("REACH", "@ a", ""),
        ("PIERCE", "@abc", "ab"),
        ("PIERCE", "@a.b", "a"),
        ("PIERCE REACH", "@.abc", "ab"),
        ("SWEEP", "b...\nc@ae\n.d..", "abcd"),
    ],
)
def test_a_strike_reaches_its_cells(strike, drawing, victims):
    assert struck(strike, drawing) == victims


@pytest.mark.parametrize("bystander", ["SIDE player; DAM 0", "ABIL CALM"])
@pytest.mark.parametrize(
    ("strike", "drawing"), [("SWEEP", "b@a"), ("PIERCE", "@ab"), ("REACH", "@.b")]
)
def test_a_strike_spares_allies_and_the_calm(bystander, strike, drawing):
    assert struck(strike, drawing, b=bystander) == "a" * ("a" in drawing)


@pytest.mark.parametrize(
    ("attacker", "target", "share"),
    [
        ("", "", 1),
        ("ACCURACY 60", "", 0.6),
        ("ACCURACY 0", "", 0.25),
        ("", "DODGE 100", 0.5),
        ("", "DODGE 9000", 0.25),
        ("ACCURACY 60", "DODGE 100", 0.3),
    ],
)
def test_accuracy_and_dodge_give_the_share_of_blows_that_land(attacker, target, share):
    a, b = f"SIDE ants; HP 999; {attacker}", f"SIDE bees; HP 999; {target}"
    game = scene("@ ab", a=a, b=b)
    wait(game, 400)
    assert npc(game, "b").wounds / 400 == pytest.approx(share, abs=0.06)


GEM = "TYPE GEM; DAM 5; DEF 7; ON HIT: GIVE 9 slowed"


def test_a_gem_lends_its_numbers_and_triggers_to_the_object_it_is_set_in_for_good():
    game = scene("@g", worn="A", pack="G", G=GEM, g=DUMMY, more=[hero()])
    assert game.view.max_hp == 100
    play(game, Wear(0), EAST)
    assert (game.view.max_hp, npc(game, "g").wounds, carried(game)) == (107, 15, [])
    assert "slowed" in npc(game, "g").statuses
    game.play(TakeOff(Slot.WEAPON))
    assert (game.view.max_hp, carried(game)) == (100, ["A"])
    game.play(Wear(0))
    assert game.view.max_hp == 107


def test_a_gem_needs_a_worn_object_with_room_for_it():
    game = scene("@.", pack="GGGGA", G=GEM)
    assert game.play(Wear(0)) == [Refused(Reason.NO_SETTING)]
    play(game, Wear(4), Wear(0), Wear(1), Wear(2))
    assert game.play(Wear(3)) == [Refused(Reason.NO_SETTING)]
    assert (game.view.max_hp, carried(game)) == (121, ["G"])


def test_a_gem_goes_into_the_slot_that_is_asked_for():
    game = scene("@.", worn="AH", pack="G", G=GEM, H="TYPE HELMET")
    game.play(Wear(0, Slot.HELMET))
    assert [item.template.name for item in game.view.kit.equipped()] == ["H", "G", "A"]


def test_a_key_takes_no_slot():
    game = scene("@K", pack="A" * 10, K="TYPE KEY")
    game.play(EAST)
    assert [key.template.name for key in game.view.kit.keys] == ["K"]


def test_no_npc_takes_or_destroys_a_key():
    game = scene("@..AKg", K="TYPE KEY", g="ABIL PICKUP DESTROY")
    wait(game, 4)
    assert picture(game) == "@g..K."


@pytest.mark.parametrize(
    ("character", "hp", "worn", "pack"),
    [(None, 45, ["A", "R", "R"], ["FF", "A"]), ("Monk", 9, [], [])],
)
def test_a_player_starts_with_what_it_wears_and_carries(character, hp, worn, pack):
    knight = entry("PLAYER", "knight", "HP 40; WEAR A, R, R; CARRY F, A, F")
    players = [knight, entry("PLAYER", "monk", "HP 9")]
    made = content(players, A="DEF 5", F="TYPE FOOD", R="TYPE RING")
    game = opal.Game(made, 0, character=character)
    assert sorted(item.template.name for item in game.view.kit.equipped()) == worn
    assert (game.view.hp, carried(game)) == (hp, pack)
