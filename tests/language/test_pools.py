"""Pools of effects, ONLY, and the conditions AS, IF WEARS and IF KNOWS, as they are read."""

import pytest

from opal.content.model.pack import Content
from opal.content.model.steps import Condition, ConditionKind
from opal.content.write.formatter import format_document
from opal.storage.codec import CODEC
from tests.support.scenes import content_of, entry, reading_of, world_file

CAST = (
    entry("PLAYER", "picker", "ON START: CHOOSE 2 FROM Boons"),
    entry("OBJ", "iron cap", "TYPE HELMET"),
)


def boon(name, fields=""):
    return entry("EFFECT", name, f"POOL boons; DO HEAL 1; {fields}")


def problems(*entries):
    documents = reading_of(world_file(*entries)).top_documents
    return [problem.message for document in documents for problem in document.problems]


def test_a_pool_holds_its_effects_in_order_but_for_those_that_are_never_drawn():
    content = content_of(
        world_file(*CAST, boon("b", "RRTY 90"), boon("a"), boon("c", "RRTY NEVER"))
    )
    (step,) = content.player(None).triggers[0].steps
    assert content.called_by(step) == ("b", "a")
    assert [content.effect[name].weight for name in "ab"] == [51, 11]


def test_each_only_line_is_a_set_of_conditions():
    lines = "ONLY AS picker, IF NOT WEARS iron cap; ONLY NOT AS picker IF KNOWS HEAL"
    assert content_of(world_file(*CAST, boon("a", lines))).effect["a"].only == (
        (
            Condition(ConditionKind.AS, name="picker"),
            Condition(ConditionKind.IF_WEARS, name="iron cap", negated=True),
        ),
        (
            Condition(ConditionKind.AS, name="picker", negated=True),
            Condition(ConditionKind.IF_KNOWS, name="HEAL"),
        ),
    )


def test_pools_are_converted_and_stored_whole():
    cloak = entry("OBJ", "light as air", "TYPE CLOAK")
    only = 'ONLY IF NOT KNOWS HEAL NOT AS picker; ONLY IF WEARS "light as air"; RRTY 7'
    reading = reading_of(world_file(*CAST, cloak, boon("a", only)))
    assert content_of(format_document(reading.top_documents[0])) == reading.content
    assert CODEC.decode(Content, CODEC.encode(Content, reading.content)) == reading.content


@pytest.mark.parametrize(
    "status", ["strong as an ox", "as", "as good as new", "wears thin", "knows", "not as strong"]
)
def test_a_status_may_have_a_word_of_the_conditions_in_its_name(status):
    player = entry("PLAYER", "picker", f"ON TURN IF {status}: HEAL 1")
    content = content_of(world_file(player, entry("STATUS", status, "")))
    assert content.player(None).triggers[0].conditions == (
        Condition(ConditionKind.IF, name=status),
    )


def test_an_effect_whose_name_starts_with_from_is_no_pool():
    player = entry("PLAYER", "picker", "ON START: CHOOSE from afar, HEAL")
    content = content_of(world_file(player, entry("EFFECT", "from afar", "DO HEAL 1")))
    assert content.player(None).triggers[0].steps[0].names == ("from afar", "HEAL")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("DO CHOOSE 3 FROM boon", "unknown pool boon; did you mean boons?"),
        ("DO CHOOSE 3 FROM", "a pool is missing; write, say, CHOOSE 3 FROM boons"),
        ("DO CHOOSE FROM boons", "effects call each other in a circle: a calls a"),
        ("ONLY AS pikcer", "unknown player pikcer; did you mean picker?"),
        ("ONLY IF AS picker", "AS needs no IF; write AS picker, or NOT AS picker"),
        ("ONLY IF WEARS iron cpa", "unknown object iron cpa; did you mean iron cap?"),
        ("ONLY IF NOT KNOWS", "an effect is missing; write, say, IF KNOWS search"),
        ("ONLY NOT slowed", "write IF NOT status, NOT IN tile, or NOT AS player"),
        ("ONLY ONCE", "ONCE is for a trigger; ONLY asks how the chooser is now"),
        ("ONLY 50%", "ONLY takes conditions alone; RRTY makes an effect rare"),
        ("ONLY picker", "unknown condition picker"),
        ("POOL bones", "nothing draws from the pool bones"),
        ("RRTY NEVER", "this offers nothing: no effect is left in the pool Boons"),
    ],
)
def test_a_mistake_is_reported_once(fields, message):
    (found,) = problems(*CAST, boon("a", fields))
    assert found.startswith(message)


@pytest.mark.parametrize("line", ["RRTY 3", "ONLY IF slowed"])
def test_a_line_for_choosing_is_warned_of_on_an_effect_that_nobody_chooses(line):
    player = entry("PLAYER", "picker", "SKILL a; ON TURN: GIVE 1 slowed")
    (found,) = problems(player, entry("EFFECT", "a", f"DO HEAL 1; {line}"))
    assert found.startswith(f"{line.split()[0]} does nothing")
