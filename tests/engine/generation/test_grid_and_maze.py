"""LAYOUT GRID, LAYOUT MAZE, SIZE, and the rooms that LIT lights."""

import pytest

from opal.content.problems import DescriptionError
from opal.core.geometry import grid
from opal.core.geometry.grid import Direction
from opal.core.geometry.moves import FOUR_WAY
from opal.core.geometry.pathfinding import components
from opal.engine.generation.layouts.room_grid import PLOTS
from opal.engine.generation.trial_floors import find_floor_errors
from tests.support.scenes import content, entry, floors, vault
from tests.support.sizes import sampled

FOUR_WAYS = entry("GAME", "squares", "MOVES 4")
CELL = vault("+....@....+\n .........", "ALWAYS; DEPTH 1")
HALL = vault("\n".join(["+" + "." * 30 + "+", *[" " + "." * 30] * 8]), "ALWAYS; DEPTH 1")


def pack(fields, *more):
    return content([entry("REGION", "the vale", fields), *more], g="", A="")


def terrains(fields, *more, seeds=12):
    made = pack(fields, *more)
    return [floors(made, seed, 1, npcs=0, objects=0)[0].terrain for seed in range(seeds)]


def count_loops(terrain):
    """Each loop goes round an island of rock."""
    return len(components(terrain.rock)) - 1


def dead_ends(terrain):
    corridors = grid.members(terrain.open & ~terrain.rooms)
    return [cell for cell in corridors if grid.size(FOUR_WAY.around(cell) & terrain.open) == 1]


def wide_places(cells):
    pairs = cells & grid.shifted(cells, Direction.EAST)
    return pairs & grid.shifted(pairs, Direction.SOUTH)


def test_a_grid_has_three_rows_of_three_rectangles_with_up_to_three_missing():
    counts = set()
    for terrain in terrains("LAYOUT GRID", seeds=20):
        rooms = components(terrain.rooms)
        assert all(room == grid.box(*grid.bounds(room)) for room in rooms)
        assert sorted(rooms) == sorted(filter(None, (terrain.rooms & plot for plot in PLOTS)))
        assert all(terrain.open & plot for plot in PLOTS)
        counts.add(len(rooms))
    assert counts == {6, 7, 8, 9}


def test_the_corridors_of_a_grid_are_one_cell_wide_and_each_ends_in_one_doorway():
    for terrain in terrains("LAYOUT GRID; DOORS 100%"):
        corridors = terrain.open & ~terrain.rooms
        assert not wide_places(corridors)
        assert terrain.tiles.named("closed door") == corridors & grid.spread(terrain.rooms)


@pytest.mark.parametrize(("loops", "ends"), [(0, 0), (1, 2), (4, 0)])
def test_a_grid_has_the_loops_and_dead_ends_of_its_region(loops, ends):
    made = terrains(f"LAYOUT GRID; LOOPS {loops}; DEADENDS {ends}")
    assert {count_loops(terrain) for terrain in made} == {loops}
    assert max(len(dead_ends(terrain)) for terrain in made) == ends


def test_the_rooms_of_a_grid_grow_to_cover_its_area():
    small, large = (terrains(f"LAYOUT GRID; AREA {area}") for area in (100, 500))
    assert min(grid.size(terrain.rooms) for terrain in large) >= 500
    assert sum(grid.size(terrain.rooms) for terrain in small) < 400 * len(small)


def test_a_small_vault_takes_the_place_of_a_room_of_a_grid():
    for terrain in terrains("LAYOUT GRID", CELL):
        floor = terrain.vaults[0][1] & terrain.rooms
        assert floor in [terrain.rooms & plot for plot in PLOTS]


def test_a_maze_is_corridors_only_with_its_loops_and_about_its_area():
    for loops, area in ((0, 200), (3, 470)):
        for terrain in terrains(f"LAYOUT MAZE; LOOPS {loops}; AREA {area}", seeds=3):
            assert not terrain.rooms and not wide_places(terrain.open)
            assert count_loops(terrain) == loops and area <= grid.size(terrain.open) < 1.1 * area


