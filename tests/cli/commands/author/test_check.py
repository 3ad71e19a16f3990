"""`opal check`."""

import json
from pathlib import Path

import pytest

from opal.engine.generation import trial_floors
from tests.cli.helpers import vault_pack
from tests.support.readings import ORCHARD, pack, written
from tests.support.scenes import entry, npc_entry, npc_file, object_entry, object_file, world_file

BOSS = npc_entry("k", "ABIL BOSS")


@pytest.fixture
def no_trial_floors(monkeypatch):
    """Those of the mine are most of the work of checking it."""
    monkeypatch.setattr(trial_floors, "find_floor_errors", lambda *_: [])


def files_in(result):
    return [(Path(f["path"]).name, f["kind"], f["entries"]) for f in json.loads(result[1])["files"]]


def kinds_in(result):
    return [kind for _, kind, _ in files_in(result)]


@pytest.mark.long
def test_the_default_game_passes_the_check(run):
    assert run("check")[0] == 0


def test_check_reports_as_text_and_json(run, broken):
    status, output, _ = run("check", broken)
    assert status == 1 and output.endswith("broken: 1 NPC, 1 error\n")
    status, output, _ = run("check", "--json", broken)
    (file,) = json.loads(output)["files"]
    assert (status, file["path"], file["kind"], file["entries"]) == (1, "broken", "npc", 1)
    assert [(p["line"], p["column"], p["severity"]) for p in file["problems"]] == [(17, 4, "error")]


@pytest.mark.parametrize("fields", ["ALWAYS; DEPTH 1", "DEPTH 2; RRTY 100"])
def test_check_points_at_a_vault_whose_key_is_behind_its_own_lock(run, few_attempts, fields):
    vault_pack("XXXX", "Xk.L+", "XXXX", fields=fields, region="VAULTS 1")
    status, output, _ = run("check", "pack_desc")
    assert status == 1 and output.count("error:") == 1 and "| NAME the safe" in output
    assert '"the safe": the door key could stay locked away' in output


def test_check_points_at_a_region_that_cannot_give_a_floor(run, few_attempts):
    vault_pack("+.", region="SCATTER 40 locked door")
    status, output, _ = run("check", "pack_desc")
    assert status == 1 and "| NAME cellar" in output and "over the limit of 50" in output


def test_check_reports_on_a_pack_however_it_is_named(run, home):
    written(home / "packs" / "orchard" / "all_desc", ORCHARD.read_text())
    for words in (["orchard"], ["--pack", "orchard"], [home / "packs" / "orchard"]):
        assert files_in(run("check", *words, "--json")) == [("all_desc", "world", 7)]
        status, output, _ = run("check", *words)
        assert status == 0 and output.endswith("all_desc: 7 entries, 2 warnings\n")


def test_check_gives_the_two_files_unless_it_is_asked_for_a_pack(run, no_trial_floors):
    assert kinds_in(run("check", "--json")) == ["npc", "obj"]
    path = written("npcs", npc_file(BOSS))
    assert kinds_in(run("check", "--npc-desc", path, "--json")) == ["npc", "obj"]
    assert kinds_in(run("check", path, "--json")) == ["npc"]
    assert kinds_in(run("check", "--pack", "classic", "--json")) == ["npc", "obj", "world"]


def test_check_shows_a_faulty_pack_under_loose_files_once(run):
    paths = [written(name, npc_file(BOSS)) for name in "ab"]
    result = run("check", *paths, "--pack", pack("p", entry("STATUS", "s", "HIT x")), "--json")
    assert result[0] == 1 and [name for name, _, _ in files_in(result)] == ["a", "b", "p"]


def test_check_mentions_the_line_that_moves_a_file_into_the_mine(run, no_trial_floors):
    assert run("check", written("npcs", npc_file(BOSS)))[1].endswith(": WORLD mine\n")
    run("init")
    assert "WORLD" not in run("check")[1]


def test_loose_files_may_name_each_others_entries(run):
    npcs = written("npcs", npc_file(npc_entry("k", "ABIL BOSS; ON DEATH: DROP A")))
    objects = written("objects", object_file(object_entry("A")))
    assert run("check", npcs, objects)[0] == 0 and run("check", npcs)[0] == 1
    status, output, _ = run("convert", npcs, "--obj-desc", objects)
    assert status == 0 and "DROP A" in output and "BEGIN OBJ" not in output


def test_a_kind_of_ammunition_that_nothing_fires_is_warned_of(run):
    bow = object_entry("B", "TYPE RANGED; AMMO arrow")
    Path("pack_desc").write_text(world_file(bow, object_entry("A", "TYPE AMMUNITION; AMMO arow")))
    assert "nothing fires this; did you mean arrow?" in "".join(run("check", "pack_desc")[1:])
