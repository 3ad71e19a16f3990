"""The layouts, tiles and features that a region gives its floors."""

from pathlib import Path

import pytest

import opal
from opal.core.geometry import grid
from opal.core.geometry.pathfinding import components, reachable
from opal.engine.actions import Ascend, Descend
from opal.engine.events import Arrived
from opal.engine.game import new_world
from opal.storage.save import save_file
from tests.support.dungeons import binary_dungeon
from tests.support.scenes import (
    content,
    entry,
    generated,
    go_down,
    of_kind,
    play,
    tile_cells,
    vault,
)

LAYOUTS = ["ROOMS", "CAVES", "GALLERIES", "HALLS"]


def vale(fields, seed=1, depth=1, more=(), **counts):
    made = content([entry("REGION", "the vale", fields), *more], g="", A="")
    return generated(made, seed, depth, **counts)


def laid(game, name):
    return grid.set_of(tile_cells(game, name))


def test_a_floor_has_the_region_of_its_depth():
    regions = [entry("REGION", "top", "DEPTH 1-2"), entry("REGION", "low", "DEPTH 3-9")]
    game = generated(content(regions), 1, 3)
    assert [floor.region for floor in game.world.floors] == ["top", "top", "low"]
    assert game.view.region.name == "low"


def test_where_several_fit_the_seed_draws_one_by_rarity():
    regions = [entry("REGION", "common", "RRTY 10"), entry("REGION", "rare", "RRTY 80")]
    made = content([*regions, vault("@.>", "ALWAYS; DEPTH 1")])
    names = [opal.Game(made, seed).view.region.name for seed in [*range(60)] * 2]
    assert names[:60] == names[60:] and names.count("common") > 2 * names.count("rare") > 0


def test_a_region_is_announced_on_first_arrival_only():
    regions = [entry("REGION", "top", "DEPTH 1-2"), entry("REGION", "low", "DEPTH 3-9")]
    game = opal.Game(content(regions), 1)
    events = [*game.opening]
    for _ in range(2):
        events += go_down(game)
    events += play(game, Ascend(), Descend())
    told = [each.region and each.region.name for each in of_kind(events, Arrived)]
    assert told == ["top", None, "low", None, None]


@pytest.mark.parametrize("layout", [*LAYOUTS, "LAIR"])
def test_every_layout_gives_a_joined_floor_with_stairs(layout):
    for floor in vale(f"LAYOUT {layout}", depth=3).world.floors:
        terrain = floor.terrain
        assert len(components(terrain.open)) == 1 and not terrain.open & grid.EDGE
        assert terrain.downs and not terrain.stairs & ~terrain.standable
        assert not terrain.tiles.cells


def test_one_of_several_layouts_is_drawn():
    games = (vale("LAYOUT HALLS LAIR", seed) for seed in range(8))
    assert {game.world.floor.terrain.secrets.hinted for game in games} == {False, True}


def test_scatter_makes_patches_and_vein_makes_lines():
    for seed in range(3):
        patch = laid(vale("LAYOUT HALLS; SCATTER 1 shallow water", seed), "shallow water")
        line = laid(vale("LAYOUT HALLS; VEIN 1 shallow water", seed), "shallow water")
        assert len(components(patch)) == len(components(line)) == 1
        assert max(grid.bounds(line)[2:]) > max(grid.bounds(patch)[2:]) > 1


def test_a_region_may_scatter_several_tiles():
    game = vale("SCATTER 3 rubble; SCATTER 2 shallow water; SCATTER 0 grate")
    assert laid(game, "rubble") and laid(game, "shallow water")
    assert not laid(game, "grate")


def test_single_tiles_stand_apart_and_clear_of_the_ways_out():
    tub = entry("TILE", "tub", "SYMB u; BLOCKS WALK; ON BUMP: ROLL 30")
    made = content([tub, entry("REGION", "yard", "DOT 8 tub")])
    for seed in range(5):
        terrain = opal.Game(made, seed).world.floor.terrain
        tubs = terrain.tiles.of(made.tile["tub"])
        assert grid.size(tubs) == 8
        assert not grid.adjacent_to(tubs) & (tubs | terrain.open & ~terrain.rooms)


def test_doors_stand_in_that_share_of_the_doorways():
    none, half, every = (
        [laid(vale(f"DOORS {share}%", seed), "closed door") for seed in range(4)]
        for share in (0, 50, 100)
    )
    assert not any(none) and all(not some & ~all_ for some, all_ in zip(half, every, strict=True))
    assert 0.3 < sum(map(grid.size, half)) / sum(map(grid.size, every)) < 0.7


def test_a_door_has_rock_on_both_sides():
    game = vale("DOORS 100%")
    rock, doors = game.world.floor.terrain.rock, tile_cells(game, "closed door")
    assert doors and all(
        any(grid.has(rock, door - step) and grid.has(rock, door + step) for step in (1, grid.WIDTH))
        for door in doors
    )


def test_doors_may_be_of_any_tile():
    game = vale("DOORS 100% rubble")
    assert laid(game, "rubble") == laid(vale("DOORS 100%"), "closed door")
    assert not laid(game, "closed door")


@pytest.mark.parametrize(("asked", "got"), [({}, (3, 4)), ({"npcs": 7, "objects": 0}, (7, 0))])
def test_a_region_gives_the_counts_unless_others_are_asked_for(asked, got):
    for floor in vale("NPCS 3; OBJECTS 4", depth=3, **asked).world.floors:
        assert (len(floor.npcs), len(floor.piles)) == got


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("tile", ["deep water", "shaft", "grate"])
def test_what_is_strewn_cuts_off_no_stairs_and_has_nothing_in_it(layout, tile):
    game = vale(f"LAYOUT {layout}; SCATTER 12 {tile}; VEIN 4 {tile}", tile, depth=2, npcs=30)
    floor = game.world.floor
    way = reachable(grid.only(game.view.cell), floor.terrain.open & ~laid(game, tile))
    things = floor.terrain.stairs | grid.set_of([*floor.piles, *floor.npc_at])
    assert laid(game, tile) and not things & ~way


def test_no_shaft_is_strewn_on_the_bottom_floor():
    game = vale("SCATTER 5 shaft", depth=2, more=[entry("GAME", "brief", "FLOORS 2")])
    assert [bool(floor.terrain.tiles.cells) for floor in game.world.floors] == [True, False]


def test_the_player_does_not_start_beside_a_strewn_tile_that_hurts_those_near_it():
    vent = entry("TILE", "vent", "SYMB v; ON TURN: NEARBY DAMAGE 9")
    for seed in range(3):
        game = vale("SCATTER 15 vent", seed, more=[vent], npcs=0)
        assert not of_kind(game.play(opal.Rest()), opal.Harmed)


def test_the_terrain_of_a_2019_dungeon_gets_no_tiles_or_vaults():
    Path("old").write_bytes(binary_dungeon())
    old = save_file.read(Path("old"))
    fields = "SCATTER 9 rubble; VEIN 2 shallow water; DOORS 100%; VAULTS 1"
    made = content([entry("REGION", "the vale", fields), vault("..+", "ALWAYS; DEPTH 1")])
    terrain = new_world(made, 1, terrains=old.terrains, start=old.start).floor.terrain
    assert not terrain.tiles.cells and not terrain.vaults
