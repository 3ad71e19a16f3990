"""The player and the NPCs."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from opal.content.templates import Ability, NpcTemplate
from opal.core.dice import Dice
from opal.core.grid import Cell
from opal.core.rng import Rng
from opal.engine.model.items import Item
from opal.engine.model.kit import Kit

PLAYER_ID = 0
PLAYER_HP = Dice(50, 30, 5)
_STARTS_ASLEEP = 4 / 5


class Status(StrEnum):
    """A condition that lasts some of its bearer's turns."""

    ASLEEP = "asleep"
    DETECTING = "detecting"
    HASTED = "hasted"
    SLOWED = "slowed"
    WAKEFUL = "wakeful"  # Can't be put to sleep, so that no NPC can keep the player asleep.


def _paced(speed: int, statuses: dict[Status, int]) -> int:
    if Status.HASTED in statuses:
        speed *= 2
    if Status.SLOWED in statuses:
        speed //= 2
    return max(1, speed)


@dataclass(slots=True)
class Player:
    cell: Cell
    base_hp: int
    wounds: int = 0
    kit: Kit = field(default_factory=Kit)
    statuses: dict[Status, int] = field(default_factory=dict)
    kills: int = 0

    @property
    def max_hp(self) -> int:
        return self.base_hp + self.kit.stats.defence

    @property
    def hp(self) -> int:
        return self.max_hp - self.wounds

    @property
    def speed(self) -> int:
        speed = self.kit.stats.speed
        return _paced(speed, self.statuses) if self.statuses else speed


@dataclass(slots=True)
class Npc:
    id: int
    template: NpcTemplate
    cell: Cell
    max_hp: int
    base_speed: int
    wounds: int = 0
    dormant: bool = False  # In the natural sleep of the SLEEP ability.
    trail: int = 0  # Turns for which it still knows where the player is.
    loot: tuple[Item, ...] = ()
    statuses: dict[Status, int] = field(default_factory=dict)

    @classmethod
    def roll(cls, id: int, template: NpcTemplate, cell: Cell, rng: Rng) -> Self:
        return cls(
            id,
            template,
            cell,
            max_hp=max(1, template.hp.roll(rng)),
            base_speed=max(1, template.speed.roll(rng)),
            dormant=Ability.SLEEP in template.abilities and rng.chance(_STARTS_ASLEEP),
        )

    @property
    def hp(self) -> int:
        return self.max_hp - self.wounds

    @property
    def speed(self) -> int:
        return _paced(self.base_speed, self.statuses) if self.statuses else self.base_speed

    @property
    def asleep(self) -> bool:
        return self.dormant or (bool(self.statuses) and Status.ASLEEP in self.statuses)


Actor = Player | Npc
