"""The help page, the NPC list and the last screen."""

import pytest

from opal.ui.keymap import Action
from tests.support.scenes import entry, scene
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
