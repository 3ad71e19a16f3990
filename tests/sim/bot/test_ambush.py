"""The careful bot walks to a tile that would harm foes that stay where they are."""

import pytest

from opal.sim.bot.bot import Bot
from tests.support.scenes import entry, npc, scene

TUB = entry("TILE", "tub", "SYMB u; BLOCKS WALK; ON BUMP: ROLL 90")
MINE = entry("TILE", "mine", "SYMB u; BLOCKS WALK; ON BUMP: SELF boom")
BOOM = entry("EFFECT", "boom", "AIM BURST 3; DO DAMAGE 90")
POST = "HP 100; DAM 6; ABIL STILL"
ROAD = "@....\n.u..g\n....."


def after_three_turns(drawing, skill="careful", tile="tub", **npcs):
    game, bot = scene(drawing, tiles={"u": tile}, more=[TUB, MINE, BOOM], **npcs), Bot(skill)
    for _ in range(3):
        game.play(bot(game.view))
    return game


@pytest.mark.parametrize(("skill", "wounds"), [("plain", 0), ("careful", 90)])
def test_only_the_careful_goes_round_a_tub_to_shove_it_at_a_foe(skill, wounds):
    assert npc(after_three_turns(ROAD, skill, g=POST), "g").wounds == wounds


def test_a_tile_that_would_harm_the_bot_too_is_left_alone():
    assert npc(after_three_turns(ROAD, tile="mine", g=POST), "g").wounds == 0


def test_a_tile_that_would_do_little_is_not_worth_the_walk():
    assert npc(after_three_turns(ROAD, g="HP 900; DAM 6; ABIL STILL"), "g").wounds == 0


def test_it_does_not_pace_when_the_way_round_takes_the_foe_out_of_sight():
    more = [TUB, entry("PLAYER", "p", "SIGHT 2")]
    game, bot = scene(".....\n@.  .\n.>...\n .u.g", tiles={"u": "tub"}, more=more, g=POST), Bot()
    for _ in range(40):
        if game.view.depth == 1:
            game.play(bot(game.view))
    assert game.view.depth == 2
