"""Every floor can be finished, or the pack is told which entry is at fault."""

from pathlib import Path

import pytest

import opal
from opal.core.geometry import grid
from opal.core.geometry.pathfinding import reachable
from opal.engine.actions import PickUp, Rest, Teleport, Use
from opal.engine.events import Said
from opal.engine.generation.floors import add_floor
from tests.support.scenes import (
    EAST,
    carried,
    content,
    entry,
    generated,
    go_down,
    of_kind,
    play,
    tile_cells,
    vault,
    world_file,
)

LOFTS = Path(__file__).parents[2] / "data" / "lofts_desc"
LEGEND = {
    "k": "OBJ door key",
    "s": "OBJ door key SALE",
    "c": "OBJ door key CHOICE",
    "b": "NPC b",
    "&": "TILE seal",
    "C": "OBJ C",
}
SEAL = entry("TILE", "seal", "SYMB &; BLOCKS WALK; NEEDS C; ON BUMP: BECOME NOTHING")


def den(drawing, depth=1):
    legend = (
        f"WHERE {symbol} {meaning}" for symbol, meaning in LEGEND.items() if symbol in drawing
    )
    return vault(drawing, "; ".join([f"ALWAYS; FIXED; DEPTH {depth}-{depth}", *legend]))


def pack(*entries):
    return content([*entries, SEAL], b="ABIL BOSS; RRTY NEVER", C="RRTY NEVER")


def lying(game, name):
    piles = game.world.floor.piles.items()
    return [cell for cell, pile in piles for item in pile if item.template.name == name]


def before_any_lock(game, lock):
    terrain = game.world.floor.terrain
    return reachable(grid.only(game.view.cell), terrain.open & ~terrain.tiles.named(lock))


@pytest.mark.parametrize(
    "drawing",
    [
        *(f"@.{each}.>" for each in " X%~0/"),  # The stairs are cut off.
        "@>%b",
        "@>~b",
        "@.=k>",  # The key is behind its own lock.
        "k~@.=>",
        "k%@.=>",
        "@.&C>",
        "@.&k=C>",  # Each is behind the other's.
        "<.%.<.>",  # One of two arrivals is shut in.
        "<=k<.>",
        ".=@k=k>",  # The one key in reach may be spent on the wrong lock.
    ],
)
@pytest.mark.usefixtures("few_attempts")
def test_a_floor_that_could_not_be_finished_is_refused_by_the_vaults_name(drawing):
    depth = 2 if "<" in drawing else 1
    with pytest.raises(opal.OpalError, match='the vault "the den"'):
        generated(pack(den(drawing, depth)), 1, depth)


@pytest.mark.parametrize(
    "drawing",
    [
        *(f"@.{each}.>" for each in ",:'"),
        "@k=k=>",
        "@kk==b>",
        ".=k@k=>",
        "@C&&k=>",
        "@>%.",  # What is shut off isn't needed.
        "@>~.",
    ],
)
def test_a_floor_that_can_be_finished_is_made_as_drawn(drawing):
    game = generated(pack(den(drawing)), 1)
    assert grid.size(game.world.floor.terrain.open) == len(drawing)
    assert len(lying(game, "door key")) == drawing.count("k")


@pytest.mark.parametrize(
    ("drawing", "name", "count"),
    [("@...=>", "door key", 1), ("=@...==>", "door key", 3), ("@...&&>", "C", 1)],
)
def test_what_a_lock_needs_is_placed_before_it_whatever_o_says(drawing, name, count):
    game = generated(pack(den(drawing)), 1, objects=0)
    found, way = lying(game, name), before_any_lock(game, "seal" if name == "C" else "locked door")
    assert len(found) == count and not grid.set_of(found) & ~way


@pytest.mark.parametrize("offered", "sc")
def test_a_key_that_must_be_bought_or_chosen_is_not_counted_on(offered):
    game = generated(pack(den(f"@{offered}..=>")), 1)
    assert len(lying(game, "door key")) == 2


def test_a_key_that_a_vault_provides_is_there_whatever_o_says():
    game = generated(pack(den("@k..=>")), 1, objects=0)
    assert lying(game, "door key") == [game.view.cell + 1]


@pytest.mark.parametrize("seed", range(4))
def test_a_floor_of_locked_doors_can_be_finished_in_any_order(seed):
    game = generated(pack(entry("REGION", "gaol", "DOORS 60% locked door")), seed, 2, objects=0)
    keys, way = lying(game, "door key"), before_any_lock(game, "locked door")
    assert sum(grid.has(way, key) for key in keys) == len(tile_cells(game, "locked door")) > 0


