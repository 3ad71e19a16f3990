"""Writes golden games anew, and says at which turn each first differs from what was stored.

    python -m tests.release.record [--afresh] NAME...

That is only for a game in which a wrong result was corrected. Name the result in the commit.
The stored commands are kept. If the correction leaves them making no sense, --afresh has the
player that the heading names choose them again.
"""

import argparse
import random

import opal
from opal.content.model.steps import Step
from opal.engine import actions
from tests.release.golden import Golden
from tests.support.monkey import monkey_command

_MAX_COMMANDS = 6000


def _by_bot(game, seed):
    bot = opal.Bot()
    while not game.outcome:
        yield bot(game.view) or opal.Rest()


def _by_curious_bot(game, seed):
    """Mostly plays well, but tries its objects on whoever it meets, and any command at all."""
    chance = random.Random(seed)
    for command in _by_bot(game, seed):
        view, roll = game.view, chance.random()
        if roll < 0.001:
            yield from [actions.ToggleFog()] * 2
        elif roll < 0.01:
            yield monkey_command(view, chance.random())
        elif roll < 0.1 and view.underfoot:
            yield actions.Swap(0, chance.choice([None, chance.randrange(10)]))
        elif roll < 0.1 and view.npcs:
            tries = (c for c in view.legal_commands() if isinstance(c, opal.Use | opal.Throw))
            yield chance.choice([command, *tries])
        else:
            yield command


def _by_author(game, seed):
    """Plays as the curious bot does, and now and then uses a skill, or the console."""
    chance = random.Random(seed)
    for command in _by_curious_bot(game, seed):
        if (roll := chance.random()) < 0.003:
            yield actions.Do(Step(chance.choice(["REVEAL", "UNCURSE"])))
        elif roll < 0.05:
            skills = (c for c in game.view.legal_commands() if isinstance(c, opal.UseSkill))
            yield chance.choice([command, *skills])
        else:
            yield command


PLAYERS = {"bot": _by_bot, "curious bot": _by_curious_bot, "author": _by_author}


def record(golden, afresh=False):
    game, digest = golden.new_game(), golden.new_digester()
    opening, moves, turns = digest(game.view, game.opening), [], []
    if afresh:
        chosen = PLAYERS[golden.setup["played_by"]](game, game.seed)
    else:
        chosen = (command for command, _ in golden.moves)
    for _, command in zip(range(_MAX_COMMANDS), chosen, strict=False):
        turns.append(game.view.turn)
        events = game.play(command)
        moves.append((command, digest(game.view, events)))
    return Golden(golden.setup, opening, moves), turns


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--afresh", action="store_true")
    parser.add_argument("names", nargs="+")
    arguments = parser.parse_args()
    for name in arguments.names:
        old = Golden.read(name)
        new, turns = record(old, arguments.afresh)
        new.write(name)
        pairs = zip(turns, old.moves, new.moves, strict=False)
        changed = [turn for turn, before, after in pairs if before != after]
        if new.opening != old.opening:
            changed.insert(0, 0)
        if changed:
            print(f"{name}: turn {changed[0]}, and {len(changed) - 1} later commands")


if __name__ == "__main__":
    main()
