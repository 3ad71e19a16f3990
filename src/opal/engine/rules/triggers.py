"""Sets off an actor's triggers. Rules only queue them, and `trigger_queue` applies the steps."""

from collections.abc import Iterable

from opal.content.model.steps import Condition, ConditionKind, Trigger
from opal.content.model.vocabulary import Ability, TriggerEvent
from opal.core.geometry import grid
from opal.engine.model.actor import Actor
from opal.engine.model.stats import ActiveTrigger
from opal.engine.model.world import QueuedTrigger, World
from opal.engine.rules import tracing

MAX_TRIGGER_DEPTH = 20  # Triggers, each set off by the one before.
MAX_STEPS = 5000  # In one turn of the player's, each counted once for every actor it falls on.
_USED_UP = -1  # The count of a trigger that happens ONCE, and has.


def queue_event(world: World, bearer: Actor, event: str, other: Actor | None = None) -> None:
    """Queues the bearer's triggers for an event. `other` is its victim, attacker or killer."""
    if triggers := bearer.stats.triggers.get(event):
        queue_triggers(world, triggers, bearer, other)


def queue_triggers(
    world: World, triggers: Iterable[ActiveTrigger], bearer: Actor, other: Actor | None
) -> None:
    """Queues those of some triggers whose conditions hold now, and whose chance comes up."""
    pending = world.pending
    for active in triggers:
        if (
            world.trigger_depth >= MAX_TRIGGER_DEPTH
            or world.steps_taken >= MAX_STEPS
            or len(pending) >= MAX_STEPS
        ):
            if world.trace:
                trace_trigger(world, active, bearer, tracing.OVER_LIMIT)
            return
        if (failed := _first_failure(world, active, bearer, other)) is None:
            pending.append(QueuedTrigger(active, bearer, other, world.trigger_depth + 1))
        elif world.trace:
            count = bearer.trigger_counts.get(active.key, 0)
            why_not = tracing.failure(world, failed, bearer, other, count)
            trace_trigger(world, active, bearer, why_not)


def trace_trigger(world: World, active: ActiveTrigger, bearer: Actor, why_not: str = "") -> None:
    """Notes in the trace that an actor's trigger fires, or why it doesn't."""
    tracing.note_trigger(world, tracing.who(world, bearer), active.owner, active.trigger, why_not)


def notice_foe(world: World, actor: Actor) -> None:
    """Notes that an actor sees a foe, which is an event the first time."""
    if not actor.alert:
        actor.alert = True
        queue_event(world, actor, TriggerEvent.WAKE)


def _first_failure(
    world: World, active: ActiveTrigger, bearer: Actor, other: Actor | None
) -> Condition | Trigger | None:
    """Returns the condition that holds a trigger back, or the trigger itself if its chance does."""
    trigger, counts, once = active.trigger, bearer.trigger_counts, None
    for condition in trigger.conditions:
        if not condition_holds(world, condition, bearer, other):
            return condition
        once = condition if condition.kind is ConditionKind.ONCE else once
    if once and counts.get(active.key) == _USED_UP:
        return once
    if trigger.periods:
        count = counts[active.key] = counts.get(active.key, 0) + 1
        if early := trigger.unmet_period(count):
            return early
    if trigger.chance < 100 and not world.rng.chance(trigger.chance / 100):
        return trigger
    if once:
        counts[active.key] = _USED_UP
    return None


def condition_holds(world: World, condition: Condition, bearer: Actor, other: Actor | None) -> bool:
    """Says whether a condition is true of an actor now. Those that count times always are."""
    match condition.kind:
        case ConditionKind.BELOW:
            holds = 100 * bearer.hp < condition.number * bearer.max_hp
        case ConditionKind.IF:
            holds = _is_so(world, condition, bearer)
        case ConditionKind.IF_TARGET:
            if other is None:
                return False
            holds = _is_so(world, condition, other)
        case ConditionKind.IF_WEARS:
            holds = _is_among(condition, (item.template.name for item in bearer.kit.equipped()))
        case ConditionKind.IF_KNOWS:
            holds = _is_among(condition, bearer.stats.skills)
        case ConditionKind.AS:
            holds = bearer is world.player and _is_among(condition, [bearer.template.name])
        case ConditionKind.IN:
            holds = grid.has(world.floor.terrain.tiles.named(condition.name), bearer.cell)
        case ConditionKind.EVERY | ConditionKind.ONCE:
            holds = True
    return holds != condition.negated


def _is_among(condition: Condition, names: Iterable[str]) -> bool:
    return condition.name.casefold() in map(str.casefold, names)


def _is_so(world: World, condition: Condition, actor: Actor) -> bool:
    if condition.asks_for_player:
        return actor is world.player
    if condition.comparison:
        return condition.comparison.holds(world.count_of(actor, condition.name), condition.number)
    return has_status(world, actor, condition.name)


def has_status(world: World, actor: Actor, name: str) -> bool:
    """Says whether an actor has a status. A natural sleeper has any that puts to sleep."""
    status = world.content.status[name]
    return status.name in actor.stats.statuses or (
        actor.dormant and Ability.SLEEP in status.abilities
    )
