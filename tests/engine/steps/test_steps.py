"""Each step, applied and estimated, for the player and for an NPC."""

import pytest

from opal.content.model.steps import STEPS
from opal.core.geometry import grid
from opal.engine.actions import Use
from opal.engine.effects.step_handler import StepHandler
from opal.engine.events import Affected, Harmed, Said
from opal.engine.game import Game
from opal.engine.knowledge.item_options import use_options
from opal.engine.rules.statuses import give
from tests.support.casting import DUMMY, POST, USERS, duel, effect, hero, hurt, status, zapping
from tests.support.scenes import EAST, at, npc, of_kind, picture, scene, wait

either = pytest.mark.parametrize("by", USERS)
FIERCE = status("fierce", "DAM 200%")
HALL = "." * 30


def test_every_row_of_the_table_has_a_class_and_every_class_a_row():
    assert StepHandler.by_verb.keys() == STEPS.keys()


@either
@pytest.mark.parametrize(("amount", "wounds"), [("7", 7), ("25%", 25), ("ATTR OR 3", 3)])
def test_damage_is_dice_or_a_share_of_maximum_hp(by, amount, wounds):
    fight = duel(by, "u.t", f"AIM SHOT; DO DAMAGE {amount}")
    fight.target.wounds = 20
    fight.use()
    assert (fight.user.wounds, fight.target.wounds) == (0, 20 + wounds)


def test_dam_and_attr_are_those_of_the_object_or_npc_that_uses_the_effect():
    zap = effect("zap", "AIM SHOT; COOLDOWN 9; DO DAMAGE DAM; DO GIVE ATTR OR 2 slowed")
    scroll = "TYPE SCROLL; EFFECT zap; DAM 6; ATTR 30"
    game = scene("@.g", pack="A", A=scroll, g="ABIL STILL; DAM 9; EFFECT zap", more=[zap])
    game.play(Use(0))
    assert (npc(game, "g").wounds, npc(game, "g").statuses) == (6, {"slowed": 29})
    assert (game.view.hp, game.view.statuses) == (91, {"slowed": 2})


@either
@pytest.mark.parametrize(("amount", "left"), [("7", 33), ("25%", 15), ("99", 0)])
def test_heal_stops_at_maximum_hp(by, amount, left):
    fight = duel(by, "u.t", f"DO HEAL {amount}")
    fight.user.wounds = 40
    fight.use()
    assert fight.user.wounds == left


@either
def test_give_adds_a_status_and_cure_ends_one(by):
    fight = duel(by, "u.t", "AIM SHOT; DO GIVE 5 slowed; DO CURE fierce", [FIERCE])
    give(fight.game.world, fight.target, "fierce", 50)
    fight.use()
    assert fight.target.stats.statuses == ("slowed",)


def test_curing_sleep_wakes_an_npc_that_was_found_asleep():
    game = zapping("@....g", "AIM SHOT; DO CURE asleep")
    npc(game, "g").dormant = True
    game.play(Use(0, at(5)))
    assert not npc(game, "g").asleep


@either
@pytest.mark.parametrize(
    ("step", "before", "after"),
    [
        ("PUSH 2", "u.t...", "u...t."),
        ("PULL 2", "u...t", "u.t.."),
        ("PULL 9", "u...t", "ut..."),
        ("SWAP", "u..t", "t..u"),
        ("LEAP", "u...t", "...ut"),
    ],
)
def test_steps_that_move_do_no_harm_if_nothing_is_in_the_way(by, step, before, after):
    fight = duel(by, before, f"AIM SHOT; DO {step}")
    fight.use()
    assert (fight.picture, hurt(fight.game)) == (after, "")


@either
@pytest.mark.parametrize(("before", "after"), [("ut.", "u.t"), ("ut.h.", "u.th.")])
def test_a_collision_hurts_all_who_are_in_it(by, before, after):
    fight = duel(by, before, "AIM SHOT; DO PUSH 3")
    knocks = of_kind(fight.use(), Harmed)
    assert fight.picture == after and 2 <= fight.target.wounds <= 12
    assert [each.cause for each in knocks] == ["a collision"] * (1 + ("h" in before))


@pytest.mark.parametrize(
    ("aim", "before", "after"),
    [
        ("BURST 2", "..a@bc..", ".a.@.bc."),
        ("SPOT 1", "@..abc..", "@.a..bc."),
        ("BEAM", "@.a.bc..", "@..a.bc."),
        ("CONE", "@.a.bc..", "@..a.bc."),
    ],
)
def test_a_push_goes_outward_from_where_the_effect_starts(aim, before, after):
    game = zapping(before, f"AIM {aim}; DO PUSH 1")
    game.play(Use(0, at(4)))
    assert (picture(game), hurt(game)) == (after, "")


@either
@pytest.mark.parametrize(("step", "distances"), [("", range(9, 32)), ("3", range(1, 4))])
def test_teleport_goes_far_or_within_its_number(by, step, distances):
    fight = duel(by, "u.t" + HALL, f"AIM SHOT; DO TELEPORT {step}")
    fight.use()
    assert grid.distance(fight.target.cell, at(2)) in distances


