"""Framed boxes of text, laid over the map."""

from collections.abc import Sequence

from opal.core import text
from opal.terminal.frame import BOLD, DIM, Frame, Line, Size, line_width

MAX_COLUMNS = 100  # Of text.
_MARGIN = 4  # Columns that the border takes.
MORE_ABOVE, MORE_BELOW = "▲", "▼"
DIVIDER: Line = (("─", DIM),)  # Stands for a line across the panel.


def text_columns(space: Size) -> int:
    """Returns how many columns of text fit in the widest panel that there is room for."""
    return min(MAX_COLUMNS, space.width - _MARGIN)


def draw_panel(
    title: str, lines: Sequence[Line], hint: str, space: Size, top: int = 0, columns: int = 0
) -> Frame:
    """Frames as many lines from `top` on as there is room for. Arrows show that there are more."""
    wanted = columns or max([text.width(title) + 2, len(hint) + 2, *map(line_width, lines)])
    columns = min(wanted, text_columns(space))
    shown = lines[top : top + space.height - 2]
    frame = Frame(Size(columns + _MARGIN, len(shown) + 2))
    border, bottom = "─" * (columns + 2), frame.height - 1
    frame.write(0, 0, f"┌{border}┐", DIM)
    frame.write(0, bottom, f"└{border}┘", DIM)
    for y, line in enumerate(shown, 1):
        frame.write(0, y, f"├{border}┤" if line is DIVIDER else f"│ {' ' * columns} │", DIM)
        if line is not DIVIDER:
            frame.write_line(2, y, line, columns)
    frame.write(1, 0, f" {text.clip(title, columns)} ", BOLD)
    hint = _fit_hint(hint, columns)
    frame.write(frame.width - 3 - text.width(hint), bottom, f" {hint} ", DIM)
    if top:
        frame.write(frame.width - 1, 1, MORE_ABOVE, BOLD)
    if top + len(shown) < len(lines):
        frame.write(frame.width - 1, bottom - 1, MORE_BELOW, BOLD)
    frame.cursor = (2, 0)
    return frame


def _fit_hint(hint: str, columns: int) -> str:
    """Drops whole clauses of a hint, since each is a button. The last, which closes, stays."""
    clauses = hint.split(", ")
    while len(clauses) > 1 and text.width(", ".join(clauses)) > columns:
        del clauses[-2]
    return text.clip(", ".join(clauses), columns)
