"""The map and the status bar as plain text, for a program to print."""

from opal.engine.knowledge.view import View, require_view
from opal.terminal.frame import Row, row_of
from opal.terminal.layout import FULL_SIZE
from opal.ui.draw.map import map_rows
from opal.ui.draw.status_bar import status_rows


def render(view: View) -> str:
    """Returns the map and the two status rows as a player would see them, with no colour."""
    status = status_cells(view)
    return "\n".join(
        "".join(char for char, _ in row).rstrip() for row in (*map_rows(view), *status)
    )


def status_cells(view: View) -> list[Row]:
    """Draws the status rows of a full-size screen. Raises TypeError if given no view."""
    status = status_rows(require_view(view), None, FULL_SIZE.width)
    return [row_of(FULL_SIZE.width, *line) for line in status]