@pytest.mark.parametrize("step", ["TELEPORT 2", "quake"])
def test_the_player_is_not_told_what_is_done_in_another_room(step):
    quake = effect("quake", "AIM BURST 1; DO DIG")
    game = scene("@.      .g.", g=f"{POST}; ON TURN: {step}", more=[quake])
    events = wait(game, 1)
    assert picture(game) != "@.      .g." and not of_kind(events, Affected)


@either
def test_the_summoned_come_to_the_nearest_free_cells_on_their_summoners_side(by):
    fight = duel(by, "..u...t", "DO SUMMON 2 w", w=f"{DUMMY}; SIDE wasps")
    assert Said("2 ws appear.") in fight.use()
    assert fight.picture == ".wuw..t" and npc(fight.game, "w").side == fight.user.side


def test_a_unique_npc_is_summoned_once():
    game = zapping("..@..", "DO SUMMON 3 w", w=f"{DUMMY}; ABIL UNIQ")
    game.play(Use(0))
    game.play(Use(0))
    assert picture(game).count("w") == 1


@either
def test_drop_makes_an_object(by):
    fight = duel(by, "u.t", "AIM SHOT; DO DROP A", A="")
    fight.use()
    world = fight.game.world  # What falls at the player's feet is picked up.
    (item,) = world.floor.piles[at(2)] if by == "player" else world.player.kit.all_items()[-1:]
    assert item.template.name == "A"


def test_an_npc_that_becomes_another_keeps_its_wounds():
    game = scene("@g", g=f"{DUMMY}; ON HURT: BECOME h", h=f"{DUMMY}; HP 300", more=[hero()])
    game.play(EAST)
    assert (picture(game), npc(game, "h").hp) == ("@h", 290)


def test_becoming_something_frail_does_not_kill():
    game = zapping("@g", "AIM SHOT; DO DAMAGE 50; DO BECOME h", h=f"{DUMMY}; HP 5")
    game.play(Use(0, at(1)))
    assert npc(game, "h").hp == 1


def test_no_effect_turns_a_boss_into_an_npc_whose_death_would_not_win():
    game = zapping("@g", "AIM SHOT; DO BECOME h", g=f"{DUMMY}; ABIL BOSS", h="")
    game.play(Use(0, at(1)))
    assert picture(game) == "@g"


def test_a_worn_object_that_becomes_another_stays_on():
    game = scene("@g", worn="A", A="ON HIT: BECOME B", B="DAM 5", g=DUMMY, more=[hero()])
    game.play(EAST)
    game.play(EAST)
    assert npc(game, "g").wounds == 10 + 15


@either
def test_dig_clears_the_rock_in_its_cells(by):
    fight = duel(by, "u.t", "AIM BEAM THROUGH; DO DIG")
    fight.use()
    assert fight.picture == "u.t###"


@either
def test_shoot_deals_the_users_own_blow(by):
    sharp = status("sharp", "DAM 20")
    fight = duel(by, "u.t", "AIM SHOT; DO SELF GIVE 5 sharp; DO SHOOT", [hero(), sharp])
    fight.use()
    assert fight.target.wounds == (30 if by == "player" else 20)


def test_noise_wakes_and_draws_those_within_its_steps():
    drawing = "@...\n   .\ng...\n.\nh"
    game = zapping(drawing, "DO NOISE 6", g="DAM 0", h="DAM 0")
    npc(game, "g").dormant = npc(game, "h").dormant = True
    game.play(Use(0))
    assert (npc(game, "g").cell, npc(game, "h").asleep) == (at(1, 2), True)
    wait(game, 5)
    assert grid.distance(npc(game, "g").cell, game.view.cell) == 1


def test_alert_brings_npcs_that_cannot_see_the_player():
    drawing = "@...\n   .\ng..."
    quiet, loud = (zapping(drawing, "DO ALERT 20", g="ABIL SMART") for _ in range(2))
    wait(quiet, 1)
    loud.play(Use(0))
    assert (npc(quiet, "g").cell, npc(loud, "g").cell) == (at(0, 2), at(1, 2))


def test_reveal_maps_the_floor():
    game = zapping("@.   ..", "DO REVEAL")
    assert not game.view.is_open(at(6))
    game.play(Use(0))
    assert game.view.is_open(at(6))


@pytest.mark.parametrize(("drawing", "heard"), [("@.g", True), ("@ g", False)])
def test_say_is_a_message_if_the_player_is_there_to_notice(drawing, heard):
    game = scene(drawing, g=f"{POST}; ON TURN: SAY Who goes there?")
    assert wait(game, 1) == [Said("Who goes there?")] * heard


