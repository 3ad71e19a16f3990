"""The menu of a choice, which stays until one option is taken on purpose."""

import pytest

import opal
from opal.terminal.frame import Size
from opal.ui import app
from opal.ui.keymap import Keymap
from tests.support.scenes import EAST, at, entry, scene, tiled
from tests.support.sessions import Seat

TOUGH = entry("STATUS", "tough", "SOAK 2")
BOONS = [
    entry("EFFECT", "vigour", "DO ADD 10 MAXHP"),
    entry("EFFECT", "thick skin", "DO GIVE FOREVER tough"),
    TOUGH,
]


def shrine():
    own = {"! shrine": "ON ENTER ONCE: CHOOSE vigour, thick skin"}
    return tiled("@!...>", own, more=BOONS)


def test_a_choice_says_what_each_option_does_and_a_capital_takes_one():
    seat = Seat(shrine()).press("l")
    assert "A) Vigour" in seat.text and "B) Thick skin" in seat.text
    assert "Tough: soak +2." in seat.text
    assert "You choose thick skin." in seat.press("B").text and "Choose one" not in seat.text
    assert "Soak 2" in seat.row(22) and "Tough  " in seat.row(23)


@pytest.mark.parametrize("keys", ["lllhjkyubn", "123456789", "..", "aoz", "Escape", "Tab", "Enter"])
def test_no_key_that_is_held_or_typed_ahead_takes_or_escapes_a_choice(keys):
    seat = Seat(shrine()).press("l", keys, "r", "Enter")
    assert "Choose one" in seat.text and seat.game.view.choices and seat.game.view.turn == 1


def test_enter_or_a_second_click_takes_the_option_that_is_marked():
    assert "tough" in Seat(shrine()).press("l", "Down", "Enter").game.view.statuses
    seat = Seat(shrine()).press("l").click("Vigour")
    assert seat.game.view.choices and seat.click("Vigour").game.view.max_hp == 110


def test_a_walk_stops_at_a_choice():
    seat = Seat(shrine()).press(">")
    assert "Choose one" in seat.text and seat.press("A").game.view.cell == at(1)


def test_a_game_can_be_saved_and_left_at_a_choice_which_is_there_on_its_return(tmp_path):
    def save():
        opal.save(game, tmp_path / "save")
        return "Saved."

    game = shrine()
    seat = Seat(game, save=save).press("lS")
    assert "Saved." in seat.text and seat.press("q").session.done
    assert "A) Vigour" in Seat(opal.load(tmp_path / "save")).text


def test_a_watcher_sees_the_options_while_the_bot_chooses():
    session = app.watch(shrine(), Keymap(), iter([EAST, opal.Choose(0)]).__next__)
    session.tick()
    assert "the bot is choosing" in str(session.frame(Size(80, 24)))
    session.tick()
    assert "You choose vigour." in str(session.frame(Size(80, 24)))


def test_many_options_scroll_on_the_smallest_screen():
    names = [f"gift {letter}" for letter in "abcdefghijkl"]
    gifts = [entry("EFFECT", name, "DO ADD 1 MAXHP") for name in names]
    game = tiled("@!", {"! shrine": f"ON ENTER: CHOOSE {', '.join(names)}"}, more=gifts)
    seat = Seat(game, (40, 12)).press("l")
    assert "Gift l" not in seat.text and "L) Gift l" in seat.press("Up").text


def test_identify_lists_what_is_unknown_and_tells_what_it_was():
    looks = entry("GAME", "murk", "LOOKS FLASK murky potion")
    lore = entry("EFFECT", "lore", "DO IDENTIFY")
    things = {"A": "TYPE SCROLL; EFFECT lore", "B": "NAME tonic; TYPE FLASK"}
    things["C"] = "NAME mace; PLUS 2 DAM"
    seat = Seat(scene(pack="ABC", more=[looks, lore], **things)).press("a0")
    assert "Identify which?" in seat.text and "tonic" not in seat.text
    assert "A) ! murky potion" in seat.text and "B) | mace" in seat.text
    assert "The murky potion is a tonic." in seat.press("A").text


def test_a_choice_has_its_effects_name_and_the_news_before_it_outlasts_stray_keys():
    boon = entry("EFFECT", "a boon", "DO SAY You gain a level!; DO CHOOSE vigour, lesson")
    lesson = entry("EFFECT", "lesson", "DO LEARN HASTE")
    game = scene(pack="A", A="TYPE SCROLL; EFFECT a boon", more=[*BOONS, boon, lesson])
    seat = Seat(game).press("a0", "lll")
    assert "A boon: choose one" in seat.text and "You gain a level!" in seat.text
    assert seat.text.count("You must choose") == 1
    assert "You learn haste. Press z for haste." in seat.press("B").row(0)


def test_the_menu_closes_when_the_choice_is_answered_from_outside_it():
    seat = Seat(shrine()).press("l")
    assert seat.session.play(opal.Choose(0))
    assert "Choose one" not in seat.press("l").text and seat.game.view.cell == at(2)


def pool_shrine():
    def boon(name, fields):
        return entry("EFFECT", name, f"POOL boons; {fields}; DESC\nThe way of {name}.\n.")

    boons = [
        boon("thick skin", "DO GIVE FOREVER tough"),
        boon("sprinting", "DO LEARN dash"),
        boon("iron skin", "ONLY IF tough; DO GIVE FOREVER detecting"),
        entry("EFFECT", "dash", "COOLDOWN 9; DO GIVE 2 hasted"),
    ]
    return tiled("@!!", {"! shrine": "ON ENTER: CHOOSE FROM boons"}, more=[*boons, TOUGH])


def test_a_pools_options_tell_their_terms_and_what_follows_from_them():
    seat = Seat(pool_shrine()).press("l")
    assert "The way of thick skin." in seat.text and "later choices: iron skin." in seat.text
    assert "Sprinting  the skill dash (key z), once in 9 turns" in seat.text
    assert "Builds on: tough." in seat.press("A", "l").text and "Opens" not in seat.text


def test_the_rules_of_a_pools_options_show_on_request():
    seat = Seat(pool_shrine()).press("l")
    assert "Soak +2." not in seat.text and "Soak +2." in seat.press("?").text
    assert "Choose one" in seat.press("Escape").text
    assert "You have taken thick skin." in Seat(pool_shrine()).press("l", "A", "l", "?").text


def test_a_power_from_a_pool_is_described_in_the_words_that_offered_it():
    assert "The way of thick skin. Soak +2." in Seat(pool_shrine(), (80, 40)).press("lAC").text
    seat = Seat(pool_shrine()).press("l", "B", "a")
    assert "The way of sprinting." in seat.text and "Choose one" not in seat.text


def test_a_skill_is_tied_to_the_option_that_taught_it():
    seat = Seat(pool_shrine()).press("l")
    seat.press("AB"[seat.game.view.choices.index("sprinting")])
    assert "You choose sprinting. You learn dash. Press z for dash." in seat.prose
    assert "It comes from sprinting." in seat.press("C").prose
