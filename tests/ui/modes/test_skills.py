"""Skills: their keys, their place in the menu, and aiming them."""

from opal.ui.keymap import Action, Keymap
from tests.support.scenes import entry, npc, scene
from tests.support.sessions import Seat

MANA = entry("COUNTER", "mana", "RANGE 0-9; START 3; SHOW Mana")
SEARCH = entry("EFFECT", "search", "AIM BURST 1; DO SHOW")
SPARK = entry("EFFECT", "spark", "AIM SHOT; COST 2 mana; COOLDOWN 3; DO DAMAGE 7")
QUAKE = entry("EFFECT", "quake", "AIM BURST 2; WHOM ALL; DO DAMAGE 5")


def skilled(drawing="@.", skills=("search", "spark"), more=(), **rest):
    player = entry("PLAYER", "mage", "; ".join(f"SKILL {name}" for name in skills))
    return scene(drawing, more=[MANA, SEARCH, SPARK, QUAKE, player, *more], **rest)


def test_a_skill_takes_one_key_which_the_status_lines_and_the_help_show():
    seat = Seat(skilled())
    assert "z search" in seat.row(23) and "v spark" in seat.row(23)
    assert seat.press("zzz").game.view.turn == 3
    assert "v spark costs 2 mana, waits 3 turns after use" in seat.press("?", "End").prose


def test_a_key_with_no_skill_does_nothing_and_an_initial_is_put_right():
    assert "The z key does nothing" in Seat(scene()).press("z").text
    assert "Press z for search." in Seat(skilled()).press("s").text


def test_skills_are_listed_after_the_pack_with_their_cost_and_wait():
    seat = Seat(skilled(pack="A", A="TYPE FLASK")).press("a")
    assert "1) " not in seat.text
    assert seat.text.index("0) ") < seat.text.index("z) ") < seat.text.index("v) ")
    assert "spark skill, costs 2 mana, waits 3 turns after use" in seat.prose
    assert "Use which" not in seat.press("z").text and seat.game.view.turn == 1


def test_an_aimed_skill_asks_where_and_then_says_why_it_must_wait():
    seat = Seat(skilled("@..g", g="ABIL STILL"))
    assert "Aim: g" in seat.press("v").text
    assert "Mana 1" in seat.press("v").text and npc(seat.game, "g").hp == 93
    assert "v spark (" in seat.text and "ready in" in seat.press("v").prose
    assert "You can't pay its cost. Spark: costs 2 mana" in seat.press("....v").prose


def test_a_skill_asks_before_it_harms_an_ally():
    seat = Seat(skilled("@d", ["quake"], d="SIDE player; ABIL STILL"))
    assert "It would hit the d." in seat.press("z").text and seat.game.view.turn == 0
    assert seat.press("y").game.view.turn == 1


def test_a_skill_keeps_its_key_while_others_come_and_go():
    rings = {"A": "TYPE RING; SKILL spark", "B": "TYPE RING; SKILL quake"}
    seat = Seat(skilled(skills=["search"], worn="AB", **rings))
    assert "v spark  p quake" in seat.text
    seat.press("tj", "Escape")
    assert "spark" not in seat.row(23) and "p quake" in seat.row(23)


def test_skills_can_be_given_other_keys():
    seat = Seat(skilled(), keymap=Keymap({Action.SKILLS: ["s"]}))
    assert "s search" in seat.row(23) and seat.press("s").game.view.turn == 1
    assert "Aim" in seat.press("a", "Down", "Enter").text


def test_in_a_lettered_pack_a_skill_whose_key_is_a_place_gets_a_digit():
    seat = Seat(skilled(more=[entry("GAME", "deep", "SLOTS 26")])).press("a")
    assert "1) search skill, z on the map" in seat.prose
    assert seat.press("1").game.view.turn == 1


def test_skills_that_are_learnt_take_the_next_keys_in_turn():
    books = {"A": "TYPE SCROLL; EFFECT first", "B": "TYPE SCROLL; EFFECT second"}
    lessons = [
        entry("EFFECT", "first", "DO LEARN spark"),
        entry("EFFECT", "second", "DO LEARN quake"),
    ]
    seat = Seat(skilled(skills=["search"], more=lessons, pack="AB", **books))
    assert "v quake" in seat.press("a1").text and "v quake  p spark" in seat.press("a0").text