@either
def test_the_name_of_an_effect_aims_it_at_the_target(by):
    burst = effect("burst", "AIM BALL 1; DO DAMAGE 5")
    fight = duel(by, "u..th.i", "AIM SHOT; DO DAMAGE 1; DO burst", [burst])
    fight.use()
    assert [fight.target.wounds, *(npc(fight.game, each).wounds for each in "hi")] == [6, 5, 0]


@either
def test_self_turns_one_step_on_the_user(by):
    fight = duel(by, "u.t", "AIM SHOT; DO DAMAGE 9; DO SELF DAMAGE 2")
    fight.use()
    assert (fight.user.wounds, fight.target.wounds) == (2, 9)


def test_the_dead_can_send_a_beam_from_a_cell_that_another_has_taken():
    ray = effect("ray", "AIM BEAM; WHOM FRIENDS; DO HEAL 5")
    g = "HP 1; ON DEATH: SUMMON 1 w; ON DEATH: ray"
    game = scene("@g.h", g=g, h=DUMMY, w=DUMMY, more=[hero(), ray])
    npc(game, "h").wounds = 5
    game.play(EAST)
    assert (picture(game), hurt(game)) == ("@w.h", "")


HELPFUL = [
    *(f"AIM SHOT; DO {step}" for step in ["DAMAGE 5", "GIVE 9 slowed", "PUSH 1", "PULL 1"]),
    *(f"AIM SHOT; DO {step}" for step in ["SHOOT", "SWAP", "LEAP", "TELEPORT", "BOLT"]),
    *(f"DO {step}" for step in ["HEAL 5", "GIVE 9 hasted", "SUMMON 1 w", "DROP A"]),
    "AIM BURST 1; DO DIG",
]
USELESS = [
    *(f"AIM SHOT; DO {step}" for step in ["HEAL 5", "GIVE 9 hasted", "CURE slowed"]),
    *(f"DO {step}" for step in ["DAMAGE 5", "GIVE 9 slowed", "TELEPORT", "NOISE 9"]),
    "AIM BALL 4; DO DAMAGE 5; DO SELF DAMAGE 5",
    "AIM BURST 1; DO DAMAGE 5",
]


def is_wanted(by, fields, prepare=lambda fight: None, more=()):
    fight = duel(by, "u...t..", fields, more, w=DUMMY, A="")
    fight.user.wounds = fight.target.wounds = 10
    prepare(fight)
    if by == "player":
        return any(option.worth > 0 for option in use_options(Game.of(fight.game.world).view))
    fight.use()
    return "zap" in fight.user.cooldowns


@either
@pytest.mark.parametrize("fields", HELPFUL + USELESS)
def test_an_effect_is_wanted_only_if_it_helps(by, fields):
    assert is_wanted(by, fields) == (fields in HELPFUL)


@either
@pytest.mark.parametrize(
    ("fields", "whose", "name", "wanted"),
    [
        ("DO CURE slowed", "user", "slowed", True),
        ("DO CURE fierce", "user", "fierce", False),
        ("AIM SHOT; DO CURE fierce", "target", "fierce", True),
        ("AIM SHOT; DO GIVE 9 slowed", "target", "slowed", False),
        ("AIM SHOT; DO GIVE 9 slowed", "target", "proof", False),
        ("AIM SHOT; DO DAMAGE 9 fire", "target", "proof", False),
        ("AIM SHOT; DO DAMAGE 9 frost", "target", "proof", True),
    ],
)
def test_estimates_take_in_statuses_and_resistances(by, fields, whose, name, wanted):
    def prepare(fight):
        give(fight.game.world, getattr(fight, whose), name, 50)

    proof = status("proof", "RESIST fire 100%; RESIST slowed 100%")
    assert is_wanted(by, fields, prepare, [proof, FIERCE]) == wanted


@either
@pytest.mark.parametrize(
    ("step", "wanted_by"), [("WIN", "player"), ("REVEAL", "player"), ("SAY Boo!", "npc")]
)
def test_some_steps_serve_only_one_side(by, step, wanted_by):
    assert is_wanted(by, f"DO {step}") == (by == wanted_by)


@either
@pytest.mark.parametrize(("hp", "wanted"), [(5, True), (500, False)])
def test_a_foe_is_worth_turning_into_something_weaker(by, hp, wanted):
    side = "SIDE player" if by == "npc" else ""
    fields = "AIM SIGHT; WHOM FOES; DO BECOME w"
    fight = duel(by, "u.t.h", fields, w=f"HP {hp}; {DUMMY}", h=f"{DUMMY}; {side}")
    if by == "player":
        assert (max(option.worth for option in use_options(fight.game.view)) > 0) == wanted
    else:
        fight.use()
        assert ("w" in fight.picture) == wanted


@pytest.mark.parametrize("step", ["NOISE 20", "ALERT 20"])
@pytest.mark.parametrize("drawing", ["u.t", "u.t h"])
def test_an_npc_calls_for_help_only_if_there_is_any(step, drawing):
    fight = duel("npc", drawing, f"DO {step}")
    fight.use()
    assert bool(fight.user.cooldowns) == ("h" in drawing)
