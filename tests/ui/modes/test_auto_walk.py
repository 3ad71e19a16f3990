"""Explore, travel and running stop for what matters, and say why."""

from dataclasses import replace

import pytest

import opal
from opal.core.geometry import grid
from tests.support.scenes import at, entry, npc, scene, tiled
from tests.support.sessions import Seat, mapped

BOW = {"worn": "R", "R": "TYPE RANGED; HIT 100", "A": "TYPE AMMUNITION"}
GAS = {"! gas pool": "LAYER AIR; ON STAND: DAMAGE 9"}
FULL = "J" * 10
JUNK = {"J": "TYPE WAND"}
CALM = "ABIL CALM STILL"
DOORS = {"'": "open door", "+": "closed door", "9": "locked door", "%": "grate"}


@pytest.mark.parametrize(
    "fields", ["EFFECT HEAL", "EFFECT HASTE", "DAM 5", "DAM 0; ABIL PASS STILL; EFFECT HEAL"]
)
@pytest.mark.parametrize("drawing", ["g%@.........", "@" + "." * 20 + "\n         %\n         g"])
def test_an_npc_that_can_do_no_harm_stops_no_walk(drawing, fields):
    seat = Seat(tiled(drawing, g=fields)).press("o")
    assert "Nothing is left to explore." in seat.prose and "Tab" not in seat.prose


def test_one_that_runs_away_does_not_keep_the_player_from_exploring():
    assert Seat(scene("g..@.........", g="ABIL TIMID")).press("o").game.view.turn > 1


def test_an_archer_behind_a_grate_stops_a_walk_and_a_shot_is_advised_in_place_of_tab():
    seat = Seat(tiled("g%@.........", g="NAME imp; EFFECT BOLT", pack="A", **BOW)).press("o")
    assert seat.row(0) == "Not with the imp in sight. r shoots."


@pytest.mark.parametrize(
    ("found", "stops"),
    [
        ("DAM 9", True),
        ("TYPE GEM", True),
        ("TYPE HELMET", True),
        ("TYPE FLASK; VAL 50", True),
        ("TYPE FLASK; VAL 2", False),
        ("DAM 2", False),
    ],
)
def test_with_a_full_pack_explore_stops_once_for_what_is_worth_a_swap(found, stops):
    kit = {"pack": "J" * 10, "J": "TYPE WAND; VAL 10", "worn": "B", "B": "DAM 5"}
    seat = Seat(scene("@.A..........", A=found, **kit)).press("o")
    assert (seat.game.view.cell == at(2)) == stops
    assert ("s swaps it" in seat.prose or "W wears it" in seat.prose) == stops
    assert "Nothing is left" in seat.press("o").prose


@pytest.mark.parametrize(
    ("drawing", "told"),
    [
        ("@...!..>", "the way on is through the gas pool (4 east)."),
        ("@..........!..>", "the way on (11 east) wasn't safe when you last saw it."),
    ],
)
def test_a_walk_names_only_what_is_on_the_map_and_points_at_it(drawing, told):
    seat = Seat(mapped(tiled(drawing, GAS))).press(">")
    x, y = opal.xy(at(drawing.index("!")))
    assert f"You stop: {told}" in seat.prose and seat.frame.rows[y + 1][x][1].reverse
    assert not seat.press("Escape").frame.rows[y + 1][x][1].reverse


def test_an_object_that_cannot_be_walked_to_is_not_offered():
    assert "You have left 1 object." in Seat(mapped(tiled("@.%A"))).press("o").prose


def test_stairs_that_cannot_be_walked_to_are_not_advised():
    seat = Seat(mapped(tiled("@.%>"))).press("o")
    assert seat.row(0) == "Nothing is left to explore."


@pytest.mark.parametrize(
    ("found", "taken"), [("DAM 2", False), ("DAM 9", True), ("DAM 2; ON HIT: DAMAGE 1", True)]
)
def test_explore_passes_by_what_is_plainly_worse(found, taken):
    seat = Seat(scene("@..\n..A", worn="B", A=found, B="DAM 5")).press("o")
    assert bool(seat.game.view.kit.find("A")) == taken and "Nothing is left" in seat.prose


