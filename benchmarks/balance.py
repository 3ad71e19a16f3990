"""The balance of the bundled games: 1,000 games at each skill, shared among the pack's players.

The seeds count on from FIRST_SEED, and no tuning may use them. The games are the same on any
machine. A boss's forms count as one killer. Vaults are compared between each win and the next,
since a short run has few to share, and as a share of the run that has fewer.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import pairwise
from statistics import mean
from typing import NamedTuple

import opal
from benchmarks.measuring import report
from opal.sim.batch.runner import play_out
from opal.sim.stats.record import GameRecord

FIRST_SEED, GAMES = 100_000, 1000


@cache
def loaded(pack: str, mode: str | None = None) -> opal.Content:
    return opal.load_content(pack=pack).in_mode(mode)


def trade_of(pack: str, seed: int) -> str:
    players = loaded(pack).setting.players
    return players[seed % len(players)].name


class Watcher:
    """A bot that notes its knacks, and how fast its slots and its pack fill."""

    def __init__(self, skill: str) -> None:
        self._bot = opal.Bot(skill)
        self.knacks: set[str] = set()
        self.worn_on_reaching: dict[int, int] = {}  # By floor.
        self.pack_full_on: int | None = None  # The first such floor.

    def __call__(self, view: opal.View) -> opal.Command | None:
        self.worn_on_reaching.setdefault(view.depth, len(view.kit.equipment))
        if self.pack_full_on is None and all(view.kit.pack):
            self.pack_full_on = view.depth
        command = self._bot(view)
        if isinstance(command, opal.Choose):
            self.knacks.add(view.choices[command.index])
        return command


class Run(NamedTuple):
    """One game's record, with what its Watcher noted."""

    record: GameRecord
    knacks: set[str]
    worn_on_reaching: dict[int, int]
    pack_full_on: int | None


def play(pack: str, skill: str, seed: int, mode: str | None = None) -> Run:
    watcher = Watcher(skill)
    record = play_out(loaded(pack, mode), watcher, None, None, trade_of(pack, seed), seed)
    return Run(record, watcher.knacks, watcher.worn_on_reaching, watcher.pack_full_on)


def games_at(pack: str, skill: str) -> tuple[list[GameRecord], opal.Report]:
    seeds, totals = range(FIRST_SEED, FIRST_SEED + GAMES), opal.Report(loaded(pack))
    with ProcessPoolExecutor() as executor:
        records = [run.record for run in executor.map(partial(play, pack, skill), seeds)]
    for record in records:
        totals.add(record)
    report(f"stalled, {skill}", str(totals.stalled_seeds), "none", not totals.stalled)
    return records, totals


def share(what: str, part: int, whole: int, least: float = 0, most: float = 1) -> None:
    measured = f"{part / whole:.1%} ({part:,} of {whole:,})"
    report(what, measured, f"{least:.0%} to {most:.0%}", least <= part / whole <= most)


def report_trades(pack: str, records: list[GameRecord]) -> None:
    rates = {
        player.name: mean(r.won for r in records if trade_of(pack, int(r.seed)) == player.name)
        for player in loaded(pack).setting.players
    }
    gap = max(rates.values()) - min(rates.values())
    measured = ", ".join(f"{name} {rate:.1%}" for name, rate in rates.items())
    report("wins of each trade", measured, "within 15 points", gap <= 0.15)


def report_absent(pack: str, records: list[GameRecord], totals: opal.Report) -> None:
    built = {name for record in records for name in record.vaults}
    unbuilt = [each.name for each in loaded(pack).setting.vaults if each.name not in built]
    absent = totals.never_appeared + unbuilt
    report("NPCs, objects and vaults that never appear", str(absent), "none", not absent)


def report_wins(records: list[GameRecord], totals: opal.Report) -> None:
    ((weapon, wins),) = totals.winning_weapons.most_common(1)
    share(f"wins with the {weapon}", wins, totals.wins, most=0.3)
    least, most = totals.shortest_win, totals.longest_win
    measured = f"{totals.winning_turns / totals.wins:.0f} ({least} to {most})"
    report("turns in a win", measured, "2,000 to 6,000", 2000 <= least <= most <= 6000)
    runs = [record.vaults for record in records if record.won]
    shared = mean(len(a & b) / min(len(a), len(b)) for a, b in pairwise(runs))
    report("vaults that two wins share", f"{shared:.1%}", "under a third", shared < 1 / 3)


def report_deaths(totals: opal.Report) -> None:
    dealt, deaths = totals.damage_to_npcs, totals.deaths
    share("damage to NPCs from tiles", dealt["tiles"], dealt.total(), least=0.15)
    share("deaths by tiles", totals.deaths_by_tiles, deaths, 0.05, 0.25)
    report("deaths by floor", str(sorted(totals.deaths_by_floor.items())))
    ((floor, count),) = totals.deaths_by_floor.most_common(1)
    share(f"deaths on floor {floor}", count, deaths, most=0.3)
    share("games that end on floor 1", totals.deaths_by_floor[1], GAMES, most=0.03)
    bosses = {npc.name for npc in loaded("mine").npcs if npc.boss}
    killers = Counter("the boss" if name in bosses else name for name in totals.killers.elements())
    for killer, count in killers.most_common(2):
        share(f"deaths by {killer}", count, deaths, most=0.2)


def report_mine() -> None:
    records, careful = games_at("mine", "careful")
    share("wins, careful", careful.wins, GAMES, 0.3, 0.5)
    report_trades("mine", records)
    report_wins(records, careful)
    report_deaths(careful)
    report_absent("mine", records, careful)
    for skill, most in (("plain", careful.win_rate / 2), ("reckless", 0.02)):
        share(f"wins, {skill}", games_at("mine", skill)[1].wins, GAMES, most=most)


def report_thaw() -> None:
    records, careful = games_at("thaw", "careful")
    share("wins, careful", careful.wins, GAMES, 0.25, 0.6)
    report_trades("thaw", records)
    report_absent("thaw", records, careful)
    report("turns in a win", f"{careful.shortest_win} to {careful.longest_win}")
    report("deaths by floor", str(sorted(careful.deaths_by_floor.items())))
    report("of those, going back", str(sorted(careful.deaths_returning.items())))
    report("deadliest killers", str(careful.killers.most_common(2)))
    for skill in ("plain", "reckless"):
        share(f"wins, {skill}", games_at("thaw", skill)[1].wins, GAMES, most=careful.win_rate)


def report_yendor() -> None:
    records, careful = games_at("yendor", "careful")
    share("wins, careful", careful.wins, GAMES, 0.01, 0.25)
    deep = sum(record.deepest >= 10 for record in records)
    share("games that reach floor 10, careful", deep, GAMES, least=0.5)
    report("deadliest killers", str(careful.killers.most_common(3)))
    reckless = sum(record.deepest >= 10 for record in games_at("yendor", "reckless")[0])
    share("games that reach floor 10, reckless", reckless, GAMES, most=deep / GAMES)


REPORTS = {"mine": report_mine, "thaw": report_thaw, "yendor": report_yendor}

if __name__ == "__main__":
    for name in sys.argv[1:] or REPORTS:
        print(name)
        REPORTS[name]()
