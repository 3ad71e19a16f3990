"""A counter is a whole number that every actor has."""

import pytest

import opal
from opal import Reason, Rest, TakeOff, Use, UseSkill, Wear
from tests.support.casting import (
    DUMMY,
    POST,
    blows,
    blows_taken,
    counter,
    effect,
    hero,
    refusal,
    said,
    status,
    zap,
    zapping,
)
from tests.support.scenes import (
    EAST,
    WEST,
    at,
    entry,
    go_down,
    npc,
    npc_entry,
    of_kind,
    play,
    scene,
    started,
    tiled,
    wait,
)


def counting(steps, fields="", *more, drawing="@.", **entries):
    """A scene with the counter `mana`, in which the player has a wand of some steps."""
    return zapping(drawing, steps, [counter("mana", fields), *more], **entries)


def mana(game):
    return game.view.counters["mana"]


def mana_after(steps, fields="", *more):
    game = counting(steps, fields, *more)
    zap(game)
    return mana(game)


# RANGE, START and SHOW


def test_by_default_it_starts_at_0_and_stays_from_there_to_a_million():
    assert mana(counting("DO ADD 1 mana")) == 0
    assert mana_after("DO ADD -1 mana") == 0
    assert mana_after("DO ADD 2000000 mana") == 1_000_000


@pytest.mark.parametrize(("fields", "first"), [("RANGE 3-31", 3), ("RANGE -5-5; START -2", -2)])
def test_it_starts_at_its_start_or_else_at_the_least(fields, first):
    assert mana(counting("DO ADD 1 mana", fields)) == first


@pytest.mark.parametrize(
    ("step", "value"), [("ADD 99", 31), ("ADD -99", 3), ("SET 99", 31), ("SET 0", 3)]
)
def test_it_stays_within_its_range(step, value):
    assert mana_after(f"DO {step} mana", "RANGE 3-31; START 16") == value


def test_what_went_past_the_end_of_the_range_is_not_owed():
    assert mana_after("DO ADD 99 mana; DO ADD -1 mana", "RANGE 0-10") == 9


def test_show_puts_the_players_in_the_view_by_name_and_on_the_screen_by_label():
    game = scene(more=[entry("COUNTER", "strength", "START 16; SHOW Str")])
    assert game.view.counters == {"strength": 16}
    assert "Str 16" in opal.render(game.view)


def test_without_show_the_player_is_never_told():
    game = zapping("@.", "DO ADD 77 doom", [entry("COUNTER", "doom")])
    assert "doom" not in repr([e for e in zap(game) if not isinstance(e, opal.Handled)])
    assert game.view.counters == {} and "77" not in opal.render(game.view)


def test_a_view_keeps_the_value_that_it_had():
    game = counting("DO ADD 1 mana")
    before = game.view
    zap(game)
    assert (before.counters["mana"], mana(game)) == (0, 1)


def test_it_goes_down_the_stairs_with_the_player():
    game = counting("DO ADD 4 mana", drawing="@>")
    zap(game)
    go_down(game)
    assert (game.view.depth, mana(game)) == (2, 4)


# DAM, DODGE, HIT, SIGHT, SOAK, SPEED and PER


def number(game, word):
    stats = game.view.stats
    return stats.damage.mean if word == "DAM" else getattr(stats, word.lower())


@pytest.mark.parametrize("word", ["DAM", "DODGE", "HIT", "SIGHT", "SOAK", "SPEED"])
def test_a_number_is_added_for_each_point_above_start(word):
    game = counting("DO ADD 3 mana", f"START 10; {word} 2", hero())
    before = number(game, word)
    zap(game)
    assert number(game, word) == before + 6


@pytest.mark.parametrize(
    ("value", "blow"), [(16, 10), (17, 10), (18, 11), (21, 12), (15, 10), (14, 9), (11, 8)]
)
def test_per_counts_each_whole_n_points_above_start_and_takes_off_for_each_below(value, blow):
    game = counting(f"DO SET {value} mana", "START 16; DAM 1; PER 2", hero(), drawing="@g")
    zap(game)
    assert blows(play(game, EAST)) == [blow]


def test_an_npc_has_the_counter_and_its_numbers_too():
    game = counting("AIM SHOT; DO ADD 4 mana", "DAM 1", drawing="@g", g="DAM 1")
    assert blows_taken(wait(game, 1)) == [1]
    assert blows_taken(zap(game, at(1))) == [5] and mana(game) == 0


# ON RISE and ON DROP


