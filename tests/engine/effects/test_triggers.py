"""Triggers: their events, conditions and elements, and the wins and deaths that they cause."""

import pytest

from opal.engine.actions import Ascend, Descend, Fire, Rest, TakeOff, Use
from opal.engine.events import Harmed, Said
from opal.engine.model.inventory import Slot
from opal.engine.rules.statuses import give
from tests.support.casting import DUMMY, POST, USERS, duel, effect, hero, hurt, status, zapping
from tests.support.journals import reloaded
from tests.support.scenes import (
    EAST,
    WEST,
    at,
    npc,
    of_kind,
    picture,
    play,
    scene,
    wait,
)


def said(events):
    return [event.words for event in of_kind(events, Said)]


def slowed(game):
    return "".join(each.template.symbol for each in game.world.actors if "slowed" in each.statuses)


@pytest.mark.parametrize(
    ("event", "mine", "its"),
    [("HIT", "g", "@"), ("HURT", "g", "@"), ("TURN", "@", "g"), ("WAKE", "@", "g")],
)
@pytest.mark.parametrize("turned", ["", "SELF"])
def test_each_event_has_one_that_its_steps_fall_on(event, mine, its, turned):
    trigger = f"ON {event}: {turned} GIVE 9 slowed"
    by_player, by_npc = scene("@g", more=[hero(trigger)]), scene("@g", g=trigger, more=[hero()])
    play(by_player, EAST, Rest())
    play(by_npc, EAST, Rest())
    assert (slowed(by_player), slowed(by_npc)) == (("@", "g") if turned else (mine, its))


def test_a_miss_is_no_hit():
    game = scene("@g", g="ACCURACY 0; ON HIT: SAY Ha!")
    events = wait(game, 40)
    assert 0 < len(said(events)) == game.world.player.wounds < 20


def test_a_shot_sets_off_the_triggers_of_the_bow_and_the_arrow_but_not_those_of_a_blow():
    gear = {"B": "TYPE RANGED; ON SHOT: SAY bow", "W": "ON HIT: SAY sword"}
    arrow = "TYPE AMMUNITION; ON SHOT: GIVE 9 slowed"
    game = scene("@.g", worn="BW", pack="A", A=arrow, **gear, g=DUMMY, more=[hero()])
    assert (said(game.play(Fire(at(2)))), slowed(game)) == (["bow"], "g")


def test_an_npc_that_shoots_sets_off_its_shot():
    game = scene("@.g", g=f"{POST}; EFFECT BOLT; DAM 1; ON SHOT: SAY Twang.")
    assert len(said(wait(game, 30))) == game.world.player.wounds > 0


def test_a_kill_falls_on_the_victims_cell_and_is_no_hurt():
    g = "HP 1; ON HURT: SAY hurt; ON DEATH: SAY death"
    game = scene("@g.", g=g, A="", more=[hero("ON KILL: DROP A")])
    assert (said(game.play(EAST))[1:], picture(game)) == (["death"], "@A.")


def test_a_step_is_a_move_and_a_blow_or_a_push_is_not():
    game = scene("..@.g", g="ON MOVE: SAY it; ON HIT: PUSH 1", more=[hero("ON MOVE: SAY you")])
    assert said(play(game, Rest(), EAST)) == ["it"] and picture(game) == ".@.g."
    assert said(game.play(WEST)) == ["you", "it"]


def test_an_npc_wakes_once_when_it_first_sees_a_foe():
    game = scene("@..\n  .\n  .\n  g", g=f"{POST}; ON WAKE: SAY Halt!")
    assert said(wait(game, 2)) == []
    assert said(play(game, EAST, EAST, WEST, WEST, EAST, EAST)) == ["Halt!"]


def test_a_floor_is_new_only_once_to_the_player_and_to_a_follower():
    g = "SIDE player; RRTY NEVER; ON FLOOR: SAY it"
    game = scene("g@>", g=g, more=[hero("ON FLOOR: SAY you")])
    assert sorted(said(play(game, EAST, Descend()))) == ["it", "you"]
    assert said(play(game, Ascend(), Descend())) == [] and game.view.depth == 2


def test_arrive_happens_at_each_change_of_floor_where_floor_happens_once():
    worn = "TYPE RING; ON ARRIVE: DAMAGE 1; ON FLOOR: DAMAGE 10"
    game = scene("@>", worn="A", A=worn)
    play(game, EAST, Descend(), Ascend(), Descend())
    assert game.world.player.wounds == 13


@pytest.mark.parametrize(
    ("condition", "blows"),
    [
        ("", [1, 2, 3, 4, 5, 6, 7, 8]),
        ("BELOW 50%", [6, 7, 8]),
        ("EVERY 3", [3, 6]),
        ("ONCE", [1]),
        ("BELOW 50% ONCE", [6]),
        ("BELOW 50% EVERY 2", [7]),
        ("IF marked", [1, 2]),
        ("IF TARGET marked", [1, 2, 3, 4]),
    ],
)
def test_a_condition_picks_the_blows_that_set_a_trigger_off(condition, blows):
    g = f"{POST}; ON HURT {condition}: SAY Ow."
    game = scene("@g", g=g, more=[hero(), status("marked")])
    give(game.world, npc(game, "g"), "marked", 2)
    give(game.world, game.world.player, "marked", 4)
    assert [blow for blow in range(1, 9) if said(game.play(EAST))] == blows


