"""Each line of a TEST does what it says, and each fact can both hold and fail."""

import json

import pytest

from tests.support.pack_tests import HIVE, pack_test
from tests.support.readings import written
from tests.support.scenes import entry


@pytest.fixture
def failures(run):
    """Runs some tests, and gives the line at which each fails and what was found, or None."""

    def failures(*tests, options=("-z", 1)):
        status, output, errors = run(
            "test", written("hive", HIVE + "".join(tests)), "--json", *options
        )
        assert errors == ""
        found = [each["failure"] for each in json.loads(output)["tests"]]
        assert status == any(found)
        return [each and (each["text"], each["found"]) for each in found]

    return failures


# A map, the lines that come first, and a subject and a fact that holds only after the last lines.
CHANGES = [
    ("@w..", "", "PLAY rest 2", "", "stung"),
    ("@.", "DO GIVE 9 stung", "PLAY use salve", "", "NOT stung"),
    ("@..w", "", "PLAY east 3", "w", "DEAD"),
    ("@w", "", "DO DAMAGE 50", "", "DEAD"),
    ("@q", "", "PLAY east", "", "WON"),
    ("@.q", "", "PLAY skill dart AT q", "", "SAID the HIVE roars"),
    ("@.q", "", "PLAY skill dart AT q", "", "honey IS 1"),
    ("@.q", "", "PLAY skill dart AT q", "", "honey BELOW 2"),
    ("@.", "", "DO ADD 1 honey", "", "honey ABOVE 2"),
    ("@.q", "", "DO ADD 1 honey AT q", "q", "honey IS 3"),
    ("@.", "", "DO ADD 5 GOLD", "", "GOLD IS 5"),
    ("@w", "", "PLAY rest", "", "HP IS 49"),
    ("@w", "", "PLAY rest", "", "HP BELOW 100%"),
    ("@.q", "CARRY smoker", "PLAY use smoker AT q", "q", "HP IS 3"),
    ("@.q", "WEAR sling; CARRY stones", "PLAY fire AT q", "q", "HP BELOW 5"),
    ("@.x", "CARRY veil", "PLAY throw veil AT x", "x", "CARRIES veil"),
    ("@.", "CARRY veil", "PLAY wear veil", "", "veiled"),
    ("@.", "WEAR veil", "PLAY remove veil", "", "NOT veiled"),
    ("@.", "", "PLAY drop salve", "", "NOT CARRIES salve"),
    ("@.", "PLAY drop salve", "PLAY take", "", "CARRIES salve"),
    ("@v", "", "PLAY east", "", "CARRIES veil"),
    ("@t", "", "PLAY rest", "t", "CARRIES salve"),
    ("@w", "", "PLAY east", "w", "CARRIES veil"),
    ("@~", "", "PLAY east", "", "IN shallow water"),
    ("@.x", "", "DO PLACE rubble AT x", "x", "IN rubble"),
    ("@'", "", "PLAY close east", "'", "IN closed door"),
    ("@qx", "", "DO PUSH 1 AT q", "q", "AT x"),
    ("@.", "DO GIVE 9 stung; DO CHOOSE soothing, MAP", "PLAY choose soothing", "", "NOT stung"),
    ("@>", "PLAY east", "PLAY down", "", "SCORE ABOVE 99"),
    ("@>", "PLAY east; PLAY down", "PLAY up", "", "AT >"),
]


@pytest.mark.parametrize(("drawing", "first", "then", "subject", "fact"), CHANGES)
def test_a_fact_fails_before_the_lines_that_bring_it_about_and_holds_after(
    failures, drawing, first, then, subject, fact
):
    opposite = fact.removeprefix("NOT ") if fact.startswith("NOT ") else f"NOT {fact}"
    so, not_so = (" ".join(filter(None, ["EXPECT", subject, each])) for each in (fact, opposite))
    scripts = [f"{not_so}; {then}; {so}", so, f"{then}; {not_so}"]
    tests = [pack_test(drawing, f"{first}; {each}", f"no. {n}") for n, each in enumerate(scripts)]
    assert [each and each[0] for each in failures(*tests)] == [None, so, not_so]


