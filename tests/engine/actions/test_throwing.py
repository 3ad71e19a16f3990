"""Throwing an object: whom it hits, and where it lands."""

import pytest

import opal
from opal.engine.events import Attacked, Reason, Refused
from tests.support.casting import POST, SURE
from tests.support.scenes import at, carried, entry, npc, of_kind, picture, scene
from tests.support.sessions import Seat

ACID = entry("EFFECT", "acid", "DO DAMAGE 7")


def thrown(drawing, x, fields, more=(), **settings):
    game = scene(drawing, pack="A", A=fields, more=[SURE, ACID, *more], g=POST, h=POST, **settings)
    return game, game.play(opal.Throw(0, at(x)))


def test_a_weapon_strikes_the_first_in_its_way_for_its_own_damage_and_falls_there():
    game, events = thrown("@.g.h", 4, "DAM 9; ON HIT: PUSH 1", worn="B", B="TYPE RING; DAM 50")
    assert [event.damage for event in of_kind(events, Attacked)] == [9]
    assert picture(game) == "@.Agh" and carried(game) == []


@pytest.mark.parametrize(("drawing", "after"), [("@... .", "@..A ."), ("@..+..", "@.A+..")])
def test_what_meets_a_wall_falls_before_it(drawing, after):
    assert picture(thrown(drawing, 5, "", tiles={"+": "closed door"})[0]) == after


def test_what_is_thrown_down_a_shaft_lands_where_it_can_be_fetched():
    assert picture(thrown("@.0.", 2, "", tiles={"0": "shaft"})[0]) == "@A0."


def test_a_flask_splashes_all_within_a_cell_and_is_gone():
    game, _ = thrown("@..gh.i", 3, "TYPE FLASK; EFFECT acid", i=POST)
    assert [npc(game, letter).wounds for letter in "ghi"] == [7, 7, 0]
    assert picture(game) == "@..gh.i" and carried(game) == [] and game.view.hp == 100


def test_a_flask_thrown_too_near_splashes_its_thrower():
    assert thrown("@g", 1, "TYPE FLASK; EFFECT acid")[0].view.hp == 93


def test_one_of_a_stack_goes_and_one_piece_of_a_bundle():
    game = scene("@..", pack="AAB", A="TYPE FOOD", B="TYPE AMMUNITION; ATTR 5")
    game.play(opal.Throw(0, at(2)))
    game.play(opal.Throw(1, at(1)))
    assert carried(game) == ["A", "B"] and game.view.kit.pack[1][0].attribute == 4
    assert picture(game) == "@.A"


def test_an_object_with_steps_of_its_own_takes_them_where_it_lands_and_is_gone():
    game, _ = thrown("@...", 2, "TYPE LIGHT; ON THROW: PLACE fire")
    assert picture(game) == "@.^." and carried(game) == []


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (opal.Throw(0, at(8)), Reason.OUT_OF_RANGE),
        (opal.Throw(0, at(0)), Reason.NO_TARGET),
        (opal.Throw(1, at(1)), Reason.EMPTY_SLOT),
    ],
)
def test_a_throw_that_cannot_be_made_costs_nothing(command, reason):
    game = scene("@........", pack="A")
    assert game.play(command) == [Refused(reason)] and carried(game) == ["A"]


def test_what_a_lock_needs_is_not_thrown_away_for_good():
    lock = entry("TILE", "slot", "SYMB =; BLOCKS WALK; NEEDS A; ON BUMP: BECOME NOTHING")
    assert thrown("@..", 2, "ON THROW: NOISE 3", [lock])[1] == [Refused(Reason.NEEDED)]


def test_the_key_asks_what_and_where_and_warns_of_the_splash():
    game = scene("@g", pack="A", A="NAME jar; TYPE FLASK; EFFECT acid", more=[ACID], g=POST)
    seat = Seat(game).press("T0")
    assert "It would touch you too!" in seat.prose
    assert "You throw the jar." in seat.press("T").prose and npc(game, "g").wounds == 7
