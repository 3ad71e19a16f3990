"""Journals of every version open, and a change of format takes one step."""

from dataclasses import dataclass
from pathlib import Path

import pytest

import opal
from opal.core.color import Color
from opal.engine.actions import Command
from opal.storage import summaries
from opal.storage.journal import migrations, play_log, records, restore, screens
from opal.storage.save import migrations as save_migrations
from opal.storage.save import snapshot
from opal.terminal.frame import Frame, Size, Style
from tests.support.journals import (
    flipped,
    install,
    journalled,
    listed_turns,
    played_on,
    resumed,
    state,
)

TESTS = Path(__file__).parents[1]
STORED = {
    "data/version-1.journal": 61,
    "release/stored/quit.journal": 513,
    "release/stored/killed.journal": 907,
    "data/version-2.journal": 907,
    "data/version-3.journal": 389,
}


def shots_in(path):
    return screens.screen_updates(records.read_all(path.read_bytes()))


@pytest.mark.parametrize("sound", [True, False])
@pytest.mark.parametrize("name", STORED)
def test_a_stored_journal_is_played_on_and_resumed_again(home, run, name, sound):
    old, turn = (TESTS / name).read_bytes(), STORED[name]
    path = install(home, old)
    assert listed_turns(run) == [turn]
    before = shots_in(path)
    seat, journal = played_on()
    seat.press("...")
    journal.close(sound=sound)
    assert state(resumed().game) == state(seat.game) and resumed().whole
    assert listed_turns(run) == [turn + 3] and path.read_bytes().startswith(old)
    after = shots_in(path)
    assert after[: len(before)] == before and after[-1].turn == turn + 3


def test_a_damaged_journal_of_version_1_resumes_from_a_later_snapshot(home, run):
    data = (TESTS / "release/stored/killed.journal").read_bytes()
    for at in (3, len(data) // 4, len(data) // 2):
        install(home, flipped(data, at))
        assert resumed().game.view.turn == 907 and listed_turns(run) == [907]


def test_the_numbered_styles_of_version_1_get_their_names():
    step = [[], [0] * 5, 0, [None, [0, 0], [0] * 4, [0, 2, 11 * 8 + 1, 13 * 8 + 7], ""]]
    names = migrations.migrate("step", step, 1)["screen"]["styles"]
    assert names == ["", "dim", "RED bold", "YELLOW bold dim reverse"]


@pytest.mark.parametrize("stand_in", ["", "=", "^"])
def test_a_recording_keeps_backgrounds_and_symbols_for_ascii(stand_in):
    style = Style(Color.RED, dim=True, background=Color.BLUE, ascii_char=stand_in)
    assert screens._style_named(screens._name_of(style)) == style


def test_colours_are_stored_by_name():
    seat, journal = journalled()
    seat.press(".")
    frame = Frame(Size(40, 1))
    for x, color in enumerate(Color):
        frame.write(x, 0, "x", Style(color, reverse=True))
    journal.record_frame(frame)
    journal.close()
    *_, last = play_log.read_all(records.read_all(journal.path.read_bytes()))
    assert last.screen["styles"] == [f"{color.name} reverse" for color in Color]
    assert shots_in(journal.path)[-1].apply(frame).rows == frame.rows


@pytest.fixture(params=["data/version-1.journal", None], ids=["version 1", "the latest"])
def closed(request, home):
    if request.param:
        return install(home, (TESTS / request.param).read_bytes())
    seat, journal = journalled()
    seat.press("...")
    journal.close()
    return journal.path


def add_step(monkeypatch, step):
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, step])


def test_a_new_field_in_the_summary_is_one_step(closed, monkeypatch):
    @dataclass(frozen=True, kw_only=True)
    class Summary(summaries.Summary):
        mood: str

    monkeypatch.setattr(summaries, "Summary", Summary)
    assert summaries.closing(closed) is None
    add_step(monkeypatch, {migrations.SUMMARY: lambda old: {**old, "mood": "grim"}})
    assert summaries.closing(closed).mood == "grim"


@pytest.mark.parametrize("name", ["release/stored/killed.journal", "data/version-2.journal"])
def test_a_new_field_in_a_command_is_one_step(home, monkeypatch, name):
    @dataclass(frozen=True)
    class Move(opal.Move):
        running: bool

    def add_running(old):
        name, fields = old
        return [name, {**fields, "running": False}] if name == "Move" else old

    install(home, (TESTS / name).read_bytes())
    monkeypatch.setattr(restore, "Command", Command | Move)
    assert resumed().game.view.turn < 907
    add_step(monkeypatch, {migrations.COMMAND: add_running})
    assert resumed().game.view.turn == 907


def test_every_kind_of_record_migrates_once(monkeypatch):
    seat, journal = journalled()
    seat.press(".")
    journal.close()
    found = {r.kind: r for r in reversed([*records.unpack(journal.path.read_bytes())])}
    assert set(found) == {"opal-journal", "content", "floor", "snapshot", "summary", "step"}
    before = {kind: records.value_of(record) for kind, record in found.items()}
    add_step(monkeypatch, dict.fromkeys(found, lambda old: ["new", old]))
    assert all(records.value_of(found[kind]) == ["new", before[kind]] for kind in found)


def test_a_new_version_of_the_snapshot_gets_the_whole_game(closed, monkeypatch):
    expected, given = state(resumed().game), []
    step = lambda plain: given.append(plain) or plain  # noqa: E731
    monkeypatch.setattr(save_migrations, "MIGRATIONS", [*save_migrations.MIGRATIONS, step])
    monkeypatch.setattr(snapshot, "VERSION", snapshot.VERSION + 1)
    played_on()[1].close()
    assert state(resumed().game) == expected
    (whole,) = given
    assert len(whole["floors"]) == 1 and whole["content"]["npcs"] and whole["player"]


@pytest.mark.parametrize("newer", ["journal", "snapshot"])
def test_play_by_a_newer_opal_is_refused_and_left_alone(closed, monkeypatch, newer):
    with monkeypatch.context() as later:
        if newer == "journal":
            add_step(later, {})
        else:
            later.setattr(snapshot, "VERSION", snapshot.VERSION + 1)
        played_on()[1].close()
    data = closed.read_bytes()
    with pytest.raises(opal.SaveError, match="newer opal; upgrade"):
        resumed()
    assert closed.read_bytes() == data
