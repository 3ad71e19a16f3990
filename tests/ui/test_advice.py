"""Tab, explore and aiming do no harm unasked, and what they advise is the thing to do."""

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


# Tab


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


# Explore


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


GAS = {"! gas pool": "LAYER AIR; ON STAND: DAMAGE 9"}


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


# Aiming


@pytest.mark.parametrize(
    ("keys", "thing"),
    [
        ("r", "TYPE AMMUNITION"),
        ("T0", "DAM 5"),
        ("a0", "TYPE WAND"),
        ("a0", "TYPE WAND; EFFECT SLEEP"),
    ],
)
@pytest.mark.parametrize(("fields", "name"), [(DOG, "dog"), (CALM, "clerk")])
def test_the_aim_shows_a_bystander_who_is_hit_first_and_asks(keys, thing, fields, name):
    seat = Seat(scene("@.p.g", p=fields, g=POST, pack="A", **BOW | {"A": thing})).press(keys)
    assert f"It would hit the {name} first." in seat.prose
    assert "y goes ahead" in seat.press("Enter").prose and seat.game.view.turn == 0
    assert seat.press("Escape").game.view.turn == 0
    assert seat.press(keys, "Enter", "y").game.view.turn == 1


def test_a_scroll_that_picks_its_own_target_asks_too():
    seat = Seat(scene("@.p.g", p=DOG, g=POST, pack="A", A="TYPE SCROLL; EFFECT BOLT")).press("a0")
    assert "It would hit the dog. y goes ahead" in seat.prose


def test_the_aim_asks_if_a_trigger_of_the_shot_would_harm_an_ally():
    burst = entry("EFFECT", "burst", "AIM SPOT 1; DO DAMAGE 20")
    gear = BOW | {"A": "TYPE AMMUNITION; ON SHOT: burst"}
    seat = Seat(scene("@..gp", p=DOG, g=POST, pack="A", more=[burst], **gear)).press("r", "Enter")
    assert "It would hit the dog. y goes ahead" in seat.prose


def test_a_foe_that_is_hit_first_is_shown_with_no_question():
    seat = Seat(scene("@.h.g", h="NAME imp; ABIL STILL", g=POST, pack="A", **BOW)).press("r", "Tab")
    assert "It would hit the imp first." in seat.prose
    assert seat.press("Enter").game.view.turn == 1


def test_nothing_is_asked_before_healing_an_ally():
    game = scene("@...p", p=DOG, pack="A", A="TYPE FLASK")
    npc(game, "p").wounds = 50
    seat = Seat(opal.Game.of(game.world)).press("T0llll", "Enter")
    assert npc(seat.game, "p").wounds == 25


# The screen


def test_a_long_message_is_never_split_between_the_top_and_the_foot():
    words = " ".join(f"word{n}" for n in range(25))
    game = scene("@.", worn="A", A=f"ON TURN: SAY {words}")
    game.world.player.cell = opal.cell_at(10, 2)
    game.world.floor.dig(game.world.player.cell, 255)
    seat = Seat(opal.Game.of(game.world)).press(".")
    rows = [y for y in range(24) if "word" in seat.row(y)]
    assert rows == [19, 20, 21] and words in seat.prose and "@" in seat.row(3)
