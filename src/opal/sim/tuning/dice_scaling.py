"""Makes an NPC stronger or weaker, in dice that keep the form which its author gave them.

The harm that an NPC does before it dies goes with its HP times its DAM. Its *strength* is the
logarithm of what that product is multiplied by: 0 is no change, and 0.69 doubles it.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from opal.content.model.templates import NpcTemplate
from opal.content.parse.readers.values import MAX_NUMBER
from opal.core.dice import Dice

MAX_FACTOR = 5  # HP and DAM may each be multiplied or divided by up to this.
MAX_STRENGTH = 2 * math.log(MAX_FACTOR)
_MIN_STRENGTH = 0.05  # Less isn't worth an edit.
_SPREAD_WEIGHT = 0.2  # How much a change in the spread of a roll counts, beside a miss of its mean.


def strengthened(npc: NpcTemplate, strength: float) -> NpcTemplate:
    """Returns an NPC with about that strength. HP makes up for the coarse steps of small dice."""
    if abs(strength) < _MIN_STRENGTH:
        return npc
    damage = scaled(npc.damage, math.exp(strength / 2))
    rest = strength - _growth(npc.damage, damage)
    rest = min(MAX_STRENGTH / 2, max(-MAX_STRENGTH / 2, rest if rest * strength > 0 else 0))
    return replace(npc, hp=scaled(npc.hp, math.exp(rest)), damage=damage)


def strength_of(old: NpcTemplate, new: NpcTemplate) -> float:
    """Returns the strength that a change to an NPC amounts to."""
    return _growth(old.hp, new.hp) + _growth(old.damage, new.damage)


def _growth(old: Dice, new: Dice) -> float:
    return math.log(new.mean / old.mean) if old.mean > 0 else 0


@lru_cache(maxsize=4096)
def scaled(dice: Dice, factor: float) -> Dice:
    """Returns dice of the same form whose mean is nearest to some times the old."""
    if dice.mean <= 0:
        return dice
    changed = (new for new in _allowed(dice, factor) if (new.mean - dice.mean) * (factor - 1) > 0)
    return min([dice, *changed], key=partial(_error, dice, factor))


def between(dice: Dice, one: Dice, other: Dice) -> Dice | None:
    """Returns dice of the same form that are halfway between two scalings, if there are any."""
    low, high = sorted((one.mean, other.mean))
    factor = math.sqrt(low * high) / dice.mean
    inside = (new for new in (dice, *_allowed(dice, factor)) if low < new.mean < high)
    return min(inside, key=partial(_error, dice, factor), default=None)


def _error(dice: Dice, factor: float, new: Dice) -> float:
    spread = (new.most - new.least + 1) / (factor * (dice.most - dice.least) + 1)
    return abs(math.log(new.mean / dice.mean / factor)) + _SPREAD_WEIGHT * abs(math.log(spread))


def _allowed(dice: Dice, factor: float) -> Iterator[Dice]:
    low, high = dice.mean / MAX_FACTOR, dice.mean * MAX_FACTOR
    for new in _candidates(dice, factor):
        is_writable = max(new.base, new.sides) <= MAX_NUMBER
        if is_writable and new.least >= min(1, dice.least) and low <= new.mean <= high:
            yield new


def _candidates(dice: Dice, factor: float) -> Iterator[Dice]:
    """Yields dice near a scaling. No number changes sign, and a 0 or an unwritten one stays."""
    shapes = [(dice.count, dice.sides)]
    if dice.least != dice.most:
        counts = sorted({dice.count, min(dice.count, max(1, round(dice.count * factor)))})
        for count in counts:
            sides = round((dice.sides + 1) * factor * dice.count / count - 1)
            shapes += [(count, max(2, sides + nudge)) for nudge in (0, -1, 1)]
    for count, sides in shapes:
        rest = dice.mean * factor - count * (sides + 1) / 2
        for base in (math.floor(rest), math.ceil(rest)) if dice.base else (0,):
            yield Dice(base if base * dice.base > 0 else 0, count, sides)
