"""Tables and progress bars for the authoring commands. The game itself never loads rich."""

import contextlib
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence

from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from opal.core.text import printable

_UNBOUNDED = 10_000  # A pipe or a file has no right edge to fold at.


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A header that starts with `>` is for a column of numbers. No cell is read as markup."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header in headers:
        numbers = header.startswith(">")
        table.add_column(
            header.lstrip(">"), justify="right" if numbers else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else _UNBOUNDED, highlight=False)
    with console.capture() as captured:
        console.print(table)
    print(*(line.rstrip() for line in captured.get().splitlines()), sep="\n")


def bar(share: float, columns: int = 40) -> str:
    block = "█" if sys.stdout.encoding.lower().startswith("utf") else "#"
    return block * max(share > 0, round(share * columns))


@contextlib.contextmanager
def progress(what: str, total: int) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each step. The bar shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # No refreshing thread: worker processes may be forked while the bar is up.
    with Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False
    ) as bars:
        task = bars.add_task(what, total=total)
        every = max(1, total // 500)

        def advance() -> None:
            bars.advance(task)
            if bars.tasks[0].completed % every == 0:
                bars.refresh()

        yield advance
