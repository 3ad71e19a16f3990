"""opal-desc(5) is checked against the tables that it describes."""

import re
import shlex

import pytest

from opal.content.check import effect_cycles, entries
from opal.content.check.steps import _MAX_OPTIONS
from opal.content.load import loader
from opal.content.load.pack_members import MAX_PACK_BYTES, MAX_PACK_FILES
from opal.content.model import grammar_tables, pack_tests, steps, templates, vault_map
from opal.content.model.vocabulary import (
    MAX_PACK_SIZE,
    ROUND_SHAPES,
    Ability,
    AimShape,
    Blockable,
    CounterEvent,
    EffectUser,
    Layout,
    LegendKind,
    ObjectType,
    Offer,
    PlusNumber,
    RoomShape,
    Stairs,
    StoppableAction,
    StrikePattern,
    TargetFilter,
    TileLayer,
    TileTriggerEvent,
    TriggerEvent,
)
from opal.content.parse import blocks, encoding, fields, lark_parser
from opal.content.parse.fields import KINDS
from opal.content.parse.readers import phrases, values
from opal.content.problems import MAX_PROBLEMS
from opal.core.color import Color
from opal.core.geometry import grid
from opal.core.text import MAX_ACCENTS
from opal.engine import turn_loop
from opal.engine.effects.choices import MAX_CHOICES
from opal.engine.effects.item_effects import THROWING_RANGE
from opal.engine.generation import floors
from opal.engine.generation.checks import solvability
from opal.engine.generation.features import door_keys, region_tiles
from opal.engine.generation.vaults.selection import MAX_VAULTS
from opal.engine.model import item, stats, world
from opal.engine.rules import spawn, triggers
from opal.engine.steps import movement
from opal.engine.tiles import classify
from tests.docs.pages import manual
from tests.support import scenes

BY_KIND = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.key)
LIMITS = {
    "MB in a file": encoding.MAX_BYTES >> 20,
    "MB in a pack": MAX_PACK_BYTES >> 20,
    "files in a pack": MAX_PACK_FILES,
    "bases beneath a pack": loader.MAX_BASES,
    "lines in an entry": blocks.MAX_ENTRY_LINES,
    "characters in a value other than NAME or DESC": lark_parser.MAX_VALUE_LENGTH,
    "accents on a letter": MAX_ACCENTS,
    "dice in a roll": values.MAX_DICE,
    "for any number": values.MAX_NUMBER,
    "for a percentage": steps.MAX_PERCENT,
    "for ACCURACY": 1000,
    "for an effect's RANGE": fields.MAX_RANGE,
    "for a radius": phrases.MAX_RADIUS,
    "for AREA": fields.MAX_AREA,
    "for LOOPS or DEADENDS": fields.MAX_CORRIDORS,
    "steps in an effect": effect_cycles.MAX_EFFECT_STEPS,
    "triggers in a chain": triggers.MAX_TRIGGER_DEPTH,
    "steps in a turn": triggers.MAX_STEPS,
    "turns lost in a row": turn_loop.MAX_LOST_TURNS,
    "turns of summoned NPCs between two moves of the player's": turn_loop.MAX_SUMMONED_TURNS,
    "forms of an effect": entries.MAX_FORMS,
    "effects after CHOOSE or RANDOM": _MAX_OPTIONS,
    "choices that wait for the player": MAX_CHOICES,
    "turns of a test on one seed": pack_tests.MAX_TURNS,
    "NPCs": world.MAX_PER_FLOOR,
    "NPCs on a floor": spawn.MAX_NPCS,
    "objects on a floor": spawn.MAX_OBJECTS,
    "gems in an object": item.MAX_GEMS,
    "cells of sight": stats.MAX_SIGHT,
    "percent": stats._MAX_DAMAGE_PERCENT,
    "for a tile's COST": fields.MAX_COST,
    "for SLOTS": MAX_PACK_SIZE,
    "for LIGHT": fields.MAX_LIGHT,
    "for the cells of a GLOW": templates.MAX_GLOW,
    "for SPREAD": fields.MAX_SPREAD,
    "columns in a MAP": grid.WIDTH,
    "rows in a MAP": grid.HEIGHT,
    "locks on a new floor": door_keys.MAX_LOCKS,
    "sets of opened locks that the proof must try": solvability.MAX_LOCK_STATES,
    "vaults drawn for a floor": MAX_VAULTS,
    "patches on a floor": region_tiles.MAX_FEATURES,
    "falls of the player's with no turn between": turn_loop.MAX_FALLS,
    "cells for a throw": THROWING_RANGE,
    "cells for a ROLL": movement.MAX_ROLL,
    "turns of waiting for a tile to go": classify.MAX_WAIT,
}


def section(title):
    """The source of one section or subsection of opal-desc(5)."""
    parts = re.split(r"^\.S[HS] (.*)\n", manual("opal-desc.5"), flags=re.MULTILINE)
    return parts[parts.index(title) + 1]


def tagged(title):
    """The tagged paragraphs of a section: the text of each, by its tag as that is printed."""
    found = {}
    for paragraph in re.split(r"^\.TP.*\n", section(title), flags=re.MULTILINE)[1:]:
        tag, _, text = re.sub(r"\\f[BIRP]", "", paragraph).partition("\n")
        found["".join(shlex.split(tag)[1:])] = text
    return found


def capitals(text):
    return re.findall(r"\b[A-Z]{2,}\b", text)


