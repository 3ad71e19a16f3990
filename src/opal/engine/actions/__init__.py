"""Everything that a player can do. `index` is a place in the pack, 0 to 9."""

from dataclasses import dataclass

from opal.core.geometry.grid import Cell, Direction
from opal.core.integers import coerce_int_fields
from opal.engine.model.inventory import Slot


class Command:
    """Something that the player does."""

    __slots__ = ()
    takes_turn = True


def _check(value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"this command takes an opal.{kind.__name__}, not {value!r}")


def _check_place(command: object, name: str = "index") -> None:
    coerce_int_fields(command, name)
    if not isinstance(value := getattr(command, name), int):
        raise TypeError(f"{name} is the number of a place, from 0, not {value!r:.60}")


@dataclass(frozen=True, slots=True)
class Move(Command):
    """Step, or else attack the NPC or bump the tile that is in the way."""

    direction: Direction

    def __post_init__(self) -> None:
        _check(self.direction, Direction)


@dataclass(frozen=True, slots=True)
class Close(Command):
    """Shut a door, or whatever else can be shut, in the next cell."""

    direction: Direction

    def __post_init__(self) -> None:
        _check(self.direction, Direction)


@dataclass(frozen=True, slots=True)
class Rest(Command):
    """Let a turn pass."""


@dataclass(frozen=True, slots=True)
class Descend(Command):
    """Take the down stairs underfoot."""


@dataclass(frozen=True, slots=True)
class Ascend(Command):
    """Take the up stairs underfoot."""


@dataclass(frozen=True, slots=True)
class Use(Command):
    """Eat, drink, read or point something. A wand that is aimed needs a `target`."""

    index: int
    target: Cell | None = None

    def __post_init__(self) -> None:
        _check_place(self)
        coerce_int_fields(self, "target")


@dataclass(frozen=True, slots=True)
class Fire(Command):
    """Shoot the ranged weapon."""

    target: Cell

    def __post_init__(self) -> None:
        coerce_int_fields(self, "target")


@dataclass(frozen=True, slots=True)
class Throw(Command):
    """Throw one of a stack at a cell. A flask bursts there."""

    index: int
    target: Cell

    def __post_init__(self) -> None:
        _check_place(self)
        coerce_int_fields(self, "target")


@dataclass(frozen=True, slots=True)
class Wear(Command):
    """Put something on, or set a gem. `slot` says which ring it replaces, or what takes the gem."""

    takes_turn = False

    index: int
    slot: Slot | None = None

    def __post_init__(self) -> None:
        _check_place(self)
        if self.slot is not None:
            _check(self.slot, Slot)


@dataclass(frozen=True, slots=True)
class TakeOff(Command):
    """Move something worn into the pack."""

    takes_turn = False

    slot: Slot

    def __post_init__(self) -> None:
        _check(self.slot, Slot)


@dataclass(frozen=True, slots=True)
class Drop(Command):
    """Put a whole stack on the ground."""

    takes_turn = False

    index: int

    def __post_init__(self) -> None:
        _check_place(self)


@dataclass(frozen=True, slots=True)
class Destroy(Command):
    """Be rid of a whole stack for good."""

    takes_turn = False

    index: int

    def __post_init__(self) -> None:
        _check_place(self)


@dataclass(frozen=True, slots=True)
class PickUp(Command):
    """Take an object, and any that stack with it, by its position in the pile underfoot."""

    takes_turn = False

    position: int = 0

    def __post_init__(self) -> None:
        _check_place(self, "position")


@dataclass(frozen=True, slots=True)
class Swap(Command):
    """Take an object from the pile underfoot, and leave a stack of the pack in its stead.

    With no `index` it is put on, and whatever was worn there is left. It is for a full pack.
    """

    takes_turn = False

    position: int
    index: int | None = None


@dataclass(frozen=True, slots=True)
class ToggleFog(Command):
    """For debugging: see the whole floor, or stop seeing it."""

    takes_turn = False


@dataclass(frozen=True, slots=True)
class Teleport(Command):
    """For debugging: go to a cell, or to a random one."""

    takes_turn = False

    target: Cell | None = None
