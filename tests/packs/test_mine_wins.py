"""The mine can be won in five ways. `tests.support.wins` says how to record them anew."""

import pytest

from tests.support.sizes import sampled
from tests.support.wins import WAYS, play, read


@pytest.mark.parametrize("way", sampled(WAYS))
def test_a_recorded_game_is_won_mostly_by_its_own_means(way):
    game, commands = read(way)
    played, dealt = play(game, iter([*commands, None]).__next__)
    assert played == commands and game.outcome and game.outcome.won
    assert dealt.most_common(1)[0][0] == WAYS[way][2]
