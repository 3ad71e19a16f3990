"""Each mistake in a file gets one problem, at its place, and floods of them are cut short."""

import pytest
from lark import Lark

import opal
from opal import api
from opal.content.parse.document import parse_document
from opal.content.parse.encoding import MAX_BYTES
from opal.content.parse.fields import NPCS, OBJECTS
from tests.support.scenes import npc_entry, npc_file, object_entry, object_file, reading_of

GOOD = """\
OPAL NPC DESCRIPTION 1
BEGIN NPC
NAME toad
SYMB t
HP 5
DAM 1
SPEED 10
DESC
Damp.
.
END
BEGIN NPC
NAME king
SYMB K
HP 50
DAM 9
SPEED 11
ABIL BOSS
END
"""


def problems(text, kind=NPCS):
    data = text if isinstance(text, bytes) else text.encode()
    document = parse_document(data, "npc_desc", kind)
    api.loader().link_loose([document])
    return document.problems


def the_problem(text, kind=NPCS):
    (problem,) = problems(text, kind)
    return f"{problem.line}:{problem.column} {problem.severity}: {problem.message}"


MISTAKES = [
    ("HP 5\n", "HP 5\nRARITY 50\n", "6:1 error: unknown field RARITY; did you mean RRTY?"),
    ("DESC\n", "DES\n", "8:1 error: unknown field DES; did you mean DESC?"),
    ("DESC\n", "DESCRIPTION\n", "8:1 error: unknown field DESCRIPTION; did you mean DESC?"),
    ("DESC\n", "", "8:1 error: this text is outside any DESC"),
    ("HP 5\n", "HP 5\n  DELETE\n", "6:3 error: unknown field DELETE; use NAME, LIKE, SYMB"),
    ("NAME toad", "NAEM toad", "3:1 error: unknown field NAEM; did you mean NAME?"),
    ("HP 5\n", "HEALTH 5\n", "5:1 error: unknown field HEALTH; did you mean HP?"),
    ("HP 5\n", "HP: 5\n", "5:1 error: unknown field HP:; did you mean HP?"),
    ("BOSS", "BOSS SPLIT", "18:11 error: unknown ability SPLIT; use BOSS, CALM"),
    ("BOSS", "BOS", "18:6 error: unknown ability BOS; did you mean BOSS?"),
    ("HP 5\n", "HP 5\nCOLOR RED GREAN\n", "6:11 error: unknown colour GREAN; did you mean GREEN?"),
    ("HP 5\n", "HP 5\nEFFECT HEALING\n", "6:8 error: unknown effect HEALING; did you mean HEAL?"),
    ("HP 5\n", "HP 5\nWEIGHT 3\n", "6:1 error: WEIGHT is a field of objects, not of NPCs"),
    ("HP 5\n", "", "2:1 error: missing HP in toad"),
    ("HP 5\n", "HP\n", "5:1 error: HP has no value"),
    ("HP 5\n", "HP 1+2x3\n", "5:4 error: bad dice 1+2x3; write base+NdS"),
    ("HP 5\n", "HP 2-6\n", "5:4 error: bad dice 2-6; for 2 to 6, write 1+1d5"),
    ("HP 5\n", "HP 1.5\n", "5:4 error: bad dice 1.5; use whole numbers"),
    ("HP 5\n", "HP 5\nDEPTH 12\n", "6:7 warning: this never appears: the deepest floor is 10"),
    ("HP 5\n", "HP 5 # tough\n", "5:6 error: a comment needs a line of its own"),
    ("HP 5\n", "HP 5\nRRTY 101\n", "6:6 error: RRTY 101 is out of range"),
    ("HP 5\n", "HP 5\nRRTY 0\n", "6:6 error: RRTY 0 is out of range"),
    ("HP 5\n", "HP 5\nRRTY rare\n", "6:6 error: bad RRTY rare"),
    ("HP 5\n", "HP 5\nDEPTH 0-3\n", "6:7 error: DEPTH 0-3 is out of range"),
    ("HP 5\n", "HP 5\nDEPTH 6-3\n", "6:7 error: DEPTH 6-3 is out of range"),
    ("HP 5\n", "HP 10001d6\n", "5:4 error: 10,001 dice are over the limit of 10,000"),
    ("HP 5\n", "HP 1000000001\n", "5:4 error: a number is over the limit of 1,000,000,000"),
    ("HP 5\n", f"HP {'9' * 5000}\n", "5:4 error: a number is over the limit"),
    (".\nEND\n", ".\n", "2:1 error: missing END"),
    ("BOSS\nEND\n", "BOSS\n", "12:1 error: missing END"),
    (".\nEND\n", ".\nEDN\n", "11:1 error: unknown field EDN; did you mean END?"),
    ("END\nBEGIN NPC\n", "END\n", "12:1 error: missing BEGIN"),
    ("END\nBEGIN NPC\n", "END\nBEGN NPC\n", "12:1 error: missing BEGIN"),
    (".\nEND\n", ".\nEND\nEND\n", "12:1 error: this END has no BEGIN"),
    (".\nEND\n", ".\nEND\nRRTY 5\n", "12:1 error: RRTY is outside any entry"),
    ("END\nBEGIN NPC\n", "END\nBEGIN OBJ\n", "12:7 error: BEGIN OBJ in a file of NPCs"),
    ("Damp.\n.\n", "Damp.\n", "8:1 error: DESC is never closed"),
    ("BOSS\n", "BOSS\nDESC\nRegal.\n", "19:1 error: DESC is never closed"),
    ("OPAL NPC DESCRIPTION 1\n", "", "1:1 error: no header"),
    ("OPAL NPC DESCRIPTION 1", "OPLA NPC DESCRIPTION 1", "1:1 error: no header"),
    ("OPAL NPC", "OPAL OBJ", "1:6 error: this is the header of a file of objects"),
    ("DESCRIPTION 1", "DESCRIPTION 2", "1:22 error: format version 2 needs a later opal"),
    ("toad", "to\0ad", "1:1 error: this is a binary file"),
    ("HP 5\n", "HP 5\nHP 6\n", "6:1 warning: HP is given twice, first on line 5; the last"),
    ("SYMB t", "SYMB toad", "4:6 warning: SYMB is one character, so t is used"),
    ("NAME king", "NAME Toad", "13:6 warning: two entries are named Toad; the first is on line 3"),
    ("ABIL BOSS\n", "", "1:1 warning: no NPC has ABIL BOSS, so the game can't be won"),
    ("SYMB t", "SYMB 漢", "4:6 warning: SYMB is not one column wide"),
    ("SYMB t", "SYMB @", "4:6 warning: SYMB @ looks like the player"),
    ("SYMB t", "SYMB >", "4:6 warning: SYMB > looks like stairs"),
    ("HP 5\n", "HP -2+1d6\n", "5:4 warning: -2+1d6 can roll below 1"),
    ("SPEED 10", "SPEED 0", "7:7 warning: 0 can roll below 1"),
    ("toad", "to\x1b[2Jad", "3:8 warning: control character U+001B"),
]


