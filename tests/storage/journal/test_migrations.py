"""Journals of every version open, and a change of format takes one migration."""

from pathlib import Path

import pytest

import opal
from opal.storage.journal import checkpoints, migrations, play_log, records, screens
from opal.storage.save import migrations as save_migrations
from opal.storage.save import snapshot
from tests.support.journals import (
    flipped,
    install,
    journalled,
    listed_turns,
    played_on,
    resumed,
    state,
)

TESTS = Path(__file__).parents[2]
STORED = {
    "data/version-1.journal": 61,
    "release/stored/quit.journal": 513,
    "release/stored/killed.journal": 907,
    "data/version-3.journal": 389,
}


def screens_in(path):
    return screens.screen_updates(records.read_all(path.read_bytes()))


@pytest.mark.parametrize("name", STORED)
def test_a_stored_journal_is_played_on_and_resumed_again(home, run, name):
    old, turn = (TESTS / name).read_bytes(), STORED[name]
    path = install(home, old)
    assert listed_turns(run) == [turn]
    before = screens_in(path)
    seat, journal = played_on()
    seat.press("...")
    killed = path.read_bytes()
    journal.close()
    for data in (path.read_bytes(), killed):
        install(home, data)
        again = resumed()
        assert state(again.game) == state(seat.game) and again.whole
        assert listed_turns(run) == [turn + 3] and data.startswith(old)
        after = screens_in(path)
        assert after[: len(before)] == before and after[-1].turn == turn + 3


def test_a_damaged_journal_of_version_1_resumes_from_a_later_snapshot(home, run):
    data = (TESTS / "release/stored/killed.journal").read_bytes()
    for at in (3, len(data) // 4, len(data) // 2):
        install(home, flipped(data, at))
        assert resumed().game.view.turn == 907 and listed_turns(run) == [907]


def test_the_numbered_styles_of_version_1_get_their_names():
    entry = [[], [0] * 5, 0, [None, [0, 0], [0] * 4, [0, 2, 11 * 8 + 1, 13 * 8 + 7], ""]]
    names = migrations.migrate("step", entry, 1)["screen"]["styles"]
    assert names == ["", "dim", "RED bold", "YELLOW bold dim reverse"]


@pytest.fixture(params=["data/version-1.journal", None], ids=["version 1", "the latest"])
def closed(request, home):
    if request.param:
        return install(home, (TESTS / request.param).read_bytes())
    seat, journal = journalled()
    seat.press("...")
    journal.close()
    return journal.path


def add_migration(monkeypatch, migration):
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, migration])


def add_snapshot_migration(monkeypatch, migration):
    monkeypatch.setitem(save_migrations.MIGRATIONS, snapshot.VERSION, migration)
    monkeypatch.setattr(snapshot, "VERSION", snapshot.VERSION + 1)


def test_a_change_to_the_summary_is_one_migration(closed, monkeypatch):
    add_migration(monkeypatch, {migrations.SUMMARY: lambda old: {**old, "edition": "first"}})
    assert checkpoints.closing_summary(closed).edition == "first"


def test_a_change_to_a_command_is_one_migration(closed, monkeypatch):
    add_migration(monkeypatch, {migrations.COMMAND: lambda old: ["Queued", old]})
    entries = play_log.read_all(records.read_all(closed.read_bytes()))
    assert {name for entry in entries for name, _ in entry.commands} == {"Queued"}


def test_every_kind_of_record_migrates_once(monkeypatch):
    seat, journal = journalled()
    seat.press(".")
    journal.close()
    found = {r.kind: r for r in reversed([*records.unpack(journal.path.read_bytes())])}
    assert set(found) == {"opal-journal", "content", "floor", "snapshot", "summary", "step"}
    before = {kind: records.decode(record) for kind, record in found.items()}
    add_migration(monkeypatch, dict.fromkeys(found, lambda old: ["new", old]))
    assert all(records.decode(found[kind]) == ["new", before[kind]] for kind in found)


def test_a_new_version_of_the_snapshot_gets_the_whole_game(closed, monkeypatch):
    expected, given = state(resumed().game), []

    def migrate(plain):
        given.append(plain)
        return plain

    add_snapshot_migration(monkeypatch, migrate)
    played_on()[1].close()
    assert state(resumed().game) == expected
    (whole,) = given
    assert len(whole["floors"]) == 1 and whole["content"]["npcs"] and whole["player"]


@pytest.mark.parametrize("newer", ["journal", "snapshot"])
def test_play_by_a_newer_opal_is_refused_and_left_alone(closed, monkeypatch, newer):
    with monkeypatch.context() as later:
        if newer == "journal":
            add_migration(later, {})
        else:
            add_snapshot_migration(later, lambda plain: plain)
        played_on()[1].close()
    data = closed.read_bytes()
    with pytest.raises(opal.SaveError, match="newer opal; upgrade"):
        resumed()
    assert closed.read_bytes() == data
