"""What a TEST can't say of One Swallow: its events, counts and bots. The rest is in the pack."""

import re
from functools import cache

import pytest

import opal
from opal.ui.keymap import Keymap
from opal.ui.text.messages.narration import narrate
from tests.support.scenes import EAST, WEST, play, tile_cells, wait
from tests.support.staging import staged

PLAYERS = ["curler", "sweep", "iceman"]


@cache
def thaw():
    return opal.load_content(pack="thaw")


def house(drawing, **given):
    """`F` is a frozen footman, and `*` the swallow."""
    legend = {"F": thaw().tile["frozen footman"], "*": thaw().obj["last swallow"]}
    return staged(thaw(), drawing, legend, **given)


def names(game):
    return [npc.template.name for npc in game.world.floor.npcs.values()]


def test_it_passes_the_check(run):
    status, output, _ = run("check", "thaw")
    assert status == 0 and output.count("no problems") == len(output.splitlines())


def test_a_status_that_gear_grants_is_not_said_to_begin_or_end():
    game = house("@F..\n....", worn=["ice maul"])
    events = [event for move in (EAST, WEST, EAST, WEST) for event in game.play(move)]
    assert tile_cells(game, "shards") and not game.view.statuses
    assert not [event for event in events if isinstance(event, opal.StatusChanged)]


def test_the_swallow_and_a_melting_snowman_are_each_named_once():
    legend = {"*": thaw().obj["last swallow"], "S": thaw().npc["snowman"]}
    game = staged(thaw(), "@*...S", legend)
    events = [event for each in (EAST, opal.PickUp(), opal.Rest()) for event in game.play(each)]
    said = " ".join(words for words, _ in narrate(thaw(), events, Keymap()))
    assert "You have the last swallow! Bring it to the skylight on storey 1." in said
    assert re.search(r"The snowman takes \d+\.", said)


def test_the_dowager_comes_once_for_the_swallow():
    game = house("*@....\n......")
    play(game, WEST, opal.PickUp(), EAST, EAST)
    assert not names(game)
    wait(game, 20)
    assert names(game) == ["the Dowager"]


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


@pytest.mark.long
def test_the_careful_bot_wins_most_games_of_the_easy_mode():
    report = opal.simulate(thaw(), range(12), mode="easy winter")
    assert report.wins >= 8 and report.stalled == 0
