"""Steps of the Gymnasium environment, and forks: which learners and searchers wait on.

Steps: opal, its latest release from git, and the NetHack Learning Environment each come from
`gymnasium.make` with its defaults, and pay for their resets. Each is given actions drawn evenly
from those that it allows, which for NLE is all 23. They take turns, since a shared machine's
speed drifts, and a ratio is the median of the rounds.

Forks: the bot plays some seeds down to floor 5, where a fork is timed.
"""

import time
from statistics import median

import opal
from benchmarks.measuring import RELEASE, rate, report, source_of, times, worker

ROUNDS, FORKS = 11, 200
STEP = """
import random, sys, gymnasium, numpy
env, chance = gymnasium.make(sys.argv[1]), random.Random(1)
_, info = env.reset(seed=1)
everything = numpy.ones(env.action_space.n, numpy.int8)
def work(_):
    global info
    for _ in range(20_000):
        allowed = info.get("action_mask", everything).nonzero()[0]
        _, _, over, cut, info = env.step(allowed[chance.randrange(len(allowed))])
        if over or cut:
            _, info = env.reset()
    return 20_000
"""


def measure_steps() -> None:
    with (
        source_of(RELEASE) as release,
        worker(STEP, "opal.gym:Opal-v0") as own,
        worker(STEP, "opal.gym:Opal-v0", environment=release) as old,
        worker(STEP, "nle:NetHackScore-v0") as nle,
    ):
        rounds = [[rate([each(0)]) for each in (own, old, nle)] for _ in range(ROUNDS)]
    own_rate, old_rate, nle_rate = (median(rates) for rates in zip(*rounds, strict=True))
    to_old, to_nle = ([each[0] / each[peer] for each in rounds] for peer in (1, 2))
    measured = f"{own_rate:.0f}, {times(to_old)} the release's {old_rate:.0f}"
    report("steps a CPU second", measured, "at least 0.75", median(to_old) >= 0.75)
    measured = f"{times(to_nle)} NetHackScore-v0's {nle_rate:.0f}"
    report("beside NLE", measured, "at least 1.2", median(to_nle) >= 1.2)


def measure_forks() -> None:
    content, samples = opal.load_content(), []
    for seed in range(10):
        game, bot = opal.Game(content, seed), opal.Bot()
        while not game.outcome and (game.view.depth < 5 or not game.view.stairs_down):
            game.play(bot(game.view))
        if not game.outcome:
            start = time.process_time()
            for _ in range(FORKS):
                game.fork()
            samples.append(1000 * (time.process_time() - start) / FORKS)
    measured = f"{median(samples):.3f} ms ({min(samples):.3f} to {max(samples):.3f})"
    report("a fork on floor 5", measured, "under 0.3", median(samples) < 0.3)


def main() -> None:
    measure_steps()
    measure_forks()
