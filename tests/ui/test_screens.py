import pytest

from opal.content.model.vocabulary import Ability, ObjectType
from opal.core.color import Color
from opal.engine.events import Reason
from opal.ui.keymap import Action, Keymap
from opal.ui.text.describe import traits
from opal.ui.text.messages import refusals
from tests.support.scenes import LEFT, TOP, carried, npc, scene
from tests.support.sessions import Seat

BOW = {"worn": "B", "pack": "A", "B": "TYPE RANGED; HIT 99", "A": "TYPE AMMUNITION; ATTR 3"}


def cell(seat, x, y=0):
    return seat.frame.rows[TOP + 1 + y][LEFT + x]


def test_fog_has_three_states():
    seat = Seat(scene("@" + "." * 20)).press("l" * 7)
    remembered, lit, unseen = (cell(seat, x) for x in (1, 2, 13))
    assert (remembered[0], remembered[1].dim, lit[0], lit[1].bold) == (".", True, ".", True)
    assert unseen[0] == " "


def test_every_type_has_its_glyph():
    glyphs = [cell(Seat(scene("@A", A=f"TYPE {kind}")), 1)[0] for kind in ObjectType]
    assert "".join(glyphs) == "/\"[?\\(%!,*{$]'_)*}=~-|"


def test_several_colours_are_shown_in_turn():
    seat = Seat(scene("@A", A="COLOR RED BLUE"))
    assert [cell(seat.press("."), 1)[1].color for _ in range(2)] == [Color.BLUE, Color.RED]


def test_no_message_of_a_busy_turn_is_lost_or_covers_the_player():
    names = {letter: f"NAME creature of the {letter * 25} kind" for letter in "abcdefgh"}
    seat = Seat(scene("abc\nd@e\nfgh", **names)).press(".")
    assert all(f"{letter * 25} kind hits you for 1." in seat.text for letter in names)
    assert cell(seat, 1, 1)[0] == "@"
    assert "Turn 2" in seat.press(".").text


def test_a_volley_is_one_sentence_and_history_keeps_it():
    seat = Seat(scene("@g", g="SPEED 50")).press(".")
    assert seat.row(0) == "The g hits you 4 times, for 4."
    assert "1 The g hits you 4 times" in seat.press("hP").text


def test_low_health_is_told_in_words():
    seat = Seat(scene("@g", g="DAM 30"))
    assert "badly hurt" not in seat.press("..").text
    assert "You are badly hurt!" in seat.press(".").row(0) and "Low HP!" in seat.row(23)


def test_a_full_pack_says_what_is_left_and_what_could_go():
    seat = Seat(scene("@A", pack="B" * 10, worn="C", A="DEF 5", B="DAM 1", C="DAM 2"))
    assert "too full for the A (HP +5)" in seat.press("o").text
    assert "1 object" in seat.press("o").text
    assert "(no better) damage 1" in seat.press("d").text


def test_history_keeps_a_repeated_refusal_once():
    assert Seat(scene()).press("hhhP").text.count("Solid rock") == 1


def test_everything_has_its_words():
    content = scene().view.content
    assert all(refusals.refusal_text(reason, content, Keymap()).endswith(".") for reason in Reason)
    assert traits.ABILITIES.keys() == set(Ability)


def test_help_lists_every_key_on_one_screen():
    shown = Seat(scene(), debug=True).press("?").text
    assert all(action.summary in shown for action in Action)
    assert "teleport" not in Seat(scene()).press("?").text


def test_the_npc_list_scrolls_and_hides_what_is_unseen():
    seat = Seat(scene("@a " + "g" * 30 + "z")).press("m")
    assert "a a  1 east" in seat.text and "z z" not in seat.text
    assert "z z  unseen" in seat.press("End").text


