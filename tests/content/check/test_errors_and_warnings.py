"""One mistake in a pack gives one problem, which points at it and says what to do."""

import pytest

import opal
from opal.content.parse.fields import KINDS
from opal.core.rng import Rng
from tests.support.readings import ORCHARD, marked, names
from tests.support.scenes import entry, npc_entry, object_entry, reading_of, world_file
from tests.support.sizes import sampled

GOOD = ORCHARD.read_text().replace("ABIL STILL", "ABIL STILL BOSS").replace("T fire", "T venom")
STING, WEAR, PUSH = "ON HIT: GIVE 4 stung", "WEAR pruning hook", "DO PUSH 1"
GAME, FLASK = "FLOOR Terrace", "BEGIN OBJ\nNAME tea\nTYPE FLASK\n{}\nEND\n"


def test_the_unspoiled_pack_has_no_problem():
    assert marked(reading_of(GOOD)) == []


def the_problem(old, new):
    """The brackets in `new` are where the problem must point. With no `old`, it is added."""
    plain = new.replace("[", "").replace("]", "")
    (problem,) = marked(reading_of(GOOD.replace(old, plain, 1) if old else GOOD + plain))
    severity, line, message = problem.split(" | ")
    assert "[" not in new or line in new.split("\n")
    return severity, message


