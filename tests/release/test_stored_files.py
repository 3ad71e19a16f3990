"""The first release's saves and journals open at the right turn, and play on as they did.

Each file was written by the real program, while it was given the commands of one golden game.
"""

import json
import shutil
from pathlib import Path

import pytest

import opal
from opal.storage.journal import resume
from tests.release.golden import HERE, Golden

GAME = "bot-4"
# Commands played, and then the turn, floor and score.
JOURNALS = {"quit": (530, 513, 2, 189), "killed": (950, 907, 4, 792)}


@pytest.fixture(params=JOURNALS)
def journal(request, home):
    (home / "games").mkdir(parents=True)
    shutil.copy(HERE / "stored" / f"{request.param}.journal", home / "games" / "1.journal")
    return JOURNALS[request.param]


def test_a_save_from_deep_in_a_run():
    game = opal.load(HERE / "stored" / "deep.dungeon")
    assert (game.view.turn, game.view.depth) == (1737, 7)
    assert Golden.read(GAME).check(game, start=1800)[-1] == game.outcome


def test_a_journal_resumes(journal):
    played, turn, *_ = journal
    opened = resume.resume_game(None)
    opened.file.close()
    assert opened.game.view.turn == turn
    assert Golden.read(GAME).check(opened.game, start=played)[-1] == opened.game.outcome


def test_a_journal_is_listed_and_replays_to_its_last_turn(run, journal):
    _, turn, floor, score = journal
    (listed,) = json.loads(run("games", "--json")[1])["unfinished"]
    assert (listed["turn"], listed["floor"], listed["score"]) == (turn, floor, score)
    assert run("replay", "--cast", "cast")[0] == 0
    assert "Welcome to opal" in Path("cast").read_text()
    assert len(Path("cast").read_text().splitlines()) > turn
