"""A file gives the same templates however it is saved, and however its values are written."""

import codecs

import pytest

from opal.content.model.templates import Depth, NpcTemplate
from opal.content.model.vocabulary import Ability, ObjectType
from opal.core.color import Color
from opal.core.dice import Dice
from tests.support.scenes import (
    content_of,
    npc_entry,
    npc_file,
    object_entry,
    object_file,
    reading_of,
)

CLEAN = """\
OPAL NPC DESCRIPTION 1

BEGIN NPC
NAME café toad
SYMB t
COLOR GREEN BROWN
HP 4+2d3
DAM 0+1d4
SPEED 6+1d3
ABIL ERRATIC BOSS
EFFECT SLOW
RRTY 10
DEPTH 1-6
DESC
It blinks.

One eye at a time.
.
END
"""
TOAD = NpcTemplate(
    name="café toad",
    symbol="t",
    colors=(Color.GREEN, Color.BROWN),
    hp=Dice(4, 2, 3),
    damage=Dice(0, 1, 4),
    speed=Dice(6, 1, 3),
    abilities=frozenset({Ability.ERRATIC, Ability.BOSS}),
    effect="SLOW",
    rarity=10,
    depth=Depth(1, 6),
    description="It blinks.\n\nOne eye at a time.",
)


def read(text):
    return reading_of(text).top_documents[0]


def one_npc(fields):
    (template,) = read(npc_file(npc_entry("g", fields))).templates
    return template


SAVED_FORMS = {
    "clean": CLEAN,
    "utf-8 bom": codecs.BOM_UTF8 + CLEAN.encode(),
    "utf-16 le": codecs.BOM_UTF16_LE + CLEAN.encode("utf-16-le"),
    "utf-16 be": codecs.BOM_UTF16_BE + CLEAN.replace("\n", "\r\n").encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN.rstrip(),
    "dos end of file": CLEAN + "\x1a",
    "blank lines": "\n\n" + CLEAN.replace("\nHP", "\n\n \nHP").replace("DESC\n", "DESC\n\n"),
    "indented": "".join(f" \t{line}" for line in CLEAN.splitlines(keepends=True)),
    "trailing blanks": CLEAN.replace("\n", " \xa0\t\n"),
    "tabs": CLEAN.replace(" ", "\t"),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "lower case": CLEAN.lower().replace("it blinks", "It blinks").replace("one eye", "One eye"),
    "commas": CLEAN.replace("ERRATIC BOSS", "ERRATIC, BOSS,").replace("N BROWN", "N,BROWN"),
    "ability twice": CLEAN.replace("BOSS", "BOSS ERRATIC"),
    "comments": "# one\n" + CLEAN.replace("\nHP", "\n  # two\nHP") + "# three",
    "text on the DESC line": CLEAN.replace("DESC\n", "DESC "),
    "decomposed accent": CLEAN.replace("é", "e\u0301"),
    "en dash": CLEAN.replace("1-6", "1 \u2013 6"),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(form):
    document = read(SAVED_FORMS[form])
    assert (content_of(SAVED_FORMS[form]).npcs, document.problems) == ((TOAD,), [])


@pytest.mark.parametrize(
    ("data", "warning"),
    [
        (CLEAN.encode("cp1252"), "Windows-1252"),
        ("My bestiary\n===\n" + CLEAN, "text outside an entry"),
        (CLEAN.replace("\nBEGIN", "\nSpeed demons\nBEGIN"), "text outside an entry"),
    ],
)
def test_some_forms_read_the_same_with_a_warning(data, warning):
    document = read(data)
    assert document.templates == [TOAD]
    assert [(p.severity, warning in p.message) for p in document.problems] == [("warning", True)]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["é", "™", "ÀÉÎ", "§±¶"])
def test_one_odd_character_is_enough_to_tell_the_encoding(name, encoding):
    assert read(object_file(object_entry(name)).encode(encoding)).templates[0].name == name


