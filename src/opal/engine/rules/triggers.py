"""Sets off triggers. No rule takes their steps: it queues them, and one loop drains the queue."""

from collections.abc import Iterable

from opal.content.steps import Condition, Test
from opal.content.words import Ability, Occasion
from opal.core import grid
from opal.engine.model.actors import Actor
from opal.engine.model.stats import Hook
from opal.engine.model.world import Firing, World

MOST_CHAIN = 20  # Triggers, each set off by the one before.
MOST_STEPS = 5000  # In one turn of the player's, each counted once for every actor it falls on.
_SPENT = -1  # The tally of a trigger that happens ONCE, and has.


def notify(world: World, bearer: Actor, event: str, other: Actor | None = None) -> None:
    """Queues the bearer's triggers for an event. `other` is its victim or attacker."""
    if hooks := bearer.stats.hooks.get(event):
        set_off(world, hooks, bearer, other)


def set_off(world: World, hooks: Iterable[Hook], bearer: Actor, other: Actor | None) -> None:
    """Queues those of some triggers whose conditions hold now, and whose chance comes up."""
    pending = world.pending
    for hook in hooks:
        if world.chain >= MOST_CHAIN or world.steps >= MOST_STEPS or len(pending) >= MOST_STEPS:
            return
        if _happens(world, hook, bearer, other):
            pending.append(Firing(hook, bearer, other, world.chain + 1))


def notice(world: World, actor: Actor) -> None:
    """Notes that an actor sees a foe, which is an event the first time."""
    if not actor.alert:
        actor.alert = True
        notify(world, actor, Occasion.WAKE)


def _happens(world: World, hook: Hook, bearer: Actor, other: Actor | None) -> bool:
    trigger, tallies = hook.trigger, bearer.tallies
    if not trigger.conditions:
        return trigger.chance >= 100 or world.rng.chance(trigger.chance / 100)
    if not all(holds(world, each, bearer, other) for each in trigger.conditions):
        return False
    if tallies.get(hook.key) == _SPENT:
        return False
    if periods := [each.number for each in trigger.conditions if each.test is Test.EVERY]:
        count = tallies[hook.key] = tallies.get(hook.key, 0) + 1
        if any(count % period for period in periods):
            return False
    if trigger.chance < 100 and not world.rng.chance(trigger.chance / 100):
        return False
    if any(each.test is Test.ONCE for each in trigger.conditions):
        tallies[hook.key] = _SPENT
    return True


def holds(world: World, condition: Condition, bearer: Actor, other: Actor | None) -> bool:
    """Says whether a condition is true of an actor now. Those that count times always are."""
    match condition.test:
        case Test.BELOW:
            return 100 * bearer.hp < condition.number * bearer.max_hp
        case Test.IF:
            return _has(world, bearer, condition.name)
        case Test.IF_TARGET:
            return other is not None and _has(world, other, condition.name)
        case Test.IN:
            return grid.has(world.floor.terrain.tiles.named(condition.name), bearer.cell)
        case Test.EVERY | Test.ONCE:
            return True


def _has(world: World, actor: Actor, name: str) -> bool:
    """An NPC that was found asleep counts as having any status that puts to sleep."""
    status = world.content.status[name]
    return status.name in actor.stats.statuses or (
        actor.dormant and Ability.SLEEP in status.abilities
    )
