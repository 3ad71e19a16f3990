"""Names stand in sentences with the articles and verbs that suit them."""

import pytest

from opal.engine.steps.voice import one, plural
from tests.support.journals import journalled
from tests.support.scenes import entry, scene
from tests.support.sessions import Seat

STUNG = entry("STATUS", "stung", "ON TURN: DAMAGE 999")
LOCK = "BLOCKS WALK SIGHT; NEEDS door key; ON BUMP: BECOME open door"


@pytest.mark.parametrize(
    ("article", "name"),
    [
        ("an ", "owl"),
        ("a ", "wumpus"),
        ("a ", "cutter's eyeglass"),
        ("a ", "lens"),
        ("a ", "jar of leeches"),
        ("a ", "bag of dust"),
        ("a batch of ", "slag lumps"),
        ("a pair of ", "boots of speed"),
        ("some ", "lamp oil"),
        ("some ", "oil of vitriol"),
        ("", "the old workings"),
        ("", "Notes on Rocks"),
    ],
)
def test_one_of_a_kind(article, name):
    assert one(name) == article + name


def test_a_plural_is_not_made_plural_again():
    assert [*map(plural, ["glass shards", "eyeglass"])] == ["glass shards", "eyeglasses"]


def test_a_drop_agrees_with_its_verb():
    game = scene("@g", g="ON HIT ONCE: DROP slag lumps", A="NAME slag lumps")
    assert "A batch of slag lumps falls to the ground." in Seat(game).press(".").prose


def test_a_refusal_agrees_with_its_tile():
    bars = entry("TILE", "iron bars", "SYMB b; BLOCKS WALK")
    game = scene("@|", tiles={"|": "iron bars"}, more=[bars])
    assert "The iron bars are in the way." in Seat(game).press("l").prose


@pytest.mark.parametrize(
    ("name", "killer"),
    [("prop", "the prop"), ("glass shards", "the glass shards"), ("the deep", "the deep")],
)
def test_a_tile_that_kills_has_an_article(name, killer):
    tile = entry("TILE", name, "SYMB t; ON STAND: DAMAGE 999")
    game = scene("@^", tiles={"^": name}, more=[tile])
    assert f"You were killed by {killer}." in Seat(game).press("ly").prose


@pytest.mark.parametrize(
    ("name", "killer"),
    [
        ("prop", "the prop"),
        ("spring", "the spring"),
        ("the deep", "the deep"),
        ("Old Harl", "Old Harl"),
        ("burning", "burning"),
    ],
)
def test_the_list_of_games_gives_a_killer_its_article(run, name, killer):
    seat, journal = journalled(scene("@g", g=f"NAME {name}; DAM 999"))
    seat.press("..")
    journal.close()
    assert f"killed by {killer}\n" in run("games")[1]


@pytest.mark.parametrize(
    ("name", "fields", "reason"),
    [
        ("the deep", "ON STAND: DAMAGE 50", "the way on is through the deep."),
        ("the gate", LOCK, "the gate is in the way, and you have no door key."),
        ("iron bars", LOCK, "the iron bars are in the way, and you have no door key."),
    ],
)
def test_a_walk_names_the_tile_that_stops_it(name, fields, reason):
    tile = entry("TILE", name, f"SYMB t; {fields}")
    game = scene("@^.........", tiles={"^": name}, more=[tile])
    assert f"You stop: {reason}" in Seat(game).press("o").prose


def test_a_status_that_kills_is_told_as_a_state():
    game = scene(worn="A", A="GRANT stung", more=[STUNG])
    assert "You died while stung." in Seat(game).press(".").prose


def test_a_tile_that_hurts_many_agrees_with_its_verb():
    thorns = entry("TILE", "thorns", "SYMB t; ON STAND: DAMAGE 1")
    imps = {"under": {"g": "^"}, "g": "NAME imp; ABIL STILL"}
    game = scene("@..ggg", tiles={"^": "thorns"}, more=[thorns], **imps)
    assert Seat(game).press(".").row(0) == "The thorns hurt the imp (x3)."


POP = entry("EFFECT", "pop", "AIM BURST 1; DO DAMAGE 1")


def test_a_game_has_its_own_words_for_killing_and_dying():
    words = entry("GAME", "candles", "KILL put out; DIE go dark")
    game = scene("@gh", g="HP 1; ON DEATH: EFFECT pop", h="HP 1", more=[words, POP])
    told = Seat(game).press("l").prose
    assert "You put out the g." in told and "The h goes dark" in told


def test_a_quiet_status_is_shown_with_no_message():
    more = [entry("STATUS", "gliding", "SPEED 5; QUIET")]
    seat = Seat(scene("@.", worn="A", A="ON MOVE: GIVE 3 gliding", more=more)).press("l")
    assert "gliding" in seat.text.lower() and "You are gliding" not in seat.text
