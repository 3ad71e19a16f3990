"""Whole games played by the careful bot, beside the first release playing its own game.

That is taken from git. Each has a process, and they take turns game by game, since a shared
machine's speed drifts within seconds. The range is that of the batches.
"""

import subprocess
import sys

from benchmarks.measuring import RELEASE, report, source_of, times

BATCHES = 5
PLAY = """
import sys, time, opal
content = opal.load_content(**{"pack": name for name in sys.argv[1:]})
for seed in sys.stdin:
    start = time.process_time()
    turns = opal.simulate(content, [int(seed)]).turns
    print(time.process_time() - start, turns, flush=True)
"""


def player(environment: dict[str, str] | None, *pack: str) -> subprocess.Popen:
    """Starts a process that plays each seed that it is sent, with that environment's opal."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(
        [sys.executable, "-c", PLAY, *pack], env=environment, text=True, **pipes
    )


def play(process: subprocess.Popen, seed: int) -> tuple[float, ...]:
    """Returns the CPU seconds and the turns of one game."""
    print(seed, file=process.stdin, flush=True)
    return tuple(map(float, process.stdout.readline().split()))


def totals(games: list[tuple[float, ...]]) -> list[float]:
    return [*map(sum, zip(*games, strict=True))]


def compare(pack: str, count: int, least: float) -> None:
    with source_of(RELEASE) as release, player(None, pack) as own, player(release) as old:
        games = [(*play(own, seed), *play(old, seed)) for seed in range(BATCHES * count)]
    batches = [totals(games[start : start + count]) for start in range(0, len(games), count)]
    ratios = [turns / time / (old_turns / old_time) for time, turns, old_time, old_turns in batches]
    time, turns, old_time, old_turns = totals(games)
    measured = (
        f"{turns / time:.0f}, {times(ratios)} the first release's {old_turns / old_time:.0f};"
        f" {1000 * time / len(games):.0f} ms a game"
    )
    holds = sorted(ratios)[BATCHES // 2] >= least
    report(f"turns a CPU second, {pack}", measured, f"at least {least}", holds)


def main() -> None:
    compare("classic", 20, 2)
    compare("mine", 10, 0.7)
