"""One Swallow's statues, swallow and Dowager do what the player's guide says."""

import re
from dataclasses import replace
from functools import cache

import pytest

import opal
from opal.core.dice import Dice
from opal.ui.keymap import Keymap
from opal.ui.text.messages.narration import narrate
from tests.support.scenes import EAST, WEST, at, play, tile_cells, wait
from tests.support.staging import staged

PLAYERS = ["curler", "sweep", "iceman"]


@cache
def thaw():
    return opal.load_content(pack="thaw")


def house(drawing, **given):
    """`F` is a frozen footman, `f` a frail live one, `*` the swallow and `S` the way out."""
    made = thaw()
    legend = {"F": made.tile["frozen footman"], "S": made.tile["skylight"], "-": made.tile["ice"]}
    legend["f"] = replace(made.npc["footman"], hp=Dice(1, 0, 1))
    return staged(made, drawing, legend | {"*": made.obj["last swallow"]}, **given)


def names(game):
    return [npc.template.name for npc in game.world.floor.npcs.values()]


def beat_the_footman(game):
    while "footman" in names(game):
        (foe,) = (npc for npc in game.view.npcs if npc.template.name == "footman")
        play(game, opal.step_toward(game.view, foe.cell))


def test_it_passes_the_check(run):
    status, output, _ = run("check", "thaw")
    assert status == 0 and output.count("no problems") == len(output.splitlines())


def test_each_statue_wakes_as_the_npc_that_laid_it():
    def named_by(entry, verb):
        return [step.name for each in entry.triggers for step in each.steps if step.verb == verb]

    laid = {name: npc.name for npc in thaw().npcs for name in named_by(npc, "PLACE")}
    woken = {tile.name: named_by(tile, "SUMMON") for tile in thaw().tiles if "frozen" in tile.name}
    assert woken and woken == {name: [npc] for name, npc in laid.items() if "frozen" in name}


def test_whoever_is_beaten_becomes_a_statue():
    game = house("...\n@f.\n...")
    beat_the_footman(game)
    assert len(tile_cells(game, "frozen footman")) == 1


def test_a_statue_slides_and_against_a_wall_it_smashes_at_the_second_push():
    game = house("@F..\n....")
    play(game, EAST)
    assert tile_cells(game, "frozen footman") == [at(3)]
    play(game, EAST, EAST, opal.Rest(), EAST)
    assert tile_cells(game, "frozen footman") == [at(3)]
    play(game, EAST)
    assert not tile_cells(game, "frozen footman") and tile_cells(game, "shards") == [at(3)]


def test_the_maul_smashes_at_the_first():
    game = house("@F..\n....", worn=["ice maul"])
    play(game, EAST)
    assert not tile_cells(game, "frozen footman") and tile_cells(game, "shards") == [at(1)]


def test_a_status_that_gear_grants_is_not_said_to_begin_or_end():
    game = house("@F..\n....", worn=["ice maul"])
    events = [event for move in (EAST, WEST, EAST, WEST) for event in game.play(move)]
    assert tile_cells(game, "shards") and not game.view.statuses
    assert not [event for event in events if isinstance(event, opal.StatusChanged)]


def test_the_swallow_thaws_what_is_within_four_cells():
    game = house("F....*@.-F\n..........")
    play(game, WEST)
    assert not names(game)
    play(game, opal.PickUp(), opal.Rest())
    assert names(game) == ["footman"] and tile_cells(game, "frozen footman") == [at(0)]
    assert tile_cells(game, "meltwater") == [at(8)]


def test_the_swallow_and_a_melting_snowman_are_each_named_once():
    legend = {"*": thaw().obj["last swallow"], "S": thaw().npc["snowman"]}
    game = staged(thaw(), "@*...S", legend)
    events = [event for each in (EAST, opal.PickUp(), opal.Rest()) for event in game.play(each)]
    said = " ".join(words for words, _ in narrate(thaw(), events, Keymap()))
    assert "You have the last swallow! Bring it to the skylight on storey 1." in said
    assert re.search(r"The snowman takes \d+\.", said)


def test_whoever_is_beaten_near_the_swallow_stays_beaten():
    game = house("*@.f\n....")
    play(game, WEST, opal.PickUp(), opal.Rest())
    beat_the_footman(game)
    wait(game, 2)
    assert "footman" not in names(game) and not tile_cells(game, "frozen footman")


def test_the_dowager_comes_once_for_the_swallow():
    game = house("*@....\n......")
    play(game, WEST, opal.PickUp(), EAST, EAST)
    assert not names(game)
    wait(game, 20)
    assert names(game) == ["the Dowager"]


def test_the_skylight_opens_only_for_the_swallow():
    game = house("*@S")
    play(game, EAST)
    assert not game.outcome
    play(game, WEST, opal.PickUp(), EAST, EAST)
    assert game.outcome.won


@pytest.mark.parametrize("skill", ["reckless", "plain", "careful"])
def test_a_bot_that_a_statue_walls_in_shoves_its_way_out(skill):
    game, bot = house("@.F...>"), opal.Bot(skill)
    while (command := bot(game.view)) != opal.Descend():
        assert command is not None and game.view.turn < 30
        play(game, command)


@pytest.mark.long
@pytest.mark.parametrize("player", PLAYERS)
def test_the_careful_bot_wins_some_games_and_never_stalls(player):
    """A smaller sample than docs/figures.md, so with wider bounds."""
    report = opal.simulate(thaw(), range(20), character=player)
    assert 0.1 <= report.win_rate <= 0.7 and report.stalled == 0
