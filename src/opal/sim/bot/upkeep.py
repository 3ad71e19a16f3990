"""The bot and the passing of time: it feeds the counters that run down, and rests to heal.

A *clock* is a counter, such as food, that the player's own triggers move toward a number at which
something bad happens. A *provision* is an object or a skill that moves it back.
"""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.steps import CALL, Comparison, ConditionKind, Percent, Step, Trigger
from opal.content.model.templates import (
    CounterTemplate,
    EffectTemplate,
    ObjectTemplate,
    TriggerOwner,
)
from opal.content.model.vocabulary import AimShape, CounterEvent, TriggerEvent
from opal.core.cache import per_content
from opal.engine.actions import Rest, Use, UseSkill
from opal.engine.effects import heuristics
from opal.engine.effects.item_effects import use_effect
from opal.engine.effects.step_handler import (
    NO_POWER,
    handler_for,
    item_power,
    skill_power,
    template_power,
)
from opal.engine.knowledge.view import View
from opal.engine.model.actor import Power
from opal.engine.model.stats import Stats

_RECURRING = (TriggerEvent.TURN, TriggerEvent.MOVE)
# These count the turns that a clock has left: alone for the first, and then with all provisions.
_FEED_WITHIN, _HURRY_WITHIN, _NO_REST_WITHIN = 40, 300, 150
_MAULED, _REST_BELOW, _REST_UNTIL = 0.35, 0.75, 0.95  # Shares of full HP.
_MAX_VAIN_RESTS = 60  # With no HP gained in so many, resting is no use for now.
_MAX_RESTS = 300  # In a row.


class Clock(NamedTuple):
    """A counter that time moves toward harm."""

    counter: CounterTemplate
    sign: int  # Of the way in which it runs.
    limit: int  # The first number at which there is harm.


class Upkeep:
    """Keeps track of the clocks of one game, and of whether resting does any good."""

    def __init__(self) -> None:
        # A counter with no SHOW has to be reckoned, from the turns and the provisions used.
        self._values: dict[Clock, float] = {}
        self._rates: dict[Clock, float] = {}  # Points a turn toward harm.
        self._rated: Stats | None = None
        self._turn = 0
        self._mauled_on: int | None = None  # The last floor on which the player nearly died.
        self._rests = self._vain_rests = self._rested_to = 0

    def notice(self, view: View) -> None:
        """Brings each clock up to date."""
        if view.stats is not self._rated:
            self._rates = {clock: _rate(view, clock) for clock in clocks_of(view.content)}
            self._rated = view.stats
        for clock, rate in self._rates.items():
            last = self._values.get(clock, heuristics.known_count(view.player, clock.counter))
            reckoned = last + clock.sign * rate * (view.turn - self._turn)
            value = view.counters.get(clock.counter.name, reckoned)
            bounds = clock.counter.bounds
            self._values[clock] = max(bounds.least, min(bounds.most, value))
        self._turn = view.turn
        if self._rates and view.hp < _MAULED * view.max_hp:
            self._mauled_on = view.depth

    def is_in_a_hurry(self, view: View) -> bool:
        """Says whether to leave a floor unexplored: time is short, or its fights cost too much."""
        return self._mauled_on == view.depth or self._is_pressed(view, _HURRY_WITHIN)

    def feed(self, view: View, in_a_fight: bool) -> Use | UseSkill | None:
        """Uses a provision for a clock that has few turns left: a skill, or else the smallest."""
        for clock in self._rates:
            if self._turns_left(clock) > (1 if in_a_fight else _FEED_WITHIN):
                continue
            ready = (each for each in _provisions(view, clock) if not view.refusal(each[1]))
            best = min(ready, key=lambda each: (isinstance(each[1], Use), each[0]), default=None)
            if best:
                self._values[clock] -= clock.sign * best[0]
                return best[1]
        return None

    def _is_pressed(self, view: View, within: int) -> bool:
        """Says whether some clock would soon run out, even with all that the player has for it."""
        return any(
            self._turns_left(clock, sum(_stock(view, clock))) < within
            for clock in self._rates
            if self._turns_left(clock) < within
        )

    def _turns_left(self, clock: Clock, spare_points: float = 0) -> float:
        points, rate = clock.sign * (clock.limit - self._values[clock]), self._rates[clock]
        return (points + spare_points) / rate if rate > 0 else math.inf

    def rest(self, view: View) -> Rest | None:
        """Rests while the player is hurt, if the game heals with time and there is time for it."""
        if not regenerates(view.content):
            return None
        if view.hp > self._rested_to:
            self._vain_rests = 0
        self._rested_to = view.hp
        is_hurt = view.hp < (_REST_UNTIL if self._rests else _REST_BELOW) * view.max_hp
        is_vain = self._vain_rests > _MAX_VAIN_RESTS or self._rests > _MAX_RESTS
        if not is_hurt:
            self._rests = 0
        if not is_hurt or is_vain or self._is_pressed(view, _NO_REST_WITHIN):
            return None
        self._rests, self._vain_rests = self._rests + 1, self._vain_rests + 1
        return Rest()


@per_content
def regenerates(content: Content) -> bool:
    """Says whether the game's own rules heal every player as time passes."""
    timed = (trigger for trigger in content.game.triggers if trigger.event == TriggerEvent.TURN)
    return any(step.verb == "HEAL" for each in timed for step in own_steps(content, each.steps))


