"""The mouse, other keyboards, and keys that are pressed by mistake."""

import pytest

import opal
from opal.terminal.keys import Click
from tests.support.scenes import at, entry, scene, tiled
from tests.support.sessions import Seat
from tests.support.terminal import ESC, ESCAPE

ROOM = "@" + "." * 30
MOUSE_ON, MOUSE_OFF = b"\x1b[?1000h", b"\x1b[?1000l"


@pytest.mark.parametrize("size", [(80, 24), (160, 50), (40, 12)])
def test_a_click_travels_to_a_known_cell_on_a_screen_of_any_size(size):
    seat = Seat(scene("@....>"), size).press(".")
    assert seat.click("@....>", offset=5).game.view.cell == at(5)
    assert "no way there" in seat.click("@", offset=4).text


def test_a_click_attacks_a_neighbour_and_a_right_click_looks():
    seat = Seat(scene("@g", g="HP 500; DAM 0"))
    assert "You hit the g" in seat.click("@g", offset=1).text
    assert "Esc closes" in seat.click("@g", right=True, offset=1).text
    assert "Esc closes" not in seat.press(Click(0, 23)).text and seat.game.view.turn == 1


def test_a_click_chooses_in_a_menu_and_then_aims():
    seat = Seat(scene("@..g", pack="AB", B="TYPE WAND; DAM 7", g="HP 500; ABIL STILL"))
    assert "Aim" in seat.press("a").click("1) ").text
    assert "You hit the g" in seat.click("@", offset=3).prose


def test_a_click_that_would_hurt_the_player_first_shows_the_warning():
    bomb = entry("EFFECT", "bomb", "AIM BALL 2; WHOM ALL; DO DAMAGE 5")
    seat = Seat(scene("@...", pack="A", A="TYPE WAND; EFFECT bomb", more=[bomb])).press("a0")
    assert "touch you too" in seat.click("@", offset=2).text and seat.game.view.turn == 0
    assert seat.click("@", offset=2).game.view.hp == 95


def test_the_wheel_scrolls_lists_and_never_walks():
    seat = Seat(scene(".\n@\n.", pack="AB"), (80, 14))
    assert seat.press("WheelDown", "WheelUp", "WheelDown").game.view.turn == 0
    assert "Welcome" in seat.text and "up-left" in seat.press("?").text
    assert "up-left" not in seat.press("WheelDown").text
    assert seat.press("Escape", "d", "WheelDown", "Enter").game.view.kit.pack[1] == ()


def test_capitals_that_do_nothing_get_a_hint_of_caps_lock():
    seat = Seat(scene())
    assert "Caps Lock" not in seat.press("H").text and "Caps Lock" in seat.press("J").text
    assert "Caps Lock" not in seat.press(".K").text


@pytest.fixture
def enter(home, start):
    def enter(game=None, *arguments, config=""):
        opal.save(game or scene(ROOM), home / "dungeon")
        (home / "config.toml").write_text(config, "utf-8")
        return start("-l", *arguments).wait_for("Turn 0")

    return enter


def test_the_keys_of_other_keyboards_reach_the_game(enter):
    terminal = enter().press("д", "Turn 1").press(f"{ESC}[1;2C", "Turn 30")
    terminal.press(f"{ESC}[1;5D", "Turn 60").press(f"{ESC}q", "The Alt-q key does nothing")
    assert terminal.press(f"{ESC}\t", "The Shift-Tab key").finish("й") == 0


def test_a_foreign_letter_that_is_bound_keeps_its_meaning(enter):
    enter(config='[keys]\nhelp = "д"').press("д", "Help")


def test_the_mouse_is_reported_until_the_game_ends(enter):
    terminal = enter()
    x, y = terminal.wait_until(lambda: terminal.cell(*terminal.cursor).data == "@").cursor
    terminal.press(f"{ESC}[<65;9;9M{ESC}[<0;{x + 4};{y + 1}M{ESC}[<0;{x + 4};{y + 1}m", "Turn 3")
    assert MOUSE_ON in terminal.output and MOUSE_OFF not in terminal.output
    assert terminal.finish("\x03") == 130 and MOUSE_OFF in terminal.output


@pytest.mark.parametrize(("arguments", "config"), [(["--ascii"], ""), ([], "ascii = true")])
def test_every_screen_can_be_in_ascii_alone(enter, arguments, config):
    terminal = enter(tiled("@,+", pack="A"), *arguments, config=config)
    terminal.press("i", "Carry list").press(f"{ESCAPE}?", "Help")
    assert terminal.output.isascii() and b"\x0e" not in terminal.output
