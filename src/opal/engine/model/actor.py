"""Actors: the player and the NPCs, who differ only in their data and in who chooses their moves."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Protocol, Self

from opal.content.model.pack import Content
from opal.content.model.templates import NO_DICE, ActorTemplate, NpcTemplate, ObjectTemplate
from opal.content.model.vocabulary import PLAYER_SIDE, Ability
from opal.core.dice import Dice
from opal.core.geometry.grid import Cell, Cells
from opal.core.rng import Rng
from opal.engine.model.inventory import Kit
from opal.engine.model.item import Item
from opal.engine.model.stats import BaseStats, Damage, Stats, stats_of

PLAYER_ID = 0
_CHANCE_TO_START_ASLEEP = 4 / 5
_EMPTY_KIT = Kit()


@dataclass(frozen=True)
class Power:
    """The values that DAM and ATTR have in the steps of an effect."""

    damage: Damage
    strength: Dice = NO_DICE


@dataclass(frozen=True)
class Windup:
    """An effect that has marked its cells, and is yet to land on them."""

    effect: str
    title: str  # The effect of which `effect` is a form, or else the same name.
    power: Power
    centre: Cell
    cells: Cells
    turns: int  # Of its user's, to the end of the one in which it lands.
    player_moves: int  # The player's count of moves when the cells were marked.


@dataclass(slots=True)
class Actor:
    """The player or an NPC.

    Call `refresh` after a change to its template, base numbers, kit, counters or set of statuses.
    """

    id: int
    template: ActorTemplate
    cell: Cell
    base_hp: int
    base_speed: int
    base_dodge: int = 0
    side: str = ""
    wounds: int = 0  # HP lost.
    kit: Kit = _EMPTY_KIT
    loot: tuple[Item, ...] = ()  # Picked up or stolen by an NPC, and dropped at its death.
    statuses: dict[str, int | None] = field(default_factory=dict)  # Turns left; None is for ever.
    cooldowns: dict[str, int] = field(default_factory=dict)  # The turns left, by effect.
    windups: tuple[Windup, ...] = ()
    # For EVERY and ONCE, by `ActiveTrigger.key`.
    trigger_counts: dict[str, int] = field(default_factory=dict)
    dormant: bool = False  # In the natural sleep of the SLEEP ability, which is no status.
    tracking_turns: int = 0  # Turns for which it still knows where the player is.
    heard_noise: Cell | None = None  # A noise that it is on its way to.
    alert: bool = False  # It has noticed a foe.
    provoked: bool = False  # It has been attacked, so CALM no longer holds it back.
    summoned: bool = False
    tamed: bool = False
    counters: dict[str, int] = field(default_factory=dict)  # One that is absent is at its START.
    learned: tuple[str, ...] = ()  # The names of effects.
    hidden: bool = False
    disguise: ObjectTemplate | None = None  # The object that it passes for.

    stats: Stats = field(init=False, compare=False, repr=False)

    @classmethod
    def roll(cls, id: int, template: ActorTemplate, cell: Cell, content: Content, rng: Rng) -> Self:
        """Makes an actor, rolling all its dice except DAM."""
        hp = max(1, rng.scale(template.hp.roll(rng), content.mode_for(template).hp))
        speed = max(1, template.speed.roll(rng))
        actor = cls(id, template, cell, hp, speed, template.dodge.roll(rng), template.side)
        actor.dormant = Ability.SLEEP in template.abilities and rng.chance(_CHANCE_TO_START_ASLEEP)
        for each in template.has:
            counter = content.counter[each.name]
            actor.counters[counter.name] = counter.bounds.clamp(each.count.roll(rng))
        if isinstance(template, NpcTemplate):
            actor.hidden, actor.disguise = template.hidden, _roll_disguise(template, content, rng)
        actor.refresh(content)
        return actor

    def copy(self) -> Self:
        """Returns a copy that changes apart from this actor."""
        twin = replace(
            self,
            statuses=self.statuses.copy(),
            cooldowns=self.cooldowns.copy(),
            trigger_counts=self.trigger_counts.copy(),
            counters=self.counters.copy(),
        )
        twin.stats = self.stats
        return twin

    def refresh(self, content: Content) -> None:
        """Works out the actor's stats again."""
        counters = tuple(
            each for each in self.counters.items() if content.counter[each[0]].changes_stats
        )
        base = BaseStats(self.template, self.base_speed, self.base_dodge, counters, self.learned)
        self.stats = stats_of(content, base, self.kit, self.statuses)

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
        """Whether the actor leaves everyone alone, for now."""
        return not self.provoked and Ability.CALM in self.stats.abilities

    @property
    def senses_player(self) -> bool:
        """Whether an NPC knows where the player is without seeing them."""
        return self.tracking_turns > 0 or Ability.TELE in self.stats.abilities

    @property
    def unaware(self) -> bool:
        """Whether an NPC is awake, and isn't tracking the player."""
        return not self.tracking_turns and not self.asleep

    @property
    def winding_up(self) -> tuple[str, ...]:
        """The names of the effects that the actor is winding up."""
        return tuple(windup.effect for windup in self.windups) if self.windups else ()


def _roll_disguise(npc: NpcTemplate, content: Content, rng: Rng) -> ObjectTemplate | None:
    """Draws an object for an NPC to pass for: if possible, one that could well be lying there."""
    if npc.disguise is None or npc.side == PLAYER_SIDE:
        return None
    kinds = [each for each in content.objects if each.type is npc.disguise]
    if likely := [each for each in kinds if each.spawn_weight and not each.unique]:
        return rng.weighted(likely, [each.spawn_weight for each in likely])
    return rng.choice(kinds) if kinds else None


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
    @property
    def calm(self) -> bool: ...
    @property
    def counters(self) -> Mapping[str, int]: ...


def hostile(one: ActorLike, other: ActorLike) -> bool:
    """Says whether two actors are foes."""
    return sides_are_hostile(one.side, other.side)


def sides_are_hostile(one: str, other: str) -> bool:
    """Says whether two sides are foes. An NPC with no side is the foe of the player's alone."""
    return one != other and (PLAYER_SIDE in (one, other) or bool(one and other))


def effects_of(npc: ActorLike) -> tuple[str, ...]:
    """Returns the names of the effects that an NPC can use: its own, and then any skills."""
    stats = npc.stats
    return (*stats.base.template.effects, *stats.skills)


def badly_hurt(actor: ActorLike) -> bool:
    """Says whether an actor has less than half of its HP."""
    return 2 * actor.hp < actor.max_hp


def survives(actor: ActorLike, defence_change: int) -> bool:
    """Says whether an actor would have any HP left after a change in DEF, which adds to HP."""
    return actor.hp + defence_change > 0


def flees(npc: ActorLike) -> bool:
    """Says whether an NPC would rather run than fight."""
    abilities = npc.stats.abilities
    return Ability.TIMID in abilities or (Ability.FLEE in abilities and badly_hurt(npc))


def event_subject(actor: Actor) -> ActorTemplate | None:
    """Returns the `npc` of an event about an actor: its template, or None for the player."""
    return None if actor.id == PLAYER_ID else actor.template