@per_content
def clocks_of(content: Content) -> tuple[Clock, ...]:
    """Returns the clocks of a pack."""
    triggers = [t for owner in _player_owners(content) for t in owner if t.event in _RECURRING]
    clocks = []
    for counter in content.counters:
        drifts = [_change(content, trigger.steps, counter, NO_POWER) for trigger in triggers]
        for sign in (-1, 1):
            limits = _harmful_numbers(content, counter, sign)
            if any(sign * drift > 0 for drift in drifts) and (found := [*limits]):
                clocks.append(Clock(counter, sign, min(found) if sign > 0 else max(found)))
    return tuple(clocks)


def _player_owners(content: Content) -> list[tuple[Trigger, ...]]:
    """Returns the triggers of each entry that a player may bear with no object."""
    owners: list[TriggerOwner] = [content.game, *content.setting.players, *content.statuses]
    return [owner.triggers for owner in owners]


def _harmful_numbers(content: Content, counter: CounterTemplate, sign: int) -> Iterator[int]:
    """Yields the numbers at which a counter that runs one way does its bearer harm."""
    fight = heuristics.typical_fight(content, NO_POWER)
    event = CounterEvent.RISE if sign > 0 else CounterEvent.DROP
    for trigger in counter.triggers:
        if trigger.event == event and heuristics.trigger_value(fight, trigger) < 0:
            yield from trigger.levels
    beyond = Comparison.ABOVE if sign > 0 else Comparison.BELOW
    for trigger in (each for owner in _player_owners(content) for each in owner):
        for condition in trigger.conditions:
            is_own = condition.kind is ConditionKind.IF and condition.comparison is beyond
            is_about = is_own and content.counter[condition.name] is counter
            if is_about and heuristics.trigger_value(fight, trigger) < 0:
                yield condition.number + sign


def _rate(view: View, clock: Clock) -> float:
    """Returns the points by which a clock runs in a turn, with the present gear and statuses."""
    triggers = (a.trigger for event in _RECURRING for a in view.stats.triggers.get(event, ()))
    return clock.sign * sum(
        _frequency(view, trigger) * _change(view.content, trigger.steps, clock.counter, NO_POWER)
        for trigger in triggers
    )


def _frequency(view: View, trigger: Trigger) -> float:
    """Returns the share of turns in which a trigger fires. Passing conditions are taken to hold."""
    share = trigger.chance / 100
    for condition in trigger.conditions:
        if condition.kind is ConditionKind.EVERY:
            share /= condition.number
        elif condition.kind is ConditionKind.ONCE:
            return 0
        elif condition.kind is ConditionKind.IF and not condition.comparison:
            is_had = view.content.status[condition.name].name in view.stats.statuses
            share = 0 if is_had == condition.negated else share
    return share


def own_steps(content: Content, steps: Iterable[Step]) -> Iterator[Step]:
    """Yields those of some steps that fall on their user, and those of the effects they call."""
    for step in steps:
        if step.verb == CALL:
            yield from self_steps(content, content.effect[step.name])
        elif not step.nearby:
            yield step


def self_steps(content: Content, effect: EffectTemplate) -> Iterator[Step]:
    """Yields the steps of an effect that fall on its user."""
    is_on_self = effect.aim.shape is AimShape.SELF
    return own_steps(content, (step for step in effect.steps if is_on_self or step.on_self))


def _change(
    content: Content, steps: Iterable[Step], counter: CounterTemplate, power: Power
) -> float:
    """Returns about how far some steps move their user's counter. SET counts from mid-range."""
    total, middle = 0.0, (counter.bounds.least + counter.bounds.most) / 2
    for step in own_steps(content, steps):
        if step.verb not in ("ADD", "SET") or content.counter[step.name] is not counter:
            continue
        handler = handler_for(step)
        amount = handler.amount(power)
        if isinstance(amount, Percent):
            points = counter.start * amount.share / 100
        else:
            points = sum(handler.signed_range(power)) / 2
        total += points if step.verb == "ADD" else points - middle
    return total


@per_content
def _relief(content: Content, effect: EffectTemplate | None, clock: Clock, power: Power) -> float:
    """Returns the points by which an effect sets a clock back, or 0 if it doesn't."""
    steps = self_steps(content, effect) if effect else ()
    return max(0, -clock.sign * _change(content, steps, clock.counter, power))


def _provisions(view: View, clock: Clock) -> Iterator[tuple[float, Use | UseSkill]]:
    """Yields each way that the player has to set a clock back, after the points that it gives."""
    content = view.content
    for name in view.skills:
        if points := _relief(content, content.effect[name], clock, skill_power(view.stats, name)):
            yield points, UseSkill(name)
    for index, item in view.kit.carried.items():
        if points := _relief(content, use_effect(content, item.template), clock, item_power(item)):
            yield points, Use(index)


def _stock(view: View, clock: Clock) -> Iterator[float]:
    """Yields the points of each stack of provisions. A skill counts for one use."""
    for points, command in _provisions(view, clock):
        yield points * len(view.kit.pack[command.index]) if isinstance(command, Use) else points


@per_content
def is_provision(content: Content, template: ObjectTemplate) -> bool:
    """Says whether using an object of some kind sets a clock back."""
    effect = use_effect(content, template)
    power = template_power(template, round(template.attribute.mean))
    return any(_relief(content, effect, clock, power) for clock in clocks_of(content))
