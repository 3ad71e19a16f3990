"""The report of `opal sim` as a picture."""

import contextlib
import io
import os
import re
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from opal.cli.optional_libraries import install_advice, require_extra
from opal.cli.reports.sim_report import best_objects, headline, worst_killers, worst_sources
from opal.core.english import count_noun
from opal.core.errors import OpalError
from opal.core.text import clip, printable
from opal.sim.stats.report import Arrivals, Report
from opal.storage import files

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PICTURE_FORMATS = (".png", ".svg", ".pdf")
_SETTINGS_ADVICE = "check your matplotlibrc"
_RED, _BLUE = "#b5452f", "#2f7fb5"
_CURVES = (
    ("mean_max_hp", "mean maximum", "gray", ":"),
    ("mean_hp", "mean", _BLUE, "o-"),
    ("low_hp", "worst tenth", _RED, "o-"),
)
_NOT_IN_XML = re.compile("[\ufffe\uffff]")  # XML bars others too, but none that is printable.


class _Charts(NamedTuple):
    title: str
    deaths: dict[int, int]
    killers: list[tuple[str, int]]
    gains: list[tuple[str, float]]
    arrivals: dict[int, Arrivals]
    sources: list[tuple[str, float]]


_SAMPLE = _Charts("", {1: 1}, [("a", 1)], [("b", 1.0)], {1: Arrivals(1, 1, 1, 1)}, [("c", 1.0)])


def check(path: Path) -> None:
    """Draws a sample, so that any OpalError is raised before the games are played."""
    require_extra("--plot", "matplotlib", "plot")
    if path.suffix.lower() not in _PICTURE_FORMATS:
        raise OpalError(f"can't draw {path}; end its name with {', '.join(_PICTURE_FORMATS)}")
    with files.file_errors(path, "write"):
        files.check_writable(path)
    _load_matplotlib()
    _render(_SAMPLE, path)


def draw(report: Report, path: Path) -> None:
    """Writes the picture of a report to a path that `check` has passed."""
    deepest = max(report.deaths_by_floor, default=0)
    charts = _Charts(
        f"{headline(report)}, over {count_noun(report.games, 'game')}",
        {floor: report.deaths_by_floor[floor] for floor in range(1, deepest + 1)},
        worst_killers(report),
        [(lift.name, 100 * (lift.win_rate - lift.usual_rate)) for lift in best_objects(report)],
        report.hp_on_arrival,
        [(name, hp / report.games) for name, hp in worst_sources(report)],
    )
    picture = _render(charts, path)
    with files.file_errors(path, "write"):
        files.write_atomically(files.target_of(path), picture)


def _load_matplotlib() -> None:
    # A file needs no backend, but matplotlib won't load if this names one that it doesn't know.
    os.environ.pop("MPLBACKEND", None)
    try:
        # numpy prints a traceback of its own for a library that was built for another numpy.
        with contextlib.redirect_stderr(io.StringIO()):
            import matplotlib.figure  # noqa: F401
    except Exception as error:  # It reads the user's settings as it loads.
        advice = install_advice("plot") if isinstance(error, ImportError) else _SETTINGS_ADVICE
        raise OpalError(f"--plot can't load matplotlib ({_first_line(error)}); {advice}") from error


def _render(charts: _Charts, path: Path) -> bytes:
    """Draws the charts in the format that the path's suffix names."""
    import matplotlib

    picture = io.BytesIO()
    try:
        with (
            matplotlib.rc_context({"text.usetex": False}),  # LaTeX would read names as markup.
            warnings.catch_warnings(action="ignore"),  # A name may need letters that a font lacks.
        ):
            _figure(charts).savefig(picture, format=path.suffix[1:].lower())
    except Exception as error:  # The user's settings can make it fail with any kind of error.
        message = f"matplotlib can't draw {path} ({_first_line(error)}); {_SETTINGS_ADVICE}"
        raise OpalError(message) from error
    return picture.getvalue()


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__


def _figure(charts: _Charts) -> "Figure":
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(13, 8), layout="constrained")
    figure.suptitle(charts.title)
    halves = figure.add_gridspec(2, 1)
    floors, health = figure.add_subfigure(halves[0]).subplots(1, 2)
    killers, sources, objects = figure.add_subfigure(halves[1]).subplots(1, 3)
    for attribute, label, color, style in _CURVES:
        heights = [getattr(each, attribute) for each in charts.arrivals.values()]
        health.plot([*charts.arrivals], heights, style, color=color, label=label)
    health.set(title="HP on arrival", xlabel="floor", ylabel="HP", ylim=(0, None))
    health.legend()
    sources.set(title="Damage by source", xlabel="HP a game")
    floors.bar([*charts.deaths], [*charts.deaths.values()], color=_RED)
    floors.set(title="Deaths by floor", xlabel="floor", ylabel="deaths")
    for axis in (floors.xaxis, floors.yaxis, health.xaxis, killers.xaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    killers.set(title="Worst killers", xlabel="deaths")
    gain = "win rate above others at that depth, points"
    objects.set(title="Objects that go with winning", xlabel=gain)
    for axes, rows, color in (
        (killers, charts.killers, _RED),
        (sources, charts.sources, _RED),
        (objects, charts.gains, _BLUE),
    ):
        axes.barh(range(len(rows)), [value for _, value in rows], color=color)
        axes.set_yticks(range(len(rows)), [_label(name) for name, _ in rows], parse_math=False)
        axes.invert_yaxis()
    return figure


def _label(name: str) -> str:
    return clip(_NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", printable(name)), 28)
