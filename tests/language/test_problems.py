"""A mistake with a word is one problem, with its line and column. A sound pack converts whole."""

import pytest

import opal
from tests.release.golden import HERE, frozen_pack
from tests.support.casting import counter, effect
from tests.support.readings import marked, written
from tests.support.scenes import entry, npc_entry, object_entry, reading_of, world_file

GOOD = world_file(
    counter("mana", "RANGE 0-10; #COUNTER"),
    effect("might", "DO ADD 1 mana; #EFFECT"),
    effect("speed", "DO GIVE 5 hasted"),
    entry("STATUS", "lame", "DODGE -5; #STATUS"),
    npc_entry("k", "ABIL BOSS; EFFECT might, speed; ON HIT: GIVE 1 lame; #BOSS"),
    npc_entry("g", "#NPC"),
    object_entry("mace", "#WEAPON"),
    object_entry("tea", "TYPE FLASK; #FLASK"),
    object_entry("milk", "TYPE FLASK"),
    entry("TILE", "moss", "SYMB m; #TILE"),
    entry("REGION", "hall", "DOT 1 moss; #REGION"),
    entry("PLAYER", "hero", "#PLAYER"),
    entry("GAME", "trial", "#GAME"),
)

# Each goes in place of a comment. The brackets are where the problem must point.
ERRORS = [
    ("COUNTER", "START [11]", "outside the RANGE, which is 0-10"),
    ("COUNTER", "PER [0]", "out of range"),
    ("COUNTER", "DAM [1d4]", "use a whole number"),
    ("COUNTER", "ON [RISE: WIN]", "RISE lacks its numbers"),
    ("COUNTER", "ON DROP [1d6]: WIN", "use a whole number"),
    ("COUNTER", "ON RISE 1,[000]: WIN", "no separators"),
    ("COUNTER", "ON [TURN: WIN]", "a counter has only ON RISE and ON DROP"),
    ("GAME", "END\nBEGIN COUNTER\nNAME wit\nRANGE [5-3]", "put the lower number first"),
    ("GAME", "END\nBEGIN COUNTER\nNAME wit\nRANGE [5]", "write the least and the most"),
    ("NPC", "ON [RISE 3: WIN]", "only a counter has ON RISE"),
    ("NPC", "HAS 3 [manna]", "unknown counter manna; did you mean mana?"),
    ("NPC", "HAS [mana]", "a number is missing"),
    ("NPC", "HAS 3 [GOLD]", "HAS takes only the pack's own counters"),
    ("STATUS", "HAS [1d4 mana]", "write a whole number"),
    ("EFFECT", "COST [2]", "a counter is missing"),
    ("EFFECT", "COST [-2 mana]", "a COST is at least 1"),
    ("EFFECT", "DO [ADD] 1", "ADD lacks its counter"),
    ("EFFECT", "DO SET 1 [lame]", "lame is a status, not a counter"),
    ("EFFECT", "DO SET [-10]% mana", "out of range"),
    ("EFFECT", "DO HEAL [manna]", "did you mean mana?"),
    ("NPC", "ON HIT IF [mana]: WIN", "write, say, IF mana ABOVE 0"),
    ("NPC", "ON HIT IF TARGET [manna] BELOW 1: WIN", "did you mean mana?"),
    ("NPC", "ON HIT ABOVE [1]: WIN", "needs a counter before it"),
    ("TILE", "ON [TURN: DAMAGE mana]", "a counter is an actor's, and ON TURN has none"),
    ("GAME", "LOOKS [FLASK murk]", "2 objects are of TYPE FLASK, and LOOKS names 1; add 1 more"),
    ("GAME", "LOOKS [FLASK murk, fizz, murk]", "murk names another look"),
    ("GAME", "LOOKS [GOLD] shiny", "neither used nor worn"),
    ("EFFECT", "DO IDENTIFY [POTION]", "did you mean FLASK?"),
    ("EFFECT", "DO REVEAL [FOD]", "did you mean FOOD?"),
    ("EFFECT", "DO [SHOW tiles]", "write SHOW"),
    ("TILE", "HIDDEN [perhaps]", "use TRUE, FALSE"),
    ("NPC", "DISGUISE [FLAKS]", "did you mean FLASK?"),
    ("STATUS", "ABIL [SEAR]", "did you mean SEER?"),
    ("WEAPON", "PLUS [1]", "say which numbers it adds to"),
    ("WEAPON", "PLUS 1 [WEIGHT]", "use DAM, DEF, DODGE, HIT, SOAK, SPEED or a counter"),
    ("WEAPON", "CURSED [20]", "a percentage is missing"),
    ("WEAPON", "CURSED [120]%", "out of range"),
    ("EFFECT", "DO [ENCHANT 1 FLASK]", "ENCHANT is for what is worn"),
    ("EFFECT", "DO [CURSE]", "CURSE lacks its type"),
    ("EFFECT", "DO [UNCURSE ARMOR]", "write UNCURSE"),
    ("NPC", "SOAK [-1]", "out of range"),
    ("PLAYER", "SKILL [mite]", "unknown effect mite; did you mean might?"),
    ("NPC", "[SKILL] might", "a field of objects, players and statuses"),
    ("EFFECT", "DO LEARN [sped]", "did you mean speed?"),
    ("NPC", "ON HIT: CHOOSE might, [sped]", "did you mean speed?"),
    ("NPC", "ON [HIT: CHOOSE 0 might, speed]", "CHOOSE must offer at least 1"),
    ("NPC", "ON HIT: [RANDOM]", "RANDOM lacks its effects"),
    ("EFFECT", "DO RANDOM speed, might", "might"),
    ("GAME", "ON [STRAT]: WIN", "did you mean START?"),
    ("GAME", "ON [TURN: BECOME g]", "a player can't BECOME anything"),
    ("WEAPON", "ON [START: WIN]", "an object has no ON START"),
    ("TILE", "ON [START: WIN]", "a tile has no ON START"),
    ("GAME", "SLOTS [27]", "from 1 to 26"),
    ("GAME", "KILLHEAL [50]", "a percentage is missing"),
    ("GAME", "MOVES [6]", "use 4 or 8"),
    ("GAME", "STAIRS [UP]", "use BOTH or DOWN"),
    ("PLAYER", "SIGHT [0]", "out of range"),
    ("REGION", "LAYOUT [GIRD]", "did you mean GRID?"),
    ("REGION", "LIT [150]%", "out of range"),
    ("REGION", "DOORS [70% closed door, 40% rubble]", "over 100%"),
    ("REGION", "DOORS 70% closed door, 20% [rubbel]", "did you mean rubble?"),
    ("NPC", "LIKE [kk]", "unknown NPC kk; did you mean k?"),
    ("EFFECT", "DO [GIVE] FOREVER", "GIVE lacks its status"),
    ("STATUS", "THEN [FOREVER]", "a status is missing"),
    ("NPC", "ON HIT [NOT] lame: WIN", "write IF NOT status, NOT IN tile, or"),
    ("NPC", "ON HIT IF TARGET NOT [lamme]: WIN", "did you mean lame?"),
    ("NPC", "ON HIT NOT IN [mos]: WIN", "did you mean moss?"),
    ("NPC", "ON [HIT: KILLER HEAL 1]", "only ON DEATH has a KILLER"),
    ("NPC", "ON [DEATH: ADD 1 mana]", "put NEARBY before it, or KILLER"),
    ("TILE", "ON ENTER: BECOME [ANY]", "unknown tile ANY"),
    ("EFFECT", "DO [SPAWN g]", "write SPAWN dice npc"),
    ("BOSS", "ON [TURN: VANISH]", "a boss can't VANISH"),
    ("PLAYER", "ON [TURN: VANISH]", "only an NPC can VANISH"),
    ("EFFECT", "DO [LOSE]", "LOSE lacks its text"),
]
WARNINGS = [
    ("COUNTER", "PER [2]", "PER does nothing"),
    ("COUNTER", "ON [RISE 11: WIN]", "it can never rise to 11"),
    ("COUNTER", "ON [DROP 10: WIN]", "it can never drop to 10"),
    ("GAME", "END\nBEGIN COUNTER\nNAME [wit]", "nothing names it"),
    ("NPC", "HAS [30 mana]", "can fall out of range"),
    ("EFFECT", "COST [20 mana]", "nobody can ever pay this"),
    ("NPC", "ON [HIT IF mana ABOVE 10: WIN]", "mana is never above 10"),
    ("NPC", "DISGUISE [RING]", "no object of this TYPE"),
    ("TILE", "BLOCKS WALK\nON BUMP: BECOME NOTHING\nHIDDEN [TRUE]", "nothing can find this"),
    ("EFFECT", "DO [ENCHANT 1 WEAPON]", "no object of that TYPE has a PLUS line"),
    ("WEAPON", "CURSED [20% -1d3]", "do nothing without a line such as PLUS 0 DAM"),
    ("FLASK", "PLUS [1 DAM]", "PLUS does nothing on a FLASK"),
    ("FLASK", "CURSED [20%]", "CURSED does nothing on a FLASK"),
    ("FLASK", "SOAK [2]", "SOAK does nothing on a FLASK"),
    ("FLASK", "SKILL [might]", "SKILL does nothing on a FLASK"),
    ("FLASK", "HAS [1 mana]", "HAS does nothing on a FLASK"),
    ("FLASK", "ATTR [NONE]", "ATTR NONE is for FOOD"),
]


def test_the_unspoiled_pack_has_no_problem():
    assert marked(reading_of(GOOD)) == []


@pytest.mark.parametrize(
    ("severity", "place", "lines", "advice"),
    [*(("error", *each) for each in ERRORS), *(("warning", *each) for each in WARNINGS)],
)
def test_a_mistake_is_told_where_it_stands(severity, place, lines, advice):
    bracketed = GOOD.replace(f"#{place}", lines)
    reading = reading_of(bracketed.replace("[", "").replace("]", ""))
    (problem,) = (each for document in reading.documents for each in document.problems)
    assert problem.severity == severity and advice in problem.message
    if "[" in lines:
        *above, start = bracketed.partition("[")[0].split("\n")
        place = len(above) + 1, len(start) + 1, lines.index("]") - lines.index("[") - 1
        assert (problem.line, problem.column, problem.length) == place


@pytest.mark.parametrize("name", ["barrow", "crossways"])
def test_convert_keeps_the_meaning_of_every_word_and_is_then_at_rest(run, name):
    status, text, errors = run("convert", HERE / "packs" / name)
    assert (status, errors) == (0, "")
    assert opal.load_content(pack=written(name, text)) == frozen_pack(name)
    assert run("convert", name)[1] == text
