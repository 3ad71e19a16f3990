"""Names stand in sentences with the articles and verbs that suit them."""

from pathlib import Path

import pytest

import opal
from opal.cli.launch.game_options import parse_game_options
from opal.cli.launch.open_game import opening_notices
from opal.engine.name_forms import a_or_an, plural
from opal.ui.text.pages.story import line_to_share
from tests.support.journals import journalled
from tests.support.scenes import entry, npc_entry, object_entry, scene, world_file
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
        ("an ", "Orc"),
        *(("a ", name) for name in ("unicorn", "ewe", "one-eyed cat", "used match", "hound")),
        *(("an ", name) for name in ("hourglass", "heirloom", "unidentified ring", "urn", "onion")),
    ],
)
def test_one_of_a_kind(article, name):
    assert a_or_an(name) == article + name


@pytest.mark.parametrize(
    ("fields", "told"),
    [("NAME Orc", "An Orc appears."), ("NAME Grond; ABIL UNIQ", "Grond appears.")],
)
def test_only_something_unique_has_a_proper_name(fields, told):
    game = scene("@...", worn="A", A=f"ON TURN ONCE: SUMMON 1 {fields[5:].split(';')[0]}", g=fields)
    assert told in Seat(game).press(".").prose


def test_a_player_with_a_proper_name_has_no_article(run):
    players = [entry("PLAYER", name, "WEAR A") for name in ("Rodney", "thief")]
    Path("pack_desc").write_text(world_file(*players, npc_entry(), object_entry()))
    duel = "duel", "g", "--pack", "pack_desc", "--fights", 1
    assert "g against Rodney wearing" in run(*duel)[1]
    assert "g against the thief wearing" in run(*duel, "--as", "thief")[1]
    game = opal.Game(opal.load_content(pack="pack_desc"), 1)
    assert opening_notices(game, parse_game_options([])) == [
        "You play Rodney. To be another, start with opal --as thief."
    ]
    assert ": Rodney died on" in line_to_share(game.view, "1", won=False)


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
        ("Old Harl; ABIL UNIQ", "Old Harl"),
        ("Orc", "the Orc"),
        ("lemming", "the lemming"),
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


@pytest.mark.parametrize(
    ("killed", "words"),
    [(True, "The imp kills another imp."), (False, "The imp hits another imp for 3.")],
)
def test_an_npc_that_attacks_its_own_kind_attacks_another(killed, words):
    view = scene("@.g", g="NAME imp").view
    imp = view.npcs[0].template
    assert opal.narrate(view, [opal.Harmed("imp", 3, imp, killed, attacker=imp)]) == [words]
