"""Tables and progress bars for the authoring commands. The game itself never loads rich."""

import contextlib
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence

from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from opal.cli.streams import writes_unicode
from opal.core.text import printable, wrap
from opal.terminal.frame import Line

PAGE_COLUMNS = 76  # Of a story or a verdict, as it is printed.

_UNBOUNDED = 10_000  # A pipe or a file has no right edge to fold at.
_NO_BREAK_SPACE = "\xa0"
# rich wraps at a no-break space, so it is shown this instead, which no printable text can hold.
_GLUE = "\udca0"


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a table in which no cell is read as markup, or wrapped at a no-break space.

    A header that starts with `>` is for a column of numbers.
    """
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header in headers:
        numbers = header.startswith(">")
        table.add_column(
            header.lstrip(">"), justify="right" if numbers else "left", overflow="fold"
        )
    for row in rows:
        cells = (printable(str(cell)).replace(_NO_BREAK_SPACE, _GLUE) for cell in row)
        table.add_row(*map(Text, cells))
    drawn = _drawn(table).replace(_GLUE, _NO_BREAK_SPACE if writes_unicode() else " ")
    print(*(line.rstrip() for line in drawn.splitlines()), sep="\n")


def print_prose(*paragraphs: str) -> None:
    """Prints some paragraphs, each wrapped for a terminal of the usual width."""
    for paragraph in paragraphs:
        print(*wrap(printable(paragraph), 79), sep="\n")


def print_lines(lines: Iterable[Line]) -> None:
    """Prints what was written for a screen, without its styles."""
    for line in lines:
        words = printable("".join(words for words, _ in line)).rstrip()
        print(words if writes_unicode() else words.replace("█", "#").replace("·", "."))


def _drawn(table: Table) -> str:
    sys.stdout.flush()  # Or rich would, and it ends the program if the reader has left.
    console = Console(
        width=None if sys.stdout.isatty() else _UNBOUNDED,
        # Captured styles are escape sequences, which a legacy Windows console shows as they are.
        color_system=None if Console().legacy_windows else "auto",
        highlight=False,
    )
    with console.capture() as captured:
        console.print(table)
    return captured.get()


def interval(low: float, high: float) -> str:
    """Words the interval of a rate."""
    return f"95% interval {low:.1%} to {high:.1%}"


def bar(share: float, columns: int) -> str:
    """Draws a share from 0 to 1 as a bar, which is empty only for 0."""
    block = "█" if writes_unicode() else "#"
    return block * max(share > 0, round(share * columns))


@contextlib.contextmanager
def progress(what: str, total: int) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each step. The bar shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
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
