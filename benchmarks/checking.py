"""How the time and memory of checking a file grow with its size."""

import os
import tracemalloc
from functools import partial
from pathlib import Path

from benchmarks.measuring import best_time, report
from opal.content.decoding import MAX_BYTES
from opal.content.document import read_document


def entry(number: int) -> str:
    """One in ten has a mistake, and no two have the same dice."""
    ability = "SMART" if number % 10 else f"SMRT{number}"
    return (
        f"BEGIN NPC\nNAME beast {number}\nSYMB b\nHP {number}+2d6\nDAM {number}+1d4\nSPEED 10\n"
        f"ABIL BOSS {ability}\nDESC\nOne line of description.\nAnd another.\n.\nEND\n\n"
    )


def main() -> None:
    path = Path(os.environ["OPAL_HOME"], "npc_desc")
    costs = []
    for count in (500, 5000):
        path.write_text("OPAL NPC DESCRIPTION 1\n" + "".join(map(entry, range(count))))
        seconds = best_time(partial(read_document, path), 5)
        tracemalloc.start()
        assert len(read_document(path).problems) == count // 10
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
