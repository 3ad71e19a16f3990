"""The share of each task's games that a random player, the bot and the example learner win.

All three play the example's unseen seeds, and have as many steps. The learner trains in a process
of its own, so its CPU time includes starting Python and torch. This needs sb3-contrib. Arguments
name tasks, and with none it measures all.
"""

import subprocess
import sys

import gymnasium
import numpy as np

import opal
from benchmarks.measuring import ROOT, report
from examples.learn import GAME_LENGTH, UNSEEN_SEEDS, make_env
from opal.content.pack_paths import bundled_packs

TRAINING_STEPS, SEARCHED_SEEDS = 100_000, 1000


def random_player_wins(env: gymnasium.Env, seed: int) -> bool:
    env.reset(seed=seed)
    env.action_space.seed(seed)
    terminated = truncated = False
    while not (terminated or truncated):
        action = env.action_space.sample(env.action_masks().astype(np.int8))
        _, _, terminated, truncated, info = env.step(action)
    return info["won"]


def bot_wins(content: opal.Content, seed: int) -> bool:
    game, bot = opal.Game(content, seed), opal.Bot()
    for _ in range(GAME_LENGTH):
        if game.outcome or not (command := bot(game.view)):
            break
        game.play(command)
    return game.outcome is not None and game.outcome.won


def output_of(example: str, *arguments: object) -> str:
    command = [sys.executable, ROOT / "examples" / example, *map(str, arguments)]
    return " ".join(subprocess.check_output(command, text=True).split())


def main(tasks: list[str]) -> None:
    for task in tasks or [name for name in bundled_packs() if name.startswith("task-")]:
        print(task, flush=True)
        env = make_env(content := opal.load_content(pack=task))
        report("random", f"{np.mean([random_player_wins(env, n) for n in UNSEEN_SEEDS]):.1%}")
        report("bot", f"{np.mean([bot_wins(content, seed) for seed in UNSEEN_SEEDS]):.1%}")
        report("learner", output_of("learn.py", task, TRAINING_STEPS))
        report("search", output_of("solve.py", task, SEARCHED_SEEDS))


if __name__ == "__main__":
    main(sys.argv[1:])
