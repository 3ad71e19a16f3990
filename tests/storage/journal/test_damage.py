"""Journals that are damaged, cut, emptied or deleted."""

import json
import os
import re
import shutil
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import pytest

import opal
from opal.storage.journal import records, resume, screens, writer
from opal.terminal.frame import Size
from opal.ui.replay_viewer import ReplayViewer
from tests.support.journals import (
    flipped,
    install,
    journalled,
    listed_turns,
    overwrite,
    played_on,
    resumed,
    state,
)
from tests.support.scenes import scene
from tests.support.sizes import sampled

STRIDES = sampled([251, 1])


@pytest.fixture(autouse=True)
def frequent_snapshots(monkeypatch):
    """A journal has snapshots at turns 1, 11, 21 and so on."""
    monkeypatch.setattr(writer, "CHECKPOINT_INTERVAL", 10)


def without_the_basics(game):
    """They would be most of the time that each of thousands of openings takes."""
    content = game.world.content
    bare = replace(content.setting, statuses=(), effects=(), tiles=(), regions=(game.view.region,))
    game.world.content = replace(content, setting=bare)
    return opal.Game.of(game.world)


def short_journal(turns, sound):
    """The path, the state at each turn, and the size of the file at each."""
    seat, journal = journalled(without_the_basics(scene("@...\n...g", g="ABIL ERRATIC; DAM 0+1d2")))
    states, sizes = {}, {}
    for turn in range(1, turns + 1):
        states[turn], sizes[turn] = state(seat.press(".").game), journal.path.stat().st_size
    journal.close(sound=sound)
    return journal.path, states, sizes


def remembering(read):
    """Wraps a function that depends only on a journal's whole records, and whether it is damaged.

    Damage or a cut anywhere in one record leaves those the same, so most openings share a result.
    """
    last = None

    def remembered(contents):
        nonlocal last
        key = contents.records, contents.damaged
        if last is None or last[0] != key:
            last = key, read(contents)
        return last[1]

    return remembered


@pytest.fixture
def shared_restoring(monkeypatch):
    """For tests that open a journal thousands of times, and never play on its game."""
    monkeypatch.setattr(os, "fsync", lambda file: None)
    monkeypatch.setattr(resume, "restore_game", remembering(resume.restore_game))


def delete_copies_of(path):
    """Or else each opening would have to list thousands of them."""
    for kept in path.parent.glob("*.kept"):
        kept.unlink()


@pytest.mark.parametrize("stride", STRIDES)
@pytest.mark.parametrize(
    ("turns", "sound", "least"), [(6, False, 1), (14, False, 11), (6, True, 6)]
)
def test_no_damaged_byte_loses_the_game(shared_restoring, turns, sound, least, stride):
    path, states, sizes = short_journal(turns, sound)
    data = path.read_bytes()
    state_of, updates = lru_cache(1)(state), remembering(screens.screen_updates)
    ends = *range(30), *range(len(data) - 30, len(data))
    for at in sorted({*range(0, len(data), stride), *ends}):
        overwrite(path, flipped(data, at))
        opened = resumed()
        turn = opened.game.view.turn
        assert state_of(opened.game) == states[turn]
        before_the_damage = [each for each, size in sizes.items() if size <= at]
        assert turn >= max([least, *before_the_damage])
        assert resume.summary_of(path).turn == turn
        assert "The journal is damaged" in opened.notices[0]
        assert turn == turns or f"this is turn {turn}," in opened.notices[0]
        assert any(update.gap for update in updates(records.read_all(path.read_bytes())))
        assert path.read_bytes() == flipped(data, at)
        delete_copies_of(path)


@pytest.mark.parametrize("stride", STRIDES)
def test_a_journal_cut_anywhere_gives_the_last_whole_turn(shared_restoring, stride):
    path, states, sizes = short_journal(14, True)
    data, state_of = path.read_bytes(), lru_cache(1)(state)
    for at in sorted({*range(0, len(data), stride), *sizes.values()}):
        overwrite(path, data[:at])
        whole = [turn for turn, size in sizes.items() if size <= at]
        try:
            game = resumed().game
        except opal.SaveError as error:
            assert not whole and re.search("is empty|is cut short", str(error))
        else:
            assert game.view.turn >= max(whole, default=1)
            assert state_of(game) == states[game.view.turn] and not path.read_bytes()[at:]
            assert resume.summary_of(path).turn == game.view.turn
            delete_copies_of(path)


@pytest.fixture
def with_a_gap():
    path, states, sizes = short_journal(35, False)
    path.write_bytes(flipped(path.read_bytes(), sizes[14] + 20))
    return states


def test_damage_in_the_middle_costs_no_turn(with_a_gap, run):
    assert state(resumed().game) == with_a_gap[35] and listed_turns(run) == [35]
    assert resumed().notices == [
        "The journal is damaged between turns 14 and 21. Its replay has a gap, but no play is lost."
    ]
    seat, journal = played_on()
    seat.press("...")
    journal.close(sound=False)
    assert state(resumed().game) == state(seat.game) and listed_turns(run) == [38]


