"""A fork starts as the same game, and playing one never changes the other."""

import copy
import dataclasses
import random
from collections import deque
from enum import Enum

import numpy
import pytest

import opal
from opal.core.rng import Rng
from opal.engine.model.stats import Stats
from tests.release.golden import Golden
from tests.support.journals import reloaded, state
from tests.support.monkey import monkey_command
from tests.support.packs import game_of, packs
from tests.support.scenes import EAST, at, go_down, npc, scene, wait
from tests.support.sizes import for_any, sampled
from tests.support.wandering import toughened, wandered


def played(game, seed, steps):
    """The monkey climbs and teleports too, so it comes back to floors that were shared."""
    return [game.play(monkey_command(game.view, f"{seed} {step}")) for step in range(steps)]


def check_independent(game, seed, steps):
    """Deep copies, which share nothing that can change, show what each should have come to."""
    forks = [game, game.fork(), game.fork().fork()]
    controls = [copy.deepcopy(game) for _ in forks]
    for way, (fork, control) in enumerate(zip(forks, controls, strict=True)):
        assert state(fork) == state(control)
        assert played(fork, (seed, way), steps) == played(control, (seed, way), steps)
    assert [*map(state, forks)] == [*map(state, controls)]


@pytest.fixture(scope="module")
def deep(bundled):
    game = toughened(opal.Game(bundled, "moss", character="powder monkey"))
    next(each for each in wandered(game, 3000) if each.view.depth == 4)
    return game


@pytest.mark.parametrize("seed", sampled(range(6)))
def test_forks_of_the_mine_never_affect_each_other(deep, seed):
    check_independent(copy.deepcopy(deep), seed, 150)


@pytest.fixture(scope="module")
def barrow():
    """A game with counters, looks and hidden things, on its second floor."""
    golden = Golden.read("barrow-delver")
    game, moves = golden.new_game(), iter(golden.moves)
    while game.view.depth == 1:
        game.play(next(moves)[0])
    return game


@pytest.mark.parametrize("seed", sampled(range(3), quick=0))
def test_forks_of_a_game_with_secrets_never_affect_each_other(barrow, seed):
    check_independent(copy.deepcopy(barrow), seed, 150)


@for_any(packs, few=3, many=12)
def test_forks_of_any_pack_never_affect_each_other(text):
    game = game_of(text)
    played(game, "before", 30)
    check_independent(game, len(text), 40)


def test_a_fork_with_no_seed_plays_on_as_the_original_does(deep):
    game = copy.deepcopy(deep)
    fork = game.fork()
    assert played(fork, 1, 300) == played(game, 1, 300) and state(fork) == state(game)


def blows(game):
    return [event.damage for event in wait(game, 8)]


def test_a_seed_gives_a_fork_dice_of_its_own_and_changes_nothing_else():
    game = scene("@g", g="DAM 1d10")
    forks = [game.fork(seed) for seed in (1, "1", numpy.int64(1), 2, game.seed)]
    assert all(fork.view == game.view and fork.seed == game.seed for fork in forks)
    one, text, foreign, *others = map(blows, forks)
    assert one == text == foreign
    assert len({tuple(each) for each in (one, *others, blows(game))}) == 4


def test_a_seed_is_a_string_or_an_integer():
    with pytest.raises(TypeError, match="seed must be"):
        scene().fork(1.5)


def test_one_who_waits_to_land_from_a_shared_floor_lands_in_each_fork():
    game = scene("@> g")
    top, faller = game.world.floor, npc(game, "g")
    top.remove(faller)
    for _ in range(2):
        go_down(game)
    top.fallen.append(faller)
    for each in (game.fork(), game):
        each.play(opal.Ascend())
        assert faller.id in each.world.floor.npcs


def mutable_parts(value, found):
    """Gathers, by id, all that can be changed in place."""
    is_record = dataclasses.is_dataclass(value)
    if (is_record and value.__dataclass_params__.frozen) or isinstance(value, Enum | Stats):
        return found
    if is_record or isinstance(value, list | dict | set | deque | bytearray | Rng | random.Random):
        found[id(value)] = value
    if is_record and not getattr(value, "shared", False):
        names = getattr(value, "__dict__", None) or value.__slots__
        parts = [getattr(value, name) for name in names]
    else:
        parts = value.values() if isinstance(value, dict) else value
    for part in parts if isinstance(parts, list | deque | type({}.values())) else ():
        mutable_parts(part, found)
    return found


@pytest.mark.parametrize("original", ["deep", "barrow"])
def test_a_fork_shares_only_other_floors_and_what_is_never_changed_in_place(request, original):
    """This fails when a field is added to the world, and `copy` isn't told of it."""
    game = copy.deepcopy(request.getfixturevalue(original))
    fork, floor, terrain = game.fork(), game.world.floor, game.world.floor.terrain
    own, forked = mutable_parts(game.world, {}), mutable_parts(fork.world, {})
    allowed = [*game.world.floors[:-1], floor.memory.tiles, terrain.event_cells, terrain.active]
    assert own.keys() & forked.keys() == {*map(id, allowed)}


def test_a_fork_is_saved_and_loaded_like_any_game(deep):
    fork = deep.fork("other dice")
    assert state(reloaded(fork)) == state(fork)


def test_a_shallow_copy_plays_on_apart():
    game = scene("@...")
    twin = copy.copy(game)
    twin.play(EAST)
    game.play(opal.Rest())
    assert (game.view.cell, game.view.turn) == (at(0), 1)
    assert (twin.view.cell, twin.view.turn) == (at(1), 1)
