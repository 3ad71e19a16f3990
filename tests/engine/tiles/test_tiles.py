"""The effects of a tile on an actor who enters it, stands on it or bumps it."""

import pytest

import opal
from opal.core.geometry import grid
from opal.engine.actions import Descend, Fire, Rest, Use, UseSkill
from opal.engine.events import Reason, Said
from tests.support.casting import DUMMY, POST, WAND, effect, hero, hurt, status
from tests.support.scenes import (
    EAST,
    WEST,
    at,
    entry,
    npc,
    of_kind,
    picture,
    play,
    tile_cells,
    tiled,
    tiles_at,
    wait,
)

SPIKES = {"! spikes": "ON ENTER: DAMAGE 7"}
COALS = {"! coals": "ON STAND: DAMAGE 5 fire"}
STRAW = {"; straw": "ON fire: BECOME ash", "- ash": ""}
BOW = {"worn": "B", "pack": "A", "B": "TYPE RANGED; ATTR 9; DAM 5", "A": "TYPE AMMUNITION; ATTR 9"}


def zap(drawing, fields, x, own=None, more=(), **rest):
    game = tiled(drawing, own, more=[effect("zap", fields), *more], **WAND, **rest)
    game.play(Use(0, at(x)))
    return game


# Layers


@pytest.mark.parametrize(
    ("placed", "left"),
    [
        (["deep water"], ["deep water"]),
        (["mist"], ["shallow water", "mist"]),
        (["mist", "dust"], ["shallow water", "dust"]),
        (["mist", "deep water"], ["deep water", "mist"]),
    ],
)
def test_a_cell_has_one_tile_on_the_ground_and_one_in_the_air(placed, left):
    steps = "; ".join(f"DO PLACE {name}" for name in placed)
    airs = {"$ mist": "LAYER AIR", "& dust": "LAYER AIR"}
    assert tiles_at(zap("@,", f"AIM SPOT 0; {steps}", 1, airs), 1) == left


def test_no_tile_is_put_in_rock_or_over_stairs():
    game = zap("@..> .", "AIM BEAM THROUGH; RANGE 6; DO PLACE shallow water", 5)
    assert picture(game) == "@,,> ,"


def test_nothing_solid_is_put_on_anyone():
    assert picture(zap("@.g.", "AIM BEAM; DO PLACE rubble", 3, g=DUMMY)) == "@:g:"


@pytest.mark.parametrize(("x", "said"), [(1, []), (2, [Said("There is no room for some rubble.")])])
def test_the_player_is_told_of_a_solid_tile_that_has_no_room(x, said):
    skill = effect("heap", "AIM SPOT 0; DO PLACE rubble")
    game = tiled("@.g", more=[skill, hero("SKILL heap")], g=DUMMY)
    assert [e for e in game.play(UseSkill("heap", at(x))) if isinstance(e, Said)] == said


def test_nothing_is_said_of_a_solid_tile_that_a_throw_fails_to_leave():
    game = tiled("@.g", pack="A", A="TYPE LIGHT; ON THROW: PLACE rubble", g=DUMMY)
    assert not any(isinstance(event, Said) for event in game.play(opal.Throw(0, at(2))))
    assert game.view.kit.carried == {} and not tile_cells(game, "rubble")


# BLOCKS


@pytest.mark.parametrize("blocks", ["WALK", "SIGHT", "SHOT", "AIR"])
def test_a_tile_blocks_only_what_it_says(blocks):
    def fresh(**rest):
        own = {"! screen": f"BLOCKS {blocks}", "$ gas": "LAYER AIR; SPREAD 5"}
        return tiled("@!.g", own, more=[hero()], g=DUMMY, **rest)

    walked, shot, gassed = fresh(), fresh(**BOW), fresh(under={"g": "$"})
    walked.play(EAST)
    shot.play(Fire(at(3)))
    wait(gassed, 5)
    passed = {
        "WALK": walked.view.cell == at(1),
        "SIGHT": bool(fresh().view.npcs),
        "SHOT": hurt(shot) == "g",
        "AIR": at(0) in tile_cells(gassed, "gas"),
    }
    assert [what for what in passed if not passed[what]] == [blocks]


