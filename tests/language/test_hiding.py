"""Hidden tiles, hidden and disguised NPCs, and the steps that find things."""

import pytest

import opal
from opal import Reason, Rest, Use, UseSkill
from opal.core.geometry import grid
from opal.engine.events import SOMETHING
from tests.support.casting import (
    DUMMY,
    POST,
    WAND,
    blows,
    effect,
    hero,
    refusal,
    status,
    zap,
    zapping,
)
from tests.support.scenes import (
    EAST,
    WEST,
    at,
    npc,
    of_kind,
    picture,
    play,
    scene,
    tiled,
    tiles_at,
    wait,
)

TRAP = {"! trap": "HIDDEN; ON ENTER: DAMAGE 5"}
DOOR = {"& panel": "HIDDEN; BLOCKS WALK SIGHT SHOT; ON BUMP: BECOME open door"}
SEARCH = [effect("search", "AIM BURST 1; DO SHOW"), hero("SKILL search")]
MIMIC = {"m": f"{POST}; ABIL CALM; DISGUISE FLASK", "F": "NAME tonic; TYPE FLASK"}


def seen(game):
    return [each.template.name for each in game.view.npcs]


def with_wand(drawing, own, fields, **entries):
    return tiled(drawing, own, more=[effect("zap", fields)], **WAND, **entries)


# Tiles


def test_a_hidden_tile_passes_for_floor():
    game = tiled("@!.", TRAP)
    assert tiles_at(game, 1) == [] and game.view.is_open(at(1))
    assert opal.render(game.view) == opal.render(tiled("@..", TRAP).view)


def test_a_solid_one_passes_for_rock():
    game = tiled("@&..", DOOR)
    assert tiles_at(game, 1) == [] and grid.has(game.view.rock, at(1))
    assert refusal(game, EAST) is Reason.ROCK


def test_it_is_found_for_good_when_one_of_its_steps_falls_on_the_player():
    game = tiled("@!.", TRAP)
    play(game, EAST, EAST)
    assert (game.view.hp, tiles_at(game, 1)) == (95, ["trap"])


def test_only_that_cell_is_found():
    game = tiled("@!.!", TRAP)
    play(game, EAST)
    assert (tiles_at(game, 1), tiles_at(game, 3)) == (["trap"], [])


def test_it_stays_hidden_if_none_of_its_steps_falls():
    game = tiled("@!.", {"! trap": "HIDDEN; ON ENTER IF slowed: DAMAGE 5"})
    assert play(game, EAST, EAST) == [] and tiles_at(game, 1) == []


def test_one_who_flies_over_it_does_not_find_it():
    more = [status("aloft", "ABIL FLY")]
    game = tiled("@!.", TRAP, worn="R", R="TYPE RING; GRANT aloft", more=more)
    play(game, EAST, EAST)
    assert (game.view.hp, tiles_at(game, 1)) == (100, [])


@pytest.mark.parametrize("abilities", ["TELE", "TELE SMART"])
def test_npcs_neither_set_it_off_nor_avoid_it(abilities):
    game = tiled("@.!g", TRAP, g=f"ABIL {abilities}")
    wait(game, 2)
    assert picture(game) == "@g!." and npc(game, "g").hp == 100 and tiles_at(game, 2) == []


def test_once_it_is_shown_it_is_a_tile_like_any_other():
    game = with_wand("@.!g", TRAP, "AIM SPOT 0; DO SHOW", g="ABIL TELE")
    zap(game, at(2))
    assert tiles_at(game, 2) == ["trap"] and npc(game, "g").hp == 95


def test_a_solid_one_is_rock_to_npcs():
    game = tiled("@&g", DOOR, g="ABIL TELE SMART")
    wait(game, 5)
    assert (game.view.hp, npc(game, "g").cell) == (100, at(2))


