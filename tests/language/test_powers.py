"""The player's own powers: SKILL, LEARN, CHOOSE and RANDOM."""

from collections import Counter

import pytest

import opal
from opal import Choose, Chose, Reason, Rest, Slot, TakeOff, Use, UsedSkill, UseSkill, Wear
from tests.support.casting import (
    DUMMY,
    POST,
    counter,
    effect,
    hero,
    refusal,
    said,
    status,
    zap,
    zapping,
)
from tests.support.scenes import EAST, at, go_down, npc, of_kind, play, scene, tiled, wait
from tests.support.sessions import Seat

HUM = effect("hum", "DO SAY hm")
DART = effect("dart", "AIM SHOT; COOLDOWN 3; DO DAMAGE 5")
GIFTS = [
    effect("might", "DO ADD 1 MAXHP"),
    effect("vigour", "DO ADD 20 MAXHP"),
    effect("blight", "DO DAMAGE 30"),
]


# SKILL


def test_a_skill_is_used_with_no_object_spent_and_takes_a_turn():
    game = scene(pack="A", more=[HUM, hero("SKILL hum")])
    kit = game.view.kit
    assert [*game.view.skills] == ["hum"] and UseSkill("hum") in game.view.legal_commands()
    events = play(game, UseSkill("hum"), UseSkill("hum"))
    assert len(of_kind(events, UsedSkill)) == 2 and said(events) == ["hm", "hm"]
    assert (game.view.turn, game.view.kit) == (2, kit)


@pytest.mark.parametrize("name", ["hum", "no such effect"])
def test_one_that_the_player_lacks_is_refused(name):
    assert refusal(scene(more=[HUM]), UseSkill(name)) is Reason.UNKNOWN_SKILL


def test_an_aimed_one_takes_a_target_and_then_has_its_wait():
    game = scene("@.g", g=DUMMY, more=[DART, hero("SKILL dart")])
    assert refusal(game, UseSkill("dart")) is Reason.NO_TARGET
    assert UseSkill("dart", at(2)) in game.view.legal_commands()
    game.play(UseSkill("dart", at(2)))
    assert npc(game, "g").hp == 95
    assert refusal(game, UseSkill("dart", at(2))) is Reason.NOT_READY
    wait(game, 3)
    assert UseSkill("dart", at(2)) in game.view.legal_commands()


def test_an_objects_is_had_while_it_is_worn():
    game = scene(pack="R", R="TYPE RING; SKILL hum", more=[HUM])
    assert not game.view.skills
    assert said(play(game, Wear(0), UseSkill("hum"), TakeOff(Slot.LEFT_RING))) == ["hm"]
    assert refusal(game, UseSkill("hum")) is Reason.UNKNOWN_SKILL


def test_dam_in_an_objects_skill_is_that_objects():
    more = [effect("flare", "AIM SHOT; DO DAMAGE DAM"), hero()]
    game = scene("@.g", worn="R", R="TYPE RING; DAM 3; SKILL flare", g=DUMMY, more=more)
    game.play(UseSkill("flare", at(2)))
    assert npc(game, "g").hp == 97


def test_a_statuss_is_had_while_that_lasts():
    game = zapping("@.", "DO GIVE 2 tuneful", [HUM, status("tuneful", "SKILL hum")])
    assert said(play(game, Use(0), UseSkill("hum"), UseSkill("hum"))) == ["hm", "hm"]
    assert not game.view.skills


def test_one_that_is_had_twice_is_listed_once():
    game = scene(worn="R", R="TYPE RING; SKILL HUM", more=[HUM, hero("SKILL hum")])
    assert [*game.view.skills] == ["hum"]


def test_stops_use_stops_it():
    more = [HUM, hero("SKILL hum"), status("mute", "STOPS USE")]
    game = scene(worn="R", R="TYPE RING; GRANT mute", more=more)
    assert refusal(game, UseSkill("hum")) is Reason.STOPPED


def test_it_is_listed_after_the_pack_with_its_cost_and_has_a_key_of_its_own():
    chant = effect("chant", "COST 2 mana; DO SAY hm")
    more = [chant, counter("mana", "START 5"), hero("SKILL chant")]
    seat = Seat(scene(pack="F", F="NAME loaf; TYPE FOOD", more=more))
    text = seat.press("a").prose
    assert text.index("loaf") < text.index("chant") and "2 mana" in text
    assert seat.press("Escape", "z").game.view.counters["mana"] == 3


# LEARN


def test_learn_gives_a_skill_for_good():
    game = zapping("@>", "DO LEARN hum", [HUM])
    assert said(play(game, Use(0), Use(0))) == []
    wait(game, 50)
    go_down(game)
    assert [*game.view.skills] == ["hum"] and said(play(game, UseSkill("hum"))) == ["hm"]


@pytest.mark.parametrize("step", ["LEARN dart", "GIVE 9 armed"])
def test_an_npc_uses_what_it_has_by_learn_or_by_a_status(step):
    game = zapping("@..g", f"AIM SHOT; DO {step}", [DART, status("armed", "SKILL dart")], g=POST)
    play(game, Use(0, at(3)), Rest())
    assert game.view.hp == 95 and not game.view.skills


# CHOOSE


def choosing(step="CHOOSE might, vigour, blight", *more, drawing="@.", **entries):
    game = zapping(drawing, f"DO {step}", [*GIFTS, *more], **entries)
    zap(game)
    return game


def test_the_player_picks_one_and_it_falls_on_them():
    game = choosing()
    assert [*game.view.choices] == ["might", "vigour", "blight"] and not game.view.choice_items
    assert len(of_kind(game.play(Choose(1)), Chose)) == 1
    assert (game.view.hp, game.view.max_hp, [*game.view.choices]) == (120, 120, [])


