"""MOVES 4: no diagonal step or blow, for anyone."""

from itertools import pairwise

import pytest

from opal.core.geometry import grid
from opal.core.geometry.grid import CARDINALS, Direction
from opal.engine.actions import Close, Descend, Move, Use
from opal.engine.autopilot.auto_fight import AutoFight
from opal.engine.autopilot.routes import StopReason
from opal.engine.autopilot.travel import Run
from opal.engine.events import Reason, Refused
from opal.engine.tiles.placement import place_tile
from tests.support.scenes import EAST, WEST, at, entry, npc, play, tile_cells, tiled, wait, walk

FOUR_WAYS = entry("GAME", "squares", "MOVES 4")
ROOM = """
    .....
    .g...
    ..@..
    .....
    .....
"""


def four_way(drawing, *more, **entries):
    return tiled(drawing, more=[FOUR_WAYS, *more], **entries)


def steps_of(actor, game, commands):
    cells = [actor.cell]
    for command in commands:
        play(game, command) if command else wait(game, 1)
        cells.append(actor.cell)
    return {end - start for start, end in pairwise(cells)} - {0}


STRAIGHT = {direction.delta for direction in CARDINALS}


def test_a_diagonal_step_or_blow_is_refused_and_is_not_listed():
    game = four_way(ROOM)
    for way in (Direction.NORTHWEST, Direction.SOUTHEAST):
        assert game.play(Move(way)) == [Refused(Reason.DIAGONAL)]
    listed = [each.direction for each in game.view.legal_commands() if isinstance(each, Move)]
    assert tuple(listed) == CARDINALS


def test_a_door_is_not_closed_across_a_corner():
    game = four_way("@.\n.'")
    assert game.play(Close(Direction.SOUTHEAST)) == [Refused(Reason.DIAGONAL)]
    assert not any(isinstance(each, Close) for each in game.view.legal_commands())


@pytest.mark.parametrize("abilities", ["TELE", "SMART"])
def test_an_npc_at_a_corner_steps_beside_the_player_before_it_strikes(abilities):
    game = four_way(ROOM, g=f"ABIL {abilities}")
    wait(game, 1)
    assert game.view.hp == 100 and npc(game, "g").cell in (at(2, 1), at(1, 2))
    wait(game, 1)
    assert game.view.hp == 99


@pytest.mark.parametrize("abilities", ["ERRATIC", "SKIRMISH", "PASS TELE", "TUNNEL SMART TELE"])
def test_no_npc_moves_diagonally(abilities):
    game = four_way("g....\n.....\n.....\n....@", g=f"ABIL {abilities}")
    assert set() < steps_of(npc(game, "g"), game, [None] * 30) <= STRAIGHT


def test_a_smart_npc_goes_round_a_gap_between_corners():
    game = four_way("..g\n. . \n.. @\n ...", g="ABIL SMART TELE")
    assert steps_of(npc(game, "g"), game, [None] * 9) <= STRAIGHT
    assert game.view.hp == 99


def test_a_player_stumbles_only_straight():
    dizzy = entry("STATUS", "dizzy", "ABIL ERRATIC")
    game = four_way(ROOM.replace("g", "."), dizzy, worn="A", A="GRANT dizzy")
    assert steps_of(game.world.player, game, [EAST, WEST] * 30) == STRAIGHT


def test_a_sweep_spares_the_corners():
    game = four_way("ab\n.@c", worn="A", A="DAM 5; STRIKE SWEEP", a="ABIL STILL")
    play(game, EAST)
    assert [npc(game, letter).wounds > 0 for letter in "abc"] == [False, True, True]


def test_a_touch_does_not_reach_a_corner_but_a_shot_does():
    effects = [entry("EFFECT", aim, f"AIM {aim}; DO DAMAGE 5") for aim in ("TOUCH", "SHOT")]
    wands = {"A": "TYPE WAND; EFFECT TOUCH", "B": "TYPE WAND; EFFECT SHOT"}
    game = four_way(ROOM, *effects, pack="AB", **wands)
    assert game.play(Use(0, at(1, 1))) == [Refused(Reason.OUT_OF_RANGE)]
    play(game, Use(1, at(1, 1)))
    assert npc(game, "g").wounds == 5


def test_an_npc_does_not_touch_from_a_corner():
    sting = entry("EFFECT", "sting", "AIM TOUCH; COOLDOWN 1; DO DAMAGE 5")
    game = four_way(ROOM, sting, g="ABIL STILL; EFFECT sting")
    wait(game, 5)
    assert game.view.hp == 100


def test_only_foes_straight_beside_the_stairs_follow():
    game = four_way("ab\n.@")
    game.world.floor.terrain.downs = (game.view.cell,)
    play(game, Descend())
    assert [each.template.name for each in game.world.floor.npcs.values()] == ["b"]


def test_a_barrier_leaves_a_gap_that_straight_steps_can_pass():
    game = four_way("@..\n...\n..>")
    place_tile(
        game.world, game.world.content.tile["grate"], grid.set_of([at(2), at(1, 1), at(0, 2)])
    )
    assert len(tile_cells(game, "grate")) == 2


def test_travel_takes_straight_steps_and_finds_no_way_between_corners():
    game = four_way("@..\n...\n...\n   .")
    assert walk(game, grid.only(at(2, 2))) is StopReason.ARRIVED and game.view.turn == 4
    assert walk(game, grid.only(at(3, 3))) is StopReason.NO_WAY
    assert walk(game) is StopReason.EXPLORED


def test_a_run_follows_a_corridor_round_its_bends():
    game, run = four_way("@##\n  ##\n   ###"), Run(Direction.EAST)
    while isinstance(move := run.advance(game.view), Move):
        play(game, move)
    assert (game.view.cell, game.view.turn) == (at(5, 2), 7)


def test_auto_fight_steps_beside_a_foe_and_then_strikes():
    game = four_way(ROOM, g="ABIL STILL", worn="A", A="DAM 5")
    for _ in range(2):
        play(game, AutoFight().approach(game.view).move)
    assert game.view.cell in (at(2, 1), at(1, 2)) and npc(game, "g").wounds
