"""The report of `opal sim`, as text and as JSON."""

import math
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

from opal.cli.reports.tables import print_table
from opal.cli.reports.text import describe_interval, print_prose
from opal.cli.streams import writes_unicode
from opal.core.english import count_noun
from opal.core.text import printable
from opal.engine.rules.damage import DAMAGE_KINDS, TILES
from opal.sim.stats import intervals
from opal.sim.stats.report import Report, Result, WinRateLift

_MAX_ROWS, _MAX_FLOOR_ROWS = 8, 30
_SEEDS_PER_KILLER = 3
_BAR_COLUMNS = 20


def _ranked(counts: Mapping[str, int]) -> list[tuple[str, int]]:
    """Puts the greatest first, and equals in order of name."""
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))


def worst_killers(report: Report) -> list[tuple[str, int]]:
    """Returns the few killers that ended the most games, each with how many."""
    return _ranked(report.killers)[:_MAX_ROWS]


def worst_sources(report: Report) -> list[tuple[str, int]]:
    """Returns the few sources of harm that took the most HP, each with how many."""
    return _ranked(report.damage_by_source)[:_MAX_ROWS]


def _losses(report: Report) -> list[Result]:
    return [result for result in report.results if result.outcome == "died"]


def best_objects(report: Report) -> list[WinRateLift]:
    """Returns the few objects that go most with winning."""
    return [lift for lift in report.lifts() if lift.win_rate > lift.usual_rate][:_MAX_ROWS]


def _worst_objects(report: Report) -> list[WinRateLift]:
    """Returns the objects that go with losing by more than chance would explain."""
    return [
        lift
        for lift in reversed(report.lifts())
        if intervals.of_rate(lift.win_rate * lift.games, lift.games)[1] < lift.usual_rate
    ][:_MAX_ROWS]


def headline(report: Report) -> str:
    """Describes the win rate and its interval."""
    return f"Win rate {report.win_rate:.1%} ({describe_interval(*report.win_interval)})"


def as_json(report: Report) -> dict[str, Any]:
    """Returns the report as the object that --json prints."""
    return {
        "games": report.games,
        "wins": report.wins,
        "deaths": report.deaths,
        "stalled": report.stalled,
        "turns": report.turns,
        "deaths_by_floor": dict(sorted(report.deaths_by_floor.items())),
        "killers": dict(_ranked(report.killers)),
        "win_rate": report.win_rate,
        "win_interval": report.win_interval,
        "winning_turns": {
            "least": report.shortest_win,
            "mean": report.winning_turns / report.wins if report.wins else None,
            "greatest": report.longest_win,
        },
        "damage_to_npcs": {kind: report.damage_to_npcs[kind] for kind in DAMAGE_KINDS},
        "deaths_by_tiles": report.deaths_by_tiles,
        "winning_weapons": dict(_ranked(report.winning_weapons)),
        "stalled_seeds": report.stalled_seeds,
        "cut_off_seeds": report.cut_off_seeds,
        "never_appeared": report.never_appeared,
        "deaths_returning": dict(sorted(report.deaths_returning.items())),
        "hp_on_arrival": {floor: asdict(each) for floor, each in report.hp_on_arrival.items()},
        "damage_by_source": dict(_ranked(report.damage_by_source)),
        "lost_seeds": [result.seed for result in _losses(report)],
    }


def print_report(report: Report, watch_command: Callable[[str], str]) -> None:
    """Prints the report as text. `watch_command` gives the command that shows a seed."""
    cut_off = report.cut_off_seeds
    stalls = [r.seed for r in report.results if r.outcome == "stalled" and r.seed not in cut_off]
    still_going = f", {len(cut_off)} still going when cut off" if cut_off else ""
    print(
        f"{count_noun(report.games, 'game')}: {count_noun(report.wins, 'win')}, "
        f"{count_noun(report.deaths, 'death')}, {len(stalls)} stalled{still_going}"
    )
    print(headline(report))
    if report.wins:
        mean = report.winning_turns // report.wins
        extremes = f"{report.shortest_win} to {report.longest_win}"
        print(f"A win takes {mean} turns on average ({extremes})")
    if report.damage_to_npcs[TILES] or report.deaths_by_tiles:
        share = report.damage_to_npcs[TILES] / max(1, report.damage_to_npcs.total())
        deaths = count_noun(report.deaths_by_tiles, "death")
        print(f"Tiles dealt {share:.0%} of the damage to NPCs, and caused {deaths}")
    if stalls:
        print(printable(f"To see a stall: {watch_command(stalls[0])}"))
    _print_floors(report)
    if report.deaths:
        _print_killers(report)
        print(printable(f"To watch a loss: {watch_command(_losses(report)[0].seed)}"))
    if report.damage_by_source:
        _print_sources(report)
    _print_objects("goes with winning", best_objects(report))
    _print_objects("goes with losing", _worst_objects(report))
    missing = ", ".join(report.never_appeared)
    print()
    print_prose(f"Never appeared: {missing}" if missing else "Every entry appeared.")


def _print_objects(heading: str, lifts: list[WinRateLift]) -> None:
    if lifts:
        rows = ([o.name, o.games, f"{o.win_rate:.0%}", f"{o.usual_rate:.0%}"] for o in lifts)
        print()
        print_table([heading, ">games", ">won", ">others at that depth"], rows)


def _bar(share: float) -> str:
    """Draws a share from 0 to 1 as a bar, which is empty only for 0."""
    block = "█" if writes_unicode() else "#"
    return block * max(1, round(share * _BAR_COLUMNS)) if share else ""


def _print_floors(report: Report) -> None:
    arrivals, returning = report.hp_on_arrival, report.deaths_returning
    floors = [*arrivals]
    size = math.ceil(len(floors) / _MAX_FLOOR_ROWS) or 1
    groups = [floors[start : start + size] for start in range(0, len(floors), size)]
    totals = [sum(report.deaths_by_floor[floor] for floor in group) for group in groups]
    rows = []
    for group, deaths in zip(groups, totals, strict=True):
        first = arrivals[group[0]]  # A row of several floors gives the arrivals at its first.
        label = f"{group[0]}-{group[-1]}" if group[1:] else group[0]
        hp = f"{first.mean_hp:.0f} of {first.mean_max_hp:.0f}"
        counts = [deaths, sum(returning[floor] for floor in group)] if returning else [deaths]
        share, bar = f"{deaths / (report.deaths or 1):.0%}", _bar(deaths / (max(totals) or 1))
        rows.append([label, first.games, hp, first.low_hp, *counts, share, bar])
    count_headers = [">deaths", ">going back"] if returning else [">deaths"]
    print()
    print_table(["floor", ">came", ">with HP", ">worst tenth", *count_headers, ">share", ""], rows)


def _print_killers(report: Report) -> None:
    killers, losses, rows = worst_killers(report), _losses(report), []
    for name, deaths in killers:
        seeds = " ".join([loss.seed for loss in losses if loss.killer == name][:_SEEDS_PER_KILLER])
        share = f"{deaths / report.deaths:.0%}"
        rows.append([name, deaths, share, _bar(deaths / killers[0][1]), seeds])
    print()
    print_table(["killer", ">deaths", ">share", "", "seeds"], rows)


def _print_sources(report: Report) -> None:
    sources, total = worst_sources(report), report.damage_by_source.total()
    rows = (
        [name, f"{hp / report.games:.1f}", f"{hp / total:.0%}", _bar(hp / sources[0][1])]
        for name, hp in sources
    )
    print()
    print_table(["damage from", ">HP a game", ">share", ""], rows)
