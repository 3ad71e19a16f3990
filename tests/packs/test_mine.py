"""What a TEST can't say of the mine: counts, types and comparisons. The rest is in the pack."""

from functools import cache

import pytest

import opal
from opal.content.model.vocabulary import ObjectType
from opal.engine.events import Harmed
from opal.engine.model.inventory import Slot
from tests.support.scenes import (
    EAST,
    at,
    carried,
    npc,
    of_kind,
    scene,
)
from tests.support.staging import HP, staged

mine = cache(opal.load_content)


def working(drawing, *, worn=(), pack=(), foe="ABIL STILL"):
    """The player has only what is listed. Each `n` is an NPC that does no harm."""
    legend = {"I": mine().tile["opal pillar"]}
    (legend["n"],) = scene("@n", n=f"{foe}; DAM 0; HP {HP}").world.content.npcs
    return staged(mine(), drawing, legend, worn=worn, pack=pack, character="hewer")


def post(game):
    return npc(game, "n")


def test_a_pillar_gives_a_gem():
    game = working("@I")
    game.play(EAST)
    assert [item.type for stack in game.view.kit.pack for item in stack] == [ObjectType.GEM]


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
