"""`opal convert`."""

import pytest

import opal
from tests.support.readings import ORCHARD, pack, written
from tests.support.scenes import entry, npc_entry, object_entry, object_file
from tests.support.sizes import sampled

BOSS = npc_entry("k", "ABIL BOSS")


def test_convert_writes_the_clean_form(run, tmp_path):
    text = "RLG327 MONSTER DESCRIPTION 1\r\nbegin monster\r\nspeed 9\r\n# big\r\nhp d6+1\r\n"
    (tmp_path / "old").write_text(text + "name é\r\nsymb e\r\ndam 2d4\r\nrrty 90\r\nend", "cp1252")
    assert run("convert", "old")[1] == (
        "OPAL NPC DESCRIPTION 1\n\nBEGIN NPC\nNAME é\nSYMB e\nCOLOR WHITE\n# big\nHP 1+1d6\n"
        "DAM 0+2d4\nSPEED 9+0d1\nRRTY 11\nDESC\n.\nEND\n"
    )


@pytest.mark.parametrize("name", sampled(["classic", ORCHARD, "nameless", "mod", "mine"], 4))
def test_a_converted_pack_is_the_same_game_and_converts_to_itself(run, name):
    monster = "BEGIN MONSTER\nNAME m\nSYMB m\nHP 1\nDAM 1\nSPEED 1\nRRTY 90\nEND\n# The last.\n"
    written("nameless/a_desc", f"RLG327 MONSTER DESCRIPTION 1\n{monster}")
    written("nameless/b_desc", object_file("WORLD mine", object_entry()))
    pack("mod/a_desc", entry("EFFECT", "heal", "DO HEAL 1"), npc_entry("r", "NAME pit pony"))
    pack("mod/b_desc", entry("GAME", "mod", "BASE mine; REMOVE NPC pit rat"))
    status, clean, _ = run("convert", name)
    assert status == 0 and ("# The last." in clean) == (name == "nameless")
    assert opal.load_content(pack=written("handed on", clean)) == opal.load_content(pack=name)
    assert run("convert", "handed on")[1] == clean


def test_convert_prints_nothing_of_a_faulty_pack_unless_told_to_skip(run):
    path = pack("p", BOSS, entry("STATUS", "s", "HIT x"), npc_entry("n", "ON HIT: GIVE 1 s"))
    assert run("convert", path)[:2] == (1, "")
    _, clean, errors = run("convert", path, "--skip-bad")
    assert "n is skipped along with s" in errors
    assert run("check", written("clean", clean))[1] == "clean: 2 entries, no problems\n"


def test_convert_says_what_it_drops(run):
    assert "HP is given twice" in run("convert", pack("p", npc_entry("k", "HP 1; HP 2")))[2]
