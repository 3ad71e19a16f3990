"""The report of `opal sim` as a picture."""

import io
import warnings
from pathlib import Path

from opal.cli.extras import require_extra
from opal.cli.sim_report import best_objects, deaths_by_floor, headline, worst_killers
from opal.core.errors import OpalError, cause
from opal.core.text import clip, counted
from opal.sim.report import Report
from opal.storage import files

_PICTURE_FORMATS = (".png", ".svg", ".pdf")
_RED, _BLUE = "#b5452f", "#2f7fb5"


def check(path: Path) -> None:
    """Finds out before the games are played that the picture can't be made."""
    require_extra("--plot", "matplotlib", "plot")
    if path.suffix.lower() not in _PICTURE_FORMATS:
        raise OpalError(f"can't draw {path}; end its name with {', '.join(_PICTURE_FORMATS)}")
    try:
        files.discard(files.stage(path, b""))
    except OSError as error:
        raise OpalError(f"can't write {path}: {cause(error)}") from error


def draw(report: Report, path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(13, 4.5), layout="constrained")
    figure.suptitle(f"{headline(report)}, over {counted(report.games, 'game')}")
    floors, killers, helpers = figure.subplots(1, 3)
    deaths = deaths_by_floor(report)
    floors.bar([*deaths], [*deaths.values()], color=_RED)
    floors.set(title="Deaths by floor", xlabel="floor", ylabel="deaths")
    for axis in (floors.xaxis, floors.yaxis, killers.xaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    killers.set(title="Worst killers", xlabel="deaths")
    helpers.set(
        title="Objects that go with winning", xlabel="win rate above others at that depth, points"
    )
    gains = [(lift.name, 100 * (lift.win_rate - lift.usual_rate)) for lift in best_objects(report)]
    for axes, rows, color in (
        (killers, worst_killers(report), _RED),
        (helpers, gains, _BLUE),
    ):
        axes.barh(range(len(rows)), [value for _, value in rows], color=color)
        axes.set_yticks(range(len(rows)), [clip(name, 28) for name, _ in rows], parse_math=False)
        axes.invert_yaxis()
    picture = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # A name may need letters that the font lacks.
        figure.savefig(picture, format=path.suffix[1:].lower())
    files.write_atomically(path, picture.getvalue())
