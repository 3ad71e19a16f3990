"""STEAL and TAME, and the sides that NPCs take."""

from dataclasses import replace

import pytest

import opal
from tests.support.casting import SURE
from tests.support.journals import reloaded
from tests.support.scenes import (
    EAST,
    at,
    carried,
    entry,
    npc,
    picture,
    play,
    scene,
    wait,
)


def test_a_thief_takes_one_object_runs_and_drops_it_when_killed():
    afraid = entry("STATUS", "afraid", "ABIL TIMID")
    thief = "HP 1; ON HIT: STEAL; ON HIT: SELF GIVE 50 afraid"
    game = scene("@g...", pack="AA", A="TYPE FOOD", g=thief, more=[afraid, SURE])
    wait(game, 5)
    assert picture(game) == "@...g" and carried(game) == ["A"]
    play(game, *[EAST] * 5)
    assert carried(game) == ["AA"]


def test_a_thief_leaves_what_a_lock_needs():
    lock = entry("TILE", "slot", "SYMB =; BLOCKS WALK; NEEDS A; ON BUMP: BECOME NOTHING")
    game = scene("@g", pack="A", g="ON HIT: STEAL", more=[lock])
    wait(game, 3)
    assert carried(game) == ["A"]


@pytest.mark.parametrize(("fields", "joins"), [("", True), ("HP 101", False), ("ABIL UNIQ", False)])
def test_taming_takes_only_the_lesser_and_the_common(fields, joins):
    coax = entry("EFFECT", "coax", "AIM SHOT; DO TAME")
    game = scene("@..g", pack="W", W="TYPE WAND; EFFECT coax", g=fields, more=[coax])
    game.play(opal.Use(0, at(3)))
    assert game.view.npcs[0].ally == joins


COAX = entry("EFFECT", "coax", "AIM SHOT; DO TAME")


def taming(drawing, more=(), **fields):
    wand = "TYPE WAND; EFFECT coax"
    return scene(drawing, pack="W", W=wand, more=[COAX, *more], **fields)


def test_a_tamed_thief_gives_back_what_it_stole():
    game = taming("@g.", g="HP 50; ABIL PICKUP; ON HIT ONCE: STEAL", A="TYPE FOOD")
    wand = game.view.kit.pack[0]
    wait(game, 2)
    assert carried(game) == []
    game.world.player.kit = game.world.player.kit.with_item(replace(wand[0], id=99))
    play(game, opal.Use(0, at(1)), EAST)
    assert carried(game) == ["W", "W"] and not npc(game, "g").loot


@pytest.mark.parametrize("ability", ["PICKUP", "DESTROY"])
def test_an_ally_leaves_objects_alone(ability):
    game = scene("@..A.g", g=f"SIDE player; ABIL {ability}")
    wait(game, 5)
    assert picture(game) == "@.gA.."


def test_an_ally_steals_nothing():
    game = scene("@g", pack="A", g="SIDE player; ON TURN: NEARBY STEAL")
    wait(game, 3)
    assert carried(game) == ["A"]


def test_a_thief_that_turns_into_an_ally_gives_back_what_it_stole():
    thief = "ON HIT: STEAL; ON HIT: BECOME h"
    game = scene("@g", pack="A", g=thief, h="SIDE player")
    play(game, opal.Rest(), opal.Rest(), EAST)
    assert carried(game) == ["A"]


def test_a_tamed_npc_gives_up_the_blow_that_it_has_begun():
    slam = entry("EFFECT", "slam", "AIM SPOT 0; WINDUP 3; COOLDOWN 9; DO DAMAGE 30")
    game = taming("@..g", g="HP 50; EFFECT slam", more=[slam])
    wait(game, 2)
    assert game.view.marks
    play(game, opal.Use(0, at(3)), *[opal.Rest()] * 5)
    assert game.view.hp == 100


def test_a_tamed_npc_stays_an_ally_whatever_it_becomes_even_after_a_save():
    game = taming("@..g", g="HP 50; SIDE bugs; ON TURN EVERY 3: BECOME h", h="SIDE bugs")
    game.play(opal.Use(0, at(3)))
    game = reloaded(game)
    wait(game, 9)
    assert [(each.template.name, each.ally) for each in game.view.npcs] == [("h", True)]


@pytest.mark.parametrize("side", ["SIDE bugs", ""])
def test_an_ally_that_becomes_a_boss_can_be_fought(side):
    game = taming("@..g", g="HP 50; ON TURN EVERY 3: BECOME h", h=f"ABIL BOSS; {side}")
    play(game, opal.Use(0, at(3)), *[opal.Rest()] * 5)
    assert [(each.template.name, each.ally) for each in game.view.npcs] == [("h", False)]


def test_an_npc_that_was_never_tamed_takes_the_side_of_its_new_form():
    game = scene("@..g", g="SIDE player; ON TURN: BECOME h", h="SIDE bugs")
    wait(game, 2)
    assert [(each.template.name, each.ally) for each in game.view.npcs] == [("h", False)]
