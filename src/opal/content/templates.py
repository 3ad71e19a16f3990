"""What a description file describes. The engine makes NPCs and objects from these."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from functools import cached_property
from typing import TypeVar

from opal.core.color import Color
from opal.core.dice import Dice
from opal.core.integers import make_plain
from opal.core.text import stands_alone

DEFAULT_BOSS_FLOOR = 10
RAREST = 100
NO_DICE = Dice.constant(0)


class Ability(StrEnum):
    BOSS = "BOSS"
    CLING = "CLING"
    DESTROY = "DESTROY"
    ERRATIC = "ERRATIC"
    LAIR = "LAIR"
    PASS = "PASS"
    PICKUP = "PICKUP"
    SLEEP = "SLEEP"
    SMART = "SMART"
    TELE = "TELE"
    TUNNEL = "TUNNEL"
    UNIQ = "UNIQ"


class Effect(StrEnum):
    BLAST = "BLAST"
    BOLT = "BOLT"
    DETECT = "DETECT"
    DIG = "DIG"
    HASTE = "HASTE"
    HEAL = "HEAL"
    MAP = "MAP"
    SLEEP = "SLEEP"
    SLOW = "SLOW"
    TELEPORT = "TELEPORT"


class ObjectType(StrEnum):
    AMMUNITION = "AMMUNITION"
    AMULET = "AMULET"
    ARMOR = "ARMOR"
    BOOK = "BOOK"
    BOOTS = "BOOTS"
    CLOAK = "CLOAK"
    CONTAINER = "CONTAINER"
    FLASK = "FLASK"
    FOOD = "FOOD"
    GLOVES = "GLOVES"
    GOLD = "GOLD"
    HELMET = "HELMET"
    LIGHT = "LIGHT"
    OFFHAND = "OFFHAND"
    RANGED = "RANGED"
    RING = "RING"
    SCROLL = "SCROLL"
    WAND = "WAND"
    WEAPON = "WEAPON"


# The types that can be used, each with the effect that it has unless its entry names another.
USABLE = {
    ObjectType.BOOK: None,
    ObjectType.FLASK: Effect.HEAL,
    ObjectType.FOOD: Effect.HEAL,
    ObjectType.SCROLL: Effect.MAP,
    ObjectType.WAND: Effect.BOLT,
}


@dataclass(frozen=True, slots=True)
class Depth:
    """The floors from `first` to `last`, or all from `first` down."""

    first: int = 1
    last: int | None = None

    def __post_init__(self) -> None:
        make_plain(self, "first", "last")

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}-{self.last or ''}"

    def __contains__(self, floor: int) -> bool:
        return self.first <= floor <= (self.last or floor)


@dataclass(frozen=True, kw_only=True)
class Template:
    name: str
    description: str = ""
    colors: tuple[Color, ...] = (Color.WHITE,)
    rarity: int = 50
    depth: Depth = Depth()
    effect: Effect | None = None

    def __post_init__(self) -> None:
        """A script that varies a template may give plain words, and is told of a mistake now."""
        object.__setattr__(self, "effect", self.effect and Effect(self.effect))
        make_plain(self, "rarity")
        if not 1 <= self.rarity <= RAREST:
            raise ValueError(f"a rarity is out of range: {self.rarity} is not from 1 to {RAREST}")
        for field in fields(self):
            if field.type is Dice and not isinstance(value := getattr(self, field.name), Dice):
                raise TypeError(f"{field.name} must be an opal.Dice, not {value!r}")
        if not isinstance(self.depth, Depth):
            raise TypeError("to vary depth, write replace(template.depth, first=1, last=3)")

    @property
    def frequency(self) -> int:
        """Its weight in a draw."""
        return RAREST + 1 - self.rarity

    @property
    def unique(self) -> bool:
        """Whether it appears at most once a game."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class NpcTemplate(Template):
    symbol: str
    hp: Dice
    damage: Dice
    speed: Dice
    abilities: frozenset[Ability] = frozenset()

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "abilities", frozenset(map(Ability, self.abilities)))

    @cached_property
    def boss(self) -> bool:
        return Ability.BOSS in self.abilities

    @property
    def unique(self) -> bool:
        return self.boss or Ability.UNIQ in self.abilities

    @property
    def last_floor(self) -> int:
        """Where a boss stands if it has not appeared earlier."""
        return self.depth.last or max(DEFAULT_BOSS_FLOOR, self.depth.first)

    @cached_property
    def glyph(self) -> str:
        """The symbol, or a stand-in if that isn't one column wide."""
        letters = (char for char in self.name if char.isalnum())
        return next(char for char in (self.symbol, *letters, "?") if stands_alone(char))


@dataclass(frozen=True, kw_only=True)
class ObjectTemplate(Template):
    type: ObjectType
    attribute: Dice = NO_DICE
    damage: Dice = NO_DICE
    defence: Dice = NO_DICE
    dodge: Dice = NO_DICE
    hit: Dice = NO_DICE
    speed: Dice = NO_DICE
    value: Dice = NO_DICE
    weight: Dice = NO_DICE
    artifact: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "type", ObjectType(self.type))

    @property
    def unique(self) -> bool:
        return self.artifact

    @cached_property
    def effect_of_use(self) -> Effect | None:
        return self.effect or USABLE[self.type] if self.type in USABLE else None


AnyTemplate = TypeVar("AnyTemplate", bound=Template)


def fitting(templates: Sequence[Template], floor: int) -> list[int]:
    """The indices of those that may appear on a floor. Below the last DEPTH, the deepest go on."""
    floor = min(floor, max((template.depth.last or floor for template in templates), default=0))
    return [index for index, template in enumerate(templates) if floor in template.depth]


def bottom_floor(npcs: Sequence[NpcTemplate]) -> int | None:
    """The floor with no way down. Without a boss there is none."""
    return max((npc.last_floor for npc in npcs if npc.boss), default=None)


@dataclass(frozen=True)
class Content:
    """Everything that a game can contain."""

    npcs: tuple[NpcTemplate, ...] = ()
    objects: tuple[ObjectTemplate, ...] = ()

    def __post_init__(self) -> None:
        for name in ("npcs", "objects"):  # A script may give a list or a generator.
            object.__setattr__(self, name, tuple(getattr(self, name)))

    @cached_property
    def bottom(self) -> int | None:
        return bottom_floor(self.npcs)
