"""How the time and memory of checking a file, or a pack, grow with its size.

The larger pack is the mine with nine renamed copies of each entry that a game may have more of.
A process checks it and starts a game. A shared machine's speed drifts, so the two packs take turns,
and the ratio is the median of the pairs. So it is for the two files, neither of which finds its
values parsed already.
"""

import os
import re
import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.measuring import ROOT, best_time, report, times
from opal.api import read_content
from opal.content.load.documents import read_document
from opal.content.model.pack import Source
from opal.content.parse.encoding import MAX_BYTES
from opal.content.parse.readers import values

PAIRS = 3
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
    """Returns the CPU seconds and the peak megabytes of a check and a new game."""
    output = subprocess.check_output([sys.executable, "-c", CHECK_AND_START, pack])
    return [*map(float, output.splitlines()[-1].split())]


def cost_of_reading(path: Path) -> list[float]:
    """Returns the seconds and the peak megabytes of reading a file of NPCs."""
    read = partial(read_content, Source(npc_desc=str(path)))
    values._evaluate.cache_clear()
    seconds = best_time(read, 1)
    values._evaluate.cache_clear()
    tracemalloc.start()
    assert len(read().top_documents[0].problems) == 50
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    return [seconds, peak]


def compare(cost: Callable[[Path], list[float]], paths: dict[str, Path], most: int) -> None:
    """Reports the costs of a smaller and a larger path, and how many times as great those are."""
    pairs = [[*map(cost, paths.values())] for _ in range(PAIRS)]
    for what, costs in zip(paths, zip(*pairs, strict=True), strict=True):
        report(what, "{:.2f} s, {:.0f} MB".format(*map(median, zip(*costs, strict=True))))
    for index, what in enumerate(("time", "memory")):
        ratios = [large[index] / small[index] for small, large in pairs]
        report(what, times(ratios), f"at most {most}", median(ratios) <= most)


def main() -> None:
    home = Path(os.environ["OPAL_HOME"])
    packs = [multiplied(home / f"mine-{copies}", copies) for copies in (1, 10)]
    small, large = (sum(path.stat().st_size for path in pack.iterdir()) for pack in packs)
    compare(cost_of, {"the mine": packs[0], f"{large / small:.1f} times its size": packs[1]}, 12)

    files = {}
    for count in (500, 5000):
        path = files[f"{count} entries"] = home / f"{count}-npc_desc"
        path.write_text("OPAL NPC DESCRIPTION 1\n" + "".join(map(entry, range(count))))
    cost_of_reading(files["500 entries"])  # It builds the parser, and reads the pack beneath.
    compare(cost_of_reading, files, 13)
    with path.open("ab") as file:
        file.truncate(200 * MAX_BYTES)
    refusal = 1000 * best_time(partial(read_document, path), 3)
    report("a file of 1 GB", f"refused in {refusal:.1f} ms", "at once", refusal < 100)
