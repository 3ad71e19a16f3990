"""From starting the program to its first frame in the mine, with the pack cached and without.

A shared machine's speed drifts, so each start is set against the peer's just before it.
"""

import compileall
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import opal
from benchmarks.measuring import on_pty, read_until, report, times
from opal.storage.files import home

STARTS = 41


def pair(seed: int, cached: bool) -> tuple[float, float]:
    """Returns the milliseconds of the game, and of its peer."""
    if not cached:
        shutil.rmtree(home() / "cache", ignore_errors=True)
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import lark, msgpack, curses"], check=True)
    middle = time.perf_counter()
    with on_pty([Path(sys.executable).with_name("opal"), "-z", seed]) as master:
        read_until(master, b"help")
        return 1000 * (time.perf_counter() - middle), 1000 * (middle - start)


def main() -> None:
    compileall.compile_dir(Path(opal.__file__).parent, quiet=1)  # As pip has for the peer.
    for what, cached, most in (("with no cache", False, 5), ("from the second start", True, 1.5)):
        pairs = [pair(seed, cached) for seed in range(STARTS)]
        own, peer = (median(each) for each in zip(*pairs, strict=True))
        ratios = [own / peer for own, peer in pairs]
        measured = f"{own:.0f} ms, {times(ratios)} the {peer:.0f} of the imports alone"
        report(what, measured, f"at most {most}", median(ratios) <= most)
