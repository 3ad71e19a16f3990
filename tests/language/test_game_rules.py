"""The GAME's own rules. MOVES, LAYOUT and LIT are tested with the geometry and the generator."""

import pytest

import opal
from opal import Ascend, Choose, Drop, PickUp, Reason
from opal.core.geometry import grid
from tests.support.casting import (
    DUMMY,
    counter,
    effect,
    hero,
    refusal,
    rules,
    said,
    status,
    zap,
    zapping,
)
from tests.support.scenes import (
    EAST,
    at,
    carried,
    content_of,
    entry,
    go_down,
    npc_entry,
    play,
    scene,
    started,
    wait,
    world_file,
)
from tests.support.sessions import Seat

# ON, and the event START


@pytest.mark.parametrize("name", ["tall", "short"])
def test_every_player_bears_the_games_triggers_besides_their_own(name):
    players = [entry("PLAYER", each, f"ON TURN: SAY {each}") for each in ("tall", "short")]
    game = started("@.", *players, counter(), rules="ON TURN: ADD 1 mana", character=name)
    assert said(wait(game, 2)) == [name, name] and game.view.counters["mana"] == 2


def test_no_npc_bears_them():
    game = scene("@.g", g="ABIL STILL", more=[rules("ON TURN: DAMAGE 1")])
    wait(game, 3)
    assert (game.view.hp, game.view.npcs[0].hp) == (97, 100)


def test_start_fires_once_before_the_first_command():
    game = started("@>", hero("ON START: SAY own"), counter(), rules="ON START: ADD 3 mana")
    assert said(game.opening) == ["own"] and game.view.counters["mana"] == 3
    assert said([*wait(game, 2), *go_down(game)]) == [] and game.view.counters["mana"] == 3


def test_a_game_can_start_with_a_choice():
    gifts = effect("might", "DO ADD 1 MAXHP"), effect("vigour", "DO ADD 20 MAXHP")
    game = started("@g", *gifts, hero("HP 50"), npc_entry(), rules="ON START: CHOOSE might, vigour")
    assert game.view.legal_commands() == [Choose(0), Choose(1)]
    game.play(Choose(1))
    assert (game.view.hp, game.view.turn) == (70, 0)


def test_start_fires_once_for_an_npc_that_a_floor_is_made_with():
    game = started("@.g", npc_entry("g", f"{DUMMY}; ON START: ADD 5 MAXHP"))
    assert game.view.npcs[0].max_hp == 105
    wait(game, 20)
    assert game.view.npcs[0].max_hp == 105


def test_start_fires_for_the_npcs_of_a_later_floor_and_not_again_on_coming_back():
    game = started("@>", npc_entry("g", f"{DUMMY}; DEPTH 2; ON START: ADD 5 MAXHP"), npcs=3)
    go_down(game)
    game.play(Ascend())
    go_down(game)
    assert [each.max_hp for each in game.world.floor.npcs.values()] == [105] * 3


@pytest.mark.parametrize("verb", ["SUMMON", "SPAWN"])
def test_start_fires_for_an_npc_that_comes_later(verb):
    game = zapping("@" + "." * 20, f"DO {verb} 1 g", g=f"{DUMMY}; ON START: ADD 5 MAXHP")
    zap(game)
    assert [each.max_hp for each in game.world.floor.npcs.values()] == [105]


def test_on_a_status_start_fires_when_it_begins():
    game = zapping("@.", "DO GIVE 3 keen", [status("keen", "ON START: SAY now")])
    assert [said(zap(game)), said(zap(game))] == [["now"], []]
    wait(game, 9)
    assert said(zap(game)) == ["now"]


# SLOTS


@pytest.mark.parametrize(("fields", "count"), [("", 10), ("SLOTS 1", 1), ("SLOTS 26", 26)])
def test_slots_is_the_number_of_places_in_the_pack(fields, count):
    game = scene("@" + "A" * 27, more=[rules(fields)])
    play(game, *[EAST] * 27)
    assert len(game.view.kit.pack) == len(carried(game)) == count
    assert refusal(game, PickUp()) is Reason.PACK_FULL
    assert Drop(count - 1) in game.view.legal_commands()
    assert refusal(game, Drop(count)) is Reason.EMPTY_SLOT


def test_a_player_can_start_with_as_many():
    axe = entry("OBJ", "axe", "TYPE WEAPON")
    game = started("@.", axe, hero(f"CARRY {', '.join(['axe'] * 12)}"), rules="SLOTS 12")
    assert len(carried(game)) == 12


def test_past_ten_they_are_chosen_by_letter():
    seat = Seat(scene(pack="A" * 11 + "B", more=[rules("SLOTS 12")])).press("dl")
    assert carried(seat.game) == ["A"] * 11


# KILLHEAL


@pytest.mark.parametrize(
    ("fields", "healed"), [("", 5), ("KILLHEAL 0%", 0), ("KILLHEAL 20%", 2), ("KILLHEAL 100%", 10)]
)
def test_killheal_is_the_share_of_a_killing_blow_that_heals(fields, healed):
    game = scene("@g", g="HP 10", more=[hero(), rules(fields)])
    game.world.player.wounds = 50
    play(game, EAST)
    assert game.view.hp == 50 + healed


# STAIRS


def test_by_default_stairs_go_both_ways():
    game = scene("@>", more=[rules("")])
    go_down(game)
    game.play(Ascend())
    assert game.view.depth == 1


def test_with_stairs_down_there_is_no_going_up():
    game = scene("@>", more=[rules("STAIRS DOWN")])
    go_down(game)
    assert game.view.depth == 2 and refusal(game, Ascend()) is Reason.ONE_WAY
    assert game.view.stairs_up == []


def test_until_the_player_has_a_prize():
    game = scene("@P>", P="TYPE PRIZE", more=[rules("STAIRS DOWN")])
    play(game, EAST, PickUp())
    go_down(game)
    game.play(Ascend())
    assert game.view.depth == 1


# SIGHT on PLAYER, and DOORS of several kinds


@pytest.mark.parametrize(("fields", "cells"), [("", 5), ("SIGHT 1", 1), ("SIGHT 8", 8)])
def test_sight_is_how_far_a_player_sees_with_no_light(fields, cells):
    view = scene("@" + "." * 12, more=[hero(fields)]).view
    assert [grid.has(view.in_sight, at(x)) for x in (cells, cells + 1)] == [True, False]


def test_doors_of_several_kinds_each_get_their_share_of_the_doorways():
    arches = [entry("TILE", name, "SYMB ?") for name in ("arch", "lintel")]
    made = content_of(world_file(*arches, entry("REGION", "hall", "DOORS 70% arch, 20% lintel")))
    tiles = [opal.Game(made, seed, 0, 0).world.floor.terrain.tiles for seed in range(8)]
    arch, lintel = (sum(grid.size(each.named(n)) for each in tiles) for n in ("arch", "lintel"))
    assert 2 * lintel < arch < 7 * lintel
