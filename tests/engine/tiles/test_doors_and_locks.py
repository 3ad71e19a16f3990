"""Doors, locks and keys, and the ways in which play might otherwise leave a floor unfinished."""

import pytest

import opal
from opal.core.geometry import grid
from opal.core.geometry.grid import Direction
from opal.core.geometry.pathfinding import reachable
from opal.engine.actions import Close, Destroy, Drop, Rest, Use
from opal.engine.events import Reason, Refused
from tests.support.casting import DUMMY, POST, effect, hero, status
from tests.support.scenes import (
    DOOR_KEY,
    EAST,
    WEST,
    at,
    carried,
    npc,
    picture,
    play,
    tile_cells,
    tiled,
    wait,
)

CLOSE = Close(Direction.EAST)
LASTING_WAND = "TYPE WAND; EFFECT zap; ATTR 99"
SEAL = {"& seal": "BLOCKS WALK; NEEDS C; ON BUMP: BECOME NOTHING"}
LAVA = {"! lava": "ON STAND: DAMAGE 50 fire"}


def armed(drawing, fields, own=None, pack="", **rest):
    return tiled(
        drawing, own, more=[effect("zap", fields)], pack="Z" + pack, Z=LASTING_WAND, **rest
    )


def piles(game):
    return [*game.world.floor.piles]


# Doors


def test_walking_into_a_door_opens_it_and_takes_a_turn():
    game = tiled("@+.g", g=DUMMY)
    assert not game.view.npcs
    game.play(EAST)
    assert (picture(game), game.view.turn, len(game.view.npcs)) == ("@'.g", 1, 1)
    game.play(EAST)
    assert picture(game) == ".@.g"


def test_closing_a_door_takes_a_turn_and_hides_what_is_behind():
    game = tiled("@'.g", g=DUMMY)
    game.play(CLOSE)
    assert (picture(game), game.view.turn, game.view.npcs) == ("@+.g", 1, ())


@pytest.mark.parametrize(
    ("drawing", "reason"),
    [
        *((f"@{each}", Reason.NOTHING_TO_CLOSE) for each in " .+=,"),
        ("@g", Reason.IN_THE_WAY),
        ("@A", Reason.IN_THE_WAY),
    ],
)
def test_only_an_open_and_empty_doorway_closes(drawing, reason):
    game = tiled(drawing, under={"g": "'", "A": "'"})
    assert game.play(CLOSE) == [Refused(reason)] and game.view.turn == 0


def test_close_takes_a_direction():
    with pytest.raises(TypeError, match="Direction"):
        opal.Close("east")


def test_any_tile_may_answer_to_being_closed():
    game = tiled("@!", {"! hatch": "ON CLOSE: BECOME shallow water"})
    game.play(CLOSE)
    assert picture(game) == "@,"


@pytest.mark.parametrize(
    ("abilities", "door", "after"),
    [
        ("SMART", "+", "@g'."),
        ("", "+", "@.+g"),
        ("FLY", "+", "@.+g"),
        ("PASS", "+", "@g+."),
        ("SMART PASS", "=", "@g=."),
        ("SMART", "=", "@.=g"),
        ("SMART", "/", "@./g"),
    ],
)
def test_only_a_smart_npc_opens_a_door_and_none_a_lock(abilities, door, after):
    game = tiled(f"@.{door}g", g=f"ABIL TELE {abilities}")
    wait(game, 3)
    assert picture(game) == after


def test_a_smart_ally_opens_a_door_to_follow():
    game = tiled("@...+.a", a="SIDE player; ABIL SMART")
    wait(game, 6)
    assert picture(game) == "@.a.'.."


def test_an_npc_that_clears_rubble_does_not_speak_for_the_player():
    game = tiled("@.:g", g="ABIL SMART TELE")
    assert not any("You clear" in getattr(event, "words", "") for event in wait(game, 3))
    assert not tile_cells(game, "rubble")


def test_the_player_clears_rubble():
    game = tiled("@:.")
    play(game, EAST, EAST, EAST)
    assert picture(game) == "..@"


def test_a_door_does_not_swing_shut_on_anyone():
    game = tiled("@g", {"! swinging door": "ON TURN: BECOME closed door"}, under={"g": "!"}, g=POST)
    wait(game, 2)
    assert not tile_cells(game, "closed door")
    game.world.floor.remove(npc(game, "g"))
    wait(game, 1)
    assert picture(game) == "@+"


def test_a_reach_weapon_does_not_strike_through_a_door():
    game = tiled("@+g", worn="A", A="STRIKE REACH", g=DUMMY, more=[hero()])
    game.play(EAST)
    assert picture(game) == "@'g" and not npc(game, "g").wounds


# Locks


