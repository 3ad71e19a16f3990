"""The report of `opal sim`: as text, as JSON, and as a picture."""

import importlib.util
import io
import warnings
from pathlib import Path
from typing import Any

from opal.cli.options import install_command
from opal.cli.output import bar, print_table
from opal.core.errors import OpalError, cause
from opal.core.text import clip, counted, printable, wrap
from opal.sim.report import Lift, Report
from opal.storage import files

_TOP = 8
_PICTURE_FORMATS = (".png", ".svg", ".pdf")


def _killers(report: Report) -> list[tuple[str, int]]:
    return sorted(report.killers.items(), key=lambda pair: (-pair[1], pair[0]))


def _deaths(report: Report) -> dict[int, int]:
    """Every floor down to the last that claimed a life."""
    last = max(report.deaths_by_floor, default=0)
    return {floor: report.deaths_by_floor[floor] for floor in range(1, last + 1)}


def _helpers(report: Report) -> list[Lift]:
    return [lift for lift in report.lifts() if lift.win_rate > lift.usual_rate][:_TOP]


def _headline(report: Report) -> str:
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
        "win_interval": report.win_interval,
        "winning_turns": {
            "least": report.shortest_win,
            "mean": report.winning_turns / report.wins if report.wins else None,
            "greatest": report.longest_win,
        },
        "stalled_seeds": report.stalled_seeds,
        "never_appeared": report.never_appeared,
    }


def print_report(report: Report) -> None:
    print(
        f"{counted(report.games, 'game')}: {counted(report.wins, 'win')}, "
        f"{counted(report.deaths, 'death')}, {report.stalled} stalled"
    )
    print(_headline(report))
    if report.wins:
        mean = report.winning_turns // report.wins
        print(
            f"A win takes {mean} turns on average ({report.shortest_win} to {report.longest_win})"
        )
    if report.stalled:
        print(
            f"To see a stall: opal sim --watch -z {report.stalled_seeds[0]}, with the same options"
        )
    if report.deaths:
        for title, rows in (
            ("floor", [*_deaths(report).items()]),
            ("killer", _killers(report)[:_TOP]),
        ):
            most = max(count for _, count in rows)
            print()
            print_table(
                [title, ">deaths", ">share", ""],
                ([name, n, f"{n / report.deaths:.0%}", bar(n / most, 30)] for name, n in rows),
            )
    if helpers := _helpers(report):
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


def check_plot(path: Path) -> None:
    """Finds out before the games are played that the picture can't be made."""
    if not importlib.util.find_spec("matplotlib"):
        raise OpalError(f"--plot needs matplotlib; {install_command('plot')}")
    if path.suffix.lower() not in _PICTURE_FORMATS:
        raise OpalError(f"can't draw {path}; end its name with {', '.join(_PICTURE_FORMATS)}")
    try:
        files.discard(files.stage(path, b""))
    except OSError as error:
        raise OpalError(f"can't write {path}: {cause(error)}") from error


def plot(report: Report, path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(13, 4.5), layout="constrained")
    figure.suptitle(f"{_headline(report)}, over {counted(report.games, 'game')}")
    floors, killers, helpers = figure.subplots(1, 3)
    deaths = _deaths(report)
    floors.bar([*deaths], [*deaths.values()], color="#b5452f")
    floors.set(title="Deaths by floor", xlabel="floor", ylabel="deaths")
    for axis in (floors.xaxis, floors.yaxis, killers.xaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    killers.set(title="Worst killers", xlabel="deaths")
    helpers.set(
        title="Objects that go with winning", xlabel="win rate above others at that depth, points"
    )
    gains = [(lift.name, 100 * (lift.win_rate - lift.usual_rate)) for lift in _helpers(report)]
    for axes, rows, color in (
        (killers, _killers(report)[:_TOP], "#b5452f"),
        (helpers, gains, "#2f7fb5"),
    ):
        axes.barh(range(len(rows)), [value for _, value in rows], color=color)
        axes.set_yticks(range(len(rows)), [clip(name, 28) for name, _ in rows], parse_math=False)
        axes.invert_yaxis()
    picture = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # A name may need letters that the font lacks.
        figure.savefig(picture, format=path.suffix[1:].lower())
    files.write_atomically(path, picture.getvalue())
