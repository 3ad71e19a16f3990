"""Statuses: giving and curing them, their ON TURN triggers, and how they wear off."""

from opal.content.model.vocabulary import PLAYER_SIDE, Ability, TriggerEvent
from opal.engine.events import StatusChanged, Woke
from opal.engine.model.actor import Actor, event_subject
from opal.engine.model.stats import MAX_NUMBER, stats_of, triggers_of
from opal.engine.model.world import World
from opal.engine.rules.movement import refresh_stats
from opal.engine.rules.triggers import queue_triggers


def give(
    world: World,
    actor: Actor,
    name: str,
    turns: int | None,
    *,
    renew: bool = False,
    cause: str = "",
    by: Actor | None = None,
) -> None:
    """Adds turns of a status, less those that the actor resists. None is for ever.

    To `renew` it is only to bring it up to that many, so that a run of stings is no worse than one.
    """
    status = world.content.status[name]
    name = status.name
    is_forever, left = turns is None, actor.statuses.get(name, 0)
    turns = actor.stats.resisted(name, MAX_NUMBER if turns is None else turns)
    if turns <= 0 or left is None:
        return
    total = min(MAX_NUMBER, max(left, turns) if renew else left + turns)
    actor.statuses[name] = None if is_forever else total
    if not left or (renew and turns >= left):
        world.just_given.setdefault((actor.id, name), name not in actor.stats.statuses)
    is_silent = renew if left else name in actor.stats.statuses  # Gear may grant it already.
    if not is_silent:
        world.tell(_change(actor, name, True, cause), about=actor, by=by)
    if Ability.CALM in status.abilities:
        actor.provoked = False
    if not left:
        refresh_stats(world, actor)
        starts = (each for each in triggers_of(status) if each.trigger.event == TriggerEvent.START)
        queue_triggers(world, starts, actor, None)


def cure(world: World, actor: Actor, name: str) -> None:
    """Ends a status, if the actor has it. One that gear grants lasts while that is worn."""
    status = world.content.status[name]
    if status.name in actor.statuses:
        del actor.statuses[status.name]
        for active in triggers_of(status):
            actor.trigger_counts.pop(active.key, None)
        refresh_stats(world, actor)
        if status.name not in actor.stats.statuses:
            world.tell(_change(actor, status.name, began=False), about=actor)


def _change(actor: Actor, name: str, began: bool, cause: str = "") -> StatusChanged:
    npc = event_subject(actor)
    return StatusChanged(npc, name, began, cause, npc is not None and actor.side == PLAYER_SIDE)


def _turn_counts(world: World, actor: Actor, name: str) -> bool:
    """Says whether the turn that an actor is ending is one of a status's turns."""
    if (actor.id, name) not in world.just_given or world.old_rules:
        return True
    status = world.content.status[name]
    # One with ON TURN is counted once that has fired.
    return status.acts_at_once and not status.has_turn_trigger


def _not_yet_acting(world: World, actor: Actor) -> list[str]:
    """Returns the actor's new statuses that do nothing until its next turn."""
    new = (name for name in actor.statuses if world.just_given.get((actor.id, name)))
    return [name for name in new if not _turn_counts(world, actor, name)]


def tick(world: World, actor: Actor) -> None:
    """Sets off an actor's ON TURN triggers, but for those of a status that starts next turn."""
    triggers = actor.stats.triggers.get(TriggerEvent.TURN, [])
    if world.just_given:
        world.just_given = {
            key: is_new
            for key, is_new in world.just_given.items()
            if not world.content.status[key[1]].acts_at_once
        }
        waiting = [world.content.status[name] for name in _not_yet_acting(world, actor)]
        triggers = [active for active in triggers if active.owner not in waiting]
    queue_triggers(world, triggers, actor, None)


def turn_speed(world: World, actor: Actor) -> int:
    """Returns the speed that sets the length of the turn that an actor is ending."""
    if not world.just_given or not (waiting := _not_yet_acting(world, actor)):
        return actor.stats.speed
    begun = (name for name in actor.statuses if name not in waiting)
    return stats_of(world.content, actor.stats.base, actor.kit, begun).speed


def wear_off(world: World, actor: Actor) -> None:
    """Counts the actor's turn off each status that has acted in it, and gives those that follow."""
    ended = []
    for name, turns in actor.statuses.items():
        if turns is None or not _turn_counts(world, actor, name):
            continue
        if turns > 1:
            actor.statuses[name] = turns - 1
        else:
            ended.append(name)
    for name in ended:
        cure(world, actor, name)
    for name in ended:
        if next_status := world.content.status[name].then:
            turns = None if next_status.forever else next_status.count.roll(world.rng)
            give(world, actor, next_status.name, turns)


def wake(world: World, actor: Actor) -> None:
    """Ends any sleep, natural or not."""
    dormant, actor.dormant = actor.dormant, False
    if actor.stats.asleep:
        for name in [*actor.statuses]:
            if Ability.SLEEP in world.content.status[name].abilities:
                cure(world, actor, name)
    elif dormant:
        world.tell(Woke(actor.template), about=actor)


def break_free(world: World, actor: Actor) -> None:
    """Ends every status that keeps the actor from doing something."""
    wake(world, actor)
    for name in [*actor.statuses]:
        if world.content.status[name].stops:
            cure(world, actor, name)
