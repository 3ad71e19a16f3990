"""The player and the NPCs, who differ only in who chooses their moves and in their data."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Protocol, Self

from opal.content.model.pack import Content
from opal.content.model.templates import NO_DICE, ActorTemplate
from opal.content.model.vocabulary import PLAYER_SIDE, Ability
from opal.core.copying import shallow
from opal.core.dice import Dice
from opal.core.geometry.grid import Cell, Cells
from opal.core.rng import Rng
from opal.engine.model.inventory import Kit
from opal.engine.model.item import Item
from opal.engine.model.stats import BaseStats, Damage, Stats, stats_of

PLAYER_ID = 0
_STARTS_ASLEEP = 4 / 5
_EMPTY_KIT = Kit()


@dataclass(frozen=True, slots=True)
class Power:
    """What DAM and ATTR stand for in the steps of an effect."""

    damage: Damage
    strength: Dice = NO_DICE


@dataclass(frozen=True, slots=True)
class Windup:
    """An effect that has marked its cells, and is yet to land on them."""

    effect: str
    title: str  # The effect of which that is a form, or else the same.
    power: Power
    centre: Cell
    cells: Cells
    turns: int  # Of its user's, to the end of that in which it lands.
    player_moves: int  # That the player had made when the cells were marked.


@dataclass(slots=True)
class Actor:
    """The player or an NPC.

    Call `refresh` after a change to its template, base numbers, kit or set of statuses.
    """

    id: int
    template: ActorTemplate
    cell: Cell
    base_hp: int
    base_speed: int
    base_dodge: int = 0
    side: str = ""
    wounds: int = 0
    kit: Kit = _EMPTY_KIT
    loot: tuple[Item, ...] = ()  # Picked up in passing, and dropped at its death.
    statuses: dict[str, int] = field(default_factory=dict)  # The turns left of each.
    cooldowns: dict[str, int] = field(default_factory=dict)  # Likewise, by effect.
    windups: tuple[Windup, ...] = ()
    trigger_counts: dict[str, int] = field(
        default_factory=dict
    )  # For EVERY and ONCE, by `Hook.key`.
    dormant: bool = False  # In the natural sleep of the SLEEP ability.
    tracking_turns: int = 0  # Turns for which it still knows where the player is.
    heard_noise: Cell | None = None  # A noise that it is on its way to.
    alert: bool = False  # It has noticed a foe.
    provoked: bool = False  # It has been attacked, so CALM no longer holds it back.
    summoned: bool = False
    tamed: bool = False

    stats: Stats = field(init=False, compare=False, repr=False)

    @classmethod
    def roll(cls, id: int, template: ActorTemplate, cell: Cell, content: Content, rng: Rng) -> Self:
        """Makes an actor, rolling all its dice except DAM."""
        hp, speed = max(1, template.hp.roll(rng)), max(1, template.speed.roll(rng))
        actor = cls(id, template, cell, hp, speed, template.dodge.roll(rng), template.side)
        actor.dormant = Ability.SLEEP in template.abilities and rng.chance(_STARTS_ASLEEP)
        actor.refresh(content)
        return actor

    def copy(self) -> Self:
        """Returns an actor that is the same now, and changes apart from this one."""
        copy = shallow(self)
        copy.statuses, copy.cooldowns = self.statuses.copy(), self.cooldowns.copy()
        copy.trigger_counts = self.trigger_counts.copy()
        return copy

    def refresh(self, content: Content) -> None:
        """Works out the actor's stats again."""
        body = BaseStats(self.template, self.base_speed, self.base_dodge)
        self.stats = stats_of(content, body, self.kit, self.statuses)

    @property
    def max_hp(self) -> int:
        return self.base_hp + self.stats.defence

    @property
    def hp(self) -> int:
        return self.base_hp + self.stats.defence - self.wounds

    @property
    def speed(self) -> int:
        return self.stats.speed

    @property
    def asleep(self) -> bool:
        return self.dormant or self.stats.asleep

    @property
    def calm(self) -> bool:
        """Whether it leaves everyone alone, for now."""
        return Ability.CALM in self.stats.abilities and not self.provoked

    @property
    def unaware(self) -> bool:
        """Whether it is awake, and off the player's trail."""
        return not self.tracking_turns and not self.asleep


class ActorLike(Protocol):
    """An actor as far as an estimate needs it: the actor itself, or the player's sighting of it."""

    @property
    def id(self) -> int: ...
    @property
    def cell(self) -> Cell: ...
    @property
    def hp(self) -> int: ...
    @property
    def max_hp(self) -> int: ...
    @property
    def side(self) -> str: ...
    @property
    def stats(self) -> Stats: ...
    @property
    def asleep(self) -> bool: ...
    @property
    def unaware(self) -> bool: ...


def hostile(one: ActorLike, other: ActorLike) -> bool:
    """Says whether two are foes."""
    return sides_are_hostile(one.side, other.side)


@lru_cache(maxsize=1024)  # A look-up is quicker than a call.
def sides_are_hostile(one: str, other: str) -> bool:
    """Says whether two sides are foes. Having none, an NPC is the foe of the player's alone."""
    return one != other and (PLAYER_SIDE in (one, other) or bool(one and other))


def badly_hurt(figure: ActorLike) -> bool:
    """Says whether an actor has less than half of its HP."""
    return 2 * figure.hp < figure.max_hp


def flees(figure: ActorLike) -> bool:
    """Says whether an NPC would rather run than fight."""
    abilities = figure.stats.abilities
    return Ability.TIMID in abilities or (Ability.FLEE in abilities and badly_hurt(figure))


def event_subject(actor: Actor) -> ActorTemplate | None:
    """Returns what an event names an actor by: its template, or None for the player."""
    return None if actor.id == PLAYER_ID else actor.template
