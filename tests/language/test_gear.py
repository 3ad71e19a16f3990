"""Objects that differ: PLUS, CURSED, the steps that change them, and SOAK."""

import pytest

import opal
from opal import Destroy, Drop, Fire, Identified, Reason, Slot, TakeOff, Throw, Use, Wear
from opal.engine.knowledge.combat_odds import combat_odds
from tests.support.casting import (
    DUMMY,
    blows,
    blows_taken,
    counter,
    effect,
    hero,
    refusal,
    status,
    zap,
    zapping,
)
from tests.support.scenes import EAST, at, npc, of_kind, play, scene, tiled, wait


def worn(game, slot=Slot.WEAPON):
    return game.view.kit.worn[slot]


def tried_on(fields, count):
    """Makes some objects of one kind, and returns each as it is once worn."""
    made = []
    for seed in map(str, range(count // 10)):
        game = scene(pack="M" * 10, M=fields, seed=seed)
        for fork, index in ((game.fork(), index) for index in range(10)):
            fork.play(Wear(index))
            made.append(worn(fork))
    return made


def wearing(steps, letters="M", drawing="@.", more=(), **entries):
    """A scene with a wand of some steps, in which the player has put on some objects."""
    more = [effect("zap", steps), hero(), *more]
    game = scene(drawing, pack=f"Z{letters}", Z="TYPE WAND; EFFECT zap", more=more, **entries)
    play(game, *(Wear(1 + index) for index in range(len(letters))))
    return game


# PLUS


def test_a_plus_is_rolled_for_each_one_made():
    assert {each.plus for each in tried_on("PLUS 1d5-3 DAM", 50)} == {-2, -1, 0, 1, 2}


def test_it_is_added_to_those_numbers_and_no_others():
    game = wearing("DO DIG", drawing="@g", M="DAM 5; HIT 10; DODGE 10; PLUS 2 DAM HIT", g=DUMMY)
    assert (worn(game).hit, worn(game).dodge, worn(game).damage.mean) == (12, 10, 7)
    assert (game.view.stats.hit, game.view.stats.dodge) == (12, 10)
    plain = wearing("DO DIG", drawing="@g", M="DAM 7", g=DUMMY)
    assert blows(play(game, EAST)) == blows(play(plain, EAST))


@pytest.mark.parametrize(
    ("word", "number", "value"),
    [("DEF", "defence", 3), ("DODGE", "dodge", 3), ("SPEED", "speed", 13), ("SOAK", "soak", 3)],
)
def test_the_other_numbers_that_it_can_add_to(word, number, value):
    game = wearing("DO DIG", M=f"{word} 1; PLUS 2 {word}")
    assert (getattr(worn(game), number), getattr(game.view.stats, number)) == (3, value)


def test_it_can_add_to_a_counter():
    game = wearing("DO ENCHANT 1 WEAPON", M="HAS 3 mana; PLUS 2 mana", more=[counter()])
    assert game.view.counters["mana"] == 5
    zap(game)
    assert game.view.counters["mana"] == 6


@pytest.mark.parametrize("plus", ["+1", "-2"])
def test_it_shows_in_the_name_once_it_has_been_worn(plus):
    game = scene(pack="M", M=f"NAME mace; PLUS {plus} DAM HIT")
    (mace,) = game.view.kit.pack[0]
    assert (mace.name, mace.plus, mace.hit, mace.identified) == ("mace", 0, 0, False)
    (told,) = of_kind(play(game, Wear(0), TakeOff(Slot.WEAPON)), Identified)
    (mace,) = game.view.kit.pack[0]
    assert (mace.name, mace.plus, mace.identified) == (f"{plus} mace", int(plus), True)
    assert (told.look, told.item.name) == ("", mace.name)


def test_knowing_one_tells_nothing_of_the_next():
    game = scene(pack="MM", M="NAME mace; PLUS 1 DAM")
    play(game, Wear(0))
    assert game.view.kit.pack[1][0].name == "mace"


def test_a_plus_that_is_not_known_still_counts():
    game = scene("@.g", pack="M", M="DAM 5; PLUS 2 DAM", g=DUMMY, more=[hero()])
    assert blows(play(game, Throw(0, at(2)))) == [7]


def test_the_plus_of_ammunition_adds_to_a_shot():
    def shot(arrow):
        gear = {"B": "TYPE RANGED", "A": f"TYPE AMMUNITION; {arrow}"}
        game = scene("@.g", worn="B", pack="A", g=DUMMY, more=[hero()], **gear)
        return blows(play(game, Fire(at(2))))

    assert shot("DAM 1; PLUS 2 DAM") == shot("DAM 3")


# CURSED


@pytest.mark.parametrize(("share", "least", "most"), [(0, 0, 0), (30, 8, 24), (100, 50, 50)])
def test_that_share_is_cursed(share, least, most):
    assert least <= sum(each.cursed for each in tried_on(f"CURSED {share}%", 50)) <= most


def test_the_dice_after_the_share_are_a_cursed_ones_plus():
    made = tried_on("PLUS 1 DAM; CURSED 50% -1d2", 40)
    assert {(each.cursed, each.plus) for each in made} == {(False, 1), (True, -1), (True, -2)}


def test_the_player_learns_of_a_curse_by_wearing_it_and_then_cannot_be_rid_of_it():
    game = scene(pack="MA", M="CURSED 100%")
    assert not game.view.kit.pack[0][0].cursed
    game.play(Wear(0))
    assert worn(game).cursed
    assert refusal(game, TakeOff(Slot.WEAPON)) is Reason.CURSED
    assert refusal(game, Wear(1)) is Reason.CURSED


@pytest.mark.parametrize("command", [Drop(0), Throw(0, at(1)), Destroy(0)])
def test_until_it_is_worn_it_can_be_dropped_or_thrown(command):
    game = scene(pack="M", M="CURSED 100%")
    game.play(command)
    assert not game.view.kit.pack[0]


def test_a_second_ring_goes_on_the_hand_that_is_not_cursed():
    game = wearing("DO DIG", "CRQ", C="TYPE RING; CURSED 100%", R="TYPE RING", Q="TYPE RING")
    assert sorted(each.name for each in game.view.kit.worn if each) == ["C", "Q"]


# ENCHANT, CURSE and UNCURSE


@pytest.mark.parametrize(("amount", "name"), [(2, "+3 M"), (-3, "-2 M")])
def test_enchant_changes_the_plus_of_what_is_worn_of_that_type(amount, name):
    gear = {"M": "PLUS 1 HIT", "A": "TYPE ARMOR; PLUS 1 DODGE"}
    game = wearing(f"DO ENCHANT {amount} WEAPON", "MA", **gear)
    zap(game)
    assert (worn(game).name, worn(game, Slot.ARMOR).name) == (name, "+1 A")
    assert game.view.stats.hit == 1 + amount


def test_enchant_leaves_what_is_only_carried():
    game = wearing("DO ENCHANT 2 WEAPON", M="PLUS 1 HIT")
    play(game, TakeOff(Slot.WEAPON), Use(0), Wear(1))
    assert worn(game).plus == 1


def test_enchant_changes_only_objects_that_have_a_plus_line():
    game = wearing("DO ENCHANT 2 WEAPON", M="DAM 5", N="PLUS 0 DAM")
    before = worn(game)
    zap(game)
    assert worn(game) == before


def test_an_npcs_blow_or_a_trap_can_rust_armour():
    mail = {"worn": "A", "A": "TYPE ARMOR; PLUS 0 SOAK; SOAK 3"}
    own = {"! drip": "ON ENTER: ENCHANT -1 ARMOR"}
    game = tiled("@!g", own, g="ABIL STILL; ON HIT: ENCHANT -1 ARMOR", **mail)
    play(game, EAST)
    assert (worn(game, Slot.ARMOR).plus, game.view.stats.soak) == (-2, 1)


def test_losing_a_plus_to_def_leaves_no_player_alive_without_hp():
    game = wearing("DO DAMAGE 90; DO ENCHANT -50 WEAPON", M="PLUS 0 DEF")
    zap(game)
    assert (game.view.hp > 0) != bool(game.outcome)


def test_curse_curses_what_is_worn_of_that_type():
    game = wearing("DO CURSE ARMOR", "MA", A="TYPE ARMOR")
    zap(game)
    assert refusal(game, TakeOff(Slot.ARMOR)) is Reason.CURSED
    assert TakeOff(Slot.WEAPON) in game.view.legal_commands()


def test_uncurse_lifts_every_curse():
    cursed = {"M": "CURSED 100%", "A": "TYPE ARMOR; CURSED 100%", "R": "TYPE RING; CURSED 100%"}
    more = [effect("zap", "DO UNCURSE")]
    game = scene(pack="ZMAR", Z="TYPE WAND; EFFECT zap", more=more, **cursed)
    play(game, Wear(1), Wear(2), Use(0), Wear(3))
    taken_off = play(game, *map(TakeOff, [Slot.WEAPON, Slot.ARMOR, Slot.LEFT_RING]))
    assert not of_kind(taken_off, opal.Refused) and not any(game.view.kit.worn)


# SOAK


def test_the_soak_of_player_gear_and_statuses_adds_up_and_is_taken_off_each_blow():
    more = [hero("SOAK 1"), status("tough", "SOAK 4")]
    game = scene("@g", worn="A", A="TYPE ARMOR; SOAK 2; GRANT tough", g="DAM 10", more=more)
    assert blows_taken(wait(game, 2)) == [3, 3] and game.view.hp == 94


@pytest.mark.parametrize(("soak", "blow"), [(4, 6), (10, 0), (50, 0)])
def test_an_npcs_soak_takes_a_blow_down_to_0(soak, blow):
    game = scene("@g", g=f"{DUMMY}; SOAK {soak}", more=[hero()])
    assert blows(play(game, EAST)) == [blow] and npc(game, "g").hp == 100 - blow


def test_it_is_taken_off_shots_and_throws():
    gear = {"B": "TYPE RANGED", "A": "TYPE AMMUNITION; DAM 5", "M": "DAM 9"}

    def dealt(soak):
        fields = f"{DUMMY}; SOAK {soak}"
        game = scene("@.g", worn="B", pack="AM", g=fields, more=[hero()], **gear)
        return blows(play(game, Fire(at(2)), Throw(1, at(2))))

    assert dealt(4) == [each - 4 for each in dealt(0)]


def test_it_is_taken_off_an_npcs_shoot():
    more = [hero("SOAK 4"), effect("sling", "AIM SHOT; COOLDOWN 9; DO SHOOT")]
    game = scene("@..g", g="ABIL STILL; DAM 10; EFFECT sling", more=more)
    assert blows_taken(wait(game, 1)) == [6]


def test_it_is_not_taken_off_the_step_damage():
    game = zapping("@g", "AIM SHOT; DO DAMAGE 7", g=f"{DUMMY}; SOAK 5")
    zap(game, at(1))
    assert npc(game, "g").hp == 93


def test_the_odds_of_a_fight_count_it():
    view = scene("@g", g="DAM 6; SOAK 5", more=[hero("SOAK 2")]).view
    soaked = combat_odds(view, view.npcs[0])
    assert (soaked.player.mean_blows, soaked.npc.mean_blows) == (20, 25)
