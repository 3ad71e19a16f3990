"""The mine's hazards and gems do what the player's guide says.

Pictures are drawn as in `tests.support.scenes`, but with the mine's own tiles and objects.
"""

from functools import cache

import pytest

import opal
from opal.content.model.vocabulary import ObjectType
from opal.core.geometry import grid
from opal.engine.events import Harmed
from opal.engine.model.inventory import Slot
from opal.engine.rules import statuses
from tests.support.scenes import (
    EAST,
    WEST,
    at,
    carried,
    npc,
    of_kind,
    picture,
    play,
    scene,
    tile_cells,
    wait,
)
from tests.support.staging import HP, staged

TILES = {
    "6": "firedamp pocket",
    "&": "chokedamp pool",
    ",": "coal dust",
    ";": "pony straw",
    "4": "brazier",
    "Q": "powder keg",
    "~": "shallow water",
    "=": "deep water",
    "$": "dynamo",
    "U": "coal tub",
    "0": "shaft",
    "I": "opal pillar",
    "T": "pit prop",
    "+": "closed door",
    "|": "brattice",
    "5": "rotten boards",
}

mine = cache(opal.load_content)


def working(drawing, *, worn=(), pack=(), trade="hewer", foe="ABIL STILL"):
    """The player has only what is listed. Each `n` is an NPC that does no harm."""
    legend = {symbol: mine().tile[name] for symbol, name in TILES.items()}
    (legend["n"],) = scene("@n", n=f"{foe}; DAM 0; HP {HP}").world.content.npcs
    return staged(mine(), drawing, legend, worn=worn, pack=pack, character=trade)


def post(game):
    return npc(game, "n")


@pytest.mark.parametrize(("lamp", "explodes"), [("tallow stub", True), ("safety lamp", False)])
def test_firedamp_explodes_at_a_naked_flame_only(lamp, explodes):
    game = working("@666", worn=[lamp])
    play(game, EAST, opal.Rest())
    assert (game.view.hp < HP) == explodes
    assert len(tile_cells(game, "firedamp pocket")) == (0 if explodes else 3)


def test_chokedamp_hurts_and_shortens_sight():
    game = working("@&", worn=["safety lamp"])
    sight = game.world.player.stats.sight
    game.play(EAST)
    assert game.view.hp < HP and game.world.player.stats.sight < sight


@pytest.mark.parametrize(("between", "holds"), [("+", True), ("|", True), (".", False)])
def test_a_door_or_a_brattice_holds_gas_back(between, holds):
    game = working(f"@5{between}n")
    play(game, EAST, WEST)
    wait(game, 5)
    assert (post(game).wounds == 0) == holds


@pytest.mark.parametrize(("fuel", "at_once"), [(",", True), (";", False)])
def test_a_tipped_brazier_flashes_along_dust_and_creeps_along_straw(fuel, at_once):
    game = working("@4" + fuel * 8)
    play(game, EAST, opal.Rest())
    assert (tile_cells(game, TILES[fuel]) == []) == at_once
    wait(game, 8)
    assert tile_cells(game, TILES[fuel]) == []


def test_fire_sets_off_a_keg_for_two_cells_round():
    game = working("@4,,,Q.nn")
    near, far = game.world.floor.npcs.values()
    play(game, EAST, opal.Rest())
    assert near.wounds >= 16 and far.wounds == 0


def test_water_puts_out_whoever_is_burning():
    game = working("@~")
    statuses.give(game.world, game.world.player, "burning", 50)
    game.play(EAST)
    assert set(game.world.player.statuses) == {"soaked"}


def test_deep_water_drowns():
    game = working("@~=")
    game.play(EAST)
    assert game.view.hp == HP
    game.play(EAST)
    assert game.view.hp < HP


def test_water_carries_a_shock_to_whoever_stands_in_it():
    game = working("@$~~~nn")
    game.world.floor.put_tile(mine().tile["shallow water"], grid.only(at(5)), game.world.rng)
    wet, dry = game.world.floor.npcs.values()
    game.play(EAST)
    assert wet.wounds > 0 and dry.wounds == 0 and game.view.hp == HP


