"""Whole games of `classic` played by the bot, beside earlier commits playing the same files.

They are taken from git. Each has a process, and they take turns game by game, since a shared
machine's speed drifts within seconds. The release's bot chooses differently, so the time is given
both by the game and by the turn.
"""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from benchmarks.measuring import report

PEERS = {"the first release": "6b3c8bc", "the engine with no tiles": "326631d"}
ROOT = Path(__file__).parents[1]
BATCHES, GAMES = 5, 40
PLAY = """
import sys, time, opal
content = opal.load_content(f"{sys.argv[1]}/npc_desc", f"{sys.argv[1]}/obj_desc")
for seed in sys.stdin:
    start = time.process_time()
    turns = opal.simulate(content, [int(seed)]).turns
    print(time.process_time() - start, turns, flush=True)
"""


def player(source: Path) -> subprocess.Popen:
    """Starts a process that plays each seed that it is sent, with the opal in a folder."""
    command = [sys.executable, "-c", PLAY, ROOT / "data" / "classic"]
    environment = {**os.environ, "PYTHONPATH": str(source)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(command, env=environment, text=True, **pipes)


def play(process: subprocess.Popen, seed: int) -> tuple[float, ...]:
    """Returns the CPU seconds and the turns of one game."""
    print(seed, file=process.stdin, flush=True)
    return tuple(map(float, process.stdout.readline().split()))


def totals(games: list[tuple[float, ...]]) -> list[float]:
    return [*map(sum, zip(*games, strict=True))]


def compare(name: str, commit: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", commit, "src", "data"])
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        with player(ROOT / "src") as own, player(Path(folder, "src")) as old:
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
