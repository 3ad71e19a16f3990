"""An actor's inventory and equipment.

A Kit is a value, and each change returns a new one. So forks can share it, and a screen can show
what wearing something would do.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from opal.content.model.vocabulary import PACK_SIZE, SLOTLESS_TYPES, ObjectType
from opal.core.dice import Dice
from opal.engine.model.item import MAX_GEMS, Item, Stack
from opal.engine.model.looks import NO_LOOKS, Looks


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
        """Every slot is true, AMULET too, so that `if slot:` means that there is one."""
        return True


_SLOTS = tuple(Slot)
SLOTS_FOR = {
    type_: slots
    for type_ in ObjectType
    if (slots := tuple(slot for slot in Slot if slot.name.rpartition("_")[2] == type_))
}


class KitTotals(NamedTuple):
    """The sums that a kit adds to its bearer's stats."""

    defence: int
    dodge: int
    hit: int
    speed: int
    soak: int
    damage: tuple[Dice, ...]
    light: int
    weight: int
    capacity: int
    value: int


@dataclass(frozen=True)
class Kit:
    """All that an actor carries, wears and has read, and what it knows of objects."""

    pack: tuple[Stack, ...] = ((),) * PACK_SIZE
    worn: tuple[Item | None, ...] = (None,) * len(Slot)
    studied: tuple[Item, ...] = ()  # Books that have been read.
    gold: int = 0
    keys: tuple[Item, ...] = ()
    prizes: tuple[Item, ...] = ()
    looks: Looks = NO_LOOKS

    @property
    def as_known(self) -> "Kit":
        """The kit without all that its bearer has yet to learn of it."""
        return self._masked or self

    @cached_property
    def _masked(self) -> "Kit | None":
        if not (self.looks.dealt or any(item.has_secrets for item in self.all_items())):
            return None
        return replace(self.with_changed(self.looks.as_known), looks=NO_LOOKS)

    @cached_property
    def carried(self) -> Mapping[int, Item]:
        """The first object of each stack, by its index in the pack."""
        return {index: stack[0] for index, stack in enumerate(self.pack) if stack}

    @cached_property
    def equipment(self) -> dict[Slot, Item]:
        """The object in each slot that has one."""
        return {slot: item for slot, item in zip(_SLOTS, self.worn, strict=True) if item}

    @cached_property
    def totals(self) -> KitTotals:
        """Worn objects and books give their bonuses. Everything held has weight and value.

        An unknown object has those of its look, or they would give it away.
        """
        gear, held, light = self.equipped(), self.all_items(), self.worn[Slot.LIGHT]
        if self.looks.unknown:
            held = self.as_known.all_items()
        defence = dodge = hit = speed = soak = weight = capacity = value = 0
        for item in (*gear, *self.studied):
            defence += item.defence
            dodge += item.dodge
            hit += item.hit
            speed += item.speed
            soak += item.soak
        for item in held:
            weight += item.weight
            value += item.value
            if item.template.type is ObjectType.CONTAINER:
                capacity += item.attribute
        return KitTotals(
            defence=defence,
            dodge=dodge,
            hit=hit,
            speed=speed,
            soak=soak,
            damage=tuple(dice for item in gear if (dice := item.damage)),
            light=light.attribute if light else 0,
            weight=weight,
            capacity=capacity,
            value=self.gold + value,
        )

    def equipped(self) -> list[Item]:
        """Returns the worn objects, each followed by its gems."""
        return _with_gems(self.equipment.values())

    def all_items(self) -> list[Item]:
        """Returns all that is worn or carried, gems, keys and prizes included."""
        return _with_gems(chain(self.equipment.values(), *self.pack, self.keys, self.prizes))

    def find(self, name: str) -> Item | None:
        """Returns a worn or carried object of that name, in any letter case."""
        key = name.casefold()
        return next(
            (each for each in self.all_items() if each.template.name.casefold() == key), None
        )

    @cached_property
    def quiver(self) -> int | None:
        """The pack index that shots come from: the first with ammunition that the weapon fires."""
        return next((index for index, item in self.carried.items() if self.fires(item)), None)

    def fires(self, item: Item) -> bool:
        """Says whether a ranged weapon is worn that fires an object."""
        weapon = self.worn[Slot.RANGED]
        return weapon is not None and weapon.template.fires(item.template)

    def index_for(self, item: Item) -> int | None:
        """Returns the pack index that would take an object, or None if there is no room."""
        for index, first in self.carried.items():
            if first.stacks_with(item):
                return index
        return self.pack.index(()) if () in self.pack else None

    def has_room_for(self, item: Item) -> bool:
        """Says whether an object could be added to the kit."""
        return () in self.pack or item.type in SLOTLESS_TYPES or self.index_for(item) is not None

    def slot_for(self, item: Item, preferred: Slot | None = None) -> Slot | None:
        """Returns an object's slot: an empty one, else the preferred, else one with no curse."""
        slots = SLOTS_FOR.get(item.type, ())
        choices = [slot for slot in slots if not self.worn[slot]] or slots
        return preferred if preferred in choices else min(choices, key=self.is_cursed, default=None)

    def is_cursed(self, slot: Slot) -> bool:
        """Says whether a slot holds something that can't be taken off."""
        item = self.worn[slot]
        return item is not None and item.cursed

    def weakest_slot_for(self, item: Item) -> Slot | None:
        """Returns an empty slot for an object, or else the one whose object is worth least."""

        def value_in(slot: Slot) -> float:
            old = self.worn[slot]
            if old and old.cursed:
                return math.inf
            return sum(each.value for each in (old, *old.gems)) if old else -math.inf

        return min(SLOTS_FOR.get(item.type, ()), key=value_in, default=None)

    def gem_slot_for(self, preferred: Slot | None = None) -> Slot | None:
        """Returns the slot whose object would take a gem: the preferred one, or else the last."""
        slots = reversed(Slot) if preferred is None else [preferred]
        with_room = (s for s in slots if (item := self.worn[s]) and len(item.gems) < MAX_GEMS)
        return next(with_room, None)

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

    def with_changed(self, change: Callable[[Item], Item]) -> "Kit":
        """Returns the kit with a change made to each object that is worn or carried, gems too."""

        def changed(item: Item) -> Item:
            item = change(item)
            return replace(item, gems=tuple(map(change, item.gems))) if item.gems else item

        return replace(
            self,
            pack=tuple(tuple(map(changed, stack)) for stack in self.pack),
            worn=tuple(changed(item) if item else None for item in self.worn),
            keys=tuple(map(change, self.keys)),
            prizes=tuple(map(change, self.prizes)),
        )

    def with_stack(self, index: int, stack: Stack) -> "Kit":
        """Returns the kit with another stack at one index of the pack."""
        return replace(self, pack=(*self.pack[:index], stack, *self.pack[index + 1 :]))

    def with_worn(self, slot: Slot, item: Item | None) -> "Kit":
        """Returns the kit with another object, or with nothing, in one slot."""
        return replace(self, worn=(*self.worn[:slot], item, *self.worn[slot + 1 :]))

    def with_equipped(self, index: int, slot: Slot) -> "Kit":
        """Returns the kit with a carried object worn, and any that it displaces in its place."""
        old = self.worn[slot]
        return self.with_worn(slot, self.carried[index]).with_stack(index, (old,) if old else ())

    def with_gem(self, index: int, slot: Slot) -> "Kit":
        """Returns the kit with a carried gem set in a worn object."""
        host = self.equipment[slot]
        host = replace(host, gems=(*host.gems, self.carried[index]))
        return self.with_worn(slot, host).with_stack(index, ())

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
