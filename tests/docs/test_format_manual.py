"""opal-desc(5) is checked against the tables that it describes."""

import re
import shlex

import pytest

from opal.content import (
    calls,
    decoding,
    drawings,
    fields,
    finding,
    loading,
    misuse,
    phrases,
    steps,
    syntax,
    values,
)
from opal.content.fields import KINDS
from opal.content.problems import MOST_PROBLEMS
from opal.content.words import (
    ROUND,
    Ability,
    Blocked,
    Contact,
    Deed,
    Filler,
    Layout,
    ObjectType,
    Occasion,
    Offer,
    RoomShape,
    Shape,
    Stratum,
    Strike,
    Whom,
    Wielder,
)
from opal.core import accents, grid
from opal.core.color import Color
from opal.engine import turns
from opal.engine.generation import floors, keys, proof, scattering, vaults
from opal.engine.model import items, stats, world
from opal.engine.rules import making, triggers
from opal.engine.steps import motion, throwing, tile_nature
from tests.docs.pages import manual
from tests.support import scenes

BY_KIND = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.key)
LIMITS = {
    "MB in a file": decoding.MAX_BYTES >> 20,
    "MB in a pack": finding.MOST_PACK_BYTES >> 20,
    "files in a pack": finding.MOST_FILES,
    "bases beneath a pack": loading.MOST_BASES,
    "lines in an entry": syntax.MOST_LINES,
    "characters in a value other than NAME or DESC": values.LONGEST_VALUE,
    "accents on a letter": accents.MOST_ACCENTS,
    "dice in a roll": values.MAX_DICE,
    "for any number": values.MAX_NUMBER,
    "for a percentage": steps.MOST_PERCENT,
    "for ACCURACY": 1000,
    "for RANGE": fields.MOST_RANGE,
    "for a radius": phrases.MOST_RADIUS,
    "for AREA": fields.MOST_AREA,
    "for LOOPS or DEADENDS": fields.MOST_CORRIDORS,
    "steps in an effect": calls.MOST_STEPS,
    "triggers in a chain": triggers.MOST_CHAIN,
    "steps in a turn": triggers.MOST_STEPS,
    "turns lost in a row": turns.MOST_LOST_TURNS,
    "turns of summoned NPCs between two moves of the player's": turns.MOST_SUMMONED_TURNS,
    "forms of an effect": misuse.MOST_FORMS,
    "NPCs": world.MOST_PER_FLOOR,
    "NPCs on a floor": making.MOST_NPCS,
    "objects on a floor": making.MOST_OBJECTS,
    "gems in an object": items.MOST_GEMS,
    "cells of sight": stats.FARTHEST_SIGHT,
    "percent": stats._MOST_SCALE,
    "for COST": fields.MOST_COST,
    "for LIGHT": fields.MOST_LIGHT,
    "for SPREAD": fields.MOST_SPREAD,
    "columns in a MAP": grid.WIDTH,
    "rows in a MAP": grid.HEIGHT,
    "locks on a new floor": keys.MOST_LOCKS,
    "sets of opened locks that the proof must try": proof.MOST_ORDERS,
    "vaults drawn for a floor": vaults.MOST_VAULTS,
    "patches on a floor": scattering.MOST_STREWN,
    "falls of the player's with no turn between": turns.MOST_FALLS,
    "cells for a throw": throwing.THROWING_RANGE,
    "cells for a ROLL": motion.LONGEST_ROLL,
    "turns of waiting for a tile to go": tile_nature.LONGEST_WAIT,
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
    assert marked == {key: bool(field.gather) for key, field in kind.fields.items()}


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
    assert defaults and bare == full


@pytest.mark.parametrize(
    ("title", "tags"),
    [
        ("STEPS", [f"{verb} {row.pattern}".strip() for verb, row in steps.STEPS.items()]),
        ("AIMS", [shape + " radius" * (shape in ROUND) for shape in Shape]),
        ("EVENTS", [*Occasion, "element"]),
        ("TILE EVENTS", [*Contact, Occasion.TURN, "element"]),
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
    assert {*" ".join(cells)} == set(drawings.FIXED_SYMBOLS)


def test_the_format_manual_says_how_long_the_generator_goes_on():
    assert f"up to {floors.MOST_TRIES} times" in section("FINISHING A FLOOR")


def test_the_format_manual_has_every_condition():
    assert {" ".join(capitals(tag)) for tag in tagged("CONDITIONS")} == set(steps.Test)


@pytest.mark.parametrize(
    ("kind", "key", "words"),
    [
        (fields.NPCS, "COLOR", Color),
        (fields.OBJECTS, "TYPE", ObjectType),
        (fields.OBJECTS, "STRIKE", Strike),
        (fields.STATUSES, "STOPS", Deed),
        (fields.EFFECTS, "WHOM", Whom),
        (fields.EFFECTS, "FOR", Wielder),
        (fields.TILES, "LAYER", Stratum),
        (fields.TILES, "BLOCKS", Blocked),
        (fields.VAULTS, "WHERE", Filler),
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
    assert f"first {MOST_PROBLEMS} errors and {MOST_PROBLEMS} warnings" in section("LIMITS")


@pytest.mark.parametrize("excess", [0, 1])
def test_the_limit_on_accuracy_is_the_readers(excess):
    npc = scenes.npc_entry(fields=f"ACCURACY {LIMITS['for ACCURACY'] + excess}")
    assert scenes.reading_of(scenes.world_file(npc)).own[0].report.errors == excess
