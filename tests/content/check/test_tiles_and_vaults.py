"""Tiles, vaults and regions as their authors write them, and get them wrong."""

import textwrap

import pytest

from opal.content.write.formatter import format_document
from opal.core.color import Color
from tests.support.readings import marked
from tests.support.scenes import (
    content_of,
    entry,
    npc_entry,
    object_entry,
    object_file,
    reading_of,
    world_file,
)

GOOD = world_file(
    npc_entry("n", "NAME nest; ABIL BOSS; DEPTH 1"),
    object_entry("K", "NAME iron key; TYPE KEY; RRTY NEVER"),
    object_entry("A", "NAME apple; TYPE FOOD; VAL 3"),
    """
BEGIN TILE
NAME straw
SYMB ▲ ^
BACK RED
ON fire: BECOME fire
END

BEGIN TILE
NAME gate
SYMB +
BLOCKS WALK SIGHT
NEEDS iron key
ON BUMP: BECOME open door
END

BEGIN VAULT
NAME store
WHERE ; TILE straw
WHERE L TILE gate
WHERE n NPC nest OR ANY
WHERE 1 OBJ RARE OR apple CHOICE SALE
MAP
XXXXXXX
X1.L;n;.+

#####
ENDMAP
END

BEGIN REGION
NAME lofts
LAYOUT CAVES HALLS
SCATTER 2d3 straw
DOORS 60%
VAULTS 1
END
""",
)
BURN, ROW, NEST = "ON fire: BECOME fire", "X1.L;n;.+", "WHERE n NPC nest OR ANY"


def test_the_unspoiled_pack_has_no_problem_and_is_read_as_written():
    assert marked(reading_of(GOOD)) == []
    content = content_of(GOOD)
    straw, (vault,), (region,) = (
        content.tile["straw"],
        content.setting.vaults,
        content.setting.regions,
    )
    assert (straw.glyph, straw.symbols, straw.back) == ("▲", "▲^", Color.RED)
    assert vault.rows == ("XXXXXXX", ROW, "", "#####")
    assert str(vault.legend[3]) == "1 OBJ RARE OR OBJ apple CHOICE SALE"
    assert (region.layouts, str(region.doors)) == (("CAVES", "HALLS"), "60% closed door")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", " \t\n"),
        lambda text: textwrap.indent(text, "    "),
        lambda text: textwrap.indent(text, "\t"),
        lambda text: text.replace("MAP\n", "map\n\n").replace("ENDmap", "\nEnd Map"),
        lambda text: text.replace("WHERE", "where").replace(" OR ", " or "),
        lambda text: format_document(reading_of(text).top_documents[0]),
    ],
)
def test_a_map_is_the_same_however_it_was_saved(saved):
    assert content_of(saved(GOOD)) == content_of(GOOD)


