"""The commands that pick up, buy, drop, destroy and swap objects."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from opal.core.geometry import grid
from opal.engine.actions.command import Command, Situation, require_index
from opal.engine.actions.equipment import check_wearing, proves_fatal
from opal.engine.events import Handled, Handling, Reason, Refused
from opal.engine.model.world import World
from opal.engine.rules import inventory
from opal.engine.rules.perception.identify import identify


@dataclass(frozen=True)
class PickUp(Command):
    """Take an object, and any that stack with it, by its position in the pile underfoot."""

    takes_turn = False

    position: int = 0

    def __post_init__(self) -> None:
        require_index(self, "position")

    @classmethod
    def candidates(cls, situation: Situation) -> Iterable[Self]:
        return map(cls, range(len(situation.underfoot)))

    def check(self, situation: Situation) -> Refused | None:
        if unavailable := _check_available(situation, self.position):
            return unavailable
        has_room = situation.kit.has_room_for(situation.underfoot[self.position])
        return None if has_room else Refused(Reason.PACK_FULL)

    def perform(self, world: World, situation: Situation) -> None:
        pile = world.floor.piles[world.player.cell]
        chosen = pile[self.position]
        for item in pile:
            is_alike = item.stacks_with(chosen) and not (item.on_offer or chosen.on_offer)
            if item is chosen or is_alike:
                inventory.pick_up(world, item)


def _check_available(situation: Situation, position: int) -> Refused | None:
    """Refuses a position underfoot that holds nothing, or a ware that the player can't afford."""
    if not 0 <= position < len(situation.underfoot):
        return Refused(Reason.NOTHING_HERE)
    item = situation.underfoot[position]
    return Refused(Reason.TOO_DEAR) if item.sale and item.value > situation.kit.gold else None


@dataclass(frozen=True)
class Drop(Command):
    """Put a whole stack on the ground."""

    takes_turn = False

    index: int

    def __post_init__(self) -> None:
        require_index(self)

    @classmethod
    def candidates(cls, situation: Situation) -> Iterable[Self]:
        return map(cls, situation.kit.carried)

    def check(self, situation: Situation) -> Refused | None:
        if self.index not in situation.kit.carried:
            return Refused(Reason.EMPTY_SLOT)
        is_in_rock = not grid.has(situation.terrain.open, situation.player.cell)
        return Refused(Reason.ROCK) if is_in_rock else None

    def perform(self, world: World, situation: Situation) -> None:
        kit = world.player.kit
        inventory.set_kit(world, kit.with_stack(self.index, ()))
        inventory.put_down(world, kit.pack[self.index])


@dataclass(frozen=True)
class Destroy(Command):
    """Be rid of a whole stack for good."""

    takes_turn = False

    index: int

    def __post_init__(self) -> None:
        require_index(self)

    @classmethod
    def candidates(cls, situation: Situation) -> Iterable[Self]:
        return map(cls, situation.kit.carried)

    def check(self, situation: Situation) -> Refused | None:
        if self.index not in situation.kit.carried:
            return Refused(Reason.EMPTY_SLOT)
        is_needed = inventory.holds_key(situation.content, situation.kit.pack[self.index])
        return Refused(Reason.NEEDED) if is_needed else None

    def perform(self, world: World, situation: Situation) -> None:
        kit = world.player.kit
        inventory.set_kit(world, kit.with_stack(self.index, ()))
        world.tell(Handled(None, Handling.DESTROYED, kit.pack[self.index]))


@dataclass(frozen=True)
class Swap(Command):
    """With a full pack: take an object from the pile underfoot, and drop a stack in its place.

    With no `index` the object is put on, and whatever was worn there is dropped.
    """

    takes_turn = False

    position: int
    index: int | None = None

    def check(self, situation: Situation) -> Refused | None:
        if unavailable := _check_available(situation, self.position):
            return unavailable
        if self.index is not None:
            return Drop(self.index).check(situation)
        item = situation.underfoot[self.position]
        return check_wearing(situation, item, situation.kit.weakest_slot_for(item))

    def perform(self, world: World, situation: Situation) -> None:
        if self.index is not None:
            Drop(self.index).perform(world, situation)
            PickUp(self.position).perform(world, situation)
            return
        item = world.floor.piles[world.player.cell][self.position]
        slot = world.player.kit.weakest_slot_for(item)
        assert slot, "the check has passed"
        old = world.player.kit.worn[slot]
        if proves_fatal(world, item, world.player.kit.with_worn(slot, item)):
            return
        inventory.pick_up(world, item, wear_in=slot)
        identify(world, item)
        if old:
            inventory.put_down(world, (old,))
