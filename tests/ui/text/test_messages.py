"""The messages that events give, and their history."""

import pytest

import opal
from opal.content.model.vocabulary import Ability
from opal.core.color import Color
from opal.engine.events import Reason
from opal.storage.journal import records, rewind
from opal.ui import app
from opal.ui.keymap import Keymap
from opal.ui.session import SessionSettings
from opal.ui.text.describe import traits
from opal.ui.text.messages import refusals
from tests.support.journals import journalled, resumed
from tests.support.scenes import at, entry, npc, scene, tiled
from tests.support.sessions import Seat, mapped

STUNG = entry("STATUS", "stung", "COLOR PINK; HIT -10; ON TURN: DAMAGE 2 venom")


@pytest.mark.parametrize(
    ("drawing", "told"),
    [
        ("g@g", "The g hits you for 3. Another g hits you for 3."),
        ("g@g\ngg", "The g and 3 more like it attack you, for 12."),
    ],
)
def test_two_of_a_kind_are_not_told_as_one(drawing, told):
    assert Seat(scene(drawing, g="DAM 3")).press(".").row(0) == told


def test_those_that_follow_on_the_stairs_are_told_of_however_much_else_is():
    ring = "TYPE RING; " + "; ".join(f"ON FLOOR: SAY {n} {'word ' * 12}" for n in range(9))
    game = scene("g@g", worn="A", A=ring, g="DAM 0")
    game.world.floor.terrain.downs = (at(1),)
    seat = Seat(opal.Game.of(game.world), (40, 12)).press(">")
    assert "The g (x2) follow you." in seat.text and "shows the rest" in seat.text


@pytest.mark.parametrize("sound", [True, False])
def test_the_history_of_messages_outlasts_a_stop(sound):
    seat, journal = journalled(scene("@g", g="HP 900; DAM 0+1d4"))
    seat.press("l" * 5)
    journal.close(sound=sound)
    game = resumed().game
    past = rewind.last_commands(records.read_all(journal.path.read_bytes()), game.view.turn, 99)
    history = [*app.begin(game, SessionSettings(), past=past).log.history]
    assert history[:8] == [*seat.session.log.history][-8:]


def test_a_walk_through_puddles_and_a_key_that_is_refused_again_say_it_once():
    more = [entry("STATUS", "damp", ""), entry("TILE", "puddle", "SYMB w; ON ENTER: GIVE 2 damp")]
    seat = Seat(mapped(scene("@~....~....~....>", tiles={"~": "puddle"}, more=more)))
    assert seat.press(">").prose.count("You are damp") == 1
    seat.press("<,<,<,")
    told = [each for each in seat.session.log.history if each[0] == seat.game.view.turn]
    assert len(told) == len(set(told))


def test_a_status_is_told_and_shown_in_its_own_name_and_colour():
    seat = Seat(scene("@g", g="ON HIT ONCE: GIVE 2 stung", more=[STUNG]))
    assert "You are stung." in seat.press(".").row(0) and seat.row(23).startswith("Stung 2")
    assert seat.frame.rows[23][0][1].color is Color.PINK
    assert "You take 2 venom damage (stung)." in seat.press(".").prose
    assert "You are no longer stung." in seat.press(".").prose


def test_a_hidden_status_is_never_mentioned():
    secret = entry("STATUS", "secret", "HIDDEN; SPEED 200%")
    seat = Seat(scene("@g", g="ON HIT: GIVE 9 secret", more=[secret]))
    for keys in (["."], ["C"], ["Escape", "L", "Enter"]):
        assert "secret" not in seat.press(*keys).text.lower()
    assert seat.game.view.speed == 20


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


def test_what_heals_or_hampers_the_player_unasked_is_named():
    hex_ = entry("EFFECT", "hex", "AIM SHOT; DO GIVE 9 slowed; DO PULL 1; COOLDOWN 9")
    ring, flask = "TYPE RING; ON TURN ONCE: HEAL 5", "TYPE FLASK; ATTR 7"
    game = scene("@...g", worn="A", pack="B", A=ring, B=flask, g="EFFECT hex", more=[hex_])
    game.world.player.wounds = 50
    said = [words for words, _ in Seat(game).press("a0").session.log.on_screen]
    named = {"You heal 5 (A).", "You are slowed (g).", "You are pulled closer (g)."}
    assert named | {"You heal 7."} <= set(said)


