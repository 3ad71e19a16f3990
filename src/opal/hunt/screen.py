"""One player's screen."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from opal.core import grid, text
from opal.core.color import Color
from opal.core.grid import Cell, Direction
from opal.hunt.arena import ROUND
from opal.hunt.maze import HEIGHT, WIDTH, Maze
from opal.hunt.rules import BULLET_DAMAGE
from opal.hunt.vision import View
from opal.terminal import layout
from opal.terminal.frame import BLANK, BOLD, DIM, PLAIN, Frame, Glyph, Size, Style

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


class Standings(NamedTuple):
    """What everyone is told."""

    scores: tuple[tuple[str, float], ...]
    news: tuple[str, ...]


@lru_cache(maxsize=4096)
def _wall_row(maze: Maze, y: int, walls: int) -> list[Glyph]:
    cells = range(grid.cell_at(0, y), grid.cell_at(WIDTH, y))
    return [(maze.glyph(c), _WALL) if grid.has(walls, x) else BLANK for x, c in enumerate(cells)]


def _ammo(view: View) -> str:
    return f"Ammo {view.ammo / ROUND:.2f}".removesuffix(".00")


def draw(
    maze: Maze, view: View, standings: Standings, size: Size, footer: str, page: Sequence[str] = ()
) -> Frame:
    """`maze` only tells which way each wall that the player knows of runs."""
    if not layout.fits(size):
        return layout.too_small(size)
    frame = Frame(layout.FULL)
    for y, walls in enumerate(grid.rows(view.walls)):
        frame.rows[y][:WIDTH] = _wall_row(maze, y, walls)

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
    _sidebar(frame, view, standings)
    footer = footer if view.health else "You are dead, and will be back in a moment."
    frame.write(0, HEIGHT, footer, DIM if view.health else _FOE)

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


def _sidebar(frame: Frame, view: View, standings: Standings) -> None:
    frame.write(_SIDEBAR, 0, f"Health {view.health}", BOLD if view.health > BULLET_DAMAGE else _FOE)
    frame.write(_SIDEBAR + 13, 0, _ammo(view), BOLD if view.ammo >= ROUND else _FOE)
    for x, name, on in ((0, "Cloak", view.cloaked), (13, "Scan", view.scanning)):
        frame.write(_SIDEBAR + x, 1, f"{name} {'on' if on else 'off'}", _LOOT if on else DIM)
    for y, (name, score) in enumerate(standings.scores, 3):
        mine = name == view.name
        frame.write(_SIDEBAR, y, f"{score:6.1f}  {name}{' (you)' * mine}", BOLD if mine else PLAIN)
    top = len(standings.scores) + 4
    for y, line in enumerate(standings.news[top - HEIGHT :], top):
        frame.write(_SIDEBAR, y, text.clip(line, _COLUMNS), DIM)
