"""How each ability changes the way an NPC finds and reaches the player."""

import itertools

import pytest

from opal.content.model.vocabulary import Ability
from opal.core.geometry import grid
from opal.engine.events import Attacked, Hurt, Outcome
from opal.engine.rules.movement import enter
from opal.storage.validation.world import validate_world
from tests.support.scenes import (
    EAST,
    SOUTH,
    WEST,
    at,
    drawn,
    npc,
    of_kind,
    picture,
    play,
    scene,
    wait,
)

HAIRPIN = """
    @ g
    # #
    # #
    ###
    """


def test_a_plain_npc_comes_along_any_clear_line():
    game = scene("@" + "." * 40 + "g")
    wait(game, 3)
    assert picture(game) == "@" + "." * 37 + "g..."


@pytest.mark.parametrize("abilities", ["", "SMART", "TUNNEL", "PASS"])
def test_without_sight_or_telepathy_an_npc_waits(abilities):
    game = scene(HAIRPIN, g=f"ABIL {abilities}")
    wait(game, 9)
    assert picture(game) == drawn(HAIRPIN)


def test_a_telepath_with_no_wits_is_stuck_behind_rock():
    game = scene(HAIRPIN, g="ABIL TELE")
    assert not wait(game, 20)


def test_a_smart_telepath_takes_the_shortest_path():
    game = scene(HAIRPIN, g="ABIL SMART TELE")
    wait(game, 5)
    assert npc(game, "g").cell == at(0, 1)


def test_smart_keeps_to_the_trail_for_five_turns():
    game = scene("@" + "." * 20 + "g\n#\n#", g="ABIL SMART")
    wait(game, 1)
    play(game, SOUTH, SOUTH)
    wait(game, 20)
    assert npc(game, "g").cell == at(21 - 1 - 5)


def test_a_hurt_npc_learns_where_the_player_is():
    game = scene("@g", g="SPEED 1")
    assert npc(game, "g").tracking_turns == 0
    while not any(event.damage for event in of_kind(game.play(EAST), Attacked)):
        pass
    assert npc(game, "g").tracking_turns > 0


def test_a_tunneller_digs_85_a_turn_and_leaves_corridor():
    game = scene("@.  g", g="ABIL TUNNEL TELE", hardness=171)
    wait(game, 2)
    assert (picture(game), game.world.floor.terrain.hardness[at(3)]) == ("@.  g", 1)
    wait(game, 4)
    assert picture(game) == "@.g#."


@pytest.mark.parametrize(("hardness", "digs"), [(84, True), (254, False)])
def test_a_smart_tunneller_weighs_rock_against_the_way_round(hardness, digs):
    game = scene("@   g\n#   #\n#####", g="ABIL SMART TELE TUNNEL", hardness=hardness)
    before = game.world.floor.terrain.open
    assert of_kind(wait(game, 6), Hurt)
    assert (game.world.floor.terrain.open != before) == digs


@pytest.mark.parametrize("more", ["", "SMART", "TUNNEL"])
def test_a_passer_crosses_rock_and_leaves_it_whole(more):
    game = scene(".@  g", g=f"ABIL PASS TELE {more}")
    rock = bytes(game.world.floor.terrain.hardness)
    wait(game, 2)
    assert picture(game) == ".@g ."
    assert game.world.floor.terrain.hardness == rock


def test_a_passer_can_be_killed_in_rock_and_its_loot_lands_within_reach():
    game = scene(".@ Ag", g="ABIL PASS TELE PICKUP; HP 1", worn="B", B="HIT 99")
    wait(game, 2)
    play(game, EAST, WEST)
    assert picture(game) == "@A .."


@pytest.mark.parametrize("ability", ["TUNNEL", "PASS"])
def test_nothing_enters_the_border(ability):
    game = scene("@ g", g=f"ABIL {ability} ERRATIC; DAM 0", hardness=1)
    walker, trodden = npc(game, "g"), 0
    enter(game.world, walker, grid.cell_at(78, 19))
    for _ in range(200):
        wait(game, 1)
        trodden |= grid.only(walker.cell)
    assert grid.size(trodden & grid.spread(grid.EDGE)) > 3 and not trodden & grid.EDGE
    validate_world(game.world)


def test_half_of_an_erratic_npcs_moves_are_random():
    blows = 0
    for seed in range(400):
        blows += len(wait(scene("@...\n.g..\n....", g="ABIL ERRATIC", seed=str(seed)), 1))
    assert blows / 400 == pytest.approx(1 / 2 + 1 / 2 / 8, abs=0.07)


def test_pickup_carries_objects_and_drops_them_at_death():
    game = scene("@.ABg", g="ABIL PICKUP; HP 1", worn="C", C="HIT 99")
    wait(game, 3)
    assert picture(game) == "@g..."
    game.play(EAST)
    assert [item.template.name for item in game.world.floor.piles[at(1)]] == ["B", "A"]


def test_destroy_spares_artifacts():
    game = scene("@.ABg", g="ABIL DESTROY", A="ART TRUE")
    wait(game, 3)
    assert picture(game) == "@gA.."


def test_destroy_with_pickup_takes_what_it_cannot_destroy():
    game = scene("@.ABg", g="ABIL DESTROY PICKUP", A="ART TRUE")
    wait(game, 3)
    assert (picture(game), [i.template.name for i in npc(game, "g").loot]) == ("@g...", ["A"])


def test_killing_any_boss_wins():
    game = scene("h@g", g="ABIL BOSS; HP 1", h="ABIL BOSS", worn="A", A="HIT 99")
    assert game.play(EAST)[-1] == game.outcome == Outcome(True, game.world.content.npcs[0])


def test_sleepers_mostly_start_asleep_and_stay_so_from_afar():
    games = [scene("@......g", g="ABIL SLEEP", seed=str(seed)) for seed in range(300)]
    asleep = [game for game in games if npc(game, "g").asleep]
    assert len(asleep) / 300 == pytest.approx(0.8, abs=0.07)
    wait(asleep[0], 50)
    assert picture(asleep[0]) == "@......g"
    play(asleep[0], *[EAST] * 5)
    assert of_kind(wait(asleep[0], 30), Hurt)


def test_a_sleeper_wakes_when_hurt():
    game = scene("@g", g="SPEED 1", worn="A", A="HIT 99")
    npc(game, "g").dormant = True
    game.play(EAST)
    assert not npc(game, "g").asleep


def test_npcs_step_round_each_other():
    game = scene("@ab\n...")
    assert {event.npc.name for event in wait(game, 3)} == {"a", "b"}


def test_a_hunter_changes_places_with_a_sleeper():
    game = scene("@....ab")
    npc(game, "a").dormant = True
    wait(game, 2)
    assert picture(game) == "@...b.a"


def test_npcs_in_a_corridor_queue_and_the_first_keeps_attacking():
    game = scene("@ab", a="ABIL SMART", b="ABIL SMART; SPEED 20")
    assert [event.npc.name for event in wait(game, 5)] == ["a"] * 5
    assert npc(game, "a").hp == npc(game, "b").hp == 100


def test_every_combination_of_abilities_reaches_the_player_lawfully():
    movers = [Ability.ERRATIC, Ability.PASS, Ability.SMART, Ability.TELE, Ability.TUNNEL]
    movers += [Ability.PICKUP, Ability.DESTROY]
    for count in range(len(movers) + 1):
        for abilities in itertools.combinations(movers, count):
            fields = f"ABIL {' '.join(abilities)}; DAM 0"
            game = scene("@.A.g\n..B.g", g=fields)
            assert of_kind(wait(game, 40), Hurt), abilities
            validate_world(game.world)
