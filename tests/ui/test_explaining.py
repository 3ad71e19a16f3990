"""Entries that the screens have never met are explained, drawn and told in plain words."""

import pytest

from opal.content.model.steps import STEPS
from opal.core.color import Color
from opal.ui.text.describe.entries import describe_entry
from tests.support.scenes import content, entry, scene
from tests.support.sessions import Seat

STUNG = entry("STATUS", "stung", "COLOR PINK; HIT -10; ON TURN: DAMAGE 2 venom")
WORDS = {
    "ALERT 9": "the whole floor knows where you are for 9 turns",
    "BECOME owl": "it turns into an owl",
    "CURE stung": "the victim is no longer stung",
    "DAMAGE 2d4 fire": "the victim takes 2 to 8 fire damage",
    "DAMAGE 10%": "the victim takes 10% of maximum HP as damage",
    "DIG": "the rock there is cleared",
    "DROP A": "an A falls to the ground",
    "EFFECT SLOW": "it sets off slow at the victim",
    "GIVE 1 stung": "the victim is stung for 1 turn",
    "SELF HEAL DAM": "it heals 1 HP",
    "FALL 1d4": "the victim falls to the next floor, for 1 to 4 damage",
    "PLACE smoke": "smoke appears there",
    "DROP GEM": "a gem falls to the ground",
    "STEAL": "it steals an object from your pack",
    "TAME": "the victim joins its side, unless it is unique or has the more HP",
    "LEAP": "it leaps there",
    "NOISE 7": "the noise wakes and draws all within 7 steps",
    "PULL 2": "the victim is pulled 2 cells closer",
    "PUSH 1": "the victim is pushed back 1 cell",
    "REVEAL": "the floor and its objects are mapped",
    "SHOOT": "the victim is shot, as hard and as surely as by a blow",
    "SUMMON 1d3 owl": "1 to 3 owls appear",
    "SWAP": "it trades places with the victim",
    "TELEPORT 3": "the victim is carried up to 3 cells away",
    "WIN": "you win the game",
}


def about(fields, *more):
    made = content([STUNG, *more], g=fields, owl="SYMB o", A="")
    return describe_entry(made, made.npc["g"])


@pytest.mark.parametrize("step", WORDS)
def test_a_step_describes_itself(step):
    assert about(f"ON HIT: {step}")[0] == f"When it lands a blow, {WORDS[step]}."


def test_every_step_has_its_words_but_what_is_said_is_not_given_away():
    assert {step.removeprefix("SELF ").split()[0] for step in WORDS} | {
        "ROLL",
        "SAY",
    } == STEPS.keys()
    made = content([entry("TILE", "tub", "SYMB u; BLOCKS WALK; ON BUMP: ROLL 9")])
    assert "with 9 damage to whoever stops it" in describe_entry(made, made.tile["tub"])[0]
    assert about("ABIL STILL; ON DEATH: SAY Alas.") == ["It never takes a step."]


def test_a_trigger_gives_its_conditions_its_chance_and_all_its_steps():
    head = "ON HURT 25% BELOW 50% ONCE"
    assert about(f"{head}: PUSH 2; {head}: GIVE 3 stung; {head}: SELF HEAL 5") == [
        "When it is hurt, with less than 50% HP left, just once, 25% of the time, the attacker is "
        "pushed back 2 cells and is stung for 3 turns, and it heals 5 HP.",
        "Stung: hit -10. Each turn, its bearer takes 2 venom damage.",
    ]