def test_walking_into_a_grate_is_refused_and_takes_no_time():
    game = tiled("@%.")
    assert game.play(EAST) == [opal.Refused(Reason.BLOCKED)] and game.view.turn == 0


@pytest.mark.parametrize(("aim", "hit"), [("BEAM", ""), ("BURST 3", ""), ("BURST 3 THROUGH", "g")])
def test_an_area_stops_at_what_blocks_shots(aim, hit):
    assert hurt(zap("@.+g", f"AIM {aim}; WHOM FOES; DO DAMAGE 5", 3, g=DUMMY)) == hit


@pytest.mark.parametrize("abilities", ["TELE", "TELE SMART", "TELE FLY", "TELE ERRATIC"])
def test_a_grate_holds_back_an_npc(abilities):
    game = tiled("@.%g", g=f"ABIL {abilities}")
    wait(game, 12)
    assert picture(game) == "@.%g"


def test_a_passer_goes_through_a_grate_and_leaves_it_whole():
    game = tiled("@.%g", g="ABIL PASS TELE")
    wait(game, 2)
    assert picture(game) == "@g%."


@pytest.mark.parametrize("abilities", ["TUNNEL TELE", "TUNNEL TELE SMART"])
def test_a_tunneller_digs_round_a_grate(abilities):
    game = tiled("@..%g", g=f"ABIL {abilities}", hardness=1)
    wait(game, 10)
    assert hurt(game) == "@"


def test_smoke_hides_the_player_from_an_npc():
    game = tiled("@.!..g", {"! fog": "LAYER AIR; BLOCKS SIGHT"})
    wait(game, 3)
    assert picture(game) == "@.!..g"


def test_a_push_into_a_solid_tile_is_a_collision():
    game = zap("@g.%.", "AIM SHOT; DO PUSH 3", 1, g=DUMMY)
    assert picture(game) == "@.g%." and hurt(game) == "g"


# COST, FLY and SWIM


@pytest.mark.parametrize(
    ("fields", "ability", "turns"),
    [
        ("COST 1", "", 1),
        ("COST 3", "", 3),
        ("COST 3", "FLY", 1),
        ("COST 3", "SWIM", 1),
        ("COST 3; DRY", "SWIM", 3),
        ("COST 3; DRY", "FLY", 1),
        ("COST 3; LAYER AIR", "FLY", 3),
        ("COST 3; LAYER AIR", "SWIM", 3),
    ],
)
def test_a_step_onto_a_tile_takes_its_cost(fields, ability, turns):
    gifted = [status("gifted", f"ABIL {ability or 'SMART'}")]
    own = {"! mire": fields, "& clock": "ON STAND: DAMAGE 1"}
    charm = {"worn": "C", "C": "TYPE RING; GRANT gifted"}
    game = tiled("@!. c", own, more=gifted, under={"c": "&"}, c=DUMMY, **charm)
    game.play(EAST)
    assert npc(game, "c").wounds == turns
    game.play(EAST)
    assert npc(game, "c").wounds == turns + 1


@pytest.mark.parametrize(
    ("abilities", "after"), [("TELE", "@..,,g,."), ("TELE FLY", "@..g,,,."), ("SWIM", "@..g,,,.")]
)
def test_water_slows_an_npc_as_it_does_the_player(abilities, after):
    game = tiled("@..,,,,g", g=f"ABIL {abilities}")
    wait(game, 4)
    assert picture(game) == after


def test_a_blow_struck_into_water_takes_the_usual_time():
    game = tiled("@g c", under={"g": ","}, g=POST, c=f"{POST}; ON TURN: DAMAGE 1")
    game.play(EAST)
    assert npc(game, "c").wounds == 1