def test_a_replay_and_a_cast_say_where_the_gap_is(with_a_gap, run, home):
    status, _, errors = run("replay", "--cast", "cast")
    assert status == 0 and "a gap between turns 14 and 21" in errors
    _, *events = map(json.loads, Path("cast").read_text().splitlines())
    assert [data for _, kind, data in events if kind == "m"] == ["gap between turns 14 and 21"]

    replay = ReplayViewer(
        screens.screen_updates(records.read_all((home / "games/1.journal").read_bytes()))
    )
    for _ in range(10):
        replay.press("+")
    shown = []
    while replay.delay:
        replay.tick()
        shown.append(str(replay.frame(Size(80, 25))))
    assert sum("between turns 14 and 21" in screen for screen in shown) == 1
    assert "Turn 35" in shown[-1]


def test_a_snapshot_is_never_completed_with_an_older_floor(run):
    path, states, sizes = short_journal(25, False)
    data = path.read_bytes()
    for record in records.unpack(data):
        if record.kind == "floor" and record.start >= sizes[20]:
            data = flipped(data, record.end - 20)
    path.write_bytes(data)
    opened = resumed()
    assert state(opened.game) == states[21] and listed_turns(run) == [21]
    assert "the play up to turn 25 is lost" in opened.notices[0]


def test_a_part_with_one_copy_left_is_written_again():
    path, states, _ = short_journal(3, True)
    copies = [record for record in records.unpack(path.read_bytes()) if record.kind == "content"]
    path.write_bytes(flipped(path.read_bytes(), copies[0].start))
    played_on()[1].close()
    path.write_bytes(flipped(path.read_bytes(), copies[1].start))
    assert state(resumed().game) == states[3]


def test_nothing_is_cut_off_if_no_copy_can_be_kept():
    path, _, sizes = short_journal(8, False)
    damaged = flipped(path.read_bytes(), sizes[4] + 20)
    path.write_bytes(damaged)
    resumed()
    (kept,) = path.parent.glob("*.kept")
    kept.unlink()
    kept.mkdir()
    seat, journal = played_on()
    seat.press("..")
    journal.close(sound=False)
    assert path.read_bytes().startswith(damaged) and resumed().game.view.turn == 6


def replace_with_another(path):
    path.unlink()
    path.write_text("another file")


LOSSES = {
    "deleted": (Path.unlink, 1, 0),
    "its folder deleted": (lambda path: shutil.rmtree(path.parents[1]), 1, 0),
    "replaced": (replace_with_another, 2, 0),
    "emptied": (lambda path: os.truncate(path, 0), 1, 4),
    "cut": (lambda path: os.truncate(path, 100), 1, 4),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_journal_lost_during_play_is_written_anew(loss):
    lose, id, first_turn = LOSSES[loss]
    seat, journal = journalled(scene())
    seat.press("...")
    lose(journal.path)
    assert "has been written anew" in seat.press(".").prose
    assert "has been written anew" not in seat.press(".").prose
    with pytest.raises(opal.SaveError, match="another terminal"):
        resume.resume_game(id)
    journal.close(sound=False)
    assert journal.path.stem == str(id) and state(resumed(id).game) == state(seat.game)
    updates = screens.screen_updates(records.read_all(journal.path.read_bytes()))
    assert {update.turn for update in updates if not update.gap} == set(range(first_turn, 6))


@pytest.mark.parametrize("sound", [True, False])
def test_a_journal_deleted_just_before_the_end_is_written_anew(sound):
    seat, journal = journalled()
    seat.press("...")
    journal.path.unlink()
    journal.close(sound=sound)
    assert state(resumed().game) == state(seat.game)


def test_a_deleted_journal_is_written_anew_once_it_can_be(home):
    seat, journal = journalled(scene())
    seat.press("...")
    shutil.rmtree(home)
    home.write_text("in the way")
    assert "can't be written" in seat.press(".").prose
    home.unlink()
    assert "No journal!" not in seat.press("." * 30).text
    journal.close(sound=False)
    assert resumed().game.view.turn == 34


@pytest.mark.parametrize(
    ("data", "fault"),
    [(b"", "is empty"), (b"\x93", "is cut short"), (b"shopping list", "is not an opal journal")],
)
def test_an_unreadable_newest_journal_is_passed_over(home, run, start, data, fault):
    good, _, _ = short_journal(3, True)
    os.utime(good, (1, 1))
    bad = install(home, data, id=2)
    assert resumed().path == good
    status, _, errors = run("replay", "--cast", "cast")
    assert status == 0 and f"game 2, whose journal {fault}" in errors
    assert start("--continue").wait_for("Turn 3", "Passed over game 2").finish("q") == 0
    assert fault in run("--continue", "2")[2]
    good.unlink()
    assert fault in run("--continue")[2] and bad.read_bytes() == data
