"""Tab attacks the nearest foe, does no harm unasked, and advises what to do instead."""

import pytest

import opal
from tests.support.scenes import at, entry, npc, scene, tiled
from tests.support.sessions import Seat, mapped

CALM = "NAME clerk; ABIL CALM STILL"
POST = "NAME ogre; ABIL STILL"
DOG = "NAME dog; SIDE player; ABIL STILL"
BOW = {"worn": "R", "R": "TYPE RANGED; HIT 100", "A": "TYPE AMMUNITION"}


def unhurt(seat, letter):
    return not npc(seat.game, letter).wounds


def test_tab_goes_round_a_calm_npc_even_if_that_is_longer():
    seat = Seat(mapped(scene("@p..g\n.p...\n.....", p=CALM, g=POST))).press(*["Tab"] * 8)
    assert "clerk" not in str(seat.session.log.history) and not unhurt(seat, "g")


def test_tab_says_so_if_a_calm_npc_is_in_the_only_way():
    seat = Seat(scene("@p.g", p=CALM, g=POST)).press("Tab")
    assert "You hold back: the clerk is in the way." in seat.prose and seat.game.view.turn == 0


def test_tab_lets_a_sleeper_lie_on_the_way_to_a_foe_that_is_awake():
    game = scene("@s.g", s="NAME sloth", g=POST)
    npc(game, "s").dormant = True
    seat = Seat(opal.Game.of(game.world)).press("Tab")
    assert "the sloth is in the way" in seat.prose and unhurt(seat, "s")


def test_tab_passes_over_a_foe_that_it_cannot_get_at():
    seat = Seat(tiled("h...@%g", g=POST, h="ABIL STILL")).press(*["Tab"] * 6)
    assert not unhurt(seat, "h")


def under_a_mark(drawing, radius=1, windup=3, **more_npcs):
    timing = f"WINDUP {windup}; COOLDOWN 50"
    slam = entry("EFFECT", "slam", f"AIM SPOT {radius}; WHOM FOES; {timing}; DO DAMAGE 30")
    seat = Seat(tiled(drawing, g=f"{POST}; DAM 0; EFFECT slam", more=[slam], **more_npcs))
    assert any(seat.press(".").game.view.marks for _ in range(2))
    return seat


@pytest.mark.parametrize("drawing", ["..@.g", "..@g"])
def test_tab_on_a_marked_cell_names_the_steps_that_dodge_the_blow(drawing):
    seat = under_a_mark(drawing).press("Tab")
    assert "your cell is marked. h steps west, toward safety." in seat.prose
    assert "h steps west, to safety." in seat.press("h", "Tab").prose
    assert seat.press("h...").game.view.hp == 100


@pytest.mark.parametrize(("drawing", "radius"), [("..+@g", 0), ("...@g", 1)])
def test_no_dodge_is_advised_that_would_come_too_late(drawing, radius):
    seat = under_a_mark(drawing, radius, windup=1)
    turn = seat.game.view.turn
    seat.press("Tab")
    assert "safety" not in seat.prose and "to wait" not in seat.prose
    assert "the ogre" in seat.prose and seat.game.view.turn == turn + 1


def test_changing_places_with_an_ally_is_a_dodge():
    seat = under_a_mark(".p@g", radius=0, windup=1, p=DOG).press("Tab")
    assert "h steps west, to safety." in seat.prose and seat.press("h.").game.view.hp == 100


def test_tab_minds_no_mark_that_would_spare_the_player():
    bomb = entry("EFFECT", "bomb", "AIM SPOT 2; WHOM FOES; WINDUP 4; DO DAMAGE 40")
    seat = Seat(scene("...@g", g=POST, pack="A", A="TYPE WAND; EFFECT bomb", more=[bomb]))
    assert seat.press("a0", "Enter", "Tab").game.view.turn == 2


def test_no_shot_is_advised_that_would_hit_a_bystander():
    seat = Seat(scene("@p.g", p=CALM, g=POST, pack="A", **BOW)).press("Tab")
    assert "is in the way" in seat.prose and "shoots" not in seat.prose