def fields_of(kind):
    """By keyword, the tag and the text that document a field, common or not."""
    own, common = (
        {key: (tag, text) for tag, text in tagged(title).items() for key in capitals(tag)}
        for title in (f"FIELDS OF {kind.words[0]}", "COMMON FIELDS")
    )
    return {key: common[key] if "See COMMON" in own[key][1] else own[key] for key in own}


@BY_KIND
def test_the_format_manual_has_each_field_under_its_kind_and_marks_those_that_repeat(kind):
    marked = {key: tag.endswith("+") for key, (tag, _) in fields_of(kind).items()}
    assert marked == {key: bool(field.combine) for key, field in kind.fields.items()}


@BY_KIND
def test_the_format_manual_says_which_fields_are_required(kind):
    said = {key for key, (_, text) in fields_of(kind).items() if "Required." in text}
    assert said == {key for key, field in kind.fields.items() if field.required}


@BY_KIND
def test_writing_out_the_defaults_of_the_format_manual_changes_nothing(kind):
    required = [f"{key} {field.example}" for key, field in kind.fields.items() if field.required]
    defaults = [
        f"{key} {default}"
        for key, (_, text) in fields_of(kind).items()
        for default in re.findall(r"^Default: (.*)\.$", text, re.MULTILINE)
    ]
    bare, full = (
        scenes.content_of(scenes.world_file("\n".join([kind.begin, *lines, "END"])))
        for lines in (required, required + defaults)
    )
    assert bare == full and (defaults or kind is fields.TESTS)


@pytest.mark.parametrize(
    ("title", "tags"),
    [
        ("STEPS", [f"{verb} {row.pattern}".strip() for verb, row in steps.STEPS.items()]),
        ("AIMS", [shape + " radius" * (shape in ROUND_SHAPES) for shape in AimShape]),
        ("EVENTS", [*TriggerEvent, "element"]),
        ("TILE EVENTS", [*TileTriggerEvent, TriggerEvent.TURN, "element"]),
        ("COUNTER EVENTS", [f"{event} numbers" for event in CounterEvent]),
        ("COUNTERS IN PLAY", [counter.name for counter in templates.BUILT_IN_COUNTERS]),
        ("ABILITIES", Ability),
        ("STOCK EFFECTS", scenes.STOCK_EFFECTS),
    ],
)
def test_the_format_manual_has_a_paragraph_for_each(title, tags):
    assert set(tagged(title)) == set(tags)


def test_the_format_manual_has_a_paragraph_for_each_stock_tile():
    tags = re.findall(r"^\.TP.*\n\.B (.*)", section("STOCK TILES"), re.MULTILINE)
    tiles = scenes.content_of(scenes.world_file()).tiles
    assert sorted(tags) == sorted(tile.name for tile in tiles)


def test_the_format_manual_has_every_symbol_of_a_map():
    cells = re.findall(r"^(?:\\&)?(.*)\t", section("MAP SYMBOLS"), re.MULTILINE)
    assert {*" ".join(cells)} == set(vault_map.FIXED_SYMBOLS)


def test_the_format_manual_says_how_long_the_generator_goes_on():
    assert f"up to {floors.MAX_ATTEMPTS} times" in section("FINISHING A FLOOR")


@pytest.mark.parametrize(("title", "rule"), [("TEST COMMANDS", "play"), ("TEST FACTS", "fact")])
def test_the_format_manual_has_every_keyword_of_a_tests_script(title, rule):
    keywords = {word for tag in tagged(title) for word in capitals(tag)}
    assert keywords == set(grammar_tables.alternatives(rule)) - {""}


def test_the_format_manual_has_every_condition():
    assert {" ".join(capitals(tag)) for tag in tagged("CONDITIONS")} == set(steps.ConditionKind)
    assert {"NOT", *steps.Comparison} <= set(capitals(section("CONDITIONS")))


@pytest.mark.parametrize(
    ("kind", "key", "words"),
    [
        (fields.NPCS, "COLOR", Color),
        (fields.OBJECTS, "TYPE", ObjectType),
        (fields.OBJECTS, "STRIKE", StrikePattern),
        (fields.OBJECTS, "PLUS", PlusNumber),
        (fields.GAMES, "STAIRS", Stairs),
        (fields.STATUSES, "STOPS", StoppableAction),
        (fields.EFFECTS, "WHOM", TargetFilter),
        (fields.EFFECTS, "FOR", EffectUser),
        (fields.TILES, "LAYER", TileLayer),
        (fields.TILES, "BLOCKS", Blockable),
        (fields.VAULTS, "WHERE", LegendKind),
        (fields.VAULTS, "WHERE", Offer),
        (fields.REGIONS, "LAYOUT", Layout),
        (fields.REGIONS, "SHAPES", RoomShape),
    ],
)
def test_the_format_manual_gives_a_field_all_its_words(kind, key, words):
    assert set(words) <= set(capitals(fields_of(kind)[key][1]))


def test_the_format_manual_gives_the_limits():
    rows = re.findall(r"^([\d,]+)\t([^,;\n]+)", section("LIMITS"), re.MULTILINE)
    assert {what: int(number.replace(",", "")) for number, what in rows} == LIMITS
    assert f"first {MAX_PROBLEMS} errors and {MAX_PROBLEMS} warnings" in section("LIMITS")


@pytest.mark.parametrize("excess", [0, 1])
def test_the_limit_on_accuracy_is_the_readers(excess):
    npc = scenes.npc_entry(fields=f"ACCURACY {LIMITS['for ACCURACY'] + excess}")
    assert scenes.reading_of(scenes.world_file(npc)).top_documents[0].report.errors == excess
