"""Generated floors: their shape, their counts and their stairs, and what a seed fixes."""

import hashlib
import json
import os
import subprocess
import sys
from collections import Counter

import pytest

import opal
from opal.core.geometry import grid
from opal.core.geometry.moves import FOUR_WAY
from opal.core.geometry.pathfinding import reachable
from opal.engine.actions import Ascend, Descend, Teleport
from opal.engine.autopilot.routes import StopReason
from opal.engine.events import Arrived, Reason, Refused, Shortfall
from opal.engine.game import Game
from opal.engine.generation.floors import add_floor
from opal.storage.validation.world import validate_world
from tests.support.scenes import (
    EAST,
    at,
    content,
    floors,
    npc,
    of_kind,
    picture,
    play,
    scene,
    wait,
    walk,
)
from tests.support.sizes import sampled


def names(floor):
    return [each.template.name for each in floor.npcs.values()]


def object_names(floor):
    return [item.template.name for pile in floor.piles.values() for item in pile]


@pytest.fixture(scope="module", params=["mine", "classic"])
def pack(request, bundled):
    return bundled if request.param == "mine" else opal.load_content(pack=request.param)


@pytest.mark.parametrize("seed", range(4))
def test_every_floor_is_connected_walled_and_populated_exactly(pack, seed):
    npcs, objects = [(0, 0), (1, 200), (10, 12), (200, 1)][seed]
    made = floors(pack, seed, 10, npcs, objects)
    for depth, floor in enumerate(made, 1):
        terrain = floor.terrain
        vaults = grid.union(cells for _, cells in terrain.vaults)
        wares = [i for pile in floor.piles.values() for i in pile if i.type != "KEY"]
        assert reachable(grid.only(terrain.ups[0]), terrain.open) == terrain.open
        assert grid.cells_where(terrain.hardness, range(255, 256)) & ~vaults == grid.EDGE
        assert 1 <= len(terrain.ups) <= 3
        assert len(terrain.downs) in ((0,) if depth == 10 else (1, 2, 3))
        assert depth == 1 or len(terrain.ups) == len(made[depth - 2].terrain.downs)
        assert (len(floor.npcs), len(wares)) == (npcs, objects)
        assert all(grid.distance(cell, up) > 4 for cell in floor.npc_at for up in terrain.ups)
        assert not grid.set_of([*floor.npc_at, *floor.piles]) & ~terrain.standable
        assert all(depth in each.template.depth for each in floor.npcs.values())


def test_floors_have_loops():
    """Rock that a loop encloses is cut off from the border."""
    terrains = [floor.terrain for floor in floors(content(), "loops", 12)]
    for terrain in terrains:
        outer = reachable(grid.EDGE & ~grid.box(0, 0, 80, 1) | 1, terrain.rock, FOUR_WAY)
        assert grid.size(terrain.rock & ~outer) > 10


def test_terrain_and_objects_ignore_an_npc_count_that_leaves_room_for_the_vaults(bundled):
    few, many = (floors(bundled, "moss", 3, npcs)[-1] for npcs in (8, 50))
    assert few.terrain == many.terrain
    assert (few.piles.keys(), object_names(few)) == (many.piles.keys(), object_names(many))


def test_a_floor_does_not_depend_on_earlier_play():
    def second_floor(turns):
        game = Game(content(g="ABIL ERRATIC TUNNEL; DAM 0; SPEED 1d20", A=""), 7)
        wait(game, turns)
        add_floor(game.world)
        return game.world.floors[1]

    assert second_floor(0) == second_floor(40)


def test_rarity_100_appears_and_weights_are_101_minus_rarity():
    entries = content(a="RRTY 1", b="RRTY 51", c="RRTY 100")
    counts = Counter(name for floor in floors(entries, 1, 15, 200) for name in names(floor))
    assert counts["a"] / counts["b"] == pytest.approx(2, rel=0.12)
    assert 5 < counts["c"] < 45


def test_uniques_appear_once_and_then_the_count_falls_short():
    entries = content(a="ABIL UNIQ", b="ABIL BOSS", A="ART TRUE")
    game = Game(entries, 1, 5, 5)
    assert of_kind(game.opening, Shortfall) == [Shortfall(False, 5, 1), Shortfall(True, 5, 2)]
    made = floors(entries, 1, 3, 5, 5)
    assert [sorted(names(each) + object_names(each)) for each in made] == [["A", "a", "b"], [], []]


