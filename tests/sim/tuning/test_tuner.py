"""The tuner's search, on a mock game with known odds and on real packs."""

import math
import random
import re
from statistics import NormalDist

import pytest
from hypothesis import given
from hypothesis import strategies as st

import opal
from opal.core.dice import Dice
from opal.sim.batch import runner
from opal.sim.stats.record import DamageTaken
from opal.sim.tuning.dice_scaling import MAX_FACTOR, scaled
from opal.sim.tuning.tuner import tune
from tests.support.readings import pack
from tests.support.records import record
from tests.support.scenes import content_of, entry, npc_entry, vault, world_file
from tests.support.sizes import sampled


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
            return record(seed, "pit", 1, (DamageTaken(1, "pit", 100),))
        wounds = ()
        for floor, (npc, risk) in enumerate(zip(npcs, self.risks(npcs), strict=False), 1):
            wounds += (DamageTaken(floor, npc.name, round(npc.damage.mean)),)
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
    assert not tuning.is_reached and tuning.is_beyond_limit
    assert all(
        new.hp.mean < old.hp.mean / 4 for old, new in zip(tuning.old, tuning.new, strict=True)
    )


def stepped_npcs():
    """Four floors of small dice, and a boss."""
    fields = (f"DEPTH {n}; HP {4 * n}+1d4; DAM 1d{6 * n}" for n in range(1, 5))
    return [*map(npc_entry, "abcd", fields), npc_entry("k", "ABIL BOSS; DEPTH 4; HP 10; DAM 3d12")]


class Attrition:
    """Each NPC but z takes its HP times its DAM from a player who never heals, and has little luck.

    So a small change takes the win rate from none to all.
    """

    def __init__(self, hp, luck=0.03, first_blow=0):
        self.first_blow = first_blow  # Struck before the NPC can do anything.
        self.hp, self.chance = NormalDist(hp, luck * hp), random.Random(1)

    def harm(self, npcs):
        met = (npc for npc in npcs if npc.name != "z")
        return {npc.name: max(0, npc.hp.mean - self.first_blow) * npc.damage.mean for npc in met}

    def win_rate(self, npcs):
        return 1 - self.hp.cdf(sum(self.harm(npcs).values()))

    def play(self, content, count):
        harm = self.harm(content.npcs)
        return [self.game(harm) for _ in range(count)]

    def game(self, harm):
        hp, wounds = self.hp.inv_cdf(self.chance.random()), ()
        for floor, (name, lost) in enumerate(harm.items(), 1):
            hp, wounds = hp - lost, (*wounds, DamageTaken(floor, name, round(lost)))
            if hp <= 0:
                return record(0, name, floor, wounds)
        return record(0, None, len(harm), wounds)


@pytest.mark.parametrize("aim", sampled([0.5, 0.2, 0.8]))
@pytest.mark.parametrize("hp", sampled([200, 4000, 100, 9000], 2))
def test_an_aim_between_always_lost_and_always_won_is_reached(hp, aim):
    content, dungeon = content_of(world_file(*stepped_npcs(), npc_entry("z"))), Attrition(hp)
    tuning = tuned(content, dungeon, aim)
    assert tuning.is_reached and dungeon.win_rate(tuning.new) == pytest.approx(aim, abs=0.1)
    assert tuning.new[-1] == tuning.old[-1]


def test_where_one_step_jumps_over_the_aim_other_rolls_make_up_the_difference():
    npcs = npc_entry("a", "HP 2; DAM 2"), npc_entry("b", "HP 2; DAM 2"), npc_entry("c", "DAM 1")
    content, dungeon = content_of(world_file(*npcs)), Attrition(171, luck=0.005)
    tuning = tuned(content, dungeon, 0.5)
    assert tuning.is_reached and dungeon.win_rate(tuning.new) == pytest.approx(0.5)


def test_a_run_of_luck_does_not_lead_the_search_astray():
    content, dungeon, luck = content_of(world_file(*stepped_npcs())), Attrition(350, 0.06), []

    def play(variant, count):
        if count < 20 and dungeon.win_rate(variant.npcs) < 0.4 and not luck:
            luck.extend(record(seed, floor=5) for seed in range(count))
            return [*luck]
        return dungeon.play(variant, count)

    tuning = tune(content, content.npcs, 0.5, 800, play)
    assert luck and tuning.is_reached and tuning.games < 2400