def test_explore_stops_rather_than_be_slowed_and_then_goes_round():
    seat = Seat(scene("@.A.........\n............", A="WEIGHT 150")).press("o")
    assert "may slow you" in seat.prose and seat.game.view.cell == at(1)
    assert "Nothing is left" in seat.press("o").prose and seat.game.view.speed == 10


def test_explore_goes_back_for_what_there_was_no_room_for():
    seat = Seat(scene("@A..........", pack=FULL, A="TYPE SCROLL", **JUNK)).press("o")
    assert "Nothing is left" in seat.prose and not seat.game.view.kit.find("A")
    seat.press("d0", "Escape", "o")
    assert seat.game.view.kit.find("A") and "Nothing is left" in seat.prose


@pytest.mark.parametrize("noise", ["NOISE 2", "FLOORS 3"])
def test_explore_keeps_clear_of_a_sleeper_until_it_has_warned(noise):
    drawing = "\n".join(["@" + "." * 8 + "g" + "." * 9, *["." * 19] * 7])
    game = scene(drawing.replace("g.", "gA"), g="ABIL SLEEP", more=[entry("GAME", "x", noise)])
    npc(game, "g").dormant = True
    seat = Seat(opal.Game.of(game.world))
    assert "you see the g, asleep" in seat.press("o").prose
    assert (
        "would wake a sleeper 3 north and 6 west of you" in seat.press("o").prose
        and npc(game, "g").dormant
    )
    assert grid.size(seat.game.view.open) == 19 * 8
    turn = seat.game.view.turn
    assert seat.press("o").game.view.turn > turn


def test_explore_stops_short_of_the_line_of_a_shooter_that_is_detected():
    drawing = "@########\n        #\n        #\n        #\n     g..A"
    game = scene(
        drawing, g="ABIL STILL; EFFECT BOLT", A="TYPE FLASK", worn="B", B="GRANT detecting"
    )
    seat = Seat(mapped(game)).press("o")
    assert "in line with the g" in seat.prose and seat.game.view.hp == 100


@pytest.mark.parametrize("key", ">o")
def test_a_walk_goes_round_a_calm_npc_even_if_that_is_longer(key):
    game = mapped(scene("@.p..>A\n.   .\n.....", p=CALM))
    seat = Seat(game).press(key)
    assert "in the way" not in seat.prose and seat.game.view.cell in (at(5), at(6))
    assert npc(seat.game, "p").hp == npc(seat.game, "p").max_hp


def test_one_that_cannot_be_gone_round_stops_it():
    assert "the p is in the way" in Seat(mapped(scene("@.p..>", p=CALM))).press(">").prose


def test_explore_stops_only_at_the_first_sight_of_a_calm_npc():
    seat, stops = Seat(scene("B" + "." * 22 + "p\n" + "." * 14 + "@" + "." * 20 + "A", p=CALM)), 0
    for _ in range(8):
        stops += "you see the p" in seat.press("o").prose
    assert stops == 1 and "Nothing is left" in seat.prose


@pytest.mark.parametrize(
    ("drawing", "way", "ends"),
    [
        ("@........", "Right", at(8)),
        ("@...A....", "Right", at(3)),
        ("@.......\n.....>..", "Right", at(4)),
        ("@.......\n     #", "Right", at(4)),
        ("@###\n   #\n   ####", "Right", at(6, 2)),
        ("@##\n   #\n    ###", "Right", at(6, 2)),
        ("@######\n   #\n   #", "Right", at(3)),
        ("   #\n@###\n   #", "Right", at(3, 1)),
        ("@.####...", "Right", at(1)),
        (".@####...", "Right", at(6)),
        ("@##+###", "Right", at(2)),
        ("@+###", "Right", at(0)),
        ("@...^....", "Right", at(3)),
        ("@..........g", "Right", at(6)),
        ("@...\n....\n....", "PgDn", at(2, 2)),
    ],
)
def test_a_run_follows_bends_and_stops_at_what_matters(drawing, way, ends):
    for keys in ([f"Shift-{way}"], ["G", way]):
        game = tiled(drawing, {"^ pit": "ON ENTER: DAMAGE 9"}, g="ABIL STILL")
        assert Seat(game).press(*keys).game.view.cell == ends


