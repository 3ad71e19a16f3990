"""Estimates of effects, triggers and statuses, by which NPCs and the bot choose.

They share one scale: 1 is killing a foe, 0 is nothing, and below 0 harms the user's side. An
estimate changes nothing and rolls no dice.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.steps import Condition, ConditionKind, Percent, Step, Trigger
from opal.content.model.templates import (
    GOLD,
    MAX_HP,
    CounterTemplate,
    EffectTemplate,
    StatusTemplate,
)
from opal.content.model.vocabulary import (
    PLAYER_SIDE,
    TWO_ACTOR_EVENTS,
    Ability,
    StoppableAction,
    TriggerEvent,
)
from opal.core.cache import per_content
from opal.core.dice import Dice
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.engine.effects import targeting
from opal.engine.effects.step_handler import Scenario, handler_for, with_counts
from opal.engine.effects.targeting import Target
from opal.engine.model.actor import PLAYER_ID, ActorLike, Power
from opal.engine.model.inventory import Kit
from opal.engine.model.stats import BaseStats, Damage, Stats, stats_of

NEGLIGIBLE_HARM = 0.002  # More than a touch that does no damage, and less than the loss of 1 HP.
TYPICAL_HP, TYPICAL_TURNS = 140, 8
_WINDUP_DISCOUNT = 0.7  # An effect that gives warning may be dodged.
_TYPICAL_POWER = Power(Damage((Dice(0, 2, 6),)))
_MIDDLE = grid.cell_at(grid.WIDTH // 2, grid.HEIGHT // 2)

_TIMES_PER_FIGHT: dict[str, float] = {
    TriggerEvent.HIT: 3,
    TriggerEvent.HURT: 3,
    TriggerEvent.SHOT: 1,
    TriggerEvent.KILL: 1,
    TriggerEvent.TURN: TYPICAL_TURNS,
    TriggerEvent.MOVE: 3,
    TriggerEvent.THROW: 0,
}
_RARELY = 0.2  # Times per fight, for any other event.
_STOP_VALUES = {StoppableAction.ATTACK: -0.5, StoppableAction.MOVE: -0.2, StoppableAction.USE: -0.1}
_ABILITY_VALUES = {
    Ability.CALM: -0.4,
    Ability.ERRATIC: -0.3,
    Ability.FLEE: -0.2,
    Ability.SLEEP: -0.4,
    Ability.STILL: -0.2,
    Ability.TIMID: -0.4,
}
_OTHER_ABILITY_VALUE = 0.05
_RESISTANCE_VALUE = 0.02
_SKILL_VALUE = 0.05  # At the least.


_Modifier = Dice | Percent


class _OpenGround(NamedTuple):
    rock: grid.Cells = grid.EDGE
    blocks_sight: grid.Cells = grid.EDGE
    blocks_shot: grid.Cells = grid.EDGE

    def lit_room(self, eye: Cell) -> grid.Cells:
        return grid.NOWHERE


class Dummy(NamedTuple):
    """A stand-in for an actor, in an imagined fight."""

    id: int
    cell: grid.Cell
    hp: int
    max_hp: int
    side: str
    stats: Stats
    asleep: bool = False
    unaware: bool = False
    calm: bool = False
    counters: Mapping[str, int] = {}


def estimate_steps(scenario: Scenario, steps: Iterable[Step], target: Target[ActorLike]) -> float:
    """Adds up the estimates of some steps."""
    user, value = scenario.user, 0.0
    for step in steps:
        step_target = target
        if step.on_self or step.nearby:
            step_target = targeting.redirected_target(step, user, grid.NOWHERE, scenario.actors)
        elif step.on_killer:
            step_target = targeting.actor_target([user, *scenario.actors][-1])
        known = _with_known_counts(scenario, step) if step.reads_counter else step
        value += handler_for(known).estimate(scenario, step_target)
    return value


def _with_known_counts(scenario: Scenario, step: Step) -> Step:
    """Fills in a step's counters: the user's or, for a tile, those of whoever is in it."""
    actor = scenario.actors[0] if scenario.tile and scenario.actors else scenario.user
    return with_counts(step, lambda name: known_count(actor, scenario.content.counter[name]))


def known_count(actor: ActorLike, counter: CounterTemplate) -> int:
    """Returns the value of an actor's counter if that is known, or else the usual one."""
    if counter is MAX_HP:
        return actor.max_hp
    if counter.name in actor.counters:
        return actor.counters[counter.name]
    if counter is GOLD:
        return actor.stats.treasure
    has = (each for each in actor.stats.base.template.has if _is_named(counter, each.name))
    return next((round(each.count.mean) for each in has), counter.start)


def _is_named(counter: CounterTemplate, name: str) -> bool:
    return name.casefold() == counter.name.casefold()


def point_value(counter: CounterTemplate) -> float:
    """Estimates what one point of a counter adds to its bearer's stats over a whole fight."""
    numbers = counter.speed, counter.damage, counter.soak, counter.hit, counter.dodge, counter.sight
    return _numbers_value(*map(Dice.constant, numbers)) / counter.per