def test_the_unspoiled_file_has_no_problem():
    assert problems(GOOD) == []


@pytest.mark.parametrize(("old", "new", "expected"), MISTAKES, ids=[m[2][:50] for m in MISTAKES])
def test_one_mistake_gets_one_problem(old, new, expected):
    assert the_problem(GOOD.replace(old, new, 1)).startswith(expected)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("TYPE SPELLBOOK", "4:6 error: unknown type SPELLBOOK; did you mean BOOK?"),
        ("SYMB x", "5:1 error: SYMB is a field of NPCs, games and tiles, not of objects"),
        (
            "HP 9",
            "5:1 error: HP is a field of NPCs, modes and players, not of objects; "
            "did you mean DEF?",
        ),
        ("ART maybe", "5:5 error: unknown ART value maybe"),
        ("EFFECT HEAL", "5:8 warning: EFFECT does nothing on WEAPON"),
        ("DEPTH 3-", "1:1 warning: no object can appear on floors 1-2"),
    ],
)
def test_mistakes_in_objects(fields, expected):
    assert the_problem(object_file(object_entry("A", fields)), OBJECTS).startswith(expected)


@pytest.mark.parametrize("text", ["", "# soon\n", NPCS.header])
def test_no_entries_is_a_warning(text):
    assert the_problem(text).startswith("1:1 warning: the file has no entries")


def test_a_floor_where_nothing_appears():
    text = npc_file(npc_entry("a", "DEPTH 1-3"), npc_entry("b", "DEPTH 5; ABIL BOSS"))
    assert the_problem(text).startswith("1:1 warning: no NPC can appear on floor 4")


