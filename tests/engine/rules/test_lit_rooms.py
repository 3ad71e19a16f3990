"""LIT: a lit room is seen whole from inside."""

from opal.core.geometry import grid
from opal.core.geometry.pathfinding import component_of
from opal.engine.actions import Use
from opal.engine.game import Game
from opal.engine.rules.perception.vision import update_memory
from opal.storage.codec import Codec
from tests.support.scenes import EAST, at, entry, npc, play, tiled

HALL = """
       ...............
    @##...............##
       ..............g
"""
FLOOR = grid.moved(grid.box(0, 0, 15, 3), at(3))


def lit(drawing=HALL, *more, **entries):
    """A scene whose room at (3, 1) is lit."""
    world = tiled(drawing, more=more, g="ABIL STILL", **entries).world
    terrain = world.floor.terrain
    terrain.light_rooms((component_of(at(3, 1), terrain.rooms),))
    update_memory(world)
    return Game.of(world)


def test_a_lit_room_is_seen_with_its_walls_and_doorways_from_a_doorway_and_from_inside():
    game = lit()
    play(game, EAST)
    assert FLOOR & ~game.view.in_sight and not game.view.npcs
    for _ in range(2):
        play(game, EAST)
        assert not grid.spread(FLOOR) & ~game.view.in_sight
        assert [each.cell for each in game.view.npcs_in_sight] == [at(17, 2)]
        assert not grid.has(game.view.known & game.view.open, at(19, 1))


def test_the_corners_of_a_lit_room_hide_none_of_it():
    game = lit("#  .\n   @\n   .\n   .........g")
    assert game.view.npcs_in_sight


def test_smoke_hides_what_is_behind_it_in_a_lit_room():
    game = lit("#  ..*.......g\n   @.*........\n   ..*........")
    assert not game.view.npcs and not grid.has(game.view.in_sight, at(6, 1))


def test_a_lit_room_with_smoke_may_touch_the_border():
    world = tiled("@").world
    room = grid.box(1, 1, 20, 3)
    for cell in grid.members(room):
        world.floor.dig(cell, 255)
    world.floor.terrain.light_rooms((room,))
    world.floor.put_tile(world.content.tile["smoke"], grid.only(grid.cell_at(5, 3)), world.rng)
    world.player.cell = grid.cell_at(1, 1)
    assert grid.has(Game.of(world).view.in_sight, grid.cell_at(20, 0))


def test_a_status_that_lowers_sight_blinds_in_a_lit_room():
    blind = entry("STATUS", "blind", "SIGHT 0%")
    game = lit(HALL, blind, worn="A", A="GRANT blind")
    play(game, EAST, EAST, EAST)
    assert not game.view.in_sight & FLOOR & ~grid.neighbourhood(game.view.cell)


def test_an_effect_on_all_in_sight_fills_a_lit_room_unless_it_has_a_range():
    for fields, wounds in (("", 5), ("RANGE 5", 0)):
        glare = entry("EFFECT", "glare", f"AIM SIGHT; DO DAMAGE 5; {fields}")
        game = lit(HALL, glare, pack="A", A="TYPE SCROLL; EFFECT glare")
        play(game, EAST, EAST, EAST, Use(0))
        assert npc(game, "g").wounds == wounds


def test_lit_rooms_are_stored_with_the_terrain():
    world = lit().world
    codec, terrain = Codec(world.content), world.floor.terrain
    restored = codec.decode(type(terrain), codec.encode(type(terrain), terrain))
    assert restored.lit_room(at(3, 1)) == grid.spread(FLOOR)
