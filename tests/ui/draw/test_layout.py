"""The screen on a terminal of any size, and playing it with a mouse alone."""

from itertools import combinations

import pytest

from opal.engine.actions import Drop
from opal.terminal.frame import Size
from opal.terminal.keys import Click
from opal.ui.draw.layout import STATUS_ROWS, Rect, lay_out
from tests.support.journals import journalled
from tests.support.scenes import entry, npc, scene, tiled
from tests.support.sessions import Seat, mapped

WITH_LISTS = [(100, 30), (140, 45), (200, 60), (46, 48)]
KICK = entry("EFFECT", "kick", "AIM SHOT; DO DAMAGE 7")


def _overlap(a, b):
    return a.x < b.x + b.width and b.x < a.x + a.width and a.y < b.bottom and b.y < a.bottom


def test_at_every_size_the_parts_are_on_the_screen_and_apart():
    for size in (Size(w, h) for w in range(40, 260, 3) for h in range(12, 80, 3)):
        layout = lay_out(size, 10)
        game = Rect(layout.map.x, 0, layout.map.width, layout.map.bottom + STATUS_ROWS)
        parts = [game, *filter(None, [layout.left, layout.right, layout.below])]
        assert all(p.x >= 0 and p.x + p.width <= size.width for p in parts), size
        assert all(p.height > 0 and p.bottom <= size.height for p in parts), size
        assert not any(_overlap(*pair) for pair in combinations(parts, 2)), size


@pytest.mark.parametrize("size", WITH_LISTS)
def test_spare_rows_hold_the_messages_oldest_first_and_none_covers_the_map(size):
    seat = Seat(scene("@."), size)
    for number in range(30):
        seat.press(".").session.say(f"News {number}.")
    for words in ("a" * 40, "b" * 40, "c" * 40):
        seat.session.say(words)
    rows = str(seat.session.frame(seat.size)).split("\n")
    above = "".join(rows[: lay_out(seat.size, 10).map.y])
    places = [above.index(each) for each in ("News 27.", "News 28.", "News 29.", "c" * 40)]
    assert places == sorted(places) and above.count("News 29.") == 1


def test_a_panel_grows_with_the_terminal_and_leaves_the_status_in_view():
    assert "On the map" in (text := Seat(scene(), (140, 45)).press("?").text) and "HP 100" in text
    assert "▼" in Seat(scene(), (80, 20)).press("?").text and "▼" not in text


def test_a_large_screen_is_journalled_at_80x24_and_keeps_its_own_scrolling(monkeypatch):
    seat, journal = journalled(scene())
    recorded = []
    monkeypatch.setattr(journal, "record_frame", lambda frame: recorded.append(frame) or "")
    seat.size = Size(140, 45)
    assert "On the map" in seat.press("?", "End").text and "Move" in seat.text
    assert {frame.size for frame in recorded} == {(80, 24)} and "Help" in str(recorded[-1])
    journal.close()


@pytest.mark.parametrize("size", WITH_LISTS)
def test_clicks_alone_look_at_a_foe_wear_drink_and_throw(size):
    things = {"A": "NAME axe", "B": "NAME tea; TYPE FLASK; ATTR 5", "C": "NAME cosh; DAM 9"}
    game = scene("@..g", pack="ABC", g="NAME goat; ABIL STILL; DESC It chews.; .", **things)
    game.world.player.wounds = 5
    seat = Seat(game, size).press(".")
    assert "It chews." in seat.click("g goat").prose and "chews" not in seat.click("Esc clo").text
    assert seat.click("0 | axe").click("w wears").game.view.kit.equipment
    assert seat.click("1 ! tea").click("a uses").game.view.hp == 100
    seat.click("2 | cosh").click("T throws").click("g goat")
    assert npc(game, "g").hp == 91 and len(seat.session.modes) == 1


def test_a_click_uses_a_skill_and_a_right_click_describes_it():
    more = [KICK, entry("PLAYER", "mule", "SKILL kick")]
    game = scene("@..g", g="ABIL STILL", more=more)
    assert "7 damage" in Seat(game, (140, 45)).click("z kick", right=True).prose
    Seat(game, (140, 45)).click("z kick").click("Enter fires")
    Seat(game).click("z kick").click("Enter fires")  # On the status bar.
    assert npc(game, "g").hp == 86


def test_a_click_takes_what_is_underfoot_or_offers_a_swap_for_it():
    seat = Seat(scene("@A", pack="J" * 10, J="TYPE WAND", A="NAME axe"), (140, 45)).press("l")
    assert "Leave what, for the axe?" in seat.click("| axe").text
    seat = Seat(scene(pack="A", A="NAME axe"), (140, 45)).press("d0", "Escape")
    assert seat.click("| axe").game.view.kit.carried


def test_a_dangerous_step_is_confirmed_by_a_click_on_its_hint_and_by_no_other():
    seat = Seat(tiled("@!", {"! spikes": "ON ENTER: DAMAGE 50"}))
    assert seat.press("l").click("That step").game.view.hp == 100
    assert seat.press("l").click("takes it").game.view.hp == 50


def test_a_click_turns_a_page_on_and_back():
    seat = Seat(scene(), (40, 12)).press("?")
    first = seat.text
    assert seat.press(Click(20, 8)).text != first and seat.press(Click(20, 2)).text == first
    assert seat.click("▼").text != first


def test_many_lasting_statuses_are_counted_on_the_status_bar_and_listed_elsewhere():
    names = [f"knack {letter}" for letter in "abcdefghi"]

    more = [
        entry("STATUS", name, "ON KILL: SELF HEAL 3; ON HIT: GIVE 2 slowed")
        for name in [*names, "hungry"]
    ]
    more.append(entry("PLAYER", "me", "ON KILL: SELF CURE hungry"))
    game = scene(more=more)
    game.world.player.statuses.update(dict.fromkeys([*names, "hungry"]))
    game.world.player.refresh(game.world.content)
    small, large = Seat(game).press("."), Seat(game, (200, 60))
    assert "Hungry  Lasting 9" in small.text and "Knack" not in small.text
    assert "knack i  heals 3 on a kill" in large.text
    assert "you heal 3" in large.click("knack i").prose and "Slowed: half speed" in large.prose
    assert "Knack i: When you kill" in large.press("Escape", "C").prose
    assert "Slowed: half speed" in large.prose


def test_a_click_on_the_player_offers_what_is_underfoot_and_the_stairs():
    seat = Seat(scene("@>", pack="A")).press("l", "d0", "Escape")
    assert seat.click("@").click(", takes").game.view.kit.carried
    assert seat.click("@").click("> goes down").game.view.depth == 2


def test_a_narrow_screen_stays_still_while_all_that_is_known_fits():
    seat = Seat(mapped(scene("<@" + "." * 24)), (40, 24)).press("ll")
    places = {seat.press("l").text.index("<") for _ in range(20)}
    assert len(places) == 1


def test_a_click_on_a_list_that_is_out_of_date_does_nothing():
    seat = Seat(scene(pack="A", A="NAME axe"), (140, 45))
    seat.session.play(Drop(0))
    assert "uses" not in seat.click("0 | axe").text and len(seat.session.modes) == 1
