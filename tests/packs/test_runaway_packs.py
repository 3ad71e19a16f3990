"""Packs that would go on for ever end in a playable game or a death, after bounded work."""

from unittest.mock import Mock

import pytest

import opal
from opal.engine import turn_loop
from opal.engine.ai import effect_choice
from opal.engine.rules.spawn import MAX_NPCS, MAX_OBJECTS
from opal.engine.rules.triggers import MAX_STEPS, MAX_TRIGGER_DEPTH
from opal.sim.bot.bot import Bot
from tests.support.journals import reloaded
from tests.support.scenes import EAST, content, entry, npc, of_kind, scene, wait

TOUGH = "HP 1000000000; DAM 0"
MEND = entry("EFFECT", "mend", "AIM SPOT 0; WHOM FRIENDS; RANGE 20; COOLDOWN 1; DO HEAL 1")


def thorny(lines):
    thorns = "; ".join(["ON HURT: DAMAGE 1"] * lines)
    game = scene("@g", g=f"{TOUGH}; {thorns}", worn="A", A=f"HIT 99; {thorns}")
    game.world.player.base_hp = 10**9
    return game


def test_thorns_against_thorns_end_with_the_longest_chain():
    game = thorny(1)
    assert len(of_kind(game.play(EAST), opal.Harmed)) == MAX_TRIGGER_DEPTH
    assert (game.view.turn, game.outcome) == (1, None)


def test_thorns_that_branch_end_with_the_steps_of_a_turn():
    game = thorny(9)
    for _ in range(2):
        assert MAX_STEPS <= len(of_kind(game.play(EAST), opal.Harmed)) < MAX_STEPS + 9
    assert not game.world.pending


def test_an_npc_that_summons_itself_every_turn_fills_its_floor_and_no_more():
    game = opal.Game(content(g="DAM 0; ON TURN: SUMMON 2 g"), 1, npcs=1, objects=0)
    wait(game, 12)
    assert len(game.world.floor.npcs) == MAX_NPCS and game.view.turn == 12
    game.play(Bot()(game.view))
    assert reloaded(game).view == game.view


def test_a_swarm_leaves_the_player_a_cell_to_come_back_to():
    game = scene("@....g", g="DAM 0; ON TURN: SUMMON 9 g")
    wait(game, 3)
    assert len(game.world.floor.npcs) == 4


@pytest.mark.parametrize(
    "status",
    ["STOPS MOVE ATTACK USE; THEN 5 held", "ABIL SLEEP; ON TURN: GIVE 1000000000 held"],
    ids=["follows itself", "renews itself"],
)
@pytest.mark.parametrize("giver", ["ON TURN: GIVE 9 held", "GRANT held"])
def test_a_status_that_never_lets_the_player_act_still_gives_a_move(status, giver):
    game = scene("@.", worn="A", A=giver, more=[entry("STATUS", "held", status)])
    wait(game, 1)
    assert game.view.turn == turn_loop.MAX_LOST_TURNS
    game.play(opal.TakeOff(opal.Slot.WEAPON))
    wait(game, 1)
    turn = game.view.turn
    game.play(EAST)
    assert (game.view.turn, game.view.statuses) == (turn + 1, {})


def test_a_player_who_is_held_for_good_beside_a_foe_dies():
    held = entry("STATUS", "held", "STOPS MOVE ATTACK USE")
    game = scene("@g", g="DAM 9; ON HIT: GIVE 5 held", more=[held])
    wait(game, 1)
    assert game.outcome == opal.Outcome(False, npc(game, "g").template)


def test_objects_stop_falling_when_the_floor_is_littered():
    game = scene("@ g", g="SPEED 1000; ON TURN: DROP A", A="")
    wait(game, 25)
    assert sum(map(len, game.world.floor.piles.values())) == MAX_OBJECTS


def test_a_swarm_of_healers_weighs_only_a_few_friends_each(monkeypatch):
    estimate = Mock(side_effect=effect_choice.estimate_effect)
    monkeypatch.setattr(effect_choice, "estimate_effect", estimate)
    wait(scene("@" + "g" * 40, g="DAM 0; EFFECT mend", more=[MEND]), 1)
    assert 40 <= estimate.call_count <= 40 * 8


def test_killing_the_summoned_pays_nothing_even_through_a_trigger():
    rewards = "DAM 99; HIT 99; ON KILL: DROP B; ON KILL: SELF HEAL 9"
    game = scene(
        "@g.", g="HP 1; DAM 0; ON DEATH: SUMMON 1 h", h="HP 1; DAM 0", worn="A", A=rewards, B=""
    )
    game.world.player.wounds = 50
    game.play(EAST)
    paid = game.view.hp, game.view.piles
    game.play(EAST)
    assert game.view.kills == 2 and (game.view.hp, game.view.piles) == paid and paid[1]


def test_a_fast_swarm_round_a_held_player_takes_a_bounded_number_of_turns(monkeypatch):
    acts, act = [], turn_loop.take_turn
    monkeypatch.setattr(
        turn_loop, "take_turn", lambda world, npc: acts.append(npc.summoned) or act(world, npc)
    )
    held = entry("STATUS", "held", "STOPS MOVE ATTACK USE; SPEED 0%")
    more = [held, entry("PLAYER", "p", "ON TURN: GIVE 5 held")]
    game = opal.Game(content(more, g="DAM 0; SPEED 100; ON TURN: SUMMON 1 g"), 1, npcs=1)
    wait(game, 1)
    assert sum(acts) == turn_loop.MAX_SUMMONED_TURNS and not game.view.stats.stops


def test_nothing_that_a_dead_player_wears_can_give_back_hp():
    armour = "ON TURN: DAMAGE 101 fire; ON fire: BECOME B"
    game = scene(worn="A", A=armour, B="DEF 50")
    wait(game, 1)
    assert (game.outcome.won, game.view.hp) == (False, 0)