ERRORS = [
    (STING, "ON HIT: GIVE 4 [stnug]", "unknown status stnug; did you mean stung?"),
    (STING, "ON HIT IF [stun]: GIVE 4 stung", "unknown status stun; did you mean stung?"),
    (STING, "ON HIT: SUMMON 1 [wsap]", "unknown NPC wsap; did you mean wasp?"),
    (STING, "ON HIT: DROP [zzz]", "define it in an entry that opens with BEGIN OBJ"),
    (STING, "ON HIT: BECOME [pruning hook]", "unknown NPC pruning hook"),
    (STING, "ON HIT: [GIEV 4 stung]", "unknown step or effect GIEV 4 stung; did you mean GIVE?"),
    (STING, "ON HIT: [windfal]", "did you mean windfall?"),
    (STING, "ON HIT: [GIVE stung]", "bad step; write GIVE turns status, as in GIVE 5 slowed"),
    (STING, "ON HIT: [GIVE] 4", "GIVE lacks its status"),
    (STING, "ON HIT: GIVE [4%] stung", "GIVE takes no percentage"),
    (STING, "ON HIT: DAMAGE [2x6]", "bad dice 2x6"),
    (STING, "ON HIT: DAMAGE 2 [death]", "death is an event"),
    (STING, "ON HIT: DAMAGE 2 [#] ouch", "a comment needs a line of its own"),
    (STING, "ON HIT: DAMAGE 2 hot [fire]", "fire means nothing here"),
    (STING, "ON [HIT GIVE 4 stung]", "write an event, a colon and a step"),
    (STING, "ON [HIT:]", "a step is missing"),
    (STING, "ON [HITS]: WIN", "unknown event or element HITS; did you mean HIT?"),
    (STING, "ON [venon]: WIN", "did you mean venom?"),
    (STING, "ON HIT [25]: WIN", "a chance needs its sign; write 25%"),
    (STING, "ON HIT [0]%: WIN", "0 is out of range"),
    (STING, "ON HURT 25% [50%]: WIN", "a trigger has one chance"),
    (STING, "ON HIT [EVRY] 5: WIN", "unknown condition EVRY; did you mean EVERY?"),
    (STING, "ON HURT BELOW [50]: WIN", "a percentage is missing"),
    (STING, "ON HIT IF[:] WIN", "a status is missing"),
    (STING, "ON [TURN: PUSH 1]", "PUSH can't fall on the bearer"),
    (STING, "ON [DEATH: HEAL 1]", "HEAL can't fall on the dead"),
    (STING, "ON [KILL: HEAL 1]", "put SELF before it"),
    (STING, "ON [DEATH: BECOME wasp]", "the dead can't BECOME"),
    (STING, "ON [DEATH: windfall]", "windfall has a WINDUP"),
    (STING, "ON [HIT: HEAL ATTR]", "only an object has an ATTR"),
    (STING, "ON [TURN IF TARGET stung: WIN]", "ON TURN has no TARGET"),
    (STING, "REGION [the deeps]", "unknown region the deeps"),
    (STING, "GROUP [wasp]", "a number is missing"),
    (STING, "RESIST venom [50]", "write a name and a percentage"),
    (STING, "RESIST venom [101]%", "101 is out of range"),
    (STING, "[AIM] SHOT", "AIM is a field of effects, not of NPCs"),
    ("EFFECT windfall", "EFFECT [wind], windfall", "unknown effect wind; did you mean windfall?"),
    ("EFFECT windfall", "ON [WAKE: BECOME wasp]", "a boss can only BECOME a boss"),
    (WEAR, "WEAR [hook], pruning hook", "unknown object hook"),
    (WEAR, f"{WEAR}, [pruning hook]\n{WEAR[:4]} ,", "the slot for pruning hook is taken"),
    (WEAR, "CARRY " + "pruning hook," * 11, "the pack has room for 10 objects"),
    (WEAR, "ON [WAKE: BECOME wasp]", "a player can't BECOME"),
    ("AIM BALL 1", "AIM [BAL] 1", "unknown aim BAL; did you mean BALL?"),
    ("AIM BALL 1", "AIM [BALL]", "a number is missing; write, say, BALL 1"),
    ("AIM BALL 1", "AIM BALL [21]", "from 0 to 20"),
    ("AIM BALL 1", "AIM SHOT [THROUGH]", "THROUGH means nothing here"),
    ("AIM BALL 1", "AIM SELF", "PUSH can't fall on its own user; give the effect an AIM"),
    (PUSH, "DO [SELF PUSH 1]", "delete SELF"),
    (PUSH, "DO windfall", "in a circle: windfall calls windfall"),
    (PUSH, "DO DIG\n" * 100, "over the limit of 100 steps"),
    (PUSH, "FOR NPC " + "escape," * 21, "over the limit of 20 forms"),
    (PUSH, "[STEP] DIG", "did you mean DO?"),
    ("HIT -10", "HIT [1d4]", "a status's HIT can't be rolled"),
    ("HIT -10", "ABIL [BOSS]", "a status can't lend BOSS"),
    ("HIT -10", "STOPS [MOOVE]", "did you mean MOVE?"),
    ("HIT -10", "THEN [3]", "a status is missing"),
    (GAME, "BASE [mien]", "unknown pack mien; did you mean mine?"),
    (GAME, "BASE [../mine]", "unknown pack"),
    (GAME, "REMOVE NPC [wasp]", "no base has the NPC wasp; add a BASE line"),
    (GAME, "BASE mine\nREMOVE NPC [pit rta]", "did you mean pit rat?"),
    (GAME, "REMOVE EFFECT [heal]", "heal is of the basics"),
    (GAME, "REMOVE [NCP] wasp", "did you mean NPC?"),
    ("", "[BEGIN GAME]\nNAME again\nEND", "a pack has one GAME entry, and the first is on line 4"),
    ("", "BEGIN [SPELL]\nNAME zap\nCOST 3\nEND SPELL", "unknown kind of entry SPELL"),
    ("", "[DO DAMAGE 3]", "DO is outside any entry"),
    ("", "[BEGIN EFFECT]\nNAME idle\nEND", "missing DO in idle"),
    # What names these is not wrong as well.
    ("BEGIN STATUS", "BEGIN [STAUTS]", "did you mean STATUS?"),
    ("BEGIN STATUS\nNAME stung", "[NAME stung]", "missing BEGIN"),
    ("NAME wasp", "[NAEM] wasp", "did you mean NAME?"),
    ("HP 3\n", "HP [few]\n", "bad dice few"),
    (GAME, "[BAES] classic\nREMOVE NPC pit rat", "did you mean BASE?"),
    ("DAMAGE 2 venom", "DAMAGE 2x venom\nON venom: WIN", "bad dice 2x"),
    ("year.\n.\n", "year.\n", "DESC is never closed"),
]


@pytest.mark.parametrize(("old", "new", "expected"), ERRORS, ids=[row[2] for row in ERRORS])
def test_errors(old, new, expected):
    severity, message = the_problem(old, new)
    assert severity == "error" and expected in message