def skill_value(scenario: Scenario, effect: EffectTemplate) -> float:
    """Estimates having an effect as a skill, by one use of it in a typical fight."""
    if scenario.shallow:
        return _SKILL_VALUE
    fight = typical_fight(scenario.content, _TYPICAL_POWER)._replace(shallow=True)
    return min(1, _SKILL_VALUE + max(0, effect_value(fight, effect)))


def estimate_effect(scenario: Scenario, effect: EffectTemplate, cell: Cell) -> float:
    """Estimates an effect that is aimed at a cell. A blocked projectile is worth 0."""
    user, actors = scenario.user, scenario.actors
    area = targeting.area_of(
        effect, scenario.obstacles, actors, user.cell, cell, user.stats.sight, user.stats.blinded
    )
    if not targeting.reaches_target(effect, area, cell):
        return 0
    target = targeting.effect_target(effect, area.centre, area.cells, user, actors)
    value = estimate_steps(scenario, effect.steps, target)
    return value * _WINDUP_DISCOUNT if effect.windup else value


@per_content
def _typical_stats(content: Content) -> Stats:
    return stats_of(content, BaseStats(content.player(None), speed=10, dodge=0), Kit(), ())


def typical_fight(content: Content, power: Power, max_hp: int = TYPICAL_HP) -> Scenario:
    """Returns a badly hurt player in the open, two cells from a foe with a quarter of the HP."""
    stats = _typical_stats(content)
    user = Dummy(PLAYER_ID, _MIDDLE, max(1, max_hp * 2 // 5), max_hp, PLAYER_SIDE, stats)
    foe = Dummy(PLAYER_ID + 1, _MIDDLE + 2, max_hp // 4 + 1, max_hp // 4 + 1, "", stats)
    return Scenario(content, user, power, (user, foe), _OpenGround(), grid.INTERIOR)


def effect_value(fight: Scenario, effect: EffectTemplate) -> float:
    """Estimates one use of an effect in a typical fight."""
    return estimate_effect(fight, effect, fight.actors[-1].cell)


def trigger_value(fight: Scenario, trigger: Trigger) -> float:
    """Estimates what a trigger does for its bearer over a whole typical fight."""
    target = fight.actors[-1] if trigger.event in TWO_ACTOR_EVENTS else fight.user
    times = times_per_fight(trigger, likelihood=lambda condition: 1 / 2)
    return times * estimate_steps(fight, trigger.steps, targeting.actor_target(target))


def times_per_fight(trigger: Trigger, likelihood: Callable[[Condition], float]) -> float:
    """Estimates how often a trigger fires in a fight, given the chance that a condition holds."""
    times = _TIMES_PER_FIGHT.get(trigger.event, _RARELY) * trigger.chance / 100
    for condition in trigger.conditions:
        if condition.kind is ConditionKind.ONCE:
            times = min(times, _RARELY)
        elif condition.kind is ConditionKind.EVERY:
            times /= condition.number
        else:
            times *= likelihood(condition)
    return times


def status_value(scenario: Scenario, status: StatusTemplate) -> float:
    """Estimates what a status does for its bearer over a whole fight, from -1 to 1."""
    return _status_value(scenario.content, status, scenario.shallow)


@per_content
def _status_value(content: Content, status: StatusTemplate, shallow: bool) -> float:
    value = passive_value(status) + _SKILL_VALUE * len(status.skills)
    value += sum(each.count.least * point_value(content.counter[each.name]) for each in status.has)
    if status.triggers and not shallow:
        fight = typical_fight(content, _TYPICAL_POWER)._replace(shallow=True)
        value += sum(trigger_value(fight, trigger) for trigger in status.triggers)
    return float(max(-1, min(1, value)))


def passive_value(status: StatusTemplate) -> float:
    """Estimates a status's numbers, abilities and resistances over a whole fight."""
    abilities = (_ABILITY_VALUES.get(ability, _OTHER_ABILITY_VALUE) for ability in status.abilities)
    return (
        _numbers_value(
            status.speed, status.damage, status.soak, status.hit, status.dodge, status.sight
        )
        - status.noise.least / 100
        + math.fsum(_STOP_VALUES[action] for action in status.stops)
        + math.fsum(abilities)  # Exactly, so that the order of a set can't matter.
        + sum(_RESISTANCE_VALUE * resist.share / 100 for resist in status.resists)
    )


def _numbers_value(
    speed: _Modifier,
    damage: _Modifier,
    soak: _Modifier,
    hit: _Modifier,
    dodge: _Modifier,
    sight: _Modifier,
) -> float:
    return (
        _relative_change(speed, usual=10) / 2
        + (_relative_change(damage, usual=10) + _relative_change(soak, usual=10)) / 3
        + (_relative_change(hit, usual=200) + _relative_change(dodge, usual=100)) / 3
        + _relative_change(sight, usual=5) / 10
    )


def _relative_change(modifier: _Modifier, usual: int) -> float:
    """Returns 1 for a doubling, 0 for no change, and -1 for a halving."""
    ratio = modifier.share / 100 if isinstance(modifier, Percent) else 1 + modifier.mean / usual
    return ratio - 1 if ratio >= 1 else 2 * (ratio - 1)
