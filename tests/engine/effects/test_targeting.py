"""Where an effect lands, on whom, and when."""

import pytest

from opal.engine.actions import Rest, Use
from opal.engine.events import Marked, Reason, Refused
from opal.engine.rules.statuses import give
from tests.support.casting import DUMMY, POST, USERS, duel, effect, hero, hurt, zapping
from tests.support.scenes import EAST, WEST, at, npc, of_kind, picture, play, scene, wait

FIELD = """
    .....e...
    f@a.b.c.d
    ..g......
"""


@pytest.mark.parametrize(
    ("aim", "x", "victims"),
    [
        ("AIM SELF", 4, "@"),
        ("AIM TOUCH", 2, "a"),
        ("AIM SHOT", 4, "a"),
        ("AIM BEAM", 2, "abc"),
        ("AIM BEAM; RANGE 7", 2, "abcd"),
        ("AIM CONE", 2, "abceg"),
        ("AIM CONE; RANGE 3", 2, "abg"),
        ("AIM BALL 1", 4, "@ag"),
        ("AIM SPOT 1", 5, "bce"),
        ("AIM BURST 1", 4, "afg"),
        ("AIM BURST 3", 4, "abfg"),
        ("AIM SIGHT", 4, "abcefg"),
        ("AIM SIGHT; RANGE 1", 4, "afg"),
    ],
)
def test_each_aim_has_its_cells(aim, x, victims):
    game = zapping(FIELD, f"{aim}; DO DAMAGE 1")
    game.play(Use(0, at(x, 1)))
    assert hurt(game) == victims


@pytest.mark.parametrize("through", ["", "THROUGH"])
@pytest.mark.parametrize("aim", ["BEAM", "CONE", "BURST 3", "BALL 2", "SPOT 2"])
def test_rock_stops_an_area_unless_it_goes_through(aim, through):
    game = zapping("@a b", f"AIM {aim} {through}; WHOM FOES; DO DAMAGE 1")
    game.play(Use(0, at(1)))
    assert hurt(game) == ("ab" if through else "a")


@pytest.mark.parametrize(("whom", "victims"), [("ALL", "@ab"), ("FOES", "a"), ("FRIENDS", "@b")])
def test_whom_picks_among_those_in_the_cells(whom, victims):
    game = zapping("@ab", f"AIM BALL 1; WHOM {whom}; DO DAMAGE 1", b=f"{DUMMY}; SIDE player")
    game.play(Use(0, at(1)))
    assert hurt(game) == victims


@pytest.mark.parametrize("by", USERS)
@pytest.mark.parametrize("aim", ["SHOT", "BEAM", "CONE", "BALL 1", "SPOT 1", "SIGHT"])
@pytest.mark.parametrize(("drawing", "wounds"), [("u..t", 5), ("u...t", 0)])
def test_nothing_is_aimed_beyond_its_range(by, aim, drawing, wounds):
    fight = duel(by, drawing, f"AIM {aim}; RANGE 3; DO DAMAGE 5")
    fight.use()
    assert fight.target.wounds == wounds


@pytest.mark.parametrize(
    ("before", "after"), [("@.........", "...@......"), ("@.. ......", "..@ ......")]
)
def test_a_beam_carries_its_user_no_farther_than_it_goes(before, after):
    game = zapping(before, "AIM BEAM; RANGE 3; DO LEAP")
    game.play(Use(0, at(8)))
    assert picture(game) == after


@pytest.mark.parametrize("by", USERS)
@pytest.mark.parametrize("drawing", ["u.\n  t", "u\n .t"])
def test_a_beam_gets_past_a_corner_wherever_sight_does(by, drawing):
    fight = duel(by, drawing, "AIM BEAM; DO DAMAGE 5")
    fight.use()
    assert fight.target.wounds == 5


def test_a_scroll_finds_the_nearest_foe_and_is_not_wasted_on_nobody():
    scroll = {"pack": "AA", "A": "TYPE SCROLL; EFFECT zap"}
    zap = effect("zap", "AIM SHOT; DO DAMAGE 100")
    game = scene("g...@.f", **scroll, g=DUMMY, f=f"{DUMMY}; SIDE player", more=[zap])
    game.play(Use(0))
    assert picture(game) == "....@.f"
    assert game.play(Use(0)) == [Refused(Reason.NOBODY_IN_SIGHT)]


def wounds_by_turn(game, actor, commands):
    wounds = []
    for command in commands:
        game.play(command)
        wounds.append(actor.wounds)
    return wounds


def test_a_cooldown_is_the_turns_between_two_uses_for_an_npc():
    zap = effect("zap", "AIM SHOT; COOLDOWN 2; DO DAMAGE 1")
    game = scene("@.g", g=f"{POST}; EFFECT zap", more=[zap])
    assert wounds_by_turn(game, game.world.player, [Rest()] * 7) == [1, 1, 1, 2, 2, 2, 3]


def test_a_cooldown_is_the_turns_between_two_uses_for_the_player():
    game, zap = zapping("@.g", "AIM SHOT; COOLDOWN 2; DO DAMAGE 1"), Use(0, at(2))
    play(game, zap, Rest())
    assert game.play(zap) == [Refused(Reason.NOT_READY)]
    play(game, Rest(), zap)
    assert npc(game, "g").wounds == 2


