"""The NPCs and objects that are placed on each floor."""

import pytest

from opal.core.geometry import grid
from tests.support.scenes import content, entry, floors


def populated(game="", seed=0, depth=1, npcs=None, more=(), **entries):
    made = content([entry("GAME", "test", game), *more], **entries)
    return floors(made, seed, depth, npcs)


def names(floor):
    things = [*floor.npcs.values(), *(item for pile in floor.piles.values() for item in pile)]
    return "".join(sorted(each.template.name for each in things))


def test_the_game_gives_the_counts_and_they_grow_to_a_crowd():
    made = populated("NPCS 2; GROWTH 2; CROWD 4; OBJECTS 1", depth=6, g="", A="")
    assert [*map(names, made)] == ["Agg", "Aggg", "Aggg", "Agggg", "Agggg", "Agggg"]


def test_a_region_has_its_own_counts_and_inhabitants():
    more = [
        entry("REGION", "top", "DEPTH 1; NPCS 1; OBJECTS 2"),
        entry("REGION", "deep", "DEPTH 2; NPCS 3; OBJECTS 1"),
    ]
    homes = {"g": "REGION Top", "h": "REGION deep", "A": "REGION top", "B": "REGION deep"}
    made = populated("CYCLE 2", depth=3, more=more, **homes)
    assert [*map(names, made)] == ["AAg", "Bhhh", "AAg"]


def test_the_last_of_the_floors_has_no_way_down_and_holds_the_boss():
    made = populated("FLOORS 3", depth=3, b="ABIL BOSS; DEPTH 3-")
    assert [(bool(f.terrain.downs), names(f)) for f in made] == [(1, ""), (1, ""), (0, "b")]


def test_rarity_never_is_not_drawn():
    assert names(*populated(g="RRTY NEVER", A="RRTY NEVER")) == ""


def test_always_is_placed_once_in_its_depth_in_every_game():
    fields, found = "ALWAYS; DEPTH 2-3", set()
    for seed in range(6):
        made = [*map(names, populated("NPCS 0; GROWTH 0; OBJECTS 0", seed, 4, g=fields, A=fields))]
        assert sorted(made[1] + made[2]) == ["A", "g"] and made[0] == made[3] == ""
        found.add(made[1])
    assert len(found) > 1


@pytest.mark.parametrize(("group", "expected"), [("3", "gggg"), ("3 w", "gwww"), ("3 u", "gu")])
def test_a_group_comes_whole_and_stands_together(group, expected):
    rare = {"w": "RRTY NEVER", "u": "RRTY NEVER; ABIL UNIQ"}
    (floor,) = populated("NPCS 1", g=f"GROUP {group}", **rare)
    leader, *others = floor.npcs.values()
    assert names(floor) == expected
    assert all(grid.distance(leader.cell, each.cell) <= 2 for each in others)


def test_a_group_counts_toward_the_floors_number():
    assert names(*populated("NPCS 5", g="GROUP 2 w", w="RRTY NEVER")) == "ggwwww"


def test_a_count_that_was_asked_for_is_exact():
    assert names(*populated(npcs=4, g="GROUP 2 w", w="RRTY NEVER")) == "ggww"


@pytest.mark.parametrize("npcs", [None, 2])
def test_no_group_crowds_out_one_who_is_always_there(npcs):
    (floor,) = populated("FLOORS 1", npcs=npcs, g="ALWAYS; GROUP 999", h="ALWAYS")
    assert names(floor) == "g" * ((npcs or 200) - 1) + "h"
