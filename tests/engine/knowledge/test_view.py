"""The view shows all that the player knows, and nothing else."""

from dataclasses import replace

import opal
from opal.core.geometry import grid
from opal.engine.actions import Rest, ToggleFog, Use
from tests.support.casting import WAND, effect
from tests.support.scenes import (
    EAST,
    WEST,
    at,
    play,
    scene,
    started,
    tiled,
    tiles_at,
    wait,
)


def test_memory_keeps_objects_as_last_seen_and_no_npcs():
    game = scene(".....@....Ag", g="ABIL PICKUP; SPEED 1")
    play(game, EAST, WEST, WEST)
    assert [*game.view.piles] == [at(10)] and game.view.npcs == ()
    wait(game, 9)
    assert not game.world.floor.piles and [*game.view.piles] == [at(10)]
    play(game, EAST)
    assert not game.view.piles


def test_the_view_names_the_vault_that_the_player_stands_in():
    game = started("+@.")
    assert game.view.vault.name == "the den"
    game.world.player.cell = grid.first(game.world.floor.terrain.vault_area(0) & game.world.vacant)
    play(game, Rest())
    assert game.view.vault is None and scene("@.").view.vault is None


def test_the_rivals_of_a_choice_are_the_known_piles_of_its_lot():
    game = scene("@AAA  A")
    piles = game.world.floor.piles
    for x, lot in ((1, 1), (2, 1), (3, 2), (6, 1)):
        game.world.floor.add_items(at(x), (replace(piles.pop(at(x))[0], lot=lot),))
    assert game.view.rivals == ()
    play(game, EAST)
    assert game.view.rivals == (at(2),)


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


def test_the_view_gives_the_ground_and_then_the_air():
    game = tiled("@,.", under={",": "^"})
    assert [tiles_at(game, x) for x in range(4)] == [[], ["shallow water", "fire"], [], []]
    assert game.view.tiles_at(0) == []


def test_tiles_that_have_not_been_seen_are_not_known():
    game = tiled("@+~")
    assert tiles_at(game, 1) == ["closed door"] and tiles_at(game, 2) == []
    assert not game.view.is_open(at(2))


def test_the_ground_is_remembered_as_last_seen_and_the_air_is_forgotten():
    own = {"! frost": "LASTS 4; THEN shallow water", "$ mist": "LAYER AIR"}
    game = tiled("@'!", own, under={"!": "$"})
    assert tiles_at(game, 2) == ["frost", "mist"]
    play(game, opal.Close(opal.Direction.EAST), *[Rest()] * 5)
    assert tiles_at(game, 2) == ["frost"]
    game.play(EAST)
    assert tiles_at(game, 2) == ["shallow water", "mist"]


def test_a_view_stays_as_it_was():
    game = tiled("@+")
    view = game.view
    game.play(EAST)
    assert [tile.name for tile in view.tiles_at(at(1))] == ["closed door"]


def test_a_map_shows_the_tiles_on_the_ground_but_not_the_air():
    game = tiled("@+~*", more=[effect("zap", "DO REVEAL")], **WAND)
    game.play(Use(0))
    assert (tiles_at(game, 2), tiles_at(game, 3)) == (["deep water"], [])


def test_the_view_gives_the_marked_cells_even_out_of_sight():
    more = [effect("zap", "AIM SPOT 1; WINDUP 3; DO DAMAGE 1")]
    game = tiled("@'...", more=more, **WAND)
    assert game.view.marked == []
    play(game, Use(0, at(3)), opal.Close(opal.Direction.EAST))
    assert {at(2), at(3), at(4)} <= {*game.view.marked}
