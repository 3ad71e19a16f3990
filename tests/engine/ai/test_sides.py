"""Who fights whom, who follows the player, and how wary NPCs behave."""

import pytest

from opal.engine.actions import Descend, Rest, Use
from opal.engine.events import Arrived, Hurt
from tests.support.casting import DUMMY, POST, effect, hero, hurt, zapping
from tests.support.scenes import (
    EAST,
    film,
    npc,
    of_kind,
    picture,
    play,
    scene,
    tiled,
    wait,
)

ALLY = "SIDE player; RRTY NEVER"


@pytest.mark.parametrize(
    ("one", "other", "fight"),
    [
        ("SIDE ants", "SIDE bees", True),
        ("SIDE ants", "SIDE Ants", False),
        ("SIDE ants", "", False),
        ("SIDE player", "", True),
        ("SIDE player", "SIDE ants", True),
        ("SIDE player", "SIDE player", False),
        ("SIDE player", "ABIL CALM", False),
    ],
)
def test_npcs_fight_if_their_sides_are_named_and_differ_or_one_is_the_players(one, other, fight):
    game = scene("@ a...b", a=one, b=other)
    wait(game, 4)
    assert hurt(game) == "ab" * fight


def test_an_npc_goes_for_the_nearest_foe():
    game = scene("@...a.b", a="SIDE ants", b=f"{DUMMY}; SIDE bees; HP 2")
    wait(game, 3)
    assert (picture(game), game.view.kills) == ("@....a.", 0)
    wait(game, 5)
    assert hurt(game) == "@"


def test_an_ally_follows_the_player():
    game = scene("a@.......", a=ALLY)
    play(game, *[EAST] * 6)
    assert (picture(game), hurt(game)) == (".....a.@.", "")


def test_the_player_swaps_places_with_an_ally():
    game = scene("@a.", a=ALLY)
    game.play(EAST)
    assert (picture(game), hurt(game)) == ("a@.", "")


@pytest.mark.parametrize(
    ("drawing", "fields", "follows"),
    [
        ("a@>", ALLY, True),
        ("a...@>", ALLY, True),
        ("a@>", f"{ALLY}; ABIL CALM", True),
        ("a@>", f"{ALLY}; ABIL STILL", False),
        ("a @>", ALLY, False),
        ("a.........@>", ALLY, False),
        ("a.@>", "", False),
    ],
)
def test_an_ally_that_is_near_comes_down_the_stairs(drawing, fields, follows):
    game = scene(drawing, a=fields)
    (arrived,) = of_kind(play(game, EAST, Descend()), Arrived)
    assert len(arrived.followers) == follows


def test_an_allys_kill_counts_but_does_not_heal():
    game = scene("@ag", a=f"{ALLY}; DAM 100")
    game.world.player.wounds = 50
    wait(game, 1)
    assert (game.view.kills, game.view.hp) == (1, 50)


def test_what_the_player_summons_fights_for_them():
    game = zapping("@....g", "DO SUMMON 1 w", w="")
    play(game, Use(0), *[Rest()] * 4)
    assert hurt(game) == "g"


@pytest.mark.parametrize(
    ("drawing", "after", "hp"), [("@wg..", "@Ag..", 55), ("@.g..", "@.g..", 50)]
)
def test_the_summoned_give_no_healing_or_loot(drawing, after, hp):
    g = f"{POST}; ON TURN ONCE: SUMMON 1 w" if "w" not in drawing else DUMMY
    game = scene(drawing, g=g, w=f"{DUMMY}; HP 1; ON DEATH: DROP A", A="", more=[hero()])
    game.world.player.wounds = 50
    play(game, Rest(), EAST)
    assert (picture(game), game.view.hp, game.view.kills) == (after, hp, 1)


def test_what_a_tile_summons_keeps_its_own_side():
    game = tiled("@!..", {"! egg": "BLOCKS WALK; ON BUMP: SUMMON 1 h"}, h="SIDE player; RRTY NEVER")
    play(game, EAST)
    assert [each.ally for each in game.view.npcs] == [True]


def test_a_still_npc_fights_but_neither_moves_nor_gives_way():
    game = scene("@.gh", g="ABIL STILL", h="SPEED 20")
    wait(game, 3)
    assert (picture(game), hurt(game)) == ("@.gh", "")
    game.play(EAST)
    assert hurt(game) == "@"


def test_a_calm_npc_fights_only_once_attacked():
    game = scene("@g", g="ABIL CALM", more=[hero()])
    wait(game, 3)
    assert hurt(game) == ""
    game.play(EAST)
    assert hurt(game) == "@g"


@pytest.mark.parametrize(
    ("before", "wounds", "after", "blows"),
    [("@g...", 50, "@g...", 2), ("@g...", 51, "@..g.", 0), ("@g", 51, "@g", 2)],
)
def test_flee_runs_when_badly_hurt_and_fights_when_cornered(before, wounds, after, blows):
    game = scene(before, g="ABIL FLEE")
    npc(game, "g").wounds = wounds
    assert (len(of_kind(wait(game, 2), Hurt)), picture(game)) == (blows, after)


@pytest.mark.parametrize(("before", "after"), [("@.g.....", "@..g...."), ("@......g", "@...g...")])
def test_a_skirmisher_keeps_its_distance_and_shoots(before, after):
    game = scene(before, g="ABIL SKIRMISH; EFFECT BOLT")
    wait(game, 30)
    assert (picture(game), hurt(game)) == (after, "@")


def test_a_skirmisher_with_nothing_to_throw_darts_in_and_out():
    game = scene("@g...", g="ABIL SKIRMISH")
    pictures = set(film(game, 20))
    assert (pictures, hurt(game)) == ({"@g...", "@.g.."}, "@")


def test_an_allys_blast_for_foes_spares_the_player():
    boom = effect("boom", "AIM BURST 2; WHOM FOES; COOLDOWN 9; DO DAMAGE 5")
    game = scene("@a.g", a=f"{ALLY}; EFFECT boom", g=DUMMY, more=[boom])
    wait(game, 1)
    assert hurt(game) == "g"
