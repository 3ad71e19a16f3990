"""Items: the objects in a game, each rolled from its template."""

from dataclasses import dataclass
from typing import Self

from opal.content.model.templates import ObjectTemplate
from opal.content.model.vocabulary import NEGATIVE_ATTRIBUTE_TYPES, STACKABLE_TYPES, ObjectType
from opal.core.rng import Rng

MIN_RANGE = 5  # Of a ranged weapon.
MAX_GEMS = 3  # In one object.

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
    """One object, with all its dice rolled except DAM."""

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
        return cls(
            id,
            template,
            attribute,
            defence=template.defence.roll(rng),
            dodge=template.dodge.roll(rng),
            hit=template.hit.roll(rng),
            speed=template.speed.roll(rng),
            value=value,
            weight=template.weight.roll(rng),
        )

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
