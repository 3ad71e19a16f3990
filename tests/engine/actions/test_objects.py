"""Picking up, dropping, wearing, using and firing objects."""

import pytest

from opal.content.model.vocabulary import USABLE_TYPES, ObjectType
from opal.core.geometry import grid
from opal.engine.actions import Destroy, Drop, Fire, PickUp, TakeOff, Use, Wear
from opal.engine.events import Attacked, Flew, Reason, Refused
from opal.engine.model.inventory import SLOTS_FOR, Slot
from opal.engine.model.item import quantity
from tests.support.scenes import EAST, WEST, at, carried, of_kind, picture, play, scene

BOW = {"B": "TYPE RANGED; HIT 99", "A": "TYPE AMMUNITION; ATTR 2; DAM 50"}


def test_every_type_is_worn_used_or_carried_for_a_reason():
    carried_types = {ObjectType.AMMUNITION, ObjectType.CONTAINER, ObjectType.GOLD}
    assert {*SLOTS_FOR, *USABLE_TYPES, *carried_types, "GEM", "KEY", "PRIZE"} == set(ObjectType)


def test_walking_picks_up_while_there_is_room():
    game = scene("@AB.", pack="C" * 9)
    play(game, EAST, EAST, EAST)
    assert (picture(game), carried(game)) == ("..B@", [*"C" * 9, "A"])
    assert play(game, WEST, PickUp())[-1] == Refused(Reason.PACK_FULL)


def test_consumables_of_one_template_share_a_slot():
    game = scene("@ABA", pack="C" * 8, A="TYPE FLASK", B="TYPE FLASK")
    play(game, EAST, EAST, EAST)
    assert carried(game)[8:] == ["AA", "B"]


def test_gold_goes_to_the_score_and_other_value_counts_while_held():
    game = scene("@A", pack="B" * 10, worn="B", A="TYPE GOLD; VAL 500", B="VAL 1")
    game.play(EAST)
    assert (game.view.score, picture(game)) == (511, ".@")


def test_what_is_dropped_stays_until_it_is_asked_for():
    game = scene("@.", pack="A")
    play(game, Drop(0), EAST, WEST)
    assert carried(game) == []
    game.play(PickUp())
    assert carried(game) == ["A"]


def test_wearing_swaps_and_none_of_it_takes_time():
    game = scene("@g", pack="ABC")
    play(game, Wear(0), Wear(1))
    assert (carried(game), game.view.kit.worn[Slot.WEAPON].template.name) == (["A", "C"], "B")
    play(game, TakeOff(Slot.WEAPON), Drop(1), Destroy(2))
    assert (carried(game), game.view.turn, game.view.hp) == (["B"], 0, 100)


def test_rings_fill_both_hands_and_then_swap_the_one_asked_for():
    game = scene(pack="ABCD", **dict.fromkeys("ABCD", "TYPE RING"))
    play(game, Wear(0), Wear(1), Wear(2), Wear(3, Slot.RIGHT_RING))
    assert [item.template.name for item in game.view.kit.worn if item] == ["C", "D"]


def test_taking_off_needs_room():
    game = scene(pack="A" * 10, worn="B")
    assert game.play(TakeOff(Slot.WEAPON)) == [Refused(Reason.PACK_FULL)]


def test_defence_raises_the_maximum_and_a_fatal_change_is_refused():
    game = scene(pack="AB", A="DEF 50", B="DEF -100")
    game.world.player.wounds = 30
    game.play(Wear(0))
    assert (game.view.hp, game.view.max_hp) == (120, 150)
    game.world.player.wounds = 100
    assert play(game, TakeOff(Slot.WEAPON), Wear(1)) == [Refused(Reason.WOULD_KILL)] * 2


@pytest.mark.parametrize(
    ("fields", "speed"),
    [("SPEED 5", 15), ("SPEED -99", 1), ("WEIGHT 109", 10), ("WEIGHT 130", 7), ("WEIGHT 999", 1)],
)
def test_speed_and_weight(fields, speed):
    assert scene(worn="A", A=fields).view.speed == speed


def test_carried_weight_counts_and_a_container_eases_it():
    assert scene(pack="A", A="WEIGHT 150").view.speed == 5
    assert scene(pack="AB", A="WEIGHT 150", B="TYPE CONTAINER; ATTR 30").view.speed == 8


@pytest.mark.parametrize(
    ("worn", "attribute", "radius"), [("", 3, 5), ("A", 3, 8), ("A", 0, 7), ("A", 999, 20)]
)
def test_light_adds_to_sight(worn, attribute, radius):
    view = scene("@" + "." * 30, worn=worn, A=f"TYPE LIGHT; ATTR {attribute}").view
    assert grid.size(view.open) == 1 + radius


def test_a_shot_spends_ammunition_and_hits_the_first_npc():
    game = scene("@.g.h", worn="B", pack="A", g="SPEED 1", h="SPEED 1", **BOW)
    events = game.play(Fire(at(4)))
    (blow,) = of_kind(events, Attacked)
    assert blow.npc.name == "g" and 51 <= blow.damage <= 54
    assert of_kind(events, Flew) == [Flew((at(1), at(2)))]
    assert (quantity(game.view.kit.pack[0]), game.view.turn) == (1, 1)
    assert play(game, Fire(at(4)), Fire(at(4)))[-1] == Refused(Reason.NO_AMMUNITION)


def test_range_is_at_least_5():
    game = scene("@......", worn="B", pack="A", **BOW)
    assert game.play(Fire(at(6))) == [Refused(Reason.OUT_OF_RANGE)]
    assert of_kind(game.play(Fire(at(5))), Flew)


@pytest.mark.parametrize(
    ("fields", "healed"),
    [
        ("TYPE FOOD; ATTR 12", 12),
        ("TYPE FOOD", 15),
        ("TYPE FOOD; ATTR 12; EFFECT SLEEP", 12),
        ("TYPE FLASK; ATTR 30", 30),
        ("TYPE FLASK", 25),
        ("TYPE FLASK; ATTR 999", 60),
    ],
)
def test_food_and_flasks_heal_once(fields, healed):
    game = scene(pack="AA", A=fields)
    game.world.player.wounds = 60
    game.play(Use(0))
    assert (game.view.hp, carried(game), game.view.turn) == (40 + healed, ["A"], 1)


def test_healing_is_not_wasted_on_the_unhurt():
    assert scene(pack="A", A="TYPE FLASK").play(Use(0)) == [Refused(Reason.UNHURT)]


def test_a_book_changes_the_player_for_good():
    game = scene(pack="A", A="TYPE BOOK; DEF 5; DODGE 6; HIT 7; SPEED 2; WEIGHT 9")
    game.play(Use(0))
    stats = game.view.stats
    assert (game.view.max_hp, stats.dodge, stats.hit, game.view.speed) == (105, 6, 7, 12)
    assert (carried(game), stats.weight) == ([], 0)


def test_a_wand_lasts_for_its_charges():
    game = scene("@..g", pack="A", A="TYPE WAND; ATTR 2; DAM 7", g="SPEED 1")
    events = play(game, *[Use(0, at(3))] * 3)
    assert [blow.damage for blow in of_kind(events, Attacked)] == [7, 7]
    assert events[-1] == Refused(Reason.EMPTY_SLOT)
