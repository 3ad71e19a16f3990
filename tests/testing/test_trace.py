"""The trace says why each trigger fired or didn't, and changes nothing."""

import json

import pytest

import opal
from opal.content.model.steps import ConditionKind
from opal.engine.model.trace import Trace
from tests.support.casting import effect
from tests.support.journals import state
from tests.support.monkey import monkey_command
from tests.support.pack_tests import HIVE, line_of, pack_test
from tests.support.packs import game_of, packs
from tests.support.readings import written
from tests.support.scenes import entry, npc_entry, object_entry
from tests.support.sizes import for_any, sampled

# Each fails for a bee, or a tile, that stings the unhurt player twice. Then what is so instead.
CONDITIONS = {
    "BELOW 50%": "HP is",
    "EVERY 3": "",
    "ONCE": "fired before",
    "IF stung": "no status",
    "IF NOT honey ABOVE 1": "honey is 2",
    "IF honey BELOW 2": "honey is 2",
    "IF TARGET stung": "no status",
    "IF TARGET honey ABOVE 2": "honey is 2",
    "IF TARGET NOT PLAYER": "this is you",
    "IF WEARS veil": "",
    "IF KNOWS soothing": "",
    "AS child": "",
    "IN smoke": "",
    "NOT IN shallow water": "",
}
POWERS = {"prick": 1, "stab": 9}


@pytest.fixture
def traced(run):
    """Gives the whole trace of a pack's one test."""

    def traced(text):
        _, output, errors = run("test", written("hive", text), "--trace", "--json", "-z", 1)
        assert errors == ""
        return json.loads(output)["tests"][0]["trace"]

    return traced


def at_line(trace, text, line):
    return [each for each in trace if f"hive:{line_of(text, line)}: " in each]


def test_the_table_has_each_kind_of_condition():
    assert all(any(each.startswith(kind) for each in CONDITIONS) for kind in ConditionKind)


@pytest.mark.parametrize("condition", CONDITIONS)
def test_it_names_the_line_the_bearer_and_the_condition_that_failed(traced, condition):
    line = f"ON HIT {condition}: NOISE 1"
    script = "WHERE b NPC bee; DO PLACE shallow water AT b; PLAY rest 2; EXPECT NOT DEAD"
    text = HIVE + npc_entry("b", f"NAME bee; ABIL STILL; {line}") + pack_test("@b", script)
    told = at_line(traced(text), text, line)[-1]
    assert ": bee" in told and f"doesn't fire: {condition} fails" in told
    assert CONDITIONS[condition] in told.partition(" fails")[2]


@pytest.mark.parametrize("condition", CONDITIONS)
def test_it_does_so_for_a_tile_too(traced, condition):
    line = f"ON STAND {condition}: NOISE 1"
    script = "DO PLACE shallow water; DO PLACE fumes; PLAY rest 2; EXPECT NOT DEAD"
    text = HIVE + entry("TILE", "fumes", f"SYMB f; LAYER AIR; {line}") + pack_test("@.", script)
    told = at_line(traced(text), text, line)[-1]
    assert "fumes" in told and f"doesn't fire: {condition} fails" in told


def test_it_names_the_first_of_several_that_fail_or_else_the_chance(traced):
    lines = ["ON TURN IF honey ABOVE 1, IF stung, IN smoke: DIG", "ON TURN 1%: DIG"]
    text = HIVE + entry("GAME", "hive", "; ".join(lines)) + pack_test("@.", "PLAY rest; EXPECT WON")
    (several,), (chance,) = (at_line(traced(text), text, line) for line in lines)
    assert "doesn't fire: IF stung fails" in several and "chance of 1%" in chance


@pytest.mark.parametrize(
    ("owner", "line", "script"),
    [
        (object_entry("charm", "TYPE RING; {}"), "ON TURN: DAMAGE 2d4", "WEAR charm; PLAY rest"),
        (entry("STATUS", "sore", "{}"), "ON TURN: DAMAGE 2d4", "DO GIVE 2 sore; PLAY rest"),
        (entry("COUNTER", "ire", "{}"), "ON RISE 1: DAMAGE 2d4", "DO ADD 1 ire"),
        (entry("PLAYER", "drone", "HP 50; {}"), "ON MOVE: DAMAGE 2d4", "AS drone; PLAY east"),
        (entry("GAME", "hive", "{}"), "ON START: DAMAGE 2d4", ""),
        (
            npc_entry("m", "{}") + entry("NPC", "copy", "LIKE m"),
            "ON START: NEARBY DAMAGE 2d4",
            "DO SUMMON 1 copy",
        ),
    ],
    ids=["object", "status", "counter", "player", "game", "copy"],
)
def test_one_that_fires_has_its_line_and_its_steps_with_their_rolls(traced, owner, line, script):
    text = HIVE + owner.format(line) + pack_test("@...", f"{script}; EXPECT NOT DEAD")
    trace = traced(text)
    (told,) = at_line(trace, text, line)
    step = trace[trace.index(told) + 1]
    roll = int(step.partition("DAMAGE 2d4: rolls ")[2].partition(";")[0])
    assert told.endswith(" fires") and f"HP 50 to {50 - roll}" in step


def test_it_shows_hidden_statuses_and_counters(traced):
    script = "DO GIVE 3 veiled; DO ADD 7 doom; EXPECT veiled"
    trace = "\n".join(traced(HIVE + entry("COUNTER", "doom") + pack_test("@.", script)))
    assert "veiled none to 3" in trace and "doom 0 to 7" in trace


def test_it_shows_what_an_npc_weighed_before_it_chose(traced):
    effects = [effect(name, f"AIM SHOT; COOLDOWN 2; DO DAMAGE {n}") for name, n in POWERS.items()]
    test = pack_test("@..b", "WHERE b NPC b; PLAY rest; EXPECT HP IS 41")
    trace = traced(HIVE + "".join(effects) + npc_entry("b", "EFFECT prick, stab") + test)
    weighed = [each.partition(" weighs ")[2] for each in trace if " weighs " in each]
    worth = {each.partition(",")[0]: float(each.split()[-1]) for each in weighed}
    assert 0 < worth["prick"] < worth["stab"]


def check_same_game(game, seed, commands):
    """Plays a game with the trace and its fork without, and returns the length of the trace."""
    plain, bot = game.fork(), opal.Bot()
    trace = game.world.trace = Trace()
    for step in range(commands):
        if game.outcome:
            break
        command = (step % 3 and bot(game.view)) or monkey_command(game.view, f"{seed} {step}")
        assert game.play(command) == plain.play(command) and game.view == plain.view
    assert state(game) == state(plain)
    return len(trace.lines)


@pytest.mark.parametrize("name", sampled(["yendor", "mine", "thaw"]))
def test_a_game_played_with_it_equals_the_game_without(name):
    assert check_same_game(opal.Game(opal.load_content(pack=name), 1), name, 150) > 0


@for_any(packs, few=1, many=20)
def test_so_does_a_game_of_any_pack(text):
    check_same_game(game_of(text), len(text), 80)
