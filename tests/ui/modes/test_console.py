"""The console of a debug game, and the page of its trace."""

import pytest

from opal.ui.modes.console import completions
from tests.support.scenes import at, entry, npc, scene, tiles_at
from tests.support.sessions import Seat

MORE = [entry("STATUS", "stung"), entry("STATUS", "stunned"), entry("COUNTER", "mana", "SHOW Mana")]


def debugging(drawing="@..g"):
    game = scene(drawing, more=MORE, g="ABIL STILL", w="NAME wasp", A="NAME salve")
    return Seat(game, debug=True)


def typed(seat, words):
    return seat.press(*("Space" if char == " " else char for char in words))


def test_a_step_falls_on_the_player_unless_the_cursor_is_moved_and_takes_no_turn():
    seat = typed(debugging(), ":give 5 stung").press("Enter")
    assert "GIVE 5 stung: on you." in seat.text
    assert "You are stung." in seat.press("Enter").text and seat.game.view.turn == 0
    typed(seat, ":DAMAGE 7").press("Enter", "Tab", "Enter")
    typed(seat, ":PLACE smoke").press("Enter", "l", "Enter")
    assert npc(seat.game, "g").hp == 93 and tiles_at(seat.game, 1) == ["smoke"]


def test_what_is_summoned_is_a_foe_and_what_is_dropped_lies_there():
    seat = typed(debugging("@...."), ":SUMMON 2 wasp").press("Enter", "ll", "Enter")
    assert [each.ally for each in seat.game.view.npcs] == [False, False]
    assert at(4) in typed(seat, ":DROP salve").press("Enter", "llll", "Enter").game.view.piles


def test_a_mistake_gets_the_message_of_a_file_and_can_be_mended():
    seat = typed(debugging(), ":GIVE 5 stungg").press("Enter")
    assert "did you mean stung?" in seat.prose and "│         ^^^^^^ " in seat.text
    assert "stung" in seat.press("Backspace", "Enter", "Enter").game.view.statuses


def test_tab_adds_what_all_completions_share_and_then_gives_each():
    seat = typed(debugging(), ":gi").press("Tab")
    assert ":GIVE" in seat.text and "as in GIVE 5 slowed" in seat.text
    assert ":GIVE 5 stun " in typed(seat, "5 st").press("Tab").text
    assert ":GIVE 5 stung " in seat.press("Tab").text
    assert ":GIVE 5 stunned " in seat.press("Tab").text


@pytest.mark.parametrize(
    ("line", "start", "words"),
    [
        ("self he", "self ", ["HEAL ", "HEAL"]),
        ("ADD -1d4 m", "ADD -1d4 ", ["mana", "MAXHP"]),
        ("SUMMON ", "SUMMON ", []),
        ("PLACE deep w", "PLACE ", ["deep water"]),
        ("DAMAGE 3 fi", "DAMAGE 3 ", ["fire"]),
        ("CHOOSE HEAL, bo", "CHOOSE HEAL, ", ["BOLT"]),
        ("REVEAL fo", "REVEAL ", ["FOOD"]),
    ],
)
def test_completion_fits_the_place(line, start, words):
    assert completions(debugging().game.view.content, line) == (start, words)


def test_up_and_down_go_through_earlier_lines():
    seat = debugging()
    for line in (":ADD 1 mana", ":ADD 10 mana"):
        typed(seat, line).press("Enter", "Enter")
    assert "Mana 12" in seat.press(":", "Up", "Up", "Enter", "Enter").text
    assert "ADD 1" not in seat.press(":", "Up", "Down").text


def test_a_foreign_letter_is_typed_as_it_is():
    seat = debugging()
    assert (
        seat.session.translate_key("д") == "l" and seat.press(":").session.translate_key("д") == "д"
    )


def test_the_console_and_the_trace_say_which_option_they_need():
    assert "only with --debug" in Seat(scene()).press(":").text
    assert "only with --trace" in debugging().press("~").text