def test_a_run_into_rock_or_harm_takes_no_step_and_says_so():
    seat = Seat(tiled("@^.", {"^ pit": "ON ENTER: DAMAGE 9"}))
    assert "You can't run that way." in seat.press("Shift-Left").text
    assert "through the pit" in seat.press("Shift-Right").text and seat.game.view.turn == 0


def test_stair_keys_walk_to_known_stairs_and_stop_there():
    seat = Seat(scene("@...>")).press(">")
    assert "You reach the stairs" in seat.row(0) and "Floor 1  Turn 4" in seat.row(22)
    assert "You know of no stairs down" in Seat(scene("@.......>")).press(">").row(0)


def test_travel_goes_to_the_cursor_and_a_key_stops_it():
    assert "Turn 3" in Seat(scene("@....")).press("_lll", "Enter").row(22)
    seat = Seat(scene("@" + "." * 40))
    seat.session.press("o")
    assert "You stop at the press of a key." in seat.press("Escape").row(0)
    assert seat.game.view.turn == 1


@pytest.mark.parametrize(
    ("drawing", "keys", "words"),
    [
        ("@9.", "l", "The locked door needs a door key."),
        ("@%.", "l", "The grate is in the way."),
        ("@9.", "o", "You stop: the locked door is in the way, and you have no door key."),
        ("@^.........", "o", "You stop: the way on is through the fire."),
        ("@^.g", "Tab", "You hold back: the way on is through the fire."),
    ],
)
def test_what_is_in_the_way_is_named(drawing, keys, words):
    seat = Seat(scene(drawing, tiles=DOORS | {"^": "fire"})).press(keys)
    assert words in seat.prose and seat.game.view.turn == 0


def test_explore_stops_at_a_choice_once_and_the_others_are_named_with_their_gist():
    game = scene("@.A.B.C", A="NAME axe", B="NAME broom; DAM 2; STRIKE SWEEP", C="NAME cosh")
    floor = game.world.floor
    for cell in (at(2), at(4)):
        floor.remove_item(cell, item := floor.piles[cell][0])
        floor.add_items(cell, (replace(item, lot=9),))
    seat = Seat(mapped(game)).press("o")
    assert "Or: broom (damage 2, sweeps)." in seat.prose and seat.game.view.cell == at(2)
    assert seat.press("o").game.view.kit.find("cosh")


def test_the_others_of_a_choice_of_wares_are_named_with_their_price():
    game = scene("@AB", A="NAME axe; VAL 5", B="NAME broom; DAM 2; VAL 7")
    floor = game.world.floor
    for cell in (at(1), at(2)):
        floor.remove_item(cell, item := floor.piles[cell][0])
        floor.add_items(cell, (replace(item, lot=9, sale=True),))
    assert "Or: broom (damage 2) for 7 gold." in Seat(mapped(game)).press("l").prose


def test_a_walk_names_the_harm_that_can_be_crossed_before_a_nearer_one_that_is_deadly():
    more = [
        entry("TILE", "chasm", "SYMB :; ON ENTER: DAMAGE 999"),
        entry("TILE", "splinters", "SYMB ^; ON ENTER: DAMAGE 2"),
    ]
    drawing = "@:>\n.:.\n.^."
    game = mapped(scene(drawing, tiles={":": "chasm", "^": "splinters"}, more=more))
    assert "the way on is through the splinters" in Seat(game).press(">").prose


BLAZE = {
    "! blaze": "LAYER AIR; ON STAND: DAMAGE 9 fire; ON TURN: NEARBY DAMAGE 0 fire",
    "; hay": "ON fire: BECOME blaze",
}


@pytest.mark.parametrize("key", ["o", ">", "Tab"])
def test_no_walk_steps_into_what_is_about_to_catch_fire(key):
    foe = "g" if key == "Tab" else "."
    game = tiled(f"  !\n.@;.{foe}.......>", BLAZE, g="ABIL STILL")
    seat = Seat(mapped(game) if key == ">" else game).press(key)
    assert seat.game.view.cell == at(1, 1)
    assert "harm is about to spread to the hay ahead." in seat.prose