def test_with_no_way_off_the_marks_tab_strikes():
    assert not unhurt(under_a_mark("@g").press(*["Tab"] * 2), "g")


def test_a_player_who_is_stopped_on_a_mark_is_not_told_to_wait():
    seat = under_a_mark(".@g", radius=0)
    seat.game.world.player.stats.stops |= {"ATTACK"}
    assert "C says why. h steps west, to safety." in seat.press("l").prose


@pytest.mark.parametrize(
    ("foe", "waits"),
    [(POST, True), (f"{POST}; EFFECT BOLT", False), (f"{POST}; ON TURN: BOLT", False)],
)
def test_waiting_is_not_advised_under_fire(foe, waits):
    prose = Seat(tiled("@%g", g=foe)).press("Tab").prose
    assert "You know no way to it." in prose and ("to wait" in prose) == waits


def test_waiting_is_not_advised_to_one_who_is_too_hurt_for_tab():
    game = scene("@..g.....", g="NAME imp")
    game.world.player.wounds = 80
    assert Seat(opal.Game.of(game.world)).press("o").row(0) == "Not with the imp in sight."


def test_tab_gives_up_on_what_runs_as_fast_as_the_player():
    seat = Seat(scene("@..g" + "." * 50, g="NAME hare; ABIL TIMID")).press(*["Tab"] * 30)
    assert "You give up: you can't catch the hare." in seat.prose
    assert seat.game.view.turn <= 10
    assert seat.press(".", "Tab").game.view.turn > 10


def test_tab_runs_down_what_is_slower():
    seat = Seat(scene("@..g" + "." * 50, g="ABIL TIMID; SPEED 7")).press(*["Tab"] * 20)
    assert not unhurt(seat, "g")


def test_tab_leaves_allies_and_calm_npcs_alone():
    seat = Seat(scene("a@c", a="SIDE player", c="ABIL CALM"))
    assert "Nothing in sight wants a fight." in seat.press("Tab").row(0)
    assert "a (ally)" in seat.press("m").text and seat.game.view.turn == 0


@pytest.mark.parametrize(("low_hp", "left"), [(33, 30), (50, 50), (0, 0)])
def test_tab_held_down_stops_at_low_hp_and_a_step_still_attacks(low_hp, left):
    seat = Seat(scene("@g", g="HP 900; DAM 10"), low_hp=low_hp).press(*["Tab"] * 15)
    assert seat.game.view.hp == left and ("your HP is low" in seat.text) == (left > 0)
    assert not left or "You hit" in seat.press("l").text


def test_tab_steps_toward_the_nearest_npc_and_then_attacks():
    seat = Seat(scene("h....@..g", g="SPEED 1", h="SPEED 1", worn="A", A="HIT 99"))
    assert "You hit the g" in seat.press("Tab", "Tab", "Tab").text
    assert "no NPC in sight" in Seat(scene()).press("Tab").text


def test_tab_lets_a_sleeper_lie_while_another_npc_is_awake():
    game = scene("s@..g", g="SPEED 1", s="SPEED 1")
    npc(game, "s").dormant = True
    start = game.view.cell
    assert Seat(game).press("Tab").game.view.cell == start + 1


def test_tab_takes_no_step_onto_a_marked_cell():
    swing = entry("EFFECT", "swing", "AIM TOUCH; WINDUP 2; COOLDOWN 9; DO DAMAGE 50")
    seat = Seat(scene(".@g", more=[swing], g="EFFECT swing")).press(".h", "Tab")
    assert "the next cell is marked" in seat.prose and seat.game.view.cell == at(0)


def test_tab_strikes_what_cannot_move_from_as_far_as_the_weapon_reaches():
    game = scene("@....\n.....\n....g", worn="A", A="STRIKE REACH; HIT 900", g=f"{POST}; DAM 9")
    seat = Seat(game).press(*["Tab"] * 5)
    assert not unhurt(seat, "g") and not seat.game.world.player.wounds
