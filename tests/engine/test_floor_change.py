"""Shafts, and all else that drops someone to the next floor."""

import pytest

import opal
from opal.core.geometry import grid
from opal.engine.actions import Ascend, Descend, Rest, Teleport, Use
from opal.engine.events import Arrived
from tests.support.casting import DUMMY, POST, WAND, effect, hero, status
from tests.support.scenes import (
    DOOR_KEY,
    EAST,
    WEST,
    at,
    entry,
    npc,
    of_kind,
    picture,
    play,
    tiled,
    vault,
    wait,
)

CELLS = """
    ..........
    XXXXXXXXXX
    X<..>%....
    XXXXXXXXXX
    ......0...
    """


def here(game):
    return sorted(each.template.name for each in game.world.floor.npcs.values())


def test_a_shaft_drops_the_player_a_floor_and_hurts():
    game = tiled(">@0")
    events = game.play(EAST)
    (harmed,) = of_kind(events, opal.Harmed)
    assert (harmed.cause, harmed.npc) == ("shaft", None) and 2 <= harmed.damage <= 12
    assert (game.view.depth, game.view.hp) == (2, 100 - harmed.damage)
    assert [each.depth for each in of_kind(events, Arrived)] == [2]


@pytest.mark.parametrize(("step", "hp"), [("FALL", 100), ("FALL 9", 91), ("FALL 50%", 50)])
def test_a_fall_hurts_by_its_amount(step, hp):
    game = tiled(">@!", {"! chute": f"ON ENTER: {step}"})
    game.play(EAST)
    assert (game.view.depth, game.view.hp) == (2, hp)


def test_a_fall_that_kills_names_the_tile():
    game = tiled(">@!", {"! abyss": "ON ENTER: FALL 500"})
    game.play(EAST)
    assert (game.outcome.won, game.outcome.cause) == (False, "abyss")


def test_a_flyer_crosses_a_shaft_and_falls_if_its_flight_ends_there():
    more = [status("aloft", "ABIL FLY"), effect("zap", "DO GIVE 5 aloft")]
    game = tiled(">@0.", more=more, **WAND)
    play(game, Use(0), EAST, EAST, WEST)
    assert game.view.depth == 1
    wait(game, 3)
    assert game.view.depth == 2


def test_nobody_falls_from_the_bottom_floor():
    game = tiled("@0.0g", more=[entry("GAME", "shallow", "FLOORS 1")], g="DAM 0")
    play(game, EAST, Rest())
    assert game.view.depth == len(game.world.floors) == 1 and here(game) == ["g"]


def test_the_player_falls_alone_and_can_climb_back():
    game = tiled("a@0\n>g", a="SIDE player; DAM 0", g="DAM 0")
    game.play(EAST)
    assert here(game) == []
    game.play(Teleport(game.world.floor.terrain.ups[0]))
    game.play(Ascend())
    assert game.view.depth == 1 and here(game) == ["a", "g"]


@pytest.mark.parametrize("ice", ["LASTS 2; THEN shaft", "ON TURN EVERY 2: FALL", "ON STAND: FALL"])
def test_all_who_fall_in_one_turn_of_the_tiles_land_below(ice):
    game = tiled(">@! ab", {"! ice": ice}, under={"a": "!", "b": "!"}, a=POST, b=POST)
    play(game, EAST, Rest(), Rest())
    assert game.view.depth == 2 and here(game) == ["a", "b"]


def test_the_player_pushed_down_a_shaft_in_an_npcs_turn_plays_on_there_and_above():
    shove = effect("shove", "AIM SHOT; COOLDOWN 50; DO DAMAGE 1; DO PUSH 1")
    clock = f"{POST}; EFFECT shove; ON TURN: DAMAGE 1"
    game = tiled("0@.g\n >", more=[shove], g=clock)
    game.play(Rest())
    assert game.view.depth == 2
    play(game, Teleport(game.world.floor.terrain.ups[0]), Ascend())
    before = npc(game, "g").wounds
    wait(game, 3)
    assert npc(game, "g").wounds == before + 3


def test_an_npc_that_falls_is_there_when_the_player_comes_below():
    game = tiled(">@.0g")
    wait(game, 1)
    assert picture(game) == ">@.0." and game.view.kills == 0
    play(game, WEST, Descend())
    assert here(game) == ["g"] and 2 <= npc(game, "g").wounds <= 12


def test_it_lands_on_a_floor_that_the_player_has_been_to_and_only_once():
    more = [effect("zap", "AIM SHOT; DO PUSH 1")]
    game = tiled("@>.g0", more=more, g=DUMMY, **WAND)
    play(game, EAST, Descend(), Ascend(), Use(0, at(3)), Descend(), Ascend(), Descend())
    assert here(game) == ["g"]


@pytest.mark.parametrize("abilities", ["SMART", "FLY"])
def test_a_smart_or_flying_npc_does_not_fall(abilities):
    game = tiled(">@.0g", g=f"ABIL {abilities}")
    wait(game, 4)
    assert here(game) == ["g"]


def test_an_npc_killed_by_its_fall_is_the_players_kill_and_leaves_its_loot_in_reach():
    game = tiled(">@.0Ag", g="HP 1; ABIL PICKUP")
    wait(game, 2)
    assert picture(game) == ">@A0.." and game.view.kills == 1


def test_a_boss_that_falls_can_still_be_killed():
    game = tiled(">@.0b", b="ABIL BOSS")
    play(game, Rest(), WEST, Descend())
    assert [*game.view.bosses.values()] == [npc(game, "b").template] and here(game) == ["b"]


def test_a_collector_does_not_take_a_key_down_a_shaft():
    game = tiled(">@.0Kg", K=DOOR_KEY, g="ABIL PICKUP")
    wait(game, 3)
    assert here(game) == [] and len(game.world.floor.piles) == 1


@pytest.mark.parametrize("seed", range(6))
def test_a_fall_never_ends_in_a_sealed_place(seed):
    cells = vault(CELLS, "DEPTH 2; ALWAYS; FIXED")
    game = tiled(">@0g", more=[cells], seed=str(seed), g="DAM 0")
    play(game, Rest(), EAST)
    (up,) = game.world.floor.terrain.ups
    assert {actor.cell - up for actor in game.world.actors} <= {0, 1, 2, 3} and here(game) == ["g"]


def test_a_fall_lands_on_no_hazard():
    pits = vault("0000000\n0~<.>~0\n0000000", "DEPTH 2; ALWAYS")
    for seed in "abcd":
        game = tiled(">@0", more=[pits], seed=seed)
        game.play(EAST)
        assert game.view.depth == 2 and not game.view.tiles_at(game.view.cell)


def test_one_who_falls_on_every_arrival_gets_a_turn():
    game = tiled(">@0", more=[hero("ON FLOOR: FALL")])
    game.play(EAST)
    assert game.view.turn == 1 and game.view.depth < 10
    assert grid.has(game.world.floor.terrain.standable, game.view.cell)
