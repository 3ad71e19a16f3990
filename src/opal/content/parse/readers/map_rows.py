"""The rows of a vault's MAP, and their places in the file."""

import textwrap
from collections.abc import Iterator, Sequence

from opal.content.model.vault_map import size_error
from opal.content.parse.lark_parser import BadValueError
from opal.content.problems import ProblemLog, Span
from opal.core.text import compose_accents


def read_rows(drawing: Span) -> tuple[str, ...]:
    """Reads the rows of a map, whose span has the place of the keyword MAP above them.

    Blank margins are left out, so an entry may be indented.
    """
    keyword = drawing._replace(text="MAP")
    try:
        rows = tuple(compose_accents(textwrap.dedent(drawing.text).strip("\n")).split("\n"))
    except ValueError as error:
        raise BadValueError(keyword, str(error)) from error
    if message := size_error(rows):
        raise BadValueError(keyword, message)
    return rows


def tabs_in_rows(keyword: Span, height: int, report: ProblemLog) -> Iterator[Span]:
    """Yields the first tab in each row below the keyword MAP, apart from those that indent it."""
    for line in range(keyword.line + 1, keyword.line + 1 + height):
        if (at := report.tabbed.get(line, "").rstrip().find("\t", keyword.column - 1)) >= 0:
            yield Span(line, at + 1, " ")


def span_of_symbol(keyword: Span, x: int, y: int, rows: Sequence[str], report: ProblemLog) -> Span:
    """Returns the place in its file of one symbol in the rows below the keyword MAP."""
    top = next(n for n in range(keyword.line, len(report.lines)) if report.lines[n].strip())
    line = report.lines[top + y]
    margin = len(line) - len(line.lstrip()) - (len(rows[y]) - len(rows[y].lstrip()))
    return Span(top + y + 1, margin + x + 1, rows[y][x])
