"""LOOKS and IDENTIFY: kinds of object that the player has yet to know."""

import pytest

import opal
from opal import Choose, Drop, Identified, Reason, Rest, Throw, Use, Wear
from tests.support.casting import DUMMY, effect, hero, refusal, rules
from tests.support.scenes import EAST, at, npc, object_entry, of_kind, play, scene, started, wait
from tests.support.sessions import Seat

LOOKS = ["red potion", "blue potion", "green potion"]
POTIONS = {
    "A": "NAME balm; TYPE FLASK; EFFECT HEAL; COLOR PINK; VAL 10; WEIGHT 2",
    "B": "NAME brisk; TYPE FLASK; EFFECT HASTE; COLOR CYAN; VAL 90; WEIGHT 8",
}
RINGS = {"R": "NAME band; TYPE RING; DEF 5", "Q": "NAME loop; TYPE RING; DODGE 5"}
WAND = {"W": "NAME rod; TYPE WAND; EFFECT MAP; ATTR 5"}
RULES = f"LOOKS FLASK {', '.join(LOOKS)}; LOOKS RING opal ring, jet ring; LOOKS WAND oak wand"


def unknowns(drawing="@.", *, more=(), step="IDENTIFY", **rest):
    """S is a scroll with a step. Scrolls have no LOOKS."""
    more = [rules(RULES), effect("insight", f"DO {step}"), *more]
    objects = POTIONS | RINGS | WAND | {"S": "NAME lore; TYPE SCROLL; EFFECT insight"}
    return scene(drawing, more=more, **objects | rest)


def in_pack(game):
    return [stack[0].name for stack in game.view.kit.pack if stack]


def known(game):
    return {template.name: look for look, template in game.view.discoveries}


def test_each_game_deals_the_names_from_its_seed():
    deals = [tuple(in_pack(unknowns(pack="AB", seed=seed))) for seed in map(str, range(30))]
    assert {*deals} == {(one, other) for one in LOOKS for other in LOOKS if one != other}
    assert tuple(in_pack(unknowns(pack="AB", seed="7"))) == deals[7]


def test_all_of_a_kind_have_one_look_wherever_they_are():
    game = unknowns("@.A", pack="AA")
    assert in_pack(game) == [game.view.piles[at(2)].top.name]


def test_namesakes_share_one_look():
    namesakes = {"A": "NAME balm; TYPE FLASK", "B": "NAME balm; LIKE balm; TYPE FLASK; DEPTH 2-"}
    game = scene(pack="AB", more=[rules("LOOKS FLASK murk, fizz")], **namesakes)
    assert len({*in_pack(game)}) == 1
    game.play(Use(0))
    assert in_pack(game) == ["balm"]


def test_a_type_with_no_looks_is_known_from_the_start():
    assert in_pack(unknowns(pack="S")) == ["lore"]


def test_several_lines_for_one_type_add_up():
    game = scene(pack="AB", more=[rules("LOOKS FLASK murk; LOOKS FLASK fizz")], **POTIONS)
    assert sorted(in_pack(game)) == ["fizz", "murk"]


def test_a_look_gives_away_neither_colour_price_nor_weight():
    for stack in unknowns(pack="AB").view.kit.pack[:2]:
        item, template = stack[0], stack[0].template
        assert template.is_unknown and template.effect_of_use is None
        assert [each.name.lower() for each in template.colors] == item.name.split()[:1]
        assert (item.value, item.weight) == (50, 5)


def test_what_is_unknown_weighs_and_scores_as_the_mean_of_its_type():
    one, other = unknowns(pack="A").view, unknowns(pack="B").view
    assert one.score == other.score == 50
    assert one.kit.totals.weight == other.kit.totals.weight == 5


def test_using_one_makes_its_kind_known_everywhere():
    game = unknowns("@.B", pack="BBA")
    look, other = in_pack(game)
    events = game.play(Use(0))
    assert "hasted" in game.view.statuses
    assert in_pack(game) == ["brisk", other] and game.view.piles[at(2)].top.name == "brisk"
    assert known(game) == {"brisk": look}
    used, told = of_kind(events, opal.Handled | Identified)
    assert (used.handling.name, told.look, told.item.name) == ("USED", look, "brisk")
    assert of_kind(game.play(Use(0)), Identified) == []


def test_once_it_is_known_it_has_its_own_colour_price_and_weight():
    game = unknowns(pack="BB")
    game.play(Use(0))
    (item,) = game.view.kit.pack[0]
    assert (item.template, item.value, item.weight) == (game.view.content.obj["brisk"], 90, 8)


def test_one_that_is_remembered_out_of_sight_gets_its_name_too():
    game = unknowns("B@........", pack="B")
    play(game, *[EAST] * 8, Use(0))
    assert game.view.piles[at(0)].top.name == "brisk"


def test_wearing_one_makes_its_kind_known():
    game = unknowns(pack="R")
    (look,) = in_pack(game)
    (told,) = of_kind(game.play(Wear(0)), Identified)
    assert (told.look, known(game), game.view.max_hp) == (look, {"band": look}, 105)


