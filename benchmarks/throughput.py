"""Player turns a CPU second with random moves, beside the NetHack Learning Environment.

Both sides pay for starting new games. NLE's every step counts, and only opal's that take a turn.
A shared machine's speed drifts, so the two take turns, and the ratio is the median of the pairs.
"""

import random
from statistics import median

import gymnasium
import nle  # noqa: F401  Importing it registers its environments.

import opal
from benchmarks.measuring import cpu_rate, report

TURNS = 20_000
LONGEST_GAME = 5000  # As NLE's episodes are.
COMPASS = range(1, 9)  # NLE's actions for the eight directions.


def opal_turns(content: opal.Content, chance: random.Random) -> int:
    moves = [opal.Move(direction) for direction in opal.Direction]
    turns = 0
    while turns < TURNS:
        game = opal.Game(content, chance.randrange(10**9), npcs=10, objects=12)
        while game.outcome is None and game.view.turn < LONGEST_GAME:
            game.play(chance.choice(moves))
        turns += game.view.turn
    return turns


def nle_steps(environment: gymnasium.Env, chance: random.Random) -> int:
    environment.reset()
    for _ in range(TURNS):
        if any(environment.step(chance.choice(COMPASS))[2:4]):
            environment.reset()
    return TURNS


def main() -> None:
    content, environment, chance = (
        opal.load_content(),
        gymnasium.make("NetHackScore-v0"),
        random.Random(1),
    )
    pairs = [
        (
            cpu_rate(lambda: opal_turns(content, chance)),
            cpu_rate(lambda: nle_steps(environment, chance)),
        )
        for _ in range(11)
    ]
    own, peer = (median(rates) for rates in zip(*pairs, strict=True))
    ratio = median(own / peer for own, peer in pairs)
    measured = f"{own:.0f}, {ratio:.2f} times NetHackScore-v0's {peer:.0f}"
    report("turns a CPU second", measured, "at least 1.5", ratio >= 1.5)