@pytest.mark.parametrize("onward", [";", "!"])
def test_a_walk_that_stops_in_harm_names_the_step_to_safety(onward):
    seat = Seat(tiled(f".@{onward}..........", BLAZE, under={"@": "!"})).press("o")
    assert seat.game.view.cell == at(1) and seat.prose.count("h steps west, to safety.") == 1


def test_the_way_to_safety_is_past_an_ally_if_that_is_shorter():
    game = tiled(".d@!!!.......", GAS, under={"@": "!"}, d="SIDE player")
    assert "h steps west, to safety." in Seat(game).press(".").prose


def test_a_rest_in_harm_takes_a_second_press():
    seat = Seat(tiled(".@", GAS, under={"@": "!"})).press(".")
    assert seat.game.view.hp == 100 and "h steps west, to safety. . again rests" in seat.prose
    assert seat.press(".").game.view.hp == 91


def test_explore_keeps_out_of_the_sight_of_a_caged_shooter_and_then_warns_each_time():
    drawing = """
        g%.@...........
           .
           .
           ..........
    """
    seat = Seat(tiled(drawing, g="NAME imp; DAM 1; ABIL STILL; EFFECT BOLT")).press("j", "j", "o")
    assert "the only way on would bring you in line with the imp" in seat.prose
    assert grid.has(seat.game.view.known, at(12, 3))
    assert "you see the imp" in seat.press("o").prose
    assert "in line with the imp" in seat.press("b", "j", "o").prose


def test_travel_names_the_tile_that_walls_its_goal_in():
    seat = Seat(tiled("@.%A", A="")).press("_lll", "Enter")
    assert "You know no way there past the grate." in seat.prose


@pytest.mark.parametrize(("fields", "passes"), [("LASTS 3", True), ("", False)])
def test_a_stop_for_harm_says_whether_to_wait(fields, passes):
    game = tiled("@!" + "." * 12, {"! coals": f"ON ENTER: DAMAGE 9; {fields}"})
    prose = Seat(game).press("o").prose
    assert "the way on is through the coals" in prose
    assert ("It will pass. Press . to wait." in prose) == passes


def test_a_caged_foe_whose_effect_needs_a_touch_stops_no_walk():
    jab = entry("EFFECT", "jab", "AIM TOUCH; DO DAMAGE 9")
    seat = Seat(tiled("g%@.........", more=[jab], g="EFFECT jab")).press("o")
    assert "Nothing is left to explore." in seat.prose


def test_a_rest_on_a_marked_cell_takes_a_second_press():
    slam = entry("EFFECT", "slam", "AIM SPOT 0; WINDUP 2; COOLDOWN 9; DO DAMAGE 9")
    seat = Seat(scene("@..g\n....", more=[slam], g="ABIL STILL; EFFECT slam")).press("..")
    assert "It isn't safe to rest here." in seat.prose and seat.game.view.turn == 1


def at_the_stairs_with(dog):
    game = scene("d@" + "." * 20 + ">", d=f"NAME dog; SIDE player; {dog}")
    return Seat(mapped(game)).press(">")


def test_at_the_stairs_an_ally_that_is_behind_is_named_and_can_be_waited_for():
    seat = at_the_stairs_with("SPEED 4")
    assert "Z waits for the dog." in seat.prose
    seat = at_the_stairs_with("SPEED 6")
    assert "Your allies are with you." in seat.press("Z").prose
    assert "The dog follows you." in seat.press(">").prose


def test_the_wait_for_an_ally_has_an_end():
    assert "You stop waiting for the dog." in at_the_stairs_with("SPEED 1").press("Z").prose


@pytest.mark.parametrize("dog", ["ABIL STILL", "SPEED 1; ON TURN: DAMAGE 999"])
def test_an_ally_that_cannot_come_is_not_waited_for(dog):
    seat = at_the_stairs_with(dog)
    assert "waits" not in seat.prose and "You are not hurt." in seat.press("Z").prose