def test_single_tiles_go_in_the_dead_ends_of_a_maze():
    for terrain in terrains("LAYOUT MAZE; DOT 5 grate", seeds=3):
        grates = grid.members(terrain.tiles.named("grate"))
        assert len(grates) == 5 and {*grates} <= {*dead_ends(terrain)}


@pytest.mark.parametrize("layout", ["GRID", "MAZE"])
def test_there_is_room_for_stairs_objects_and_two_hundred_npcs(layout):
    for floor in floors(pack(f"LAYOUT {layout}"), 1, 2, npcs=200, objects=30):
        assert (len(floor.npcs), len(floor.piles)) == (200, 30) and floor.terrain.downs


@pytest.mark.parametrize("layout", ["GRID", "MAZE"])
def test_a_floor_is_joined_round_a_large_vault(layout):
    for terrain in terrains(f"LAYOUT {layout}", HALL, seeds=5):
        assert terrain.vaults and len(components(terrain.open, FOUR_WAY)) == 1
    assert not find_floor_errors(pack(f"LAYOUT {layout}", HALL, CELL.replace("the den", "cell")))


@pytest.mark.parametrize("layout", ["ROOMS", "CAVES", "GALLERIES", "HALLS", "GRID", "LAIR"])
def test_lit_100_lights_every_room_and_changes_nothing_else(layout):
    dark, lit = (floors(pack(f"LAYOUT {layout}; LIT {share}%"), 1, 1)[0] for share in (0, 100))
    assert not dark.terrain.lit_rooms and grid.union(lit.terrain.lit_rooms) == lit.terrain.rooms
    assert dark.terrain.hardness == lit.terrain.hardness and [*dark.npc_at] == [*lit.npc_at]


def test_that_share_of_the_rooms_is_lit():
    made = terrains("LAYOUT GRID; LIT 30%", seeds=20)
    rooms = sum(len(components(terrain.rooms)) for terrain in made)
    assert 0.2 < sum(len(terrain.lit_rooms) for terrain in made) / rooms < 0.4


def test_a_door_parts_a_vault_into_rooms_that_are_lit_apart():
    (terrain,) = terrains("LIT 100%", vault("@..=..\n>.. ..", "ALWAYS; DEPTH 1"), seeds=1)
    assert [grid.size(room) for room in terrain.lit_rooms] == [6, 4]


@pytest.mark.parametrize("size", sampled([(9, 7), (3, 3), (8, 8), (40, 11), (78, 3), (78, 19)]))
@pytest.mark.parametrize("layout", ["ROOMS", "CAVES", "GALLERIES", "HALLS", "GRID", "MAZE"])
def test_size_keeps_a_floor_within_so_many_columns_and_rows(layout, size):
    made = pack(f"LAYOUT {layout}; SIZE {size[0]} {size[1]}; DOT 2 rubble", FOUR_WAYS)
    for floor in floors(made, 1, 3):
        terrain = floor.terrain
        _, _, width, height = grid.bounds(terrain.open)
        assert width <= size[0] and height <= size[1] and not terrain.bedrock & grid.INTERIOR
        assert terrain.downs and len(components(terrain.open, FOUR_WAY)) == 1


def test_a_size_with_no_space_for_two_rooms_is_one_room():
    (terrain,) = terrains("SIZE 6 6", seeds=1)
    assert grid.size(terrain.rooms) == 36


def test_a_small_floor_grows_to_hold_the_count_that_is_asked_for():
    made = content([entry("REGION", "cell", "SIZE 6 6")], g="")
    (few,), (many,) = (floors(made, 1, 1, npcs) for npcs in (5, 100))
    assert (len(few.npcs), grid.size(few.terrain.open)) == (5, 36)
    assert len(many.npcs) == 100


def test_a_small_floor_grows_to_hold_a_vault():
    for terrain in terrains("LAYOUT CAVES; SIZE 12 6", CELL, seeds=4):
        assert terrain.vaults and grid.bounds(terrain.open)[2] < 20


@pytest.mark.parametrize("size", ["2 8", "79 8", "8 20", "8", "8x8"])
def test_a_size_that_no_floor_can_have_is_an_error(size):
    with pytest.raises(DescriptionError, match="SIZE"):
        pack(f"SIZE {size}")