def test_bursting_one_by_a_throw_makes_its_kind_known():
    game = unknowns("@...g", pack="B", g=DUMMY)
    game.play(Throw(0, at(4)))
    assert [*known(game)] == ["brisk"]


def test_carrying_dropping_or_throwing_what_stays_whole_teaches_nothing():
    game = unknowns("@A..", pack="R")
    events = play(game, EAST, Drop(1), Throw(0, at(3)), Rest())
    assert known(game) == {} and not of_kind(events, Identified)
    assert "balm" not in repr(events) and "band" not in repr(events)


def test_starting_with_one_makes_its_kind_known():
    objects = [object_entry(*pair) for pair in (POTIONS | RINGS | WAND).items()]
    game = started("@.", *objects, hero("CARRY balm; WEAR loop"), rules=RULES)
    assert in_pack(game) == ["balm"] and {*known(game)} == {"balm", "loop"}


def test_using_what_is_unknown_is_never_refused_as_a_waste():
    game = unknowns(pack="AA")
    assert Use(0) in game.view.legal_commands()
    assert not of_kind(game.play(Use(0)), opal.Refused)
    assert refusal(game, Use(0)) is Reason.UNHURT


def test_an_unknown_wand_is_aimed_like_a_shot():
    game = unknowns("@.g", pack="W", g=DUMMY)
    assert refusal(game, Use(0)) is Reason.NO_TARGET
    assert Use(0, at(2)) in game.view.legal_commands()
    game.play(Use(0, at(2)))
    assert [*known(game)] == ["rod"] and Use(0) in game.view.legal_commands()


def test_an_unknown_wand_of_a_shot_hits_what_it_is_aimed_at():
    game = unknowns("@.g", pack="W", W="TYPE WAND; EFFECT BOLT; DAM 7", g=DUMMY)
    game.play(Use(0, at(2)))
    assert npc(game, "g").hp == 93


def test_what_a_thief_takes_and_drops_is_still_unknown():
    game = unknowns("@g", pack="A", g="HP 5; ON HIT: STEAL", more=[hero()])
    events = [*wait(game, 1), *play(game, EAST)]
    assert len(of_kind(events, opal.Handled)) == 2 and "balm" not in repr(events)


def test_a_screen_lists_the_kinds_that_are_known():
    seat = Seat(game := unknowns(pack="BA"))
    look, other = in_pack(game)
    seat.session.play(Use(0))
    text = seat.press("\\").prose
    assert look in text and "brisk" in text and "balm" not in text and other not in text


def test_the_end_of_a_game_tells_all():
    game = unknowns("@.B", pack="SA", step="LOSE Undone.")
    game.play(Use(0))
    assert in_pack(game) == ["balm"] and game.view.piles[at(2)].top.name == "brisk"


# IDENTIFY


def test_the_player_picks_a_carried_object_and_learns_its_kind():
    game = unknowns(pack="SAR")
    _, potion, ring = in_pack(game)
    game.play(Use(0))
    assert [*game.view.choices] == [item.name for item in game.view.choice_items] == [potion, ring]
    assert game.view.legal_commands() == [Choose(0), Choose(1)]
    (told,) = of_kind(game.play(Choose(1)), Identified)
    assert (told.look, in_pack(game), known(game)) == (ring, [potion, "band"], {"band": ring})
    assert not game.view.choices and not game.view.choice_items


def test_it_tells_the_plus_and_the_curse_too():
    game = unknowns(pack="SMA", M="NAME mace; PLUS 2 DAM; CURSED 100%")
    (told,) = of_kind(play(game, Use(0), Choose(0)), Identified)
    (mace,) = game.view.kit.pack[1]
    assert (told.look, mace.name, mace.plus, mace.cursed) == ("", "+2 mace", 2, True)


def test_with_a_type_only_objects_of_that_type_are_offered():
    game = unknowns(pack="SARQ", step="IDENTIFY RING")
    game.play(Use(0))
    assert sorted(game.view.choices) == ["jet ring", "opal ring"]


@pytest.mark.parametrize(("pack", "step"), [("SS", "IDENTIFY"), ("SA", "IDENTIFY RING")])
def test_with_nothing_to_learn_there_is_nothing_to_pick(pack, step):
    game = unknowns(pack=pack, step=step)
    game.play(Use(0))
    assert not game.view.choices and Rest() in game.view.legal_commands()


def test_on_an_npc_it_does_nothing():
    game = unknowns("@g", pack="A", g="ON TURN: IDENTIFY")
    wait(game, 2)
    assert not game.view.choices and known(game) == {}


def test_a_second_pick_leaves_out_what_the_first_made_known():
    game = unknowns(pack="SABR", step="IDENTIFY; DO IDENTIFY")
    rest = in_pack(game)[2:]
    play(game, Use(0), Choose(0))
    assert [*game.view.choices] == rest
    game.play(Choose(0))
    assert {*known(game)} == {"balm", "brisk"}