def test_its_on_turn_and_elements_work_while_it_is_hidden():
    own = {"! vent": "HIDDEN; ON TURN: NEARBY DAMAGE 1; ON frost: BECOME rubble"}
    game = with_wand("@....!g", own, "AIM SPOT 0; DO DAMAGE 0 frost", g=DUMMY)
    wait(game, 2)
    assert npc(game, "g").hp == 98 and tiles_at(game, 5) == []
    zap(game, at(5))
    assert tiles_at(game, 5) == ["rubble"]


def test_it_is_found_when_the_player_sees_it_hurt_an_npc():
    game = tiled("@..!g", {"! vent": "HIDDEN; ON TURN: NEARBY DAMAGE 1"}, g=DUMMY)
    wait(game, 1)
    assert tiles_at(game, 3) == ["vent"]


def test_a_step_that_falls_on_the_player_from_the_next_cell_gives_it_away():
    game = tiled("@!", {"! vent": "HIDDEN; ON TURN: NEARBY DAMAGE 1"})
    wait(game, 1)
    assert (game.view.hp, tiles_at(game, 1)) == (99, ["vent"])


def test_one_that_an_npc_places_is_hidden_too():
    game = tiled("@.g", TRAP, g="ABIL STILL; DAM 0; ON TURN ONCE: NEARBY PLACE trap")
    wait(game, 1)
    assert tiles_at(game, 1) == []
    play(game, EAST)
    assert (game.view.hp, tiles_at(game, 1)) == (95, ["trap"])


def test_one_that_the_player_places_is_known():
    game = with_wand("@..", TRAP, "AIM SPOT 0; DO PLACE trap")
    zap(game, at(1))
    assert tiles_at(game, 1) == ["trap"]


def test_digging_finds_a_solid_one():
    game = with_wand("@&.", DOOR, "AIM BEAM THROUGH; DO DIG")
    zap(game, at(1))
    assert not grid.has(game.view.rock, at(1))


def test_a_map_shows_no_hidden_tile():
    game = with_wand("@.!&.", TRAP | DOOR, "DO REVEAL")
    zap(game)
    assert game.view.tiles == {} and not game.view.is_open(at(3))


# NPCs


def test_a_hidden_npc_is_not_seen():
    game = scene("@.g", g=f"{DUMMY}; HIDDEN")
    assert (game.view.npcs, game.view.unseen) == ((), ())


def test_the_player_is_hit_by_something():
    game = scene("@g", g="HIDDEN; DAM 3")
    assert wait(game, 1) == [opal.Hurt(SOMETHING, 3)] and seen(game) == []


def test_a_step_onto_it_is_legal_takes_a_turn_and_strikes_it():
    game = scene("@g", g=f"{DUMMY}; HIDDEN", more=[hero()])
    assert EAST in game.view.legal_commands()
    assert play(game, EAST) == [opal.Attacked(SOMETHING, 10)]
    assert (game.view.turn, game.view.cell, npc(game, "g").hp, seen(game)) == (1, at(0), 90, [])


def test_a_step_onto_it_takes_a_turn_even_for_one_who_cannot_attack():
    ring = {"worn": "R", "R": "TYPE RING; GRANT meek", "more": [status("meek", "STOPS ATTACK")]}
    game = scene("@g", g=f"{DUMMY}; HIDDEN", **ring)
    assert not of_kind(play(game, EAST), opal.Refused)
    assert (game.view.turn, npc(game, "g").hp) == (1, 100)


def test_a_shot_at_its_cell_hits_it():
    game = zapping("@.g", "AIM SHOT; DO DAMAGE 7", g=f"{DUMMY}; HIDDEN")
    zap(game, at(2))
    assert npc(game, "g").hp == 93


def test_seer_which_a_status_can_lend_sees_it():
    game = zapping("@.g", "DO GIVE 2 keen", [status("keen", "ABIL SEER")], g=f"{DUMMY}; HIDDEN")
    zap(game)
    assert seen(game) == ["g"]
    wait(game, 3)
    assert seen(game) == []


