"""Entries that the screens have never met are described in plain words."""

import pytest

from opal.content.model.steps import STEPS
from opal.ui.text.describe.entries import describe_entry, describe_for_author
from tests.support.scenes import content, entry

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
    "TAME": "the victim joins its side (unless it is unique, or has more HP)",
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
    "ADD -1d4 mana": "the victim loses 1 to 4 mana",
    "SET 3 mana": "the mana of the victim becomes 3",
    "CHOOSE HEAL, SLOW": "the victim chooses heal or slow",
    "RANDOM HEAL, SLOW": "it sets off heal or slow, by chance",
    "LEARN SLOW": "the victim learns slow",
    "IDENTIFY RING": "you identify one ring that you carry",
    "SHOW": "whatever is hidden there is found",
    "ENCHANT -1 ARMOR": "your armour gets worse by 1",
    "CURSE RING": "your ring is cursed",
    "UNCURSE": "every curse on what you have is lifted",
    "SPAWN 1 owl": "an owl appears somewhere out of sight",
    "SELF VANISH": "it vanishes for good, with whatever it has",
    "LOSE too slow": "you lose the game",
}
STUNG = entry("STATUS", "stung", "COLOR PINK; HIT -10; ON TURN: DAMAGE 2 venom")
MANA = entry("COUNTER", "mana", "SHOW Mana")


def about(fields, *more):
    made = content([STUNG, MANA, *more], g=fields, owl="SYMB o", A="")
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


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ("ON HIT IF NOT stung: DIG", "When it lands a blow, while it is not stung, "),
        ("ON HIT IF TARGET NOT stung: DIG", "if the other is not stung, "),
        ("ON HIT NOT IN smoke: DIG", "while not in smoke, "),
        ("ON HIT IF mana ABOVE 2: DIG", "while mana is above 2, "),
        ("ON HIT IF TARGET GOLD BELOW 9: DIG", "if the other's gold is below 9, "),
        ("ON HIT IF TARGET NOT PLAYER: DIG", "if the other is not you, "),
        ("ON START: HEAL 1", "When it comes into the game, it heals 1 HP."),
        ("HAS 1d3 mana", "It starts with mana at 1 to 3."),
        ("SOAK 2", "It soaks 2 off each blow and shot."),
        ("HIDDEN", "It is hidden: only a seer sees it"),
        ("DISGUISE FLASK", "It passes for a flask until"),
        ("ABIL SEER", "It sees those who are hidden."),
    ],
)
def test_a_condition_or_a_field_of_an_npc_has_its_words(fields, words):
    assert words in about(fields)[0]


def test_an_object_tells_how_its_kind_varies_and_what_it_lends():
    spark = entry("EFFECT", "spark", "AIM SHOT; COST 2 mana; DO DAMAGE 3")
    made = content([MANA, spark], A="HAS 4 mana; PLUS 1d5-3 DAM HIT; CURSED 20%; SKILL spark")
    assert describe_entry(made, made.obj["A"]) == [
        "While worn, it gives mana +4.",
        "Each is made with a plus of -2 to 2 on its damage and hit.",
        "20% are cursed, and can't be taken off once worn.",
        "You have the skill spark.",
        "Spark: it flies to the first in its way. The target takes 3 damage. It costs 2 mana.",
    ]


def test_only_an_author_is_told_of_a_counter_without_show():
    luck = entry("COUNTER", "luck", "RANGE 0-9; ON RISE 3, 6: HEAL 1")
    made = content([luck], g="ABIL STILL; HAS 2 luck")
    assert describe_entry(made, made.npc["g"]) == ["It never takes a step."]
    assert "It starts with luck at 2." in describe_for_author(made, made.npc["g"])
    assert describe_for_author(made, made.counter["luck"]) == [
        "It starts at 0, and stays from 0 to 9.",
        "When it rises to 3 or 6, its bearer heals 1 HP.",
        "The player is never told of it.",
    ]


def test_a_skill_is_described_in_its_own_form_and_not_a_wands():
    made = content(A="SKILL TELEPORT")
    assert "you are carried far" in describe_entry(made, made.obj["A"])[-1]
