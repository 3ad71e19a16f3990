"""Where a game's entries come from: packs, bases, and loose files."""

import sys

import pytest

import opal
from opal.content import pack_paths
from opal.content.load.loader import MAX_BASES
from tests.support.readings import ORCHARD, marked, names, pack, read, written
from tests.support.scenes import (
    entry,
    npc_entry,
    npc_file,
    object_entry,
    object_file,
    reading_of,
    world_file,
)

BOSS = npc_entry("k", "ABIL BOSS")


def mod(base, *entries, fields=""):
    return pack("mod", entry("GAME", "mod", f"BASE {base}; {fields}"), *entries)


@pytest.fixture
def orchard(home):
    return written(home / "packs" / "orchard_desc.txt", ORCHARD.read_text())


def test_a_mod_inherits_replaces_in_place_and_removes():
    base = opal.load_content(pack="classic")
    first, second, *others = names(base.npcs)
    own = npc_entry("x"), npc_entry("y", f"NAME {second.upper()}")
    content = opal.load_content(pack=mod("classic", *own, fields=f"REMOVE NPC {first}; FLOOR Adit"))
    assert names(content.npcs) == [second.upper(), *others, "x"]
    assert (content.objects, content.game.cycle) == (base.objects, base.game.cycle)
    assert (content.game.name, content.game.floor) == ("mod", "Adit")


def test_a_player_takes_what_it_lacks_from_the_usual_one_and_replaces_it():
    content = opal.load_content(pack=pack("p", entry("PLAYER", "a", "HP 7"), entry("PLAYER", "b")))
    a, b = content.setting.players
    usual = opal.load_content(pack=pack("q", BOSS)).player(None)
    assert (a.hp.most, a.speed, b.hp) == (7, b.speed, usual.hp)


def test_what_names_a_removed_entry_is_left_out_and_so_on(orchard):
    reading = read(mod("orchard", fields="REMOVE STATUS stung"))
    assert reading.require_content().npcs == ()
    assert [each for each in marked(reading) if "left out" in each][:2] == [
        "warning | ON HIT: GIVE 4 [stung] | wasp is left out, since the game no longer has stung",
        "warning | ON HURT 50%: SELF SUMMON 1 [wasp] | "
        "paper nest is left out, since the game no longer has wasp",
    ]


@pytest.mark.parametrize("removed", ["NPC wasp", "STATUS stung"])
def test_the_mods_own_entry_may_not_name_what_it_has_lost(orchard, removed):
    reading = read(mod("orchard", npc_entry("q", "GROUP 2 wasp"), fields=f"REMOVE {removed}"))
    (error,) = marked(reading, "error")
    assert error.startswith("error | GROUP 2 [wasp] |")


def test_replacing_the_only_dealer_of_an_element_is_no_fault_of_the_base(home):
    dealer = npc_entry("a", "ON HIT: DAMAGE 1 fire")
    pack(home / "packs" / "base", dealer, npc_entry("b", "ON fire: WIN"))
    assert marked(read(mod("base", npc_entry("a")))) == []


def test_a_circle_through_a_base_is_reported_in_the_mod(home):
    pack(home / "packs" / "base", entry("EFFECT", "a", "DO b"), entry("EFFECT", "b", "DO DIG"))
    (problem,) = marked(read(mod("base", entry("EFFECT", "b", "DO a"))))
    assert problem.startswith("error | NAME [b] |")


def test_bases_may_not_go_round_or_on_for_ever(home):
    def link(name, base):
        pack(home / "packs" / name, entry("GAME", name, f"BASE {base}"))

    link("a", "b")
    link("b", "a")
    assert marked(read("a")) == ["error | BASE [a] | BASE a leads in a circle, back to this pack"]
    for n in range(MAX_BASES + 1):
        link(f"p{n}", f"p{n - 1}" if n else "mine")
    assert read(f"p{MAX_BASES - 1}").require_content().npcs
    assert "over the limit of 10 bases" in marked(read(f"p{MAX_BASES}"))[0]


def test_a_skipped_game_entry_does_not_take_the_name_of_its_base():
    assert opal.load_content(pack=mod("mine", fields="FLOORS x"), skip_bad=True).game.name == "mod"


