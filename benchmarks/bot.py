"""Whole games played by the careful bot, beside the latest release playing the same seeds.

That is taken from git. Each has a process, and they take turns game by game, since a shared
machine's speed drifts within seconds. The range is that of the batches.
"""

from statistics import median

from benchmarks.measuring import RELEASE, rate, report, source_of, times, worker

BATCHES = 5
PLAY = """
import sys, opal
content = opal.load_content(pack=sys.argv[1])
def work(seed):
    return opal.simulate(content, [seed]).turns
"""


def compare(pack: str, count: int) -> None:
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
    report(f"turns a CPU second, {pack}", measured, "at least 0.75", median(ratios) >= 0.75)


def main() -> None:
    compare("classic", 20)
    compare("mine", 10)
