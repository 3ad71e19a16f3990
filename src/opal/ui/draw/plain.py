"""The screen as text, for a program to print."""

from opal.engine.knowledge.view import View, require_view
from opal.terminal.layout import FULL_SIZE
from opal.ui.draw.screen import Screen
from opal.ui.draw.status_bar import status_rows


def render(view: View) -> str:
    """Returns the map and the two status rows as a player would see them, with no colour."""
    frame = Screen(FULL_SIZE, view, require_view(view).cell, [], "").finish(
        status_rows(view, None, FULL_SIZE.width)
    )
    return str(frame).partition("\n")[2]  # The top row is for messages.
