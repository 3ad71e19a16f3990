"""What an actor's body, gear and statuses add up to. The rules ask this, and never those."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.steps import Percent, Trigger
from opal.content.model.templates import ActorTemplate, PlayerTemplate, StatusTemplate, TriggerOwner
from opal.content.model.vocabulary import (
    Ability,
    ObjectType,
    StoppableAction,
    StrikePattern,
    TriggerEvent,
)
from opal.core.dice import Dice
from opal.core.rng import Rng
from opal.engine.model.inventory import Kit, Slot
from opal.engine.model.item import Item

BASE_SIGHT = 5
MAX_SIGHT = 20
BASE_CAPACITY = 100
MOVE_NOISE, ATTACK_NOISE = 0, 3  # What each adds to the player's NOISE. Other deeds are silent.
MAX_NUMBER = 10**15  # Of anything that statuses can multiply or pile up. A save has 64 bits for it.
_WEIGHT_PER_SPEED = 10
# Stats are worked out often, and looking up an enum's member is slow.
_CONTAINER, _LIGHT, _STILL = ObjectType.CONTAINER, Slot.LIGHT, Ability.STILL
_TURN, _TELE = TriggerEvent.TURN, Ability.TELE
_NO_STOPS, _NO_STRIKES = frozenset[StoppableAction](), frozenset[StrikePattern]()
_MAX_DAMAGE_PERCENT = 10_000  # Percent, of damage.


@dataclass(frozen=True)
class Damage:
    """Dice that are added up, and then scaled. It is never below 0."""

    dice: tuple[Dice, ...] = ()
    percent: int = 100

    def __bool__(self) -> bool:
        return any(self.dice)

    def _scaled(self, total: int) -> int:
        return min(MAX_NUMBER * 10, max(0, total) * self.percent // 100)

    @property
    def least(self) -> int:
        return self._scaled(sum(each.least for each in self.dice))

    @cached_property
    def most(self) -> int:
        return self._scaled(sum(each.most for each in self.dice))

    @cached_property
    def mean(self) -> float:
        """The average roll.

        It is exact unless the dice can roll below 0, where it treats all their totals as alike.
        """
        least = most = 0
        for each in self.dice:
            least += each.least
            most += each.most
        if least >= 0:
            return (least + most) / 2 * (self.percent / 100)
        return most * (most + 1) / 2 / (most - least + 1) * (self.percent / 100) if most > 0 else 0

    def roll(self, rng: Rng) -> int:
        """Rolls the dice, and returns their scaled total."""
        total = 0
        for each in self.dice:
            total += each.roll(rng)
        return total if self.percent == 100 and 0 <= total <= MAX_NUMBER else self._scaled(total)


class BaseStats(NamedTuple):
    """An actor with nothing on: its template, and what it rolled."""

    template: ActorTemplate
    speed: int
    dodge: int


class Mobility(NamedTuple):
    """What an actor can cross."""

    passes: bool
    tunnels: bool
    clings: bool  # It never falls.
    flies: bool
    swims: bool


class ActiveTrigger(NamedTuple):
    """A trigger that an actor has, with the entry or object that gives it."""

    trigger: Trigger
    carrier: TriggerOwner
    item: Item | None
    key: str  # Under which the actor counts how often it has happened.


@dataclass(slots=True)
class Stats:
    """An actor's numbers, abilities and triggers, with its gear and statuses counted in.

    Views and forks share it, so it is never changed. Frozen, it would be slow to make, and as a
    tuple, slow to read.
    """

    base: BaseStats
    defence: int
    damage: Damage
    speed: int
    dodge: int
    hit: int
    sight: int
    weight: int
    capacity: int
    treasure: int
    statuses: tuple[str, ...]  # Those that last some turns, and those that gear grants.
    abilities: frozenset[Ability]
    mobility: Mobility
    asleep: bool
    stops: frozenset[StoppableAction]
    strikes: frozenset[StrikePattern]
    resists: Mapping[str, int]  # By name, in lower case.
    triggers: Mapping[str, list[ActiveTrigger]]  # By event.
    noise: int = 0  # Added to that of the game.
    emitted_elements: tuple[str, ...] = ()  # The elements that it brings to any cell that it is in.
    placid: bool = False  # As an NPC, it at most strays, until it sees or hears of a foe.

    @property
    def burden(self) -> int:
        """Speed lost to weight."""
        return _burden(self.weight, self.capacity)

    def is_slowed_by(self, weight: int) -> bool:
        """Says whether so much more weight would cost speed."""
        return _burden(self.weight + weight, self.capacity) > self.burden

    def resisted(self, name: str, amount: int) -> int:
        """Returns what is left of an element's damage, or of a status's turns."""
        share = self.resists.get(name.casefold()) if self.resists else None
        return amount * (100 - min(100, share)) // 100 if share else amount


def _burden(weight: int, allowance: int) -> int:
    return max(0, weight - allowance) // _WEIGHT_PER_SPEED


def stats_of(content: Content, body: BaseStats, kit: Kit, lasting: Iterable[str]) -> Stats:
    """Adds up a body, a kit, and the statuses of those names."""
    template, gear = body.template, kit.equipped()
    special = [item for item in (*gear, *kit.prizes) if item.template.has_special_powers]
    granted = [content.status[name].name for item in special for name in item.template.grants]
    names = tuple(dict.fromkeys([*lasting, *granted]) if granted else lasting)
    statuses = [content.status[name] for name in names]

    defence, dodge, hit, speed = 0, body.dodge, 0, body.speed
    for item in (*gear, *kit.studied):
        defence += item.defence
        dodge += item.dodge
        hit += item.hit
        speed += item.speed
    weight, allowance, treasure = 0, BASE_CAPACITY, kit.gold
    for item in kit.all_items():
        weight += item.weight
        treasure += item.value
        if item.template.type is _CONTAINER:
            allowance += item.attribute
    speed = max(1, speed - _burden(weight, allowance))
    sight = BASE_SIGHT + (light.attribute if (light := kit.worn[_LIGHT]) else 0)
    damage = Damage((template.damage, *[i.template.damage for i in gear if i.template.damage]))

    abilities, stops, asleep = template.abilities, _NO_STOPS, False
    if statuses:
        speed = max(1, _modified(speed, [status.speed for status in statuses]))
        dodge = _modified(dodge, [status.dodge for status in statuses])
        hit = _modified(hit, [status.hit for status in statuses])
        sight = _modified(sight, [status.sight for status in statuses])
        damage = _modified_damage(damage, [status.damage for status in statuses])
        abilities = abilities.union(*(status.abilities for status in statuses))
        asleep = any(Ability.SLEEP in status.abilities for status in statuses)
        stops = (
            frozenset(StoppableAction)
            if asleep
            else stops.union(*(status.stops for status in statuses))
        )
    if _STILL in abilities:
        stops |= {StoppableAction.MOVE}

    resists, hooks = _reactions(template, special, statuses)
    strikes = _NO_STRIKES.union(*[item.template.strikes for item in special])
    sight = min(MAX_SIGHT, max(1, sight))
    numbers = defence, damage, speed, dodge, hit, sight, weight, allowance, treasure
    noise = template.noise.least if isinstance(template, PlayerTemplate) else 0
    if special or statuses:
        noise += sum(i.template.noise.least for i in special) + sum(s.noise.least for s in statuses)
    traits = abilities, _gait(abilities), asleep, stops, strikes, resists, hooks
    placid = not names and _TURN not in hooks and _TELE not in abilities
    return Stats(body, *numbers, names, *traits, noise, _kindled(hooks) if hooks else (), placid)


def _kindled(hooks: Mapping[str, list[ActiveTrigger]]) -> tuple[str, ...]:
    triggers = (
        hook.trigger
        for event in (TriggerEvent.TURN, TriggerEvent.MOVE)
        for hook in hooks.get(event, ())
    )
    return tuple(dict.fromkeys(s.element for each in triggers for s in each.steps if s.element))


def _modified(value: int, changes: list[Dice | Percent]) -> int:
    """Adds first, and then scales."""
    value += sum(change.least for change in changes if isinstance(change, Dice))
    whole = 1
    for change in changes:
        if isinstance(change, Percent):
            value, whole = value * change.share, whole * 100
    return max(-MAX_NUMBER, min(MAX_NUMBER, value // whole))


def _modified_damage(damage: Damage, changes: list[Dice | Percent]) -> Damage:
    added = (change for change in changes if isinstance(change, Dice) and change)
    scales: list[Dice | Percent] = [change for change in changes if isinstance(change, Percent)]
    return Damage((*damage.dice, *added), min(_MAX_DAMAGE_PERCENT, _modified(100, scales)))


@cache
def _gait(abilities: frozenset[Ability]) -> Mobility:
    passes = Ability.PASS in abilities
    tunnels, flies = Ability.TUNNEL in abilities and not passes, Ability.FLY in abilities
    clings = passes or flies or Ability.CLING in abilities
    return Mobility(passes, tunnels, clings, flies, Ability.SWIM in abilities)


def _reactions(
    template: ActorTemplate, gear: list[Item], statuses: list[StatusTemplate]
) -> tuple[dict[str, int], dict[str, list[ActiveTrigger]]]:
    carriers: list[tuple[TriggerOwner, Item | None]] = [(template, None)]
    carriers += [(item.template, item) for item in gear] + [(each, None) for each in statuses]
    resists: dict[str, int] = {}
    hooks: dict[str, list[ActiveTrigger]] = {}
    for carrier, item in carriers:
        for resist in carrier.resists:
            name = resist.name.casefold()
            resists[name] = resists.get(name, 0) + resist.share
        for hook in triggers_of(carrier, item) if carrier.triggers else ():
            hooks.setdefault(hook.trigger.event, []).append(hook)
    return resists, hooks


def triggers_of(carrier: TriggerOwner, item: Item | None = None) -> list[ActiveTrigger]:
    """Returns the triggers of an entry, or of one object that is made from it."""
    owner = item.id if item else "status" if isinstance(carrier, StatusTemplate) else "own"
    return [
        ActiveTrigger(trigger, carrier, item, f"{owner} {number} {carrier.name}")
        for number, trigger in enumerate(carrier.triggers)
    ]
