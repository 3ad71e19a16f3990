"""A status of n turns acts n times, whenever it is given."""

import pytest

import opal
from tests.support.scenes import EAST, WEST, entry, npc, of_kind, play, scene, tiled, wait

SORE = entry("STATUS", "sore", "ON TURN: DAMAGE 1")
STUCK = entry("STATUS", "stuck", "STOPS MOVE")
MIGHTY = entry("STATUS", "mighty", "DAM 1000")
turns = pytest.mark.parametrize("n", [1, 3])


def given(way, step, status):
    """Returns a game in which the player has just been given a status, in one of many ways."""
    more = [status, entry("EFFECT", "dose", f"DO {step}")]
    ring, foe, own = "", "DAM 0; HP 100000; ABIL STILL", {}
    command = opal.Rest()
    if way == "flask":
        command = opal.Use(0)
    elif way == "tile":
        own, command = {"! patch": f"ON ENTER ONCE: {step}"}, WEST
    elif way == "foe":
        foe += f"; SPEED 11; ON HIT ONCE: {step}"
    else:
        ring = f"HIT 100; ON {way} ONCE: SELF {step}"
        command = {"TURN": opal.Rest(), "MOVE": WEST, "HIT": EAST}[way]
    game = tiled(
        "...!@g" if own else "....@g",
        own,
        pack="A",
        worn="B",
        A="TYPE FLASK; EFFECT dose",
        B=f"TYPE RING; {ring or 'HIT 100'}",
        g=foe,
        more=more,
    )
    game.play(command)
    return game


ways = pytest.mark.parametrize("way", ["TURN", "MOVE", "HIT", "flask", "tile", "foe"])


@turns
@ways
def test_a_status_takes_its_own_turn_n_times(way, n):
    game = given(way, f"GIVE {n} sore", SORE)
    wait(game, 6)
    assert game.view.hp == 100 - n


@turns
@ways
def test_a_status_stops_n_moves(way, n):
    game = given(way, f"GIVE {n} stuck", STUCK)
    stopped = 0
    while of_kind(game.play(WEST), opal.Refused):
        stopped += 1
        game.play(opal.Rest())
    assert stopped == n


@turns
@pytest.mark.parametrize("way", ["TURN", "HIT", "flask", "foe"])
def test_a_status_strengthens_n_blows(way, n):
    game = given(way, f"GIVE {n} mighty", MIGHTY)
    play(game, *[EAST] * 6)
    assert npc(game, "g").wounds // 1000 == n


@turns
def test_an_npc_that_gives_itself_a_status_has_it_n_times(n):
    game = scene("@.g", g=f"ABIL STILL; ON TURN ONCE: GIVE {n} sore", more=[SORE])
    wait(game, 9)
    assert npc(game, "g").wounds == n


def test_a_status_that_is_renewed_each_turn_acts_on_every_turn():
    game = scene("@.", worn="B", B="TYPE RING; ON TURN: GIVE 1 sore", more=[SORE])
    wait(game, 6)
    assert game.view.hp == 95


@turns
def test_haste_shortens_n_turns(n):
    quick = entry("STATUS", "quick", "SPEED 1000%")
    more = [quick, entry("EFFECT", "dose", f"DO GIVE {n} quick")]
    game = scene("@.", pack="A", A="TYPE FLASK; EFFECT dose", more=more)
    play(game, opal.Use(0), *[opal.Rest()] * 4)
    assert game.world.floor.scheduler.now == 11 * n + 101 * (5 - n)


@turns
@ways
def test_each_part_of_a_status_acts_n_times(way, n):
    web = entry("STATUS", "web", "STOPS MOVE; ON TURN: DAMAGE 1")
    game, stopped = given(way, f"GIVE {n} web", web), 0
    while of_kind(game.play(WEST), opal.Refused):
        stopped += 1
        game.play(opal.Rest())
    assert (stopped, game.view.hp) == (n, 100 - n)


@turns
def test_speed_waits_for_the_other_parts_of_its_status(n):
    rage = entry("STATUS", "rage", "SPEED 1000%; DAM 1000")
    game = given("flask", f"GIVE {n} rage", rage)
    play(game, *[EAST] * 4)
    assert npc(game, "g").wounds // 1000 == n
    assert game.world.floor.scheduler.now == 11 * n + 101 * (5 - n)
