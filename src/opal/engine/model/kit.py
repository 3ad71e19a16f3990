"""The player's pack and equipment, and what they add up to.

A Kit is a value: each change returns a new one. So the rules can weigh a change before they allow
it, and a screen can show what wearing something would do.
"""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from opal.content.templates import ObjectType
from opal.core.dice import Dice
from opal.engine.model.items import Item, Stack

PACK_SIZE = 10
BARE_HANDS = Dice(0, 1, 4)
BASE_SPEED = 10
BASE_SIGHT = 5
FARTHEST_SIGHT = 20
BASE_ALLOWANCE = 100
_WEIGHT_PER_SPEED = 10


class Slot(IntEnum):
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


class Stats(NamedTuple):
    defence: int
    damage: tuple[Dice, ...]
    speed: int
    dodge: int
    hit: int
    sight: int
    weight: int
    allowance: int
    treasure: int

    @property
    def burden(self) -> int:
        """Speed lost to weight."""
        return _burden(self.weight, self.allowance)


def _burden(weight: int, allowance: int) -> int:
    return max(0, weight - allowance) // _WEIGHT_PER_SPEED


@dataclass(frozen=True)
class Kit:
    pack: tuple[Stack, ...] = ((),) * PACK_SIZE
    worn: tuple[Item | None, ...] = (None,) * len(Slot)
    studied: tuple[Item, ...] = ()  # Books that have been read.
    gold: int = 0

    @cached_property
    def stats(self) -> Stats:
        worn = [item for item in self.worn if item]
        defence = dodge = hit = speed = 0
        for item in (*worn, *self.studied):
            defence += item.defence
            dodge += item.dodge
            hit += item.hit
            speed += item.speed
        weight, allowance, treasure = 0, BASE_ALLOWANCE, self.gold
        for item in chain(worn, *self.pack):
            weight += item.weight
            treasure += item.value
            if item.template.type is ObjectType.CONTAINER:
                allowance += item.attribute
        light = self.worn[Slot.LIGHT]
        return Stats(
            defence=defence,
            damage=(BARE_HANDS, *(item.template.damage for item in worn if item.template.damage)),
            speed=max(1, BASE_SPEED + speed - _burden(weight, allowance)),
            dodge=dodge,
            hit=hit,
            sight=min(FARTHEST_SIGHT, max(1, BASE_SIGHT + (light.attribute if light else 0))),
            weight=weight,
            allowance=allowance,
            treasure=treasure,
        )

    @property
    def quiver(self) -> int | None:
        """The pack index that shots come from: the first with ammunition."""
        arrows = (i for i, s in enumerate(self.pack) if s and s[0].type is ObjectType.AMMUNITION)
        return next(arrows, None)

    def room_for(self, item: Item) -> int | None:
        """The pack index that would take an object."""
        for index, stack in enumerate(self.pack):
            if stack and stack[0].stacks_with(item):
                return index
        return self.pack.index(()) if () in self.pack else None

    def slot_for(self, item: Item, preferred: Slot | None = None) -> Slot | None:
        """Where an object would be worn: an empty slot first, then the preferred one."""
        slots = SLOTS_FOR.get(item.type, ())
        return min(
            slots, key=lambda slot: (self.worn[slot] is not None, slot != preferred), default=None
        )

    def with_stack(self, index: int, stack: Stack) -> "Kit":
        return Kit(
            (*self.pack[:index], stack, *self.pack[index + 1 :]), self.worn, self.studied, self.gold
        )

    def with_worn(self, slot: Slot, item: Item | None) -> "Kit":
        return replace(self, worn=(*self.worn[:slot], item, *self.worn[slot + 1 :]))

    def wearing(self, index: int, slot: Slot) -> "Kit":
        """With a carried object worn, and whatever it displaces in its place in the pack."""
        old = self.worn[slot]
        return self.with_worn(slot, self.pack[index][0]).with_stack(index, (old,) if old else ())

    def after_using(self, index: int) -> "Kit":
        """With one dose, charge or shot gone from a stack, or a book read."""
        item, *rest = self.pack[index]
        if item.type in (ObjectType.AMMUNITION, ObjectType.WAND) and item.attribute > 1:
            rest.insert(0, replace(item, attribute=item.attribute - 1))
        kit = self.with_stack(index, tuple(rest))
        return replace(kit, studied=(*kit.studied, item)) if item.type is ObjectType.BOOK else kit
