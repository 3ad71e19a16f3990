"""Looking at NPCs, tiles and bare cells."""

import pytest

from tests.support.scenes import entry, scene
from tests.support.sessions import Seat

STRAW = entry("TILE", "straw", 'SYMB "; ON fire: BECOME fire')


def test_look_explains_an_npc():
    seat = Seat(scene("@.g", g="RESIST fire 50%; ON DEATH: SUMMON 1d3 wasp", wasp="SYMB w"))
    shown = seat.press("L", "Enter").prose
    assert "It takes half fire damage. When it dies, 1 to 3 wasps appear." in shown


def test_inspecting_an_npc_gives_the_odds():
    seat = Seat(scene("@.g", g="HP 9; DAM 10+1d10; SPEED 5; ABIL TUNNEL")).press("L", "Enter")
    for fact in (
        "HP 9/9",
        "slower than you: 1 move to your 2.0",
        "It tunnels through rock.",
        "You hit 90% of the time, for 1-4. Killing it takes 4 blows on average, or 10 at worst.",
        "It hits 100% of the time, for 11-20. Killing you takes 7 blows on average, or 5 at worst.",
    ):
        assert fact in seat.prose


def test_looking_explains_a_tile_and_what_would_set_it_off():
    seat = Seat(scene("@;", tiles={";": "straw"}, more=[STRAW])).press("L", "Tab")
    assert seat.row(0).startswith("Look: straw.")
    seat.press("Enter")
    assert "When fire touches it, it turns into fire." in seat.prose
    assert "Each turn that you are in it, you take 2 to 8 fire damage." in seat.prose


def test_looking_at_an_npc_tells_what_it_stands_in():
    seat = Seat(scene("@g", tiles={"~": "shallow water"}, under={"g": "~"})).press("L", "l")
    assert "g (HP 100/100), in shallow water." in seat.row(0)
    assert "A step onto it takes twice as long." in seat.press("Enter").prose


@pytest.mark.parametrize(
    ("moves", "words"), [("l", "The floor is bare."), ("k", "It can be dug"), ("kk", "not seen")]
)
def test_any_cell_can_be_looked_at(moves, words):
    assert words in Seat(scene("@.")).press("L", moves, "Enter").prose


def test_an_npc_that_cannot_attack_is_given_no_odds_of_hitting():
    meek = entry("STATUS", "meek", "STOPS ATTACK")
    game = scene("@.g", g="ABIL STILL; ON TURN: GIVE 9 meek", more=[meek])
    shown = Seat(game).press(".", "L", "Enter").text
    assert "it can't hit back" in shown and "It hits" not in shown
