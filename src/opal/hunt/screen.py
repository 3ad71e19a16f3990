"""Draws one player's screen in Hunt: the maze as they know it, and the sidebar."""

from collections.abc import Sequence
from typing import NamedTuple

from opal.core import text
from opal.core.color import Color
from opal.core.geometry import grid
from opal.core.geometry.grid import Cells, Direction
from opal.hunt.arena import BULLET
from opal.hunt.maze import HEIGHT, WIDTH, Maze
from opal.hunt.rules import BULLET_DAMAGE
from opal.hunt.vision import HunterView
from opal.terminal import layout
from opal.terminal.frame import BLANK, BOLD, DIM, PLAIN, Frame, Line, Size, Style, row_of

Page = Sequence[str]  # Text that is shown over the maze.

MAX_NAME_WIDTH = 9  # So that the sidebar can say who killed whom in one line.
HELP = (
    "Find the others, and shoot them.",
    "",
    "hjkl, arrows  step, without turning",
    "HJKL  face left, down, up, right",
    "f  bullet: 1 ammo, 5 damage or a wall",
    "F  bomb: 5 ammo, 10 damage all round",
    "c  cloak: 0.05 ammo a step of yours",
    "s  scan: 0.05 ammo a step of theirs",
    "q  leave",
    "",
    "Step into someone you face to stab.",
    "Scans show all but the cloaked.",
    "A is ammo. You can't see behind you.",
    "The game goes on! Any key closes this.",
)
_ARROWS = {Direction.WEST: "<", Direction.EAST: ">", Direction.NORTH: "^", Direction.SOUTH: "v"}
_BLAST = ("\\|/", "-*-", "/|\\")
_WALL, _FOE = Style(Color.BLUE), Style(Color.RED, bold=True)
_FIRE, _LOOT = Style(Color.YELLOW, bold=True), Style(Color.GREEN, bold=True)
_OWN = Style(bold=True, reverse=True)
_DEAD = ("You are dead, and will be back in a moment.", _FOE)
_SIDEBAR_LEFT = WIDTH + 2
_SIDEBAR_WIDTH = layout.FULL_SIZE.width - _SIDEBAR_LEFT
_STANDINGS_TOP = 3


class Standings(NamedTuple):
    """The scores and news, which every player sees."""

    scores: tuple[tuple[str, float], ...]
    news: tuple[str, ...]
    goal: str = ""  # With one, the scores are kills.
    results: tuple[str, ...] = ()  # Of the round that has just ended.

    def table(self) -> list[str]:
        return [f"{score:6.{0 if self.goal else 1}f}  {name}" for name, score in self.scores]


class HuntScreen:
    """Draws one player's frames.

    Sixteen are drawn in a tick, so each keeps its walls and sidebar, and redraws what changes.
    """

    def __init__(self, maze: Maze) -> None:
        self._maze = maze  # It only tells which way each wall that the player knows of runs.
        self._backdrop = Frame(layout.FULL_SIZE)
        self._walls: Cells = grid.NOWHERE
        self._standings: Standings | None = None
        self._lines: dict[int, Line] = {}  # Of the sidebar, by row.

    def draw(
        self, view: HunterView, standings: Standings, size: Size, footer: str, page: Page = ()
    ) -> Frame:
        if not layout.fits(size):
            return layout.too_small_frame(size)
        self._update_walls(view.walls)
        self._update_sidebar(0, _vitals(view))
        if standings is not self._standings:
            self._standings = standings
            self._update_sidebar(_STANDINGS_TOP - 1, [((standings.goal, BOLD),)])
            self._update_sidebar(_STANDINGS_TOP, _sidebar(standings, view.name))
        frame = self._backdrop.copy()
        frame.put(0, HEIGHT, row_of(frame.width, (footer, DIM) if view.health else _DEAD))
        _draw_contents(frame, view)

        inner = layout.viewport(frame, layout.clamp_to_full(size))
        if inner is not frame:  # The sidebar may be out of view.
            vitals = f"Health {view.health}  {_ammo(view)}  ? help"
            inner.put(0, inner.height - 1, row_of(inner.width, (vitals, BOLD)))
        if page:
            _draw_page(inner, page)
        return layout.viewport(inner, size)

    def _update_walls(self, walls: Cells) -> None:
        for cell in grid.members(walls ^ self._walls):
            glyph = (self._maze.glyph(cell), _WALL) if grid.has(walls, cell) else BLANK
            self._backdrop.put(*grid.xy(cell), (glyph,))
        self._walls = walls

    def _update_sidebar(self, top: int, lines: Sequence[Line]) -> None:
        for y, line in enumerate(lines, top):
            if self._lines.get(y) != line:
                self._lines[y] = line
                self._backdrop.put(_SIDEBAR_LEFT, y, row_of(_SIDEBAR_WIDTH, *line))


def _vitals(view: HunterView) -> list[Line]:
    health = f"Health {view.health:<6}", BOLD if view.health > BULLET_DAMAGE else _FOE
    ammo = _ammo(view), BOLD if view.ammo >= BULLET else _FOE
    cloak = ("Cloak on     ", _LOOT) if view.cloaked else ("Cloak off    ", DIM)
    scan = ("Scan on", _LOOT) if view.scanning else ("Scan off", DIM)
    return [(health, ammo), (cloak, scan)]


def _ammo(view: HunterView) -> str:
    return f"Ammo {view.ammo / BULLET:.2f}".removesuffix(".00")


def _sidebar(standings: Standings, own_name: str) -> list[Line]:
    """Writes the scores, and as much of the latest news as fits under them."""
    rows = HEIGHT - _STANDINGS_TOP
    spans = [
        (f"{line} (you)", BOLD) if name == own_name else (line, PLAIN)
        for line, (name, _) in zip(standings.table(), standings.scores, strict=True)
    ]
    spans.append(BLANK)
    spans += [(news, DIM) for news in standings.news[len(spans) - rows :]]
    return [(spans[row] if row < len(spans) else BLANK,) for row in range(rows)]


def _draw_contents(frame: Frame, view: HunterView) -> None:
    marks = dict.fromkeys(view.pickups, ("A", _LOOT))
    for shot in view.shots:
        marks[shot.cell] = "o" if shot.bomb else ":", _FIRE
    for other in view.others:
        marks[other.cell] = _ARROWS[other.facing], _FOE
    marks[view.cell] = _ARROWS[view.facing] if view.health else "X", _OWN
    for cell, glyph in marks.items():
        frame.put(*grid.xy(cell), (glyph,))
    for x, y in map(grid.xy, view.blasts):
        for down, row in enumerate(_BLAST, y - 1):
            frame.write(x - 1, down, row if down < HEIGHT else "", _FIRE)
    frame.cursor = grid.xy(view.cell)


def _draw_page(frame: Frame, page: Page) -> None:
    """Lays text over the maze, and leaves the sidebar in view."""
    columns = min(WIDTH, frame.width)
    lines = [piece for line in page for piece in text.wrap(line, columns - 2)]
    if len(lines) > frame.height - 1:
        lines = [line for line in lines if line]
    for y, line in enumerate(lines, max(0, (frame.height - 1 - len(lines)) // 2)):
        frame.write(0, y, text.pad(f" {line}", columns), Style(reverse=True))
