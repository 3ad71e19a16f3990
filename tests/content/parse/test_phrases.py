"""Steps, aims, triggers and conditions, as they are written and as they are written back."""

import pytest

from opal.content.model.grammar_tables import alternatives
from opal.content.model.steps import (
    CONDITIONS,
    STEPS,
    Condition,
    ConditionKind,
    Percent,
    Step,
    Trigger,
    UserStat,
)
from opal.content.model.templates import Aim
from opal.content.model.vocabulary import (
    ROUND_SHAPES,
    AimShape,
    EffectUser,
    LegendKind,
    Offer,
    TriggerEvent,
)
from opal.content.parse.document import parse_document
from opal.content.parse.fields import GAMES, KINDS, TESTS
from opal.content.write.formatter import format_document
from opal.core.dice import Dice
from tests.support.scenes import entry, npc_entry, world_file

ONE, THREE = Dice.constant(1), Dice.constant(3)


def read_and_written(text):
    """Returns the template of an entry and its clean lines, which must give that template too."""
    document = parse_document(world_file(text).encode(), "pack")
    clean = format_document(document)
    again = parse_document(clean.encode(), "pack")
    assert document.problems == again.problems == []
    assert again.templates == document.templates and format_document(again) == clean
    return document.templates[0], clean.splitlines()


WRITTEN_STEPS = [
    ("alert 3", Step("ALERT", (THREE,)), "ALERT 3"),
    ("BECOME Cave Toad", Step("BECOME", (), "Cave Toad"), None),
    ("cure  slowed", Step("CURE", (), "slowed"), "CURE slowed"),
    ("DAMAGE 2D6 + 1 Fire", Step("DAMAGE", (Dice(1, 2, 6),), "fire"), "DAMAGE 1+2d6 fire"),
    ("DAMAGE 10 %", Step("DAMAGE", (Percent(10),)), "DAMAGE 10%"),
    ("damage dam or attr or 3", Step("DAMAGE", (*UserStat, THREE)), "DAMAGE DAM OR ATTR OR 3"),
    ("DAMAGE d4-2", Step("DAMAGE", (Dice(-2, 1, 4),)), "DAMAGE -2+1d4"),
    ("DIG", Step("DIG"), None),
    ("DROP +1 sword", Step("DROP", (), "+1 sword"), None),
    ("EFFECT DIG", Step("EFFECT", (), "DIG"), None),
    ("windfall", Step("EFFECT", (), "windfall"), "EFFECT windfall"),
    ("HEAL", Step("EFFECT", (), "HEAL"), "EFFECT HEAL"),
    ("leap of faith", Step("EFFECT", (), "leap of faith"), "EFFECT leap of faith"),
    ("heal, greater", Step("EFFECT", (), "heal, greater"), "EFFECT heal, greater"),
    ("SAY once, if ever, or in turn", Step("SAY", (), "once, if ever, or in turn"), None),
    ("EFFECT self destruct", Step("EFFECT", (), "self destruct"), None),
    ("GIVE 3 on fire", Step("GIVE", (THREE,), "on fire"), None),
    ("self heal 25%", Step("HEAL", (Percent(25),), on_self=True), "SELF HEAL 25%"),
    ("LEAP", Step("LEAP"), None),
    ("NOISE 3", Step("NOISE", (THREE,)), None),
    ("PULL 1", Step("PULL", (ONE,)), None),
    ("PUSH 1d2", Step("PUSH", (Dice(0, 1, 2),)), None),
    ("REVEAL", Step("REVEAL"), None),
    ("SAY 3 bells: 50%, or #2", Step("SAY", (), "3 bells: 50%, or #2"), None),
    ("SHOOT", Step("SHOOT"), None),
    ("SUMMON 3 2nd mate", Step("SUMMON", (THREE,), "2nd mate"), None),
    ("SWAP", Step("SWAP"), None),
    ("TELEPORT", Step("TELEPORT"), None),
    ("TELEPORT 3", Step("TELEPORT", (THREE,)), None),
    ("Win", Step("WIN"), "WIN"),
]