def test_a_lock_refuses_one_with_no_key():
    game = tiled("@=.", pack="K", K="NAME other key; TYPE KEY")
    assert game.play(EAST) == [Refused(Reason.LOCKED)]
    assert (picture(game), game.view.turn, len(game.view.kit.keys)) == ("@=.", 0, 1)


def test_a_key_takes_no_slot_and_opens_one_lock():
    game = tiled("@K==", K=DOOR_KEY)
    game.play(EAST)
    assert carried(game) == [] and len(game.view.kit.keys) == 1
    play(game, EAST, EAST)
    assert game.play(EAST) == [Refused(Reason.LOCKED)] and picture(game) == "..@="


def test_a_lock_takes_only_one_of_two_keys():
    game = tiled("@=", pack="KK", K=DOOR_KEY)
    game.play(EAST)
    assert len(game.view.kit.keys) == 1


def test_an_unlocked_door_closes_without_locking():
    game = tiled("@=", pack="K", K=DOOR_KEY)
    play(game, EAST, CLOSE, EAST)
    assert picture(game) == "@'"


@pytest.mark.parametrize("how", ["pack", "worn"])
def test_any_other_object_that_a_lock_needs_is_kept(how):
    game = tiled("@&&", SEAL, **{how: "C"})
    play(game, *[EAST] * 4)
    assert picture(game) == "..@" and game.view.kit.find("C")


# A key can't be lost


@pytest.mark.parametrize("ability", ["PICKUP", "DESTROY"])
def test_no_npc_takes_or_destroys_a_key(ability):
    game = tiled("@..KCAg &", SEAL, K=DOOR_KEY, g=f"ABIL TELE {ability}")
    wait(game, 5)
    assert piles(game) == [at(3), at(4)]


def test_the_player_cannot_destroy_what_a_lock_needs():
    game = tiled("@&", SEAL, pack="C")
    assert game.play(Destroy(0)) == [Refused(Reason.NEEDED)] and carried(game) == ["C"]


@pytest.mark.parametrize("fields", ["FLASK; EFFECT HEAL", "WAND; EFFECT BOLT", "AMMUNITION"])
def test_a_lock_may_not_need_what_could_be_used_up(fields):
    with pytest.raises(opal.DescriptionError, match="could be spent"):
        tiled("@&", SEAL, C=f"TYPE {fields}")


def test_what_a_lock_needs_does_not_turn_into_something_else():
    game = tiled("@&", SEAL, worn="C", C="ON TURN: BECOME D", D="")
    wait(game, 2)
    assert game.view.kit.find("C")


def test_a_key_does_not_burn():
    game = tiled("@ ^;K;", {"; straw": "ON fire: BECOME fire"}, under={"K": ";"}, K=DOOR_KEY)
    wait(game, 15)
    assert not tile_cells(game, "straw") and piles(game) == [at(4)]


@pytest.mark.parametrize("under", ["~", "0", "!", "%", "."])
@pytest.mark.parametrize("between", ["~", "0", "!", "%", "=", " "])
def test_a_key_that_falls_out_of_reach_lands_at_the_nearest_place_within_it(between, under):
    bearer = "ABIL STILL FLY PASS; DAM 0; HP 1; ON DEATH: DROP door key"
    fields = "AIM BURST 9 THROUGH; WHOM FOES; DO DAMAGE 5"
    game = armed(f"@..{between}g.", fields, LAVA, under={"g": under}, g=bearer, K=DOOR_KEY)
    game.play(Use(0))
    assert piles(game) == [at(2)]


def test_a_key_may_fall_behind_a_door_that_opens():
    bearer = f"{POST}; HP 1; ON TURN: DAMAGE 1; ON DEATH: DROP door key"
    game = tiled("@.+.g", g=bearer, K=DOOR_KEY)
    wait(game, 1)
    assert piles(game) == [at(4)]


def test_what_a_lock_needs_does_not_sink_when_dropped_in_deep_water():
    game = tiled("@.~~ &", SEAL, pack="C")
    play(game, EAST, EAST, EAST, Drop(0))
    assert piles(game) == [at(1)]


@pytest.mark.parametrize("tile", ["deep water", "shaft", "lava", "grate", "rubble"])
def test_a_key_is_moved_from_under_a_tile_that_would_keep_it(tile):
    game = armed("@..K.", f"AIM SPOT 0; DO PLACE {tile}", LAVA, K=DOOR_KEY)
    game.play(Use(0, at(3)))
    assert tile_cells(game, tile) == [at(3)] and piles(game) == [at(2)]


def test_a_key_stays_within_reach_when_lava_flows_over_it():
    own = {"! lava": "SPREAD 4; ON STAND: DAMAGE 50 fire"}
    game = tiled("@.....K.!", own, K=DOOR_KEY)
    wait(game, 6)
    (key,) = piles(game)
    assert key < min(tile_cells(game, "lava")) < at(6)


# Nor the way barred


