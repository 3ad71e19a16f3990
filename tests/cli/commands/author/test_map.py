"""`opal map`."""

import json

import pytest

import opal
from tests.cli.helpers import as_json, vault_pack
from tests.support.dungeons import binary_dungeon
from tests.support.scenes import entry, scene, world_file


def test_map_shows_the_floor_that_the_game_has(run, bundled):
    floor = as_json(run("map", "-z", "moss", "-n", "10", "-o", "12", "--json"))
    assert [len(row) for row in floor["terrain"]] == [80] * 21
    assert set("".join(floor["terrain"])) == set(" .#<>")
    keys = [each for each in floor["objects"] if bundled.obj[each["name"]].type == "KEY"]
    locks = [each for each in floor["tiles"] if bundled.tile[each["name"]].needs]
    assert (len(floor["npcs"]), len(floor["objects"]), len(keys)) == (
        10,
        12 + len(locks),
        len(locks),
    )
    npcs = opal.Game(bundled, "moss", 10, 12).world.floor.npcs.values()
    assert floor["npcs"] == [
        {"name": n.template.name, "x": n.cell % 80, "y": n.cell // 80} for n in npcs
    ]
    shown = run("map", "-zmoss", "-n10")[1]
    assert all(npc["name"] in shown for npc in floor["npcs"])


def test_map_of_a_save_and_of_a_2019_dungeon(run, tmp_path):
    opal.save(scene("@.g"), "save")
    floor = as_json(run("map", "-l", "--file", "save", "--json"))
    assert (floor["player"], floor["npcs"]) == ([10, 5], [{"name": "g", "x": 12, "y": 5}])
    (tmp_path / "old").write_bytes(binary_dungeon(b"RLG327-F2019"))
    floor = as_json(run("map", "-l", "--file", "old", "--json"))
    assert floor["terrain"][3].rstrip() == "  ...." + "#" * 14 + ".>.."


def test_the_json_of_a_map_has_its_region_tiles_and_vaults(run):
    pack = vault_pack("XXXXX", "X..L.+", "X..g.", "XXXXX")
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
    status, _, errors = run("map", "--vault", "the safr", *vault_pack("+."))
    assert status == 1 and "did you mean the safe?" in errors
    assert run("map", "--vault", "the safe", "--floor", 2)[0] == 2


@pytest.mark.parametrize("command", ["map", "sim --games 2"])
def test_a_first_floor_that_cannot_be_made_is_an_error_that_names_the_vault(
    run, few_attempts, command
):
    status, _, errors = run(*command.split(), *vault_pack("XXXX", "X>.g+", "XXXX"))
    assert status == 1 and 'the vault "the safe": the stairs can\'t be reached unharmed' in errors


def test_a_map_shows_an_author_the_hidden_tiles_and_the_lit_rooms(run, tmp_path):
    panel = entry("TILE", "panel", "SYMB S; HIDDEN; BLOCKS WALK; ON BUMP: BECOME open door")
    cellar = entry("REGION", "cellar", "LAYOUT GRID; LIT 100%; DOORS 50% panel")
    (tmp_path / "secret_desc").write_text(world_file(panel, cellar))
    arguments = "map", "-z1", "--pack", "secret_desc"
    floor, shown = as_json(run(*arguments, "--json")), run(*arguments)[1]
    hidden, rows = floor["hidden_tiles"], shown.splitlines()[1:]
    assert hidden == floor["tiles"] and {rows[each["y"]][each["x"]] for each in hidden} == {"S"}
    assert f"Hidden tiles: {len(hidden)}" in shown
    assert f"Lit rooms: {len(floor['lit_rooms'])}" in shown
    cells = sum(room["width"] * room["height"] for room in floor["lit_rooms"])
    assert cells == sum(map("".join(floor["terrain"]).count, ".<>"))
