"""What statuses, triggers and effects are worth in general, judged in a typical fight."""

import math
from typing import NamedTuple

from opal.content.pack import Content
from opal.content.steps import Percent, Test, Trigger
from opal.content.templates import EffectTemplate, StatusTemplate
from opal.content.words import BETWEEN_TWO, PLAYER_SIDE, Ability, Deed, Occasion
from opal.core import grid
from opal.core.dice import Dice
from opal.core.recall import per_content
from opal.engine.model.actors import PLAYER_ID, Power
from opal.engine.model.kit import Kit
from opal.engine.model.stats import Body, Damage, Stats, stats_of
from opal.engine.steps import aims, effects
from opal.engine.steps.action import Outlook

TYPICAL_HP = 140
_TYPICAL_POWER = Power(Damage((Dice(0, 2, 6),)))
_MIDDLE = grid.cell_at(grid.WIDTH // 2, grid.HEIGHT // 2)

# How often each event comes in a fight. An element's is `_SELDOM`.
_HOW_OFTEN: dict[str, float] = {
    Occasion.HIT: 3,
    Occasion.HURT: 3,
    Occasion.SHOT: 1,
    Occasion.KILL: 1,
    Occasion.TURN: 8,
    Occasion.MOVE: 3,
    Occasion.THROW: 0,
}
_SELDOM = 0.2
_STOPPED = {Deed.ATTACK: -0.5, Deed.MOVE: -0.2, Deed.USE: -0.1}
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


class Extra(NamedTuple):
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
    return stats_of(content, Body(content.player(None), speed=10, dodge=0), Kit(), ())


def typical_fight(content: Content, power: Power, max_hp: int = TYPICAL_HP) -> Outlook:
    """Returns a badly hurt player in the open, two cells from a foe with a quarter of the HP."""
    stats = _typical_stats(content)
    user = Extra(PLAYER_ID, _MIDDLE, max(1, max_hp * 2 // 5), max_hp, PLAYER_SIDE, stats)
    foe = Extra(PLAYER_ID + 1, _MIDDLE + 2, max_hp // 4 + 1, max_hp // 4 + 1, "", stats)
    return Outlook(content, user, power, (user, foe), _OpenGround(), grid.INTERIOR)


def effect_worth(fight: Outlook, effect: EffectTemplate) -> float:
    """Estimates one use of an effect in a typical fight."""
    return effects.weigh(fight, effect, fight.figures[-1].cell)


def trigger_worth(fight: Outlook, trigger: Trigger) -> float:
    """Estimates what a trigger does for its bearer over a whole typical fight."""
    target = fight.figures[-1] if trigger.event in BETWEEN_TWO else fight.user
    times = _HOW_OFTEN.get(trigger.event, _SELDOM) * trigger.chance / 100
    for condition in trigger.conditions:
        if condition.test is Test.ONCE:
            times = min(times, _SELDOM)
        else:
            times /= condition.number if condition.test is Test.EVERY else 2
    return times * effects.weigh_steps(fight, trigger.steps, aims.on(target))


def status_worth(outlook: Outlook, status: StatusTemplate) -> float:
    """Estimates what a status does for its bearer over a whole fight, from -1 to 1."""
    return _status_worth(outlook.content, status, outlook.shallow)


@per_content
def _status_worth(content: Content, status: StatusTemplate, shallow: bool) -> float:
    worth = _passive_worth(status)
    if status.triggers and not shallow:
        fight = typical_fight(content, _TYPICAL_POWER)._replace(shallow=True)
        worth += sum(trigger_worth(fight, trigger) for trigger in status.triggers)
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
