"""The report of `opal sim`, as text and as JSON."""

from collections.abc import Callable
from typing import Any

from opal.cli.output import bar, print_table
from opal.core.text import counted, printable, wrap
from opal.engine.rules.damage import KINDS_OF_HARM, TILES
from opal.sim.report import Lift, Report

_TOP = 8


def _commonest_first(pair: tuple[str, int]) -> tuple[int, str]:
    return -pair[1], pair[0]


def _killers(report: Report) -> list[tuple[str, int]]:
    return sorted(report.killers.items(), key=_commonest_first)


def worst_killers(report: Report) -> list[tuple[str, int]]:
    return _killers(report)[:_TOP]


def deaths_by_floor(report: Report) -> dict[int, int]:
    """Every floor down to the last that claimed a life."""
    last = max(report.deaths_by_floor, default=0)
    return {floor: report.deaths_by_floor[floor] for floor in range(1, last + 1)}


def best_objects(report: Report) -> list[Lift]:
    return [lift for lift in report.lifts() if lift.win_rate > lift.usual_rate][:_TOP]


def headline(report: Report) -> str:
    low, high = report.win_interval
    return f"Win rate {report.win_rate:.1%} (95% interval {low:.1%} to {high:.1%})"


def plain(report: Report) -> dict[str, Any]:
    return {
        "games": report.games,
        "wins": report.wins,
        "deaths": report.deaths,
        "stalled": report.stalled,
        "turns": report.turns,
        "deaths_by_floor": dict(sorted(report.deaths_by_floor.items())),
        "killers": dict(_killers(report)),
        "win_rate": report.win_rate,
        "win_interval": report.win_interval,
        "winning_turns": {
            "least": report.shortest_win,
            "mean": report.winning_turns / report.wins if report.wins else None,
            "greatest": report.longest_win,
        },
        "damage_to_npcs": {kind: report.damage_to_npcs[kind] for kind in KINDS_OF_HARM},
        "deaths_by_tiles": report.deaths_by_tiles,
        "winning_weapons": dict(sorted(report.winning_weapons.items(), key=_commonest_first)),
        "stalled_seeds": report.stalled_seeds,
        "never_appeared": report.never_appeared,
    }


def print_report(report: Report, watch_command: Callable[[str], str]) -> None:
    """Prints the report as text. `watch_command` gives the command that shows a seed."""
    print(
        f"{counted(report.games, 'game')}: {counted(report.wins, 'win')}, "
        f"{counted(report.deaths, 'death')}, {report.stalled} stalled"
    )
    print(headline(report))
    if report.wins:
        mean = report.winning_turns // report.wins
        print(
            f"A win takes {mean} turns on average ({report.shortest_win} to {report.longest_win})"
        )
    if report.damage_to_npcs[TILES] or report.deaths_by_tiles:
        share = report.damage_to_npcs[TILES] / max(1, report.damage_to_npcs.total())
        deaths = counted(report.deaths_by_tiles, "death")
        print(f"Tiles dealt {share:.0%} of the damage to NPCs, and caused {deaths}")
    if report.stalled:
        print(printable(f"To see a stall: {watch_command(report.stalled_seeds[0])}"))
    if report.deaths:
        for title, rows in (
            ("floor", [*deaths_by_floor(report).items()]),
            ("killer", worst_killers(report)),
        ):
            most = max(count for _, count in rows)
            print()
            print_table(
                [title, ">deaths", ">share", ""],
                ([name, n, f"{n / report.deaths:.0%}", bar(n / most, 30)] for name, n in rows),
            )
    if helpers := best_objects(report):
        print()
        print_table(
            ["goes with winning", ">games", ">won", ">others at that depth"],
            ([h.name, h.games, f"{h.win_rate:.0%}", f"{h.usual_rate:.0%}"] for h in helpers),
        )
    missing = ", ".join(report.never_appeared)
    print()
    print(
        *wrap(printable(f"Never appeared: {missing}" if missing else "Every entry appeared."), 79),
        sep="\n",
    )
