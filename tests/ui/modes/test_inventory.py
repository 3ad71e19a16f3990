"""The inventory menus, and the keys that wear or swap what is found."""

from dataclasses import replace

import pytest

import opal
from opal.engine.actions import Swap
from tests.support.journals import state
from tests.support.scenes import (
    EAST,
    at,
    carried,
    scene,
)
from tests.support.sessions import Seat

FULL = "J" * 10
JUNK = {"J": "TYPE WAND"}


def worn(seat):
    return [item.template.name for item in seat.game.view.kit.worn if item]


def test_what_is_found_for_a_bare_slot_is_offered_and_one_key_wears_it():
    seat = Seat(scene("@AB", pack="C", A="TYPE HELMET", B="TYPE HELMET", C="TYPE LIGHT"))
    assert "W wears it" in seat.press("l").text and worn(seat.press("W")) == ["A"]
    assert "W again wears the C." in seat.prose
    assert "w wears it" in seat.press("l").text and worn(seat.press("W")) == ["A", "C"]
    assert "nothing for a bare slot" in seat.press("W").text


def test_it_is_worn_straight_from_the_ground_if_the_pack_is_full():
    seat = Seat(scene("@A", pack=FULL, A="TYPE HELMET", **JUNK))
    assert "W wears it" in seat.press("l").prose and worn(seat.press("W")) == ["A"]
    assert seat.game.view.underfoot == () and seat.game.view.turn == 1


@pytest.mark.parametrize(("key", "left", "wielded"), [("s", "B", "A"), ("3", "J", "B")])
def test_one_key_swaps_what_is_underfoot_with_what_is_worn_or_carried(key, left, wielded):
    seat = Seat(scene("@A", pack=FULL, worn="B", A="DAM 50", **JUNK))
    assert "s swaps it" in seat.press("l").prose and "In place of the B" in seat.press("s").prose
    view = seat.press(key).game.view
    assert [item.template.name for item in view.underfoot] == [left] and view.kit.find("A")
    assert worn(seat) == [wielded] and view.turn == 1


def test_a_swap_pays_for_a_ware_and_is_refused_whole_if_it_would_kill():
    armour = {"A": "TYPE ARMOR; VAL 30", "B": "TYPE ARMOR; DEF 50"}
    game = scene("@A", pack=FULL, worn="B", **armour, **JUNK)
    world = game.world
    world.floor.piles[at(1)] = (replace(world.floor.piles[at(1)][0], sale=True),)
    game.play(EAST)
    for gold, world.player.wounds, reason in ((29, 0, "TOO_DEAR"), (30, 100, "WOULD_KILL")):
        world.player.kit = replace(world.player.kit, gold=gold)
        before = state(game)
        assert game.play(Swap(0))[0].reason.name == reason and state(game) == before
    world.player.wounds = 0
    game.play(Swap(0))
    assert game.view.kit.gold == 0 and not game.view.kit.worn[opal.Slot.ARMOR].sale


def test_inspect_explains_an_object_with_its_own_numbers():
    game = scene(pack="AB", A="TYPE FLASK; ATTR 17", B="STRIKE SWEEP; GRANT hasted")
    assert "When used, you heal 17 HP." in Seat(game).press("I0").prose
    shown = Seat(game).press("I1").prose
    assert "every foe beside you. You are hasted. Hasted: double speed." in shown
    assert "speed 10 -> 20" in shown


def test_a_gem_is_set_from_the_wear_menu():
    seat = Seat(scene(pack="G", worn="A", G="TYPE GEM; DAM 5", A="TYPE BOOTS"))
    assert "Set it in which? It never comes out" in seat.press("w0").text
    assert "If set: your damage 1-4 -> 6-9." in seat.text and "amulet" not in seat.text
    assert "You set the G in the A." in seat.press("c").row(0)
    assert "Damage 6-9" in seat.row(22) and "Set with the G: damage 5." in seat.press("e").prose


@pytest.mark.parametrize("fields", ["ART TRUE", "TYPE WEAPON"])
def test_destroying_an_artifact_or_what_holds_a_gem_asks_first(fields):
    game = scene(pack="G", worn="A", A=fields, G="TYPE GEM")
    if "ART" not in fields:
        game.play(opal.Wear(0))
    game.play(opal.TakeOff(opal.Slot.WEAPON))
    index = str(
        next(i for i, s in enumerate(game.view.kit.pack) if s and s[0].template.name == "A")
    )
    seat = Seat(game).press("x", index)
    assert "y destroys it" in seat.text and seat.press(index).game.view.kit.find("A")
    assert not seat.press(index, "y").game.view.kit.find("A")


def test_the_wear_screen_says_what_would_change():
    game = scene(pack="A", worn="B", A="DAM 2; SPEED -1; DESC\nHeavy.\n.", B="DEF 5")
    shown = Seat(game).press("w").prose
    assert "of the B: your damage 1-4 -> 3-6, max HP 105 -> 100, speed 10 -> 9. Heavy." in shown


def test_a_ranged_weapon_is_judged_by_its_range_too():
    bows = {"A": "TYPE RANGED; ATTR 5", "B": "TYPE RANGED; ATTR 7"}
    assert "If worn: range none -> 5." in Seat(scene(pack="A", **bows)).press("w").prose
    assert "no better" in Seat(scene(pack="A", worn="B", **bows)).press("w").prose
    assert "no better" not in Seat(scene(pack="B", worn="A", **bows)).press("w").prose


def test_tab_picks_which_ring_is_swapped():
    seat = Seat(scene(worn="AB", pack="C", **dict.fromkeys("ABC", "TYPE RING")))
    assert carried(seat.press("w", "Tab", "0").game) == ["B"]


def test_picking_from_a_pile():
    seat = Seat(scene(pack="AB")).press("d01", "Escape", ",1")
    assert carried(seat.game) == ["B"] and "Pick up which?" in seat.text


def test_the_wear_screen_offers_a_choice_of_hand_only_for_a_spare_ring():
    rings = dict.fromkeys("ABC", "TYPE RING")
    for pack in "CD":
        seat = Seat(scene(worn="AB", pack=pack, **rings)).press("w")
        assert ("Tab changes hand" in seat.prose) == (pack == "C")


def test_a_step_walks_away_from_the_menu_of_a_pile():
    seat = Seat(scene("@.", pack="AB", A="", B="")).press("d", "0", "1", "Escape", ",")
    assert "Pick up which?" in seat.text
    assert "Pick up which?" not in seat.press("l").text and not seat.game.view.underfoot


@pytest.mark.parametrize(("words", "is_cut"), [(3, False), (300, True)])
def test_a_description_that_is_cut_short_ends_in_dots(words, is_cut):
    seat = Seat(scene(pack="A", A=f"TYPE FOOD; DESC; {'; '.join(['yum'] * words)}; ."))
    assert ("│ ...  " in seat.press("i").text) == is_cut
