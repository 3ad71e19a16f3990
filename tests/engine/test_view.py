from opal.core import grid
from opal.engine.commands import Drop, ToggleFog
from opal.engine.knowledge.travel import Stop
from opal.engine.rules.statuses import give
from tests.support.scenes import EAST, WEST, at, carried, npc, play, scene, wait, walk


def test_memory_keeps_objects_as_last_seen_and_no_npcs():
    game = scene(".....@....Ag", g="ABIL PICKUP; SPEED 1")
    play(game, EAST, WEST, WEST)
    assert [*game.view.piles] == [at(10)] and game.view.npcs == ()
    wait(game, 9)
    assert not game.world.floor.piles and [*game.view.piles] == [at(10)]
    play(game, EAST)
    assert not game.view.piles


def test_only_a_boss_gives_away_its_place():
    view = scene("@  g  b", b="ABIL BOSS").view
    assert ([each.name for each in view.unseen], [*view.bosses], view.npcs) == (["g"], [at(6)], ())


def test_what_happens_out_of_sight_is_not_told():
    game = scene("@  .Ag", g="ABIL TELE DESTROY")
    assert wait(game, 3) == [] and not game.world.floor.piles


def test_lifting_the_fog_leaves_memory_alone():
    game = scene("@  .Ag")
    before = game.view
    game.play(ToggleFog())
    assert grid.size(game.view.open) == 4 and len(game.view.npcs) == 1
    game.play(ToggleFog())
    assert game.view == before


def test_explore_fetches_objects_but_not_what_was_dropped():
    game = scene("A.......@.......", pack="B")
    game.play(Drop(0))
    assert walk(game) is Stop.EXPLORED
    assert carried(game) == ["A"]


def test_explore_visits_an_object_once_with_a_full_pack():
    game = scene("@..A", pack="B" * 10)
    assert (walk(game), game.view.turn) == (Stop.EXPLORED, 3)


def test_explore_stops_for_an_npc_and_passes_a_known_sleeper():
    game = scene("@" + "." * 30 + "\n" + " " * 9 + "g", g="SPEED 1")
    give(game.world, npc(game, "g"), "asleep", 99)
    assert walk(game) is Stop.SIGHTED
    assert walk(game) is Stop.EXPLORED


def test_explore_does_not_start_with_a_foe_in_sight_and_travel_takes_one_step():
    game = scene("....@..g", g="SPEED 1")
    assert (walk(game), game.view.turn) == (Stop.SIGHTED, 0)
    assert (walk(game, grid.only(at(0))), game.view.turn) == (Stop.SIGHTED, 1)


def test_a_walk_stops_at_a_wound_or_a_sleeper_in_the_way():
    assert walk(scene("....@g", g="SPEED 30"), grid.only(at(0))) is Stop.HURT
    game = scene("@.g..", g="SPEED 1")
    npc(game, "g").dormant = True
    assert (walk(game, grid.only(at(4))), game.view.cell) == (Stop.BLOCKED, at(1))
