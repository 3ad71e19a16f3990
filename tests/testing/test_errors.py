"""A test that can't be run is an error at its line, which never stops a game."""

import json
import random

import pytest

import opal
from opal.content.load.pack_tests import load_tests
from tests.support.pack_tests import HIVE, line_of, pack_test
from tests.support.readings import marked, read, written
from tests.support.sizes import sampled

# The brackets are where the error must point.
ERRORS = [
    ("EXPECT [z] DEAD", "the MAP has no z"),
    ("PLAY fire AT [z]", "the MAP has no z"),
    ("DO DAMAGE 1 AT [z]", "the MAP has no z"),
    ("EXPECT w AT [z]", "the MAP has no z"),
    ("EXPECT [stnug]", "did you mean stung?"),
    ("EXPECT [DAED]", "did you mean DEAD?"),
    ("EXPECT [hony] ABOVE 1", "did you mean honey?"),
    ("EXPECT [honey]", "honey is a counter"),
    ("EXPECT honey IS [50%]", "only HP has a percentage"),
    ("EXPECT IN [smok]", "did you mean smoke?"),
    ("EXPECT CARRIES [slave]", "did you mean salve?"),
    ("EXPECT [w WON]", "about the whole game"),
    ("EXPECT [SAID]", "is missing"),
    ("PLAY [nroth]", "did you mean north?"),
    ("PLAY rest [0]", "out of range"),
    ("PLAY use [slave]", "did you mean salve?"),
    ("PLAY wear [vail]", "did you mean veil?"),
    ("PLAY skill [drat] AT w", "did you mean dart?"),
    ("PLAY [throw salve]", "needs a target"),
    ("PLAY [choose nothing at all]", "no effect or object is named"),
    ("DO GIVE 1 [stnug]", "did you mean stung?"),
    ("DO [PUSH 1]", "PUSH can't fall on"),
    ("AS [chlid]", "did you mean child?"),
    ("WEAR [vail]", "did you mean veil?"),
    ("WEAR [salve]", "worn"),
    ("CARRY [slave]", "did you mean salve?"),
    ("HAS 1 [hony]", "did you mean honey?"),
    ("WHERE b NPC [wsap]", "did you mean wasp?"),
]


def errors_in(test):
    result = read(written("hive", HIVE + test))
    load_tests(result)
    return marked(result, "error")


@pytest.mark.parametrize(("line", "advice"), ERRORS)
def test_a_mistake_is_told_where_it_stands(line, advice):
    plain = line.replace("[", "").replace("]", "")
    (error,) = errors_in(pack_test("@wb" if "WHERE" in line else "@w", f"{plain}; EXPECT NOT DEAD"))
    assert error.startswith(f"error | {line} | ") and advice in error


@pytest.mark.parametrize(
    ("test", "advice"),
    [
        (pack_test("@w", "PLAY rest"), "this test expects nothing"),
        (pack_test(".w", "EXPECT DEAD"), "this MAP has no player"),
        (pack_test("@.@", "EXPECT DEAD"), "@"),
        (pack_test("@z", "EXPECT DEAD"), "WHERE z"),
        (pack_test("@" + "." * 90, "EXPECT DEAD"), "MAP"),
        ("BEGIN TEST\nNAME trial\nEXPECT DEAD\nEND\n", "MAP"),
    ],
    ids=["no EXPECT", "no player", "two players", "no WHERE", "too wide", "no MAP"],
)
def test_one_that_lacks_something_is_an_error(test, advice):
    (error,) = errors_in(test)
    assert advice in error.rpartition(" | ")[2]


def test_check_and_test_both_give_it_and_the_game_still_starts(run):
    text = HIVE + pack_test("@w", "PLAY use slave; EXPECT DEAD")
    path, place = written("hive", text), f"hive:{line_of(text, 'PLAY use slave')}:10: error:"
    for command in ("check", "test"):
        status, output, errors = run(command, path)
        assert status == 1 and place in output + errors
    assert opal.Game(opal.load_content(pack=path), 1).view.turn == 0


WORDS = """AT NOT SOMETIMES IS ABOVE BELOW IN CARRIES DEAD WON SAID HP GOLD w x z @ . 0 1 -1 50% 1d4
    use throw wear skill fire choose close east rest down salve stung honey dart smoke wasp GIVE ADD
    SUMMON BECOME SELF KILLER ANY FOREVER , : " 漢""".split()  # noqa: SIM905
LINES = [
    *("PLAY use salve", "PLAY skill dart AT w", "PLAY east 2", "DO GIVE 2 stung AT w", "AS child"),
    *("DO SUMMON 1 wasp AT x", "EXPECT w NOT HP BELOW 50%", "EXPECT SOMETIMES x IN smoke"),
    *("EXPECT w CARRIES veil", "EXPECT SAID so", "HAS 1 honey", "CARRY veil, salve", "DO FALL"),
]


@pytest.mark.parametrize("seeds", sampled([range(15), range(15, 400)]))
def test_any_garbled_line_is_an_error_or_else_runs(run, seeds):
    statuses = set()
    for chance in map(random.Random, seeds):
        words = chance.choice(LINES).split()
        place = chance.randrange(1, len(words) + 1)
        words[place : place + chance.randrange(2)] = chance.sample(WORDS, chance.randrange(3))
        test = pack_test("@w.x", f"{' '.join(words)}; PLAY rest; EXPECT NOT DEAD")
        status, output, errors = run("test", written("hive", HIVE + test), "-z", 1, "--json")
        assert ": error: " in errors or json.loads(output)["failed"] == status, words
        statuses.add((status, bool(errors)))
    assert {(0, False), (1, True)} <= statuses
