"""A journal's size, and the work of writing it, follow the play and not the depth reached."""

import pytest

import opal
from opal.engine.actions import Teleport
from opal.storage.journal import writer
from opal.storage.save import snapshot
from tests.support.journals import journalled, played_on, resumed, state
from tests.support.scenes import content


@pytest.fixture
def dive(monkeypatch):
    """A game without a boss, in which every third floor brings a snapshot."""
    monkeypatch.setattr(writer, "CHECKPOINT_INTERVAL", 6)
    game = opal.Game(content(g="DAM 0; ABIL ERRATIC TUNNEL", A=""), "deep", npcs=2, objects=2)
    return journalled(game)


def go_to(seat, depth):
    world = seat.game.world
    while world.depth != depth:
        down, terrain = depth > world.depth, world.floor.terrain
        stair = (terrain.downs if down else terrain.ups)[0]
        if stair in world.floor.npc_at:
            seat.session.play(opal.Rest())
        elif seat.session.play(Teleport(stair)):
            seat.session.play(opal.Descend() if down else opal.Ascend())
        seat.session.frame(seat.size)


def test_size_is_in_proportion_to_play(dive):
    seat, journal = dive
    go_to(seat, 8)
    shallow = journal.path.stat().st_size
    go_to(seat, 24)
    journal.close()
    deep = journal.path.stat().st_size
    assert deep < 3.3 * shallow
    played_on()[1].close()
    assert journal.path.stat().st_size - deep < 7000  # Two snapshots, and no floor.


def test_a_snapshot_encodes_only_the_floors_nearby(dive, monkeypatch):
    seat, journal = dive
    encoded, to_plain = [], snapshot.to_plain
    monkeypatch.setattr(
        snapshot, "to_plain", lambda w: encoded.append(len(w.floors)) or to_plain(w)
    )
    go_to(seat, 25)
    journal.close(sound=False)
    assert len(encoded) > 5 and max(encoded) <= 6


def test_floors_that_are_visited_again_are_stored_again(dive):
    seat, journal = dive
    for depth in (12, 2, 9):
        go_to(seat, depth)
    journal.close(sound=False)
    assert state(resumed().game) == state(seat.game)
    seat, journal = played_on()
    for depth in (1, 14):
        go_to(seat, depth)
    journal.close(sound=False)
    assert state(resumed().game) == state(seat.game) and resumed().whole
