"""Whole games of `classic` played by the bot, beside the first release playing its own.

The release is taken from git. The two take turns, each in a process of its own, with new seeds for
each pair. Their bots choose differently, so the time is given both by the game and by the turn.
"""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.measuring import report

RELEASE = "6b3c8bc"
ROOT = Path(__file__).parents[1]
PAIRS, GAMES = 9, 20
PLAY = """
import sys, time, opal
folder, first, games = sys.argv[1], *map(int, sys.argv[2:])
content = opal.load_content(f"{folder}/npc_desc", f"{folder}/obj_desc")
start = time.process_time()
turns = opal.simulate(content, range(first, first + games)).turns
print(time.process_time() - start, turns)
"""


def play(source: Path, first: int) -> tuple[float, float]:
    """Returns the CPU seconds and the turns of some games."""
    command = [sys.executable, "-c", PLAY, ROOT / "data" / "classic", str(first), str(GAMES)]
    output = subprocess.check_output(command, env={**os.environ, "PYTHONPATH": str(source)})
    seconds, turns = map(float, output.split())
    return seconds, turns


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE, "src", "data"])
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        pairs = [
            (play(ROOT / "src", pair * GAMES), play(Path(folder, "src"), pair * GAMES))
            for pair in range(PAIRS)
        ]
    ratios = [(own[1] / own[0]) / (old[1] / old[0]) for own, old in pairs]
    own, old = ([*map(sum, zip(*side, strict=True))] for side in zip(*pairs, strict=True))
    spread = f"{median(ratios):.2f} times ({min(ratios):.2f} to {max(ratios):.2f})"
    measured = f"{own[1] / own[0]:.0f}, {spread} the release's {old[1] / old[0]:.0f}"
    report("turns a CPU second", measured, "at least 1", median(ratios) >= 1)
    each = [1000 * seconds / (PAIRS * GAMES) for seconds in (own[0], old[0])]
    report("CPU time a game", "{:.0f} ms against {:.0f}".format(*each), "no more", own[0] <= old[0])
