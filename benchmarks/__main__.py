"""Runs the benchmarks named as arguments, or else all of them."""

import os
import platform
import subprocess
import sys
import tempfile

NAMES = (
    "latency",
    "startup",
    "throughput",
    "learning",
    "bot",
    "comparing",
    "inquest",
    "distances",
    "checking",
    "waiting",
    "editor",
    "scaling",
    "hunt",
)


def main(names: list[str]) -> None:
    if unknown := set(names) - set(NAMES):
        sys.exit(f"unknown benchmark {min(unknown)}; there are {', '.join(NAMES)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for name in names or NAMES:
        with tempfile.TemporaryDirectory() as home:
            print(f"\n{name}", flush=True)
            # A process of its own, or its memory would include what earlier ones imported.
            command = [sys.executable, "-c", f"from benchmarks.{name} import main; main()"]
            subprocess.run(command, env={**os.environ, "OPAL_HOME": home}, check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
