"""The balance of the mine: 1,000 games at each skill, a quarter as each trade.

The seeds count on from FIRST_SEED, and no tuning may use them. The games are the same on any
machine. A boss's forms count as one killer. Vaults are compared between each win and the next,
since a short run has few to share, and as a share of the run that has fewer.
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import pairwise
from statistics import mean

import opal
from benchmarks.measuring import report
from opal.sim.runs import Record, play_out

FIRST_SEED, GAMES = 100_000, 1000
mine = cache(opal.load_content)


def trade_of(seed: int) -> str:
    players = mine().setting.players
    return players[seed % len(players)].name


def play(skill: str, seed: int) -> Record:
    return play_out(mine(), opal.Bot(skill), None, None, trade_of(seed), seed)


def games_at(skill: str) -> tuple[list[Record], opal.Report]:
    seeds, totals = range(FIRST_SEED, FIRST_SEED + GAMES), opal.Report(mine())
    with ProcessPoolExecutor() as executor:
        records = [*executor.map(play, [skill] * GAMES, seeds)]
    for record in records:
        totals.add(record)
    return records, totals


def share(what: str, part: int, whole: int, least: float = 0, most: float = 1) -> None:
    measured = f"{part / whole:.1%} ({part:,} of {whole:,})"
    report(what, measured, f"{least:.0%} to {most:.0%}", least <= part / whole <= most)


def report_wins(records: list[Record], totals: opal.Report) -> None:
    share("wins, careful", totals.wins, GAMES, 0.3, 0.5)
    rates = {
        player.name: mean(r.won for r in records if trade_of(int(r.seed)) == player.name)
        for player in mine().setting.players
    }
    gap = max(rates.values()) - min(rates.values())
    measured = ", ".join(f"{name} {rate:.1%}" for name, rate in rates.items())
    report("wins of each trade", measured, "within 15 points", gap <= 0.15)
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
    bosses = {npc.name for npc in mine().npcs if npc.boss}
    killers = Counter("the boss" if name in bosses else name for name in totals.killers.elements())
    for killer, count in killers.most_common(2):
        share(f"deaths by {killer}", count, deaths, most=0.2)


def main() -> None:
    records, careful = games_at("careful")
    report_wins(records, careful)
    report_deaths(careful)
    built = {name for record in records for name in record.vaults}
    absent = careful.never_appeared + [v.name for v in mine().setting.vaults if v.name not in built]
    report("NPCs, objects and vaults that never appear", str(absent), "none", not absent)
    report("stalled, careful", str(careful.stalled_seeds), "none", not careful.stalled)
    for skill, most in (("plain", careful.win_rate / 2), ("reckless", 0.02)):
        totals = games_at(skill)[1]
        share(f"wins, {skill}", totals.wins, GAMES, most=most)
        report(f"stalled, {skill}", str(totals.stalled_seeds), "none", not totals.stalled)


if __name__ == "__main__":
    main()
