"""A description file in a pack's folder is read, or else named, unless it is a backup."""

from pathlib import Path

import pytest

import opal
from tests.support.readings import marked, names, pack, read, written
from tests.support.scenes import entry, npc_entry, npc_file, world_file

BOSS = npc_entry("k", "ABIL BOSS")
TOADS = npc_file(npc_entry("toad", "SYMB t"))
RENAME, MOVE = "give it a name that ends in _desc", "move it beside world_desc"


@pytest.fixture(autouse=True)
def cellar():
    pack("cellar/world_desc", entry("GAME", "cellar"), BOSS)


def problems(path):
    return [(Path(p.path).as_posix(), p.message) for d in read(path).documents for p in d.problems]


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("monsters.txt", RENAME),
        ("world_desc2", RENAME),
        ("npc_desc.txt.txt", RENAME),
        ("deep/npc_desc", MOVE),
        ("deep/er/monsters", f"{MOVE} and {RENAME}"),
    ],
)
def test_a_file_that_is_left_out_is_named(name, advice):
    written(f"cellar/{name}", TOADS)
    assert problems("cellar") == [(f"cellar/{name}", f"this file is left out; to use it, {advice}")]
    assert names(opal.load_content(pack="cellar").npcs) == ["k"]


@pytest.mark.parametrize(
    "data",
    [
        TOADS.encode("utf-16"),
        TOADS.encode("utf-8-sig"),
        TOADS.lower().replace("\n", "\r").encode(),
        ("# A remark.\n\n" * 500 + "My toads\n" + TOADS).encode(),
        b"RLG327 MONSTER DESCRIPTION 1\n",
    ],
    ids=["utf-16", "mark", "small letters", "title", "RLG327"],
)
def test_it_is_known_however_it_was_saved(data):
    Path("cellar/monsters.txt").write_bytes(data)
    assert [path for path, _ in problems("cellar")] == ["cellar/monsters.txt"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *((f"world_desc{ending}", TOADS) for ending in (".bak", "~", ".orig", ".orig2", ".OLD")),
        ("#world_desc#", TOADS),
        ("backup/world_desc", TOADS),
        (".git/world_desc", TOADS),
        ("sequel/world_desc", world_file(entry("GAME", "sequel"))),
        ("README.md", f"# Cellar\nA file starts so:\n```\n{TOADS}```\n"),
        ("tuned.diff", "--- a\n+++ a\n@@ -1,3 +1,3 @@\n OPAL NPC DESCRIPTION 1\n"),
    ],
)
def test_backups_notes_and_other_packs_are_passed_over(name, text):
    written(f"cellar/{name}", text)
    assert problems("cellar") == [] and names(opal.load_content(pack="cellar").npcs) == ["k"]


def test_a_packs_only_game_is_missed_in_a_sub_folder():
    pack("p/npc_desc", BOSS)
    pack("p/world/game_desc", entry("GAME", "p"))
    assert [path for path, _ in problems("p")] == ["p/world/game_desc"]


def test_check_and_players_hear_of_it_even_in_a_base(run, home):
    pack(home / "packs" / "base" / "world_desc", BOSS)
    written(home / "packs" / "base" / "monsters.txt", TOADS)
    pack("mod", entry("GAME", "mod", "BASE base"))
    assert "monsters.txt:1:1: warning: this file is left out" in run("check", "mod")[1]
    for command in (["list", "--pack", "mod"], ["convert", "mod"]):
        status, _, errors = run(*command)
        assert status == 0 and "monsters.txt" in errors


def test_a_folder_with_no_name_in_desc_is_its_files_that_have_headers():
    for name, text in {"monsters.txt": TOADS, "monsters.bak": TOADS, "notes": "Toads!"}.items():
        written(f"p/{name}", text)
    pack("p/boss.txt", BOSS)
    assert marked(read("p")) == [] and names(opal.load_content(pack="p").npcs) == ["k", "toad"]


def test_a_pack_that_was_unpacked_one_folder_too_deep_is_pointed_out():
    pack("p/p/world_desc", BOSS)
    assert marked(read("p"))[0].endswith(f"did you mean {Path('p/p')}?")
