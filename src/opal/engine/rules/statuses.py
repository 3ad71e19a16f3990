"""How statuses begin, wear off and are ended."""

from opal.content.words import Ability, Occasion
from opal.engine.events import StatusChanged, Woke
from opal.engine.model.actors import Actor, subject
from opal.engine.model.stats import LARGEST, hooks_of
from opal.engine.model.world import World
from opal.engine.rules.moving import refresh
from opal.engine.rules.triggers import notify


def give(
    world: World,
    actor: Actor,
    name: str,
    turns: int,
    *,
    renew: bool = False,
    cause: str = "",
    by: Actor | None = None,
) -> None:
    """Adds turns of a status, less those that the actor resists.

    To `renew` it is only to bring it up to that many, so that a run of stings is no worse than one.
    """
    status = world.content.status[name]
    name = status.name
    turns, left = actor.stats.resisted(name, turns), actor.statuses.get(name, 0)
    if turns <= 0:
        return
    actor.statuses[name] = min(LARGEST, max(left, turns) if renew else left + turns)
    if not left or (renew and turns >= left):
        world.just_given |= {(actor.id, name)}
    if not (renew if left else name in actor.stats.statuses):  # Gear may grant it already.
        world.tell(StatusChanged(subject(actor), name, began=True, cause=cause), about=actor, by=by)
    if status.abilities and Ability.CALM in status.abilities:
        actor.provoked = False
    if not left:
        refresh(world, actor)


def cure(world: World, actor: Actor, name: str) -> None:
    """Ends a status, if the actor has it. What gear grants lasts while that is worn."""
    status = world.content.status[name]
    if actor.statuses.pop(status.name, None):
        for hook in hooks_of(status):
            actor.tallies.pop(hook.key, None)
        refresh(world, actor)
        if status.name not in actor.stats.statuses:
            world.tell(StatusChanged(subject(actor), status.name, began=False), about=actor)


def begin_turn(world: World) -> None:
    """Starts an actor's turn, which counts against every status that it has by now."""
    world.just_given = frozenset()


def tick(world: World, actor: Actor) -> None:
    """Sets off an actor's ON TURN triggers. A new status that has one has then had a turn."""
    notify(world, actor, Occasion.TURN)
    world.just_given = frozenset(
        (bearer, name) for bearer, name in world.just_given if not world.content.status[name].ticks
    )


def _has_acted(world: World, actor: Actor, name: str) -> bool:
    """Says whether a status has had its effect on the turn that the actor is ending."""
    if (actor.id, name) not in world.just_given or world.old_rules:
        return True
    status = world.content.status[name]
    # SPEED sets how long this very turn takes, and TELE senses as soon as it is given.
    return not status.ticks and bool(status.speed or Ability.TELE in status.abilities)


def wear_off(world: World, actor: Actor) -> None:
    """Counts the actor's turn off each status that has acted in it, and gives those that follow."""
    ended = []
    for name, turns in actor.statuses.items():
        if not _has_acted(world, actor, name):
            continue
        if turns > 1:
            actor.statuses[name] = turns - 1
        else:
            ended.append(name)
    for name in ended:
        cure(world, actor, name)
    for name in ended:
        if sequel := world.content.status[name].then:
            give(world, actor, sequel.name, sequel.count.roll(world.rng))


def wake(world: World, actor: Actor) -> None:
    """Ends any sleep, natural or not."""
    dormant, actor.dormant = actor.dormant, False
    if actor.stats.asleep:
        for name in [*actor.statuses]:
            if Ability.SLEEP in world.content.status[name].abilities:
                cure(world, actor, name)
    elif dormant:
        world.tell(Woke(actor.template), about=actor)


def shake_off(world: World, actor: Actor) -> None:
    """Ends every status that keeps the actor from doing something."""
    wake(world, actor)
    for name in [*actor.statuses]:
        if world.content.status[name].stops:
            cure(world, actor, name)
