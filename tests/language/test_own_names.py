"""No word is reserved: a pack's own name wins over a word of the language."""

import pytest

from opal import Use
from opal.content.model.steps import CALL, Condition, ConditionKind, Step
from opal.content.write.formatter import format_document
from tests.support.casting import counter, effect, hero, rules, said, status, zap, zapping
from tests.support.scenes import (
    content_of,
    entry,
    npc,
    npc_entry,
    reading_of,
    scene,
    started,
    wait,
    world_file,
)

WORDS = """above add aimed any choose counter curse enchant forever gold identify killer learn like
    lose maxhp none not player random rise score seer set show spawn start uncurse vanish
    """.split()  # noqa: SIM905
PHRASES = [
    *("add 1 gold", "choose life", "curse armor", "enchant 1 weapon", "give forever slowed"),
    *("heal gold", "identify ring", "killer bees", "killer dig", "learn heal", "lose heart"),
    *("not slowed", "random blast", "reveal food", "rise above 5", "set 2 traps", "spawn 2 g"),
]
NAMES = [*WORDS, *PHRASES]


def triggers_of(lines, *entries):
    """Reads the ON lines of an NPC, which must mean the same once converted."""
    reading = reading_of(world_file(*entries, npc_entry("g", "; ".join(lines))))
    made = reading.require_content()
    assert content_of(format_document(reading.top_documents[0])) == made
    return made.npc["g"].triggers


def test_an_effect_of_any_name_is_called_by_it():
    effects = [effect(name, "DO DIG") for name in NAMES]
    (hit,) = triggers_of([f"ON HIT: {name}" for name in NAMES], *effects)
    assert hit.steps == tuple(Step(CALL, name=name) for name in NAMES)
    (hit,) = triggers_of([f"ON HIT: SELF {name.upper()}" for name in NAMES], *effects)
    assert hit.steps == tuple(Step(CALL, name=name.upper(), on_self=True) for name in NAMES)


@pytest.mark.parametrize(
    ("kind", "condition"),
    [("STATUS", ConditionKind.IF), ("STATUS", ConditionKind.IF_TARGET), ("TILE", ConditionKind.IN)],
)
def test_a_status_or_a_tile_of_any_name_is_asked_about_by_it(kind, condition):
    entries = [entry(kind, name, "SYMB t" if kind == "TILE" else "") for name in NAMES]
    triggers = triggers_of([f"ON HIT {condition} {name}: DIG" for name in NAMES], *entries)
    assert [each.conditions for each in triggers] == [
        (Condition(condition, name=n),) for n in NAMES
    ]


def test_an_element_of_any_name_is_dealt_and_answered():
    words = [*WORDS, "drop"]
    lines = [*(f"ON HIT: DAMAGE 1 {w}" for w in words), *(f"ON {w}: DIG" for w in words)]
    hit, *answers = triggers_of(lines)
    assert [step.element for step in hit.steps] == [each.element for each in answers] == words


def test_an_effect_called_enchant_means_what_it_did():
    game = zapping("@.", "DO enchant", [effect("enchant", "DO SAY mine")])
    assert said(zap(game)) == ["mine"]


def test_an_element_called_start_means_what_it_did():
    game = started("@g", hero("ON start: SAY burnt"), npc_entry("g", "ON HIT: DAMAGE 1 start"))
    assert (said(game.opening), said(wait(game, 1))) == ([], ["burnt"])


def test_a_status_called_forever_is_given_for_its_turns():
    game = zapping("@.", "DO GIVE 3 forever", [status("forever")])
    zap(game)
    assert game.view.statuses == {"forever": 3}


@pytest.mark.parametrize("name", ["any", "ANY"])
def test_an_npc_called_any_is_the_one_that_is_summoned_or_become(name):
    own = npc_entry("n", f"NAME {name}; RRTY NEVER")
    game = zapping("@g...", f"AIM SHOT; DO BECOME {name}; DO SUMMON 1 {name}", [own])
    zap(game, npc(game, "g").cell)
    assert [each.template.name for each in game.view.npcs] == [name, name]


def test_a_counter_called_gold_is_the_packs_own():
    game = zapping("@.", "DO ADD 5 GOLD", [counter("gold")])
    zap(game)
    assert (game.view.counters, game.view.kit.gold) == ({"gold": 5}, 0)


def test_inside_the_effect_of_that_very_name_the_word_is_the_step():
    more = [effect("identify", "DO IDENTIFY"), effect("lore", "DO identify")]
    objects = {"S": "TYPE SCROLL; EFFECT lore", "F": "TYPE FLASK", "G": "TYPE FLASK"}
    game = scene(pack="SFG", more=[*more, rules("LOOKS FLASK murk, fizz")], **objects)
    game.play(Use(0))
    assert sorted(game.view.choices) == ["fizz", "murk"]


def test_begin_counter_in_a_description_is_prose():
    made = content_of(world_file(npc_entry("g", "DESC\nAt the bell they\nbegin counter\nwork.\n.")))
    assert "begin counter" in made.npc["g"].description
