"""What a status does while it lasts, and when it ends."""

import pytest

import opal
from opal.core import grid
from opal.engine.commands import Descend, Fire, Rest, TakeOff, Teleport, Use, Wear
from opal.engine.events import Fell, Hurt, Reason, Refused
from opal.engine.model.kit import Slot
from opal.engine.rules.making import make_npc
from opal.engine.rules.moving import enter
from opal.engine.rules.statuses import give
from opal.storage import snapshot
from opal.storage.audit import audit
from tests.support.casting import DUMMY, POST, effect, hero, hurt, status
from tests.support.scenes import EAST, WEST, at, content, npc, of_kind, picture, play, scene, wait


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


def test_so_does_an_npc():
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


class Brink:
    """A lair in which the player stands just west of a pit, with open floor behind."""

    def __init__(self, g=POST, **entries):
        more = [hero("WEAR A"), status("aloft", "ABIL FLY")]
        entries = {"A": "TYPE RING", "q": "ABIL LAIR; DEPTH 1", **entries}
        made = content(more, g=f"{g}; RRTY NEVER", **entries)
        self.game = opal.Game(made, 0, npcs=0, objects=0)
        self.world, terrain = self.game.world, self.game.world.floor.terrain
        pits = grid.members(terrain.secrets.drops)
        self.pit = next(cell for cell in pits if {cell + 1, cell + 2} <= {*pits})
        for cell in range(self.pit - 3, self.pit):
            self.world.floor.dig(cell, 255)
        self.game.play(Teleport(self.pit - 1))

    def add_npc(self, cell):
        world = self.world
        made = make_npc(world, world.content.npc["g"], cell)
        enter(world, made, cell, from_afar=True)
        return made


def test_one_who_flies_over_a_pit_falls_the_moment_that_ends():
    brink = Brink()
    give(brink.world, brink.world.player, "aloft", 2)
    assert not of_kind(brink.game.play(EAST), Fell)
    brink.add_npc(brink.pit - 1)
    events = wait(brink.game, 1)
    assert of_kind(events, Fell) and not of_kind(events, Hurt) and brink.world.depth == 2
    audit(brink.world)


def test_taking_off_what_grants_flight_is_a_fall_too():
    brink = Brink(A="TYPE RING; GRANT aloft")
    assert not of_kind(brink.game.play(EAST), Fell)
    assert of_kind(brink.game.play(TakeOff(Slot.LEFT_RING)), Fell)


@pytest.mark.parametrize("pushes", [1, 2])
def test_a_push_into_a_pit_in_an_npcs_turn_ends_time_on_that_floor(pushes):
    brink = Brink(POST + "; ON HIT: PUSH 1" * pushes)
    brink.add_npc(brink.pit - 2)
    assert of_kind(wait(brink.game, 1), Fell) and brink.world.depth == 2
    audit(brink.world)


def test_a_fall_does_not_undo_what_was_set_off_before_it():
    brink = Brink(f"{POST}; ON HIT: PUSH 1; ON HIT: SELF DAMAGE 100; ON DEATH: DROP A")
    brink.add_npc(brink.pit - 2)
    wait(brink.game, 1)
    assert brink.world.depth == 2 and brink.world.floors[0].piles
    audit(brink.world)


@pytest.mark.parametrize(("ability", "crosses"), [("", False), ("FLY", True)])
def test_only_an_npc_that_flies_crosses_a_pit(ability, crosses):
    brink = Brink(f"ABIL {ability}")
    give(brink.world, brink.world.player, "aloft", 50)
    brink.game.play(Teleport(brink.pit + 2))
    chaser = brink.add_npc(brink.pit - 1)
    wait(brink.game, 3)
    assert grid.has(brink.world.floor.terrain.secrets.drops, chaser.cell) == crosses


def test_an_npc_whose_flight_ends_over_a_pit_gets_to_firm_ground():
    brink = Brink()
    flier = brink.add_npc(brink.pit + 1)
    give(brink.world, flier, "aloft", 1)
    wait(brink.game, 1)
    assert grid.has(brink.world.floor.terrain.firm, flier.cell)
