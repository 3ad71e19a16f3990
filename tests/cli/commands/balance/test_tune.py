"""`opal tune`."""

import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

import opal
from opal import api
from opal.cli.commands.balance.tune_patch import TunePatch
from opal.content.load.documents import read_document
from tests.cli.helpers import bout
from tests.support.readings import written, zipped
from tests.support.scenes import (
    npc_entry,
    npc_file,
    world_file,
)


def test_tune_asks_for_a_zip_to_be_unpacked(run):
    path = zipped("cellar.zip", {"cellar/world_desc": world_file(npc_entry("k", "ABIL BOSS"))})
    status, _, errors = run("tune", path, "--win-rate", 50)
    assert status == 1 and "cellar.zip; unpack it, and tune the folder" in errors


@pytest.mark.skipif(not shutil.which("patch"), reason="patch is not installed")
@pytest.mark.long
def test_tune_prints_the_change_that_write_makes(run):
    path = Path(bout("a", 2), "all_desc")
    path.write_bytes(old := path.read_bytes().replace(b"\n", b"\r\n").replace(b"DAM", b"dam"))
    line = "tune", "a", "--win-rate=50", "--games=400", "--jobs=1"
    status, diff, notes = run(*line, "--write")
    new = path.read_bytes()
    assert status == 0 and "With 1 NPC changed, on fresh seeds" in notes
    assert new != old == Path("a/all_desc.orig").read_bytes()
    assert re.sub(rb"\d+", b"", new) == re.sub(rb"\d+", b"", old)
    path.write_bytes(old)
    subprocess.run(["patch", "-p0"], input=diff.encode(), check=True, capture_output=True)
    assert path.read_bytes() == new
    assert 0.3 < opal.simulate(opal.load_content(pack="a"), range(1000, 1100)).win_rate < 0.7


def test_tune_changes_nothing_if_the_aim_cannot_be_reached(run):
    path = Path(bout("a"), "all_desc")
    path.write_text(old := path.read_text().replace("HP 35", "HP 9000"))
    status, diff, notes = run("tune", "a", "--win-rate=35", "--games=40", "--jobs=1", "--write")
    assert (status, diff, path.read_text()) == (1, "", old) and "35% can't be reached" in notes


def test_tune_changes_only_the_one_of_two_equal_entries_that_it_is_told_to():
    twin = npc_entry("k", "HP 1d4")
    result = api.loader().link_loose([read_document(Path(written("npcs", npc_file(twin, twin))))])
    patch = TunePatch(result.top_documents, result.content)
    first, second = patch.npcs
    patch.set_changes([(second, replace(second, hp=opal.Dice(0, 2, 4)))])
    patch.write()
    assert first == second
    assert [npc.hp.mean for npc in opal.load_content("npcs").npcs] == [2.5, 5]


@pytest.mark.parametrize(
    ("tuned", "hp", "added"),
    [
        ("a", [5, 2.5, 2.5], 1),
        ("b", [2.5, 5, 2.5], 2),
        ("c", [2.5, 2.5, 5], 1),
        ("abc", [5] * 3, 0),
    ],
)
def test_tune_gives_an_entry_its_own_line_where_like_would_no_longer_do(tuned, hp, added):
    heirs = [f"BEGIN NPC\n  LIKE {model}\n  NAME {name}\nEND\n" for name, model in ("ba", "cb")]
    path = Path(written("npcs", npc_file(npc_entry("a", "HP 1d4"), *heirs)))
    result = api.loader().link_loose([read_document(path)])
    patch = TunePatch(result.top_documents, result.content)
    npcs = (npc for npc in patch.npcs if npc.name in tuned)
    patch.set_changes([(npc, replace(npc, hp=opal.Dice(0, 2, 4))) for npc in npcs])
    patch.write()
    assert [npc.hp.mean for npc in opal.load_content("npcs").npcs] == hp
    assert path.read_text().count("\n  HP ") == added
