"""The screen as text, for a program to print."""

from opal.engine.knowledge.view import View, checked
from opal.terminal.layout import FULL
from opal.ui.draw.screen import Screen
from opal.ui.draw.status import status_rows


def render(view: View) -> str:
    """Returns the map and the two status rows as a player would see them, with no colour."""
    frame = Screen(FULL, view, checked(view).cell, [], "").finish(
        status_rows(view, None, FULL.width)
    )
    return str(frame).partition("\n")[2]  # The top row is for messages.
