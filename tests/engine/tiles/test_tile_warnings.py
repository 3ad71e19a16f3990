"""The player is warned of a harmful tile, and routes avoid it, before it hurts."""

import pytest

import opal
from opal.engine.events import Noticed
from tests.support.scenes import EAST, WEST, entry, of_kind, play, scene, tiled
from tests.support.sessions import Seat


def test_the_first_sight_of_a_kind_of_tile_says_what_it_does_once():
    moss = "BEGIN TILE\nNAME moss\nSYMB m\nDESC\nIt is slippery.\n\nIt is also old.\n.\nEND\n"
    game = scene("@.....m.m", tiles={"m": "moss"}, more=[moss])
    assert Seat(game).press("l").row(0) == "Moss: It is slippery."
    assert not of_kind(play(game, EAST, EAST, WEST, WEST, WEST, EAST), Noticed)


GAS = entry("TILE", "gas", "SYMB g; LAYER AIR; ON flame: DAMAGE 60; ON flame: BECOME NOTHING")


@pytest.mark.parametrize(("lamp", "shuns"), [("ON TURN: DAMAGE 0 flame", True), ("", False)])
def test_gas_is_harm_only_to_one_who_would_light_it(lamp, shuns):
    spark = entry("EFFECT", "spark", "DO DAMAGE 0 flame")
    game = scene("@g.......", tiles={"g": "gas"}, more=[GAS, spark], worn="A", A=lamp)
    assert (opal.explore(game.view) is None) == shuns
    assert ("could cost you 60 HP" in Seat(game).press("l").prose) == shuns


def test_a_tile_that_is_about_to_become_harm_is_shunned_already():
    crack = entry("TILE", "crack", "SYMB v; LASTS 4; THEN fire")
    assert opal.explore(scene("@v.......", tiles={"v": "crack"}, more=[crack]).view) is None


def test_a_tile_that_a_map_has_shown_is_still_introduced_at_first_sight():
    rows = ["." * 30] * 7 + ["......@..........!............"] + ["." * 30] * 7
    game = tiled(
        "\n".join(rows), {"! trap": "ON ENTER: DAMAGE 5"}, pack="A", A="TYPE SCROLL; EFFECT MAP"
    )
    events = game.play(opal.Use(0)) + [event for _ in range(8) for event in game.play(EAST)]
    assert [event.tile.name for event in events if isinstance(event, Noticed)] == ["trap"]
