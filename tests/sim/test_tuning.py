"""The search, against a game whose odds are a formula that it doesn't know."""

import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from opal.core.dice import Dice
from opal.sim.runs import Wound
from opal.sim.tuning.scaling import MOST_FACTOR, scaled
from opal.sim.tuning.search import tune
from tests.support.records import record
from tests.support.scenes import content_of, entry, npc_entry, world_file


@pytest.fixture(scope="module")
def content():
    npcs = (npc_entry(name, "HP 30+2d10; DAM 8+2d8") for name in "abcdez")
    return content_of(world_file(entry("GAME", "five floors", "FLOORS 5"), *npcs))


class Dungeon:
    """Floor 1 has only a, floor 2 b, and so on. Nobody meets z."""

    def __init__(self, dangers, pit=0):
        self.dangers, self.pit, self.chance, self.played = dangers, pit, random.Random(1), 0

    def risks(self, npcs):
        powers = (npc.hp.mean * npc.damage.mean / (41 * 17) for npc in npcs[:5])
        odds = [danger * power**2.5 for danger, power in zip(self.dangers, powers, strict=True)]
        return [each / (1 + each) for each in odds]

    def win_rate(self, npcs):
        return math.prod(1 - risk for risk in self.risks(npcs))

    def play(self, content, count):
        self.played += count
        return [self.game(content.npcs, seed) for seed in range(self.played - count, self.played)]

    def game(self, npcs, seed):
        if self.chance.random() < self.pit:
            return record(seed, "pit", 1, (Wound(1, "pit", 100),))
        wounds = ()
        for floor, (npc, risk) in enumerate(zip(npcs, self.risks(npcs), strict=False), 1):
            wounds += (Wound(floor, npc.name, round(npc.damage.mean)),)
            if self.chance.random() < risk:
                return record(seed, npc.name, floor, wounds)
        return record(seed, None, 5, wounds)


def tuned(content, dungeon, aim=0.35):
    return tune(content, content.npcs, aim, 800, dungeon.play)


@pytest.mark.parametrize("danger", [0.02, 0.8], ids=["won 90%", "won 5%"])
def test_it_comes_near_the_aim_and_leaves_alone_what_does_no_harm(content, danger):
    dungeon = Dungeon([danger] * 5)
    tuning = tuned(content, dungeon)
    assert tuning.is_reached and dungeon.win_rate(tuning.new) == pytest.approx(0.35, abs=0.07)
    assert [old.name for old, _ in tuning.changes] == [*"abcde"]
    assert [int(game.seed) for game in tuning.after] == [*range(tuning.games - 200, tuning.games)]


def test_a_floor_with_most_of_the_deaths_is_eased_though_the_rate_is_right(content):
    dungeon = Dungeon([0.02, 0.02, 0.02, 0.02, 1.6])
    tuning = tuned(content, dungeon)
    risks, rate = dungeon.risks(tuning.new), dungeon.win_rate(tuning.new)
    assert rate == pytest.approx(0.35, abs=0.07)
    assert rate / (1 - risks[-1]) * risks[-1] / (1 - rate) < 0.45


def test_a_pack_that_is_right_is_left_as_it_is(content):
    tuning = tuned(content, Dungeon([0.234] * 5))
    assert tuning.is_reached and not tuning.changes


def test_an_aim_that_no_npc_decides_is_not_reached(content):
    tuning = tuned(content, Dungeon([0.1] * 5, pit=0.9))
    assert not tuning.is_reached and tuning.games == 1000


@given(st.integers(-3, 60), st.integers(0, 6), st.integers(1, 20), st.floats(0.2, MOST_FACTOR))
def test_scaled_dice_go_the_right_way_and_keep_their_form(base, count, sides, factor):
    old = Dice(base, count, sides)
    new = scaled(old, factor)
    assert (new.mean - old.mean) * (factor - 1) >= 0 and new.least >= min(1, old.least)
    assert (bool(new.count), new.base * old.base >= 0) == (bool(old.count), True)
    assert old.base or not new.base
