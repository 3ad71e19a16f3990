"""Every event and object of the mine can be described and drawn."""

from dataclasses import replace
from functools import cache

import pytest

import opal
from opal.content.model.vocabulary import SLOTLESS_TYPES
from opal.engine.model.actor import Actor
from opal.engine.rules import inventory, movement, spawn
from opal.sim.bot.bot import Bot
from opal.ui.text.describe.objects import summary
from tests.support.monkey import monkey_command
from tests.support.scenes import (
    of_kind,
)
from tests.support.sessions import Seat
from tests.support.sizes import sampled

mine = cache(opal.load_content)
TRADES = [player.name for player in mine().setting.players]


@cache
def empty_floor():
    return opal.Game(mine(), "moss", 0, 0)


def armed_with(template):
    """The player has one object and many wounds to spare, and an NPC stands near by."""
    world = empty_floor().fork().world
    world.player.base_hp, world.player.wounds = 5000, 100
    item = spawn.make_item(world, template)
    inventory.set_kit(world, replace(world.player.kit, pack=((item,), *[()] * 9)))
    cell = world.floor.nearest(world.player.cell, world.vacant)
    npc = Actor.roll(world.new_id(), mine().npc["pit pony"], cell, mine(), world.rng)
    movement.enter(world, npc, cell, from_afar=True)
    return Seat(opal.Game.of(world))


@pytest.mark.parametrize("action", sampled("aTwI"))
def test_every_object_can_be_thrown_used_worn_and_inspected(action):
    for template in (each for each in mine().objects if each.type not in SLOTLESS_TYPES):
        seat = armed_with(template).press(action, "0", "Enter")
        told = " ".join(words for _, (words, _) in seat.session.log.history)
        assert action != "T" or "You throw" in told, template.name
        assert "Turn" in seat.press("Escape", "Escape", "..").text


def test_a_flask_that_bursts_is_aimed_and_never_drunk():
    seat = armed_with(mine().obj["blasting charge"]).press("a0")
    assert "It would touch you too!" in seat.prose and seat.game.view.turn == 0
    assert "You throw the blasting charge." in seat.press("Enter").prose
    assert "You drink the cold tea." in armed_with(mine().obj["cold tea"]).press("a0").prose

    seat = armed_with(mine().obj["blasting charge"])
    seat.session.play(opal.Use(0))
    assert "You hurl the blasting charge." in dict(seat.session.log.on_screen)


def test_the_touch_of_an_element_is_no_second_hit():
    game = armed_with(mine().obj["sparking rod"]).game
    events = game.play(opal.Use(0, game.view.npcs[0].cell))
    assert [event.damage > 0 for event in events if isinstance(event, opal.Attacked)] == [True]


@pytest.mark.parametrize(("key", "verb"), [("T", "throws"), ("a", "fires")])
def test_aiming_says_what_enter_will_do(key, verb):
    assert f"Enter {verb}" in armed_with(mine().obj["sparking rod"]).press(key, "0").text


def watch(game, choose, commands):
    """Plays through the screens, until the game ends or the commands run out."""
    seat = Seat(game)
    while not game.outcome and (commands := commands - 1) and (command := choose(game.view)):
        seat.session.log.on_screen.clear()
        seat.session.play(command)
        assert "Turn" in str(seat.session.frame(seat.size))
        seat.session.settle()


@pytest.mark.parametrize("seeds", sampled([range(1), range(1, 4)]))
@pytest.mark.parametrize("trade", sampled(TRADES))
def test_the_play_of_a_monkey_can_be_watched(trade, seeds):
    for seed in seeds:
        game, moves = opal.Game(mine(), seed, character=trade), iter(range(seed * 10**6, 10**9))
        game.world.player.base_hp = 10**5
        watch(game, lambda view, moves=moves: monkey_command(view, next(moves)), 200)
        assert game.view.turn > 50


@pytest.mark.long
@pytest.mark.parametrize("trade", TRADES)
def test_a_whole_game_can_be_watched(trade):
    game = opal.Game(mine(), "moss", character=trade)
    game.world.player.base_hp = 10**4
    watch(game, Bot(), 10_000)
    assert game.outcome.won


def test_a_bun_says_all_that_it_heals(bundled):
    game = opal.Game(bundled, "moss", npcs=0, character="ostler")
    game.world.player.wounds, kit = 80, game.view.kit
    index = next(i for i, s in enumerate(kit.pack) if s and s[0].template.name == "saffron bun")
    healed = sum(each.amount for each in of_kind(game.play(opal.Use(index)), opal.Healed))
    assert summary(bundled, kit.pack[index][0]).startswith(f"heals {healed} in all,")