def test_an_effect_gives_its_aim_its_warning_and_its_pause():
    gust = entry("EFFECT", "gust", "AIM CONE; RANGE 3; WHOM FOES; WINDUP 2; COOLDOWN 6; DO PUSH 1")
    assert about("EFFECT gust", gust) == [
        "Gust: it spreads 3 cells in a cone. The cells are marked 2 turns before it lands. "
        "Each foe there is pushed back 1 cell. It is ready again after 6 turns."
    ]


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("DAMAGE DAM", "takes damage equal to {} own blow."),
        ("DAMAGE ATTR OR DAM OR 4d6 fire", "takes fire damage equal to {} own blow."),
        ("GIVE DAM slowed", "is slowed for {} own blow's worth of turns."),
        ("BOLT", "takes damage equal to {} own blow."),
    ],
)
def test_dam_in_a_player_or_a_status_is_the_bearers_own_blow(step, words):
    bearers = [entry(kind, kind.lower(), f"ON HIT: {step}") for kind in ("PLAYER", "STATUS")]
    made = content(bearers)
    assert words.format("your") in " ".join(describe_entry(made, made.player("player")))
    assert words.format("the bearer's") in " ".join(describe_entry(made, made.status["status"]))


def test_an_object_does_not_lend_its_dam_to_a_status_that_it_grants():
    made = content([entry("STATUS", "keen", "ON HIT: BOLT")], A="DAM 7; GRANT keen")
    assert "damage equal to your own blow" in describe_entry(made, made.obj["A"])[-1]


def test_look_explains_an_npc():
    seat = Seat(scene("@.g", g="RESIST fire 50%; ON DEATH: SUMMON 1d3 wasp", wasp="SYMB w"))
    shown = seat.press("L", "Enter").prose
    assert "It takes half fire damage. When it dies, 1 to 3 wasps appear." in shown


def test_inspect_explains_an_object_with_its_own_numbers():
    game = scene(pack="AB", A="TYPE FLASK; ATTR 17", B="STRIKE SWEEP; GRANT hasted")
    assert "When used, you heal 17 HP." in Seat(game).press("I0").prose
    shown = Seat(game).press("I1").prose
    assert "every foe beside you. You are hasted. Hasted: double speed." in shown
    assert "speed 10 -> 20" in shown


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


def test_aiming_shows_the_area_and_warns_a_user_who_is_in_it():
    burst = entry("EFFECT", "burst", "AIM BALL 1; RANGE 3; DO DAMAGE 5")
    game = scene("......\n@..g..\n......", pack="A", A="TYPE WAND; EFFECT burst", more=[burst])
    seat = Seat(game).press("a0")
    assert [seat.row(y).strip(" ░") for y in (6, 7, 8)] == ["..***.", "@**g*.", "..***."]
    assert "It would touch you too!" in seat.press("hh").row(0)
    assert "Out of range." in seat.press("jlll").row(0)


def test_a_gem_is_set_from_the_wear_menu():
    seat = Seat(scene(pack="G", worn="A", G="TYPE GEM; DAM 5", A="TYPE BOOTS"))
    assert "Set it, for good, in which?" in seat.press("w0").text
    assert "If set: damage 1-4 -> 6-9." in seat.text and "amulet" not in seat.text
    assert "You set the G in the A." in seat.press("c").row(0)
    assert "Damage 6-9" in seat.row(22) and "Set with the G: damage 5." in seat.press("e").prose


def test_tab_leaves_allies_and_calm_npcs_alone():
    seat = Seat(scene("a@c", a="SIDE player", c="ABIL CALM"))
    assert "Nothing in sight wants a fight." in seat.press("Tab").row(0)
    assert "a (ally)" in seat.press("m").text and seat.game.view.turn == 0


@pytest.mark.parametrize(
    ("step", "headline", "line"),
    [("WIN", "You won.", "Dawn."), ("DAMAGE 999", "You were killed by the A.", "Dusk.")],
)
def test_the_ending_has_the_games_own_words(step, headline, line):
    game = entry("GAME", "g", "WIN Dawn.; LOSE Dusk.; FLOOR Deck")
    shown = Seat(scene(worn="A", A=f"ON TURN: {step}", more=[game])).press(".").prose
    assert headline in shown and line in shown and "Deck 1" in shown
