"""`opal sim` on one process and on two, and its memory against the number of games."""

import os
import subprocess
import time

from benchmarks.measuring import OPAL, report

GAMES = 1000


def sim(games: int, jobs: int) -> tuple[float, float, bytes]:
    """Seconds, the peak megabytes of its largest process, and its output."""
    start = time.perf_counter()
    command = [*OPAL, "sim", "--json", "--games", str(games), "--jobs", str(jobs)]
    process = subprocess.Popen(command, stdout=subprocess.PIPE)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / 1024, output


def main() -> None:
    _, small, _ = sim(GAMES // 10, 2)
    two, large, output = sim(GAMES, 2)
    one, _, same_output = sim(GAMES, 1)
    assert output == same_output
    measured = f"{two:.0f} s on two processes, {one / two:.2f} times as fast as {one:.0f} on one"
    report(f"{GAMES} games", measured, "at least 1.7", one >= 1.7 * two)
    measured = f"{large:.0f} MB, against {small:.0f} for {GAMES // 10} games"
    report("peak memory", measured, "flat, so within a fifth", large < 1.2 * small)
