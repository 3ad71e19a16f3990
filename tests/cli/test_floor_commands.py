"""`opal map`, `opal check` and `opal list`, on tiles and vaults."""

import json
from pathlib import Path

import pytest

from tests.support.scenes import entry, npc_entry, world_file

BOSS = npc_entry("b", "ABIL BOSS; DEPTH 2")
WHERE = "WHERE L TILE locked door; WHERE g TILE grate; WHERE k OBJ door key"


def write(*rows, fields="ALWAYS; DEPTH 1", region=""):
    legend = "; ".join(line for line in WHERE.split("; ") if line[6] in "".join(rows))
    vault = entry("VAULT", "the safe", f"{fields}; FIXED; {legend}")
    vault = vault.replace("END\n", "\n".join(["MAP", *rows, "ENDMAP", "END\n"]))
    Path("pack_desc").write_text(world_file(BOSS, vault, entry("REGION", "cellar", region)))
    return "--pack", "pack_desc"


def test_the_json_of_a_map_has_its_region_tiles_and_vaults(run):
    pack = write("XXXXX", "X..L.+", "X..g.", "XXXXX")
    floor = json.loads(run("map", "-z1", "--json", *pack)[1])
    (vault,) = floor["vaults"]
    x, y = vault["x"], vault["y"]
    assert floor["region"] == "cellar"
    assert vault == {"name": "the safe", "x": x, "y": y, "width": 6, "height": 4}
    assert floor["tiles"] == [
        {"name": "locked door", "x": x + 3, "y": y + 1},
        {"name": "grate", "x": x + 3, "y": y + 2},
    ]
    assert [row[x : x + 5] for row in floor["terrain"][y + 1 : y + 3]] == [" ....", " .. ."]
    assert {*"".join(floor["terrain"])} == {*" .#<>"}


def test_a_vault_is_drawn_by_its_name_in_any_case(run, bundled):
    for vault in bundled.setting.vaults[:: len(bundled.setting.vaults) // 4]:
        status, output, _ = run("map", "--vault", vault.name.upper(), "-z1")
        assert status == 0 and f"  {vault.name} (" in output


def test_a_vault_that_is_not_there_gets_the_nearest_name(run):
    status, _, errors = run("map", "--vault", "the safr", *write("+."))
    assert status == 1 and "did you mean the safe?" in errors
    assert run("map", "--vault", "the safe", "--floor", 2)[0] == 2


@pytest.mark.parametrize("fields", ["ALWAYS; DEPTH 1", "DEPTH 2; RRTY 100"])
def test_check_points_at_a_vault_whose_key_is_behind_its_own_lock(run, fields):
    write("XXXX", "Xk.L+", "XXXX", fields=fields, region="VAULTS 1")
    status, output, _ = run("check", "pack_desc")
    assert status == 1 and output.count("error:") == 1 and "| NAME the safe" in output
    assert '"the safe": the door key could stay locked away' in output


def test_check_points_at_a_region_that_cannot_give_a_floor(run):
    write("+.", region="SCATTER 40 locked door")
    status, output, _ = run("check", "pack_desc")
    assert status == 1 and "| NAME cellar" in output and "over the limit of 50" in output


@pytest.mark.parametrize("command", ["map", "sim --games 2"])
def test_a_first_floor_that_cannot_be_made_is_an_error_that_names_the_vault(run, command):
    status, _, errors = run(*command.split(), *write("XXXX", "X>.g+", "XXXX"))
    assert status == 1 and 'the vault "the safe": the stairs can\'t be reached unharmed' in errors


def test_a_deeper_floor_that_cannot_be_made_is_an_error_to_the_bot(run):
    pack = write("XXXXX", "X<g<+", "XXXXX", fields="ALWAYS; DEPTH 2")
    status, _, errors = run("sim", "--games=1", "--jobs=1", "-n0", *pack)
    assert status == 1 and 'floor 2 can\'t be made with the vault "the safe"' in errors


def test_tiles_and_vaults_are_listed_and_explained(run):
    pack = write("+.L.")
    assert "It needs a door key" in run("list", "tiles", "locked", *pack)[1]
    (vault,) = json.loads(run("list", "vaults", "--json", *pack)[1])["vaults"]
    assert vault["explanation"][0] == "Depth 1, in every game. It is 4 by 1. It holds locked door."