def test_inspecting_an_npc_gives_the_odds():
    seat = Seat(scene("@.g", g="HP 9; DAM 10+1d10; SPEED 5; ABIL TUNNEL")).press("L", "Enter")
    for fact in (
        "HP 9/9",
        "slower than you: 1 move to your 2.0",
        "It tunnels through rock.",
        "You hit 90% of the time, for 1-4. Killing it takes 4 blows on average, or 10 at worst.",
        "It hits 100% of the time, for 11-20. Killing you takes 7 blows on average, or 5 at worst.",
    ):
        assert fact in seat.prose


def test_the_wear_screen_says_what_would_change():
    game = scene(pack="A", worn="B", A="DAM 2; SPEED -1; DESC\nHeavy.\n.", B="DEF 5")
    shown = Seat(game).press("w").prose
    assert "In place of the B: damage 1-4 -> 3-6, max HP 105 -> 100, speed 10 -> 9. Heavy." in shown


def test_a_ranged_weapon_is_judged_by_its_range_too():
    bows = {"A": "TYPE RANGED; ATTR 5", "B": "TYPE RANGED; ATTR 7"}
    assert "If worn: range none -> 5." in Seat(scene(pack="A", **bows)).press("w").prose
    assert "no better" in Seat(scene(pack="A", worn="B", **bows)).press("w").prose
    assert "no better" not in Seat(scene(pack="B", worn="A", **bows)).press("w").prose


def test_tab_picks_which_ring_is_swapped():
    seat = Seat(scene(worn="AB", pack="C", **dict.fromkeys("ABC", "TYPE RING")))
    assert carried(seat.press("w", "Tab", "0").game) == ["B"]


def test_tab_steps_toward_the_nearest_npc_and_then_attacks():
    seat = Seat(scene("h....@..g", g="SPEED 1", h="SPEED 1", worn="A", A="HIT 99"))
    assert "You hit the g" in seat.press("Tab", "Tab", "Tab").text
    assert "no NPC in sight" in Seat(scene()).press("Tab").text


def test_tab_lets_a_sleeper_lie_while_another_npc_is_awake():
    game = scene("s@..g", g="SPEED 1", s="SPEED 1")
    npc(game, "s").dormant = True
    start = game.view.cell
    assert Seat(game).press("Tab").game.view.cell == start + 1


def test_a_shot_is_aimed_at_the_nearest_and_drawn_until_a_key_skips_it():
    seat = Seat(scene("h....@...g", g="SPEED 1", h="SPEED 1", **BOW))
    assert "Aim: g" in seat.press("r").text and "Aim: h" in seat.press("Tab").text
    seat.session.press("r")
    assert "h...*@" in str(seat.session.frame(seat.size))
    seat.session.tick()
    assert "h..*.@" in str(seat.session.frame(seat.size))
    seat.session.press("P")
    assert "You hit the h" in str(seat.session.frame(seat.size))


def test_using_asks_for_a_target_only_when_there_is_aiming_to_do():
    seat = Seat(scene("@..g", pack="AB", A="TYPE WAND; DAM 7", B="TYPE WAND; EFFECT HASTE"))
    assert "You hit the g for 7." in seat.press("a0", "Enter").text
    assert "Hasted 19" in seat.press("a1").row(23)


def test_picking_from_a_pile():
    seat = Seat(scene(pack="AB")).press("d01", "Escape", ",1")
    assert carried(seat.game) == ["B"] and "Pick up which?" in seat.text


def test_stair_keys_walk_to_known_stairs_and_stop_there():
    seat = Seat(scene("@...>")).press(">")
    assert "You reach the stairs" in seat.row(0) and "Floor 1  Turn 4" in seat.row(22)
    assert "You know of no stairs down" in Seat(scene("@.......>")).press(">").row(0)


def test_travel_goes_to_the_cursor_and_a_key_stops_it():
    assert "Turn 3" in Seat(scene("@....")).press("_lll", "Enter").row(22)
    seat = Seat(scene("@" + "." * 40))
    seat.session.press("o")
    assert "You stop at the press of a key." in seat.press("Escape").row(0)
    assert seat.game.view.turn == 1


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