def test_seer_sees_through_no_disguise_and_finds_no_tile():
    ring = {"worn": "R", "R": "TYPE RING; GRANT keen", "more": [status("keen", "ABIL SEER")]}
    game = tiled("@!m", TRAP, **MIMIC, **ring)
    assert (seen(game), tiles_at(game, 1)) == ([], [])


def test_a_disguised_npc_passes_for_an_object_of_that_type():
    game = scene("@.m", **MIMIC)
    wait(game, 3)
    assert seen(game) == [] and game.view.piles[at(2)].top.type is opal.ObjectType.FLASK


def unmasked(game):
    return seen(game) == ["m"] and not game.view.piles


@pytest.mark.parametrize(("drawing", "abilities"), [("@m", "STILL"), ("@..m", "TELE")])
def test_it_is_unmasked_when_it_acts(drawing, abilities):
    game = scene(drawing, **MIMIC | {"m": f"DISGUISE FLASK; ABIL {abilities}"})
    assert seen(game) == []
    events = wait(game, 1)
    assert unmasked(game) and all(each.npc.name == "m" for each in of_kind(events, opal.Hurt))


@pytest.mark.parametrize("step", ["DAMAGE 1", "SHOW"])
def test_it_is_unmasked_when_it_is_hurt_or_shown(step):
    game = zapping("@.m", f"AIM SPOT 0; DO {step}", **MIMIC)
    zap(game, at(2))
    assert unmasked(game)


def test_stepping_at_it_unmasks_it_takes_the_turn_and_is_no_blow():
    game = scene("@m", **MIMIC)
    assert blows(play(game, EAST)) == [] and unmasked(game)
    assert (game.view.turn, game.view.cell, npc(game, "m").hp) == (1, at(0), 100)


def test_the_object_is_remembered_out_of_sight():
    game = scene("m@.......", **MIMIC)
    play(game, *[EAST] * 7)
    assert game.view.piles[at(0)].top.name == "tonic"


# SHOW and REVEAL


def test_show_ends_the_hiding_of_the_tiles_and_npcs_that_it_falls_on():
    game = tiled("h!@g!", TRAP, g=f"{DUMMY}; HIDDEN", h=f"{DUMMY}; HIDDEN", more=SEARCH)
    play(game, UseSkill("search"), Rest())
    assert (seen(game), tiles_at(game, 1), tiles_at(game, 4)) == (["g"], ["trap"], [])


def test_searching_needs_only_a_skill_with_burst_1_and_show():
    game = tiled(".&@", DOOR, more=SEARCH)
    game.play(UseSkill("search"))
    assert tiles_at(game, 1) == ["panel"]
    play(game, WEST, WEST, WEST)
    assert game.view.cell == at(0)


def test_reveal_with_a_type_shows_only_the_floors_objects_of_that_type():
    game = zapping("@.   F.A.F", "DO REVEAL FOOD", F="TYPE FOOD")
    known = game.view.known
    zap(game)
    assert ([*game.view.piles], game.view.known) == ([at(5), at(9)], known)


def test_reveal_finds_its_type_under_another_object():
    game = zapping("@.   FA", "DO REVEAL FOOD", F="TYPE FOOD")
    floor = game.world.floor
    floor.add_items(at(5), floor.piles[at(6)])
    zap(game)
    assert {cell: pile.top.name for cell, pile in game.view.piles.items()} == {at(5): "F"}


def test_the_end_of_a_game_shows_what_was_hidden():
    game = with_wand("@!gm", TRAP, "DO LOSE Undone.", g=f"{DUMMY}; HIDDEN", **MIMIC)
    game.play(Use(0))
    assert (seen(game), tiles_at(game, 1), game.view.piles) == (["g", "m"], ["trap"], {})


def test_the_end_names_a_hidden_killer():
    game = scene("@g", g="HIDDEN; DAM 100")
    wait(game, 1)
    assert game.outcome.npc.name == "g"
