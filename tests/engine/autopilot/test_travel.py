"""The goals of explore and travel, and their reasons for stopping."""

from dataclasses import replace

import pytest

from opal.core.geometry import grid
from opal.engine.actions import Drop, Teleport, Use
from opal.engine.autopilot.explore import Explore, ExploreMemory
from opal.engine.autopilot.routes import StopReason
from opal.engine.autopilot.travel import Travel
from opal.engine.game import Game
from opal.engine.model.looks import Looks
from opal.engine.rules.statuses import give
from tests.support.casting import DUMMY, hurt, zapping
from tests.support.scenes import at, carried, entry, npc, picture, scene, tiled, walk
from tests.support.sessions import mapped


def test_explore_fetches_objects_but_not_what_was_dropped():
    game = scene("A.......@.......", pack="B")
    game.play(Drop(0))
    assert walk(game) is StopReason.EXPLORED
    assert carried(game) == ["A"]


def test_explore_visits_an_object_once_with_a_full_pack():
    game = scene("@..A", pack="B" * 10)
    assert (walk(game), walk(game), game.view.turn) == (StopReason.SWAP, StopReason.EXPLORED, 3)


def test_explore_stops_for_an_npc_and_passes_a_known_sleeper():
    game = scene("@" + "." * 30 + "\n" + " " * 9 + "g", g="SPEED 1")
    give(game.world, npc(game, "g"), "asleep", 99)
    assert walk(game) is StopReason.SIGHTED
    assert walk(game) is StopReason.EXPLORED


def test_explore_does_not_start_with_a_foe_in_sight_and_travel_takes_one_step():
    game = scene("....@..g", g="SPEED 1")
    assert (walk(game), game.view.turn) == (StopReason.SIGHTED, 0)
    assert (walk(game, grid.only(at(0))), game.view.turn) == (StopReason.SIGHTED, 1)


def test_a_walk_stops_at_a_wound_or_a_sleeper_in_the_way():
    assert walk(scene("....@g", g="SPEED 30"), grid.only(at(0))) is StopReason.HURT
    game = scene("@.g..", g="SPEED 1")
    npc(game, "g").dormant = True
    assert (walk(game, grid.only(at(4))), game.view.cell) == (StopReason.BLOCKED, at(1))


def test_explore_goes_on_past_an_ally():
    game = scene("@.a" + "." * 12, a="SIDE player")
    assert walk(game) is StopReason.EXPLORED and game.view.is_open(at(14))


@pytest.mark.parametrize(("worn", "after"), [("", "..@g."), ("A", ".@.g.")])
def test_travel_stops_short_of_a_blow(worn, after):
    game = scene("@..g.", worn=worn, A="STRIKE REACH", g=DUMMY)
    assert (walk(game, grid.only(at(4))), picture(game), hurt(game)) == (
        StopReason.BLOCKED,
        after,
        "",
    )


def test_travel_stops_short_of_marked_cells():
    game = zapping("@.....", "AIM SPOT 0; WINDUP 9; DO DAMAGE 5")
    game.play(Use(0, at(3)))
    assert (walk(game, grid.only(at(5))), picture(game)) == (StopReason.MARKED, "..@...")


def test_a_walk_gives_up_on_a_door_that_shuts_again_at_once():
    door = "BLOCKS WALK SIGHT; ON BUMP: BECOME gap"
    own = {"! spring door": door, "? gap": "LASTS 1; THEN spring door"}
    game = tiled("@!...", own)
    assert (walk(game), game.view.turn) == (StopReason.STUCK, 10)


def test_a_walk_gives_up_on_going_round_in_a_circle():
    game = mapped(scene("@....."))
    travel, moves = Travel(grid.only(at(5))), 0
    while not isinstance(move := travel.advance(game.view), StopReason):
        game.play(move if game.view.cell < at(3) else Teleport(at(0)))
        moves += 1
    assert (move, moves) == (StopReason.STUCK, 40)


@pytest.mark.parametrize(
    ("fields", "looks", "is_fetched"),
    [
        ("DAM 1", "", False),
        ("DAM 1; PLUS 1d3 DAM", "", True),
        ("DAM 1; SOAK 1", "", True),
        ("DAM 1", "LOOKS WEAPON odd blade, old blade", True),
    ],
)
def test_explore_fetches_weaker_gear_only_if_it_may_yet_be_better(fields, looks, is_fetched):
    game = scene("@..A", worn="B", A=fields, B="DAM 5", more=[entry("GAME", "armoury", looks)])
    player = game.world.player
    player.kit = replace(player.kit, looks=Looks.deal(game.world.content, "scene"))
    game = Game.of(game.world)
    walk(game)
    assert bool(carried(game)) == is_fetched


def test_explore_remembers_a_calm_npc_in_its_way_from_one_walk_to_the_next():
    drawing = """
        @#######gA#################
        #                         #
        ###########################
        """
    game, memory = mapped(scene(drawing, g="ABIL CALM STILL")), ExploreMemory()
    for _ in range(120):  # Each walk is cut short after a step.
        if isinstance(step := Explore(memory).advance(game.view), StopReason):
            break
        game.play(step)
    assert step is StopReason.EXPLORED and game.view.kit.find("A")
