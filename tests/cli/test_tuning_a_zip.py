"""`opal tune` writes a diff, which can't change a zip."""

from tests.support.readings import zipped
from tests.support.scenes import npc_entry, world_file


def test_tune_asks_for_a_zip_to_be_unpacked(run):
    path = zipped("cellar.zip", {"cellar/world_desc": world_file(npc_entry("k", "ABIL BOSS"))})
    status, _, errors = run("tune", path, "--win-rate", 50)
    assert status == 1 and "cellar.zip; unpack it, and tune the folder" in errors