def test_the_title_of_a_choice_is_the_effect_in_which_it_stands():
    assert choosing().view.choice_title == "zap"
    game = scene(more=[*GIFTS, hero("ON TURN: CHOOSE might, vigour")])
    wait(game, 1)
    assert game.view.choices and game.view.choice_title == ""


def test_choose_is_the_only_legal_command_meanwhile():
    game = choosing()
    assert game.view.legal_commands() == [Choose(0), Choose(1), Choose(2)]
    assert {refusal(game, each) for each in (Rest(), EAST, Use(0))} == {Reason.MUST_CHOOSE}
    assert {refusal(game, Choose(index)) for index in (-1, 3)} == {Reason.NO_SUCH_CHOICE}


def test_with_no_choice_to_make_choose_is_refused():
    assert refusal(scene(), Choose(0)) is Reason.NO_SUCH_CHOICE


def test_the_world_waits_meanwhile_and_choose_takes_no_turn():
    game = choosing(drawing="@g", g="DAM 7")
    assert (game.view.hp, game.view.turn) == (100, 1)
    game.play(Choose(0))
    assert (game.view.hp, game.view.turn) == (94, 1)


def test_it_waits_from_the_end_of_an_npcs_turn_in_which_the_choice_came():
    game = scene("g@h", g="DAM 1; ON HIT: CHOOSE might, vigour", h="DAM 7", more=GIFTS)
    wait(game, 1)
    assert (game.view.hp, len(game.view.choices)) == (99, 2)
    game.play(Choose(0))
    assert (game.view.hp, game.view.turn, len(game.view.choices)) == (93, 1, 0)


def test_a_choice_costs_no_turn_of_a_status():
    def left_after(steps, *commands):
        game = choosing(f"GIVE 5 calm; DO {steps}", status("calm", "DODGE 1"))
        play(game, *commands, Rest())
        return game.view.statuses["calm"]

    assert left_after("CHOOSE might, vigour", Choose(0)) == left_after("might")


def test_n_are_drawn_at_random():
    offers = [choosing("CHOOSE 2 might, vigour, blight", seed=str(seed)) for seed in range(20)]
    pairs = {frozenset(game.view.choices) for game in offers}
    assert len(pairs) == 3 and {*map(len, pairs)} == {2}


def test_two_choices_are_made_one_after_the_other():
    game = choosing("CHOOSE might, vigour; DO CHOOSE blight, might")
    game.play(Choose(1))
    assert [*game.view.choices] == ["blight", "might"]
    game.play(Choose(1))
    assert (game.view.max_hp, game.view.turn, len(game.view.choices)) == (121, 1, 0)


def test_what_is_picked_may_offer_another_choice():
    game = choosing("CHOOSE might, more", effect("more", "DO CHOOSE blight, vigour"))
    play(game, Choose(1), Choose(1))
    assert game.view.max_hp == 120


def test_an_aimed_effect_falls_on_the_player_too():
    game = choosing("CHOOSE might, dart", DART, drawing="@.g")
    game.play(Choose(1))
    assert (game.view.hp, npc(game, "g").hp) == (95, 100)


@pytest.mark.parametrize(
    "fields",
    ["COOLDOWN 9; DO NOISE 1", "COST 1 mana; DO NOISE 1", "DO LEARN hum", "DO GIVE FOREVER calm"],
)
def test_only_what_is_ready_affordable_and_not_had_for_good_is_offered(fields):
    more = effect("boon", fields), counter("mana", "START 1"), HUM, status("calm")
    game = choosing("CHOOSE boon, might, vigour", *more)
    assert game.view.choices[0] == "boon"
    play(game, Choose(0), Use(0))
    assert [*game.view.choices] == ["might", "vigour"]


def test_with_none_to_offer_nothing_happens():
    game = choosing("CHOOSE boon", effect("boon", "COST 1 mana; DO NOISE 1"), counter())
    assert not game.view.choices and Rest() in game.view.legal_commands()


def test_an_npc_takes_the_best():
    mend = effect("mend", "DO HEAL 20")
    fields = "AIM SHOT; DO DAMAGE 50; DO CHOOSE blight, mend, hum"
    game = zapping("@g", fields, [*GIFTS, mend, HUM])
    zap(game, at(1))
    assert npc(game, "g").hp == 70 and not game.view.choices


def test_a_player_who_dies_in_that_turn_has_nothing_to_choose():
    game = choosing("CHOOSE might, vigour; DO DAMAGE 100")
    assert game.outcome and not game.view.choices and game.view.legal_commands() == []


def test_a_choice_that_comes_with_a_fall_is_still_made():
    own = {"! chute": "ON ENTER: CHOOSE might, vigour; ON ENTER: FALL"}
    game = tiled("@!>", own, more=GIFTS)
    play(game, EAST, Choose(1))
    assert (game.view.depth, game.view.max_hp) == (2, 120)


# RANDOM


def test_random_is_one_of_them_by_chance():
    more = [effect(name, f"DO SAY {name}") for name in "abc"]
    game = scene(more=[*more, hero("ON TURN: RANDOM a, b, c")])
    counts = Counter(said(wait(game, 150)))
    assert counts.total() == 150 and min(counts[name] for name in "abc") > 30


def test_random_aims_it_as_the_name_alone_would():
    game = zapping("@.g", "AIM SHOT; DO RANDOM dart, dart", [DART])
    assert not of_kind(zap(game, at(2)), opal.Refused)
    assert (game.view.hp, npc(game, "g").hp) == (100, 95)
