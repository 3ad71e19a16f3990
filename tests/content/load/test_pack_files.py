"""A pack is found by its name or its path, and its files are read within limits."""

import os
import sys
from pathlib import Path

import pytest

import opal
from opal.content.load.pack_members import MAX_PACK_FILES
from tests.support.readings import ORCHARD, marked, names, pack, read, written
from tests.support.scenes import entry, npc_entry, npc_file

BOSS = npc_entry("k", "ABIL BOSS")


@pytest.fixture
def orchard(home):
    return written(home / "packs" / "orchard_desc.txt", ORCHARD.read_text())


def test_a_folder_is_its_description_files_in_order():
    written("wood/b_desc.txt", npc_file(npc_entry("b", "ON HIT: GIVE 2 wet")))
    written("wood/A_DESC", npc_file(npc_entry("a")))
    pack("wood/c_desc", entry("STATUS", "Wet"))
    for other in ("notes.txt", ".a_desc", "a_desc~", "deeper/a_desc"):
        written(f"wood/{other}", "not a description")
    content = opal.load_content(pack="wood")
    assert (names(content.npcs), content.objects, content.game.name) == (["a", "b"], (), "wood")


@pytest.mark.parametrize("name", ["orchard", "Orchard", "orchard_desc.txt"])
def test_a_name_is_looked_up_among_the_users_packs(orchard, name):
    assert opal.load_content(pack=name) == opal.load_content(pack=ORCHARD)


def test_a_bundled_name_comes_first_but_a_path_is_a_path(home, bundled):
    pack(home / "packs" / "mine", BOSS)
    pack("mine", npc_entry("here"))
    assert opal.load_content(pack="mine") == bundled
    for path in ("./mine", Path("mine")):
        assert names(opal.load_content(pack=path).npcs) == ["here"]


def test_the_bundled_game_needs_no_home_folder(monkeypatch, bundled):
    monkeypatch.setenv("OPAL_HOME", "~no-such-user/opal")
    assert opal.load_content() == bundled


def test_a_missing_pack_gets_the_nearest_name(orchard):
    with pytest.raises(opal.DescriptionError, match=r"no such pack.*did you mean orchard"):
        opal.load_content(pack="orchrd")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such names, links or pipes")
class TestOddFiles:
    def test_the_name_of_a_pack_reaches_no_terminal_raw(self, home):
        pack(home / "packs" / "\x1b[2J")
        assert "\x1b" not in marked(read("zzz"))[0]

    def test_a_link_may_stay_in_its_pack_but_not_leave_it(self):
        pack("p/kept/text", BOSS)
        Path("p/a_desc").symlink_to("kept/text")
        assert names(opal.load_content(pack="p").npcs) == ["k"]
        Path("p/b_desc").symlink_to(Path(written("diary", "private")).absolute())
        (problem,) = marked(read("p"))
        assert "b_desc is a link to something outside" in problem and "private" not in problem

    def test_a_pipe_in_a_pack_is_not_waited_for(self):
        Path("p").mkdir()
        os.mkfifo("p/a_desc")
        assert "a_desc is not an ordinary file" in marked(read("p"))[0]


@pytest.mark.parametrize(
    ("files", "size", "complaint"),
    [
        (["readme"], 0, "no file whose name ends in _desc"),
        (["a_desc", "a_desc.txt"], 0, "it has both"),
        ([f"{n}_desc" for n in range(MAX_PACK_FILES + 1)], 0, "limit of 100 files"),
        (["a_desc", "b_desc", "c_desc"], 4 << 20, "limit of 10 MB"),
    ],
)
def test_a_folder_is_refused_as_a_whole(files, size, complaint):
    for name in files:
        written(f"p/{name}", "#" * size)
    reading = read("p", skip_bad=True)
    (problem,) = marked(reading)
    assert complaint in problem and reading.content is None
