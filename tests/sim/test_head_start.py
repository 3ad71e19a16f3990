"""The bot plays a debug game down to a floor."""

import pytest

import opal
from opal.core.errors import OpalError
from opal.sim.head_start import head_start
from tests.support.scenes import content_of, entry, npc_entry, object_entry, world_file


def cellar(rules="", *more):
    game = entry("GAME", "cellar", f"FLOORS 3; NPCS 0; GROWTH 0; OBJECTS 2; {rules}")
    region = entry("REGION", "hall", "LAYOUT GALLERIES; AREA 150")
    return opal.Game(
        content_of(world_file(game, region, npc_entry(), object_entry("A", "DAM 9"), *more)), 1
    )


def test_the_player_arrives_with_what_the_bot_has_found():
    game, revivals, lifts = head_start(cellar(), 2)
    assert (game.view.depth, revivals, lifts) == (2, 0, 0) and game.view.cell in game.view.stairs_up
    assert [item.name for item in game.view.kit.equipped()] == ["A"]


@pytest.mark.parametrize(
    "rules", ["ON TURN: DAMAGE 9999", "ON TURN: LOSE too slow", "ON MOVE: WIN"]
)
def test_a_bot_whose_game_always_ends_is_still_brought_there(rules):
    game, _, lifts = head_start(cellar(rules), 3)
    assert (game.view.depth, game.outcome, lifts) == (3, None, 2)


def test_a_floor_that_nobody_can_come_to_is_an_error():
    with pytest.raises(OpalError, match="the deepest is 3"):
        head_start(cellar(), 4)
    with pytest.raises(OpalError, match="past floor 1"):
        head_start(cellar("ON ARRIVE: LOSE the stairs give way"), 2)
