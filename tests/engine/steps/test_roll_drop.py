"""Tiles that ROLL, and objects that DROP makes."""

import pytest

from tests.support.casting import POST
from tests.support.scenes import (
    EAST,
    WEST,
    carried,
    entry,
    npc,
    picture,
    play,
    scene,
    tiled,
)

TUB = entry("TILE", "tub", "SYMB u; BLOCKS WALK; ON BUMP: ROLL 30")


@pytest.mark.parametrize(
    ("before", "after", "wounds"),
    [("<@u...g.", "<@...ug.", 30), ("<@ug.", "<@ug.", 30), ("<@u... g", "<@...u g", 0)],
)
def test_a_shoved_tile_rolls_on_until_something_stops_it(before, after, wounds):
    game = scene(before, tiles={"u": "tub"}, more=[TUB], g=POST)
    game.play(EAST)
    assert (picture(game), npc(game, "g").wounds) == (after, wounds)


def test_a_tile_that_would_stop_in_the_only_way_stops_short_of_it():
    drawing = "<@u..##g>\n....."
    game = scene(drawing, tiles={"u": "tub"}, more=[TUB], g=POST)
    game.play(EAST)
    assert picture(game) == "<@..u##g>\n....." and npc(game, "g").wounds == 30


def test_steps_after_a_roll_find_the_tile_where_it_has_stopped():
    stone = (
        "BLOCKS WALK; ON BUMP: ROLL 3; ON BUMP IF hasted: ROLL 4; ON BUMP EVERY 1: BECOME rubble"
    )
    game = tiled("@!..g", {"! stone": stone}, worn="A", A="GRANT hasted", g="SPEED 1")
    play(game, EAST)
    assert (picture(game), npc(game, "g").wounds) == ("@..:g", 7)


def test_a_tile_drops_an_object_of_a_type_into_the_hands_of_whoever_works_it():
    seam = entry("TILE", "seam", "SYMB *; BLOCKS WALK; ON BUMP: DROP GEM; ON BUMP: BECOME NOTHING")
    gems = {"A": "TYPE GEM", "B": "TYPE GEM; DEPTH 5-", "C": "TYPE FOOD"}
    game = scene("*@*", tiles={"*": "seam"}, more=[seam], **gems)
    play(game, EAST, WEST)
    assert carried(game) == ["A", "A"]


def test_what_drops_at_the_feet_of_the_player_is_picked_up():
    game = scene("@..", worn="B", B="TYPE RING; ON MOVE ONCE: DROP A", A="TYPE FLASK")
    game.play(EAST)
    assert carried(game) == ["A"] and not game.view.underfoot
