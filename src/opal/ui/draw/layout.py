"""The layout of the screen: where the messages, map, status bar and lists go, at any size."""

from functools import lru_cache
from typing import NamedTuple

from opal.core.geometry import grid
from opal.terminal.frame import Size
from opal.terminal.layout import FULL_SIZE

STATUS_ROWS = 2
_MIN_SIDEBAR, _USUAL_SIDEBAR, _MAX_SIDEBAR = 20, 26, 48  # In columns, with the gap.
_GAP = 2
_MAX_PANEL_WIDTH = 104
_MIN_MESSAGE_ROWS = 7  # That spare rows go to, before any go to the lists.
_MIN_LIST_ROWS = 6


class Rect(NamedTuple):
    """A part of the screen."""

    x: int
    y: int
    width: int
    height: int

    @property
    def bottom(self) -> int:
        """The row after the last."""
        return self.y + self.height

    def has(self, x: int, y: int) -> bool:
        """Says whether a column and a row are within it."""
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


class Layout(NamedTuple):
    """The parts of a screen. Messages fill the rows above the map, and the status follows it."""

    size: Size
    map: Rect
    middle: Rect  # All that lies between the sidebars, where panels go.
    left: Rect | None
    right: Rect | None
    below: Rect | None


@lru_cache(maxsize=8)
def lay_out(size: Size, slots: int) -> Layout:
    """Divides a terminal, for a game whose pack has so many places.

    Spare columns go to a right sidebar, a left one, and then wider panels. Spare rows go to the
    messages, and then to lists under the status bar.
    """
    spare = size.width - grid.WIDTH
    sidebars = 2 if spare >= 2 * (_MIN_SIDEBAR + _GAP) else 1 if spare >= _MIN_SIDEBAR else 0
    map_width = min(size.width, grid.WIDTH)
    width = max(map_width, min(_MAX_PANEL_WIDTH, size.width - sidebars * _USUAL_SIDEBAR))
    side = min(_MAX_SIDEBAR, (size.width - width) // sidebars) if sidebars else 0
    margin = (size.width - width - sidebars * side) // 2
    middle = Rect(margin + side if sidebars == 2 else margin, 0, width, size.height)

    spare = max(0, size.height - FULL_SIZE.height)
    list_rows = spare - max(_MIN_MESSAGE_ROWS - 1, spare * 2 // 5)
    if list_rows < (slots + 2 if sidebars else _MIN_LIST_ROWS):  # With sidebars, only the pack's.
        list_rows = 0
    x, y = middle.x + (width - map_width) // 2, 1 + spare - list_rows
    map_area = Rect(x, y, map_width, min(grid.HEIGHT, size.height - 1 - STATUS_ROWS))

    left = Rect(margin + 1, 0, side - _GAP - 1, size.height)
    right = Rect(middle.x + width + _GAP, 0, side - _GAP, size.height)
    below = Rect(x, map_area.bottom + STATUS_ROWS + 1, map_width, list_rows - 1)
    return Layout(
        size,
        map_area,
        middle,
        left if sidebars == 2 else None,
        right if sidebars else None,
        below if list_rows else None,
    )
