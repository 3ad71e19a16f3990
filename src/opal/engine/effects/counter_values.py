"""Estimates of changes to counters. The pack's own use of a counter says whether more is better."""

from collections.abc import Iterator
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.steps import Comparison, ConditionKind
from opal.content.model.templates import MAX_HP, CounterTemplate, TriggerOwner
from opal.content.model.vocabulary import CounterEvent
from opal.core.cache import per_content
from opal.engine.effects import heuristics, targeting
from opal.engine.effects.step_handler import NO_POWER, Scenario
from opal.engine.model.actor import ActorLike
from opal.engine.rules.counters import crossed_triggers

_SPAN_VALUE = 0.2  # Of moving a counter across all of its span, apart from what that sets off.
_USES_IN_A_SPAN = 5  # Of the dearest effect that it pays for.
_MAX_IDLE_SPAN = 100  # For a counter that nothing asks about.


class CounterUse(NamedTuple):
    """The way in which a pack uses a counter."""

    sign: int  # 1 if more is better, and -1 if less is.
    span: int  # The points over which it matters.


def change_value(scenario: Scenario, actor: ActorLike, counter: CounterTemplate, new: int) -> float:
    """Estimates what it is worth to an actor for a counter to take a new value, from -1 to 1."""
    old, new = heuristics.known_count(actor, counter), counter.bounds.clamp(new)
    if counter is MAX_HP:
        return max(-1, min(1, (new - old) / old))
    value = (new - old) * heuristics.point_value(counter)
    if not scenario.shallow:
        sign, span = counter_use(scenario.content, counter)
        value += sign * _SPAN_VALUE * max(-1, min(1, (new - old) / span))
        own, target = scenario._replace(user=actor, shallow=True), targeting.actor_target(actor)
        for active in crossed_triggers(counter, old, new):
            value += heuristics.estimate_steps(own, active.trigger.steps, target)
    return max(-1, min(1, value))


@per_content
def counter_use(content: Content, counter: CounterTemplate) -> CounterUse:
    """Works out whether more of a counter is better. If nothing says, it is."""
    marks = [*_marks(content, counter)]
    costs = [
        cost.count.least
        for effect in content.setting.effects
        for cost in effect.costs
        if content.counter[cost.name] is counter
    ]
    gain = heuristics.point_value(counter) + len(costs) + sum(gain for _, gain in marks)
    spans = [abs(level - counter.start) for level, _ in marks]
    spans += [_USES_IN_A_SPAN * cost for cost in costs]
    whole = counter.bounds.most - counter.bounds.least
    return CounterUse(1 if gain >= 0 else -1, min(whole, max(spans, default=0) or _MAX_IDLE_SPAN))


def _marks(content: Content, counter: CounterTemplate) -> Iterator[tuple[int, float]]:
    """Yields each number at which something happens, and what being above it gains the bearer."""
    fight = heuristics.typical_fight(content, NO_POWER)._replace(shallow=True)
    on_user = targeting.actor_target(fight.user)
    for trigger in counter.triggers:
        value = heuristics.estimate_steps(fight, trigger.steps, on_user)
        for level in trigger.levels:
            yield level, value if trigger.event == CounterEvent.RISE else -value
    owners: list[TriggerOwner] = [content.game, *content.setting.players, *content.statuses]
    for owner in owners:
        for trigger in owner.triggers:
            for each in trigger.conditions:
                is_own = each.comparison and each.kind is ConditionKind.IF
                if is_own and content.counter[each.name] is counter:
                    value = heuristics.trigger_value(fight, trigger)
                    yield each.number, value if each.comparison is Comparison.ABOVE else -value