def test_a_faulty_vault_that_need_not_come_is_done_without():
    faulty = vault("XXXXXX\nX>%..+\nXXXXXX")
    game = generated(pack(faulty, entry("REGION", "the vale", "VAULTS 1")), 1)
    assert not game.world.floor.terrain.vaults


@pytest.mark.usefixtures("few_attempts")
def test_a_vault_with_no_room_for_its_corridor_is_named():
    with pytest.raises(opal.OpalError, match='the vault "the den"'):
        opal.Game(pack(den("+" + "." * 77)), 1)


@pytest.mark.usefixtures("few_attempts")
def test_a_region_that_cannot_give_a_floor_is_named():
    one_only = entry("OBJ", "door key", "TYPE KEY; ART TRUE; RRTY NEVER")
    with pytest.raises(opal.OpalError, match='the region "gaol"'):
        generated(pack(entry("REGION", "gaol", "DOORS 100% locked door"), one_only), 1, 3)


def test_a_floor_that_cannot_be_made_is_an_error_to_a_script_and_a_message_to_a_player(tmp_path):
    game = opal.Game(pack(den("<.%.>", depth=2)), 1)
    with pytest.raises(opal.OpalError, match=r'floor 2 .* the vault "the den"'):
        add_floor(game.world)
    (said,) = of_kind(go_down(game), Said)
    assert "the den" in said.words and "behind grate" in said.words
    assert (game.view.depth, len(game.world.floors), game.world.used_vaults) == (1, 1, [])
    opal.save(game, tmp_path / "save")
    assert of_kind(go_down(opal.load(tmp_path / "save")), Said) == [said]


@pytest.mark.usefixtures("few_attempts")
def test_nobody_falls_to_a_floor_that_cannot_be_made():
    top = vault("@0\n.>", "ALWAYS; FIXED; DEPTH 1", "the top")
    game = opal.Game(pack(top, den("<.%.>", depth=2)), 1)
    (said,) = of_kind(play(game, EAST), Said)
    assert "the den" in said.words and game.view.depth == 1


@pytest.mark.usefixtures("few_attempts")
def test_check_finds_a_faulty_vault_however_deep_and_rare(run):
    Path("den_desc").write_text(world_file(vault("XXXXXX\nX>%..+\nXXXXXX", "DEPTH 9; RRTY 99")))
    status, output, errors = run("check", "den_desc")
    assert status != 0 and "the den" in output + errors and "stairs" in output + errors


# The lofts


@pytest.fixture(scope="module")
def lofts():
    return opal.load_content(pack=LOFTS)


def store(lofts, seed):
    game = generated(lofts, seed, 2, npcs=1)
    assert [name for name, _ in game.world.floor.terrain.vaults] == ["the apple store"]
    return game


def test_the_lofts_pass_the_check(run):
    assert run("check", LOFTS)[0] == 0


def test_a_blaze_runs_through_straw_at_one_pace_in_all_eight_directions(lofts):
    game = generated(lofts, 1, npcs=0)
    world, centre = game.world, grid.cell_at(40, 10)
    field = grid.spread_by(grid.only(centre), 6)
    for cell in grid.members(grid.spread(field)):
        world.floor.dig(cell, 255)
    world.floor.put_tile(lofts.tile["dry straw"], field, world.rng)
    world.player.base_hp = 1000
    world.player.refresh(lofts)
    play(game, Teleport(centre - 1), Use(0, centre))
    for ring in range(1, 7):
        burnt = field & ~world.floor.terrain.tiles.named("dry straw")
        assert burnt == grid.spread_by(grid.only(centre), ring)
        game.play(Rest())


def test_the_key_of_the_store_lies_outside_it(lofts):
    for seed in range(10):
        game = store(lofts, seed)
        ((_, cells),), (key,) = game.world.floor.terrain.vaults, lying(game, "iron key")
        assert grid.has(before_any_lock(game, "store door") & ~cells, key)
        assert len(game.world.floor.piles) == 7 + 1


@pytest.mark.parametrize("seed", range(2))
def test_the_store_can_be_opened_and_one_thing_taken(lofts, seed):
    game = store(lofts, seed)
    (door,), piles = tile_cells(game, "store door"), game.world.floor.piles
    while move := opal.explore(game.view):
        game.play(move)
    assert tile_cells(game, "store door") and game.view.kit.find("iron key")
    while move := opal.step_toward(game.view, *grid.neighbours(door)):
        game.play(move)
    game.play(opal.Move(next(d for d in opal.Direction if game.view.cell + d.delta == door)))
    while move := opal.explore(game.view):
        game.play(move)
    held = len("".join(carried(game)))
    assert len(piles) == 3 and not game.view.kit.keys
    game.play(PickUp())
    assert not piles and len("".join(carried(game))) > held