@pytest.mark.parametrize(
    ("ability", "tile", "harmed"),
    [
        ("", "~", True),
        ("SWIM", "~", False),
        ("FLY", "~", False),
        ("SWIM", "!", True),
        ("FLY", "!", False),
        ("FLY", "^", True),
        ("SWIM", "^", True),
        ("PASS", "~", True),
    ],
)
def test_a_flyer_is_above_the_ground_and_a_swimmer_at_home_in_water(ability, tile, harmed):
    game = tiled("@ g", COALS, under={"g": tile}, g=f"ABIL STILL {ability}")
    wait(game, 2)
    assert bool(hurt(game)) == harmed


def test_one_whose_flight_ends_meets_the_tile_below():
    more = [status("aloft", "ABIL FLY"), effect("zap", "DO GIVE 3 aloft")]
    game = tiled("@!", SPIKES, more=more, **WAND)
    play(game, Use(0), EAST)
    assert game.view.hp == 100
    wait(game, 5)
    assert game.view.hp == 93


# Triggers


def test_enter_falls_on_the_actor_once_for_each_entry():
    game = tiled("@!", SPIKES)
    assert of_kind(game.play(EAST), opal.Harmed) == [opal.Harmed("spikes", 7, None)]
    wait(game, 3)
    assert game.view.hp == 93
    play(game, WEST, EAST)
    assert game.view.hp == 86


def test_stand_falls_on_the_actor_each_turn_there():
    game = tiled("@!", COALS)
    play(game, EAST, Rest(), Rest(), WEST, Rest())
    assert game.view.hp == 85


def test_bump_falls_on_the_actor_who_stays_put():
    game = tiled("@!", {"! fence": "BLOCKS WALK; ON BUMP: DAMAGE 4"})
    play(game, EAST, EAST)
    assert (picture(game), game.view.hp, game.view.turn) == ("@!", 92, 2)


@pytest.mark.parametrize(("step", "hit"), [("DAMAGE 1", "e"), ("NEARBY DAMAGE 1", "abcdfghi")])
def test_turn_falls_on_the_cell_and_nearby_on_the_eight_around(step, hit):
    drawing = """
        abcj
        def. @
        ghi.
        """
    dummies = dict.fromkeys("abcdefghij", DUMMY)
    game = tiled(drawing, {"! vent": f"ON TURN: {step}"}, under={"e": "!"}, **dummies)
    wait(game, 1)
    assert hurt(game) == hit


def test_nearby_is_round_the_bearer_of_a_trigger_or_the_user_of_an_effect():
    dummies = dict.fromkeys("abc", DUMMY)
    game = tiled("@.agbc", g=f"{POST}; ON TURN: NEARBY DAMAGE 1", **dummies)
    wait(game, 1)
    assert hurt(game) == "ab"
    assert hurt(zap("a@bc", "DO NEARBY DAMAGE 1", 3, **dummies)) == "ab"


def test_a_trap_that_becomes_nothing_works_once():
    game = tiled("@!.", {"! snare": "ON ENTER: DAMAGE 7; ON ENTER: BECOME NOTHING"})
    play(game, EAST, EAST, WEST, WEST)
    assert picture(game) == "@.." and game.view.hp == 93


def test_once_counts_for_each_cell():
    game = tiled("@!!", {"! dart": "ON ENTER ONCE: DAMAGE 7"})
    play(game, EAST, EAST, WEST, EAST)
    assert game.view.hp == 86


def test_a_condition_in_a_tile_holds_only_there():
    game = tiled("@,.", more=[hero("ON TURN IN shallow water: DAMAGE 1")])
    play(game, Rest(), EAST, Rest(), EAST, Rest())
    assert game.view.hp == 98


def test_a_tiles_damage_is_resisted():
    game = tiled("@!", COALS, more=[hero("RESIST fire 100%")])
    play(game, EAST, Rest())
    assert game.view.hp == 100


