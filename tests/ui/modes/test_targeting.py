"""Aiming shows what a shot, a throw or a wand would hit, and asks before harming a friend."""

import pytest

import opal
from tests.support.scenes import at, entry, npc, scene
from tests.support.sessions import Seat

DOG = "NAME dog; SIDE player; ABIL STILL"
CALM = "NAME clerk; ABIL CALM STILL"
POST = "NAME ogre; ABIL STILL"
BOW = {"worn": "R", "R": "TYPE RANGED; HIT 100", "A": "TYPE AMMUNITION"}
WAND = "TYPE WAND; EFFECT spark"
STRAW = entry("TILE", "straw", 'SYMB "; ON fire: BECOME fire')
SPARK = entry("EFFECT", "spark", "AIM SHOT; DO DAMAGE 1 fire")


@pytest.mark.parametrize(
    ("keys", "thing"),
    [
        ("r", "TYPE AMMUNITION"),
        ("T0", "DAM 5"),
        ("a0", "TYPE WAND"),
        ("a0", "TYPE WAND; EFFECT SLEEP"),
    ],
)
@pytest.mark.parametrize(("fields", "name"), [(DOG, "dog"), (CALM, "clerk")])
def test_the_aim_shows_a_bystander_who_is_hit_first_and_asks(keys, thing, fields, name):
    seat = Seat(scene("@.p.g", p=fields, g=POST, pack="A", **BOW | {"A": thing})).press(keys)
    assert f"It would hit the {name} first." in seat.prose
    assert "y goes ahead" in seat.press("Enter").prose and seat.game.view.turn == 0
    assert seat.press("Escape").game.view.turn == 0
    assert seat.press(keys, "Enter", "y").game.view.turn == 1


def test_a_scroll_that_picks_its_own_target_asks_too():
    seat = Seat(scene("@.p.g", p=DOG, g=POST, pack="A", A="TYPE SCROLL; EFFECT BOLT")).press("a0")
    assert "It would hit the dog. y goes ahead" in seat.prose


def test_the_aim_asks_if_a_trigger_of_the_shot_would_harm_an_ally():
    burst = entry("EFFECT", "burst", "AIM SPOT 1; DO DAMAGE 20")
    gear = BOW | {"A": "TYPE AMMUNITION; ON SHOT: burst"}
    seat = Seat(scene("@..gp", p=DOG, g=POST, pack="A", more=[burst], **gear)).press("r", "Enter")
    assert "It would hit the dog. y goes ahead" in seat.prose


def test_a_foe_that_is_hit_first_is_shown_with_no_question():
    seat = Seat(scene("@.h.g", h="NAME imp; ABIL STILL", g=POST, pack="A", **BOW)).press("r", "Tab")
    assert "It would hit the imp first." in seat.prose
    assert seat.press("Enter").game.view.turn == 1


def test_nothing_is_asked_before_healing_an_ally():
    game = scene("@...p", p=DOG, pack="A", A="TYPE FLASK")
    npc(game, "p").wounds = 50
    seat = Seat(opal.Game.of(game.world)).press("T0llll", "Enter")
    assert npc(seat.game, "p").wounds == 25


def test_firing_preselects_no_detected_npc_behind_rock():
    gear = {"A": "TYPE RANGED; GRANT detecting", "B": "TYPE AMMUNITION"}
    seat = Seat(scene("@. g", worn="A", pack="B", **gear)).press("r")
    assert seat.session.modes[-1].focus == at(0)
    seat = Seat(scene("h...@. g", worn="A", pack="B", **gear)).press("r")
    assert seat.session.modes[-1].focus == at(0)


def test_aiming_shows_the_area_and_warns_a_user_who_is_in_it():
    burst = entry("EFFECT", "burst", "AIM BALL 1; RANGE 3; DO DAMAGE 5")
    game = scene("......\n@..g..\n......", pack="A", A="TYPE WAND; EFFECT burst", more=[burst])
    seat = Seat(game).press("a0")
    assert [seat.row(y).strip(" ░") for y in (6, 7, 8)] == ["..***.", "@**g*.", "..***."]
    assert "It would touch you too!" in seat.press("hh").row(0)
    assert "Out of range." in seat.press("jlll").row(0)


def test_a_shot_is_aimed_at_the_nearest_and_drawn_until_a_key_skips_it():
    seat = Seat(scene("h....@...g", g="SPEED 1", h="SPEED 1", pack="A", **BOW))
    assert "Aim: g" in seat.press("r").text and "Aim: h" in seat.press("Tab").text
    seat.session.press("r")
    assert "h...-@" in str(seat.session.frame(seat.size))
    seat.session.tick()
    assert "h..-.@" in str(seat.session.frame(seat.size))
    seat.session.press("P")
    assert "You hit the h" in str(seat.session.frame(seat.size))


def test_using_asks_for_a_target_only_when_there_is_aiming_to_do():
    seat = Seat(scene("@..g", pack="AB", A="TYPE WAND; DAM 7", B="TYPE WAND; EFFECT HASTE"))
    assert "You hit the g for 7." in seat.press("a0", "Enter").text
    assert "Hasted 19" in seat.press("a1").row(23)


def aiming(drawing, **settings):
    tiles = {";": "straw"}
    return Seat(scene(drawing, tiles=tiles, more=[STRAW, SPARK], pack="W", W=WAND, **settings))


def highlighted(seat, width):
    return "".join("^" if seat.glyph(x)[1].reverse else "." for x in range(width))


def test_aiming_highlights_where_the_fire_would_run():
    seat = aiming("@.;;;.;").press("a0ll")
    assert highlighted(seat, 7) == "..^^^.." and "It would spread" in seat.prose


def test_aiming_warns_when_the_chain_would_come_back():
    assert "would reach you as it spreads!" in aiming("@;;;", under={"@": ";"}).press("a0lll").prose
    assert "reach you" not in aiming("@;;;").press("a0lll").prose


def test_the_forecast_shows_nothing_that_was_not_seen():
    seat = aiming("@.;;;;;;;;;").press("a0ll")
    assert highlighted(seat, 11) == "..^^^^....."


def test_tab_visits_the_tiles_that_answer_an_element_and_no_other():
    game = scene('@./."', pack="A", more=[STRAW], tiles={"/": "lever", '"': "straw"})
    seat = Seat(game).press("T0")
    assert {seat.press("Tab").session.modes[-1].focus for _ in range(3)} == {at(4)}


def test_a_scroll_with_aimed_is_aimed_as_a_wand_is():
    seat = Seat(scene("@..g", pack="A", A="TYPE SCROLL; EFFECT BOLT; DAM 7; AIMED"))
    assert "You aim it" in seat.press("a").text and "Aim: g" in seat.press("0").text
    assert "You hit the g for 7" in seat.press("Enter").prose


@pytest.mark.parametrize("aim", ["SHOT", "BALL 1", "BEAM"])
@pytest.mark.parametrize(("blocks", "is_stopped"), [("WALK SHOT", True), ("WALK", False)])
def test_the_aim_says_when_a_tile_would_stop_it(aim, blocks, is_stopped):
    more = [
        entry("TILE", "pane", f"SYMB =; BLOCKS {blocks}"),
        entry("EFFECT", "spark", f"AIM {aim}; DO DAMAGE 1"),
    ]
    game = scene("@..=.g", tiles={"=": "pane"}, more=more, g=POST, pack="A", A=WAND)
    assert ("It would be stopped short of there." in Seat(game).press("a0").prose) == is_stopped