def test_an_npc_that_does_no_harm_until_it_is_stronger_is_tuned():
    content = content_of(world_file(npc_entry("a", "HP 10; DAM 1d6")))
    dungeon = Attrition(100, luck=0.1, first_blow=10)
    tuning = tuned(content, dungeon, 0.5)
    assert tuning.is_reached and dungeon.win_rate(tuning.new) == pytest.approx(0.5, abs=0.1)


def bout(player, boss):
    """Writes a game that is one fight."""
    return pack(
        "bout_desc",
        entry("GAME", "bout", "FLOORS 1; NPCS 0; OBJECTS 0"),
        entry("PLAYER", "boxer", player),
        npc_entry("k", f"ABIL BOSS; {boss}"),
        vault("@k", "DEPTH 1; ALWAYS; WHERE k NPC k"),
    )


def tuned_aloud(run, name, *options):
    status, diff, notes = run("tune", name, "--win-rate=50", *options)
    return status, diff, " ".join(notes.split())


def test_an_aim_between_two_rates_that_were_seen_is_never_called_unreachable(run, monkeypatch):
    dungeon = Attrition(9.5, luck=0.001)  # No whole numbers give anything but 0% and 100%.
    monkeypatch.setattr(runner, "play_out", lambda content, *_: dungeon.play(content, 1)[0])
    status, diff, notes = tuned_aloud(run, bout("HP 9", "HP 3; DAM 2"), "--jobs=1")
    assert (status, diff) == (1, "") and "can't be reached" not in notes
    assert re.search(r"The nearest won 0.0% of \d+ games and 100.0% of \d+ games. Larger", notes)


@pytest.mark.parametrize(
    ("player", "way"), [("HP 900; DAM 9", "stronger"), ("HP 1; DAM 1", "weaker")]
)
def test_an_aim_is_called_unreachable_only_after_games_at_the_limit(run, player, way):
    name = bout(player, "HP 20; DAM 10")
    status, diff, notes = tuned_aloud(run, name, "--games=40", "--jobs=1")
    assert (status, diff) == (1, "")
    assert f"50% can't be reached by making this pack's NPCs {way}" in notes


@pytest.mark.long
def test_a_real_pack_of_small_dice_is_tuned_from_never_won_to_even(run):
    game = entry("GAME", "steps", "FLOORS 4; NPCS 0; OBJECTS 0")
    floors = [  # Each is one passage, so that no time goes on exploring.
        vault("@.a.a.>", "DEPTH 1; ALWAYS; WHERE a NPC a", "first"),
        vault("<.b.b.>", "DEPTH 2; ALWAYS; WHERE b NPC b", "second"),
        vault("<.c.c.>", "DEPTH 3; ALWAYS; WHERE c NPC c", "third"),
        vault("<.d.d.k", "DEPTH 4; ALWAYS; WHERE d NPC d; WHERE k NPC k", "last"),
    ]
    hero = entry("PLAYER", "hero", "HP 500; DAM 1")
    name = pack("steps_desc", game, hero, *stepped_npcs(), *floors)
    status, _, notes = tuned_aloud(run, name, "--write")
    assert status == 0 and notes.startswith("As it is: 0.0%")
    report = opal.simulate(opal.load_content(pack=name), range(10_000, 10_300))
    assert report.win_rate == pytest.approx(0.5, abs=0.13)


@given(st.integers(-3, 60), st.integers(0, 6), st.integers(1, 20), st.floats(0.2, MAX_FACTOR))
def test_scaled_dice_go_the_right_way_and_keep_their_form(base, count, sides, factor):
    old = Dice(base, count, sides)
    new = scaled(old, factor)
    assert (new.mean - old.mean) * (factor - 1) >= 0 and new.least >= min(1, old.least)
    assert (bool(new.count), new.base * old.base >= 0) == (bool(old.count), True)
    assert old.base or not new.base


@pytest.mark.parametrize("old", [Dice(7, 0, 1), Dice(12, 0, 1), Dice(0, 1, 16), Dice(9, 2, 3)])
def test_dice_go_near_the_limit_and_never_past_it(old):
    assert 3 < old.mean / scaled(old, 1 / MAX_FACTOR).mean <= MAX_FACTOR
    assert 4 < scaled(old, MAX_FACTOR).mean / old.mean <= MAX_FACTOR
