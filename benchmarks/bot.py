"""Whole games of `classic` played by the bot, beside earlier commits playing the same files.

They are taken from git. Each has a process, and they take turns game by game, since a shared
machine's speed drifts within seconds. The release's bot chooses differently, so the time is given
both by the game and by the turn.
"""

import subprocess
import sys

from benchmarks.measuring import RELEASE, ROOT, report, source_of

PEERS = {"the first release": RELEASE, "the engine with no tiles": "326631d"}
BATCHES, GAMES = 5, 40
PLAY = """
import sys, time, opal
content = opal.load_content(f"{sys.argv[1]}/npc_desc", f"{sys.argv[1]}/obj_desc")
for seed in sys.stdin:
    start = time.process_time()
    turns = opal.simulate(content, [int(seed)]).turns
    print(time.process_time() - start, turns, flush=True)
"""


def player(environment: dict[str, str] | None) -> subprocess.Popen:
    """Starts a process that plays each seed that it is sent, with that environment's opal."""
    command = [sys.executable, "-c", PLAY, ROOT / "data" / "classic"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(command, env=environment, text=True, **pipes)


def play(process: subprocess.Popen, seed: int) -> tuple[float, ...]:
    """Returns the CPU seconds and the turns of one game."""
    print(seed, file=process.stdin, flush=True)
    return tuple(map(float, process.stdout.readline().split()))


def totals(games: list[tuple[float, ...]]) -> list[float]:
    return [*map(sum, zip(*games, strict=True))]


def compare(name: str, commit: str) -> None:
    with source_of(commit) as earlier, player(None) as own, player(earlier) as old:
        games = [(*play(own, seed), *play(old, seed)) for seed in range(BATCHES * GAMES)]
    batches = [totals(games[start : start + GAMES]) for start in range(0, len(games), GAMES)]
    ratios = [turns / time / (old_turns / old_time) for time, turns, old_time, old_turns in batches]
    time, turns, old_time, old_turns = totals(games)
    ratio = turns / time / (old_turns / old_time)
    spread = f"{ratio:.2f} times ({min(ratios):.2f} to {max(ratios):.2f})"
    measured = f"{turns / time:.0f}, {spread} the {old_turns / old_time:.0f} of {name}"
    report("turns a CPU second", measured, "at least 1", ratio >= 1)
    measured = f"{1000 * time / len(games):.0f} ms against {1000 * old_time / len(games):.0f}"
    report("CPU time a game", measured, "no more", time <= old_time)


def main() -> None:
    for name, commit in PEERS.items():
        compare(name, commit)
