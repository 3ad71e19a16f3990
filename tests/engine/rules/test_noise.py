"""In a game with NOISE, a sleeper wakes by a rule that the player can plan round."""

import pytest

from opal.core.geometry import grid
from opal.engine.rules import statuses
from tests.support.casting import POST, SURE
from tests.support.scenes import EAST, WEST, at, entry, npc, play, scene, wait
from tests.support.sessions import Seat

GAME = entry("GAME", "hush", "NOISE 2")


def asleep(drawing, **settings):
    game = scene(drawing, more=[GAME, SURE], z=POST, **settings)
    npc(game, "z").dormant = True
    return game


def steps_until_it_wakes(game):
    for steps in range(1, 9):
        game.play(EAST)
        if not npc(game, "z").asleep:
            return steps
    return None


@pytest.mark.parametrize(
    ("gear", "steps"),
    [
        ("", 6),
        ("NOISE 2", 4),
        ("NOISE -2", 8),  # Only the blow does.
        ("TYPE LIGHT; ATTR 5", 3),
    ],
)
def test_steps_and_light_wake_from_a_set_distance(gear, steps):
    assert steps_until_it_wakes(asleep("@.......z", worn="A", A=gear)) == steps


def test_resting_is_silent():
    game = asleep("@z")
    wait(game, 50)
    assert npc(game, "z").asleep


@pytest.mark.parametrize(("drawing", "wakes"), [("g@....z", True), ("g@.....z", False)])
def test_a_fight_carries_three_steps_further(drawing, wakes):
    game = asleep(drawing)
    game.play(WEST)
    assert npc(game, "z").asleep != wakes


@pytest.mark.parametrize("between", ["+", " "])
def test_a_shut_door_or_rock_stops_both_sound_and_light(between):
    game = asleep(f"@.{between}z", tiles={"+": "closed door"}, worn="A", A="TYPE LIGHT; ATTR 5")
    play(game, EAST, WEST)
    assert npc(game, "z").asleep


def test_a_blow_on_a_sleeper_sets_off_what_waits_for_one():
    game = asleep("@.z", worn="A", A="NOISE -2; ON HIT IF TARGET asleep: DAMAGE 40")
    play(game, EAST, EAST)
    assert npc(game, "z").wounds > 40


def test_the_view_and_the_screen_give_the_rule():
    game = asleep("@...z")
    assert grid.members(game.view.waking_cells(game.view.npcs[0])) == [at(2), at(3), at(4)]
    seat = Seat(game).press("L", "Tab")
    assert "A step in the highlighted cells wakes it." in seat.prose
    rule = "It wakes at your step within 2 cells or a fight within 5 cells."
    assert rule in seat.press("Enter").prose


def test_a_step_does_not_wake_one_that_was_put_to_sleep():
    game = asleep("@..z")
    statuses.give(game.world, npc(game, "z"), "asleep", 9)
    play(game, EAST)
    assert npc(game, "z").asleep
