"""An actor's stats: the sum of its own numbers, its gear and its statuses. Rules read only this."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self, TypeAlias

from opal.content.model.pack import Content
from opal.content.model.steps import Percent, Trigger
from opal.content.model.templates import (
    BASE_SIGHT,
    ActorTemplate,
    CounterTemplate,
    EntityTemplate,
    GameTemplate,
    PlayerTemplate,
    StatusTemplate,
    TriggerOwner,
)
from opal.content.model.vocabulary import Ability, StoppableAction, StrikePattern, TriggerEvent
from opal.core.cache import per_content
from opal.core.dice import Dice
from opal.core.rng import Rng
from opal.engine.model.inventory import Kit
from opal.engine.model.item import Item

MAX_SIGHT = 20
BASE_CAPACITY = 100  # The weight that can be carried at full speed.
MOVE_NOISE, ATTACK_NOISE = 0, 3  # Each adds to the player's NOISE. Other actions are silent.
MAX_NUMBER = 10**15  # Of anything that statuses can multiply or pile up. A save has 64 bits for it.
_WEIGHT_PER_SPEED = 10
_MAX_DAMAGE_PERCENT = 10_000
_ALL_ACTIONS = frozenset(StoppableAction)
_KEY_PREFIXES = {StatusTemplate: "status", CounterTemplate: "counter", GameTemplate: "game"}


@dataclass(frozen=True)
class Damage:
    """Damage dice, which are added up, scaled, and then soaked. The result is never below 0."""

    dice: tuple[Dice, ...] = ()
    percent: int = 100
    soak: int = 0
    scale: int = 100  # A mode's percentage. It follows `percent`, and is rounded by lot.

    def __bool__(self) -> bool:
        return any(self.dice)

    def _scaled(self, total: int) -> int:
        return max(0, total) * self.percent // 100

    def _less_soak(self, amount: int) -> int:
        return min(MAX_NUMBER * 10, max(0, amount - self.soak))

    def soaked(self, soak: int) -> "Damage":
        """Returns what is left of this damage after a target's SOAK."""
        return replace(self, soak=self.soak + soak) if soak else self

    @property
    def least(self) -> int:
        return self._less_soak(self._scaled(sum(d.least for d in self.dice)) * self.scale // 100)

    @cached_property
    def most(self) -> int:
        hundredths = self._scaled(sum(each.most for each in self.dice)) * self.scale
        return self._less_soak((hundredths + 99) // 100)

    @cached_property
    def mean(self) -> float:
        """The average roll. If the dice can roll below 0, all totals count as equally likely."""
        least, most = sum(each.least for each in self.dice), sum(each.most for each in self.dice)
        percent = self.percent * self.scale / 100
        lost = self.soak * 100 / percent if self.soak and percent else 0
        low, high = least - lost, most - lost
        if low >= 0:
            return (low + high) / 2 * (percent / 100)
        return high * (high + 1) / 2 / (high - low + 1) * (percent / 100) if high > 0 else 0

    def roll(self, rng: Rng) -> int:
        """Rolls the dice, and returns their scaled total."""
        total = 0
        for each in self.dice:
            total += each.roll(rng)
        return self._less_soak(rng.scale(self._scaled(total), self.scale))


class BaseStats(NamedTuple):
    """An actor with no gear and no status: its template, and what it has rolled or gained."""

    template: ActorTemplate
    speed: int
    dodge: int
    counters: tuple[tuple[str, int], ...] = ()  # The values of those that change stats.
    learned: tuple[str, ...] = ()


class Mobility(NamedTuple):
    """The kinds of ground that an actor can cross."""

    passes: bool  # Through rock and solid tiles.
    tunnels: bool
    clings: bool  # It never falls.
    flies: bool
    swims: bool

    @classmethod
    def of(cls, abilities: frozenset[Ability]) -> Self:
        """Returns the mobility that some abilities give."""
        passes, flies = Ability.PASS in abilities, Ability.FLY in abilities
        tunnels = Ability.TUNNEL in abilities and not passes
        clings = passes or flies or Ability.CLING in abilities
        return cls(passes, tunnels, clings, flies, Ability.SWIM in abilities)


# The stats that matter to a tile: mobility, emitted elements and resistances.
Walker: TypeAlias = tuple[Mobility, tuple[str, ...], tuple[tuple[str, int], ...]]


class ActiveTrigger(NamedTuple):
    """A trigger that an actor has, with the entry and the object that give it."""

    trigger: Trigger
    owner: TriggerOwner
    item: Item | None
    key: str  # In `Actor.trigger_counts`.


@dataclass(slots=True, kw_only=True)
class Stats:
    """An actor's numbers, abilities and triggers, with its gear and statuses counted in.

    Views and forks share it, so it must never be changed. Frozen, it would be slow to make.
    """

    base: BaseStats
    defence: int
    damage: Damage
    speed: int
    dodge: int
    hit: int
    soak: int
    sight: int
    blinded: bool  # Its statuses lower its sight, so that a lit room shows it no more.
    noise: int  # Added to the game's NOISE.
    weight: int
    capacity: int
    treasure: int  # The value of all that it has.
    statuses: tuple[str, ...]  # Those that last some turns, and those that gear grants.
    abilities: frozenset[Ability]
    mobility: Mobility
    asleep: bool
    stops: frozenset[StoppableAction]
    strikes: frozenset[StrikePattern]
    resists: Mapping[str, int]  # By name, in lower case.
    triggers: Mapping[str, list[ActiveTrigger]]  # By event.
    emitted_elements: tuple[str, ...]  # Brought to any cell that it is in, as by a naked flame.
    skills: Mapping[str, Item | None]  # The names of effects, each with any object that lends it.
    counter_bonuses: Mapping[str, int]  # Points that gear and statuses add, by counter.

    @property
    def can_move(self) -> bool:
        return StoppableAction.MOVE not in self.stops

    @property
    def walker(self) -> Walker:
        return self.mobility, self.emitted_elements, tuple(self.resists.items())

    @property
    def is_helpless(self) -> bool:
        """Whether every action is stopped, so that the actor loses its turns."""
        return self.stops == _ALL_ACTIONS

    @property
    def burden(self) -> int:
        """The speed lost to weight."""
        return _burden(self.weight, self.capacity)

    def is_slowed_by(self, weight: int) -> bool:
        """Says whether so much more weight would cost speed."""
        return _burden(self.weight + weight, self.capacity) > self.burden

    def resisted(self, name: str, amount: int) -> int:
        """Returns the part of an element's damage, or of a status's turns, that isn't resisted."""
        return amount * (100 - min(100, self.resists.get(name.casefold(), 0))) // 100


def _burden(weight: int, capacity: int) -> int:
    return max(0, weight - capacity) // _WEIGHT_PER_SPEED


def stats_of(content: Content, base: BaseStats, kit: Kit, status_names: Iterable[str]) -> Stats:
    """Adds up an actor's own numbers, its kit, and the statuses of some names."""
    template, bonuses = base.template, kit.totals
    special = [item for item in (*kit.equipped(), *kit.prizes) if item.template.has_special_powers]
    granted = [content.status[name].name for item in special for name in item.template.grants]
    names = tuple(dict.fromkeys([*status_names, *granted]))
    statuses = [content.status[name] for name in names]

    is_player = isinstance(template, PlayerTemplate)
    capacity = BASE_CAPACITY + bonuses.capacity
    speed = base.speed + bonuses.speed - _burden(bonuses.weight, capacity)
    dodge, hit, soak = base.dodge + bonuses.dodge, bonuses.hit, template.soak + bonuses.soak
    sight, noise = BASE_SIGHT + bonuses.light, 0
    if isinstance(template, PlayerTemplate):
        sight, noise = template.sight + bonuses.light, template.noise.least
    damage = Damage((template.damage, *bonuses.damage))
    counter_bonuses = _counter_bonuses(content, special, statuses) if content.counters else {}
    for counter in content.counters:
        if times := counter.changes_stats and _times_added(counter, base, counter_bonuses):
            dodge, hit = dodge + times * counter.dodge, hit + times * counter.hit
            sight, soak = sight + times * counter.sight, soak + times * counter.soak
            speed += times * counter.speed
            if counter.damage:
                damage = Damage((*damage.dice, Dice.constant(_bounded(times * counter.damage))))
    speed = max(1, speed)
    abilities, asleep = template.abilities, False
    stops: frozenset[StoppableAction] = frozenset()
    strikes: frozenset[StrikePattern] = frozenset()
    for item in special:
        noise += item.template.noise.least
        strikes |= item.template.strikes
    for status in statuses:
        noise += status.noise.least
        abilities |= status.abilities
        stops |= status.stops
        asleep |= Ability.SLEEP in status.abilities
    clear_sight = sight
    if statuses:
        speed = max(1, _modified(speed, [status.speed for status in statuses]))
        dodge = _modified(dodge, [status.dodge for status in statuses])
        hit = _modified(hit, [status.hit for status in statuses])
        soak = _modified(soak, [status.soak for status in statuses])
        sight = _modified(sight, [status.sight for status in statuses])
        damage = _modified_damage(damage, [status.damage for status in statuses])
    if (scale := content.mode_for(template).damage) != 100:
        damage = replace(damage, scale=scale)
    if Ability.STILL in abilities:
        stops |= {StoppableAction.MOVE}

    resists, triggers = _resists_and_triggers(content, template, special, statuses)
    for active in _entry_triggers(content, content.game) if is_player else ():
        triggers.setdefault(active.trigger.event, []).append(active)
    return Stats(
        base=base,
        defence=bonuses.defence,
        damage=damage,
        speed=speed,
        dodge=dodge,
        hit=hit,
        soak=max(0, soak),
        sight=min(MAX_SIGHT, max(1, sight)),
        blinded=sight < clear_sight,
        noise=noise,
        weight=bonuses.weight,
        capacity=capacity,
        treasure=bonuses.value,
        statuses=names,
        abilities=abilities,
        mobility=Mobility.of(abilities),
        asleep=asleep,
        stops=_ALL_ACTIONS if asleep else stops,
        strikes=strikes,
        resists=resists,
        triggers=triggers,
        emitted_elements=_emitted_elements(triggers) if triggers else (),
        skills=_skills(content, base, special, statuses),
        counter_bonuses=counter_bonuses,
    )


def _counter_bonuses(
    content: Content, gear: list[Item], statuses: list[StatusTemplate]
) -> dict[str, int]:
    lent = [pair for item in gear for pair in item.counters.items()]
    lent += [(each.name, each.count.least) for status in statuses for each in status.has]
    bonuses = Counter[str]()
    for name, points in lent:
        bonuses[content.counter[name].name] += points
    return bonuses


def _times_added(counter: CounterTemplate, base: BaseStats, bonuses: Mapping[str, int]) -> int:
    value = dict(base.counters).get(counter.name, counter.start) + bonuses.get(counter.name, 0)
    return counter.bonuses_at(counter.bounds.clamp(value))


def _skills(
    content: Content, base: BaseStats, gear: list[Item], statuses: list[StatusTemplate]
) -> dict[str, Item | None]:
    """Lists an actor's skills. Those that last come first, so that they keep their keys."""
    own = base.template.skills if isinstance(base.template, PlayerTemplate) else ()
    lent: list[tuple[str, Item | None]] = [(name, None) for name in (*own, *base.learned)]
    for item in gear:
        lent += [(name, item) for name in item.template.skills]
    for status in statuses:
        lent += [(name, None) for name in status.skills]
    skills: dict[str, Item | None] = {}
    for name, lender in lent:
        skills.setdefault(content.effect[name].name, lender)
    return skills


def _modified(value: int, changes: list[Dice | Percent]) -> int:
    """Applies the changes that statuses make to a number: first the additions, then the scales."""
    scale = divisor = 1
    for change in changes:
        if isinstance(change, Percent):
            scale, divisor = scale * change.share, divisor * 100
        else:
            value += change.least
    return _bounded(value * scale // divisor)


def _bounded(value: int) -> int:
    return max(-MAX_NUMBER, min(MAX_NUMBER, value))


def _modified_damage(damage: Damage, changes: list[Dice | Percent]) -> Damage:
    added = (change for change in changes if isinstance(change, Dice) and change)
    scales: list[Dice | Percent] = [change for change in changes if isinstance(change, Percent)]
    return Damage((*damage.dice, *added), min(_MAX_DAMAGE_PERCENT, _modified(100, scales)))


def _resists_and_triggers(
    content: Content, template: ActorTemplate, gear: list[Item], statuses: list[StatusTemplate]
) -> tuple[dict[str, int], dict[str, list[ActiveTrigger]]]:
    owners: list[tuple[EntityTemplate | StatusTemplate, Item | None]] = [(template, None)]
    owners += [(item.template, item) for item in gear] + [(each, None) for each in statuses]
    resists: dict[str, int] = {}
    triggers: dict[str, list[ActiveTrigger]] = {}
    for owner, item in owners:
        for resist in owner.resists:
            name = resist.name.casefold()
            resists[name] = resists.get(name, 0) + resist.share
        if owner.triggers:
            for active in triggers_of(owner, item) if item else _entry_triggers(content, owner):
                triggers.setdefault(active.trigger.event, []).append(active)
    return resists, triggers


def _emitted_elements(triggers: Mapping[str, list[ActiveTrigger]]) -> tuple[str, ...]:
    recurring = (*triggers.get(TriggerEvent.TURN, ()), *triggers.get(TriggerEvent.MOVE, ()))
    steps = (step for active in recurring for step in active.trigger.steps)
    return tuple(dict.fromkeys(step.element for step in steps if step.element))


def triggers_of(owner: TriggerOwner, item: Item | None = None) -> list[ActiveTrigger]:
    """Returns the triggers of an entry, or of one object that is made from it."""
    prefix = item.id if item else _KEY_PREFIXES.get(type(owner), "own")
    return [
        ActiveTrigger(trigger, owner, item, f"{prefix} {number} {owner.name}")
        for number, trigger in enumerate(owner.triggers)
    ]


@per_content
def _entry_triggers(content: Content, owner: TriggerOwner) -> list[ActiveTrigger]:
    return triggers_of(owner)
