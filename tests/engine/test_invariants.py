import pytest

import opal
from opal.content.templates import ObjectType
from opal.engine.events import Handled, Handling, Refused
from opal.storage import snapshot
from opal.storage.audit import all_items, audit
from tests.support.monkey import monkey_command


def tough_game(bundled, seed):
    game = opal.Game(bundled, seed, npcs=12, objects=60)
    game.world.player.base_hp = 1500
    return game


@pytest.mark.parametrize("seed", range(6))
def test_no_object_is_duplicated_or_lost(bundled, seed):
    game = tough_game(bundled, seed)
    world = game.world
    for step in range(700):
        before, known = {item.id: item for item in all_items(world)}, world.last_id
        fog, world.fog = world.fog, False  # So that what NPCs do out of sight is told too.
        events = game.play(monkey_command(game.view, f"{seed} {step}"))
        world.fog = fog
        after = [item.id for item in all_items(world)]
        assert len(after) == len(set(after))
        assert all(id in before for id in after if id <= known)
        explained = {
            item.id
            for event in events
            if isinstance(event, Handled)
            for item in event.stack
            if event.handling in (Handling.DESTROYED, Handling.USED) or item.type is ObjectType.GOLD
        }
        gone = [before[id] for id in before.keys() - set(after) - explained]
        assert all(item.type is ObjectType.AMMUNITION and item.attribute == 1 for item in gone)
        if step % 20 == 0:
            audit(world)
    assert len(world.floors) > 1


@pytest.mark.parametrize("seed", range(3))
def test_a_refused_command_changes_nothing(bundled, seed):
    game = tough_game(bundled, seed)
    refusals = 0
    for step in range(150):
        before = snapshot.to_plain(game.world)
        events = game.play(monkey_command(game.view, f"{seed} {step}"))
        if events and isinstance(events[0], Refused):
            refusals += 1
            assert snapshot.to_plain(game.world) == before
    assert refusals > 10


@pytest.mark.parametrize("seed", range(4))
def test_saving_and_loading_at_any_turn_equals_playing_straight_through(bundled, seed, tmp_path):
    straight, broken = tough_game(bundled, seed), tough_game(bundled, seed)
    for step in range(400):
        if step % 13 == seed:
            opal.save(broken, tmp_path / "save")
            broken = opal.load(tmp_path / "save")
        command = monkey_command(straight.view, f"{seed} {step}")
        assert broken.play(command) == straight.play(command)
        assert broken.view == straight.view
    assert snapshot.to_plain(broken.world) == snapshot.to_plain(straight.world)