@pytest.mark.parametrize("tile", ["grate", "locked door", "shaft", "lava"])
@pytest.mark.parametrize("goal", [">", "b", "K"])
def test_a_tile_that_would_bar_the_way_for_good_leaves_a_gap(tile, goal):
    drawing = f"......\n@....{goal}\n......"
    rest = {"K": DOOR_KEY, "b": "ABIL STILL BOSS"}
    game = armed(drawing, f"AIM SPOT 1 THROUGH; DO PLACE {tile}", LAVA, **rest)
    game.play(Use(0, at(3, 1)))
    laid = grid.set_of(tile_cells(game, tile))
    way = reachable(grid.only(game.view.cell), game.world.floor.terrain.open & ~laid)
    assert laid and grid.has(way, at(5, 1))


@pytest.mark.parametrize(("tile", "symbol"), [("rubble", ":"), ("deep water", "~")])
def test_what_can_be_cleared_or_waded_may_close_the_way(tile, symbol):
    game = armed("@..>", f"AIM SPOT 0; DO PLACE {tile}")
    game.play(Use(0, at(2)))
    assert picture(game) == f"@.{symbol}>"
    play(game, *[EAST] * 4)
    assert picture(game).endswith("@")


def test_a_gate_that_drops_behind_the_player_does_not_shut_them_in():
    own = {
        "! raised gate": "ON ENTER: BECOME falling gate",
        "& falling gate": "LASTS 2; THEN grate",
    }
    game = tiled(">@!..", own)
    play(game, EAST, EAST, EAST, Rest(), Rest(), WEST, WEST, WEST, WEST)
    assert game.view.cell == at(0)


def test_a_bridge_that_gives_way_behind_the_player_leaves_a_way_back():
    own = {"! plank": "ON ENTER: BECOME loose plank", "& loose plank": "LASTS 3; THEN shaft"}
    game = tiled(">@!..", own)
    play(game, EAST, EAST, EAST, Rest(), Rest(), WEST, WEST, WEST, WEST)
    assert (game.view.depth, game.view.cell) == (1, at(0))


@pytest.mark.parametrize("wall", ["%", "=", " ", "0", "!"])
@pytest.mark.parametrize("step", ["TELEPORT", "TELEPORT 30"])
def test_a_teleport_never_ends_in_a_sealed_place(wall, step):
    game = armed(f">@..{wall}{'.' * 25}+", f"DO {step}", LAVA)
    visited = set()
    for _ in range(8):
        game.play(Use(0))
        visited.add(game.view.cell)
    assert max(visited) < at(4) and visited != {at(1)}


@pytest.mark.parametrize("step", ["LEAP", "SWAP"])
def test_a_leap_or_a_swap_never_ends_in_a_sealed_place(step):
    game = armed(">@%.g.", f"AIM SPOT 0; DO {step}", g=DUMMY)
    game.play(Use(0, at(4)))
    assert game.view.cell == at(1)


def test_a_boss_is_not_teleported_into_a_sealed_place():
    game = armed(
        f"@.b.%{'.' * 25}", "AIM SIGHT; WHOM FOES; DO TELEPORT", b="ABIL STILL BOSS; DAM 0"
    )
    visited = set()
    for _ in range(8):
        game.play(Use(0))
        visited.add(npc(game, "b").cell)
    assert max(visited) < at(4) and visited != {at(2)}


@pytest.mark.parametrize(("ability", "wall"), [("PASS", "%"), ("PASS", " "), ("FLY", "!")])
def test_the_player_is_not_left_sealed_in_when_a_gift_wears_off(ability, wall):
    more = [status("gifted", f"ABIL {ability}"), effect("zap", "DO GIVE 5 gifted")]
    game = tiled(f">@{wall}.,", LAVA, more=more, pack="Z", Z=LASTING_WAND)
    play(game, Use(0), EAST, EAST)
    assert game.view.cell == at(3)
    wait(game, 5)
    assert game.view.cell <= at(1)


@pytest.mark.parametrize(
    ("moat", "after"), [("0", ">@.0.."), ("!", ">@.b..")], ids=["falls in", "stops in it"]
)
def test_a_boss_is_not_pushed_over_a_moat_and_out_of_reach(moat, after):
    game = armed(f">@b{moat}..", "AIM SHOT; DO PUSH 2", LAVA, b="ABIL STILL BOSS; DAM 0; HP 999")
    game.play(Use(0, at(2)))
    assert picture(game) == after


def test_the_player_is_not_pushed_over_lava_into_a_sealed_place():
    shove = effect("shove", "AIM SHOT; COOLDOWN 50; DO DAMAGE 1; DO PUSH 3")
    game = tiled(">g.@!!.", LAVA, more=[shove], g=f"{POST}; EFFECT shove")
    wait(game, 1)
    assert game.view.hp < 100 and game.view.cell != at(6)
