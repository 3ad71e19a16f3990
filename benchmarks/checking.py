"""How the time and memory of checking a file, or a pack, grow with its size.

The larger pack is the mine with nine renamed copies of each entry that a game may have more of.
A process checks it and starts a game, and the least of three such is taken.
"""

import os
import re
import subprocess
import sys
import tracemalloc
from functools import partial
from pathlib import Path

from benchmarks.measuring import ROOT, best_time, report
from opal.api import read_content
from opal.content.decoding import MAX_BYTES
from opal.content.document import read_document
from opal.content.pack import Source

ENTRY = re.compile(r"^BEGIN .*?^END\n", re.MULTILINE | re.DOTALL)
NAME = re.compile(r"^NAME .*", re.MULTILINE)
ONLY_ONE = re.compile(r"^(BEGIN (GAME|PLAYER|REGION)|ALWAYS|ABIL .*(BOSS|LAIR))", re.MULTILINE)
CHECK_AND_START = """
import resource, sys, time, opal, opal.cli
assert opal.cli.main(["check", sys.argv[1]]) == 0
opal.Game(opal.load_content(pack=sys.argv[1]), 1)
print(time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def entry(number: int) -> str:
    """Fifty have a mistake, which is under the limit, and no two have the same dice."""
    ability = "SMART" if number >= 50 else f"SMRT{number}"
    return (
        f"BEGIN NPC\nNAME beast {number}\nSYMB b\nHP {number}+2d6\nDAM {number}+1d4\nSPEED 10\n"
        f"ABIL BOSS {ability}\nDESC\nOne line of description.\nAnd another.\n.\nEND\n\n"
    )


def multiplied(folder: Path, copies: int) -> Path:
    """Writes the mine into a folder, with so many of each entry."""
    folder.mkdir()
    for path in (ROOT / "data").glob("*_desc"):
        text = path.read_text("utf-8")
        entries = [each for each in ENTRY.findall(text) if not ONLY_ONE.search(each)]
        for copy in range(2, copies + 1):
            text += "".join(NAME.sub(rf"\g<0> mark {copy}", each, count=1) for each in entries)
        (folder / path.name).write_text(text, "utf-8")
    return folder


def cost_of(pack: Path) -> list[float]:
    """Returns the CPU seconds and the peak megabytes of a check and a new game, and the bytes."""
    command = [sys.executable, "-c", CHECK_AND_START, pack]
    runs = [subprocess.check_output(command).splitlines()[-1].split() for _ in range(3)]
    least = (min(map(float, figures)) for figures in zip(*runs, strict=True))
    return [*least, sum(path.stat().st_size for path in pack.iterdir())]


def report_packs(home: Path) -> None:
    small, large = (cost_of(multiplied(home / f"mine-{n}", n)) for n in (1, 10))
    time, memory, size = (big / little for little, big in zip(small, large, strict=True))
    for what, cost in (("the mine", small), (f"{size:.1f} times its size", large)):
        report(what, "{:.1f} s, {:.0f} MB at the peak".format(*cost))
    measured = f"{time:.1f} times the time, {memory:.1f} times the memory"
    report("the larger pack", measured, "at most 12", max(time, memory) <= 12)


def main() -> None:
    report_packs(Path(os.environ["OPAL_HOME"]))
    path = Path(os.environ["OPAL_HOME"], "npc_desc")
    source, costs = Source(npc_desc=str(path)), []
    for count in (500, 5000):
        path.write_text("OPAL NPC DESCRIPTION 1\n" + "".join(map(entry, range(count))))
        seconds = best_time(partial(read_content, source), 5)
        tracemalloc.start()
        assert len(read_content(source).own[0].problems) == 50
        costs.append((seconds, tracemalloc.get_traced_memory()[1] / 2**20))
        tracemalloc.stop()
        report(f"{count} entries", "{:.2f} s, {:.1f} MB at the peak".format(*costs[-1]))
    time, memory = (large / small for small, large in zip(*costs, strict=True))
    measured = f"{time:.1f} times the time, {memory:.1f} times the memory"
    report("ten times the entries", measured, "linear, so under 13", max(time, memory) < 13)
    with path.open("ab") as file:
        file.truncate(200 * MAX_BYTES)
    refusal = 1000 * best_time(partial(read_document, path), 3)
    report("a file of 1 GB", f"refused in {refusal:.1f} ms", "at once", refusal < 100)
