"""TODO"""

import textwrap
from collections.abc import Sequence

from opal.content.model.vault_map import size_error
from opal.content.problems import ProblemLog, Span
from opal.core.text import compose_accents


def read_rows(drawing: Span, report: ProblemLog) -> tuple[str, ...] | None:
    """Reads the lines below the keyword MAP, which stands where the span does.

    Blank margins are left out, so an entry may be indented.
    """
    keyword, errors = drawing._replace(text="MAP"), report.errors
    for number in range(keyword.line + 1, keyword.line + 2 + drawing.text.count("\n")):
        if (at := report.tabbed.get(number, "").rstrip().find("\t", keyword.column - 1)) >= 0:
            report.error(Span(number, at + 1, " "), "a tab has no set width in a MAP; use spaces")
    try:
        found = tuple(compose_accents(textwrap.dedent(drawing.text).strip("\n")).split("\n"))
    except ValueError as error:
        report.error(keyword, str(error))
        return None
    if report.errors == errors and (fault := size_error(found)):
        report.error(keyword, fault)
    return found if report.errors == errors else None


def span_of_symbol(keyword: Span, x: int, y: int, rows: Sequence[str], report: ProblemLog) -> Span:
    """Returns where in its file a symbol of the rows under a keyword stands."""
    top = next(n for n in range(keyword.line, len(report.lines)) if report.lines[n].strip())
    line = report.lines[top + y]
    margin = len(line) - len(line.lstrip()) - (len(rows[y]) - len(rows[y].lstrip()))
    return Span(top + y + 1, margin + x + 1, rows[y][x])
