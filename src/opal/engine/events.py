"""What the player notices while a command is played. An `npc` of None is the player."""

from dataclasses import dataclass
from enum import Enum, auto

from opal.content.templates import Effect, NpcTemplate
from opal.core.grid import Cell
from opal.engine.model.actors import Status
from opal.engine.model.items import Item, Stack


class Reason(Enum):
    """Why a command is impossible."""

    GAME_OVER = auto()
    ROCK = auto()
    OCCUPIED = auto()
    NO_STAIRS_DOWN = auto()
    NO_STAIRS_UP = auto()
    BOTTOM = auto()
    NO_WAY_OUT = auto()
    EMPTY_SLOT = auto()
    NOT_WEARABLE = auto()
    NOT_USABLE = auto()
    PACK_FULL = auto()
    WOULD_KILL = auto()
    NOTHING_HERE = auto()
    NO_RANGED_WEAPON = auto()
    NO_AMMUNITION = auto()
    NO_TARGET = auto()
    OUT_OF_RANGE = auto()
    NOBODY_IN_SIGHT = auto()
    UNHURT = auto()


class RefusedError(Exception):
    """Raised by a rule before it changes anything. `Game.play` turns it into a Refused event."""

    def __init__(self, reason: Reason) -> None:
        self.reason = reason


class Handling(Enum):
    """What happened to an object."""

    PICKED_UP = auto()
    LEFT = auto()  # Stood on, with no room in the pack.
    PASSED = auto()  # Stood on, after being dropped.
    DROPPED = auto()
    DESTROYED = auto()
    WORN = auto()
    TAKEN_OFF = auto()
    USED = auto()
    SPENT = auto()  # The last charge or shot is gone.


@dataclass(frozen=True, slots=True)
class Refused:
    """The command was impossible, and took no time."""

    reason: Reason


@dataclass(frozen=True, slots=True)
class Attacked:
    """The player attacked. `damage` is None for a miss."""

    npc: NpcTemplate
    damage: int | None
    killed: bool = False


@dataclass(frozen=True, slots=True)
class Hurt:
    """An NPC attacked the player, by hand or with an effect. `damage` is None for a miss."""

    npc: NpcTemplate
    damage: int | None
    effect: Effect | None = None


@dataclass(frozen=True, slots=True)
class Healed:
    npc: NpcTemplate | None
    amount: int


@dataclass(frozen=True, slots=True)
class Handled:
    """Objects changed hands. `index` is their place in the pack, if they went there."""

    npc: NpcTemplate | None
    handling: Handling
    stack: Stack
    index: int | None = None

    @property
    def item(self) -> Item:
        return self.stack[0]


@dataclass(frozen=True, slots=True)
class StatusChanged:
    npc: NpcTemplate | None
    status: Status
    began: bool


@dataclass(frozen=True, slots=True)
class Affected:
    """An effect that neither hurts, heals nor lasts was felt by the player or worked by an NPC."""

    npc: NpcTemplate | None
    effect: Effect


@dataclass(frozen=True, slots=True)
class Flew:
    """A shot or an effect crossed these cells in turn, or with `burst` filled them at once."""

    cells: tuple[Cell, ...]
    effect: Effect | None = None
    burst: bool = False


@dataclass(frozen=True, slots=True)
class Arrived:
    depth: int
    followers: tuple[NpcTemplate, ...] = ()
    lair: bool = False


@dataclass(frozen=True, slots=True)
class Sensed:
    """On entering a cave of a lair: what is one tunnel away."""

    bats: bool
    draft: bool
    smell: NpcTemplate | None


@dataclass(frozen=True, slots=True)
class Fell:
    """Into a pit, and so to the next floor."""

    damage: int


@dataclass(frozen=True, slots=True)
class Snatched:
    """Bats carried the player to another cave."""


@dataclass(frozen=True, slots=True)
class Shortfall:
    """A new floor has fewer NPCs or objects than were asked for."""

    of_npcs: bool
    wanted: int
    placed: int


@dataclass(frozen=True, slots=True)
class Outcome:
    """The end of a game. `npc` is the boss that died, or the NPC that killed the player."""

    won: bool
    npc: NpcTemplate


Event = (
    Refused
    | Attacked
    | Hurt
    | Healed
    | Handled
    | StatusChanged
    | Affected
    | Flew
    | Arrived
    | Sensed
    | Fell
    | Snatched
    | Shortfall
    | Outcome
)
