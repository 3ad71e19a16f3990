"""Each of the mine's openings is cleared by its hazard, at no cost to the player."""

from itertools import count

import pytest

import opal
from opal.engine.rules.damage import TILES

GUARD = "dead man's hand"


def game_in_each_opening(content, trade):
    games = {vault.name: None for vault in content.setting.vaults if "<" in "".join(vault.rows)}
    seeds = count()
    while not all(games.values()):
        game = opal.Game(content, next(seeds), npcs=3, character=trade)
        games[game.view.vault.name] = game
    return games


@pytest.mark.parametrize("trade", ["hewer", "powder monkey"])  # One has a naked flame.
def test_a_hazard_kills_the_guard_within_25_turns(bundled, trade):
    games = game_in_each_opening(bundled, trade)
    assert len(games) == 6
    for name, game in games.items():
        bot, start = opal.Bot(), game.view
        guards = {npc.id for npc in start.npcs if npc.template.name == GUARD}
        while guards & game.world.floor.npcs.keys() and game.view.turn <= 25:
            game.play(bot(game.view))
        assert guards and game.view.turn <= 25, name
        assert game.world.damage_dealt[TILES] >= 15 and game.view.hp == start.hp, name
