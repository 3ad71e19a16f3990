"""Changes to counters: keeping them in range, their ON RISE and ON DROP, and paying costs."""

from collections.abc import Iterator
from dataclasses import replace

from opal.content.model.templates import GOLD, MAX_HP, SCORE, CounterTemplate, EffectTemplate
from opal.content.model.vocabulary import CounterEvent
from opal.engine.model.actor import Actor
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.stats import ActiveTrigger, triggers_of
from opal.engine.model.world import World
from opal.engine.rules.inventory import set_kit
from opal.engine.rules.movement import refresh_stats
from opal.engine.rules.triggers import queue_triggers


def set_counter(world: World, actor: Actor, counter: CounterTemplate, value: int) -> None:
    """Gives an actor's counter a value, or the nearest one in its range."""
    old, new = world.stored_count(actor, counter), counter.bounds.clamp(value)
    if new == old:
        return
    if counter is MAX_HP:  # A rise adds as many HP. A drop takes only those that no longer fit.
        actor.base_hp += new - old
        actor.wounds = max(0, actor.wounds - max(0, old - new))
    elif counter is GOLD and actor is world.player:
        set_kit(world, replace(actor.kit, gold=new))
    elif counter is SCORE:  # The rest of the player's score follows from the game.
        actor.counters[SCORE.name] = actor.counters.get(SCORE.name, 0) + new - old
    else:
        actor.counters[counter.name] = new
    if counter.changes_stats:
        refresh_stats(world, actor)
    queue_triggers(world, crossed_triggers(counter, old, new), actor, None)


def crossed_triggers(counter: CounterTemplate, old: int, new: int) -> Iterator[ActiveTrigger]:
    """Yields a trigger once for each of its numbers that a change comes to, in the order met."""
    sign, event = (1, CounterEvent.RISE) if new > old else (-1, CounterEvent.DROP)
    crossed = [
        (level, active)
        for active in triggers_of(counter)
        if active.trigger.event == event
        for level in active.trigger.levels
        if sign * old < sign * level <= sign * new
    ]
    for level, active in sorted(crossed, key=lambda pair: sign * pair[0]):
        yield active._replace(key=f"{active.key} {level}")  # So that ONCE is once for each number.


def can_pay(world: World, actor: Actor, effect: EffectTemplate) -> bool:
    """Says whether an actor has all that an effect costs."""
    return all(left >= counter.bounds.least for counter, left in _after_costs(world, actor, effect))


def pay(world: World, actor: Actor, effect: EffectTemplate) -> None:
    """Takes the cost of an effect off an actor's counters."""
    for counter, left in _after_costs(world, actor, effect):
        set_counter(world, actor, counter, left)


def _after_costs(
    world: World, actor: Actor, effect: EffectTemplate
) -> list[tuple[CounterTemplate, int]]:
    left: dict[CounterTemplate, int] = {}
    for cost in effect.costs if actor.id != TILES_ID else ():  # A tile pays nothing.
        counter = world.content.counter[cost.name]
        left[counter] = left.get(counter, world.stored_count(actor, counter)) - cost.count.least
    return [*left.items()]