def test_repeated_fields_keep_the_last_but_abilities_add_up():
    text = npc_file(npc_entry("g", "DAM 1; DAM 2; ABIL SMART; ABIL BOSS"))
    (template,) = parse_document(text.encode(), "file").templates
    assert (template.damage.base, template.abilities) == (2, {"SMART", "BOSS"})


def test_five_mistakes_get_five_errors_and_spare_the_other_entries():
    text = npc_file(
        npc_entry("a", "HP 3d"),
        npc_entry("b", "ABIL SMRT"),
        npc_entry("c"),
        npc_entry("d", "DESC\nIt trails off"),
        npc_entry("e").replace("END\n", ""),
        npc_entry("f", "DES\nSpeed is its trade.\n."),
        npc_entry("g"),
    )
    document = parse_document(text.encode(), "file")
    assert [problem.severity for problem in document.problems] == ["error"] * 5
    assert [template.name for template in document.templates] == ["c", "g"]


def test_a_problem_points_at_its_source():
    (problem,) = problems(GOOD.replace("BOSS", "BOSS TELEPATHIC"))
    assert str(problem) == (
        "npc_desc:18:11: error: unknown ability TELEPATHIC; did you mean TELE?\n"
        "   18 | ABIL BOSS TELEPATHIC\n"
        "      |           ^^^^^^^^^^"
    )


def test_a_long_line_is_quoted_round_the_mistake():
    (problem,) = problems(GOOD.replace("BOSS", "BOSS " * 900 + "WRONG"))
    _, source, carets = str(problem).splitlines()
    assert len(source) < 120 and source[carets.index("^") :] == "WRONG"


def test_a_file_over_the_limit_is_refused_by_name():
    assert "over the limit of 5 MB" in the_problem(b"#" * (MAX_BYTES + 1))


@pytest.mark.parametrize(
    "line", ["BEGIN NPC", "END", "BEGIN NPC\nHP x\nEND", "RRTY 5", "HP 5\nDESC\n."], ids=repr
)
def test_a_flood_of_errors_is_cut_short_unread(monkeypatch, line):
    parsed, parse = [], Lark.parse
    monkeypatch.setattr(Lark, "parse", lambda s, t, **k: parsed.append(t) or parse(s, t, **k))
    found = problems(f"{NPCS.header}\n" + f"{line}\n" * (800_000 // len(line)))
    assert len(found) == 101 and "there are more errors" in found[-1].message
    assert sum(map(len, parsed)) < 400_000


def test_a_flood_of_warnings_is_cut_short_and_the_entries_are_kept():
    (document,) = reading_of(npc_file(*[npc_entry("a", "ABIL BOSS")] * 150)).top_documents
    assert (len(document.templates), len(document.problems)) == (150, 101)
    assert "there are more warnings" in document.problems[-1].message


def test_skipping_bad_entries_finds_the_good_one_after_a_flood(tmp_path):
    (tmp_path / "npcs").write_text(npc_file(*[npc_entry("a", "HP x")] * 120, npc_entry("b")))
    assert [npc.name for npc in opal.load_content("npcs", skip_bad=True).npcs] == ["b"]


def test_lines_are_counted_right_all_through_a_long_file():
    long = npc_entry("b", "DESC\n" + "word\n" * 15_000 + ".")
    text = npc_file(*(npc_entry(f"{n}", "SYMB a") for n in range(700)), long, "RRTY 5")
    assert the_problem(text).startswith(f"{len(text.splitlines())}:1 error: RRTY is outside")


@pytest.mark.parametrize("start", ["NAME toad", "SYMB t", "Damp."])
def test_a_heap_of_accents_is_refused(start):
    text = GOOD.replace(start, start + "\u0301\u0316" * 50_000)
    assert "error: a letter is over the limit of 100 accents" in the_problem(text)


def test_an_endless_value_or_entry_is_refused_by_its_limit():
    assert "limit of 10,000 characters" in the_problem(GOOD.replace("BOSS", "BOSS " * 9000))
    assert "limit of 1,000 lines" in the_problem(GOOD.replace("HP 5\n", "HP 5\n" * 1001))


def test_a_file_that_is_not_utf_8_is_warned_of_at_its_first_bad_byte():
    data = b"OPAL NPC DESCRIPTION 1\n# \xef\xbf\xbd\n# caf\xc3\xa9 and caf\xe9\n"
    problems = parse_document(data, "file").problems
    assert [(each.line, each.column) for each in problems if "UTF-8" in each.message] == [(3, 16)]
