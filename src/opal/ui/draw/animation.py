"""The animation of shots and blasts."""

from collections.abc import Sequence
from typing import NamedTuple

from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.engine.events import Event, Flew
from opal.engine.knowledge.view import View
from opal.terminal.frame import Glyph, Style

FRAME_DELAY = 0.02
_BURST_FRAMES = 4
_MAX_FRAMES = 25  # So that a crowd of archers can't hold up the game.


class AnimationFrame(NamedTuple):
    """A glyph to draw in some cells, over the map of a view."""

    view: View
    cells: Sequence[Cell]
    glyph: Glyph


def animate(events: Sequence[Event], before: View, after: View) -> list[AnimationFrame]:
    """Returns the frames that show whatever flew during a command."""
    # A shot flies at things as they stood, unless the player has moved since.
    view = before if before.cell == after.cell else after
    frames: list[AnimationFrame] = []
    for event in events:
        if isinstance(event, Flew) and len(frames) < _MAX_FRAMES:
            color = view.content.effect[event.effect].colors[0] if event.effect else None
            seen = [cell for cell in event.cells if grid.has(view.in_sight, cell)]
            stages = [seen] * _BURST_FRAMES if event.burst else [[cell] for cell in seen]
            glyph = "*", Style(color, bold=True)
            frames += [AnimationFrame(view, cells, glyph) for cells in stages]
    return frames
