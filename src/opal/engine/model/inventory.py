"""An actor's pack and equipment.

A Kit is a value: each change returns a new one. So the rules can weigh a change before they allow
it, and a screen can show what wearing something would do.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import chain

from opal.content.model.vocabulary import PACK_SIZE, SLOTLESS_TYPES, ObjectType
from opal.engine.model.item import MAX_GEMS, Item, Stack


class Slot(IntEnum):
    """A place on the body where one object can be worn or wielded."""

    AMULET = 0
    ARMOR = 1
    BOOTS = 2
    CLOAK = 3
    GLOVES = 4
    HELMET = 5
    LIGHT = 6
    OFFHAND = 7
    RANGED = 8
    LEFT_RING = 9
    RIGHT_RING = 10
    WEAPON = 11

    def __bool__(self) -> bool:
        """AMULET too, so that `if slot:` means that there is one."""
        return True


SLOTS_FOR = {
    type_: slots
    for type_ in ObjectType
    if (slots := tuple(slot for slot in Slot if slot.name.rpartition("_")[2] == type_))
}


@dataclass(frozen=True, slots=True)
class Kit:
    """All that an actor carries, wears and has studied. A change makes a new kit."""

    pack: tuple[Stack, ...] = ((),) * PACK_SIZE
    worn: tuple[Item | None, ...] = (None,) * len(Slot)
    studied: tuple[Item, ...] = ()  # Books that have been read.
    gold: int = 0
    keys: tuple[Item, ...] = ()
    prizes: tuple[Item, ...] = ()

    def equipped(self) -> list[Item]:
        """Returns what is worn, each object followed by its gems."""
        return _with_gems(filter(None, self.worn))

    def all_items(self) -> list[Item]:
        """Returns all that is worn or carried, gems, keys and prizes included."""
        return _with_gems(chain(filter(None, self.worn), *self.pack, self.keys, self.prizes))

    @property
    def quiver(self) -> int | None:
        """The pack index that shots come from: the first with ammunition that the weapon fires."""
        loaded = (index for index, stack in enumerate(self.pack) if stack and self.fires(stack[0]))
        return next(loaded, None)

    def fires(self, item: Item) -> bool:
        """Says whether a ranged weapon is worn that fires an object."""
        weapon = self.worn[Slot.RANGED]
        return weapon is not None and weapon.template.fires(item.template)

    def index_for(self, item: Item) -> int | None:
        """Returns the pack index that would take an object, or None if there is no room."""
        for index, stack in enumerate(self.pack):
            if stack and stack[0].stacks_with(item):
                return index
        return self.pack.index(()) if () in self.pack else None

    def slot_for(self, item: Item, preferred: Slot | None = None) -> Slot | None:
        """Returns where an object would be worn: an empty slot first, then the preferred one."""
        slots = SLOTS_FOR.get(item.type, ())
        return min(
            slots, key=lambda slot: (self.worn[slot] is not None, slot != preferred), default=None
        )

    def weakest_slot_for(self, item: Item) -> Slot | None:
        """Returns an empty slot for an object, or else that whose object is worth least."""

        def worth(slot: Slot) -> float:
            old = self.worn[slot]
            return sum(each.value for each in (old, *old.gems)) if old else -math.inf

        return min(SLOTS_FOR.get(item.type, ()), key=worth, default=None)

    def gem_slot_for(self, preferred: Slot | None = None) -> Slot | None:
        """Returns the slot whose object would take a gem: the preferred one, or else the last."""
        slots = reversed(Slot) if preferred is None else [preferred]
        room = (s for s in slots if (item := self.worn[s]) and len(item.gems) < MAX_GEMS)
        return next(room, None)

    def has_room_for(self, item: Item) -> bool:
        """Says whether an object could be picked up."""
        return item.type in SLOTLESS_TYPES or self.index_for(item) is not None

    def with_item(self, item: Item) -> "Kit":
        """Returns the kit with one more object, for which it must have room."""
        if item.type is ObjectType.GOLD:
            return replace(self, gold=self.gold + item.value)
        item = replace(item, dropped=False) if item.dropped else item
        if item.type is ObjectType.KEY:
            return replace(self, keys=(*self.keys, item))
        if item.type is ObjectType.PRIZE:
            return replace(self, prizes=(*self.prizes, item))
        index = self.index_for(item)
        assert index is not None, "the caller has checked"
        return self.with_stack(index, (*self.pack[index], item))

    def find(self, name: str) -> Item | None:
        """Returns a worn or carried object of that name, in any letter case."""
        return next(
            (i for i in self.all_items() if i.template.name.casefold() == name.casefold()), None
        )

    def with_stack(self, index: int, stack: Stack) -> "Kit":
        """Returns the kit with something else in one place of the pack."""
        pack = (*self.pack[:index], stack, *self.pack[index + 1 :])
        return Kit(pack, self.worn, self.studied, self.gold, self.keys, self.prizes)

    def with_gem(self, index: int, slot: Slot) -> "Kit":
        """Returns the kit with a carried gem set in a worn object."""
        host = self.worn[slot]
        assert host, "`setting_for` gives only slots in which something is worn"
        jewelled = replace(host, gems=(*host.gems, self.pack[index][0]))
        return self.with_worn(slot, jewelled).with_stack(index, ())

    def with_worn(self, slot: Slot, item: Item | None) -> "Kit":
        """Returns the kit with another object, or with nothing, in one slot."""
        return replace(self, worn=(*self.worn[:slot], item, *self.worn[slot + 1 :]))

    def with_equipped(self, index: int, slot: Slot) -> "Kit":
        """Returns the kit with a carried object worn.

        Whatever that displaces takes its place in the pack.
        """
        old = self.worn[slot]
        return self.with_worn(slot, self.pack[index][0]).with_stack(index, (old,) if old else ())

    def after_using(self, index: int) -> "Kit":
        """Returns the kit with one dose, charge or shot gone from a stack, or a book read."""
        item, *rest = self.pack[index]
        if item.type in (ObjectType.AMMUNITION, ObjectType.WAND) and item.attribute > 1:
            rest.insert(0, replace(item, attribute=item.attribute - 1))
        kit = self.with_stack(index, tuple(rest))
        return replace(kit, studied=(*kit.studied, item)) if item.type is ObjectType.BOOK else kit


def _with_gems(items: Iterable[Item]) -> list[Item]:
    found = []
    for item in items:
        found.append(item)
        found += item.gems
    return found
