"""The questions before a dangerous move, and before closing a door."""

import pytest

from tests.support.scenes import entry, picture, scene
from tests.support.sessions import Seat

DOORS = {"'": "open door", "+": "closed door", "9": "locked door", "%": "grate"}


def spikes(fields, drawing="@^.", more=(), **entries):
    made = [entry("TILE", "spikes", f"SYMB ^; {fields}"), *more]
    return Seat(scene(drawing, tiles={"^": "spikes"}, more=made, **entries))


@pytest.mark.parametrize(
    ("fields", "question"),
    [
        ("ON ENTER: DAMAGE 25", "That step into the spikes could cost you 25 HP."),
        ("ON ENTER: DAMAGE 24", None),
        ("COST 3; ON STAND: DAMAGE 9", "could cost you 27 HP"),
        ("ON ENTER 10%: DAMAGE 1d30", "could cost you 30 HP"),
        ("ON STAND: DAMAGE 100%", "could kill you."),
        ("ON ENTER: GIVE 10 bleeding", "could cost you 30 HP"),
        ("ON ENTER: FALL", "could drop you to the next floor."),
        ("BLOCKS WALK; ON BUMP: DAMAGE 40", "could cost you 40 HP"),
    ],
)
def test_a_step_that_could_cost_a_quarter_or_be_a_fall_asks_first(fields, question):
    seat = spikes(fields, more=[entry("STATUS", "bleeding", "ON TURN: DAMAGE 3")]).press("l")
    assert seat.game.view.turn == (question is None)
    assert question is None or question in seat.prose


@pytest.mark.parametrize(
    ("key", "goes"), [("y", 1), ("Enter", 0), ("Escape", 0), ("l", 0), ("n", 0)]
)
def test_only_a_yes_takes_the_step(key, goes):
    seat = spikes("ON ENTER: DAMAGE 30").press("l", key)
    assert (seat.game.view.hp, seat.game.view.turn) == (100 - 30 * goes, goes)


def test_holding_down_y_to_walk_is_no_yes():
    seat = spikes("ON ENTER: DAMAGE 30", "^.\n.@").press("yyy")
    assert seat.game.view.turn == 0 and "Y takes it" in seat.prose
    assert seat.press("Y").game.view.hp == 70


def test_one_who_is_immune_or_only_attacks_is_not_asked():
    immune = spikes("ON ENTER: DAMAGE 50 rust", worn="A", A="RESIST rust")
    attacking = spikes("ON ENTER: DAMAGE 50", "@g", under={"g": "^"})
    assert immune.press("l").game.view.turn == attacking.press("l").game.view.turn == 1


def test_c_closes_the_one_open_door_and_asks_when_there_are_two():
    seat = Seat(scene("'@'", tiles=DOORS)).press("c")
    assert "Close which?" in seat.prose
    assert picture(seat.press("l").game) == "'@+"
    assert picture(seat.press("c").game) == "+@+"
    assert "There is nothing beside you to close." in seat.press("c").prose
