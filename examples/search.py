"""A bot that looks ahead with forks, set against the bot that it builds on.

In a fight it tries each legal command in a few forks with fresh dice, lets the reckless bot play on
from there, and takes the command that ends best. An argument gives the number of games.
"""

import sys

import opal

TRIES, TURNS_AHEAD, MAX_TURNS = 3, 5, 600
WORTH_TRYING = opal.Move | opal.Rest | opal.Use | opal.Fire


def foes(view: opal.View) -> list[opal.Sighting]:
    return [npc for npc in view.npcs if npc.in_sight and not (npc.asleep or npc.ally)]


def score(game: opal.Game, command: opal.Command) -> int:
    """Adds up the HP left and the damage done. Every command meets the same sets of dice."""
    total = 0
    for attempt in range(TRIES):
        fork, bot = game.fork(seed=f"{game.view.turn} {attempt}"), opal.Bot("reckless")
        events = fork.play(command)
        for _ in range(TURNS_AHEAD):
            if not fork.outcome:
                events += fork.play(bot(fork.view) or opal.Rest())
        blows = (event for event in events if isinstance(event, opal.Attacked))
        total += fork.view.hp + sum(blow.damage or 0 for blow in blows)
    return total


def play(content: opal.Content, seed: int, searching: bool) -> int:
    """Returns the HP that the player lost."""
    game, bot, lost = opal.Game(content, seed), opal.Bot("reckless"), 0
    while not game.outcome and game.view.turn < MAX_TURNS and (command := bot(game.view)):
        view = game.view
        if searching and foes(view) and isinstance(command, WORTH_TRYING):
            others = [each for each in view.legal_commands() if isinstance(each, WORTH_TRYING)]
            command = max([command, *others], key=lambda each: score(game, each))
        game.play(command)
        lost += max(0, view.hp - game.view.hp)
    return lost


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 10
    content = opal.load_content()
    for searching in (False, True):
        lost = sum(play(content, seed, searching) for seed in range(games)) / games
        print(f"With{'' if searching else 'out'} search: {lost:.0f} HP lost in {MAX_TURNS} turns")