@pytest.mark.parametrize(
    ("line", "option", "home_pack"),
    [
        ("", None, "classic"),
        ("WORLD mine", None, "mine"),
        ("world Mine", None, "mine"),
        ("World of pain\nWORLD mine", None, "mine"),
        ("WORLD mine", "classic", "classic"),
        ("WORLD nowhere", "mine", "mine"),
    ],
)
def test_a_loose_file_replaces_one_kind_in_its_pack(bundled, line, option, home_pack):
    path = written("npcs", "World of toads\n" + npc_file(line, BOSS))
    content = opal.load_content(path, pack=option)
    rest = bundled if home_pack == "mine" else opal.load_content(pack=home_pack)
    assert names(content.npcs) == ["k"]
    assert (content.game, content.setting.tiles) == (rest.game, rest.setting.tiles)
    # What names an NPC of the pack's own goes with it.
    lost = [each for each in rest.objects if each not in content.objects]
    assert [each for each in rest.objects if each not in lost] == [*content.objects]
    assert len(lost) <= (10 if home_pack == "mine" else 0)


def test_a_wrong_world_is_one_error():
    path = written("npcs", npc_file("WORLD mien", npc_entry("n", "EFFECT windfall")))
    assert marked(read(npc_desc=path)) == [
        "error | WORLD [mien] | unknown pack mien; did you mean mine?"
    ]


def test_two_loose_files_must_agree_on_their_world():
    reading = reading_of(npc_file("WORLD mine", BOSS), object_file("WORLD classic", object_entry()))
    (problem,) = marked(reading, "error")
    assert "the other file says WORLD mine" in problem


def test_a_copy_of_the_mines_objects_plays_with_anyones_npcs(bundled):
    reading = reading_of(npc_file(BOSS), (pack_paths.data_folder() / "obj_desc").read_text())
    assert marked(reading, "error") == []
    assert {*names(bundled.objects)} - {*names(reading.require_content().objects)} >= {
        "dog whistle"
    }


def test_a_loose_file_uses_its_packs_names_and_may_cost_it_an_entry(orchard):
    path = written("objects", object_file("WORLD orchard", object_entry("A", "GRANT stung")))
    reading = read(obj_desc=path)
    assert names(reading.require_content().setting.players) == ["adventurer"]
    (problem,) = marked(reading)
    assert "picker is left out, since the game no longer has pruning hook" in problem


def test_linking_a_bundled_pack_leaves_no_mark_on_its_next_reading(bundled):
    assert any("left out" in each for each in marked(read("mine", written("npcs", npc_file(BOSS)))))
    reading = read("mine")
    assert marked(reading) == [] and reading.require_content() == bundled
    assert all(document.world for document in reading.documents[:2])


def test_a_header_quoted_in_a_description_does_not_hide_its_file():
    path = pack("p", entry("GAME", "manual", "DESC; OPAL NPC DESCRIPTION 1; ."))
    assert opal.load_content(written("npcs", npc_file(BOSS)), pack=path).game.name == "manual"


def work_to_read(text):
    """Counts the lines of Python that run, which no other program can slow."""
    lines = 0

    def trace(frame, event, argument):
        nonlocal lines
        lines += 1
        return trace if "opal" in frame.f_globals["__name__"] else None

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        reading_of(text, skip_bad=True)
    finally:
        sys.settrace(earlier)
    return lines


GROWING = {
    "namesakes": lambda n: [npc_entry("a", "GROUP 1 a; GROUP 2 a; GROUP 3 a")] * n,
    "triggers": lambda n: [
        npc_entry("a", ";".join(f"ON HIT EVERY {i + 1}: WIN" for i in range(n)))
    ],
    "chain": lambda n: [entry("STATUS", f"s{i}", f"THEN 1 s{i + 1}") for i in range(n)],
    "calls": lambda n: [entry("EFFECT", f"e{i}", f"DO e{(i + 1) % n}") for i in range(n)],
}


@pytest.mark.parametrize("entries", GROWING.values(), ids=GROWING)
def test_work_grows_linearly_with_the_pack(entries):
    reading_of(world_file(*entries(1)))
    small, middle, large = (work_to_read(world_file(*entries(n))) for n in (1, 100, 200))
    assert large - middle < 1.2 * (middle - small)


def test_a_list_of_names_has_a_limit():
    (problem,) = marked(reading_of(world_file(entry("PLAYER", "p", "CARRY " + "a," * 6000))))
    assert problem.endswith("over the limit of 10,000 characters")
