"""Tiles spread, burn and expire each turn, and a game can be saved while they do."""

import pytest

import opal
from opal.core.geometry import grid
from opal.engine.actions import Ascend, Descend, Rest, Use
from opal.engine.model.scheduler import TILES_ID
from tests.support.casting import DUMMY, POST, WAND, effect, status
from tests.support.scenes import (
    EAST,
    WEST,
    at,
    drawn,
    film,
    npc,
    picture,
    play,
    tile_cells,
    tiled,
    wait,
)

GAS = {"$ gas": "LAYER AIR; SPREAD 9"}
STRAW = {"; straw": "ON fire: BECOME fire"}


def test_a_flow_spreads_a_ring_a_turn_for_as_many_rings_as_it_says():
    game = tiled("@ ...$...", {"$ gas": "LAYER AIR; SPREAD 2"})
    assert film(game, 4) == ["@ ..$$$..", "@ .$$$$$.", "@ .$$$$$.", "@ .$$$$$."]


def test_a_flow_that_an_effect_puts_down_keeps_that_pace():
    more = [effect("zap", "AIM SPOT 0; DO PLACE gas")]
    game = tiled("@.......", {"$ gas": "LAYER AIR; SPREAD 2"}, more=more, **WAND)
    game.play(Use(0, at(4)))
    assert [picture(game), *film(game, 2)] == ["@..$$$..", "@.$$$$$.", "@.$$$$$."]


def test_a_flow_goes_round_corners_and_not_through_rock():
    game = tiled(
        """
        $ . @
        . .
        ...
        """,
        {"$ gas": "LAYER AIR; SPREAD 3"},
    )
    wait(game, 9)
    assert picture(game) == drawn(
        """
        $ . @
        $ $
        $$$
        """
    )


@pytest.mark.parametrize("layer", ["AIR", "GROUND"])
@pytest.mark.parametrize(("door", "passes"), [("+", False), ("=", False), ("'", True), ("%", True)])
def test_a_closed_door_stops_a_flow_and_a_grate_does_not(layer, door, passes):
    game = tiled(f"@ $.{door}..", {"$ flow": f"LAYER {layer}; SPREAD 9"})
    wait(game, 12)
    assert picture(game).endswith("$$" if passes else f"$${door}..")


def test_closing_a_door_in_time_keeps_gas_out():
    game = tiled("@'...$", GAS)
    play(game, Rest(), opal.Close(opal.Direction.EAST), *[Rest()] * 10)
    assert picture(game) == "@+$$$$" and at(0) not in tile_cells(game, "gas")


def test_closing_a_door_with_gas_in_the_doorway_keeps_it_out_too():
    game = tiled("@'$", GAS)
    play(game, Rest(), opal.Close(opal.Direction.EAST), *[Rest()] * 5)
    assert tile_cells(game, "gas") == [at(2)]


def test_gas_comes_through_a_door_that_is_opened_while_it_flows():
    game = tiled("@+$", GAS)
    play(game, Rest(), EAST, Rest(), Rest())
    assert tile_cells(game, "gas") == [at(0), at(1), at(2)]


def test_a_flood_leaves_doors_and_stairs_and_goes_on_past_them():
    game = tiled("@ !.'.>.", {"! flood": "SPREAD 9; COST 2"})
    wait(game, 9)
    assert picture(game) == "@ !!'!>!"


def test_two_flows_each_count_their_own_rings():
    more = [effect("zap", "AIM SPOT 0; RANGE 9; DO PLACE gas")]
    game = tiled("@............", {"$ gas": "LAYER AIR; SPREAD 2"}, more=more, **WAND)
    play(game, Use(0, at(3)), Use(0, at(9)), *[Rest()] * 4)
    assert picture(game) == "@$$$$$.$$$$$."


def test_a_tile_lasts_its_turns_and_leaves_the_next():
    own = {"1 flame": "LASTS 2; THEN embers", "2 embers": "LASTS 3; THEN ash", "3 ash": "LASTS 1"}
    assert "".join(each[1] for each in film(tiled("@1", own), 7)) == "12223.."


def test_each_cell_rolls_how_long_it_lasts():
    game = tiled("@" + "!" * 60, {"! frost": "LASTS 1+1d3"})
    first, second, third, fourth = (each.count("!") for each in film(game, 4))
    assert 60 == first > second > third > fourth == 0


def test_a_tile_that_takes_anothers_place_does_not_take_its_age():
    own = {"! frost": "LASTS 3; ON fire: BECOME shallow water"}
    game = tiled("@!", own, more=[effect("zap", "AIM SPOT 0; DO DAMAGE 0 fire")], **WAND)
    play(game, Use(0, at(1)), *[Rest()] * 5)
    assert picture(game) == "@,"


def test_air_goes_and_leaves_the_ground_beneath():
    game = tiled("@,", under={",": "*"})
    assert film(game, 4)[-1] == "@,"


def test_a_tile_that_would_turn_solid_waits_until_nobody_is_in_it():
    game = tiled("@!", {"! crack": "LASTS 1; THEN rubble"})
    play(game, EAST, Rest(), Rest())
    assert not tile_cells(game, "rubble")
    play(game, WEST, Rest())
    assert picture(game) == "@:"


