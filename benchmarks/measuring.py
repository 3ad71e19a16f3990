"""The helpers that the benchmarks share."""

import contextlib
import io
import os
import select
import subprocess
import sys
import tempfile
import termios
import time
import zipfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median

OPAL = (sys.executable, "-m", "opal")
ROOT = Path(__file__).parents[1]
RELEASE = "d271367"  # The latest.
_SERVE = """
import sys, time
for seed in sys.stdin:
    start = time.process_time()
    count = work(int(seed))
    print(time.process_time() - start, count, flush=True)
"""


def report(what: str, measured: str, target: str = "", holds: bool | None = None) -> None:
    verdict = f"  [{target}: {'holds' if holds else 'MISSED'}]" if target else ""
    print(f"  {what}: {measured}{verdict}", flush=True)


def times(ratios: Sequence[float]) -> str:
    """Writes the median of some ratios, with their range."""
    return f"{median(ratios):.2f} times ({min(ratios):.2f} to {max(ratios):.2f})"


def percentile(samples: Sequence[float], share: float) -> float:
    return sorted(samples)[int(share * (len(samples) - 1))]


def best_time(work: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def cpu_rate(work: Callable[[], int]) -> float:
    """Returns the count that some work gives, for each CPU second that it takes."""
    start = time.process_time()
    return work() / (time.process_time() - start)


@contextlib.contextmanager
def source_of(commit: str) -> Iterator[dict[str, str]]:
    """Takes a commit from git, and gives the environment in which Python imports that opal."""
    with tempfile.TemporaryDirectory() as folder:
        command = ["git", "-C", ROOT, "archive", "--format=zip", commit, "src", "data"]
        with zipfile.ZipFile(io.BytesIO(subprocess.check_output(command))) as files:
            files.extractall(folder)
        yield {**os.environ, "PYTHONPATH": str(Path(folder, "src"))}


@contextlib.contextmanager
def worker(
    script: str, *arguments: str, environment: dict[str, str] | None = None
) -> Iterator[Callable[[int], tuple[float, int]]]:
    """Starts a script that defines `work(seed)`, which returns a count of what it has done.

    Gives a function that has it do that work, and returns the CPU seconds and the count.
    """
    command = [sys.executable, "-c", script + _SERVE, *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=environment, text=True, **pipes) as process:

        def work(seed: int) -> tuple[float, int]:
            print(seed, file=process.stdin, flush=True)
            seconds, count = process.stdout.readline().split()
            return float(seconds), int(count)

        yield work


def rate(results: Sequence[tuple[float, int]]) -> float:
    """Returns the count for each CPU second of some of a worker's results."""
    return sum(count for _, count in results) / sum(seconds for seconds, _ in results)


def resident_megabytes(pid: int | str = "self") -> float:
    return (
        int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
    )


@contextlib.contextmanager
def on_pty(command: Sequence[object], environment: dict[str, str] | None = None) -> Iterator[int]:
    """Starts a program on an 80x24 pty, and gives the master end."""
    master, slave = os.openpty()
    termios.tcsetwinsize(slave, (24, 80))
    environment = {**(environment or os.environ), "TERM": "xterm-256color"}
    streams = {"stdin": slave, "stdout": slave, "stderr": slave}
    with subprocess.Popen([*map(str, command)], env=environment, **streams) as process:
        try:
            yield master
        finally:
            process.kill()
            os.close(master)
            os.close(slave)


def read_until(master: int, text: bytes) -> None:
    seen = b""
    while text not in seen:
        if not select.select([master], [], [], 30)[0]:
            raise TimeoutError(seen.decode(errors="replace"))
        seen += os.read(master, 65536)