def crossings(fields, *values):
    """Counts how often a trigger fires as the counter is set to each of some values."""
    effects = {f"to {value}": f"DO SET {value} mana" for value in values}
    more = [counter("mana", f"START 15; {fields}: SAY there"), hero(f"SKILL {', '.join(effects)}")]
    game = scene(more=[*more, *map(effect, effects, effects.values())])
    return [len(said(game.play(UseSkill(f"to {value}")))) for value in values]


def test_on_rise_fires_once_for_each_number_that_it_rises_to_or_past():
    assert crossings("ON RISE 10, 20, 30, 40", 19, 20, 21, 45, 0) == [0, 1, 0, 2, 0]


def test_on_drop_fires_once_for_each_number_that_it_drops_to_or_past():
    assert crossings("ON DROP 20, 10, 5, 0", 11, 10, 9, 0, 30) == [0, 1, 0, 2, 0]


def test_they_fire_again_at_every_crossing():
    assert crossings("ON RISE 20", 20, 20, 19, 20) == [1, 0, 0, 1]


def test_once_is_for_each_number():
    assert crossings("ON RISE 20, 30 ONCE", 20, 0, 30, 0, 30) == [1, 0, 1, 0, 0]


def test_to_start_at_a_number_is_not_to_rise_to_it():
    game = started("@.", counter("mana", "ON RISE 3: SAY there"), hero("HAS 5 mana"))
    assert said([*game.opening, *wait(game, 1)]) == [] and mana(game) == 5


def test_they_fire_on_the_bearer():
    game = counting("AIM SHOT; DO ADD 1 mana", "ON RISE 1: DAMAGE 7", drawing="@g")
    zap(game, at(1))
    assert (game.view.hp, npc(game, "g").hp) == (100, 93)


@pytest.mark.parametrize("step", ["SAY there", "WIN", "LOSE Starved."])
def test_their_say_win_and_lose_are_only_for_the_player(step):
    game = counting("AIM SHOT; DO ADD 1 mana", f"ON RISE 1: {step}", drawing="@g")
    assert said(zap(game, at(1))) == [] and not game.outcome
    game = counting("DO ADD 1 mana", f"ON RISE 1: {step}")
    assert said(zap(game)) or game.outcome


def test_one_counter_can_raise_another():
    level = counter("level", "START 1; ON RISE 2, 3, 4: ADD 5 MAXHP")
    game = counting("DO ADD 25 mana", "ON RISE 10, 20, 40: ADD 1 level", level)
    zap(game)
    assert (game.view.counters, game.view.max_hp) == ({"mana": 25, "level": 3}, 110)


def test_counters_that_set_each_other_off_for_ever_come_to_a_stop():
    game = counting("DO ADD 1 mana", "ON RISE 1: SET 0 mana; ON DROP 0: SET 1 mana")
    zap(game)
    assert game.view.turn == 1 and mana(game) in (0, 1)


# HAS


def test_has_gives_a_player_their_own_start():
    counters = counter("mana", "START 5"), counter("luck", "RANGE 0-9"), counter("wit", "START 2")
    game = started("@.", *counters, hero("HAS 7 mana, 50 luck"))
    assert game.view.counters == {"mana": 7, "luck": 9, "wit": 2}


def test_has_is_rolled_for_each_npc():
    game = scene("@gggggg", g=f"{DUMMY}; HAS 1d50 mana", more=[counter("mana", "SPEED 1")])
    speeds = {each.speed for each in game.world.floor.npcs.values()}
    assert len(speeds) > 2 and min(speeds) > 1


def test_has_on_an_object_adds_to_the_value_while_it_is_worn():
    more = [counter("mana", "START 5; DAM 1"), hero()]
    game = scene("@g", pack="R", R="TYPE RING; HAS 3 mana", g=DUMMY, more=more)
    assert mana(game) == 5
    play(game, Wear(0))
    assert mana(game) == 8 and blows(play(game, EAST)) == [13]
    play(game, TakeOff(opal.Slot.LEFT_RING))
    assert mana(game) == 5


def test_has_on_a_status_adds_while_it_lasts_and_within_the_range():
    game = counting("DO GIVE 2 drained", "RANGE 3-31; START 5", status("drained", "HAS -9 mana"))
    zap(game)
    assert mana(game) == 3
    wait(game, 3)
    assert mana(game) == 5


def test_conditions_and_numbers_read_what_is_lent():
    ring = "TYPE RING; HAS 3 mana; ON TURN IF mana ABOVE 7: DAMAGE mana"
    game = scene(worn="R", R=ring, more=[counter("mana", "START 5")])
    wait(game, 1)
    assert game.view.hp == 92


