"""What a status does while it lasts, and when it ends."""

import pytest

import opal
from opal.engine.actions import Descend, Fire, Rest, TakeOff, Use, Wear
from opal.engine.events import Hurt, Reason, Refused
from opal.engine.model.inventory import Slot
from opal.engine.rules.statuses import give
from opal.storage.save import snapshot
from tests.support.casting import DUMMY, effect, hero, hurt, status
from tests.support.scenes import EAST, WEST, at, npc, of_kind, picture, play, scene, wait


def afflicted(drawing, fields, turns=50, bearer="@", more=(), **entries):
    """A scene in which someone has the status `odd`."""
    game = scene(drawing, more=[hero(), status("odd", fields), *more], **entries)
    give(game.world, game.world.player if bearer == "@" else npc(game, bearer), "odd", turns)
    return opal.Game.of(game.world)


@pytest.mark.parametrize(
    ("fields", "stat", "value"),
    [
        ("SPEED 5", "speed", 15),
        ("SPEED 50%", "speed", 5),
        ("SPEED -99", "speed", 1),
        ("SIGHT -3", "sight", 2),
        ("SIGHT 200%", "sight", 10),
        ("DODGE 20", "dodge", 20),
        ("HIT -10", "hit", -10),
    ],
)
@pytest.mark.parametrize("bearer", "@g")
def test_a_number_is_added_and_a_percentage_scales_while_it_lasts(fields, stat, value, bearer):
    game = afflicted("@ g", fields, 1, bearer)
    actor = game.world.player if bearer == "@" else npc(game, "g")
    assert getattr(actor.stats, stat) == value
    wait(game, 1)
    assert getattr(actor.stats, stat) != value


@pytest.mark.parametrize(("fields", "blow"), [("DAM 3", 13), ("DAM 50%", 5), ("DAM -99", 0)])
def test_dam_changes_blows(fields, blow):
    game = afflicted("@g", fields, g=DUMMY)
    game.play(EAST)
    assert npc(game, "g").wounds == blow


@pytest.mark.parametrize(("resist", "wounds"), [("0%", 8), ("50%", 4), ("100%", 0), ("-100%", 16)])
def test_a_sting_goes_on_hurting_for_the_turns_that_are_not_resisted(resist, wounds):
    more = [hero(f"RESIST stung {resist}"), status("stung", "ON TURN: DAMAGE 2 venom")]
    game = scene("@g", g="DAM 0; ON HIT ONCE: GIVE 4 stung", more=more)
    wait(game, 12)
    assert (game.world.player.wounds, game.view.statuses) == (wounds, {})


@pytest.mark.parametrize(
    ("deed", "stopped"),
    [("MOVE", [WEST, Descend()]), ("ATTACK", [EAST, Fire(at(2))]), ("USE", [Use(1)])],
)
@pytest.mark.parametrize("command", [WEST, Descend(), EAST, Fire(at(2)), Use(1), Rest()])
def test_stops_refuses_its_own_deeds_and_nothing_changes(deed, stopped, command):
    gear = {"B": "TYPE RANGED", "A": "TYPE AMMUNITION", "S": "TYPE SCROLL"}
    game = afflicted(".@g", f"STOPS {deed}", worn="B", pack="AS", **gear, g=DUMMY)
    game.world.floor.terrain.downs = (at(1),)
    before = snapshot.to_plain(game.world)
    refused = game.play(command) == [Refused(Reason.STOPPED)]
    assert refused == (command in stopped) == (snapshot.to_plain(game.world) == before)


@pytest.mark.parametrize(
    ("deed", "after", "wounds"), [("MOVE", "@.g", 50), ("ATTACK", "@g.", 50), ("USE", "@g.", 2)]
)
def test_stops_holds_an_npc_back_too(deed, after, wounds):
    zap = effect("zap", "AIM SHOT; COOLDOWN 9; DO DAMAGE 50")
    game = afflicted("@.g", f"STOPS {deed}", bearer="g", g="EFFECT zap", more=[zap])
    wait(game, 3)
    assert (picture(game), game.world.player.wounds) == (after, wounds)


def test_a_player_who_can_do_nothing_loses_those_turns():
    held = status("held", "STOPS MOVE ATTACK USE")
    game = scene("@g", g="ON HIT ONCE: GIVE 3 held", more=[held])
    assert len(of_kind(wait(game, 1), Hurt)) == 4


def test_then_follows_a_status_that_wears_off_but_not_one_that_is_cured():
    cure = {"pack": "A", "A": "TYPE FLASK; EFFECT tonic", "more": [effect("tonic", "DO CURE odd")]}
    left, cured = (afflicted("@.", "THEN 5 slowed", 2, **cure) for _ in range(2))
    wait(left, 2)
    play(cured, Use(0), Rest())
    assert (left.view.statuses, cured.view.statuses) == ({"slowed": 5}, {})


def test_grant_lasts_just_as_long_as_the_object_is_worn():
    game = scene("@.", pack="A", A="TYPE RING; GRANT hasted")
    assert game.view.speed == 10
    game.play(Wear(0))
    give(game.world, game.world.player, "hasted", 1)
    wait(game, 3)
    assert game.view.speed == 20
    game.play(TakeOff(Slot.LEFT_RING))
    assert game.view.speed == 10


def test_a_player_whose_pass_ends_in_rock_comes_out_at_the_nearest_floor():
    game = afflicted(".@   ..", "ABIL PASS", 3)
    play(game, EAST, EAST)
    assert picture(game) == ".. @ .."
    game.play(EAST)
    assert picture(game) == "..   @."


def test_an_npc_whose_pass_ends_in_rock_comes_out_too():
    game = afflicted("@.     g.", "ABIL PASS", 2, "g", g="ABIL TELE")
    wait(game, 1)
    assert picture(game) == "@.    g.."
    wait(game, 1)
    assert picture(game) == "@.     g."


def test_a_lent_tunnel_lets_the_player_dig():
    game = afflicted("@ .", "ABIL TUNNEL")
    play(game, EAST, EAST, EAST)
    assert picture(game) == ".#@"


def test_a_lent_erratic_makes_the_player_stumble():
    game = afflicted("@" + "." * 30, "ABIL ERRATIC")
    play(game, *[EAST] * 30)
    assert at(5) < game.view.cell < at(25)


def test_a_lent_calm_soothes_one_that_was_attacked_until_it_is_attacked_again():
    game = scene("@g", more=[hero("ON HIT ONCE: GIVE 50 tame"), status("tame", "ABIL CALM")])
    play(game, EAST, Rest())
    assert hurt(game) == "g"
    game.play(EAST)
    assert hurt(game) == "@g"
