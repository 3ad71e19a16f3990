"""Each level of the bot does what the one below does, and one thing more."""

import pytest

import opal
from opal.sim.bot.bot import Bot
from tests.support.scenes import EAST, at, entry, npc, scene

SKILLS = ["reckless", "plain", "careful"]
BRUTE = "HP 200; DAM 6"
TUB = entry("TILE", "tub", "SYMB u; BLOCKS WALK; ON BUMP: ROLL 90")


def choices(drawing, **settings):
    return [Bot(skill)(scene(drawing, **settings).view) for skill in SKILLS]


def test_all_wear_the_bigger_number_and_heal_when_low():
    assert choices("@.", pack="A", A="DAM 5") == [opal.Wear(0, opal.Slot.WEAPON)] * 3
    for skill in SKILLS:
        game = scene("@g", pack="F", F="TYPE FLASK; ATTR 50", g="DAM 20")
        game.world.player.wounds = 85
        assert Bot(skill)(opal.Game.of(game.world).view) == opal.Use(0)


def test_only_the_reckless_has_no_use_for_a_wand():
    reckless, *others = choices("@..g", pack="W", W="TYPE WAND; DAM 60", g=BRUTE)
    assert reckless == opal.Drop(0) and others == [opal.Use(0, at(3))] * 2


def test_a_flask_that_does_harm_is_thrown():
    acid = entry("EFFECT", "acid", "DO DAMAGE 60")
    made = choices("@..g", pack="F", F="TYPE FLASK; EFFECT acid", g=BRUTE, more=[acid])
    assert made[1:] == [opal.Throw(0, at(3))] * 2


def test_only_the_careful_sets_a_gem():
    made = choices("@.", pack="G", worn="A", G="TYPE GEM; DAM 5")
    assert made == [opal.Drop(0), opal.Drop(0), opal.Wear(0, opal.Slot.WEAPON)]


def test_only_the_careful_shoves_a_tub_at_a_foe():
    made = choices("@u..g\n.....", tiles={"u": "tub"}, more=[TUB], g=BRUTE)
    assert [command == EAST for command in made] == [False, False, True]


def test_only_the_careful_lights_the_gas_round_a_foe():
    gas = entry("TILE", "gas", "SYMB *; LAYER AIR; ON fire: DAMAGE 90; ON fire: BECOME NOTHING")
    spark = entry("EFFECT", "spark", "AIM SHOT; DO DAMAGE 0 fire")
    wand = {"pack": "W", "W": "TYPE WAND; EFFECT spark", "g": BRUTE, "more": [gas, spark]}
    game = scene("@..*g", tiles={"*": "gas"}, under={"g": "*"}, **wand)
    plain, careful = (Bot(skill)(game.view) for skill in SKILLS[1:])
    assert careful == opal.Use(0, at(4)) != plain


@pytest.mark.parametrize(("skill", "lures"), [("plain", False), ("careful", True)])
def test_the_careful_waits_where_a_foe_must_blunder_through_harm(skill, lures):
    spikes = entry("TILE", "spikes", "SYMB ^; ON ENTER: DAMAGE 50")
    drawing = "@....g\n..^...\n......"
    game, bot = scene(drawing, tiles={"^": "spikes"}, more=[spikes], g=BRUTE), Bot(skill)
    for _ in range(5):
        game.play(bot(game.view))
    assert (npc(game, "g").wounds >= 50) == lures


def test_the_careful_works_a_tile_for_what_it_yields():
    seam = entry("TILE", "seam", "SYMB *; BLOCKS WALK; ON BUMP: DROP A; ON BUMP: BECOME NOTHING")
    made = choices(">@.*", tiles={"*": "seam"}, more=[seam], A="")
    assert [command == EAST for command in made] == [False, False, True]


@pytest.mark.parametrize(("skill", "followers"), [("careful", 1), ("plain", 0)])
def test_only_the_careful_wait_at_the_stairs_for_an_ally(skill, followers):
    game, bot = scene("a.@.........>", a="SIDE player; SPEED 3"), Bot(skill)
    while game.view.depth == 1:
        game.play(bot(game.view))
    assert sum(npc.ally for npc in game.view.npcs) == followers


def test_food_that_does_far_more_when_thrown_is_not_eaten():
    sugar = "TYPE FOOD; ATTR 3; ON THROW: TAME"
    game, bot = scene("@.....g.....>", pack="A", A=sugar, g="HP 40; DAM 30"), Bot("careful")
    game.world.player.wounds = 10
    for _ in range(3):
        game.play(bot(game.view))
    assert [npc.ally for npc in game.view.npcs] == [True]
