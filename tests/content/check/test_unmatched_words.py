"""A word that is given but never used, or used but never given, gets one warning."""

import pytest

from tests.support.readings import marked
from tests.support.scenes import entry, npc_entry, object_entry, reading_of, vault, world_file

CURSED, CURED = entry("STATUS", "cursed"), entry("STATUS", "cured")
MIRE, MORE = entry("TILE", "mire", "SYMB m"), entry("TILE", "moor", "SYMB o")


def problems(fields, *entries):
    return marked(reading_of(world_file(npc_entry("k", f"ABIL BOSS; {fields}"), *entries)))


@pytest.mark.parametrize(
    ("fields", "entries", "place", "message"),
    [
        (
            "ON HIT: DAMAGE 0 rusr; ON SHOT: DAMAGE 0 rust; ON rust: DIG",
            [],
            "DAMAGE 0 [rusr]",
            "nothing answers it; did you mean rust?",
        ),
        ("EFFECT e", [entry("EFFECT", "e", "DO DAMAGE 0 wet")], "[wet]", "add a trigger ON wet"),
        ("ON HIT: DAMAGE 0 leverage", [], "[leverage]", "nothing answers it"),
        ("ON HIT: DAMAGE 1 fir; ON fire: DIG", [], "[fire]", "deals fire; did you mean fir?"),
        ("ON leverage: DIG", [], "[leverage]", "nothing deals leverage"),
        ("RESIST leverage", [], "[leverage]", "resisted but never dealt"),
        (
            "ON HIT: GIVE 2 cured; ON HURT IF cursed: DIG",
            [CURSED, CURED],
            "IF [cursed]",
            "nothing gives it; did you mean cured?",
        ),
        ("ON HIT IF TARGET cursed: DIG", [CURSED], "[cursed]", "nothing gives it"),
        ("ON HIT: CURE cursed", [CURSED], "[cursed]", "nothing gives it"),
        ("RESIST slowed", [], "[slowed]", "resisted but never dealt"),
        ("ON HIT IF slowed: DIG", [], "[slowed]", "nothing gives it"),
        ("ON HIT IF asleep: DIG", [], "[asleep]", "nothing gives it"),
        ("ON HIT IF s: DIG", [entry("STATUS", "s", "THEN 1 s")], "IF [s]", "nothing gives it"),
        (
            "ON HIT: PLACE moor; ON TURN IN mire: DIG",
            [MIRE, MORE],
            "IN [mire]",
            "nothing lays mire",
        ),
        ("ON TURN IN open door: DIG", [], "[open door]", "nothing lays open door"),
        (
            "",
            [
                vault("+..", f"ALWAYS; ONEOF {group}", f"shop {n}")
                for n, group in enumerate(["shops", "shops", "shosp"])
            ],
            "ONEOF [shosp]",
            "did you mean shops?",
        ),
    ],
)
def test_a_word_with_no_other_side_gets_one_warning(fields, entries, place, message):
    (problem,) = problems(fields, *entries)
    severity, line, said = problem.split(" | ")
    assert severity == "warning" and place in line and message in said


@pytest.mark.parametrize(
    ("fields", "entries"),
    [
        ("ON HIT: DAMAGE 2 sarcasm", []),
        ("ON HIT: DAMAGE 0 leverage; ON HURT: PLACE grate", []),
        ("ON fire: DIG; RESIST fire; ON TURN IN smoke: PLACE fire", []),
        ("ON HIT IF Cursed: DIG", [CURSED, object_entry("A", "GRANT cursed")]),
        ("ON HIT IF cursed: GIVE 1 s", [CURSED, entry("STATUS", "s", "THEN 1 cursed")]),
        ("RESIST slowed; EFFECT SLOW", []),
        ("RESIST hasted", [object_entry("A", "TYPE FOOD"), entry("EFFECT", "HEAL", "DO HASTE")]),
        ("ON HIT IF TARGET asleep: CURE asleep", [npc_entry("z", "ABIL SLEEP")]),
        ("ON TURN IN open door: DIG", [entry("REGION", "hall", "DOORS 50%")]),
        ("ON TURN IN mire: DIG", [MIRE, vault("+m.", "ALWAYS; WHERE m TILE mire")]),
    ],
)
def test_any_way_of_bringing_it_into_play_counts(fields, entries):
    assert problems(fields, *entries) == []


def test_an_effect_that_nothing_uses_is_the_only_thing_blamed():
    (problem,) = problems("ON HIT IF cursed: DIG", CURSED, entry("EFFECT", "e", "DO GIVE 1 cursed"))
    assert problem == "warning | NAME [e] | this never appears: nothing names it"
