"""A floor can be finished with four-way moves, with no hidden door, and with no way back up."""

import pytest

from opal.core.geometry import grid
from opal.core.geometry.moves import FOUR_WAY
from opal.core.geometry.pathfinding import components, reachable
from opal.engine.game import new_world
from opal.engine.generation.trial_floors import find_floor_errors
from opal.engine.model.map.terrain import BORDER, TerrainMap
from opal.engine.tiles.classify import classify_cells
from tests.support.scenes import DOOR_KEY, at, content, entry, floors, vault
from tests.support.sizes import sampled

LAYOUTS = ["ROOMS", "CAVES", "GALLERIES", "HALLS", "GRID", "MAZE", "LAIR"]
FOUR_WAYS = entry("GAME", "squares", "MOVES 4")
PANEL = entry("TILE", "panel", "SYMB s; HIDDEN; BLOCKS WALK SIGHT; ON BUMP: BECOME open door")
SNARE = entry("TILE", "snare", "SYMB t; HIDDEN; ON ENTER: DAMAGE 5")
CLOSET = vault("XXXXX\n+.=.X\nXXXXX", "ALWAYS; DEPTH 2")


def region(fields):
    return entry("REGION", "the vale", fields)


def laid(terrain, name):
    """The cells of a tile, hidden or not."""
    every = [*terrain.tiles.cells.items(), *terrain.tiles.hidden.items()]
    return grid.union(cells for tile, cells in every if tile.name == name)


def on_foot(made, terrain):
    """The cells that straight steps lead to from the first stairs up, through no harm or secret."""
    tiles = classify_cells(made, terrain.tiles.cells)
    barred = tiles.walls | tiles.harmful | laid(terrain, "panel") | laid(terrain, "snare")
    return reachable(grid.only(terrain.ups[0]), terrain.open & ~barred, FOUR_WAY)


def cells_of(floor, names):
    npcs = [npc.cell for npc in floor.npcs.values() if npc.template.name in names]
    piles = floor.piles.items()
    items = [cell for cell, pile in piles for item in pile if item.template.name in names]
    return grid.set_of(npcs + items)


def reasons(*more, **entries):
    return [error.reason for error in find_floor_errors(content(more, **entries))]


@pytest.mark.parametrize("seeds", sampled([range(1), range(1, 15)]))
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_floor_of_a_four_way_game_can_be_finished_by_straight_steps(layout, seeds):
    tiles = (
        "SCATTER 4 deep water; VEIN 2 grate; DOT 3 shaft; DOORS 50% closed door, 10% locked door"
    )
    fields = f"LAYOUT {layout}; {'' if layout == 'LAIR' else tiles}"
    made = content([FOUR_WAYS, region(fields), CLOSET], b="ABIL BOSS; DEPTH 3-3", K=DOOR_KEY)
    for seed in seeds:
        for floor in floors(made, seed, 3, objects=0):
            terrain = floor.terrain
            goals = terrain.stairs | cells_of(floor, ["b", "door key"])
            assert not goals & ~on_foot(made, terrain)
            assert len(components(terrain.open, FOUR_WAY)) == 1


@pytest.mark.usefixtures("few_attempts")
def test_a_vault_that_needs_a_diagonal_step_is_an_error_only_with_four_moves():
    slant = vault("@.X\nXX>", "ALWAYS; DEPTH 1")
    assert reasons(FOUR_WAYS, slant) == ["the stairs can't be reached without a diagonal step"]
    assert reasons(slant) == []


def test_another_games_terrain_has_its_corners_opened_for_four_moves():
    path = [at(0), at(1, 1), at(2, 2), at(1, 3), at(0, 4)]
    hardness = bytearray(1 if grid.is_interior(cell) else BORDER for cell in range(grid.AREA))
    grid.fill(hardness, grid.set_of(path), 0)
    preset = TerrainMap(hardness, grid.set_of(path), (path[0],), (path[-1],))
    terrain = new_world(content([FOUR_WAYS]), 1, terrains=[preset]).floor.terrain
    assert terrain.downs == (path[-1],) and len(components(terrain.open, FOUR_WAY)) == 1


