"""The balance of the bundled games: 1,000 games at each skill, and 200 in each other mode.

A boss's forms count as one killer. Vaults are compared between each win and the next, since a
short run has few to share, and as a share of the run that has fewer.
"""

import sys
from collections import Counter
from itertools import pairwise
from statistics import mean, median

import opal
from benchmarks.bot_runs import Run, loaded, runs_of, trade_of
from benchmarks.measuring import report
from opal.sim.stats.record import GameRecord

GAMES, GAMES_IN_A_MODE = 1000, 200


def totals_of(pack: str, runs: list[Run], label: str) -> opal.Report:
    totals = opal.Report(loaded(pack))
    for run in runs:
        totals.add(run.record)
    report(f"stalled, {label}", str(totals.stalled_seeds), "none", not totals.stalled)
    return totals


def games_at(pack: str, skill: str) -> tuple[list[GameRecord], opal.Report]:
    runs = runs_of(pack, skill, None, GAMES)
    return [run.record for run in runs], totals_of(pack, runs, skill)


def wins_in(mode: str, skill: str) -> int:
    return totals_of("mine", runs_of("mine", skill, mode, GAMES_IN_A_MODE), f"{skill}, {mode}").wins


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
    share(f"wins with the weapon {weapon}", wins, totals.wins, most=0.3)
    least, most = totals.shortest_win, totals.longest_win
    measured = f"{totals.winning_turns / totals.wins:.0f} ({least} to {most})"
    report("turns in a win", measured, "2,000 to 5,000", 2000 <= least <= most <= 5000)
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


def report_pace(runs: list[Run]) -> None:
    turns = median(each.turn for run in runs for each in run.record.arrivals if each.depth == 2)
    report("turns on floor 1, median", f"{turns:g}", "at most 150", turns <= 150)
    early, late = (
        median(run.worn_on_reaching[depth] for run in runs if depth in run.worn_on_reaching)
        for depth in (4, 8)
    )
    report("slots worn on reaching floor 4, median", f"{early:g}", "at most 6", early <= 6)
    report("and on reaching floor 8", f"{late:g}", "at least 8", late >= 8)
    full = sum(run.pack_full_on in (1, 2, 3) for run in runs)
    share("games whose pack is full before floor 4", full, len(runs), most=0.2)


def report_knacks(runs: list[Run]) -> None:
    taken = Counter(dict.fromkeys(loaded("mine").pools["knacks"], 0))
    taken.update(name for run in runs for name in run.knacks)
    rarest, games = taken.most_common()[-1]
    report(f"games with the rarest of {len(taken)} knacks, {rarest}", str(games), "some", games > 0)
    wins = [run for run in runs if run.record.won]
    for name, count in Counter(name for run in wins for name in run.knacks).most_common(3):
        share(f"wins with the knack {name}", count, len(wins), most=0.4)


def report_modes(usual_rate: float) -> None:
    _, easy, *harder = (mode.name for mode in loaded("mine").modes)
    for skill, least in (("careful", 0.75), ("plain", 0.2)):
        share(f"wins, {skill}, {easy}", wins_in(easy, skill), GAMES_IN_A_MODE, least=least)
    most = usual_rate
    for mode in harder:
        wins = wins_in(mode, "careful")
        aim = (0.02, min(most, 0.1)) if mode == harder[-1] else (0, most)
        share(f"wins, careful, {mode}", wins, GAMES_IN_A_MODE, *aim)
        most = (wins - 1) / GAMES_IN_A_MODE


def report_mine() -> None:
    runs = runs_of("mine", "careful", None, GAMES)
    records, careful = [run.record for run in runs], totals_of("mine", runs, "careful")
    share("wins, careful", careful.wins, GAMES, 0.3, 0.5)
    report_trades("mine", records)
    report_pace(runs)
    report_knacks(runs)
    report_wins(records, careful)
    report_deaths(careful)
    report_absent("mine", records, careful)
    for skill, most in (("plain", careful.win_rate / 2), ("reckless", 0.02)):
        share(f"wins, {skill}", games_at("mine", skill)[1].wins, GAMES, most=most)
    report_modes(careful.win_rate)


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
