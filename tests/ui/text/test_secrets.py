"""What the screens say of things unknown, and what they keep back until the end."""

import pytest

import opal
from tests.support.scenes import at, entry, scene, tiled
from tests.support.sessions import Seat

LOOKS = entry("GAME", "Murk", "LOOKS FLASK murky potion, fizzy potion")
VENOM = entry("EFFECT", "venom", "DO DAMAGE 500")
TONIC = "NAME tonic; TYPE FLASK; EFFECT HASTE; VAL 5; WEIGHT 1; COLOR RED; DESC Sweet.\n."
BANE = "NAME bane; TYPE FLASK; EFFECT venom; VAL 90; WEIGHT 7; COLOR GREEN; DESC Bitter.\n."
MACE = "NAME mace; DAM 2d4; PLUS -1 DAM; CURSED 100%"


def potions(drawing="@.", **rest):
    return scene(drawing, more=[LOOKS, VENOM], A=TONIC, B=BANE, **rest)


@pytest.mark.parametrize(
    "keys", ["l", "li", "lI0", "la", "lw", "lT0", "lC", "l?", "l\\", "ld0", "llLL", "Llt", "l,P"]
)
def test_no_screen_tells_one_unknown_kind_from_another(keys):
    def frame(letter):
        game = potions(f"@{letter}{letter}", pack=letter)
        look = game.view.kit.carried[0].name
        text = Seat(game, (124, 30)).press(keys).text
        return text.replace(look, "?")

    assert frame("A") == frame("B") and "tonic" not in frame("A")


def test_using_an_object_tells_its_kind_which_is_then_listed():
    seat = Seat(potions(pack="AA"))
    look = seat.game.view.kit.carried[0].name
    assert "None yet" in seat.press("\\").text
    assert f"You drink the {look}. It is a tonic." in seat.press("Escape", "a0").prose
    assert f"Flask: 1 of 2 ! tonic {look}" in seat.press("\\").prose
    assert "bane" not in seat.text


def test_a_plus_and_a_curse_show_once_the_object_is_worn():
    seat = Seat(scene(pack="AB", A=MACE, B="DAM 9")).press("w")
    assert "mace damage 2-8, untried" in seat.prose and "If worn, at +0" in seat.prose
    assert "You equip the mace. It is a -1 mace. It is cursed!" in seat.press("0").prose
    assert "You can't take off the -1 mace: it is cursed." in seat.prose
    assert "-1 mace (cursed) damage 1-7" in seat.press("Escape", "e").prose
    assert "can't take off what is cursed" in seat.press("tl").text


def test_the_end_of_a_game_tells_what_everything_was():
    seat = Seat(potions(pack="BAC", C=MACE))
    look = seat.game.view.kit.carried[1].name
    seat.press("a0", "End")
    assert f"{look}: tonic" in seat.text and "-1 mace (cursed)" in seat.text


def test_the_map_can_be_looked_over_after_the_end_with_nothing_hidden():
    seat = Seat(scene("@g", g="NAME ghost; HIDDEN; DAM 500")).press(".")
    assert "killed by the ghost" in seat.text and "@g" in seat.press("L").text
    assert "You died" in seat.press("Escape").text


def test_blows_at_and_from_a_hidden_npc_name_only_something():
    seat = Seat(scene("@g", g="NAME ghost; HIDDEN; HP 500")).press("l")
    assert "something" in seat.text and "Something hits you for 1." in seat.text
    assert "ghost" not in seat.press("m").text + seat.press("Escape", "P").text


def test_a_walk_stops_at_a_fight_with_something_that_does_no_harm():
    seat = Seat(scene("@..g.>", g="HIDDEN; ABIL STILL; HP 500; DAM 0")).press(">")
    assert "something unseen is near" in seat.prose and seat.game.view.cell == at(2)


def test_a_hidden_tile_is_drawn_and_listed_only_once_it_is_found():
    seat = Seat(tiled("@!.", {"! dart trap": "HIDDEN; ON ENTER: DAMAGE 1"}))
    assert "@.." in seat.text and "dart" not in seat.press("?", "End").text
    assert "dart trap" in seat.press("Escape", "ll?", "End").text


def test_objects_that_are_sensed_are_drawn_in_the_dark_and_can_be_looked_at():
    nose = entry("EFFECT", "nose", "DO REVEAL FOOD")
    game = scene("@. .B", pack="A", A="TYPE SCROLL; EFFECT nose", B="TYPE FOOD", more=[nose])
    seat = Seat(game).press("a0")
    assert seat.glyph(4)[0] == "," and seat.glyph(3)[0] == " "
    assert "Look: B." in seat.press("L", "Tab").text and opal.render(game.view).count(",") == 1