@pytest.mark.parametrize(("text", "step", "clean"), WRITTEN_STEPS)
def test_a_step_is_the_same_in_an_effect_and_in_a_trigger(text, step, clean):
    effect, lines = read_and_written(entry("EFFECT", "e", f"DO {text}"))
    assert effect.steps == (step,) and f"DO {clean or text}" in lines
    npc, lines = read_and_written(npc_entry("n", f"ON HIT: {text}"))
    assert npc.triggers == (Trigger("HIT", (step,)),) and f"ON HIT: {clean or text}" in lines


@pytest.mark.parametrize("verb", STEPS)
def test_the_example_of_each_step_is_that_step(verb):
    text = f"{verb} {STEPS[verb].example}".rstrip()
    (step,) = read_and_written(entry("EFFECT", "e", f"DO {text}"))[0].steps
    assert (step.verb, str(step)) == (verb, text)


@pytest.mark.parametrize(
    ("text", "aim"),
    [
        ("SELF", Aim()),
        ("TOUCH", Aim(AimShape.TOUCH)),
        ("SHOT", Aim(AimShape.SHOT)),
        ("BEAM", Aim(AimShape.BEAM)),
        ("CONE THROUGH", Aim(AimShape.CONE, through=True)),
        ("BALL 2", Aim(AimShape.BALL, 2)),
        ("SPOT 0", Aim(AimShape.SPOT)),
        ("BURST 20 THROUGH", Aim(AimShape.BURST, 20, True)),
        ("SIGHT", Aim(AimShape.SIGHT)),
    ],
)
def test_aims(text, aim):
    effect, lines = read_and_written(entry("EFFECT", "e", f"AIM {text.lower()}; DO DIG"))
    assert effect.aim == aim and f"AIM {text}" in lines


@pytest.mark.parametrize("event", [*TriggerEvent, "fire"])
def test_events(event):
    npc, lines = read_and_written(npc_entry("n", f"on {event.swapcase()} :win"))
    assert npc.triggers == (Trigger(event, (Step("WIN"),)),) and f"ON {event}: WIN" in lines


@pytest.mark.parametrize(
    ("text", "chance", "conditions", "clean"),
    [
        ("100%", 100, [], "HIT"),
        ("25% below 50%", 25, [Condition(ConditionKind.BELOW, 50)], "HIT 25% BELOW 50%"),
        (
            "EVERY 5, ONCE",
            100,
            [Condition(ConditionKind.EVERY, 5), Condition(ConditionKind.ONCE)],
            "HIT EVERY 5 ONCE",
        ),
        ("IF on fire 5%", 5, [Condition(ConditionKind.IF, name="on fire")], "HIT 5% IF on fire"),
        ("IF locked in", 100, [Condition(ConditionKind.IF, name="locked in")], "HIT IF locked in"),
        (
            "if target wet",
            100,
            [Condition(ConditionKind.IF_TARGET, name="wet")],
            "HIT IF TARGET wet",
        ),
    ],
)
def test_chances_and_conditions(text, chance, conditions, clean):
    npc, lines = read_and_written(npc_entry("n", f"ON HIT {text}: WIN"))
    assert npc.triggers == (Trigger("HIT", (Step("WIN"),), chance, tuple(conditions)),)
    assert f"ON {clean}: WIN" in lines


def test_a_repeated_head_adds_a_step_to_its_trigger():
    npc, _ = read_and_written(npc_entry("n", "ON HIT 5%: DIG; ON HIT: SWAP; on hit 5 %: WIN"))
    assert [*map(str, npc.triggers)] == ["HIT 5%: DIG\nHIT 5%: WIN", "HIT: SWAP"]


