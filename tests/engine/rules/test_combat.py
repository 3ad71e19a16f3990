"""Speed, the chance to hit, and the damage of a blow."""

import pytest

from opal.engine.actions import Rest
from opal.engine.events import Attacked, Hurt, Reason, Refused
from opal.engine.game import Game
from opal.engine.knowledge.combat_odds import combat_odds
from opal.engine.rules.combat import hit_chance
from tests.support.scenes import EAST, WEST, content, of_kind, play, scene, wait

PUNCHBAG = "HP 1000000; DAM 0"


def test_the_player_starts_with_the_classic_numbers():
    views = [Game(content(), seed).view for seed in range(20)]
    assert all(80 <= view.hp == view.max_hp <= 200 and view.speed == 10 for view in views)
    assert sum(view.hp for view in views) / 20 == pytest.approx(140, abs=6)


@pytest.mark.parametrize(
    ("speed", "turns"), [(1, 1), (5, 5), (10, 10), (20, 19), (1000, 504), (10**9, 1009)]
)
def test_an_actor_acts_every_1_plus_1000_over_speed_ticks(speed, turns):
    assert len(wait(scene("@g", g=f"SPEED {speed}; DAM 0"), 10)) == turns


def test_a_blow_is_the_players_roll_plus_every_equipped_object():
    game = scene(
        "@g", g=PUNCHBAG, worn="AB", pack="C", A="DAM 10", B="TYPE RING; DAM 20", C="DAM 99"
    )
    blows = of_kind(play(game, *[EAST] * 300), Attacked)
    assert {blow.damage for blow in blows} == {None, 31, 32, 33, 34}
    assert sum(blow.damage is None for blow in blows) / 300 == pytest.approx(0.1, abs=0.05)


def test_damage_is_never_below_0():
    game = scene("@g", g="DAM -9", worn="A", A="DAM -9; HIT 99")
    assert {event.damage for event in play(game, *[EAST] * 9)} == {0}


@pytest.mark.parametrize(
    ("hit", "npc_speed", "chance"),
    [(0, 5, 0.9), (10, 10, 0.95), (0, 30, 0.7), (99, 10, 1), (-999, 10, 0.25)],
)
def test_the_players_chance_to_hit(hit, npc_speed, chance):
    view = scene("@g", g=f"SPEED {npc_speed}", worn="A", A=f"HIT {hit}").view
    assert hit_chance(view.stats, view.npcs[0].stats) == pytest.approx(chance)


@pytest.mark.parametrize(("dodge", "chance"), [(0, 1), (-100, 1), (100, 0.5), (9999, 0.25)])
def test_dodge_makes_blows_miss(dodge, chance):
    game = scene("@g", g="DAM 0", worn="A", A=f"DODGE {dodge}")
    blows = wait(game, 400)
    assert hit_chance(game.view.npcs[0].stats, game.view.stats) == chance
    assert sum(blow.damage is not None for blow in blows) / 400 == pytest.approx(chance, abs=0.08)


@pytest.mark.parametrize(("weapon", "least", "most"), [(10, 5, 7), (90, 10, 10)])
def test_a_kill_heals_half_the_blow_up_to_a_tenth(weapon, least, most):
    game = scene("@g", g="HP 1", worn="A", A=f"DAM {weapon}; HIT 99")
    game.world.player.wounds = 50
    game.play(EAST)
    assert 50 + least <= game.view.hp <= 50 + most


def test_rest_heals_nothing():
    game = scene()
    game.world.player.wounds = 50
    wait(game, 200)
    assert (game.view.hp, game.view.turn) == (50, 200)


def test_death_ends_the_game_at_the_fatal_blow():
    game = scene("g@g", g="DAM 100")
    assert len(of_kind(game.play(Rest()), Hurt)) == 1
    assert (game.outcome.won, game.view.hp) == (False, 0)
    assert game.play(Rest()) == [Refused(Reason.GAME_OVER)]


def test_an_impossible_move_says_why_and_takes_no_time():
    game = scene("@g")
    assert game.play(WEST) == [Refused(Reason.ROCK)]
    assert (game.view.turn, game.view.hp) == (0, 100)


def test_the_odds_of_a_fight():
    game = scene("@g", g="HP 45; DAM 5+1d5; SPEED 20", worn="A", A="DODGE 100; HIT 20")
    fight = combat_odds(game.view, game.view.npcs[0])
    assert (fight.player.hit_chance, fight.player.mean_blows, fight.player.most_blows) == (
        0.9,
        20,
        50,
    )
    assert (fight.npc.hit_chance, fight.npc.mean_blows, fight.npc.fewest_blows) == (0.5, 25, 10)
    assert fight.speed_ratio == 101 / 51