def test_set_cost_and_rise_see_only_the_stored_value():
    more = counter("mana", "ON RISE 3: SAY there"), effect("spell", "COST 2 mana; DO NOISE 1")
    ring = {"R": "TYPE RING; HAS 5 mana; SKILL spell", "Z": "TYPE WAND; EFFECT zap"}
    game = scene(pack="ZR", more=[*more, effect("zap", "DO SET 1 mana")], **ring)
    assert said(play(game, Wear(1), Use(0))) == [] and mana(game) == 6
    assert refusal(game, UseSkill("spell")) is Reason.CANNOT_PAY


# COST


def test_a_cost_is_spent_on_use_which_is_refused_without_it():
    game = counting("COST 2 mana; DO NOISE 1", "START 5")
    play(game, Use(0), Use(0))
    assert mana(game) == 1 and "zap" in game.view.unaffordable
    assert refusal(game, Use(0)) is Reason.CANNOT_PAY and mana(game) == 1


def test_the_last_point_can_be_spent_but_none_below_the_range():
    game = counting("COST 2 mana; DO NOISE 1", "RANGE 3-9; START 7")
    play(game, Use(0), Use(0))
    assert mana(game) == 3 and refusal(game, Use(0)) is Reason.CANNOT_PAY


def test_several_costs_are_paid_together_or_not_at_all():
    game = counting("COST 2 mana, 1 luck; DO NOISE 1", "START 5", counter("luck", "START 1"))
    zap(game)
    assert refusal(game, Use(0)) is Reason.CANNOT_PAY
    assert game.view.counters == {"mana": 3, "luck": 0}


def test_a_cost_sets_off_on_drop():
    game = counting("COST 2 mana; DO NOISE 1", "START 2; ON DROP 0: SAY spent")
    assert said(zap(game)) == ["spent"]


def test_a_cost_may_be_in_gold():
    game = zapping("@G", "COST 30 GOLD; DO NOISE 1", G="TYPE GOLD; VAL 50")
    assert refusal(game, Use(0)) is Reason.CANNOT_PAY
    play(game, EAST, Use(0))
    assert game.view.kit.gold == 20


def test_an_npc_uses_an_effect_only_while_it_can_pay():
    dart = effect("dart", "AIM SHOT; COOLDOWN 1; COST 2 mana; DO DAMAGE 5")
    game = scene("@..g", g=f"{POST}; EFFECT dart; HAS 5 mana", more=[counter(), dart])
    wait(game, 12)
    assert game.view.hp == 90


def test_an_effect_that_a_trigger_calls_is_paid_for_too():
    sting = effect("sting", "COST 1 mana; DO DAMAGE 5")
    game = scene(more=[counter("mana", "START 2"), sting, hero("ON TURN: sting")])
    wait(game, 4)
    assert (game.view.hp, mana(game)) == (90, 0)


def test_a_tile_pays_no_cost():
    more = [counter("mana", "START 1"), effect("sting", "AIM SPOT 0; COST 5 mana; DO DAMAGE 5")]
    game = tiled("@!", {"! trap": "ON ENTER: sting"}, more=more)
    play(game, EAST)
    assert (game.view.hp, mana(game)) == (95, 1)


# ADD and SET


@pytest.mark.parametrize(
    ("step", "value"),
    [
        ("ADD 3", 43),
        ("ADD -3", 37),
        ("SET 3", 3),
        ("ADD 50%", 60),
        ("ADD -25%", 30),
        ("SET 25%", 10),
        ("ADD mana", 80),
        ("ADD -3d1", 37),
    ],
)
def test_add_and_set_take_an_amount_and_a_percentage_is_of_the_present_value(step, value):
    assert mana_after(f"DO {step} mana", "START 40") == value


def test_negative_dice_take_off_what_they_roll():
    game = scene(more=[counter("mana", "START 999"), hero("ON TURN: ADD -1d4 mana")])
    losses = set()
    for _ in range(40):
        before = mana(game)
        wait(game, 1)
        losses.add(before - mana(game))
    assert losses == {1, 2, 3, 4}


def test_add_and_set_tell_nothing():
    game = scene(more=[counter(), hero("ON TURN: ADD 2 mana; ON TURN: SET 1 mana")])
    assert wait(game, 2) == []


def test_on_hit_it_falls_on_the_victim():
    game = scene("@g", g="ON HIT: ADD -1 mana", more=[counter("mana", "START 16")])
    wait(game, 3)
    assert mana(game) == 13


def test_gold_is_built_in_and_never_below_0():
    game = zapping("@g", "DO ADD 80 GOLD", g="DAM 0; ON HIT: ADD -50% GOLD; ON HIT: ADD -15 GOLD")
    purses = []
    for command in (Use(0), Rest()):
        game.play(command)
        purses.append(game.view.kit.gold)
    assert purses == [25, 0]


