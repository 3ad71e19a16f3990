"""The wait for `opal check`: of a mod that adds one NPC to the mine, and of the mine itself.

The peer is the latest release, taken from git. A shared machine's speed drifts, so each check is
set against the peer's just after it. Both run on a terminal, so any progress bar is drawn.
"""

import compileall
import os
import time
from pathlib import Path
from statistics import median

import opal
from benchmarks.measuring import OPAL, RELEASE, on_pty, read_until, report, source_of, times
from opal.storage.files import home

PAIRS = 5
MOD = """OPAL WORLD DESCRIPTION 1

BEGIN GAME
NAME crabs
BASE mine
END

BEGIN NPC
NAME slag crab
SYMB c
HP 8+1d6
DAM 1d4
SPEED 8
DEPTH 2-6
END
"""


def check_time(environment: dict[str, str], pack: object) -> float:
    """Returns the seconds until a check gives its verdict."""
    start = time.perf_counter()
    with on_pty([*OPAL, "check", pack], environment) as master:
        read_until(master, b"no problems")
        return time.perf_counter() - start


def main() -> None:
    mod = home() / "crab_desc"
    mod.write_text(MOD)
    with source_of(RELEASE) as release:
        for source in (Path(opal.__file__).parent, release["PYTHONPATH"]):
            compileall.compile_dir(source, quiet=1)  # As pip would have.
        for what, pack, parts in (("a mod with one NPC", mod, 5), ("the mine", "mine", 3)):
            sides = dict(os.environ), release
            pairs = [[check_time(side, pack) for side in sides] for _ in range(PAIRS)]
            own, old = (median(each) for each in zip(*pairs, strict=True))
            ratios = [own / old for own, old in pairs]
            measured = f"{own:.2f} s, {times(ratios)} the release's {old:.2f}"
            report(what, measured, f"at most 1/{parts}", median(ratios) <= 1 / parts)