@pytest.mark.parametrize(("depth", "last"), [("", 10), ("DEPTH 2-4", 4), ("DEPTH 12-", 12)])
def test_a_boss_stands_on_its_last_floor_which_has_no_way_down(depth, last):
    made = floors(content(a="RRTY 1", b=f"ABIL BOSS; RRTY 100; {depth}"), 3, last, npcs=1)
    assert [names(floor) for floor in made] == [["a"]] * (last - 1) + [["b"]]
    assert [bool(floor.terrain.downs) for floor in made] == [True] * (last - 1) + [False]


def test_without_a_boss_the_deepest_entries_go_on():
    deep = floors(content(a="DEPTH 1", b="DEPTH 2-3"), 1, 12, npcs=3)[-1]
    assert names(deep) == ["b"] * 3 and deep.terrain.downs


def test_stairs_are_paired_and_floors_are_kept_as_left(bundled):
    game = Game(bundled, "stairs", npcs=0)
    for stair in game.world.floor.terrain.downs:
        game.play(Teleport(stair))
        before = picture(game)
        arrived = game.play(Descend())[0]
        assert isinstance(arrived, Arrived) and arrived.depth == 2
        if game.view.choices:
            game.play(opal.Choose(0))
        game.play(Ascend())
        assert picture(game) == before


def test_there_is_no_way_out_of_floor_1():
    assert play(scene("@<"), EAST, Ascend()) == [Refused(Reason.NO_WAY_OUT)]


def test_adjacent_npcs_follow_if_awake_and_time_stands_still_above():
    game = scene("@>a....c\n.b", a="SPEED 1", b="SPEED 1")
    game.world.npc_count = 0
    npc(game, "b").dormant = True
    play(game, EAST, Descend())
    wait(game, 9)
    assert names(game.world.floor) == ["a"]
    assert sorted(game.world.floors[0].npc_at) == [at(6), at(1, 1)]
    validate_world(game.world)


@pytest.mark.parametrize("seeds", sampled([range(1), range(1, 50)]))
def test_explore_sees_every_cell_of_empty_floors(seeds):
    for seed in seeds:
        game = Game(content(), seed)
        for _ in range(10):
            assert walk(game) is StopReason.EXPLORED
            assert game.view.open == game.world.floor.terrain.open
            play(game, Teleport(grid.first(game.view.downs)), Descend())


# Seeds are promises between players. A change here must be meant, and said in the commit.
CATALOGUE = {
    ("classic", "0"): "a93f95f1b00c",
    ("classic", "two words"): "48f274486fdd",
    ("mine", "moss"): "7b4a6532efb3",
    ("classic", "42"): "8b70695ebb70",
    ("classic", "moss"): "0e7a1da3b743",
    ("mine", "0"): "84aff8a579c1",
}
FIRST_KEYS = ("seed", "floor", "terrain", "player", "npcs", "objects")


@pytest.mark.parametrize("case", sampled(CATALOGUE, 3), ids=" ".join)
def test_the_catalogue_of_seeds(run, cached, case):
    name, seed = case
    maps = ""
    for depth in (1, 5, 10):
        floor = json.loads(run("map", "--pack", name, "-z", seed, "--floor", depth, "--json")[1])
        keys = FIRST_KEYS if name == "classic" else (*FIRST_KEYS, "region", "tiles", "vaults")
        maps += json.dumps({key: floor[key] for key in keys}, indent=2) + "\n"
    assert hashlib.sha256(maps.encode()).hexdigest()[:12] == CATALOGUE[name, seed]


def test_the_game_is_the_same_under_any_hash_seed(tmp_path, bundled):
    script = (
        "import opal\n"
        "game, bot = opal.Game(opal.load_content(), 'moss'), opal.Bot()\n"
        "while game.view.turn < 400: game.play(bot(game.view))\n"
        "opal.save(game, 'there')"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "12345"}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
    game, bot = opal.Game(bundled, "moss"), opal.Bot()
    while game.view.turn < 400:
        game.play(bot(game.view))
    opal.save(game, "here")
    assert game.view.depth > 1
    assert (tmp_path / "here").read_bytes() == (tmp_path / "there").read_bytes()
