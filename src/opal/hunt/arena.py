"""The state of a game of Hunt."""

from collections import deque
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from opal.core.geometry.grid import NOWHERE, Cell, Cells, Direction
from opal.core.rng import Rng
from opal.hunt.maze import Maze

TICKS_PER_SECOND = 25
BULLET = 20  # Ammo is counted in twentieths of a bullet, so that 0.05 is exact.
_MAX_NEWS = 8


class Verb(Enum):
    """The kinds of order."""

    STEP = auto()
    FACE = auto()
    FIRE = auto()
    BOMB = auto()
    CLOAK = auto()
    SCAN = auto()


class HuntOrder(NamedTuple):
    """One command to a hunter, which is obeyed in one tick."""

    verb: Verb
    direction: Direction = Direction.NORTH  # For STEP and FACE.


@dataclass(slots=True)
class Hunter:
    """A person or a bot in the maze."""

    name: str
    cell: Cell = 0
    facing: Direction = Direction.NORTH
    health: int = 0
    ammo: int = 0
    cloaked: bool = False
    scanning: bool = False
    score: float = 0
    kills: int = 0  # In this round, as are the deaths.
    deaths: int = 0
    ready_at: int = 0  # The tick from which it may next step or fire or, if dead, respawn.
    seen: Cells = NOWHERE  # At this moment.
    walls: Cells = NOWHERE  # As it remembers them.

    @property
    def alive(self) -> bool:
        return self.health > 0


class Projectile(NamedTuple):
    """A bullet or a bomb in flight."""

    cell: Cell
    heading: Direction
    bomb: bool
    owner: str


@dataclass(slots=True)
class Arena:
    """The maze as it now stands, and all that is in it."""

    maze: Maze
    rng: Rng
    tick: int = 0
    hunters: dict[str, Hunter] = field(default_factory=dict)
    shots: list[Projectile] = field(default_factory=list)
    pickups: list[Cell] = field(default_factory=list)
    rubble: deque[tuple[int, Cell]] = field(default_factory=deque)  # When each wall may regrow.
    blasts: list[tuple[int, Cell]] = field(default_factory=list)  # When each fades.
    news: deque[str] = field(default_factory=lambda: deque(maxlen=_MAX_NEWS))
    walls: Cells = field(init=False)

    def __post_init__(self) -> None:
        self.walls = self.maze.walls

    @property
    def living(self) -> list[Hunter]:
        return [hunter for hunter in self.hunters.values() if hunter.alive]

    def hunter_at(self, cell: Cell) -> Hunter | None:
        return next((h for h in self.hunters.values() if h.cell == cell and h.alive), None)
