"""The keys and screens of a game with rules of its own: slots, moves, stairs and healing."""

from string import ascii_uppercase

import pytest

from tests.support.scenes import at, carried, entry, go_down, scene
from tests.support.sessions import Seat


def ruled(rules, drawing="@.", more=(), **rest):
    return scene(drawing, more=[entry("GAME", "Ruled", rules), *more], **rest)


def wounded(game, wounds):
    game.world.player.wounds = wounds
    return Seat(type(game).of(game.world))


def test_past_ten_slots_the_places_are_letters_and_only_filled_ones_are_listed():
    seat = Seat(ruled("SLOTS 20", "@C", pack="AB"), (124, 24))
    assert "(slot c" in seat.press("l").text and "c | C" in seat.text
    assert "Drop which? (a-t)" in seat.press("d").text and "d) " not in seat.text
    assert "That slot is empty." in seat.press("d").text
    assert "Drop which" not in seat.press("b").text and carried(seat.game) == ["A", "C"]


def test_a_full_pack_of_twenty_six_scrolls_and_any_letter_chooses():
    seat = Seat(ruled("SLOTS 26", pack=ascii_uppercase)).press("d")
    assert "| Z" not in seat.text and "▼" in seat.text and "z) | Z" in seat.press("Up").text
    assert "You drop the Y." in seat.click("y) ").text
    assert "You drop the Q." in seat.press("dq").text


def test_a_small_pack_has_only_its_own_digits():
    seat = Seat(ruled("SLOTS 3", pack="A")).press("w")
    assert "Wear which? (0-2)" in seat.text and "3) " not in seat.text


def test_with_four_moves_a_diagonal_is_refused_unlisted_and_walked_round_by_a_click():
    seat = Seat(ruled("MOVES 4", "@.\n.>"))
    assert "no diagonal steps" in seat.press("n").text and seat.game.view.turn == 0
    assert "down-right" not in seat.press("?").text and "right" in seat.text
    assert seat.press("Escape").click(".>", offset=1).game.view.cell == at(1, 1)


def test_one_way_stairs_are_not_walked_to_and_say_what_would_open_them():
    game = ruled("STAIRS DOWN", "@>", A="NAME amulet; TYPE PRIZE")
    game.world.npc_count = game.world.object_count = 0
    go_down(game)
    seat = Seat(game).press("o")
    turn = game.view.turn
    assert "no going back up until you have the amulet" in seat.press("<").prose
    assert game.view.turn == turn


def test_steady_healing_is_not_told_and_stops_no_walk():
    seat = wounded(ruled("ON TURN: HEAL 1", "@....>"), 20).press(">")
    assert seat.game.view.hp == 85 and "heal" not in seat.press("P").text


def test_a_rest_goes_on_until_the_player_is_healed():
    seat = wounded(ruled("ON TURN EVERY 3: HEAL 1"), 5).press("Z")
    assert "You are rested." in seat.text and seat.game.view.hp == 100
    assert "You are not hurt." in seat.press("Z").text and seat.game.view.turn == 15


def test_a_rest_stops_at_any_news():
    food = entry("COUNTER", "food", "START 9; ON DROP 5: SAY You are hungry.")
    seat = wounded(ruled("ON TURN: HEAL 1; ON TURN: ADD -1 food", more=[food]), 50).press("Z")
    assert "You are hungry." in seat.text and seat.game.view.turn == 4


@pytest.mark.parametrize(
    ("rules", "drawing", "words", "turns"),
    [
        ("SLOTS 9", "@.", "Resting would not heal you.", 0),
        ("ON TURN: HEAL 1", "@..g", "You can't rest with the g in sight.", 0),
        ("ON TURN BELOW 10%: HEAL 1", "@.", "resting is not healing you.", 100),
    ],
)
def test_a_rest_that_would_be_in_vain_says_so(rules, drawing, words, turns):
    seat = wounded(ruled(rules, drawing), 5).press("Z")
    assert words in seat.text and seat.game.view.turn == turns


def test_a_loss_is_told_in_its_authors_words():
    seat = Seat(ruled("ON TURN: LOSE the tide came in")).press(".")
    assert "You lose" in seat.text and "The tide came in." in seat.text
    assert "killed" not in seat.text and "die" not in seat.text


def test_what_a_counter_or_a_rule_of_the_game_does_is_told_with_no_cause():
    food = entry(
        "COUNTER", "food", "START 2; ON DROP 1: GIVE FOREVER hungry; ON DROP 0: DAMAGE 999"
    )
    seat = Seat(ruled("ON TURN: ADD -1 food", more=[food, entry("STATUS", "hungry")]))
    assert seat.press(".").row(0) == "You are hungry."
    assert "You take 999." in seat.press(".").text and "You died." in seat.text
    assert "food" not in seat.text
