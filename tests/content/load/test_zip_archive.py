"""A zip archive is a pack, as its folder would be."""

import re
import zipfile
from pathlib import Path

import pytest

import opal
from opal.cli.launch.reload_content import reload_game
from opal.content.load import zip_archive
from opal.content.load.pack_members import MAX_PACK_FILES
from tests.support.readings import marked, names, pack, read, written, zipped
from tests.support.scenes import entry, npc_entry, npc_file, world_file

FILES = {
    "world_desc": world_file(entry("GAME", "Cellar", "FLOORS 1"), npc_entry("k", "ABIL BOSS")),
    "Beast_desc.txt": npc_file(npc_entry("toad", "SYMB t")),
}
APPLE_DOUBLE = "\0\5\x16\7"


def under(top):
    return {top + name: text for name, text in FILES.items()}


LAYOUTS = {
    "no folder": FILES,
    "Explorer": under("cellar/"),
    "PowerShell": under("cellar\\"),
    "tar": under("./"),
    "Finder": {
        "cellar/": "",
        **under("cellar/"),
        "cellar/.DS_Store": APPLE_DOUBLE,
        "cellar/._world_desc": APPLE_DOUBLE,
        "__MACOSX/cellar/._world_desc": APPLE_DOUBLE,
    },
    "GitHub": {"cellar-main/": "", "cellar-main/README.md": "# Cellar", **under("cellar-main/")},
    "deeper": {"repo-main/LICENSE": "Free.", **under("repo-main/packs/cellar/")},
    "other names": {"a.txt": FILES["Beast_desc.txt"], "b.txt": FILES["world_desc"]},
}


@pytest.mark.parametrize("files", LAYOUTS.values(), ids=LAYOUTS)
def test_a_zip_is_the_same_game_as_its_folder_and_is_never_unpacked(files):
    reading = read(zipped("cellar.ZIP", files))
    assert [*Path().iterdir()] == [Path("cellar.ZIP")]
    for name, text in FILES.items():
        written(f"cellar/{name}", text)
    assert marked(reading) == [] and reading.require_content() == opal.load_content(pack="cellar")


def test_a_zip_goes_by_its_name_and_can_be_a_base(home):
    zipped(home / "packs" / "cellar.zip", {"npc_desc": FILES["Beast_desc.txt"]})
    assert opal.load_content(pack="cellar").game.name == "cellar"
    mod = pack("mod", entry("GAME", "mod", "BASE cellar"))
    assert names(opal.load_content(pack=mod).npcs) == ["toad"]


@pytest.mark.parametrize("unpacked", ["cellar/npc_desc", "cellar_desc"])
def test_a_name_means_what_is_unpacked_before_a_zip(home, unpacked):
    zipped(home / "packs" / "cellar.zip", FILES)
    pack(home / "packs" / unpacked, npc_entry("edited"))
    assert names(opal.load_content(pack="cellar").npcs) == ["edited"]
    assert names(opal.load_content(pack="cellar.zip").npcs) == ["toad", "k"]


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("check cellar.zip", "world_desc: 2 entries, no problems"),
        ("list --pack cellar.zip", "toad"),
        ("sim --games=1 --jobs=1 --pack cellar.zip", "1 game"),
        ("convert cellar.zip", "NAME toad"),
    ],
)
def test_the_commands_take_a_zip(run, command, said):
    zipped("cellar.zip", under("cellar/"))
    status, output, errors = run(*command.split())
    assert (status, errors) == (0, "") and said in output


def test_a_running_or_saved_game_sees_that_its_zip_has_changed(run):
    game = opal.Game(opal.load_content(pack=zipped("cellar.zip", FILES)), seed=1)
    opal.save(game, "save")
    assert run("map", "-l", "--file", "save")[2] == ""
    zipped("cellar.zip", FILES | {"Beast_desc.txt": npc_file(npc_entry("newt"))})
    assert "files have changed" in run("map", "-l", "--file", "save")[2]
    assert names(reload_game(game, skip_bad=False).game.view.content.npcs) == ["newt", "k"]


def test_problems_point_at_the_member_and_the_line(run):
    more = {"c/npc_desc": npc_file(npc_entry("n", "HP x")), "c/toads.txt": npc_file()}
    status, output, _ = run("check", zipped("c.zip", under("c/") | more))
    assert status == 1 and f"{Path('c.zip/c/npc_desc')}:7:4: error: bad dice x" in output
    assert f"{Path('c.zip/c/toads.txt')}:1:1: warning: this file is left out" in output


def refusal(path):
    reading = read(path, skip_bad=True)
    (problem,) = marked(reading)
    assert reading.content is None
    return problem


@pytest.mark.parametrize(
    ("sizes", "complaint"),
    [
        ({}, "this zip has no file whose name ends in _desc"),
        ({"a/a_desc": 0, "b/a_desc": 0}, "more than one pack, in a and b"),
        ({"a_desc": 0, "a_desc.txt": 0}, "it has both"),
        ({f"{n}_desc": 0 for n in range(MAX_PACK_FILES + 1)}, "limit of 100 files"),
        ({"a_desc": 6 << 20}, "limit of 5 MB"),
        ({"a_desc": 11 << 20}, "limit of 10 MB"),
    ],
)
def test_a_zip_is_refused_as_a_folder_is(sizes, complaint):
    assert complaint in refusal(zipped("p.zip", {name: "#" * n for name, n in sizes.items()}))


def test_a_huge_list_of_files_is_not_read(monkeypatch):
    monkeypatch.setattr(zip_archive, "MAX_PACK_BYTES", 5000)
    assert "too many files" in refusal(zipped("p.zip", FILES | {f"{n}": "" for n in range(200)}))


def test_a_password_a_rare_compression_or_a_link_is_named():
    data = bytearray(Path(zipped("p.zip", FILES)).read_bytes())
    data[data.index(b"PK\1\2") + 8] |= 1
    Path("p.zip").write_bytes(data)
    assert "has a password" in refusal("p.zip")
    assert "rare compression" in refusal(zipped("p.zip", FILES, zipfile.ZIP_BZIP2))
    link = zipfile.ZipInfo("a_desc")
    link.external_attr = 0o120777 << 16
    assert "a_desc: it is a link" in refusal(zipped("p.zip", {link: "../diary"}))


def test_a_damaged_zip_is_refused_or_else_gives_what_it_held():
    whole = Path(zipped("p.zip", {"world_desc": FILES["world_desc"]})).read_bytes()
    content = opal.load_content(pack="p.zip")
    for at in range(0, len(whole), 7):
        Path("p.zip").write_bytes(whole[:at])
        assert "this zip is damaged" in refusal("p.zip")
        Path("p.zip").write_bytes(whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :])
        if read("p.zip").content != content:
            assert re.search("this zip|over the limit", refusal("p.zip"))


@pytest.mark.parametrize("arguments", [["--pack", "p.tar.gz"], ["--npc-desc", "p.zip"]])
def test_an_archive_that_cannot_serve_is_called_one(run, arguments):
    assert "this is an archive; unpack it" in run("list", arguments[0], zipped(arguments[1], {}))[2]
