"""The short cut through idle turns changes nothing in a game."""

from unittest import mock

import pytest

import opal
from opal.engine import turn_loop
from opal.storage.save import snapshot
from tests.support.packs import game_of, packs
from tests.support.sizes import for_any
from tests.support.wandering import toughened, wandered


def check_same_without_it(game, steps):
    slow = game.fork()
    views = [each.view for each in wandered(game, steps)]
    with mock.patch.object(turn_loop, "skip_idlers", lambda _, actor_id: (actor_id, False)):
        assert [each.view for each in wandered(slow, steps)] == views
    for floor in (*slow.world.floors, *game.world.floors):
        floor.scheduler.heap.sort()  # The same turns may lie differently in a heap.
    assert snapshot.to_plain(slow.world) == snapshot.to_plain(game.world)


@pytest.mark.parametrize("pack", ["mine", "classic", "thaw"])
def test_a_bundled_game_is_the_same_without_it(pack):
    game = opal.Game(opal.load_content(pack=pack), "moss", npcs=25)
    check_same_without_it(toughened(game), 600)


@for_any(packs, few=5, many=15)
def test_any_game_is_the_same_without_it(text):
    check_same_without_it(game_of(text), 60)