def the_problem(old, new):
    """The brackets in `new` are where the problem must point."""
    plain = new.replace("[", "").replace("]", "")
    (problem,) = marked(reading_of(GOOD.replace(old, plain, 1)))
    severity, line, message = problem.split(" | ")
    assert "[" not in new or line.strip() in new.replace("\t", " ").split("\n")
    return severity, message


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (ROW, "X1.L;n[?].+", "? has no meaning; add a line such as WHERE ? TILE"),
        (ROW, "X1.L;n;[\t]+", "a tab has no set width in a MAP"),
        (ROW, "X1@L;n[@].+", "the game has one start"),
        (f"{ROW}\n\n", "X1[+]L;n;.+\nXXXX\n", "no corridor can be led to this +"),
        (ROW, "X1.L;n;" + "." * 80, "this MAP is 87 by 4, over the limit of 80 by 21"),
        (ROW, "1.L;n;" + "." * 73, "only 78 by 19 fits in the border"),
        ("ENDMAP\n", "", "put a line ENDMAP below its rows"),
        (BURN, "ON fire: [REMOVE]", "did you mean BECOME NOTHING?"),
        (BURN, "ON [STEP]: PLACE fire", "ENTER, STAND, BUMP"),
        ("OR apple CHOICE", "OR potion CHOICE", "did you mean FLASK?"),
        ("CHOICE SALE", "SALE 25", "the price is the object's VAL"),
        ("MAP\nXXX", "XXX", "put a line MAP above its rows"),
        (NEST, "WHERE n NPC [nets] OR ANY", "unknown NPC nets; did you mean nest?"),
        (NEST, "WHERE n [MONSTER] nest", "unknown kind MONSTER"),
        (NEST, "WHERE [nn] NPC nest", "write one symbol and what it means"),
        (NEST, f"{NEST}\nWHERE [#] TILE straw", "# always means a corridor"),
        (NEST, "WHERE n NPC nest [SALE]", "only an object can be a SALE"),
        (NEST, f"{NEST}\nWHERE [n NPC nest]", "n has an NPC already"),
        (BURN, "ON fire: BECOME [fier]", "unknown tile fier; did you mean fire?"),
        (BURN, "ON fire: BECOME [nest]", "unknown tile nest"),
        (BURN, "ON TURN IN [smok]: PLACE fire", "unknown tile smok; did you mean smoke?"),
        (BURN, "ON [HIT: PLACE fire]", "a tile has no ON HIT"),
        (BURN, "ON [TURN BELOW 50%: PLACE fire]", "BELOW is about an actor"),
        (BURN, "ON [ENTER: DAMAGE DAM]", "a tile has no DAM"),
        (BURN, "ON [ENTER: NEARBY SWAP]", "a tile can't SWAP"),
        (BURN, "BLOCKS [WLAK]", "did you mean WALK?"),
        (BURN, "COST [11]", "use a whole number from 1 to 10"),
        ("SYMB ▲ ^", "SYMB [^ ▲]", "and then perhaps one in ASCII"),
        ("NAME nest", "NAME nest\nON [STAND: HEAL 1]", "only a tile has ON STAND"),
        ("BECOME open door", "SAY Click.", "this could use up key after key"),
        ("TYPE KEY", "TYPE FLASK", "iron key could be spent before then"),
        ("SCATTER 2d3 straw", "SCATTER [straw]", "a number is missing"),
        ("DOORS 60%", "DOORS [60]", "a percentage is missing"),
        ("LAYOUT CAVES HALLS", "LAYOUT CAVES [HALS]", "did you mean HALLS?"),
    ],
)
def test_one_mistake_gives_one_error(old, new, message):
    severity, said = the_problem(old, new)
    assert severity == "error" and message in said


def test_a_symbol_is_pointed_at_in_an_indented_map():
    (problem,) = marked(reading_of(textwrap.indent(GOOD, "  ").replace(ROW, "X1.L;n?.+")))
    assert "  X1.L;n[?].+ |" in problem


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (BURN, f"{BURN}\nTHEN [smoke]", "THEN does nothing on a tile that never goes"),
        (BURN, f"{BURN}\nDRY", "DRY does nothing"),
        (BURN, "ON [BUMP: BECOME fire]", "only a tile that is in the way gets a BUMP"),
        ("SYMB ▲ ^", "SYMB [▲]", "add a symbol in ASCII"),
        (ROW, "X1.L;n;..", "only digging can get into this vault"),
        (ROW, "X.[1]L;n;.+\nXXX.", "a diagonal step gets round the tiles that shut this in"),
        ("VAL 3\n", "", "apple would cost nothing; give it a VAL"),
        (NEST, f"{NEST}\nWHERE [q] TILE straw", "the MAP has no q"),
        ("VAULTS 1\n", "", "no region that it fits has a line such as VAULTS 1d2"),
        ("BEGIN VAULT", entry("TILE", "spare", "SYMB s") + "BEGIN VAULT", "nothing names it"),
    ],
)
def test_what_does_nothing_gets_one_warning(old, new, message):
    severity, said = the_problem(old, new)
    assert severity == "warning" and message in said


def test_the_stock_key_joins_only_a_pack_that_has_its_lock():
    def objects(text):
        return [each.name for each in content_of(text).objects]

    assert objects(GOOD) == ["iron key", "apple"]
    assert objects(GOOD.replace("DOORS 60%", "DOORS 5% locked door"))[2:] == ["door key"]


def test_an_old_file_keeps_its_order_though_it_has_a_namesake_of_the_stock_key():
    text = object_file(object_entry("A"), object_entry("B", "NAME door key"), object_entry("C"))
    assert [each.name for each in content_of(text).objects] == ["A", "door key", "C"]