@pytest.mark.parametrize("seeds", sampled([range(1), range(1, 15)]))
@pytest.mark.parametrize("layout", ["ROOMS", "HALLS", "GALLERIES", "GRID"])
def test_no_floor_needs_a_hidden_door_or_a_step_on_a_hidden_trap(layout, seeds):
    fields = f"LAYOUT {layout}; DOORS 60% panel, 20% locked door; DOT 10 snare; VEIN 1 panel"
    more = [FOUR_WAYS, region(fields), PANEL, SNARE, CLOSET]
    needed = {"b": "ABIL BOSS; DEPTH 3-3", "m": "ALWAYS; DEPTH 2-2", "K": DOOR_KEY}
    made = content(more, **needed, A="ALWAYS; DEPTH 1-1", P="TYPE PRIZE; ALWAYS; DEPTH 2-2")
    for seed in seeds:
        for floor in floors(made, seed, 3):
            goals = floor.terrain.stairs | cells_of(floor, ["b", "m", "A", "P", "door key"])
            assert laid(floor.terrain, "panel") and not goals & ~on_foot(made, floor.terrain)


def test_hidden_doors_get_most_of_their_share_and_some_hide_side_rooms_with_objects():
    made = content([region("LAYOUT GRID; DOORS 80% closed door, 20% panel"), PANEL], A="")
    hidden = doorways = hoards = 0
    for floor in floors(made, 1, 20, objects=10):
        terrain = floor.terrain
        doors = laid(terrain, "panel") | laid(terrain, "closed door")
        assert not grid.spread(terrain.rooms) & terrain.open & ~terrain.rooms & ~doors
        hidden += grid.size(laid(terrain, "panel"))
        doorways += grid.size(doors)
        hoards += bool(grid.set_of(floor.piles) & ~on_foot(made, terrain))
    assert 0.13 < hidden / doorways < 0.25 and hoards > 2


def test_a_floor_whose_doors_are_all_hidden_keeps_most_of_itself_in_the_open(monkeypatch):
    monkeypatch.setattr("opal.engine.generation.floors.MAX_ATTEMPTS", 1)
    made = content([region("LAYOUT GRID; DOORS 100% panel"), PANEL])
    for floor in floors(made, 1, 5):
        terrain = floor.terrain
        assert laid(terrain, "panel")
        assert grid.size(on_foot(made, terrain)) > 0.6 * grid.size(terrain.open)


@pytest.mark.usefixtures("few_attempts")
@pytest.mark.parametrize(
    ("drawing", "reason"),
    [
        ("@.s>", "the stairs can't be reached without finding what is HIDDEN"),
        ("@>sw", "the goal can't be reached by any means in the pack"),
        ("@>.h", "the hatch is a way to win, so it can't be solid and HIDDEN"),
        ("@>s.", None),
    ],
)
def test_a_vault_may_hide_anything_but_the_way_on(drawing, reason):
    goal = entry("TILE", "goal", "SYMB w; ON ENTER: WIN")
    hatch = entry("TILE", "hatch", "SYMB h; HIDDEN; BLOCKS WALK; ON BUMP: WIN")
    legend = {"s": "panel", "w": "goal", "h": "hatch"}
    lines = "; ".join(f"WHERE {key} TILE {name}" for key, name in legend.items() if key in drawing)
    found = reasons(PANEL, goal, hatch, vault(drawing, f"ALWAYS; DEPTH 1; {lines}"))
    assert [each.split(", behind")[0] for each in found] == ([reason] if reason else [])


@pytest.mark.parametrize(
    "entries",
    [{"b": "ABIL BOSS"}, {"b": "ABIL BOSS LAIR"}, {"P": "TYPE PRIZE; ALWAYS"}],
    ids=["boss", "host", "prize"],
)
def test_with_stairs_down_a_way_to_win_waits_for_the_deepest_floor(entries):
    made = content([entry("GAME", "plunge", "FLOORS 3; STAIRS DOWN")], g="", A="", **entries)
    for seed in range(3):
        has_it = [bool(cells_of(floor, entries)) for floor in floors(made, seed, 3)]
        assert has_it == [False, False, True]