@pytest.mark.parametrize(("speed", "moves", "rings"), [("50%", 3, 5), ("200%", 8, 4)])
def test_tiles_keep_the_time_of_speed_10_whatever_the_players(speed, moves, rings):
    charm = {"worn": "C", "C": "TYPE RING; GRANT odd", "more": [status("odd", f"SPEED {speed}")]}
    game = tiled("@ $.........", GAS, **charm)
    wait(game, moves)
    assert len(tile_cells(game, "gas")) == 1 + rings


def test_fast_and_slow_npcs_suffer_alike_from_standing_in_harm():
    speeds = {"f": "ABIL STILL; SPEED 40", "s": "ABIL STILL; SPEED 2"}
    game = tiled("@ fs", {"! coals": "ON STAND: DAMAGE 1"}, under={"f": "!", "s": "!"}, **speeds)
    wait(game, 10)
    assert npc(game, "f").wounds == npc(game, "s").wounds == 10


def test_wading_gives_the_tiles_their_turns():
    game = tiled("@!", {"! mire": "COST 3; ON STAND: DAMAGE 1"})
    game.play(EAST)
    assert game.view.hp == 97


def test_a_command_that_takes_no_time_gives_them_none():
    game = tiled("@ $..", GAS, pack="A")
    play(game, EAST, opal.Wear(0), Descend())
    assert picture(game) == "@ $.."


@pytest.mark.parametrize("names", ["az", "za"])
def test_tiles_act_all_at_once_whatever_their_names(names):
    one, other = (f"{letter}-tile" for letter in names)
    own = {f"1 {one}": f"ON TURN: BECOME {other}", f"2 {other}": f"ON TURN: BECOME {one}"}
    assert film(tiled("@12", own), 2) == ["@21", "@12"]


def test_fire_runs_through_straw_alike_in_all_directions():
    rows = [";" * 9] * 4
    game = tiled("\n".join([*rows, ";;;;^;;;; @", *rows]), STRAW)
    for ring in range(1, 5):
        wait(game, 1)
        left = {grid.distance(at(4, 4), cell) for cell in tile_cells(game, "straw")}
        assert left == {*range(ring + 1, 5)}
        assert len(tile_cells(game, "straw")) == 81 - (2 * ring + 1) ** 2


@pytest.mark.parametrize("gap", [".", ",", "+"])
def test_fire_stops_at_a_gap_and_burns_out(gap):
    game = tiled(f"@ ^;;{gap};;", STRAW)
    wait(game, 15)
    assert picture(game) == f"@ ...{gap};;"


@pytest.mark.parametrize("water", [",", "~"])
def test_water_puts_out_fire(water):
    game = tiled(f"@ {water}", under={water: "^"})
    wait(game, 1)
    assert not tile_cells(game, "fire")


def test_tiles_stand_still_while_the_player_is_on_another_floor():
    game = tiled("@> $....... !", GAS | {"! frost": "LASTS 4"})
    play(game, EAST, Descend(), *[Rest()] * 20, Ascend())
    assert picture(game) == ".@ $$$..... !"
    assert film(game, 2) == [".@ $$$$.... !", ".@ $$$$$... ."]


def test_a_floor_where_nothing_moves_gives_its_tiles_no_turn():
    game = tiled("@+,%* $.", {"$ gas": "LAYER AIR; SPREAD 2; LASTS 2"})
    wait(game, 8)
    assert TILES_ID not in [actor for *_, actor in game.world.floor.scheduler.heap]


def test_tiles_that_had_come_to_rest_start_again():
    more = [effect("zap", "AIM SPOT 0; DO DAMAGE 0 fire")]
    game = tiled("@.;;;*", STRAW, more=more, **WAND)
    play(game, *[Rest()] * 8, Use(0, at(2)), *[Rest()] * 15)
    assert picture(game) == "@....."


def test_every_counts_the_tiles_turns():
    game = tiled("@ g", {"! geyser": "ON TURN EVERY 3: DAMAGE 1"}, under={"g": "!"}, g=DUMMY)
    wait(game, 7)
    assert npc(game, "g").wounds == 2


@pytest.mark.parametrize("saved_at", [0, 1, 3, 5, 8, 10])
def test_a_save_amid_fire_flow_and_fall_plays_on_alike(saved_at, tmp_path):
    own = STRAW | {
        "$ gas": "LAYER AIR; SPREAD 6; LASTS 2d3; ON STAND 50%: DAMAGE 1",
        "! crack": "ON ENTER ONCE: DAMAGE 1d4; ON TURN EVERY 4: NEARBY DAMAGE 1d2",
    }
    drawing = """
        @!,+...0.g
        ^;;;;;a;;$>
        """
    game = tiled(drawing, own, a=POST, g="ABIL TELE; SPEED 7")
    commands = [EAST, WEST, EAST, EAST, EAST, EAST, EAST, EAST, EAST, EAST, *[Rest()] * 3]
    play(game, *commands[:saved_at])
    opal.save(game, tmp_path / "save")
    loaded = opal.load(tmp_path / "save")
    for command in commands[saved_at:]:
        assert loaded.play(command) == game.play(command)
        assert loaded.view == game.view
    assert loaded.world.floors == game.world.floors and game.view.depth == 2
