"""Turns a CPU second with random moves in `classic`, beside the NetHack Learning Environment.

Both sides cut their games at the same length, and pay for starting new ones. NLE's every step
counts, and only opal's that take a turn. A shared machine's speed drifts, so the two take turns,
and the ratio is the median of the pairs.
"""

import random
from functools import partial
from statistics import median

import gymnasium
import nle  # noqa: F401  Importing it registers its environments.

import opal
from benchmarks.measuring import cpu_rate, report, times

TURNS, PAIRS = 20_000, 11
COMPASS = range(1, 9)  # NLE's actions for the eight directions.


def opal_turns(content: opal.Content, chance: random.Random, longest: int) -> int:
    moves = [opal.Move(direction) for direction in opal.Direction]
    turns = 0
    while turns < TURNS:
        game = opal.Game(content, chance.randrange(10**9), npcs=10, objects=12)
        while game.outcome is None and game.view.turn < longest:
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
    content, chance = opal.load_content(pack="classic"), random.Random(1)
    for longest in (500, 5000):
        environment = gymnasium.make("NetHackScore-v0", max_episode_steps=longest)
        sides = (
            partial(opal_turns, content, chance, longest),
            partial(nle_steps, environment, chance),
        )
        pairs = [[*map(cpu_rate, sides)] for _ in range(PAIRS)]
        own, peer = (median(rates) for rates in zip(*pairs, strict=True))
        ratios = [own / peer for own, peer in pairs]
        measured = f"{own:.0f}, {times(ratios)} NetHackScore-v0's {peer:.0f}"
        report(f"games cut at {longest} turns", measured)