def test_a_cooldown_holds_back_a_trigger_too():
    zap = effect("zap", "AIM SHOT; COOLDOWN 2; DO DAMAGE 1")
    game = scene("@.g", g=f"{POST}; ON TURN: zap", more=[zap])
    assert wounds_by_turn(game, game.world.player, [Rest()] * 4) == [1, 1, 1, 2]


def slam(turns=1):
    return effect("slam", f"AIM SHOT; WINDUP {turns}; COOLDOWN 50; DO DAMAGE 30")


@pytest.mark.parametrize("by", USERS)
@pytest.mark.parametrize("turns", [1, 3])
def test_a_windup_marks_its_cells_and_lands_so_many_turns_later(by, turns):
    fight = duel(by, "u..t.", f"AIM BALL 1; WINDUP {turns}; DO DAMAGE 30")
    (marked,) = of_kind(fight.use(), Marked)
    assert marked.on_player == (by == "npc") and fight.game.view.marked == [at(2), at(3), at(4)]
    assert wounds_by_turn(fight.game, fight.target, [Rest()] * turns) == [0] * (turns - 1) + [30]
    assert not fight.game.view.marks


@pytest.mark.parametrize("event", ["HIT", "HURT", "TURN", "WAKE"])
def test_a_windup_that_a_trigger_starts_takes_no_longer(event):
    game = scene("@g", g=f"{POST}; ON {event}: slam", more=[hero(), slam(2)])
    game.play(EAST)
    turns_left = 1 if event == "HURT" else 2  # It has had one turn since it was hurt.
    wait(game, turns_left - 1)
    assert game.view.hp == 100
    wait(game, 1)
    assert game.view.hp == 70


def test_a_windup_lands_on_its_cells_and_not_on_the_one_who_left_them():
    game = scene("..@.g", g=f"{POST}; EFFECT slam", more=[slam()])
    play(game, Rest(), WEST)
    assert (hurt(game), game.view.marks) == ("", 0)


def test_an_npc_does_nothing_else_while_it_winds_up():
    game = scene("@...g", g="EFFECT slam", more=[slam(2)])
    wait(game, 3)
    assert (picture(game), game.view.hp) == ("@...g", 70)


@pytest.mark.parametrize("use", ["EFFECT slam", "ON HURT: slam", "ON TURN: slam"])
def test_however_fast_its_user_a_windup_waits_for_the_player_to_move(use):
    game = scene("@g", g=f"{POST}; SPEED 100; {use}", more=[hero(), slam()])
    assert wounds_by_turn(game, game.world.player, [EAST, Rest()]) == [0, 30]


def test_a_windup_waits_for_a_sleeping_player_to_wake_and_move():
    g = f"{POST}; EFFECT slam; ON TURN ONCE: lull"
    game = scene("@.g", g=g, more=[slam(), effect("lull", "AIM SHOT; DO GIVE 5 asleep")])
    wait(game, 1)
    assert (game.view.turn, game.view.hp, game.view.marked) == (6, 100, [at(0)])


@pytest.mark.parametrize(
    "stop",
    [
        lambda game: game.play(EAST),
        lambda game: give(game.world, npc(game, "g"), "asleep", 1),
    ],
    ids=["dies", "sleeps"],
)
def test_a_windup_is_lost_if_its_user_dies_or_sleeps(stop):
    game = scene("@g", g=f"{POST}; HP 10; EFFECT slam", more=[hero(), slam()])
    wait(game, 1)
    assert game.view.marks
    stop(game)
    assert not any(each.windups for each in game.world.actors)
    wait(game, 3)
    assert (game.view.hp, game.view.marks) == (100, 0)


def test_a_sleepers_trigger_marks_nothing():
    game = scene("@.g", g=f"{POST}; ON TURN: slam", more=[slam()])
    give(game.world, npc(game, "g"), "asleep", 9)
    assert not of_kind(wait(game, 1), Marked)


def test_an_npc_uses_the_effect_that_helps_most():
    more = [
        effect("jab", "AIM SHOT; COOLDOWN 9; DO DAMAGE 2"),
        effect("mend", "COOLDOWN 9; DO HEAL 30"),
        effect("smite", "AIM SHOT; COOLDOWN 9; DO DAMAGE 20"),
    ]
    fields = f"{POST}; EFFECT jab; EFFECT mend; EFFECT smite"
    whole, dying = (scene("@.g", g=fields, more=more) for _ in range(2))
    npc(dying, "g").wounds = 80
    wait(whole, 3)
    wait(dying, 3)
    assert [*npc(whole, "g").cooldowns] == ["smite", "jab"]
    assert [*npc(dying, "g").cooldowns] == ["mend", "smite", "jab"]


@pytest.mark.parametrize(("drawing", "victims"), [("u..t", "@"), ("u.ht", ""), ("u..th", "")])
def test_an_npc_spares_its_friends(drawing, victims):
    fight = duel("npc", drawing, "AIM BALL 1; DO DAMAGE 5", h=f"{DUMMY}; HP 20")
    fight.use()
    assert hurt(fight.game) == victims


def test_an_npc_heals_the_friend_who_needs_it_most():
    fight = duel("npc", "t.u.hi", "AIM SPOT 0; WHOM FRIENDS; DO HEAL 10")
    npc(fight.game, "h").wounds, npc(fight.game, "i").wounds = 20, 60
    fight.use()
    assert [npc(fight.game, each).wounds for each in "hi"] == [20, 50]
