"""One player's screen."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from opal.core import grid, text
from opal.core.color import Color
from opal.core.grid import Cell, Cells, Direction
from opal.hunt.arena import ROUND
from opal.hunt.maze import HEIGHT, WIDTH, Maze
from opal.hunt.rules import BULLET_DAMAGE
from opal.hunt.vision import View
from opal.terminal import layout
from opal.terminal.frame import BLANK, BOLD, DIM, PLAIN, Frame, Glyph, Size, Span, Style

LONGEST_NAME = 9  # So that the sidebar can say who killed whom in one line.
HELP = (
    "Find the others, and shoot them.",
    "",
    "hjkl, arrows  step, without turning",
    "HJKL  face left, down, up, right",
    "f  bullet: 1 ammo, 5 damage or a wall",
    "F  bomb: 5 ammo, 10 damage all round",
    "c  cloak: hides you from scans",
    "s  scan: shows everyone uncloaked",
    "q  leave",
    "",
    "Step into someone you face to stab.",
    "A is ammo. You can't see behind you.",
    "The game goes on! Any key closes this.",
)
_POINTERS = {Direction.WEST: "<", Direction.EAST: ">", Direction.NORTH: "^", Direction.SOUTH: "v"}
_BLAST = ("\\|/", "-*-", "/|\\")
_WALL, _FOE = Style(Color.BLUE), Style(Color.RED, bold=True)
_FIRE, _LOOT = Style(Color.YELLOW, bold=True), Style(Color.GREEN, bold=True)
_SIDEBAR = WIDTH + 2
_COLUMNS = layout.FULL.width - _SIDEBAR
_STANDINGS_ROWS = HEIGHT - 3


class Standings(NamedTuple):
    """What everyone is told."""

    scores: tuple[tuple[str, float], ...]
    news: tuple[str, ...]


# Rows are cached: sixteen screens are drawn in a tick, and nearly all of each is as it was.


@lru_cache(maxsize=HEIGHT)
def _whole_row(maze: Maze, y: int) -> list[Glyph]:
    return [(maze.glyph(grid.cell_at(x, y)), _WALL) for x in range(WIDTH)]


@lru_cache(maxsize=1024)
def _wall_row(maze: Maze, y: int, walls: Cells) -> list[Glyph]:
    row, whole = [BLANK] * _SIDEBAR, _whole_row(maze, y)
    for x in grid.members(walls):
        row[x] = whole[x]
    return row


@lru_cache(maxsize=256)
def _text_row(columns: int, *line: Span) -> list[Glyph]:
    frame = Frame(Size(columns, 1))
    frame.write_line(0, 0, line, columns)
    return frame.rows[0]


@lru_cache(maxsize=32)
def _standings_rows(standings: Standings, own_name: str) -> list[list[Glyph]]:
    lines = [
        (f"{score:6.1f}  {name} (you)", BOLD)
        if name == own_name
        else (f"{score:6.1f}  {name}", PLAIN)
        for name, score in standings.scores
    ]
    lines.append(BLANK)
    lines += [(news, DIM) for news in standings.news[len(lines) - _STANDINGS_ROWS :]]
    return [
        _text_row(_COLUMNS, line) for line in [*lines, *[BLANK] * _STANDINGS_ROWS][:_STANDINGS_ROWS]
    ]


def _vitals_rows(view: View) -> list[list[Glyph]]:
    health = f"Health {view.health:<6}", BOLD if view.health > BULLET_DAMAGE else _FOE
    ammo = _ammo(view), BOLD if view.ammo >= ROUND else _FOE
    cloak = ("Cloak on     ", _LOOT) if view.cloaked else ("Cloak off    ", DIM)
    scan = ("Scan on", _LOOT) if view.scanning else ("Scan off", DIM)
    return [_text_row(_COLUMNS, *line) for line in ((health, ammo), (cloak, scan), ())]


def _ammo(view: View) -> str:
    return f"Ammo {view.ammo / ROUND:.2f}".removesuffix(".00")


def draw(
    maze: Maze, view: View, standings: Standings, size: Size, footer: str, page: Sequence[str] = ()
) -> Frame:
    """`maze` only tells which way each wall that the player knows of runs."""
    if not layout.fits(size):
        return layout.too_small(size)
    frame = Frame(layout.FULL)
    sidebar = [*_vitals_rows(view), *_standings_rows(standings, view.name)]
    walls = grid.rows(view.walls) + [0] * HEIGHT
    frame.rows[:HEIGHT] = [_wall_row(maze, y, walls[y]) + side for y, side in enumerate(sidebar)]
    last_line = (
        (footer, DIM) if view.health else ("You are dead, and will be back in a moment.", _FOE)
    )
    frame.rows[HEIGHT] = _text_row(frame.width, last_line).copy()

    def mark(cell: Cell, char: str, style: Style) -> None:
        frame.put(*grid.xy(cell), [(char, style)])

    for cell in view.pickups:
        mark(cell, "A", _LOOT)
    for shot in view.shots:
        mark(shot.cell, "o" if shot.bomb else ":", _FIRE)
    for other in view.others:
        mark(other.cell, _POINTERS[other.facing], _FOE)
    mark(view.cell, _POINTERS[view.facing] if view.health else "X", Style(bold=True, reverse=True))
    for x, y in map(grid.xy, view.blasts):
        for down, row in enumerate(_BLAST, y - 1):
            frame.write(x - 1, down, row if down < HEIGHT else "", _FIRE)
    frame.cursor = grid.xy(view.cell)

    inner = layout.viewport(frame, layout.at_most_full(size))
    if inner is not frame:  # The sidebar may be out of view.
        vitals = f"Health {view.health}  {_ammo(view)}"
        inner.write(0, inner.height - 1, vitals.ljust(inner.width), BOLD)
    if page:
        _cover(inner, page)
    return layout.viewport(inner, size)


def _cover(frame: Frame, page: Sequence[str]) -> None:
    """Lays text over the maze, and leaves the sidebar in view."""
    columns = min(WIDTH, frame.width)
    lines = [piece for line in page for piece in text.wrap(line, columns - 2)]
    if len(lines) > frame.height - 1:
        lines = [line for line in lines if line]
    for y, line in enumerate(lines, max(0, (frame.height - 1 - len(lines)) // 2)):
        frame.write(0, y, text.pad(f" {line}", columns), Style(reverse=True))
