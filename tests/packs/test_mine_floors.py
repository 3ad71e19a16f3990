"""Every floor of the mine can be finished, by a search that is not the generator's own."""

from collections import Counter
from dataclasses import replace

import pytest

import opal
from opal.engine.generation.floors import add_floor
from tests.support.scenes import at, entry, scene
from tests.support.search import faults_of, out_of_reach

FLOORS = 10  # Of each game.
TILES = {
    "+": "closed door",
    "L": "locked door",
    "=": "deep water",
    "~": "shallow water",
    "0": "shaft",
    "%": "grate",
    ":": "rubble",
    "^": "fire",
    "!": "hatch",
    "_": "thin ice",
}
MORE = (
    entry("TILE", "hatch", "SYMB !; BLOCKS WALK; NEEDS P; ON BUMP: BECOME NOTHING"),
    entry("TILE", "thin ice", "SYMB _; ON ENTER: BECOME deep water"),
    entry("TILE", "locked door", "SYMB L; BLOCKS WALK; NEEDS K; ON BUMP: BECOME open door"),
)


def drawn_floor(drawing):
    return scene(drawing, tiles=TILES, more=MORE, K="TYPE KEY", P="", b="ABIL BOSS").world


def lost(world, **how):
    """What can't be reached, with no word of where it is."""
    faults = out_of_reach(world.content, world.floor, [world.player.cell], **how)
    return sorted(fault.partition(" at ")[0] for fault in faults)


@pytest.mark.parametrize(
    ("drawing", "missed"),
    [
        ("@. .>", ["stairs"]),
        ("<=@.>", ["stairs"]),
        ("@.0.>", ["stairs"]),
        ("@._.>", ["stairs"]),
        ("@.>%b", ["b"]),
        ("@.L.>", ["stairs"]),
        ("@>.LK", ["K"]),  # Behind its own door.
        ("L@>=K", ["K"]),
        ("@KL.L>", ["stairs"]),  # A key is used up.
        (".L@KL>", ["stairs"]),  # The lock that is not in the way may get the key.
        (".L@KLKL>", ["stairs"]),
        (".L@>KLK", ["K"]),
        ("@>!P", ["P"]),
    ],
)
def test_the_search_finds_what_a_bad_floor_cuts_off(drawing, missed):
    assert lost(drawn_floor(drawing)) == missed


@pytest.mark.parametrize(
    "drawing",
    ["@+~:^>b", "@=.\n .=>", "@KLKL>", "KL@KLK>", "@P!.!>", "@>=K", "@>L.", ".L@KKL>"],
)
def test_the_search_passes_a_good_floor(drawing):
    assert lost(drawn_floor(drawing)) == []


def test_the_search_counts_no_key_that_must_be_bought():
    world = drawn_floor("@KL>")
    assert lost(world) == []
    world.floor.piles[at(1)] = tuple(replace(key, sale=True) for key in world.floor.piles[at(1)])
    assert lost(world) == ["stairs"]


def test_the_search_tries_each_arrival():
    world = drawn_floor("@KL>")
    assert out_of_reach(world.content, world.floor, [at(0), at(3)]) == {"K at (11, 5)"}


def test_the_search_may_wade_but_never_over_a_shaft():
    assert lost(drawn_floor("@==>0.b"), wading=True) == ["b"]


def survey(content, seeds):
    """Checks the floors of some games, and counts what they held."""
    met = Counter()
    for seed in seeds:
        counts = {"npcs": 10, "objects": 12} if seed % 2 else {}
        world = opal.Game(content, seed, **counts).world
        for depth in range(1, FLOORS + 1):
            if depth > 1:
                add_floor(world)
            floor, where = world.floors[depth - 1], f"seed {seed}, floor {depth}"
            assert faults_of(world, depth) == set(), where
            assert floor.terrain.downs or depth == content.bottom, where
            needed = {tile.needs.casefold() for tile in floor.terrain.tiles.cells} - {""}
            items = [item for pile in floor.piles.values() for item in pile]
            others = [each for each in items if each.template.name.casefold() not in needed]
            if counts:
                assert (len(floor.npcs), len(others)) == (10, 12), where
            boss = any(npc.template.boss for npc in floor.npcs.values())
            met.update(floors=1, locked=bool(needed), bosses=boss, vaults=len(floor.terrain.vaults))
        vaults = [name for floor in world.floors for name, _ in floor.terrain.vaults]
        assert len(vaults) == len({*vaults}), f"seed {seed}"
    return met


def test_floors_of_the_mine_can_be_finished_with_exact_counts_and_no_vault_twice(bundled):
    met = survey(bundled, range(4))
    assert met["floors"] == 40 and met["locked"] and met["bosses"] and met["vaults"] > 10


@pytest.mark.long
@pytest.mark.parametrize("first", range(100, 500, 100))
def test_four_thousand_floors_of_the_mine_can_be_finished(bundled, first):
    met = survey(bundled, range(first, first + 100))
    assert met["floors"] == 1000 and met["locked"] > 20 and met["bosses"] >= 100
