"""Writing and reading saves, and refusing damaged ones."""

import errno
import json
import os
import pickle
import random
import re
from dataclasses import replace
from functools import reduce
from itertools import count
from operator import getitem
from pathlib import Path

import msgpack
import pytest

import opal
from opal.core.geometry import grid
from opal.sim.bot.bot import Bot
from opal.storage.save import save_file, snapshot
from tests.support.dungeons import binary_dungeon
from tests.support.journals import flipped, overwrite
from tests.support.monkey import monkey_command
from tests.support.scenes import EAST, content, scene, wait
from tests.support.sizes import sampled

OLD_SAVES = sorted((Path(__file__).parents[2] / "data").glob("version-*.dungeon"))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "saves" / "dungeon"


def small_game(**more):
    return scene("<@.Ag>", pack="B", worn="C", **more)


def refusal(path):
    before = path.read_bytes()
    with pytest.raises(opal.SaveError) as caught:
        opal.load(path)
    assert path.read_bytes() == before and str(path) in str(caught.value)
    return str(caught.value)


def rewrite(path, change):
    """Edits the game in a save, and puts the checksum right."""
    save = msgpack.unpackb(path.read_bytes())
    change(save["game"])
    path.write_bytes(msgpack.packb(save | {"checksum": snapshot.checksum(save["game"])}))


def test_a_save_is_one_plain_msgpack_map(path):
    opal.save(small_game(), path)
    save = msgpack.unpackb(path.read_bytes())
    assert (save["format"], save["version"]) == ("opal-save", snapshot.VERSION)
    assert save.keys() == {"format", "version", "checksum", "game"}


def test_there_is_a_save_of_every_released_version_and_the_latest():
    versions = [msgpack.unpackb(old.read_bytes())["version"] for old in OLD_SAVES]
    assert versions == [*range(2, snapshot.VERSION + 1)]


@pytest.mark.parametrize("old", OLD_SAVES, ids=lambda old: old.stem)
def test_a_save_of_any_version_opens_whole_and_plays_on(old):
    game, bot = opal.load(old), Bot()
    view = game.view
    facts = [game.seed, view.turn, view.depth, view.hp, view.score, grid.size(view.known)]
    assert facts == json.loads(old.with_suffix(".json").read_text())
    while not game.outcome and game.view.depth == view.depth:
        game.play(bot(game.view))
    assert game.view.turn > view.turn


@pytest.mark.parametrize("stride", sampled([257, 7]))
def test_a_cut_or_altered_save_is_refused_by_cause(path, stride):
    opal.save(small_game(), path)
    data = path.read_bytes()
    for at in [*range(120), *range(120, len(data), stride)]:
        overwrite(path, data[:at])
        assert ("cut short" if at else "is empty") in refusal(path)
        overwrite(path, flipped(data, at))
        assert re.search("damaged|not an opal save|newer", refusal(path))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Dear diary", "not an opal save"),
        (msgpack.packb({"format": "opal-save", "version": 99}), "newer opal"),
        (binary_dungeon()[:-1], "cut short"),
        (binary_dungeon(b"RLG327-S2018"), "RLG327-S2018, an older layout"),
        (binary_dungeon(player=(40, 10)), "the player is in rock"),
        (binary_dungeon(downs=[(200, 3)]), "a stair is outside the map"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused_by_cause(tmp_path, data, cause):
    (tmp_path / "file").write_bytes(data)
    assert cause in refusal(tmp_path / "file")


def test_a_huge_file_is_refused_unread(tmp_path, monkeypatch):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(save_file.MAX_BYTES + 1)
    monkeypatch.setattr(Path, "open", lambda *_, **__: pytest.fail("the file was opened"))
    with pytest.raises(opal.SaveError, match="limit of 64 MB"):
        opal.load(tmp_path / "huge")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda game: game["player"].update(cell=5000), "outside the map"),
        (lambda game: game["player"].update(cell=81), "the player is in rock"),
        (lambda game: game["floors"][0]["npcs"][0][1].update(template=9), "unknown template"),
        (lambda game: game["floors"][0]["scheduler"].update(heap=[]), "turn queue"),
        (lambda game: game["content"]["npcs"][0].update(name="\x1b[2J"), "control character"),
        (lambda game: game["content"]["npcs"][0]["hp"].update(count=10**9), "dice"),
        (lambda game: game.update(depth=2), "floor that doesn't exist"),
    ],
)
def test_a_right_checksum_does_not_excuse_an_impossible_game(path, change, cause):
    opal.save(small_game(), path)
    rewrite(path, change)
    assert cause in refusal(path)


