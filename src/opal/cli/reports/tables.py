"""Tables and progress bars, drawn by rich."""

import contextlib
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence

from rich import box
from rich.console import Console, JustifyMethod
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from opal.cli.streams import writes_unicode
from opal.core.text import printable

_PIPE_COLUMNS = 10_000  # A pipe or a file has no right edge to fold at.
_NO_BREAK_SPACE = "\xa0"
# rich wraps at a no-break space, so it is shown this instead, which no printable text can hold.
_GLUE = "\udca0"


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a table in which no cell is read as markup, or wrapped at a no-break space.

    A header that starts with `>` is for a column of numbers.
    """
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header in headers:
        justify: JustifyMethod = "right" if header.startswith(">") else "left"
        table.add_column(header.lstrip(">"), justify=justify, overflow="fold")
    for row in rows:
        cells = (printable(str(cell)).replace(_NO_BREAK_SPACE, _GLUE) for cell in row)
        table.add_row(*map(Text, cells))
    text = _render(table).replace(_GLUE, _NO_BREAK_SPACE if writes_unicode() else " ")
    print(*(line.rstrip() for line in text.splitlines()), sep="\n")


def _render(table: Table) -> str:
    sys.stdout.flush()  # Or rich would, and it ends the program if the reader has left.
    console = Console(
        width=None if sys.stdout.isatty() else _PIPE_COLUMNS,
        # Captured styles are escape sequences, which a legacy Windows console shows as they are.
        color_system=None if Console().legacy_windows else "auto",
        highlight=False,
    )
    with console.capture() as captured:
        console.print(table)
    return captured.get()


@contextlib.contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[], None]]:
    """Gives a function that advances a bar, which shows only on a terminal.

    Work beyond the total starts the bar again.
    """
    if not sys.stderr.isatty():
        yield lambda: None
        return
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, auto_refresh=False) as bars:
        task = bars.add_task(label, total=total)
        refresh_every = max(1, total // 500)

        def advance() -> None:
            if bars.finished:
                bars.reset(task, description=f"{label} more")
            bars.advance(task)
            if bars.tasks[0].completed % refresh_every == 0:
                bars.refresh()

        yield advance