def test_a_sleeper_is_still_asleep_to_the_blow_that_wakes_it():
    game = scene("@g", g=DUMMY, more=[hero("ON HIT IF TARGET asleep: DAMAGE 30")])
    npc(game, "g").dormant = True
    play(game, EAST, EAST)
    assert npc(game, "g").wounds == 10 + 30 + 10


def test_repeated_lines_share_one_chance():
    game = scene("@.g", g=f"{POST}; ON TURN 25%: SAY a; ON TURN 25%: SAY b")
    words = said(wait(game, 200))
    assert words == ["a", "b"] * (len(words) // 2) and 30 < len(words) // 2 < 70


def test_triggers_happen_oldest_first_each_to_its_end():
    player = hero("ON HIT: DAMAGE 1 fire; ON HIT: SAY hit; ON TURN: SAY turn")
    g = f"{DUMMY}; ON HURT ONCE: SAY hurt; ON fire: SAY fire"
    assert said(scene("@g", g=g, more=[player]).play(EAST)) == ["hit", "hurt", "fire", "turn"]


def test_the_triggers_of_an_object_work_only_while_it_is_worn():
    game = scene("@.", worn="A", pack="B", A="ON TURN: SAY worn", B="ON TURN: SAY carried")
    assert said(play(game, Rest(), TakeOff(Slot.WEAPON), Rest())) == ["worn"]


@pytest.mark.parametrize("by", USERS)
@pytest.mark.parametrize(
    ("resist", "wounds"),
    [("fire 50%", 10), ("FIRE 100%", 0), ("fire -100%", 40), ("frost 50%", 20)],
)
def test_resist_scales_the_damage_of_its_element(by, resist, wounds):
    fields = "AIM SHOT; DO DAMAGE 20 Fire; DO DAMAGE 1"
    fight = duel(by, "u.t", fields, [hero(f"RESIST {resist}")], t=f"{DUMMY}; RESIST {resist}")
    fight.use()
    assert fight.target.wounds == wounds + 1


def test_the_resistances_of_body_gear_and_status_add_up_to_no_more_than_immunity():
    more = [hero("RESIST fire 25%"), status("damp", "RESIST fire 90%")]
    game = scene("@.", worn="A", A="RESIST fire 25%; ON TURN: DAMAGE 20 fire", more=more)
    wait(game, 1)
    give(game.world, game.world.player, "damp", 5)
    wait(game, 1)
    assert game.view.hp == 90


@pytest.mark.parametrize("body", ["", "RESIST fire 100%", "HP 1"])
def test_an_element_touches_even_one_that_it_kills_or_cannot_hurt(body):
    g, boom = f"{DUMMY}; {body}; ON fire: boom", effect("boom", "AIM BURST 1; DO DAMAGE 7")
    game = zapping("@.gh", "AIM SHOT; DO DAMAGE 5 fire", [boom], g=g)
    game.play(Use(0, at(2)))
    assert npc(game, "h").wounds == 7


def test_harm_with_no_attacker_falls_on_nobody():
    sore = status("sore", "ON TURN: DAMAGE 1")
    game = scene("@g", g=f"{POST}; ON HURT: DAMAGE 9", more=[sore])
    give(game.world, npc(game, "g"), "sore", 1)
    assert of_kind(wait(game, 1), Harmed) == [Harmed("sore", 1, npc(game, "g").template)]
    assert hurt(game) == "g"


@pytest.mark.parametrize(
    ("fields", "won", "culprit", "cause"),
    [
        ({"A": "ON TURN: DAMAGE 100"}, False, "A", "A"),
        ({"A": "GRANT doomed"}, False, "doomed", "doomed"),
        ({"g": "ON HURT: DAMAGE 100"}, False, "g", "g"),
        ({"g": "HP 1; ON DEATH: boom"}, False, "g", "g"),
        ({"g": "ON HURT: DAMAGE 99; ON HURT: PUSH 1"}, False, "g", "a collision"),
        ({"A": "ON HIT: WIN"}, True, "A", "A"),
        ({"g": "HP 1; ON DEATH: WIN"}, True, "g", "g"),
        ({"g": "ABIL BOSS", "A": "ON HIT: GIVE 5 doomed"}, True, "g", "g"),
        ({"g": "ABIL BOSS; HP 1; ON DEATH: boom"}, True, "g", "g"),
    ],
)
def test_a_game_names_what_ended_it_even_after_a_save(fields, won, culprit, cause):
    more = [status("doomed", "ON TURN: DAMAGE 100"), effect("boom", "AIM BURST 1; DO DAMAGE 100")]
    game = scene("@g", worn="A", **fields, more=[hero(), *more])
    assert game.play(EAST)[-1] == game.outcome
    for outcome in (game.outcome, reloaded(game).outcome):
        assert (outcome.won, outcome.npc.name, outcome.cause) == (won, culprit, cause)
    assert (game.view.hp > 0) == won


def test_a_save_keeps_what_is_counted_and_what_is_winding_up():
    slam = effect("slam", "AIM SHOT; WINDUP 2; COOLDOWN 4; DO DAMAGE 5; DO GIVE 2 slowed")
    g = f"{POST}; EFFECT slam; ON TURN EVERY 3: SAY three; ON TURN ONCE: SAY once"
    straight, broken = (scene("@.g", g=g, more=[slam]) for _ in range(2))
    for _ in range(9):
        broken = reloaded(broken)
        assert (broken.play(Rest()), broken.view) == (straight.play(Rest()), straight.view)
    assert straight.view.hp == 90