def test_a_shoved_tub_runs_down_the_first_in_its_way():
    game = working("<@U...nn")
    first, second = game.world.floor.npcs.values()
    game.play(EAST)
    assert picture(game, TILES) == "<@...Unn" and first.wounds >= 15 and second.wounds == 0


def test_a_shaft_is_a_painful_way_down():
    game = working("@0>")
    game.play(EAST)
    assert game.view.depth == 2 and game.view.hp < HP


def test_a_pillar_gives_a_gem():
    game = working("@I")
    game.play(EAST)
    assert [item.type for stack in game.view.kit.pack for item in stack] == [ObjectType.GEM]


@pytest.mark.parametrize("support", "IT")
@pytest.mark.parametrize("runs", [True, False])
def test_the_roof_falls_round_a_pillar_or_prop_on_whoever_stays(support, runs):
    game = working(f"<...@{support}.nn")
    near, far = game.world.floor.npcs.values()
    play(game, EAST, opal.Rest(), WEST if runs else opal.Rest())
    assert game.view.hp == HP and near.wounds == 0
    game.play(WEST if runs else opal.Rest())
    assert (game.view.hp == HP) == runs and near.wounds > 30 and far.wounds == 0


@pytest.mark.parametrize("support", "IT")
def test_a_thrown_charge_brings_the_roof_down_from_afar(support):
    game = working(f"<@....{support}.n", pack=["blasting charge"])
    game.play(opal.Throw(0, at(5)))
    assert post(game).wounds == 0
    wait(game, 6)
    assert post(game).wounds > 30 and game.view.hp == HP


@pytest.mark.parametrize(
    ("trade", "worn", "distance"),
    [("hewer", ["safety lamp"], 2), ("hewer", ["tallow stub"], 3), ("poacher", [], 0)],
)
def test_a_sleeper_wakes_at_a_step_or_a_light_but_not_for_a_poacher(trade, worn, distance):
    game = working("@....n", worn=worn, trade=trade)
    post(game).dormant = True
    while post(game).asleep and game.world.player.cell != at(4):
        game.play(EAST)
    woke_at = 0 if post(game).asleep else grid.distance(game.world.player.cell, at(5))
    assert woke_at == distance


def test_a_thrown_sugar_lump_tames():
    game = working("@..n", pack=["sugar lump"])
    post(game).base_hp = 20
    game.play(opal.Throw(0, at(3)))
    assert game.view.npcs[0].ally


def test_what_breaks_off_a_hurt_npc_appears_beside_it_and_not_its_attacker(bundled):
    hurts = [trigger for npc in bundled.npcs for trigger in npc.triggers if trigger.event == "HURT"]
    summons = [step for trigger in hurts for step in trigger.steps if step.verb == "SUMMON"]
    assert summons and all(step.on_self for step in summons)


def gem_damage(*gems):
    """What some gems in a knife add to 100 turns of fighting an NPC that comes back for more."""
    game = working("@n" + "." * 60, worn=["snap knife"], pack=gems, foe="ABIL TELE")
    for index in range(len(gems)):
        game.play(opal.Wear(index, Slot.WEAPON))
    assert carried(game) == []
    events = []
    for _ in range(100):
        events += game.play(EAST if post(game).cell == at(1) else opal.Rest())
    return sum(event.damage for event in of_kind(events, Harmed) if event.npc)


@pytest.mark.parametrize(
    "pair",
    [
        ("hyalite", "tourmaline"),
        ("jet", "fire opal"),
        ("crazed opal", "thunder egg"),
        ("bloodstone", "lodestone"),
    ],
    ids=" and ".join,
)
def test_a_pair_of_gems_does_far_more_than_the_two_apart(pair):
    assert gem_damage(*pair) > 1.5 * sum(map(gem_damage, pair))
