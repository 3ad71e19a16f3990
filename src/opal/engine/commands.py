"""Everything that a player can do. `index` is a place in the pack, 0 to 9."""

from dataclasses import dataclass

from opal.core.grid import Cell, Direction
from opal.core.integers import make_plain
from opal.engine.model.kit import Slot


def _check(value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"this command takes an opal.{kind.__name__}, not {value!r}")


def _check_place(command: object, name: str = "index") -> None:
    make_plain(command, name)
    if not isinstance(value := getattr(command, name), int):
        raise TypeError(f"{name} is the number of a place, from 0, not {value!r:.60}")


@dataclass(frozen=True, slots=True)
class Move:
    """Step, or else attack the NPC or bump the tile that is in the way."""

    direction: Direction

    def __post_init__(self) -> None:
        _check(self.direction, Direction)


@dataclass(frozen=True, slots=True)
class Close:
    """Shut a door, or whatever else can be shut, in the next cell."""

    direction: Direction

    def __post_init__(self) -> None:
        _check(self.direction, Direction)


@dataclass(frozen=True, slots=True)
class Rest:
    """Let a turn pass."""


@dataclass(frozen=True, slots=True)
class Descend:
    """Take the down stairs underfoot."""


@dataclass(frozen=True, slots=True)
class Ascend:
    """Take the up stairs underfoot."""


@dataclass(frozen=True, slots=True)
class Use:
    """Eat, drink, read or point something. A wand that is aimed needs a `target`."""

    index: int
    target: Cell | None = None

    def __post_init__(self) -> None:
        _check_place(self)
        make_plain(self, "target")


@dataclass(frozen=True, slots=True)
class Fire:
    """Shoot the ranged weapon."""

    target: Cell

    def __post_init__(self) -> None:
        make_plain(self, "target")


@dataclass(frozen=True, slots=True)
class Throw:
    """Throw one of a stack at a cell. A flask bursts there."""

    index: int
    target: Cell

    def __post_init__(self) -> None:
        _check_place(self)
        make_plain(self, "target")


@dataclass(frozen=True, slots=True)
class Wear:
    """Put something on, or set a gem. `slot` says which ring it replaces, or what takes the gem."""

    index: int
    slot: Slot | None = None

    def __post_init__(self) -> None:
        _check_place(self)
        if self.slot is not None:
            _check(self.slot, Slot)


@dataclass(frozen=True, slots=True)
class TakeOff:
    """Move something worn into the pack."""

    slot: Slot

    def __post_init__(self) -> None:
        _check(self.slot, Slot)


@dataclass(frozen=True, slots=True)
class Drop:
    """Put a whole stack on the ground."""

    index: int

    def __post_init__(self) -> None:
        _check_place(self)


@dataclass(frozen=True, slots=True)
class Destroy:
    """Be rid of a whole stack for good."""

    index: int

    def __post_init__(self) -> None:
        _check_place(self)


@dataclass(frozen=True, slots=True)
class PickUp:
    """Take an object, and any that stack with it, by its position in the pile underfoot."""

    position: int = 0

    def __post_init__(self) -> None:
        _check_place(self, "position")


@dataclass(frozen=True, slots=True)
class Swap:
    """Take an object from the pile underfoot, and leave a stack of the pack in its stead.

    With no `index` it is put on, and whatever was worn there is left. It is for a full pack.
    """

    position: int
    index: int | None = None


@dataclass(frozen=True, slots=True)
class ToggleFog:
    """For debugging: see the whole floor, or stop seeing it."""


@dataclass(frozen=True, slots=True)
class Teleport:
    """For debugging: go to a cell, or to a random one."""

    target: Cell | None = None


Command = (
    Move
    | Close
    | Rest
    | Descend
    | Ascend
    | Use
    | Fire
    | Throw
    | Wear
    | TakeOff
    | Drop
    | Destroy
    | PickUp
    | Swap
    | ToggleFog
    | Teleport
)
TAKE_A_TURN = (Move, Close, Rest, Descend, Ascend, Use, Fire, Throw)