@pytest.mark.parametrize(
    ("trigger", "wounds"),
    [
        ("STAND", [10, 10, 10]),
        ("STAND EVERY 2", [5, 5, 5]),
        ("STAND ONCE", [5, 5, 5]),
        ("STAND IF quick", [10, 0, 0]),
    ],
)
def test_a_tile_falls_alike_on_all_who_stand_in_it(trigger, wounds):
    own = {"! coals": f"ON {trigger}: DAMAGE 5"}
    charm = {"worn": "C", "C": "TYPE RING; GRANT quick"}
    under = dict.fromkeys("@cd", "!")
    game = tiled(
        "@ c d", own, more=[status("quick", "DODGE 1")], under=under, c=DUMMY, d=DUMMY, **charm
    )
    wait(game, 2)
    assert [each.wounds for each in game.world.actors] == wounds


# However it came there


@pytest.mark.parametrize("tile", [SPIKES, {"! coals": "ON STAND ONCE: DAMAGE 7"}])
@pytest.mark.parametrize(
    ("drawing", "step", "x", "victim"),
    [
        ("@g.!.", "PUSH 2", 1, "g"),
        ("@!.g", "PULL 2", 3, "g"),
        ("@.g", "SWAP", 2, "g"),
        ("@.!", "SUMMON 1 g", 2, "g"),
        ("@.!", "LEAP", 2, "@"),
        ("@.g", "PLACE {}", 2, "g"),
    ],
)
def test_a_hazard_is_felt_however_one_came_there(tile, drawing, step, x, victim):
    step = step.format(next(iter(tile))[2:])
    under = {"@": "!"} if step == "SWAP" else {}
    game = zap(drawing, f"AIM SPOT 0; DO {step}", x, tile, under=under, g=DUMMY)
    assert {a.template.symbol: a.wounds for a in game.world.actors if a.wounds} == {victim: 7}


def test_the_player_pushed_by_an_npc_feels_the_tile():
    shove = effect("shove", "AIM SHOT; COOLDOWN 50; DO DAMAGE 1; DO PUSH 1")
    game = tiled("!@.g", SPIKES, more=[shove], g=f"{POST}; EFFECT shove")
    wait(game, 1)
    assert (game.view.cell, game.view.hp) == (at(0), 92)


def test_an_ally_swapped_onto_a_hazard_feels_it():
    game = tiled("@a", SPIKES, under={"@": "!"}, a="SIDE player")
    game.play(EAST)
    assert npc(game, "a").wounds == 7


def test_one_who_comes_by_the_stairs_meets_what_is_there():
    gas = {"$ gas": "LAYER AIR; ON ENTER: DAMAGE 7"}
    game = tiled("@>", gas, under={">": "$"})
    play(game, EAST, Descend(), opal.Ascend())
    assert (game.view.depth, game.view.hp) == (1, 86)


def test_a_tile_that_comes_to_an_actor_counts_as_entered():
    game = tiled("@..$", {"$ gas": "LAYER AIR; SPREAD 5; ON ENTER: DAMAGE 7"})
    wait(game, 8)
    assert game.view.hp == 93


def test_a_sleeper_is_hurt_and_woken_by_a_tile():
    game = tiled("@ g", COALS, under={"g": "!"}, g="ABIL SLEEP STILL")
    npc(game, "g").dormant = True
    wait(game, 1)
    assert npc(game, "g").wounds == 5 and not npc(game, "g").asleep


# Elements


@pytest.mark.parametrize(
    ("step", "after"), [("DAMAGE 3 fire", "@--g"), ("DAMAGE 0 fire", "@--g"), ("DAMAGE 3", "@;;g")]
)
def test_an_element_touches_tiles_whether_or_not_anyone_is_there(step, after):
    game = zap("@;;g", f"AIM BEAM; DO {step}", 3, STRAW, under={"g": ";"}, g=DUMMY)
    assert picture(game) == after
    assert tiles_at(game, 3) == tiles_at(game, 1)


def test_an_element_touches_the_tile_under_one_who_is_immune_or_flying():
    fields = "ABIL STILL FLY; DAM 0; RESIST fire 100%"
    game = zap("@.g", "AIM SHOT; DO DAMAGE 3 fire", 2, STRAW, under={"g": ";"}, g=fields)
    assert tiles_at(game, 2) == ["ash"]


