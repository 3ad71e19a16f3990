"""A stale, damaged or unwritable cache changes nothing but speed."""

import os
import shutil
import sys
import zlib
from pathlib import Path

import msgpack
import pytest

import opal
from opal import api
from opal.cli.launch import load_content
from opal.cli.launch.game_options import parse_game_options
from opal.content.model.pack import Source
from opal.storage import pack_cache
from tests.support.journals import overwrite, state
from tests.support.readings import pack, written, zipped
from tests.support.scenes import entry, npc_entry, npc_file, object_entry, world_file


def king(hp=10):
    return npc_entry("k", f"ABIL BOSS; HP {hp}")


def started(*arguments, notices=None):
    options = parse_game_options([*arguments])
    return load_content.content_for(options, [] if notices is None else notices, keep=True)


def kept(home):
    return [*home.glob("cache/*")]


@pytest.fixture
def mod(home):
    pack(home / "packs" / "keep" / "all_desc", king())
    pack("mod/all_desc", entry("GAME", "mod", "BASE keep"), object_entry())
    started("--pack", "mod")
    assert pack_cache.load(Source("mod"))


@pytest.mark.parametrize("name", ["mine", "classic", "thaw"])
def test_a_kept_pack_is_the_very_same_game(name):
    fresh, cached = started("--pack", name), pack_cache.load(Source(name))
    assert cached == fresh and cached is not fresh and cached.source == fresh.source
    assert state(opal.Game(cached, 1)) == state(opal.Game(fresh, 1))


def edit_in_the_same_instant(home):
    path = home / "packs" / "keep" / "all_desc"
    before = path.stat()
    pack(path, king(20))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def move_to_a_namesake(_):
    pack("elsewhere/mod/all_desc", king(30))
    os.chdir("elsewhere")


@pytest.mark.parametrize(
    "change",
    [
        edit_in_the_same_instant,
        move_to_a_namesake,
        lambda _: pack("mod/more_desc", npc_entry("g")),
        lambda home: pack(home / "packs" / "mod_desc", king(40)),
        lambda home: pack(home / "packs" / "keep" / "more_desc", npc_entry("g")),
    ],
)
def test_any_change_to_the_files_is_seen(mod, home, change):
    before = started("--pack", "mod")
    change(home)
    assert before != started("--pack", "mod") == opal.load_content(pack="mod")


def test_a_loose_file_is_watched_too(home):
    for hp in (10, 20):
        written(home / "npc_desc", npc_file(king(hp)))
        assert started().npcs[0].hp.mean == started().npcs[0].hp.mean == hp
    assert len(kept(home)) == 1


def test_a_game_finds_its_files_kept_however_they_were_typed(mod):
    written("npcs", npc_file(king()))
    content = started("--pack", "mod", "--npc-desc", "npcs")
    os.chdir("mod")
    assert pack_cache.load(content.source) == content


def test_a_base_that_has_gone_is_an_error(mod, home):
    shutil.rmtree(home / "packs" / "keep")
    with pytest.raises(opal.DescriptionError, match="unknown pack keep"):
        started("--pack", "mod")


def test_a_loss_is_told_of_at_every_start():
    notices = []
    written("npcs", npc_file("a stray line", king()))
    for _ in range(2):
        started("--npc-desc", "npcs", notices=notices)
    assert len(notices) == 2


def test_a_pack_with_an_authors_warning_is_kept_and_debug_still_shows_it():
    notices = []
    started("--pack", pack("odd_desc", npc_entry()), notices=notices)
    assert pack_cache.load(Source("odd_desc")) and not notices
    started("--pack", "odd_desc", "--debug", notices=notices)
    assert notices == ["odd_desc:1: no NPC has ABIL BOSS, so the game can't be won"]


def test_a_zip_is_kept_until_a_file_in_it_changes():
    for hp in (10, 20):
        zipped("p.zip", {"p/all_desc": world_file(king(hp))})
        assert pack_cache.load(Source("p.zip")) is None
        assert started("--pack", "p.zip") == pack_cache.load(Source("p.zip"))


def test_a_stray_file_is_told_of_though_the_pack_was_kept(mod):
    notices = []
    written("mod/monsters.txt", npc_file(npc_entry()))
    started("--pack", "mod", notices=notices)
    assert len(notices) == 1 and "monsters.txt" in notices[0]


def test_a_file_that_changes_while_it_is_read_is_not_kept(home):
    source, loader = Source(pack("one_desc", king())), api.loader()
    content = loader.read(source).require_content()
    pack("one_desc", king(20))
    pack_cache.store(source, content, loader.read_log)
    assert not kept(home)


def test_any_damage_is_a_miss_and_is_mended(mod, home):
    (path,) = kept(home)
    data = path.read_bytes()
    for at in range(0, len(data), 397):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]):
            overwrite(path, damaged)
            assert pack_cache.load(Source("mod")) is None
    assert started("--pack", "mod") == pack_cache.load(Source("mod"))


@pytest.mark.parametrize("part", range(4))
def test_a_cache_of_the_wrong_shape_is_a_miss(mod, home, part):
    (path,) = kept(home)
    parts = msgpack.unpackb(path.read_bytes()[4:])
    for wrong in (None, 7, "text", [[]], {"npcs": 1}):
        parts[part] = wrong
        data = msgpack.packb(parts)
        path.write_bytes(zlib.crc32(data).to_bytes(4) + data)
        assert pack_cache.load(Source("mod")) is None


def test_a_change_to_opals_source_in_any_folder_is_a_miss(mod, monkeypatch):
    source = Path(written("opal/content/parse/fields.py", "old"))
    for package in ("core", "storage"):
        Path("opal", package).mkdir()
    monkeypatch.setattr(pack_cache, "__file__", "opal/storage/pack_cache.py")
    assert started("--pack", "mod") == pack_cache.load(Source("mod"))
    source.write_text("newer")
    assert pack_cache.load(Source("mod")) is None


def test_a_cache_that_cannot_be_written_is_done_without(home):
    written(home / "cache", "a file in the way")
    assert started("--pack", pack("one_desc", king())).npcs[0].name == "k"


def test_only_the_latest_packs_are_kept(home, monkeypatch):
    monkeypatch.setattr(pack_cache, "MAX_PACKS", 2)
    for name in "abc":
        started("--pack", pack(f"{name}_desc", king()))
    assert len(kept(home)) == 2


def test_the_second_start_imports_no_lark(start, home):
    shutil.rmtree(home / "cache")
    code = "import sys; from opal.cli import main; main(); print('lark' in sys.modules)"
    for answer in ("True", "False"):
        terminal = start("--pack=task-key", program=[sys.executable, "-c", code]).wait_for("help")
        assert terminal.finish("Qy") == 0 and answer in terminal.text


def test_a_home_that_cannot_be_found_is_a_miss(run, monkeypatch):
    monkeypatch.setenv("OPAL_HOME", "~nosuchuser/x")
    assert run("map", "--pack", "classic")[0] == 0
