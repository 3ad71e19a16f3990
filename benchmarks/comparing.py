"""How often `opal compare` finds a change between two packs that are equal, and two that aren't.

The game is one even fight, which takes milliseconds. Its equal rolls a die that decides nothing,
so the odds are the same but the games differ. Each run has seeds of its own.
"""

import tempfile
from itertools import count, islice
from pathlib import Path
from statistics import fmean

import opal
from benchmarks.measuring import report
from opal.sim.batch.runner import play_out
from opal.sim.stats import intervals
from opal.sim.stats.comparison import Comparison, compare_until_clear, plan_looks

GAMES = 70  # At most, in a run, which makes three looks.
BOUT = """OPAL WORLD DESCRIPTION 1
BEGIN GAME\nNAME bout\nFLOORS 1\nNPCS 0\nOBJECTS 0\nEND
BEGIN PLAYER\nNAME boxer\nHP 5\nDAM 1d4\nEND
BEGIN NPC\nNAME champion\nSYMB c\nABIL BOSS\nHP 5\nSPEED 10\n{}\nEND
BEGIN REGION\nNAME ring\nLAYOUT GALLERIES\nSIZE 4 3\nEND
"""


def bout(champion: str) -> opal.Content:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "world_desc").write_text(BOUT.format(champion))
        return opal.load_content(pack=folder)


def compare(packs: tuple[opal.Content, opal.Content], run: int) -> Comparison:
    seeds = (f"{run} {number}" for number in count())

    def play_more(games: int) -> list[list]:
        fresh = [*islice(seeds, games)]
        return [[play_out(pack, opal.Bot, None, None, None, s) for s in fresh] for pack in packs]

    return compare_until_clear(play_more, plan_looks(GAMES))


def share(verdicts: list[bool]) -> str:
    low, high = intervals.of_rate(sum(verdicts), len(verdicts))
    return f"{sum(verdicts)} of {len(verdicts)} ({low:.1%} to {high:.1%})"


def main() -> None:
    base = bout("DAM 1d5")
    equal, harder = bout("DAM 1d5\nON TURN 50%: SAY It feints."), bout("DAM 1d12")
    alarms, identical = [], []
    for comparison in (compare((base, equal), run) for run in range(400)):
        alarms.append(comparison.is_changed or bool(comparison.details()))
        identical.append(comparison.identical / comparison.games)
    measured = f"{share(alarms)}, with {fmean(identical):.0%} of their games the same"
    report("any change found between equal packs", measured, "at most 5%", fmean(alarms) <= 0.05)

    runs = [compare((base, harder), run) for run in range(400, 440)]
    change, games = fmean(each.change for each in runs), fmean(each.games for each in runs)
    measured = f"{share([each.is_changed for each in runs])}, after {games:.0f} games on average"
    report(f"a change of {100 * change:.0f} points found", measured)