@pytest.mark.parametrize("changes", sampled([200, 600]))
def test_any_value_changed_under_a_right_checksum_is_refused_or_playable(changes):
    def routes_in(value, above=()):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield above, key
            if isinstance(value[key], dict | list):
                yield from routes_in(value[key], (*above, key))

    original = msgpack.packb(snapshot.to_plain(small_game().world))
    routes, loaded = [*routes_in(msgpack.unpackb(original))], 0
    for seed in range(changes):
        chance, plain = random.Random(seed), msgpack.unpackb(original)
        above, key = chance.choice(routes)
        holder = reduce(getitem, above, plain)
        holder[key] = chance.choice([None, -1, 0, 0, 2, 10**15, "", "x", b"", [], {}, True, 1.5])
        try:
            game = opal.Game.of(snapshot.from_plain(plain, snapshot.VERSION))
        except ValueError:
            continue
        loaded += 1
        for step in range(12):
            game.play(monkey_command(game.view, f"{seed} {step}"))
    assert changes / 30 < loaded < changes / 2


def test_the_previous_save_is_the_backup_and_a_refusal_points_to_it(path):
    game = small_game()
    opal.save(game, path)
    wait(game, 1)
    assert opal.save(game, path) is None
    assert opal.load(f"{path}.bak").view.turn == 0
    path.write_bytes(b"")
    with pytest.raises(opal.SaveError, match="The save before it is good") as caught:
        opal.load(path)
    assert f"opal -l --file {path}.bak" in caught.value.with_advice


def test_anything_else_worth_keeping_moves_to_a_new_name(path):
    opal.save(small_game(seed="other"), path)
    kept = {}
    for old in (path.read_bytes(), binary_dungeon(), b"unreadable"):
        path.write_bytes(old)
        kept[opal.save(small_game(), path)] = old
    assert len(kept) == 3 and all(name.read_bytes() == old for name, old in kept.items())


def test_another_game_with_the_same_seed_is_kept_too(path):
    first = small_game()
    wait(first, 3)
    opal.save(first, path)
    assert opal.load(opal.save(small_game(), path)).view.turn == 3


def test_a_game_that_has_ended_only_becomes_the_backup(path):
    dead = scene("@g", g="DAM 999")
    dead.play(EAST)
    opal.save(dead, path)
    assert opal.save(small_game(), path) is None
    assert opal.load(f"{path}.bak").outcome == dead.outcome


def fail_the_disk_at(monkeypatch, number):
    """Fails one of the calls that open, sync or rename a file. Returns the list of them."""
    calls = []

    def failing(function):
        def call(*arguments, **options):
            calls.append(function)
            if len(calls) == number:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return function(*arguments, **options)

        return call

    for name in ("open", "fsync", "rename", "replace"):
        monkeypatch.setattr(os, name, failing(getattr(os, name)))
    return calls


@pytest.mark.parametrize("own", [True, False], ids=["its own save", "another game's"])
def test_a_write_that_fails_at_any_point_leaves_the_last_good_save(tmp_path, monkeypatch, own):
    failures = 0
    for number in count(1):
        path, old = tmp_path / str(number) / "dungeon", small_game(seed="old")
        for _ in range(2):
            opal.save(old, path)
        before, game = path.read_bytes(), old if own else small_game()
        wait(game, 1)
        try:
            with monkeypatch.context() as patch:
                calls = fail_the_disk_at(patch, number)
                opal.save(game, path)
        except opal.SaveError as error:
            failures += 1
            assert "no space left on device" in str(error)
            assert path.read_bytes() == before and opal.load(f"{path}.bak").seed == "old"
        else:
            assert opal.load(path).view.turn == 1
        assert not [*path.parent.glob(".*.tmp")]
        if len(calls) < number:
            break
    assert failures >= 5


def test_entries_that_are_equal_in_every_field_stay_apart(path):
    (rat,) = content(g="").npcs
    game = opal.Game(opal.Content([rat, replace(rat)]), 1, npcs=20)
    opal.save(game, path)

    def second_kind(game):
        return [npc.template is game.view.content.npcs[1] for npc in game.world.floor.npcs.values()]

    assert second_kind(opal.load(path)) == second_kind(game) and len({*second_kind(game)}) == 2


def test_saving_through_a_link_keeps_the_link(tmp_path):
    (tmp_path / "link").symlink_to("real")
    opal.save(small_game(), tmp_path / "link")
    assert (tmp_path / "link").is_symlink() and opal.load(tmp_path / "real")


def test_a_game_that_has_been_saved_can_still_be_pickled(path):
    game = small_game()
    opal.save(game, path)
    twin = pickle.loads(pickle.dumps(game))
    assert snapshot.to_plain(twin.world) == snapshot.to_plain(game.world)
