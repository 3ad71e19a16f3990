"""The commands that put gear on, set a gem, and take gear off."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from opal.content.model.vocabulary import ObjectType
from opal.engine.actions.command import Command, Situation, require_index, require_type
from opal.engine.events import Handled, Handling, Reason, Refused, Said
from opal.engine.model.inventory import SLOTS_FOR, Kit, Slot
from opal.engine.model.item import Item
from opal.engine.model.world import World
from opal.engine.rules import inventory
from opal.engine.rules.perception.identify import identify


@dataclass(frozen=True)
class Wear(Command):
    """Put something on, or set a gem. `slot` says which ring it replaces, or what takes the gem."""

    takes_turn = False

    index: int
    slot: Slot | None = None

    def __post_init__(self) -> None:
        require_index(self)
        if self.slot is not None:
            require_type(self.slot, Slot)

    @classmethod
    def candidates(cls, situation: Situation) -> Iterator[Self]:
        """A slot is named only where there is a choice: for a gem, or between two worn rings."""
        kit = situation.kit
        for index, item in kit.carried.items():
            slots = SLOTS_FOR.get(item.type, ())
            if item.type is ObjectType.GEM:
                yield from (cls(index, slot) for slot in reversed(kit.equipment))
            elif len(slots) > 1 and all(slot in kit.equipment for slot in slots):
                yield from (cls(index, slot) for slot in slots)
            elif slots:
                yield cls(index)

    def check(self, situation: Situation) -> Refused | None:
        kit = situation.kit
        if not (item := kit.carried.get(self.index)):
            return Refused(Reason.EMPTY_SLOT)
        if item.type is ObjectType.GEM:
            if not kit.gem_slot_for(self.slot):
                return Refused(Reason.NO_SETTING)
            return situation.check_survives(item.defence)
        return check_wearing(situation, item, kit.slot_for(item, self.slot))

    def perform(self, world: World, situation: Situation) -> None:
        kit, item = world.player.kit, world.player.kit.carried[self.index]
        is_gem = item.type is ObjectType.GEM
        slot = kit.gem_slot_for(self.slot) if is_gem else kit.slot_for(item, self.slot)
        assert slot, "the check has passed"
        new_kit = kit.with_gem(self.index, slot) if is_gem else kit.with_equipped(self.index, slot)
        if proves_fatal(world, item, new_kit):
            return
        inventory.set_kit(world, new_kit)
        if is_gem:
            world.tell(Handled(None, Handling.SET, (item, kit.equipment[slot])))
        else:
            if old := kit.worn[slot]:
                world.tell(Handled(None, Handling.TAKEN_OFF, (old,), self.index))
            world.tell(Handled(None, Handling.WORN, (item,)))
        identify(world, item)


def proves_fatal(world: World, item: Item, new_kit: Kit) -> bool:
    """Says whether an unknown object would kill the player, who learns so just in time."""
    if is_fatal := inventory.would_kill(world, new_kit):
        identify(world, item)
        world.tell(Said("It would be the death of you, so you let it be."))
    return is_fatal


def check_wearing(situation: Situation, item: Item, slot: Slot | None) -> Refused | None:
    """Refuses to wear an object with no slot, or over a cursed one, or that would be fatal."""
    if slot is None:
        return Refused(Reason.NOT_WEARABLE)
    if situation.kit.is_cursed(slot):
        return Refused(Reason.CURSED)
    old = situation.kit.worn[slot]
    return situation.check_survives(item.total_defence - (old.total_defence if old else 0))


@dataclass(frozen=True)
class TakeOff(Command):
    """Move something worn into the pack."""

    takes_turn = False

    slot: Slot

    def __post_init__(self) -> None:
        require_type(self.slot, Slot)

    @classmethod
    def candidates(cls, situation: Situation) -> Iterable[Self]:
        return map(cls, situation.kit.equipment)

    def check(self, situation: Situation) -> Refused | None:
        if not (item := situation.kit.worn[self.slot]):
            return Refused(Reason.EMPTY_SLOT)
        if item.cursed:
            return Refused(Reason.CURSED)
        if not situation.kit.has_room_for(item):
            return Refused(Reason.PACK_FULL)
        return situation.check_survives(-item.total_defence)

    def perform(self, world: World, situation: Situation) -> None:
        kit = world.player.kit
        item = kit.equipment[self.slot]
        inventory.set_kit(world, kit.with_worn(self.slot, None).with_item(item))
        world.tell(Handled(None, Handling.TAKEN_OFF, (item,), kit.index_for(item)))