WARNINGS = [
    ("", FLASK.format("DAM [1d4]"), "DAM does nothing on a FLASK whose effect is HEAL"),
    ("", FLASK.format("DEF [3]"), "DEF does nothing on a FLASK"),
    ("", FLASK.format("GRANT [stung]"), "GRANT does nothing on a FLASK"),
    ("", FLASK.format("ATTR [-1]"), "ATTR can roll below 0"),
    ("", FLASK.format("DEPTH [11]"), "the deepest floor is 10, where the boss is"),
    ("", FLASK.format("RRTY NEVER"), "this never appears: nothing names it"),
    ("", npc_entry("k", "ABIL BOSS; DEPTH 3") + FLASK.format("DEPTH [4]"), "boss k is left alive"),
    ("", entry("STATUS", "[idle]"), "this never appears: nothing names it"),
    ("", npc_entry("w", "NAME [Wasp]"), "two entries are named Wasp; the first is on line 27"),
    ("STRIKE REACH", "EFFECT [HEAL]", "EFFECT does nothing on WEAPON"),
    ("RESIST venom", "RESIST venon", "venon is resisted but never dealt; did you mean venom?"),
    ("NAME picker", "NAME picker [# the hero]", "this is part of the name"),
    ("RANGE 6", "RANGE 6\n[RANGE] 7", "RANGE is given twice"),
    (" BOSS", "", "the game can't be won"),
]


@pytest.mark.parametrize(("old", "new", "expected"), WARNINGS, ids=[row[2] for row in WARNINGS])
def test_warnings(old, new, expected):
    severity, message = the_problem(old, new)
    assert severity == "warning" and expected in message


def test_a_circle_of_effects_is_one_error_that_names_them_in_order():
    calls = {"outer": "a", "a": "b", "b": "c", "c": "a"}
    reading = reading_of(world_file(*(entry("EFFECT", k, f"DO {v}") for k, v in calls.items())))
    message = "effects call each other in a circle: a calls b calls c calls a"
    assert marked(reading) == [f"error | NAME [a] | {message}"]


def test_an_unclosed_description_stops_at_an_entry_that_has_its_own():
    text = world_file(entry("STATUS", "a", "DESC; Sore."), entry("PLAYER", "b", "DESC; Tall.; ."))
    reading = reading_of(text, skip_bad=True)
    assert len(marked(reading)) == 1 and names(reading.content.setting.players) == ["b"]


@pytest.mark.parametrize(
    ("broken", "npcs", "objects"),
    [
        (entry("GAME", "g", "FLOORS many"), ["n"], ["tea"]),
        (entry("PLAYER", "p", "WEAR nothing"), ["n"], ["tea"]),
        (entry("PLAYER", "adventurer", "HP x"), ["n"], ["tea"]),
        (entry("REGION", "the dungeon", "LOOPS x"), ["n"], ["tea"]),
        (entry("TILE", "closed door", "SYMB +; COST x"), ["n"], ["tea"]),
        (entry("EFFECT", "heal", "DO HEAL x"), ["n"], []),
        (entry("EFFECT", "heal", "DO heal"), ["n"], []),
        (entry("STATUS", "asleep", "ABIL x"), [], ["tea"]),
        (entry("EFECT", "heal", "DO DIG"), ["n"], ["tea"]),
    ],
)
def test_skipping_a_bad_entry_skips_what_needs_it_and_leaves_a_game(broken, npcs, objects):
    good = npc_entry("n", "EFFECT SLEEP"), object_entry("tea", "TYPE FLASK")
    reading = reading_of(world_file(broken, *good), skip_bad=True)
    content = reading.require_content(skip_bad=True)
    assert (names(content.npcs), names(content.objects)) == (npcs, objects)
    assert len(marked(reading, "error")) == 1
    assert content.player(None).name == "adventurer"
    play_and_save(content)


def play_and_save(content):
    game = opal.Game(content, seed=1, npcs=3, objects=3)
    game.play(opal.Rest())
    opal.save(game, "save")
    assert opal.load("save").view.content == content


WORDS = [*GOOD.split(), *(key for kind in KINDS for key in kind.fields), *":,%#.0", "-1", "İß"]


def mutated(rng):
    lines = [line.split() for line in GOOD.splitlines()]
    for _ in range(1 + rng.below(3)):
        line, other = (lines[rng.below(len(lines))] for _ in range(2))
        start = rng.below(len(line) + 1)
        new = [[], [WORDS[rng.below(len(WORDS))]], other[1:], ["\n", *other]][rng.below(4)]
        line[start : start + rng.below(3)] = new
    return "\n".join(map(" ".join, lines))


@pytest.mark.parametrize("count", sampled([12, 100]))
def test_a_mutated_pack_gives_problems_or_a_game(count):
    rng, played = Rng("1", "mutations"), 0
    for _ in range(count):
        reading = reading_of(mutated(rng), skip_bad=True)
        for problem in reading.documents[0].problems:
            assert problem.message and problem.column <= len(problem.source) + 1
        if reading.content:
            play_and_save(reading.content)
            played += 1
    assert played > count / 2
