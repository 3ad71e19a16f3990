"""What the benchmarks share."""

import contextlib
import os
import select
import subprocess
import sys
import termios
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

OPAL = (sys.executable, "-m", "opal")


def report(what: str, measured: str, target: str = "", holds: bool | None = None) -> None:
    verdict = f"  [{target}: {'holds' if holds else 'MISSED'}]" if target else ""
    print(f"  {what}: {measured}{verdict}", flush=True)


def percentile(samples: Sequence[float], share: float) -> float:
    return sorted(samples)[int(share * (len(samples) - 1))]


def best_time(work: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def resident_megabytes(pid: int | str = "self") -> float:
    return (
        int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
    )


@contextlib.contextmanager
def on_pty(command: Sequence[object]) -> Iterator[int]:
    """Starts a program on an 80x24 pty, and gives the master end."""
    master, slave = os.openpty()
    termios.tcsetwinsize(slave, (24, 80))
    environment = {**os.environ, "TERM": "xterm-256color"}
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
