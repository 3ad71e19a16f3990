"""From starting the program to its first frame in the mine, with the pack cached and without.

The peer is the latest release, taken from git, with a home folder of its own. A shared machine's
speed drifts, so each start is set against the peer's just after it.
"""

import compileall
import os
import shutil
import time
from pathlib import Path
from statistics import median

import opal
from benchmarks.measuring import OPAL, RELEASE, on_pty, read_until, report, source_of, times
from opal.storage.files import home

STARTS = 41


def start_time(environment: dict[str, str], seed: int, cached: bool) -> float:
    """Returns the milliseconds to the first frame."""
    if not cached:
        shutil.rmtree(Path(environment["OPAL_HOME"], "cache"), ignore_errors=True)
    start = time.perf_counter()
    with on_pty([*OPAL, "-z", seed], environment) as master:
        read_until(master, b"help")
        return 1000 * (time.perf_counter() - start)


def main() -> None:
    with source_of(RELEASE) as release:
        for source in (Path(opal.__file__).parent, release["PYTHONPATH"]):
            compileall.compile_dir(source, quiet=1)  # As pip would have.
        sides = [
            {**environment, "OPAL_HOME": str(home() / name)}
            for name, environment in (("own", os.environ), ("release", release))
        ]
        for what, cached in (("with no cache", False), ("from the second start", True)):
            pairs = [[start_time(side, seed, cached) for side in sides] for seed in range(STARTS)]
            own, old = (median(each) for each in zip(*pairs, strict=True))
            ratios = [own / old for own, old in pairs]
            measured = f"{own:.0f} ms, {times(ratios)} the release's {old:.0f}"
            report(what, measured, "at most 1.3" if cached else "", median(ratios) <= 1.3)
