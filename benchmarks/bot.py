"""Whole games played by the careful bot, beside the latest release playing the same seeds.

That is taken from git. Each has a process, and they take turns game by game, since a shared
machine's speed drifts within seconds. The range is that of the batches. Both play the release's
own mine, as the golden games keep it.
"""

from pathlib import Path
from statistics import median

from benchmarks.measuring import RELEASE, ROOT, rate, report, source_of, times, worker

BATCHES = 5
MINE = ROOT / "tests" / "release" / "packs" / "mine"
PLAY = """
import sys, opal
content = opal.load_content(pack=sys.argv[1])
def work(seed):
    return opal.simulate(content, [seed]).turns
"""


def compare(pack: str, count: int, aim: float) -> None:
    with (
        source_of(RELEASE) as release,
        worker(PLAY, pack) as play,
        worker(PLAY, pack, environment=release) as play_old,
    ):
        own, old = zip(
            *((play(seed), play_old(seed)) for seed in range(BATCHES * count)), strict=True
        )
    batches = [slice(start, start + count) for start in range(0, len(own), count)]
    ratios = [rate(own[batch]) / rate(old[batch]) for batch in batches]
    seconds = sum(seconds for seconds, _ in own) / len(own)
    measured = (
        f"{rate(own):.0f}, {times(ratios)} the release's {rate(old):.0f}; {seconds:.2f} s a game"
    )
    what = f"turns a CPU second, {Path(pack).name}"
    report(what, measured, f"at least {aim}", median(ratios) >= aim)


def main() -> None:
    compare("classic", 20, 0.75)
    compare(str(MINE), 10, 1.5)
