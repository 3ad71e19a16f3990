"""Events: the things that the player notices during a command. An `npc` of None is the player."""

from dataclasses import dataclass, field
from enum import Enum, auto

from opal.content.model.templates import NO_DICE, ActorTemplate, RegionTemplate, TileTemplate
from opal.core import english
from opal.core.dice import Dice
from opal.core.geometry.grid import Cell
from opal.engine.model.item import Item, Stack


class Reason(Enum):
    """A reason why a command is impossible."""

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
    STOPPED = auto()
    NOT_READY = auto()
    NO_SETTING = auto()
    BLOCKED = auto()
    LOCKED = auto()
    NOTHING_TO_CLOSE = auto()
    IN_THE_WAY = auto()
    TOO_DEAR = auto()
    NEEDED = auto()
    CURSED = auto()
    CANNOT_PAY = auto()
    UNKNOWN_SKILL = auto()
    MUST_CHOOSE = auto()
    NO_SUCH_CHOICE = auto()
    ONE_WAY = auto()
    DIAGONAL = auto()


class Handling(Enum):
    """A thing that can happen to an object."""

    PICKED_UP = auto()
    LEFT = auto()  # Stood on, with no room in the pack.
    PASSED = auto()  # Stood on, after being dropped.
    OFFERED = auto()  # Stood on, and for sale or one of a choice.
    BOUGHT = auto()  # PICKED_UP follows.
    FORGONE = auto()  # The rest of a choice.
    UNLOCKED = auto()  # It has worked a tile that NEEDS it.
    DROPPED = auto()
    DESTROYED = auto()
    WORN = auto()
    TAKEN_OFF = auto()
    SET = auto()  # A gem. The stack is the gem, and then the object that it is set in.
    BECAME = auto()  # The stack is the old object, and then the new.
    USED = auto()
    THROWN = auto()
    STOLEN = auto()
    SPENT = auto()  # The last charge or shot is gone.


@dataclass(frozen=True)
class Refused:
    """The command was impossible, and took no time."""

    reason: Reason
    tile: TileTemplate | None = field(default=None, compare=False)  # That is in the way.


@dataclass(frozen=True)
class Attacked:
    """The player attacked. `damage` is None for a miss."""

    npc: ActorTemplate
    damage: int | None
    killed: bool = False
    who: int = field(default=0, compare=False, repr=False)  # The id of the NPC, if it is seen.


@dataclass(frozen=True)
class Hurt:
    """An NPC attacked the player, by hand or with an effect. `damage` is None for a miss."""

    npc: ActorTemplate
    damage: int | None
    effect: str | None = None
    who: int = field(default=0, compare=False, repr=False)  # The id that tells two of a kind apart.


@dataclass(frozen=True)
class Harmed:
    """Any other damage. `cause` is the name of the NPC, object, status, effect or tile."""

    cause: str
    damage: int
    npc: ActorTemplate | None
    killed: bool = False
    attacker: ActorTemplate | None = None  # If this is one NPC's attack on another.
    element: str = field(default="", compare=False)
    who: int = field(default=0, compare=False, repr=False)  # The id of `npc`.


@dataclass(frozen=True)
class Healed:
    """The player or an NPC got back some HP."""

    npc: ActorTemplate | None
    amount: int
    cause: str = field(default="", compare=False)  # A name, unless the command made it plain.


@dataclass(frozen=True)
class Handled:
    """Objects changed hands. `index` is their place in the pack, if they went there."""

    npc: ActorTemplate | None
    handling: Handling
    stack: Stack
    index: int | None = None

    @property
    def item(self) -> Item:
        return self.stack[0]


@dataclass(frozen=True)
class Identified:
    """The player has learnt all about an object. `look` is empty if its kind was known."""

    look: str
    item: Item


@dataclass(frozen=True)
class UsedSkill:
    """The player used a skill."""

    effect: str


@dataclass(frozen=True)
class Chose:
    """The player picked one of the effects of a CHOOSE."""

    effect: str


@dataclass(frozen=True)
class StatusChanged:
    """A status began or ended, for the player or for an NPC."""

    npc: ActorTemplate | None
    status: str
    began: bool
    cause: str = field(default="", compare=False)  # As for Healed.
    ally: bool = field(default=False, compare=False, repr=False)  # `npc` is on the player's side.


@dataclass(frozen=True)
class Woke:
    """An NPC came out of the sleep in which it was found."""

    npc: ActorTemplate


@dataclass(frozen=True)
class Affected:
    """A step that neither hurts, heals nor lasts was felt by the player or by an NPC.

    The step gives the `words`: a sentence for the player, or what follows the name of an NPC.
    """

    npc: ActorTemplate | None
    effect: str | None
    words: str
    cause: str = field(default="", compare=False)  # As for Healed.


@dataclass(frozen=True)
class Said:
    """A step has a whole sentence for the player."""

    words: str


@dataclass(frozen=True)
class Noticed:
    """The player has seen a kind of tile for the first time in this game."""

    tile: TileTemplate


@dataclass(frozen=True)
class Marked:
    """An effect with a WINDUP has marked the cells on which it will land."""

    npc: ActorTemplate | None
    effect: str
    on_player: bool


@dataclass(frozen=True)
class Flew:
    """A shot or an effect crossed these cells in turn, or with `burst` filled them at once."""

    cells: tuple[Cell, ...]
    effect: str | None = None
    burst: bool = False
    tile: TileTemplate | None = field(default=None, compare=False, repr=False)  # That rolled.


@dataclass(frozen=True)
class Arrived:
    """The player came to a floor, with any NPCs that followed."""

    depth: int
    followers: tuple[ActorTemplate, ...] = ()
    hinted: bool = False  # The floor has hazards that only hints give away.
    region: RegionTemplate | None = None  # If the player has not been in it before.


@dataclass(frozen=True)
class Sensed:
    """The player entered a cave, and sensed what is one tunnel away."""

    bats: bool
    draft: bool
    smell: ActorTemplate | None


@dataclass(frozen=True)
class Fell:
    """The player fell into a pit, and so to the next floor."""

    damage: int


@dataclass(frozen=True)
class Snatched:
    """Bats carried the player to another cave."""


@dataclass(frozen=True)
class Shortfall:
    """A new floor has fewer NPCs or objects than were asked for."""

    of_npcs: bool
    wanted: int
    placed: int


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class StandIn(ActorTemplate):
    """Takes the place of an NPC in an event whose cause is no NPC, or is one that isn't seen."""

    symbol: str = "?"
    hp: Dice = NO_DICE
    damage: Dice = NO_DICE
    speed: Dice = NO_DICE


SOMETHING = StandIn(name=english.SOMETHING)  # Any NPC that the player can't see.


@dataclass(frozen=True)
class Outcome:
    """The end of a game. `npc` is the boss that died, the killer, or a stand-in named `cause`."""

    won: bool
    npc: ActorTemplate
    cause: str = field(default="", compare=False)  # A program may build an outcome to compare.
    verbatim: bool = field(default=False, compare=False)  # `cause` is the text of a LOSE step.


Event = (
    Refused
    | Attacked
    | Hurt
    | Harmed
    | Healed
    | Woke
    | Said
    | Noticed
    | Marked
    | Handled
    | Identified
    | UsedSkill
    | Chose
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
