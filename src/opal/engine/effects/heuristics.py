"""What statuses, triggers and effects are worth in general, judged in a typical fight."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.steps import ConditionKind, Percent, Step, Trigger
from opal.content.model.templates import EffectTemplate, StatusTemplate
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
from opal.engine.effects.step_handler import Scenario, Target, handler_for
from opal.engine.model.actor import PLAYER_ID, ActorLike, Power
from opal.engine.model.inventory import Kit
from opal.engine.model.stats import BaseStats, Damage, Stats, stats_of

NEGLIGIBLE_HARM = 0.002  # More than a touch that does no damage, and less than the loss of 1 HP.

_WINDUP_DISCOUNT = 0.7  # What is left of the worth of an effect that gives warning.

TYPICAL_HP = 140
_TYPICAL_POWER = Power(Damage((Dice(0, 2, 6),)))
_MIDDLE = grid.cell_at(grid.WIDTH // 2, grid.HEIGHT // 2)

# How often each event comes in a fight. An element's is `_SELDOM`.
_HOW_OFTEN: dict[str, float] = {
    TriggerEvent.HIT: 3,
    TriggerEvent.HURT: 3,
    TriggerEvent.SHOT: 1,
    TriggerEvent.KILL: 1,
    TriggerEvent.TURN: 8,
    TriggerEvent.MOVE: 3,
    TriggerEvent.THROW: 0,
}
_SELDOM = 0.2
_STOPPED = {StoppableAction.ATTACK: -0.5, StoppableAction.MOVE: -0.2, StoppableAction.USE: -0.1}
_LENT = {
    Ability.CALM: -0.4,
    Ability.ERRATIC: -0.3,
    Ability.FLEE: -0.2,
    Ability.SLEEP: -0.4,
    Ability.STILL: -0.2,
    Ability.TIMID: -0.4,
}
_ANY_OTHER_ABILITY = 0.05
_A_RESISTANCE = 0.02


class _OpenGround(NamedTuple):
    rock: grid.Cells = grid.EDGE
    blocks_sight: grid.Cells = grid.EDGE
    blocks_shot: grid.Cells = grid.EDGE


class Dummy(NamedTuple):
    """Someone in a typical fight."""

    id: int
    cell: grid.Cell
    hp: int
    max_hp: int
    side: str
    stats: Stats
    asleep: bool = False
    unaware: bool = False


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
    times = _HOW_OFTEN.get(trigger.event, _SELDOM) * trigger.chance / 100
    for condition in trigger.conditions:
        if condition.kind is ConditionKind.ONCE:
            times = min(times, _SELDOM)
        else:
            times /= condition.number if condition.kind is ConditionKind.EVERY else 2
    return times * estimate_steps(fight, trigger.steps, targeting.actor_target(target))


def status_value(outlook: Scenario, status: StatusTemplate) -> float:
    """Estimates what a status does for its bearer over a whole fight, from -1 to 1."""
    return _status_worth(outlook.content, status, outlook.shallow)


@per_content
def _status_worth(content: Content, status: StatusTemplate, shallow: bool) -> float:
    worth = _passive_worth(status)
    if status.triggers and not shallow:
        fight = typical_fight(content, _TYPICAL_POWER)._replace(shallow=True)
        worth += sum(trigger_value(fight, trigger) for trigger in status.triggers)
    return float(max(-1, min(1, worth)))


def _passive_worth(status: StatusTemplate) -> float:
    return (
        _change(status.speed, usual=10) / 2
        + _change(status.damage, usual=10) / 3
        + (_change(status.hit, usual=200) + _change(status.dodge, usual=100)) / 3
        + _change(status.sight, usual=5) / 10
        - status.noise.least / 100
        + math.fsum(_STOPPED[deed] for deed in status.stops)
        + math.fsum(_LENT.get(ability, _ANY_OTHER_ABILITY) for ability in status.abilities)
        + sum(_A_RESISTANCE * resist.share / 100 for resist in status.resists)
    )


def _change(modifier: Dice | Percent, usual: int) -> float:
    """Returns 1 for a doubling, 0 for no change, and -1 for a halving."""
    ratio = modifier.share / 100 if isinstance(modifier, Percent) else 1 + modifier.mean / usual
    return ratio - 1 if ratio >= 1 else 2 * (ratio - 1)


def estimate_steps(outlook: Scenario, steps: Iterable[Step], target: Target[ActorLike]) -> float:
    """Adds up the estimates of some steps."""
    worth = 0.0
    for step in steps:
        where = target
        if step.on_self or step.nearby:
            where = targeting.redirected_target(step, outlook.user, grid.NOWHERE, outlook.actors)
        worth += handler_for(step).estimate(outlook, where)
    return worth


def estimate_effect(outlook: Scenario, effect: EffectTemplate, target: Cell) -> float:
    """Estimates what an effect would be worth, aimed at a cell. A blocked throw is worth 0."""
    user, figures = outlook.user, outlook.actors
    area = targeting.area_of(
        effect, outlook.obstacles, figures, user.cell, target, user.stats.sight
    )
    if not targeting.reaches_target(effect, area, target):
        return 0
    where = targeting.effect_target(effect, area.centre, area.cells, user, figures)
    return estimate_steps(outlook, effect.steps, where) * (_WINDUP_DISCOUNT if effect.windup else 1)