@pytest.mark.parametrize(
    ("kind", "given", "clean"),
    [
        ("PLAYER", "resist fire, deep cold -100%", "RESIST fire 100%; RESIST deep cold -100%"),
        ("PLAYER", "CARRY a,b; CARRY a", "CARRY a, b, a"),
        ("STATUS", "SPEED 50%; HIT -10; DAM d4", "DAM 1d4; HIT -10; SPEED 50%"),
        ("STATUS", "stops use, move; then d4 dazed; hidden", "STOPS MOVE USE; THEN 1d4 dazed"),
        ("GAME", "remove npc a, b c; base mine", "BASE mine; REMOVE NPC a; REMOVE NPC b c"),
        ("EFFECT", "do dig; for wand a; whom foes", "WHOM FOES; DO DIG; FOR WAND a"),
        ("OBJ", "TYPE gem; rrty never; always", "RRTY NEVER; ALWAYS TRUE"),
        ("OBJ", "TYPE weapon; strike sweep reach; grant a", "STRIKE REACH SWEEP; GRANT a"),
        ("NPC", "SYMB n; HP 1; DAM 1; SPEED 1; effect a, b; group 2", "EFFECT b; GROUP 2"),
    ],
)
def test_other_fields(kind, given, clean):
    _, lines = read_and_written(entry(kind, "x", given))
    assert clean in "; ".join(lines)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("condition", ConditionKind),
        ("user_stat", UserStat),
        ("aim", AimShape),
        ("legend_kind", LegendKind),
        ("offer", Offer),
        ("effect_user", EffectUser),
        ("removed_kind", [kind.words[0] for kind in KINDS if kind not in (GAMES, TESTS)]),
    ],
)
def test_the_grammar_has_the_keywords_that_the_code_knows(rule, words):
    assert set(alternatives(rule)) == set(words)


def test_the_round_shapes_are_those_that_take_a_radius():
    aims = alternatives("aim")
    assert {shape for shape in aims if "radius" in aims[shape].pattern} == ROUND_SHAPES


@pytest.mark.parametrize("keywords", CONDITIONS)
def test_the_example_of_each_condition_is_that_condition(keywords):
    text = f"{keywords} {CONDITIONS[keywords].example}".rstrip()
    npc, _ = read_and_written(npc_entry("n", f"ON HIT {text}: WIN"))
    assert [*map(str, npc.triggers[0].conditions)] == [text]


@pytest.mark.parametrize(
    ("kind", "marked_line", "message"),
    [
        ("EFFECT", "DO [SELF]", "a step is missing; write, say, DAMAGE 2d6"),
        ("EFFECT", "DO [GIVE] 3", "GIVE lacks its status; write, say, GIVE 5 slowed"),
        ("EFFECT", "DO HEAL 3 OR [?]", "a number is missing; write, say, HEAL 25%"),
        ("EFFECT", "DO DAMAGE [2x] 6", "bad dice 2x; write base+NdS"),
        ("EFFECT", "DO TELEPORT [50%]", "TELEPORT takes no percentage; write, say, TELEPORT 5"),
        ("EFFECT", "DO DAMAGE 2d6 [#] very hot", "a comment needs a line of its own"),
        ("EFFECT", "DO DIG [3]", "3 means nothing here"),
        ("EFFECT", "AIM [BALLS] 2", "unknown aim BALLS; did you mean BALL?"),
        ("EFFECT", "AIM [BALL]", "a number is missing; write, say, BALL 1"),
        ("EFFECT", "AIM BALL [big]", "bad number big; use a whole number from 0 to 20"),
        ("EFFECT", "AIM SHOT [THROUGH]", "THROUGH means nothing here"),
        ("STATUS", "ON [HIT PUSH 1]", "write an event, a colon and a step"),
        ("STATUS", "ON HIT [25]: DIG", "a chance needs its sign; write 25%"),
        ("STATUS", "ON HIT EVERY[:] DIG", "a number is missing; write, say, EVERY 5"),
        ("STATUS", "ON HIT BELOW [50]: DIG", "a percentage is missing; write, say, BELOW 50%"),
        ("STATUS", "ON HIT IF [BELOW] 50%: DIG", "a status is missing; write, say, IF slowed"),
        ("STATUS", "ON HIT IN[:] DIG", "a tile is missing; write, say, IN smoke"),
        ("STATUS", "SPEED 50% [faster]", "faster means nothing here"),
        ("STATUS", "RESIST fire [50]", "write a name and a percentage"),
        ("VAULT", "WHERE a OBJ [SALE]", "a name is missing after OBJ"),
        ("VAULT", "WHERE a OBJ axe SALE [5]", "the price is the object's VAL"),
    ],
)
def test_a_mistake_in_a_phrase_is_pointed_at_and_explained(kind, marked_line, message):
    line = marked_line.replace("[", "").replace("]", "")
    document = parse_document(world_file(entry(kind, "x", line)).encode(), "pack")
    (problem,) = [each for each in document.problems if each.source == line]
    start, end = problem.column - 1, problem.column - 1 + problem.length
    assert f"{line[:start]}[{line[start:end]}]{line[end:]}" == marked_line
    assert problem.message.startswith(message)
