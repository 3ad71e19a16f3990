"""A floor has all that ALWAYS sends to it, on every seed, or else `opal check` gives an error."""

from pathlib import Path

import pytest

import opal
from opal.core.geometry import grid
from opal.core.geometry.pathfinding import reachable
from opal.core.rng import Rng
from opal.engine.game import new_world
from opal.engine.generation import trial_floors
from opal.engine.generation.floor_spec import AttemptError
from opal.engine.generation.floors import add_floor
from opal.storage.save import save_file
from tests.support.scenes import (
    content_of,
    entry,
    floors,
    go_down,
    npc_entry,
    object_entry,
    vault,
    world_file,
)
from tests.support.sizes import sampled

THREE_FLOORS = entry("GAME", "brief", "FLOORS 3")
EGG = object_entry("egg", "TYPE PRIZE; RRTY NEVER")
GATE = entry("TILE", "gate", "SYMB G; BLOCKS WALK; NEEDS egg; ON BUMP: WIN")


def hall(name, width, height, fields="DEPTH 2", thing=".", doors="+X"):
    """A walled room, with a thing in the middle, and the `doors` in its west and east walls."""
    rows = ["X" * width, *[f"X{'.' * (width - 2)}X"] * (height - 2), "X" * width]
    rows[height // 2] = doors[0] + thing.center(width - 2, ".") + doors[1]
    return vault("\n".join(rows), f"ALWAYS; {fields}", name)


def two_halls(width, height, layout="ROOMS"):
    return world_file(
        *(THREE_FLOORS, EGG, GATE, entry("REGION", "the vale", f"LAYOUT {layout}")),
        hall("nest", width, height, "DEPTH 2; WHERE e OBJ egg", "e"),
        hall("porch", width, height, "DEPTH 2; WHERE G TILE gate", "G"),
    )


def vaults_on(floor):
    return sorted(name for name, _ in floor.terrain.vaults)


def errors_of(*entries):
    return [
        *map(str, trial_floors.find_floor_errors(content_of(world_file(THREE_FLOORS, *entries))))
    ]


def is_joined(floor):
    terrain = floor.terrain
    walk = reachable(grid.only(terrain.ups[0]), terrain.open)
    return all(cells & walk for _, cells in terrain.vaults)


@pytest.mark.parametrize("seeds", sampled([[0, 8, 33], range(1, 40)]))
def test_the_stairs_lead_to_a_floor_with_both_of_two_large_vaults(seeds):
    made = content_of(two_halls(32, 13))
    for seed in seeds:
        game = opal.Game(made, seed)
        go_down(game)
        floor = game.world.floor
        assert vaults_on(floor) == ["nest", "porch"] and is_joined(floor), seed


@pytest.mark.parametrize("layout", sampled(["ROOMS", "GALLERIES", "CAVES", "HALLS", "LAIR"]))
@pytest.mark.parametrize("size", [(36, 15), (38, 21)])
def test_two_vaults_that_all_but_fill_a_floor_pass_the_check_and_are_joined(run, size, layout):
    Path("halls_desc").write_text(text := two_halls(*size, layout))
    assert run("check", "halls_desc")[0] == 0
    floor = floors(content_of(text), 1, 2)[1]
    assert vaults_on(floor) == ["nest", "porch"] and is_joined(floor)


def test_many_vaults_are_packed_onto_one_floor():
    made = content_of(world_file(THREE_FLOORS, *(hall(f"v{n}", 17, 8) for n in range(8))))
    floor = floors(made, 1, 2)[1]
    assert len(vaults_on(floor)) == 8 and is_joined(floor)


def test_a_vault_that_parts_the_floor_cuts_off_no_other():
    wall, nook = hall("wall", 20, 21, "DEPTH 2; FIXED"), hall("nook", 6, 4)
    made = content_of(world_file(THREE_FLOORS, wall, nook))
    assert all(is_joined(floors(made, seed, 2)[1]) for seed in range(6))


def test_the_last_resort_is_the_same_floor_on_every_seed(monkeypatch):
    made = content_of(two_halls(32, 13))
    worlds = [opal.Game(made, seed).world for seed in ("one", "two")]

    def unlucky_rng(seed, stream):
        if seed in ("one", "two"):
            raise AttemptError(None, "bad luck")
        return Rng(seed, stream)

    monkeypatch.setattr("opal.engine.generation.floors.Rng", unlucky_rng)
    for world in worlds:
        add_floor(world)
    one, two = (world.floors[1] for world in worlds)
    assert one.terrain == two.terrain and vaults_on(one) == ["nest", "porch"]


@pytest.mark.usefixtures("few_attempts")
def test_vaults_that_cannot_share_a_floor_are_an_error_however_seldom_they_meet(run):
    halls = hall("east", 60, 15, "DEPTH 1-9"), hall("west", 60, 15, "DEPTH 9-20")
    Path("halls_desc").write_text(world_file(entry("GAME", "long", "FLOORS 20"), *halls))
    status, output, _ = run("check", "halls_desc")
    assert status == 1 and output.count("error:") == 1
    assert all(words in output for words in ("floor 9 ", '"east"', '"west"', "no room", "DEPTH"))


@pytest.mark.parametrize(
    ("east", "west"),
    [
        ("DEPTH 1", "DEPTH 2-3"),
        ("DEPTH 2; ONEOF wings", "DEPTH 2; ONEOF wings"),
        ("REGION top", "REGION foot"),
    ],
)
def test_vaults_that_never_meet_need_not_fit_together(east, west):
    regions = entry("REGION", "top", "DEPTH 1"), entry("REGION", "foot", "DEPTH 2-3")
    assert errors_of(hall("east", 60, 15, east), hall("west", 60, 15, west), *regions) == []


@pytest.mark.usefixtures("few_attempts")
def test_a_whole_floor_shares_with_no_other_vault():
    (error,) = errors_of(vault("<..>", "ALWAYS; DEPTH 1-2"), hall("nook", 6, 4, "DEPTH 2-3"))
    assert "floor 2 " in error and "no room" in error


@pytest.mark.parametrize(
    "due",
    [
        object_entry("it", "ALWAYS; DEPTH 1-3"),
        object_entry("it", "TYPE PRIZE; ALWAYS; DEPTH 1-3"),
        npc_entry("i", "NAME it; ALWAYS; DEPTH 1-3"),
        npc_entry("i", "NAME it; ABIL BOSS; DEPTH 3"),
    ],
    ids=["object", "prize", "NPC", "boss"],
)
@pytest.mark.usefixtures("few_attempts")
def test_a_floor_with_no_room_for_what_may_be_due_there_is_an_error(due):
    (error,) = errors_of(vault("<", "ALWAYS; DEPTH 3"), due)
    assert 'no room left for "it"' in error


def test_a_unique_key_that_may_have_gone_to_a_floor_above_is_an_error():
    seal = entry("TILE", "seal", "SYMB &; BLOCKS WALK; NEEDS ring; ON BUMP: BECOME NOTHING")
    den = vault("<...&>", "ALWAYS; DEPTH 2; WHERE & TILE seal")
    common = object_entry("bun", "RRTY 1")
    assert errors_of(seal, den, common, object_entry("ring", "ART TRUE; RRTY NEVER")) == []
    (error,) = errors_of(seal, den, common, object_entry("ring", "ART TRUE; RRTY 100"))
    assert "locked away, behind seal" in error


def test_an_npc_whose_lair_is_taken_comes_all_the_same():
    hosts = (npc_entry(letter, "ABIL LAIR; ALWAYS; DEPTH 2") for letter in "ab")
    floor = floors(content_of(world_file(THREE_FLOORS, *hosts)), 1, 2)[1]
    assert sorted(npc.template.name for npc in floor.npcs.values()) == ["a", "b"]


def test_an_npc_that_is_kept_for_a_vault_is_not_missed_above():
    queen = npc_entry("q", "ABIL UNIQ; ALWAYS; DEPTH 1")
    made = content_of(
        world_file(THREE_FLOORS, queen, hall("den", 6, 4, "DEPTH 2; WHERE q NPC q", "q"))
    )
    assert [len(floor.npcs) for floor in floors(made, 1, 2)] == [0, 1]


def test_a_new_adventurer_in_an_old_dungeon_has_the_vaults_that_the_game_is_won_by():
    made = content_of(two_halls(12, 5))
    old = opal.Game(made, 1)
    go_down(old)
    go_down(old)
    world = new_world(made, 2, None, None, *save_file.terrain_of(old))
    for _ in range(2):
        add_floor(world)
    assert vaults_on(world.floors[1]) == ["nest", "porch"]
    for index in (0, 2):
        assert world.floors[index].terrain.open == old.world.floors[index].terrain.open
