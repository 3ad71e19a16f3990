"""What learners and searchers wait on: steps of the environment, and forks.

Steps: both environments come from `gymnasium.make` with its defaults, and pay for their resets.
Each is given actions drawn evenly from those that it allows, which for NLE is all 23. They take
turns, since a shared machine's speed drifts, and the ratio is the median of the pairs.

Forks: the bot plays some seeds down to floor 5, where a fork is timed. The first release, taken
from git, does the same with its own game and `copy.deepcopy`.
"""

import random
import subprocess
import sys
from collections.abc import Callable
from statistics import median

import gymnasium
import nle  # noqa: F401  Importing it registers its environments.
import numpy as np

from benchmarks.measuring import RELEASE, cpu_rate, report, source_of, times

STEPS, PAIRS = 20_000, 11
COPY = """
import copy, time, opal
from opal.sim.bot.bot import Bot
content, times = opal.load_content(), []
for seed in range(10):
    game, bot = opal.Game(content, seed), Bot()
    while not game.outcome and (game.view.depth < 5 or game.view.stairs_down == []):
        game.play(bot(game.view))
    if not game.outcome:
        work = getattr(game, "fork", lambda: copy.deepcopy(game))
        start = time.process_time()
        for _ in range(100):
            work()
        times.append((time.process_time() - start) * 10)
print(sum(times) / len(times))
"""


def stepper(name: str) -> Callable[[], int]:
    """Returns a function that takes some more steps in one series of episodes."""
    env, chance = gymnasium.make(name), random.Random(1)
    _, info = env.reset(seed=1)
    everything = np.ones(env.action_space.n, np.int8)

    def take_steps() -> int:
        nonlocal info
        for _ in range(STEPS):
            allowed = info.get("action_mask", everything).nonzero()[0]
            _, _, over, cut, info = env.step(allowed[chance.randrange(len(allowed))])
            if over or cut:
                _, info = env.reset()
        return STEPS

    return take_steps


def copy_time(environment: dict[str, str] | None) -> float:
    return float(subprocess.check_output([sys.executable, "-c", COPY], env=environment))


def main() -> None:
    steppers = stepper("opal.gym:Opal-v0"), stepper("NetHackScore-v0")
    pairs = [[cpu_rate(each) for each in steppers] for _ in range(PAIRS)]
    own, peer = (median(rates) for rates in zip(*pairs, strict=True))
    ratios = [own / peer for own, peer in pairs]
    measured = f"{own:.0f}, {times(ratios)} NetHackScore-v0's {peer:.0f}"
    report("steps a CPU second", measured, "at least 1", median(ratios) >= 1)

    with source_of(RELEASE) as release:
        copies = [(copy_time(None), copy_time(release)) for _ in range(3)]
    own, peer = (median(each) for each in zip(*copies, strict=True))
    shares = [peer / own for own, peer in copies]
    spread = f"1/{median(shares):.0f} (1/{min(shares):.0f} to 1/{max(shares):.0f})"
    measured = f"{own:.3f} ms, {spread} of the first release's deep copy, {peer:.2f} ms"
    report("a fork on floor 5", measured, "under 1/15", median(shares) > 15)
