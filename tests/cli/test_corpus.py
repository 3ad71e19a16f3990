"""Files that other people wrote. They are kept outside the repository."""

import json
import struct

import pytest

import opal
from opal.content.load.documents import read_document
from opal.core.geometry import grid
from opal.core.geometry.pathfinding import reachable
from opal.storage.save import save_file

PAIRS = {
    "opal": ("opal-2019.npc_desc", "opal-2019.obj_desc"),
    "rlg327": ("rlg327.monster_desc.txt", "rlg327.object_desc.txt"),
}
DUNGEONS = {
    "opal-2019-a.dungeon": ([48, 13], 411, 1, 3),
    "opal-2019-b.dungeon": ([24, 4], 475, 3, 2),
    "s2019-00.rlg327": ([12, 8], 266, 2, 3),
    "s2019-hello.rlg327": ([2, 3], 403, 0, 0),
    "s2019-welldone.rlg327": ([58, 1], 204, 0, 0),
}


@pytest.mark.parametrize(("pair", "counts"), [("opal", (20, 2, 36)), ("rlg327", (20, 1, 18))])
def test_descriptions_load_convert_and_play(corpus, run, start, tmp_path, pair, counts):
    npcs, objects = (corpus / "descriptions" / name for name in PAIRS[pair])
    content = opal.load_content(npcs, objects)
    assert (
        len(content.npcs),
        sum(npc.boss for npc in content.npcs),
        len(content.objects),
    ) == counts
    for path in (npcs, objects):
        (tmp_path / "clean").write_text(run("convert", path)[1])
        assert read_document(tmp_path / "clean").templates == read_document(path).templates
    report = opal.simulate(content, range(4))
    assert report.turns > 100 and report.stalled == 0
    start("--npc-desc", npcs, "--obj-desc", objects, "-z1").wait_for("Turn 0").press(".", "Turn 1")


def test_rlg327_rarity_is_turned_round(corpus):
    path = corpus / "descriptions" / PAIRS["rlg327"][0]
    theirs = [int(line.split()[1]) for line in path.read_text().splitlines() if line[:4] == "RRTY"]
    assert [101 - each.rarity for each in read_document(path).templates] == theirs


@pytest.mark.parametrize("name", DUNGEONS)
def test_dungeons_load_and_play(corpus, run, start, name):
    path = corpus / "dungeons" / name
    player, open_cells, ups, downs = DUNGEONS[name]
    (terrain,) = save_file.read(path).terrains
    assert (len(terrain.ups), len(terrain.downs)) == (ups, downs)
    assert terrain.hardness == struct.unpack_from("1680s", path.read_bytes(), 22)[0]

    floor = json.loads(run("map", "-l", "--file", path, "--json")[1])
    cells = "".join(floor["terrain"])
    assert (floor["player"], 1680 - cells.count(" ")) == (player, open_cells)
    near = reachable(grid.only(grid.cell_at(*player)), terrain.open)
    assert ">" in [cells[cell] for cell in grid.members(near)]
    start("-l", "--file", path, "-n0", "-z1").wait_for("Turn 0").press("o>>", "Floor 2")


def test_an_older_layout_is_refused_by_name(corpus, run):
    status, _, errors = run("-l", "--file", corpus / "dungeons" / "s2018-1521618087.rlg327")
    assert status == 1 and "RLG327-S2018, an older layout" in errors


@pytest.mark.long
@pytest.mark.parametrize(("pair", "games"), [("opal", 10), ("rlg327", 30)])
def test_the_bot_never_stalls(corpus, pair, games):
    content = opal.load_content(*(corpus / "descriptions" / name for name in PAIRS[pair]))
    assert opal.simulate(content, range(4, games)).stalled_seeds == []
