"""`opal new` and `opal init`."""

from pathlib import Path

import pytest

import opal
from opal.content.pack_paths import data_folder
from opal.content.parse.fields import NPCS
from tests.support.readings import written
from tests.support.sizes import sampled


def test_init_never_overwrites(run, home):
    home.mkdir()
    (home / "obj_desc.txt").write_text("mine")
    assert run("init")[0] == run("init")[0] == 0
    assert (home / "npc_desc").read_bytes() == (data_folder() / NPCS.file_name).read_bytes()
    assert (home / "obj_desc.txt").read_text() == "mine" and not (home / "obj_desc").exists()


@pytest.mark.parametrize("base", sampled([[], ["--base", "classic"], ["--base", "mine"]], 2))
def test_a_new_pack_has_no_problem_and_plays(run, base):
    status, output, _ = run("new", "bell tower", *base)
    assert status == 0 and "opal check 'bell tower'" in output and "opal test" in output
    status, output, errors = run("check", "bell tower")
    assert status == 0 and "warning" not in output + errors
    assert run("test", "bell tower")[:2] == (0, "1 test on 20 seeds: none failed.\n")
    assert opal.Game(opal.load_content(pack="bell tower"), 1).view.hp > 0


@pytest.mark.parametrize("path", ["mine/world_desc", "mine/npc_desc", "mine"])
def test_new_never_overwrites(run, path):
    written(path, "precious")
    status, _, errors = run("new", "mine")
    assert status == 1 and "name another folder" in errors
    assert [each.read_text() for each in Path().rglob("*") if each.is_file()] == ["precious"]


def test_new_advises_a_path_where_a_bundled_name_would_win(run):
    assert "opal check ./classic\n" in run("new", "classic")[1]


def test_new_makes_nothing_on_an_unknown_base(run):
    status, _, errors = run("new", "mod", "--base", "clasic")
    assert status == 1 and "classic" in errors and not Path("mod").exists()