def test_a_fiery_blow_lights_the_straw_under_its_victim():
    more = [hero("ON HIT: DAMAGE 1 fire")]
    game = tiled("@g;", STRAW, more=more, under={"g": ";"}, g=DUMMY)
    game.play(EAST)
    assert tile_cells(game, "ash") == [at(1)]


@pytest.mark.parametrize("aim", ["SHOT", "BEAM", "BALL 1", "BURST 3", "CONE"])
def test_fire_reaches_a_wooden_door_that_it_is_aimed_at(aim):
    door = {"! wooden door": "BLOCKS WALK SIGHT SHOT AIR; ON fire: BECOME NOTHING"}
    assert picture(zap("@.!!", f"AIM {aim}; DO DAMAGE 0 fire", 2, door)) == "@..!"


def test_each_cell_answers_an_element_once_in_a_chain():
    wire = {"! wire": "ON shock: DAMAGE 1; ON shock: NEARBY DAMAGE 0 shock"}
    rest = {"under": {"g": "!"}, "g": DUMMY}
    game = zap(f"@.{'!' * 50}g!", "AIM SPOT 0; DO DAMAGE 0 shock", 2, wire, **rest)
    assert npc(game, "g").wounds == 1
    game.play(Use(0, at(2)))
    assert npc(game, "g").wounds == 2


def test_digging_clears_rubble_and_leaves_a_grate():
    assert picture(zap("@:%: .", "AIM BEAM THROUGH; RANGE 5; DO DIG", 5)) == "@.%.#."


def test_a_lever_opens_the_grates_near_it_once():
    game = tiled(f"%.@/ %{'.' * 20}%")
    game.play(EAST)
    assert picture(game) == f"..@_ .{'.' * 20}%"
    assert game.play(EAST) == [opal.Refused(Reason.BLOCKED)]


@pytest.mark.parametrize(
    ("vaults", "after"),
    [([range(6), range(6, 9)], "..@_...%.%"), ([range(6, 9)], "..@_...%.."), ([], "..@_......")],
)
def test_a_lever_opens_no_grate_across_the_edge_of_a_vault(vaults, after):
    game = tiled("%.@/.%.%.%")
    game.world.floor.terrain.vaults = tuple(("den", grid.set_of(map(at, xs))) for xs in vaults)
    game.play(EAST)
    assert picture(game) == after


# LIGHT


def test_cells_near_a_light_are_seen_from_any_distance():
    game = tiled(f"@{'.' * 39}!....", {"! lamp": "LIGHT 2"})
    far = [x for x in range(30, 45) if grid.has(game.view.in_sight, at(x))]
    assert far == [38, 39, 40, 41, 42]


def test_a_light_is_not_seen_through_a_closed_door():
    game = tiled(f"@{'.' * 36}+.g!", {"! lamp": "LIGHT 2"}, g=DUMMY)
    assert not game.view.npcs and not game.view.tiles_at(at(40))


# NPCs


@pytest.mark.parametrize(("abilities", "wounds"), [("TELE SMART", 0), ("TELE", 7)])
def test_a_smart_npc_goes_round_harm_and_another_blunders_in(abilities, wounds):
    drawing = """
        @..!..g
        ..   ..
        .......
        """
    game = tiled(drawing, SPIKES, g=f"ABIL {abilities}")
    wait(game, 10)
    assert npc(game, "g").wounds == wounds and game.view.hp < 100


@pytest.mark.parametrize("gift", ["ABIL SMART TELE FLY", "ABIL SMART TELE; RESIST fire 100%"])
def test_a_smart_npc_crosses_what_cannot_harm_it(gift):
    game = tiled("@.!!.g", COALS, g=gift)
    wait(game, 4)
    assert picture(game) == "@g!!.."


def test_a_smart_npc_steps_out_of_harm():
    game = tiled("@ !g!.", COALS, under={"g": "!"}, g="ABIL SMART")
    wait(game, 4)
    assert picture(game) == "@ !!!g"


