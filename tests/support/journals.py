"""Games that are played with a journal, and resumed from it."""

import json

import opal
from opal.storage.journal import resume
from opal.storage.journal.writer import Journal
from opal.storage.save import snapshot
from tests.support.scenes import scene
from tests.support.sessions import Seat


def journalled(game=None, opened=None):
    game = game or scene("@...\n...g", g="ABIL ERRATIC; DAM 0+1d2")
    journal = Journal(game, opened)
    return Seat(game, journal=journal), journal


def resumed(id=None):
    opened = resume.resume_game(id)
    opened.file.close()
    return opened


def played_on(id=None):
    opened = resume.resume_game(id)
    return journalled(opened.game, opened)


def state(game):
    return snapshot.to_plain(game.world)


def listed_turns(run):
    return [game["turn"] for game in json.loads(run("games", "--json")[1])["unfinished"]]


def install(home, data, id=1):
    path = home / "games" / f"{id}.journal"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def overwrite(path, data):
    """Does what `write_bytes` does, without first emptying the file, which waits for the disk."""
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :]


def reloaded(game):
    opal.save(game, "save")
    return opal.load("save")
