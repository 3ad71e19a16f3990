"""A converted mod is the same game for a friend who has none of its author's packs."""

import random
import shutil

import pytest

import opal
from opal.content.parse import encoding
from tests.support.readings import names, pack, read, written, zipped
from tests.support.scenes import entry, npc_entry, object_entry, world_file
from tests.support.sizes import sampled


@pytest.fixture
def handed_on(run, home):
    """Gives the pack `mod` converted, once that has made the same game with its bases deleted."""

    def handed_on(*options):
        content = opal.load_content(pack="mod", skip_bad=bool(options))
        status, text, errors = run("convert", "mod", *options)
        assert status == 0, errors
        shutil.rmtree(home / "packs", ignore_errors=True)
        assert opal.load_content(pack=written("sent", text)) == content
        return text

    return handed_on


def test_a_chain_of_local_bases_is_merged_and_a_bundled_one_stays_a_name(handed_on, home):
    first, second, third, *_ = names(opal.load_content(pack="classic").npcs)
    low = entry(
        "GAME", "low", f"BASE classic; FLOORS 4; FLOOR Adit; REMOVE NPC {first}; DESC Hi; ."
    )
    pack(home / "packs" / "low" / "a_desc", low, npc_entry("a"), npc_entry("b"), npc_entry("c"))
    middle = entry("GAME", "middle", "BASE low; FLOORS 5; REMOVE NPC b"), npc_entry("a", "HP 1")
    zipped(home / "packs" / "middle.zip", {"a_desc": world_file(*middle)})
    own = npc_entry("d"), npc_entry("e", f"NAME {first}"), npc_entry("f", f"NAME {third}")
    pack("mod", entry("GAME", "mod", "BASE middle; GROWTH 0"), *own)
    text = handed_on()
    game = f"BASE classic\nREMOVE NPC {first}\nFLOOR Adit\nFLOORS 5\nGROWTH 0\nDESC\nHi\n"
    assert game in text and second not in text and text.count("BEGIN NPC") == 5


def test_a_base_with_no_base_leaves_no_base_line_and_keeps_its_comments(handed_on, home):
    base = world_file("# The king.", npc_entry("k", "ABIL BOSS"), "# The end.")
    written(home / "packs" / "base", f"# By a friend.\n{base}")
    pack("mod", "# A mod.", entry("GAME", "mod", "BASE base"))
    text = handed_on()
    assert "BASE" not in text
    assert all(f"# {each}.\n" in text for each in ("By a friend", "The king", "The end", "A mod"))


def test_a_trigger_whose_element_the_mod_took_away_still_reads(run, home):
    dealer = npc_entry("a", "ON HIT: DAMAGE 1 rust")
    pack(home / "packs" / "base", dealer, npc_entry("b", "ON rust: WIN"))
    content = opal.load_content(pack=pack("mod", entry("GAME", "mod", "BASE base"), npc_entry("a")))
    text = run("convert", "mod")[1]
    shutil.rmtree(home / "packs")
    assert opal.load_content(pack=written("sent", text)).npcs == content.npcs


def test_what_is_skipped_stays_out_and_the_base_stays_in(handed_on):
    broken = npc_entry("r", "NAME pit rat; HP x")
    pack("mod", entry("GAME", "mod", "BASE classic; FLOORS x"), broken)
    assert "BASE classic\nREMOVE NPC pit rat\n" in handed_on("--skip-bad")


def random_layer(chance, name, base, present):
    """Returns entries that replace, add to and remove some of the names that are `present`."""
    removed = chance.sample(sorted(present), min(len(present), chance.randrange(3)))
    present -= set(removed)
    fields = [f"REMOVE {kind} {each}" for kind, each in removed]
    fields += chance.sample([f"FLOORS {chance.randint(1, 9)}", f"FLOOR {name}", "CYCLE 0"], 1)
    entries = [entry("GAME", name, "; ".join([f"BASE {base}"] * bool(base) + fields))]
    for _ in range(chance.randrange(8)):
        kind = chance.choice(["NPC", "NPC", "OBJ", "PLAYER", "REGION"])
        called = chance.choice(["a", "b, c", "d", "pit rat"])
        present.add((kind, called))
        other_kind, other = chance.choice(sorted(present))
        use = {"NPC": f"ON HIT: SUMMON 1 {other}", "OBJ": f"ON HIT: DROP {other}"}.get(
            other_kind, ""
        )
        made = {
            "NPC": npc_entry("n", f"NAME {called}; HP {chance.randint(1, 99)}; {use}"),
            "OBJ": object_entry(called, use),
            "PLAYER": entry("PLAYER", called, use),
            "REGION": entry("REGION", called, f"LOOPS {chance.randrange(9)}"),
        }
        entries.append(made[kind])
    return entries


@pytest.mark.parametrize("seeds", sampled([range(8), range(8, 80)]))
def test_any_chain_of_mods_converts_to_the_same_game(handed_on, home, seeds):
    for seed in seeds:
        chance = random.Random(seed)
        base, present = chance.choice([("", set()), ("classic", {("NPC", "pit rat")})])
        for name in ("low", "middle"):
            pack(home / "packs" / name, *random_layer(chance, name, base, present))
            base = name
        pack("mod", *random_layer(chance, "mod", base, present))
        has_errors = any(each.report.errors for each in read("mod").documents)
        handed_on(*["--skip-bad"] * has_errors)


def test_a_mod_that_no_one_file_can_give_is_refused(run, home):
    heal = entry("EFFECT", "HEAL", "DO GIVE 1 well")
    pack(home / "packs" / "base", heal, entry("STATUS", "well"))
    pack("mod", entry("GAME", "mod", "BASE base; REMOVE STATUS well"))
    status, output, errors = run("convert", "mod")
    assert (status, output) == (1, "") and "it would be another game" in errors


def test_a_pack_too_big_for_one_file_is_refused(run, monkeypatch):
    monkeypatch.setattr(encoding, "MAX_BYTES", 20_000)
    for name in "ab":
        pack(f"big/{name}_desc", "#" * 15_000, npc_entry(name))
    status, output, errors = run("convert", "big")
    assert (status, output) == (1, "") and "one file (the file is over the limit" in errors
