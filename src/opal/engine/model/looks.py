"""Looks: the names that objects go by until the player knows their kind."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from opal.content.model.pack import Content
from opal.content.model.templates import ObjectTemplate
from opal.core.color import Color
from opal.core.dice import Dice
from opal.core.rng import Rng
from opal.engine.model.item import Item


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class UnknownObject(ObjectTemplate):
    """Takes the place of a kind of object that the player doesn't know, in views and events."""

    is_unknown = True


@dataclass(frozen=True)
class Look:
    """The name that one kind of object was dealt, and the price and weight that go with it."""

    kind: ObjectTemplate
    name: str
    value: int  # These two are alike for all the kinds of a type.
    weight: int
    known: bool = False

    @cached_property
    def template(self) -> UnknownObject:
        """The kind as it seems. It has the colour that its look names, if that names one."""
        words = self.name.upper().replace("GREY", Color.GRAY).split()
        color = next((Color(word) for word in words if word in Color.__members__), Color.WHITE)
        value, weight = Dice.constant(self.value), Dice.constant(self.weight)
        return UnknownObject(
            name=self.name,
            type=self.kind.type,
            symbol=self.kind.symbol,
            colors=(color,),
            value=value,
            weight=weight,
        )


@dataclass(frozen=True)
class Looks:
    """All the looks of one game, and how much of them the player has learnt."""

    dealt: tuple[Look, ...] = ()
    all_told: bool = False  # The game is over, so even each object's PLUS and curse is known.

    @classmethod
    def deal(cls, content: Content, seed: str) -> Self:
        """Gives each kind of object one of the names for its type. What a lock needs gets none."""
        dealt = []
        for tag in dict.fromkeys(look.tag for look in content.game.looks):
            kinds = [k for k in content.objects if k.type == tag and not content.is_key(k)]
            names = [look.name for look in content.game.looks if look.tag == tag]
            value = round(sum(kind.value.mean for kind in kinds) / max(1, len(kinds)))
            weight = round(sum(kind.weight.mean for kind in kinds) / max(1, len(kinds)))
            own_names = dict.fromkeys(kind.name for kind in kinds)  # Namesakes share a look.
            looks = dict(zip(own_names, Rng(seed, f"looks {tag}").shuffled(names), strict=False))
            dealt += [Look(k, looks[k.name], value, weight) for k in kinds if k.name in looks]
        return cls(tuple(dealt))

    @cached_property
    def unknown(self) -> dict[ObjectTemplate, Look]:
        """The look of each kind that the player doesn't know."""
        return {look.kind: look for look in self.dealt if not (look.known or self.all_told)}

    @cached_property
    def discoveries(self) -> tuple[tuple[str, ObjectTemplate], ...]:
        """The name of each look that the player has seen through, with its kind."""
        known = {look.name: look.kind for look in self.dealt if look.kind not in self.unknown}
        return tuple(known.items())

    def knowing(self, kind: ObjectTemplate) -> "Looks":
        """Returns the looks with one more kind known."""
        if kind not in self.unknown:
            return self
        name = self.unknown[kind].name
        return Looks(tuple(replace(k, known=True) if k.name == name else k for k in self.dealt))

    def kind_as_known(self, kind: ObjectTemplate) -> ObjectTemplate:
        """Returns a kind of object, or what stands for it while it is unknown."""
        look = self.unknown.get(kind)
        return look.template if look else kind

    def as_known(self, item: Item) -> Item:
        """Returns an object without all that the player has yet to learn of it."""
        if look := self.unknown.get(item.template):
            blank = Item(item.id, look.template, 0, 0, 0, 0, 0, look.value, look.weight)
            return replace(blank, dropped=item.dropped, sale=item.sale, lot=item.lot)
        if not item.has_secrets:
            return item
        if self.all_told:
            return replace(item, identified=True)
        return replace(item.with_plus(0), cursed=False)


NO_LOOKS = Looks()
