"""Items: the objects in a game, each rolled from its template."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Self

from opal.content.model.templates import ObjectTemplate
from opal.content.model.vocabulary import (
    NEGATIVE_ATTRIBUTE_TYPES,
    STACKABLE_TYPES,
    ObjectType,
    PlusNumber,
)
from opal.core.dice import Dice
from opal.core.rng import Rng

MIN_RANGE = 5  # Of a ranged weapon.
MAX_GEMS = 3  # In one object.
MAX_PLUS = 10**9

# The ATTR of an object that rolls 0, so that files which never set it still work.
_DEFAULT_ATTRIBUTE = {
    ObjectType.AMMUNITION: 10,
    ObjectType.CONTAINER: 50,
    ObjectType.FOOD: 15,
    ObjectType.LIGHT: 2,
    ObjectType.WAND: 3,
}


@dataclass(frozen=True)
class Item:
    """One object, with all its dice rolled except DAM. Its numbers include its `plus`."""

    id: int
    template: ObjectTemplate
    attribute: int
    defence: int
    dodge: int
    hit: int
    speed: int
    value: int
    weight: int
    dropped: bool = False  # By the player, who then walks over it without picking it up.
    gems: tuple["Item", ...] = ()
    sale: bool = False  # Taking it costs its value in gold.
    lot: int = 0  # Unless it is 0, taking it removes the others with this number.
    soak: int = 0
    plus: int = 0
    cursed: bool = False
    identified: bool = False  # The player knows its plus and its curse.

    @classmethod
    def roll(cls, id: int, template: ObjectTemplate, rng: Rng) -> Self:
        """Makes an object from a template, rolling all its dice except DAM."""
        attribute = template.attribute.roll(rng)
        if template.type not in NEGATIVE_ATTRIBUTE_TYPES:
            attribute = max(0, attribute)
        attribute = attribute or _DEFAULT_ATTRIBUTE.get(template.type, 0)
        if template.type is ObjectType.RANGED:
            attribute = max(MIN_RANGE, attribute)
        value = template.value.roll(rng)
        if template.type is ObjectType.GOLD:
            value = value or max(1, attribute)
        item = cls(
            id,
            template,
            attribute,
            defence=template.defence.roll(rng),
            dodge=template.dodge.roll(rng),
            hit=template.hit.roll(rng),
            speed=template.speed.roll(rng),
            value=value,
            weight=template.weight.roll(rng),
            soak=template.soak.roll(rng),
            cursed=template.cursed > 0 and rng.chance(template.cursed / 100),
        )
        if not template.plus:
            return item
        dice = template.cursed_plus if item.cursed else None
        return item.with_plus((template.plus.dice if dice is None else dice).roll(rng))

    def with_plus(self, plus: int) -> Self:
        """Returns the object with another PLUS, and the numbers that follow from it."""
        plus = max(-MAX_PLUS, min(MAX_PLUS, plus))
        change = dict.fromkeys(self._plus_numbers, plus - self.plus)
        return replace(
            self,
            plus=plus,
            defence=self.defence + change.get(PlusNumber.DEF, 0),
            dodge=self.dodge + change.get(PlusNumber.DODGE, 0),
            hit=self.hit + change.get(PlusNumber.HIT, 0),
            soak=self.soak + change.get(PlusNumber.SOAK, 0),
            speed=self.speed + change.get(PlusNumber.SPEED, 0),
        )

    @property
    def _plus_numbers(self) -> frozenset[PlusNumber]:
        return self.template.plus.numbers if self.template.plus else frozenset()

    @property
    def name(self) -> str:
        """The name of its kind, after its PLUS if it has one and that is known."""
        has_plus = self.identified and self.template.plus
        return f"{self.plus:+} {self.template.name}" if has_plus else self.template.name

    @property
    def damage(self) -> Dice:
        dice = self.template.damage
        has_plus = self.plus and PlusNumber.DAM in self._plus_numbers
        return replace(dice, base=dice.base + self.plus) if has_plus else dice

    @property
    def counters(self) -> dict[str, int]:
        """The points that it adds to its wearer's counters, by the names in its entry."""
        points = Counter[str]()
        for each in self.template.has:
            points[each.name] += each.count.least
        for name in self.template.plus.counters if self.template.plus else ():
            points[name] += self.plus
        return points

    @property
    def has_secrets(self) -> bool:
        """Whether it may have a PLUS or a curse of which the player doesn't know."""
        return not self.identified and bool(self.template.plus or self.template.cursed)

    @property
    def type(self) -> ObjectType:
        return self.template.type

    @property
    def total_defence(self) -> int:
        """The DEF of the object and of its gems."""
        return self.defence + sum(gem.defence for gem in self.gems) if self.gems else self.defence

    @property
    def has_terms(self) -> bool:
        """Whether taking the object costs gold, or other objects."""
        return self.sale or self.lot != 0

    @property
    def on_offer(self) -> bool:
        """Whether the object is picked up only on purpose, and not by walking onto it."""
        return self.has_terms or self.template.type is ObjectType.PRIZE

    def stacks_with(self, other: "Item") -> bool:
        """Says whether two objects can share a place in the pack."""
        return self.type in STACKABLE_TYPES and self.template == other.template


Stack = tuple[Item, ...]


def quantity(stack: Stack) -> int:
    """Returns how many a stack holds. One object of AMMUNITION is a bundle."""
    return sum(item.attribute if item.type is ObjectType.AMMUNITION else 1 for item in stack)
