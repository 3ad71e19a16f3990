"""Counters on the status lines, the sidebar and the character sheet."""

from tests.support.scenes import entry, scene
from tests.support.sessions import Seat

STRENGTH = entry("COUNTER", "strength", "RANGE 3-31; START 16; SHOW Str; DAM 1; PER 2")


def numbered(count):
    return [entry("COUNTER", f"c{n}", f"START {1000 + n}; SHOW Ab{n}") for n in range(count)]


def test_five_counters_share_the_status_lines_with_all_the_rest():
    status = "\n".join(Seat(scene(more=numbered(5), A="")).text.split("\n")[22:])
    assert "Ab0 1000  Ab1 1001  Ab2 1002  Ab3 1003  Ab4 1004  Pack 0/10  Score 0  ? help" in status
    assert "HP 100/100" in status and "Turn 0" in status


def test_of_twenty_counters_the_first_show_and_the_character_sheet_has_them_all():
    seat = Seat(scene(more=numbered(20)))
    shown = [n for n in range(20) if f"Ab{n} " in seat.text]
    assert shown == [*range(len(shown))] and len(shown) >= 6
    assert f"+{20 - len(shown)} more in C" in seat.text and "HP 100/100" in seat.text
    assert "Ab19 1019" in seat.press("C", "PgDn").prose
    assert "Ab19 1019" in Seat(scene(more=numbered(20)), (102, 24)).text


def test_the_character_sheet_explains_a_counter_and_keeps_quiet_about_one_without_show():
    luck = entry("COUNTER", "luck", "START 77; HIT 1")
    rules = entry("GAME", "Odds", "ON TURN IF luck ABOVE 5: ADD 1 strength; ON MOVE: ADD 1 luck")
    sheet = Seat(scene(more=[STRENGTH, luck, rules]), (80, 24)).press("C")
    assert "Str 16 (strength, 31 at most)" in sheet.prose
    assert "damage +1 for each 2 points above 16, and the reverse below it" in sheet.prose
    assert "at certain times" in sheet.prose and "luck" not in sheet.prose.lower()


def test_of_a_series_of_levels_only_the_next_is_shown():
    ladder = entry("COUNTER", "experience", "START 13; SHOW Exp; ON RISE 10, 20, 40: HEAL 1")
    seat = Seat(scene(more=[ladder]))
    assert "Exp 13/20" in seat.row(23) and "When it rises to 20, you" in seat.press("C").prose


def test_beside_counters_a_field_with_nothing_to_tell_is_left_out():
    shown = Seat(scene(more=[entry("COUNTER", "score", "SHOW Points")])).press(".").text
    assert "Points 0" in shown and not any(word in shown for word in ("Speed", "Pack", "Score"))
