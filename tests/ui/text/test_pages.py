"""The help page, the NPC list and the last screen."""

import pytest

import opal
from opal.ui.keymap import Action
from opal.ui.text.describe import cells
from tests.support.scenes import EAST, at, entry, scene
from tests.support.sessions import Seat

DOORS = {"'": "open door", "+": "closed door", "9": "locked door", "%": "grate"}


@pytest.mark.parametrize(
    ("step", "headline", "line"),
    [("WIN", "You won.", "Dawn."), ("DAMAGE 999", "You were killed by the A.", "Dusk.")],
)
def test_the_ending_has_the_games_own_words(step, headline, line):
    game = entry("GAME", "g", "WIN Dawn.; LOSE Dusk.; FLOOR Deck")
    shown = Seat(scene(worn="A", A=f"ON TURN: {step}", more=[game])).press(".").prose
    assert headline in shown and line in shown and "Deck 1" in shown


def test_help_lists_every_key_on_one_screen():
    shown = Seat(scene(), debug=True).press("?").text
    assert all(action.summary in shown for action in Action)
    assert "teleport" not in Seat(scene()).press("?").text


def test_the_npc_list_scrolls_and_hides_what_is_unseen():
    seat = Seat(scene("@a " + "g" * 30 + "z")).press("m")
    assert "a a  1 east" in seat.text and "z z" not in seat.text
    assert "z z  unseen" in seat.press("End").text


def test_help_lists_the_tiles_that_have_been_seen():
    seat = Seat(scene("@+", tiles=DOORS)).press("?", "End")
    assert "+ closed door" in seat.prose and "grate" not in seat.prose


def test_the_goal_names_every_exit_and_a_single_floor_leaves_it_to_the_author():
    gates = [entry("TILE", f"{each} gate", "SYMB +; ON ENTER: WIN") for each in ("red", "blue")]
    assert "Reach the red gate or the blue gate." in Seat(scene(more=gates)).press("?").prose
    cell = entry("GAME", "Cell", "FLOORS 1; DESC Drink the right one.; .")
    assert "Drink the right one. Move into" in Seat(scene(more=[cell])).press("?").prose


def test_the_last_page_names_the_players_skills():
    more = [entry("EFFECT", "kick", "DO HEAL 1"), entry("PLAYER", "mule", "SKILL kick")]
    assert "Powers kick" in Seat(scene("@g", g="DAM 500", more=more), (80, 40)).press(".").prose


@pytest.mark.parametrize("bearer", ["npc", "object"])
def test_the_page_of_a_cell_explains_each_thing_once(bearer):
    more = [
        entry("TILE", "thorns", "SYMB t; ON STAND: GIVE 3 brisk"),
        entry("STATUS", "brisk", "SPEED 3"),
    ]
    sows = "ON HIT: PLACE thorns"
    if bearer == "npc":
        game = scene("@g", tiles={"^": "thorns"}, under={"g": "^"}, more=more, g=sows)
    else:
        game = scene("@^", tiles={"^": "thorns"}, more=more, pack="A", A=sows)
        game.play(EAST)
        game.play(opal.Drop(0))
    page = " ".join(words for line in cells.details(game.view, at(1), 500) for words, _ in line)
    assert page.count("you are brisk for 3 turns") == page.count("Brisk:") == 1


def test_the_character_sheet_adds_up_resistances_and_names_no_hidden_status():
    gear = {
        "A": "RESIST fire 50%, blast, acid 50%, doomed",
        "B": "TYPE RING; RESIST fire 75%, blast -150%, acid -50%",
    }
    game = scene(worn="AB", more=[entry("STATUS", "doomed", "HIDDEN")], **gear)
    assert "Resists blast -50%, fire 100%, in all" in Seat(game).press("C").prose
