"""From starting the program to its first frame.

A shared machine's speed drifts, so each start is set against the peer's just before it.
"""

import compileall
import subprocess
import sys
import time
from operator import truediv
from pathlib import Path
from statistics import median

import opal
from benchmarks.measuring import on_pty, read_until, report


def main() -> None:
    compileall.compile_dir(Path(opal.__file__).parent, quiet=1)  # As pip has for the peer.
    own, peer = [], []
    for seed in range(61):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", "import lark, msgpack, curses"], check=True)
        peer.append(1000 * (time.perf_counter() - start))
        start = time.perf_counter()
        with on_pty([Path(sys.executable).with_name("opal"), "-z", seed]) as master:
            read_until(master, b"help")
            own.append(1000 * (time.perf_counter() - start))
    ratio = median(map(truediv, own, peer))
    report(
        "first frame, median",
        f"{median(own):.0f} ms, {ratio:.2f} times the {median(peer):.0f} of the imports alone",
        "at most 3",
        ratio <= 3,
    )
