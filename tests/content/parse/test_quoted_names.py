"""Any name can stand wherever a name can, and is written so that it reads back."""

import pytest

import opal
from opal.content.parse.fields import mentions_in
from tests.support.readings import marked, names, pack, written
from tests.support.scenes import (
    content_of,
    entry,
    npc_entry,
    object_entry,
    reading_of,
    vault,
    world_file,
)
from tests.support.sizes import sampled

ODD_NAMES = [
    "do or die, part 2: on sale",
    '"Lucky", the 6" nail',
    "salt,pepper",
    "once in 50% of cases",
    "or else",
    "3 wishes",
    "“boo”: a ghost",
]


def pack_that_names(name, said):
    """Has an entry of each kind with one name, and says that name in every place that takes one."""
    npc = (
        f"NAME {name}; SYMB n; EFFECT {said}, HEAL; REGION {said}; GROUP 1 {said}; "
        f"RESIST {said} 50%; ON HIT IF {said} IN {said}: GIVE 2 {said}; ON DEATH: DROP {said}; "
        f"ON HIT IF TARGET {said}: {said}; ON HURT: CURE {said}; ON WAKE: SUMMON 1 {said}"
    )
    where = f"WHERE a OBJ {said} OR NPC {said} CHOICE; WHERE t TILE {said}"
    return [
        entry("GAME", "odd"),
        npc_entry("k", "ABIL BOSS; EFFECT other"),
        npc_entry("n", npc),
        object_entry(name, f"TYPE RING; GRANT {said}, hasted; ON KILL: BECOME {said}"),
        object_entry("wand", f"TYPE WAND; EFFECT {said}"),
        entry("PLAYER", "p", f"WEAR {said}, {said}; CARRY wand, {said}"),
        entry("STATUS", name, f"THEN 1 {said}"),
        entry("EFFECT", name, f"DO PLACE {said}"),
        entry("EFFECT", "other", f"DO {said}; FOR NPC HEAL, {said}"),
        entry("TILE", name, f"SYMB t; LASTS 9; THEN {said}"),
        entry("REGION", name, f"DOT 1 {said}; DOORS 5% {said}; VAULTS 1"),
        vault("+at", where),
    ]


@pytest.mark.parametrize("name", sampled(ODD_NAMES, 2))
def test_a_name_in_quotes_stands_anywhere_and_survives_convert(run, name):
    said = '"' + name.replace('"', '""') + '"'
    reading = reading_of(world_file(*pack_that_names(name, said)))
    assert marked(reading) == []
    content = reading.require_content()
    own = [each for each in content.entries() if each.name in (name, "p", "the den")]
    assert {m.name for each in own for m in mentions_in(each)} == {name, "HEAL", "hasted", "wand"}
    assert opal.Game(content, seed=1).view.hp > 0
    clean = run("convert", pack("odd", *pack_that_names(name, said)))[1]
    assert content_of(clean) == content and run("convert", written("clean", clean))[1] == clean


def carried(line, *objects):
    player = entry("PLAYER", "p", f"CARRY {line}")
    return content_of(world_file(player, *map(object_entry, objects))).player(None).carry


@pytest.mark.parametrize(
    ("line", "objects", "meant"),
    [
        ("axe, Grond, the Hammer, axe", ["axe", "Grond, the Hammer"], [0, 1, 0]),
        ("bread,stale, bread", ["bread", "bread, stale"], [1, 0]),
        ("salt, pepper", ["salt", "pepper", "salt, pepper"], [0, 1]),
        ('"salt, pepper", "salt"', ["salt", "pepper", "salt, pepper"], [2, 0]),
        ("“salt, pepper”", ["salt, pepper"], [0]),
        ('"Sting", "Biter", Sting', ['"Sting"', '"Biter"', "Sting"], [0, 1, 2]),
        ('6" nail, 9"', ['6" nail', '9"'], [0, 1]),
        ('"Old" Tom, axe', ['"Old" Tom', "axe"], [0, 1]),
    ],
)
def test_a_list_means_the_entries_that_there_are(line, objects, meant):
    assert carried(line, *objects) == tuple(objects[index] for index in meant)


def test_no_list_needs_quotes_round_a_name_with_commas():
    name = "cold, wet, and tired"
    lists = f"EFFECT {name}; REGION {name}; RESIST {name} 50%, slowed"
    content = content_of(
        world_file(
            npc_entry("n", lists),
            object_entry(name, f"GRANT {name}"),
            entry("PLAYER", "p", f"WEAR {name}"),
            entry("STATUS", name),
            entry("REGION", name),
            entry("EFFECT", name, f"DO DIG; FOR NPC {name}"),
        )
    )
    (npc,), (weapon,) = content.npcs, content.objects
    assert npc.effects == npc.regions == weapon.grants == content.player(None).wear == (name,)
    assert [*map(str, npc.resists)] == [f"{name} 50%", "slowed 100%"]
    assert names(content.effect[name].forms) == [name]


@pytest.mark.parametrize("said", ["Bob, the Bold", '"Bob, the Bold"'])
def test_remove_takes_a_name_with_a_comma(home, said):
    pack(
        home / "packs" / "base", *(npc_entry("n", f"NAME {n}") for n in ("a", "Bob, the Bold", "c"))
    )
    mod = pack("mod", entry("GAME", "mod", f"BASE base; REMOVE NPC {said}, a"))
    assert names(opal.load_content(pack=mod).npcs) == ["c"]


@pytest.mark.parametrize(
    ("name", "line", "advice"),
    [
        ("curse: great", "ON HIT IF curse: great: DIG", 'in quotes: "curse: great"'),
        ("cold, wet", "ON HIT IF cold, wet: DIG", "put that name in quotes"),
    ],
)
def test_a_name_that_needs_quotes_says_so(name, line, advice):
    reading = reading_of(world_file(npc_entry("n", line), entry("STATUS", name)))
    assert advice in marked(reading)[0]


def test_a_list_asks_for_quotes_only_where_they_would_help():
    for name, line, asks in (("a,b,c,d,e,f,g", "a,b,c,d,e,f,g", True), ("a, b", "a, b c", False)):
        reading = reading_of(world_file(object_entry(name), entry("PLAYER", "p", f"WEAR {line}")))
        assert ("in quotes" in marked(reading)[0]) == asks


def test_what_is_said_keeps_its_quotes():
    (npc,) = content_of(world_file(npc_entry("n", 'ON HIT IF "slowed": SAY "Halt, you"'))).npcs
    assert str(npc.triggers[0]) == 'HIT IF slowed: SAY "Halt, you"'
