"""Two games write one file at once. Each is paused just before its write."""

import contextlib
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import opal
from opal.hunt.server.host_key import host_key
from opal.storage import files
from opal.wumpus.grid_tally import add_to_tally, read_tally


@pytest.fixture
def together(monkeypatch):
    meeting, commit = threading.Barrier(2), files.commit

    def held_up(staged, path):
        with contextlib.suppress(threading.BrokenBarrierError):
            time.sleep(0.1 * meeting.wait(0.3))
        commit(staged, path)

    monkeypatch.setattr(files, "commit", held_up)
    with ThreadPoolExecutor(2) as threads:
        yield lambda work, *arguments: [*threads.map(work, arguments)]


def test_both_saves_are_kept(together, home):
    games = (opal.Game(opal.Content(), seed) for seed in "ab")
    together(lambda game: opal.save(game, home / "dungeon"), *games)
    assert sorted(opal.load(path).seed for path in home.iterdir()) == ["a", "b"]


def test_both_rounds_count(together):
    together(add_to_tally, "You", "Pits")
    assert read_tally() == {"You": 1, "Wumpus": 0, "Pits": 1}


def test_both_servers_get_the_one_host_key(together):
    assert len({*together(lambda _: host_key().get_fingerprint(), 1, 2)}) == 1
