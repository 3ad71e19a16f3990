"""What the game does so that the player needn't."""

from dataclasses import replace

import pytest

import opal
from opal.core.geometry import grid
from opal.engine.actions import Swap
from opal.storage.journal import records, rewind
from opal.ui import app
from opal.ui.session import SessionSettings
from tests.support.journals import journalled, resumed, state
from tests.support.scenes import EAST, at, entry, npc, scene
from tests.support.sessions import Seat, mapped

FULL = "J" * 10
JUNK = {"J": "TYPE WAND"}


def worn(seat):
    return [item.template.name for item in seat.game.view.kit.worn if item]


def test_what_is_found_for_a_bare_slot_is_offered_and_one_key_wears_it():
    seat = Seat(scene("@AB", pack="C", A="TYPE HELMET", B="TYPE HELMET", C="TYPE LIGHT"))
    assert "W wears it" in seat.press("l").text and worn(seat.press("W")) == ["A"]
    assert "W again wears the C." in seat.prose
    assert "w wears it" in seat.press("l").text and worn(seat.press("W")) == ["A", "C"]
    assert "nothing for a bare slot" in seat.press("W").text


def test_it_is_worn_straight_from_the_ground_if_the_pack_is_full():
    seat = Seat(scene("@A", pack=FULL, A="TYPE HELMET", **JUNK))
    assert "W wears it" in seat.press("l").prose and worn(seat.press("W")) == ["A"]
    assert seat.game.view.underfoot == () and seat.game.view.turn == 1


@pytest.mark.parametrize(("key", "left", "wielded"), [("s", "B", "A"), ("3", "J", "B")])
def test_one_key_swaps_what_is_underfoot_with_what_is_worn_or_carried(key, left, wielded):
    seat = Seat(scene("@A", pack=FULL, worn="B", A="DAM 50", **JUNK))
    assert "s swaps it" in seat.press("l").prose and "In place of the B" in seat.press("s").prose
    view = seat.press(key).game.view
    assert [item.template.name for item in view.underfoot] == [left] and view.kit.find("A")
    assert worn(seat) == [wielded] and view.turn == 1


def test_a_swap_pays_for_a_ware_and_is_refused_whole_if_it_would_kill():
    armour = {"A": "TYPE ARMOR; VAL 30", "B": "TYPE ARMOR; DEF 50"}
    game = scene("@A", pack=FULL, worn="B", **armour, **JUNK)
    world = game.world
    world.floor.piles[at(1)] = (replace(world.floor.piles[at(1)][0], sale=True),)
    game.play(EAST)
    for gold, world.player.wounds, reason in ((29, 0, "TOO_DEAR"), (30, 100, "WOULD_KILL")):
        world.player.kit = replace(world.player.kit, gold=gold)
        before = state(game)
        assert game.play(Swap(0))[0].reason.name == reason and state(game) == before
    world.player.wounds = 0
    game.play(Swap(0))
    assert game.view.kit.gold == 0 and not game.view.kit.worn[opal.Slot.ARMOR].sale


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


@pytest.mark.parametrize(
    ("drawing", "told"),
    [
        ("g@g", "The g hits you for 3. Another g hits you for 3."),
        ("g@g\ngg", "The g and 3 more like it attack you, for 12."),
    ],
)
def test_two_of_a_kind_are_not_told_as_one(drawing, told):
    assert Seat(scene(drawing, g="DAM 3")).press(".").row(0) == told


def test_those_that_follow_on_the_stairs_are_told_of_however_much_else_is():
    ring = "TYPE RING; " + "; ".join(f"ON FLOOR: SAY {n} {'word ' * 12}" for n in range(9))
    game = scene("g@g", worn="A", A=ring, g="DAM 0")
    game.world.floor.terrain.downs = (at(1),)
    seat = Seat(opal.Game.of(game.world), (40, 12)).press(">")
    assert "The g (x2) follow you." in seat.text and "shows the rest" in seat.text


def test_firing_preselects_no_detected_npc_behind_rock():
    gear = {"A": "TYPE RANGED; GRANT detecting", "B": "TYPE AMMUNITION"}
    seat = Seat(scene("@. g", worn="A", pack="B", **gear)).press("r")
    assert seat.session.modes[-1].focus == at(0)
    seat = Seat(scene("h...@. g", worn="A", pack="B", **gear)).press("r")
    assert seat.session.modes[-1].focus == at(0)


@pytest.mark.parametrize("sound", [True, False])
def test_the_history_of_messages_outlasts_a_stop(sound):
    seat, journal = journalled(scene("@g", g="HP 900; DAM 0+1d4"))
    seat.press("l" * 5)
    journal.close(sound=sound)
    game = resumed().game
    past = rewind.last_moments(records.read_all(journal.path.read_bytes()), game.view.turn, 99)
    history = [*app.begin(game, SessionSettings(), past=past).log.history]
    assert history[:8] == [*seat.session.log.history][-8:]


def test_the_real_program_has_it_too(start):
    first = start("-z", "moss", "-n", 0).press("..o", "You pick up")
    assert first.finish("q") == 0
    start("--continue").press("P", "Messages", "You pick up")


def test_a_large_terminal_shows_foes_the_ground_the_kit_and_the_log():
    lob = entry("EFFECT", "lob", "AIM SPOT 0; WINDUP 2; COOLDOWN 9; DO DAMAGE 50")
    game = scene("@B.g", pack=FULL, worn="A", g="EFFECT lob; DAM 0", more=[lob], **JUNK)
    npc(game, "g").statuses["hasted"] = 9
    text = Seat(game, (160, 50)).press("l").text
    parts = (
        "In sight",
        "readies lob",
        "hasted",
        "Underfoot",
        "| B",
        "Worn",
        "| A",
        "9 - J",
        "Welcome",
    )
    assert [part for part in parts if part not in text] == []


CALM = {"p": "ABIL CALM STILL"}


@pytest.mark.parametrize("key", ">o")
def test_a_walk_goes_round_a_calm_npc_even_if_that_is_longer(key):
    game = mapped(scene("@.p..>A\n.   .\n.....", **CALM))
    seat = Seat(game).press(key)
    assert "in the way" not in seat.prose and seat.game.view.cell in (at(5), at(6))
    assert npc(seat.game, "p").hp == npc(seat.game, "p").max_hp


def test_one_that_cannot_be_gone_round_stops_it():
    assert "the p is in the way" in Seat(mapped(scene("@.p..>", **CALM))).press(">").prose


def test_explore_stops_only_at_the_first_sight_of_a_calm_npc():
    seat, stops = Seat(scene("B" + "." * 22 + "p\n" + "." * 14 + "@" + "." * 20 + "A", **CALM)), 0
    for _ in range(8):
        stops += "you see the p" in seat.press("o").prose
    assert stops == 1 and "Nothing is left" in seat.prose


def test_a_walk_through_puddles_and_a_key_that_is_refused_again_say_it_once():
    more = [entry("STATUS", "damp", ""), entry("TILE", "puddle", "SYMB w; ON ENTER: GIVE 2 damp")]
    seat = Seat(mapped(scene("@~....~....~....>", tiles={"~": "puddle"}, more=more)))
    assert seat.press(">").prose.count("You are damp") == 1
    seat.press("<,<,<,")
    told = [each for each in seat.session.log.history if each[0] == seat.game.view.turn]
    assert len(told) == len(set(told))
