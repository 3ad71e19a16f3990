"""Random play loses no object, a refusal changes nothing, and any turn can be saved."""

import msgpack
import pytest
from hypothesis import strategies as st

import opal
from opal.content.model.vocabulary import ObjectType
from opal.engine.actions import Teleport
from opal.engine.effects.item_effects import throw_effect
from opal.engine.events import Handled, Handling, Refused
from opal.engine.game import new_world
from opal.storage.save import save_file, snapshot
from opal.storage.validation.world import all_items, validate_world
from tests.release.golden import frozen_pack
from tests.support.journals import reloaded, state
from tests.support.monkey import monkey_command
from tests.support.scenes import content, content_of, npc_entry
from tests.support.sizes import for_any, sampled
from tests.support.strategies import npc_files, object_files

BOSSES = st.builds(
    "ABIL BOSS {}; DEPTH {}".format, st.sampled_from(["", "LAIR"]), st.integers(1, 4)
)
COUNTS = st.sampled_from([None, 0, 1, 60])

USED_UP = Handling.DESTROYED, Handling.USED, Handling.UNLOCKED


@pytest.fixture(params=sampled(["mine", "barrow"]))
def pack(request, bundled):
    """The default pack, or one that has counters, secrets and choices."""
    return bundled if request.param == "mine" else frozen_pack(request.param)


def tough_game(pack, seed):
    game = opal.Game(pack, seed, npcs=12, objects=60)
    game.world.player.base_hp = 1500
    return game


def restored(game):
    """Returns a game as it comes back from a snapshot, with the content that it has already."""
    plain = msgpack.unpackb(msgpack.packb(state(game)))
    return opal.Game.of(snapshot.from_plain(plain, snapshot.VERSION, game.world.content))


@pytest.mark.parametrize("seed", sampled(range(6)))
def test_no_object_is_duplicated_or_lost(pack, seed):
    game = tough_game(pack, seed)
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
            part.id
            for event in events
            if isinstance(event, Handled)
            for item in event.stack
            for part in (item, *item.gems)
            if event.handling in USED_UP
            or item.type is ObjectType.GOLD
            or (event.handling is Handling.THROWN and throw_effect(pack, item.template).steps)
        }
        gone = [before[id] for id in before.keys() - set(after) - explained]
        assert all(item.type is ObjectType.AMMUNITION and item.attribute == 1 for item in gone)
        if step % 20 == 0:
            validate_world(world)
    assert len(world.floors) > 1


@pytest.mark.parametrize("seed", sampled(range(3)))
def test_a_refused_command_changes_nothing(pack, seed):
    game = tough_game(pack, seed)
    refusals = 0
    for step in range(150):
        before = state(game)
        events = game.play(monkey_command(game.view, f"{seed} {step}"))
        if events and isinstance(events[0], Refused):
            refusals += 1
            assert state(game) == before
    assert refusals > 10


@pytest.mark.parametrize("seed", sampled(range(4)))
def test_saving_and_loading_at_any_turn_equals_playing_straight_through(pack, seed):
    """The content is most of a save and never changes, so only the first save is a whole file."""
    broken = reloaded(tough_game(pack, seed))
    stored = broken.view.content  # Both games share it, which spares comparing it in each view.
    assert stored == pack
    straight = tough_game(stored, seed)
    for step in range(400 if seed else 160):
        if step % 13 == seed:
            broken = restored(broken)
        command = monkey_command(straight.view, f"{seed} {step}")
        assert broken.play(command) == straight.play(command)
        assert broken.view == straight.view
    assert state(broken) == state(straight)


def next_adventure(game, entries, seed, npcs=None):
    dungeon = save_file.terrain_of(game)
    return opal.Game.of(new_world(entries, seed, npcs, None, dungeon.terrains, dungeon.start))


def dive(game, steps=0):
    """Goes down a few floors, playing at random on each, and checks that each can be saved."""
    game.world.player.base_hp = 10**17
    for _ in range(4):
        for step in range(steps):
            game.play(monkey_command(game.view, f"{game.seed} {step}"))
        restored(game)
        for stair in game.world.floor.terrain.downs:
            game.play(Teleport(stair))
        game.play(opal.Descend())
    return game


@pytest.mark.parametrize("seeds", sampled([range(10), range(10, 25)]))
def test_a_lair_that_was_the_bottom_gets_stairs_on_safe_ground(seeds):
    shallow, deep = content(w="ABIL LAIR BOSS; DEPTH 2"), content(b="ABIL BOSS; DEPTH 3")
    for seed in seeds:
        game = dive(next_adventure(dive(opal.Game(shallow, seed, 1, 0)), deep, seed, npcs=0))
        terrain = game.world.floors[1].terrain
        assert terrain.secrets.cave_at(*terrain.downs) in terrain.secrets.safe_tour()


@for_any(
    st.lists(st.tuples(npc_files, object_files, BOSSES, COUNTS), min_size=2, max_size=3),
    few=3,
    many=12,
)
def test_whatever_can_be_played_can_be_saved(adventures):
    game = None
    for seed, (npcs, objects, boss, count) in enumerate(adventures):
        texts = (npcs + "\n" + npc_entry("b", boss), objects)
        entries = content_of(*texts)
        game = next_adventure(game, entries, seed, count) if game else opal.Game(entries, 0, count)
        assert reloaded(dive(game, steps=8)).view == game.view