def test_a_fire_that_hurts_many_is_told_in_one_sentence():
    game = scene("@..ggg", tiles={"^": "fire"}, under={"g": "^"}, g="NAME imp; ABIL STILL")
    assert Seat(game).press(".").row(0) == "The fire hurts the imp (x3)."


@pytest.mark.parametrize(
    ("side", "fields", "told"),
    [
        ("SIDE player", "HIT 1", []),
        ("DAM 0", "HIT 1", ["The g is odd."]),
        ("DAM 0", "STOPS ATTACK", ["The g is odd.", "The g is no longer odd."]),
    ],
)
def test_an_npcs_status_is_told_only_if_it_matters(side, fields, told):
    more = [entry("STATUS", "odd", fields)]
    game = scene("@..g", g=f"{side}; ABIL STILL; ON TURN ONCE: SELF GIVE 2 odd", more=more)
    seat = Seat(game).press(*"....")
    assert [words for _, (words, _) in seat.session.log.history if "odd" in words] == told


def test_a_leap_is_no_blink():
    charge = entry("EFFECT", "charge", "AIM SHOT; DO LEAP")
    assert (
        "The g closes in."
        in Seat(scene("@...g", g="ON TURN: charge", more=[charge])).press(".").prose
    )


def test_a_death_leaves_out_an_element_that_its_cause_names():
    rock = {"! falling rock": "ON STAND: DAMAGE 999 rock"}
    seat = Seat(tiled("@.g", rock, under={"g": "!"}, g="ABIL STILL")).press(".")
    assert "The g dies (falling rock)." in seat.prose


def test_advice_that_is_repeated_has_no_count():
    game = scene("@A", pack="J" * 10, J="TYPE WAND", A="TYPE WAND")
    game.world.floor.add_items(at(1), game.world.floor.piles[at(1)])
    prose = Seat(game).press("l").prose
    assert "too full" in prose and "(x2)" in prose and "something. (x2)" not in prose


@pytest.mark.parametrize(("fields", "told"), [("DEF -8", "A (HP -8)."), ("DEF 8", "A.")])
def test_gear_that_has_a_price_tells_it_when_it_is_put_on(fields, told):
    assert told in Seat(scene(pack="A", A=f"TYPE BOOTS; {fields}")).press("W").prose


def test_a_death_names_its_element_with_its_cause():
    pool = {"! pool": "ON STAND: DAMAGE 999 shock"}
    seat = Seat(tiled("@.g", pool, under={"g": "!"}, g="ABIL STILL")).press(".")
    assert "The g dies (shock, from the pool)." in seat.prose
    seat = Seat(scene("@.g", g="HP 1; ON TURN: SELF GIVE 9 stung", more=[STUNG])).press(".", ".")
    assert any("dies (venom, while stung)" in words for _, (words, _) in seat.session.log.history)


def test_a_blast_is_put_down_to_the_flame_that_the_player_carries():
    damp = {"! damp": "LAYER AIR; ON flame: DAMAGE 5 blast; ON flame: BECOME NOTHING"}
    game = tiled("@!", damp, worn="A", A="TYPE LIGHT; ON TURN: DAMAGE 0 flame")
    assert "The flame that you carry sets off the damp" in Seat(game).press("l").prose


def test_a_death_by_a_status_of_the_players_is_not_told_as_the_victims_own():
    thorny = entry("STATUS", "thorny", "ON TURN: NEARBY DAMAGE 999")
    game = scene("@g", worn="A", A="TYPE RING; GRANT thorny", g="", more=[thorny])
    assert "The g dies (thorny)." in Seat(game).press(".").prose


def test_an_npcs_healing_on_every_turn_is_not_told():
    game = scene("@.g", g="ABIL STILL; ON TURN: HEAL 1")
    npc(game, "g").wounds = 5
    assert "heals" not in Seat(game).press(".").prose and npc(game, "g").wounds == 4