def test_each_direction_is_a_step_that_way(failures):
    ways = [
        "northwest",
        "north",
        "northeast",
        "west",
        "",
        "east",
        "southwest",
        "south",
        "southeast",
    ]
    tests = []
    for index, way in enumerate(ways):
        cells = ["x" if place == index else char for place, char in enumerate("....@....")]
        drawing = "\n".join("".join(cells[row : row + 3]) for row in (0, 3, 6))
        tests += [pack_test(drawing, f"PLAY {way}; EXPECT AT x", way)] if way else []
    assert failures(*tests) == [None] * 8


@pytest.mark.parametrize(
    "lines",
    [
        "EXPECT HP IS 50; EXPECT CARRIES salve",
        "AS child; EXPECT HP IS 9; EXPECT NOT CARRIES salve",
        "CARRY veil; EXPECT CARRIES veil; EXPECT NOT CARRIES salve",
        "CARRY; EXPECT NOT CARRIES salve",
        "HAS 7 honey, 3 HP, 80 MAXHP; EXPECT honey IS 7; EXPECT HP IS 3; EXPECT MAXHP IS 80",
        "HAS 30 GOLD; EXPECT GOLD IS 30",
    ],
)
def test_as_wear_carry_and_has_set_the_player_up(failures, lines):
    assert failures(pack_test("@.", lines)) == [None]


def test_do_takes_no_turn(failures):
    assert failures(pack_test("@w", "DO NOISE 1; DO NOISE 1; EXPECT HP IS 50")) == [None]


def test_with_several_at_one_symbol_a_fact_must_hold_of_each(failures):
    tests = [pack_test("w@w", f"PLAY east; EXPECT w {fact}", fact) for fact in ("DEAD", "NOT DEAD")]
    both = pack_test("w@w", "PLAY east; PLAY west; EXPECT w DEAD")
    assert [bool(each) for each in failures(*tests, both)] == [True, True, False]


@pytest.mark.parametrize(
    ("lines", "found"),
    [
        ("PLAY north", "refused"),
        ("PLAY east 5", "refused after 2"),
        ("PLAY use smoker AT x", "the player's pack has salve"),
        ("HAS 0 honey; PLAY skill dart AT x", "refused"),
        ("PLAY choose soothing", "the choice is of nothing"),
        ("DO DAMAGE 50; PLAY rest", "refused"),
    ],
)
def test_a_refused_command_fails_the_test(failures, lines, found):
    (failure,) = failures(pack_test("@.x", f"{lines}; EXPECT NOT WON"))
    assert failure[0] == lines.split("; ")[-1] and found in failure[1]


def test_repeats_stop_when_the_game_ends(failures):
    assert failures(pack_test("@w", "HAS 2 HP; PLAY rest 9; EXPECT DEAD")) == [None]


def test_sometimes_needs_one_seed_and_the_rest_need_all(failures):
    facts = ["SOMETIMES HP IS 49", "HP IS 49", "SOMETIMES HP IS 40", "HP BELOW 50"]
    tests = [pack_test("@.", f"DO DAMAGE 1d2; EXPECT {fact}", fact) for fact in facts]
    assert [bool(each) for each in failures(*tests, options=())] == [False, True, True, False]


def test_a_copy_has_its_models_scene_and_a_script_of_its_own(failures):
    model = pack_test("@w", "AS child; PLAY rest; EXPECT stung")
    copy = entry("TEST", "copy", "LIKE trial; EXPECT NOT stung; EXPECT HP IS 9; EXPECT w NOT DEAD")
    assert failures(model, copy) == [None, None]


@pytest.mark.long
def test_one_that_would_run_on_is_stopped_at_a_stated_limit(failures):
    (failure,) = failures(pack_test("@.", "PLAY rest 9000; PLAY rest 9000; EXPECT NOT DEAD"))
    assert "limit of 10,000 turns" in failure[1]
