"""How the time and memory of checking a file grow with its size."""

import os
import tracemalloc
from functools import partial
from pathlib import Path

from benchmarks.measuring import best_time, report
from opal.api import read_content
from opal.content.decoding import MAX_BYTES
from opal.content.document import read_document
from opal.content.pack import Source


def entry(number: int) -> str:
    """Fifty have a mistake, which is under the limit, and no two have the same dice."""
    ability = "SMART" if number >= 50 else f"SMRT{number}"
    return (
        f"BEGIN NPC\nNAME beast {number}\nSYMB b\nHP {number}+2d6\nDAM {number}+1d4\nSPEED 10\n"
        f"ABIL BOSS {ability}\nDESC\nOne line of description.\nAnd another.\n.\nEND\n\n"
    )


def main() -> None:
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
