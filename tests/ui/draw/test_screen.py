"""The layout of the screen: messages, panels and sidebars."""

import pytest

import opal
from opal.ui.glyphs import ALARM
from tests.support.scenes import entry, npc, scene
from tests.support.sessions import Seat

FULL = "J" * 10
JUNK = {"J": "TYPE WAND"}


def test_a_long_message_is_never_split_between_the_top_and_the_foot():
    words = " ".join(f"word{n}" for n in range(25))
    game = scene("@.", worn="A", A=f"ON TURN: SAY {words}")
    game.world.player.cell = opal.cell_at(10, 2)
    game.world.floor.dig(game.world.player.cell, 255)
    seat = Seat(opal.Game.of(game.world)).press(".")
    rows = [y for y in range(24) if "word" in seat.row(y)]
    assert rows == [19, 20, 21] and words in seat.prose and "@" in seat.row(3)


def test_a_large_terminal_shows_foes_the_ground_the_kit_and_the_log():
    lob = entry("EFFECT", "lob", "AIM SPOT 0; WINDUP 2; COOLDOWN 9; DO DAMAGE 50")
    game = scene("@B.g", pack=FULL, worn="A", g="EFFECT lob; DAM 0", more=[lob], **JUNK)
    npc(game, "g").statuses["hasted"] = 9
    text = Seat(game, (160, 50)).press("l").text
    parts = (
        "In sight",
        "readies lob",
        "hasted",
        "Underfoot",
        "| B",
        "Worn",
        "| A",
        "9 - J",
        "Welcome",
    )
    assert [part for part in parts if part not in text] == []


def test_no_message_of_a_busy_turn_is_lost_or_covers_the_player():
    names = {letter: f"NAME creature of the {letter * 25} kind" for letter in "abcdefgh"}
    seat = Seat(scene("abc\nd@e\nfgh", **names)).press(".")
    assert all(f"{letter * 25} kind hits you for 1." in seat.text for letter in names)
    assert seat.glyph(1, 1)[0] == "@"
    assert "Turn 2" in seat.press(".").text


@pytest.mark.parametrize("key", "iewtdxIaLmCP?_")
def test_looking_takes_no_time_and_escape_closes(key):
    seat = Seat(scene("@g", pack="A"))
    before = seat.press("Escape").text
    assert seat.press(key).text != before
    assert seat.press("Escape").text == before


@pytest.mark.parametrize("size", [(80, 24), (40, 12), (120, 40)])
def test_odd_content_keeps_the_layout(size):
    huge = "1000000000+10000d1000000000"
    odd = f"NAME {'長い名前 ' * 300}; DAM {huge}; SPEED {huge}; DESC\n{'x' * 5000}\n."
    game = scene("@  g", pack="A", worn="A", g=f"{odd}; HP {huge}; SYMB 鬼", A=f"{odd}; DEF {huge}")
    seat = Seat(game, size, debug=True).press("f")
    for keys in ("m", "C", "e", "w", "I0", "x0", "P", "Llllt"):
        rows = seat.press(keys).frame.rows
        assert all(len(row) == size[0] for row in rows) and "HP " in seat.text
        assert seat.text.count("┌") == seat.text.count("┘") == 1
        seat.press("Escape", "Escape")


def test_an_alarm_shows_however_many_messages_come_before_it():
    seat = Seat(scene("@."))
    for number in range(30):
        seat.session.say(f"{number} " * 20)
    seat.session.say("Duck!", ALARM)
    shown = str(seat.session.frame(seat.size))
    assert "Duck!" in shown and "shows the rest" in shown