def test_score_is_built_in():
    game = zapping("@.", "DO ADD 70 SCORE")
    before = game.view.score
    zap(game)
    assert game.view.score == before + 70


def test_a_packs_own_counter_named_score_is_the_games_score():
    game = zapping("@G>", "DO ADD 7 score", [counter("score")], G="TYPE GOLD; VAL 50")
    play(game, Use(0), EAST)
    go_down(game)
    assert game.view.score == 7


def test_raising_maxhp_raises_hp_too():
    game = zapping("@.", "DO DAMAGE 30; DO ADD 5 MAXHP")
    zap(game)
    assert (game.view.hp, game.view.max_hp) == (75, 105)


@pytest.mark.parametrize("step", ["ADD -90 MAXHP", "ADD -500 MAXHP", "SET 0 MAXHP"])
def test_lowering_maxhp_never_kills(step):
    game = zapping("@g", f"AIM SPOT 1; DO DAMAGE 50; DO {step}")
    zap(game, at(1))
    assert not game.outcome
    for actor in (game.view, *game.view.npcs):
        assert 1 <= actor.hp <= actor.max_hp <= 10
    assert len(game.view.npcs) == 1


# As a number


def test_a_counters_name_is_the_users_value():
    game = counting("AIM SHOT; DO DAMAGE mana", "START 6", drawing="@g", g=f"{DUMMY}; HAS 40 mana")
    zap(game, at(1))
    assert npc(game, "g").hp == 94


def test_in_a_trigger_it_is_the_bearers():
    game = scene(
        "@g", g="DAM 0; HAS 9 mana; ON HIT: DAMAGE mana", more=[counter("mana", "START 2")]
    )
    wait(game, 1)
    assert game.view.hp == 91


def test_heal_level():
    game = zapping("@.", "DO DAMAGE 30; DO HEAL level", [counter("level", "START 4")])
    zap(game)
    assert game.view.hp == 74


def test_a_name_of_several_words_is_in_quotes():
    game = zapping("@.", 'DO DAMAGE "bad luck"', [counter("bad luck", "START 4")])
    zap(game)
    assert game.view.hp == 96


def test_after_or_it_gives_way_when_it_is_0():
    game = counting("DO DAMAGE mana OR 9; DO ADD 1 mana")
    play(game, Use(0), Use(0))
    assert game.view.hp == 90


def test_in_a_tiles_step_it_is_that_of_whoever_set_it_off():
    game = tiled("@!", {"! trap": "ON ENTER: DAMAGE mana"}, more=[counter("mana", "START 4")])
    play(game, EAST)
    assert game.view.hp == 96


def test_a_negative_value_neither_heals_by_damage_nor_hurts_by_healing():
    game = counting("DO DAMAGE 10; DO DAMAGE mana; DO HEAL mana", "RANGE -9-0")
    zap(game)
    assert game.view.hp == 90


# Conditions


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("IF mana ABOVE 4", True),
        ("IF mana ABOVE 5", False),
        ("IF mana BELOW 6", True),
        ("IF mana BELOW 5", False),
        ("IF TARGET mana ABOVE 19", True),
        ("IF TARGET mana ABOVE 20", False),
        ("IF TARGET mana BELOW 21", True),
        ("IF TARGET mana BELOW 20", False),
        ("IF NOT mana ABOVE 5", True),
        ("IF mana ABOVE 4, IF mana BELOW 5", False),
        ("IF MAXHP ABOVE 99 IF TARGET GOLD BELOW 1", True),
    ],
)
def test_above_and_below_ask_about_the_bearer_or_the_target(condition, holds):
    fields = f"HAS 5 mana; ON HIT {condition}: SAY so"
    game = scene("@g", g=fields, more=[counter("mana", "START 20")])
    assert said(wait(game, 1)) == (["so"] if holds else [])


def test_a_tile_asks_about_whoever_enters():
    own = {"! toll": "ON ENTER: ADD 1 mana; ON ENTER IF mana ABOVE 2: SAY so"}
    game = tiled("@!", own, more=[counter()])
    assert said(play(game, EAST, WEST)) == []
    assert said(play(game, *[EAST, WEST] * 3))


def test_an_npc_keeps_the_points_that_it_has_gained_when_it_becomes_another():
    grub = f"{POST}; ON TURN: ADD 4 mana; ON TURN: BECOME m"
    game = scene("@g", g=grub, more=[counter("mana", "DAM 1"), npc_entry("m", "DAM 1")])
    wait(game, 1)
    assert [each.damage for each in of_kind(wait(game, 1), opal.Hurt)] == [5]