# Deaths


def test_a_kill_by_a_tile_is_the_players():
    game = tiled("@.g", COALS, under={"g": "!"}, g=f"{POST}; HP 5")
    (harmed,) = of_kind(wait(game, 1), opal.Harmed)
    assert (harmed.cause, harmed.damage, harmed.npc.name) == ("coals", 5, "g")
    assert picture(game) == "@.!" and game.view.kills == 1


def test_an_ally_killed_by_a_tile_is_no_kill():
    game = tiled("@.a", COALS, under={"a": "!"}, a=f"{POST}; HP 5; SIDE player")
    wait(game, 1)
    assert picture(game) == "@.!" and game.view.kills == 0


@pytest.mark.parametrize(
    ("drawing", "under"),
    [("@...!b", ""), ("@...0b", ""), ("@ b", "~"), ("@ b", "^"), ("@ b$", ""), ("@ b&", "")],
)
def test_a_boss_killed_by_a_tile_wins_the_game(drawing, under):
    own = SPIKES | {
        "$ gas": "LAYER AIR; SPREAD 2; ON ENTER: GIVE 5 sick",
        "& vent": "ON TURN: NEARBY DAMAGE 1",
    }
    more = [status("sick", "ON TURN: DAMAGE 1")]
    game = tiled(drawing, own, more=more, under={"b": under}, b="HP 1; ABIL BOSS TELE")
    (outcome,) = [each for each in wait(game, 4) if isinstance(each, opal.Outcome)]
    assert outcome.won and outcome.npc.name == "b" and game.outcome == outcome


@pytest.mark.parametrize("event", ["ENTER", "STAND", "TURN"])
def test_a_death_by_a_tile_names_the_tile(event):
    game = tiled("@!", {"! molten lead": f"ON {event}: DAMAGE 500"})
    events = game.play(EAST)
    outcome = game.outcome
    assert (outcome.won, outcome.cause, outcome.npc.name) == (False, "molten lead", "molten lead")
    assert events[-1] == outcome and not of_kind(events, opal.Hurt | opal.Attacked)


def test_harm_to_an_npc_out_of_sight_is_not_told():
    game = tiled("@ g", COALS, under={"g": "!"}, g=POST)
    assert wait(game, 1) == [] and hurt(game) == "g"


def test_all_who_die_in_one_turn_of_the_tiles_are_gone_and_their_deaths_play_out():
    frail = f"{POST}; HP 1; ON DEATH: PLACE rubble"
    game = tiled("@.abc", COALS, under=dict.fromkeys("abc", "!"), a=frail, b=frail, c=frail)
    wait(game, 2)
    assert picture(game) == "@.:::" and game.view.kills == 3


@pytest.mark.parametrize(
    "fields",
    [
        "ON ENTER: TELEPORT 1",
        "ON ENTER: TELEPORT",
        "ON ENTER: PLACE trap",
        "ON ENTER: BECOME other",
        "ON ENTER: SUMMON 2 g",
        "ON TURN: NEARBY PLACE trap; ON TURN: SUMMON 1 g",
        "ON STAND: NEARBY PUSH 1; ON ENTER: NEARBY PULL 1",
        "LASTS 1; THEN trap; SPREAD 9; ON ENTER: DAMAGE 0 fire; ON fire: NEARBY DAMAGE 0 fire",
    ],
)
def test_a_loop_of_traps_ends(fields):
    own = {"! trap": fields, "& other": "ON ENTER: BECOME trap"}
    game = tiled("@!!!\n!!!g", own, g="DAM 0")
    play(game, EAST, Rest(), Rest())
    cells = [actor.cell for actor in game.world.actors]
    assert game.view.turn == 3 and len(set(cells)) == len(cells)


def test_a_pack_may_replace_a_stock_tile():
    game = tiled("@~", more=[entry("TILE", "deep water", "SYMB ~; ON ENTER: DAMAGE 50")])
    game.play(EAST)
    assert game.view.hp == 50