@pytest.mark.parametrize(
    ("written", "dice"),
    [
        ("3+5d4", Dice(3, 5, 4)),
        ("-5+0d1", Dice(-5, 0, 1)),
        ("5d4", Dice(0, 5, 4)),
        ("d6", Dice(0, 1, 6)),
        ("7", Dice(7, 0, 1)),
        ("-7", Dice(-7, 0, 1)),
        ("5d4+3", Dice(3, 5, 4)),
        ("5d4-1", Dice(-1, 5, 4)),
        ("3 + 5D4", Dice(3, 5, 4)),
        ("0+1d0", Dice(0, 1, 0)),
        ("1000000000+10000d1000000000", Dice(10**9, 10**4, 10**9)),
    ],
)
def test_dice(written, dice):
    assert one_npc(f"DAM {written}").damage == dice


@pytest.mark.parametrize(
    ("written", "depth"), [("3", Depth(3, 3)), ("3-6", Depth(3, 6)), ("3-", Depth(3, None))]
)
def test_depth(written, depth):
    assert one_npc(f"DEPTH {written}").depth == depth


@pytest.mark.parametrize("name", ["RED RING of END", "C#", "END", "BEGIN NPC", "# 1", "DESC", "."])
def test_a_name_is_the_rest_of_its_line(name):
    assert one_npc(f"NAME {name}").name == name


@pytest.mark.parametrize("symbol", "#.7@,é")
def test_any_character_is_a_symbol(symbol):
    assert one_npc(f"SYMB {symbol}").symbol == symbol


def test_a_description_may_look_like_anything():
    prose = "END\n# not a comment\n\nNAME nobody\n..\nBEGIN again\n" + "long " * 400 + "line"
    assert one_npc(f"DESC\n{prose}\n.").description == prose


def test_absent_fields_have_their_defaults():
    npc = one_npc("ABIL")
    assert (npc.colors, npc.rarity, npc.depth) == ((Color.WHITE,), 50, Depth(1, None))
    assert (npc.abilities, npc.effect, npc.description) == (frozenset(), None, "")
    (thing,) = read(object_file(object_entry("A", "TYPE flask; ART yes; COLOR grey"))).templates
    assert (thing.type, thing.artifact, thing.colors) == (ObjectType.FLASK, True, (Color.GRAY,))
    assert (thing.weight.most, thing.effect_of_use) == (0, "HEAL")


@pytest.mark.parametrize(("theirs", "ours"), [("RRTY 100", 1), ("RRTY 1", 100), ("", 50)])
def test_rlg327_rarity_runs_the_other_way(theirs, ours):
    entry = object_entry("A", theirs).replace("OBJ", "OBJECT")
    document = read(f"RLG327 OBJECT DESCRIPTION 1\n{entry}")
    assert ([each.rarity for each in document.templates], document.problems) == ([ours], [])


def test_rlg327_rarity_0_is_the_rarest_with_a_warning():
    entry = npc_entry("g", "RRTY 0; ABIL BOSS").replace("NPC", "MONSTER")
    document = read(f"RLG327 MONSTER DESCRIPTION 1\n{entry}")
    assert document.templates[0].rarity == 100
    assert [problem.severity for problem in document.problems] == ["warning"]


@pytest.mark.parametrize("digit", "01")
def test_an_rlg327_object_may_have_a_symbol_and_a_digit_for_art(digit):
    entry = object_entry("tin whistle", f"SYMB ~; TYPE AMULET; ART {digit}; RRTY 40")
    document = read("RLG327 OBJECT DESCRIPTION 1\n" + entry.replace("OBJ", "OBJECT"))
    (whistle,), (problem,) = document.templates, document.problems
    assert (whistle.type, whistle.artifact, whistle.rarity) == ("AMULET", digit == "1", 61)
    assert (problem.severity, problem.message[:15]) == ("warning", "SYMB is ignored")
