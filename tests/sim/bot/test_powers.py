"""The bot's choice among lasting powers, and its use of skills, which follow from their steps."""

import pytest

import opal
from opal.sim.bot.bot import Bot
from tests.support.casting import effect, hero, status
from tests.support.scenes import EAST, at, entry, scene

BRUTE = "HP 60; DAM 12"
GAS = entry("TILE", "gas", "SYMB *; LAYER AIR; ON fire: DAMAGE 50; ON fire: NEARBY DAMAGE 0 fire")
SPARK = effect("spark", "AIM SHOT; COOLDOWN 5; DO DAMAGE 1 fire")


def lasting(name, fields):
    return "\n".join([effect(name, f"DO GIVE FOREVER {name}"), status(name, fields)])


def chosen(powers, player="", **settings):
    """The power that the bot takes, of those named `one` and `other`."""
    shrine = entry("TILE", "shrine", "SYMB !; ON ENTER: CHOOSE one, other")
    more = [shrine, hero(player), *powers]
    game = scene("@!   g", tiles={"!": "shrine"}, more=more, **{"g": BRUTE} | settings)
    game.play(EAST)
    return game.view.choices[Bot()(game.view).index]


@pytest.mark.parametrize(("weapon", "best"), [("", "other"), ("ON HIT: GIVE 5 slowed", "one")])
def test_a_power_that_needs_a_status_is_taken_with_gear_that_gives_it(weapon, best):
    powers = [
        lasting("one", "ON HIT IF TARGET slowed: DAMAGE 20"),
        lasting("other", "ON HIT: DAMAGE 5"),
    ]
    assert chosen(powers, worn="A", A=weapon) == best


@pytest.mark.parametrize(("weakness", "best"), [("fire", "one"), ("cold", "other")])
def test_a_power_is_weighed_against_the_floors_own_foes(weakness, best):
    powers = [lasting("one", "ON HIT: DAMAGE 5 fire"), lasting("other", "ON HIT: DAMAGE 5 cold")]
    assert chosen(powers, g=f"{BRUTE}; RESIST {weakness} -100%") == best


@pytest.mark.parametrize(("player", "best"), [("", "other"), ("SKILL spark", "one")])
def test_a_tile_is_worth_laying_to_one_who_can_set_it_off(player, best):
    leak = effect("leak", "AIM SPOT 0; COOLDOWN 20; DO PLACE gas")
    powers = [
        effect("one", "DO LEARN leak"),
        lasting("other", "ON HIT: DAMAGE 2"),
        leak,
        GAS,
        SPARK,
    ]
    assert chosen(powers, player) == best


def test_the_careful_lays_gas_and_then_lights_it():
    leak = effect("leak", "AIM SPOT 1; COOLDOWN 20; DO PLACE gas")
    game = scene("@....g", g=BRUTE, more=[hero("SKILL leak, spark"), leak, GAS, SPARK])
    bot = Bot("careful")
    for name in ("leak", "spark"):
        command = bot(game.view)
        assert command.name == name
        game.play(command)
    assert all(npc.hp < 10 for npc in game.view.npcs) and game.view.hp == 100


def test_the_careful_does_not_light_the_gas_that_it_stands_in():
    flare = effect("flare", "AIM SHOT; DO DAMAGE 20 fire")
    more, under = [hero("SKILL flare"), flare, GAS], {"g": "*", "@": "*"}
    game = scene("@**g", tiles={"*": "gas"}, under=under, g=BRUTE, more=more)
    plain, careful = (Bot(skill)(game.view) for skill in ("plain", "careful"))
    assert plain == opal.UseSkill("flare", at(3)) != careful


@pytest.mark.parametrize("price", ["COOLDOWN 50", "COST 2 MAXHP"])
@pytest.mark.parametrize(("foe", "is_used"), [("HP 15; DAM 1", False), (BRUTE, True)])
def test_a_dear_skill_is_kept_for_a_serious_foe(price, foe, is_used):
    doom = effect("doom", f"AIM SHOT; {price}; DO DAMAGE 99")
    game = scene("@..g", g=foe, more=[hero("SKILL doom"), doom])
    assert (Bot()(game.view) == opal.UseSkill("doom", at(3))) == is_used


@pytest.mark.parametrize(("drawing", "is_used"), [("@....g", False), ("@.g", True)])
def test_a_passing_hindrance_waits_until_the_foe_is_near(drawing, is_used):
    hobble = effect("hobble", "AIM SHOT; COOLDOWN 9; DO GIVE 3 slowed")
    game = scene(drawing, g=BRUTE, more=[hero("SKILL hobble"), hobble])
    assert isinstance(Bot()(game.view), opal.UseSkill) == is_used


def test_a_tile_that_rolls_is_laid_and_shoved_though_the_bot_is_hurt():
    tub = entry("TILE", "tub", "SYMB u; BLOCKS WALK; ON BUMP: ROLL 50")
    laying = effect("laying", "AIM TOUCH; COOLDOWN 9; DO PUSH 3; DO PLACE tub")
    game = scene("@g....\n......", g=BRUTE, more=[hero("SKILL laying"), laying, tub])
    game.world.player.wounds = 50
    game, bot = opal.Game.of(game.world), Bot("careful")
    for _ in range(2):
        game.play(bot(game.view))
    assert [npc.hp for npc in game.view.npcs] == [10]
