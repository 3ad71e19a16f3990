"""How statuses begin, wear off and are ended."""

from opal.content.words import Ability
from opal.engine.events import StatusChanged, Woke
from opal.engine.model.actors import Actor, subject
from opal.engine.model.stats import LARGEST, hooks_of
from opal.engine.model.world import World
from opal.engine.rules.moving import refresh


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


def wear_off(world: World, actor: Actor) -> None:
    """Counts one of the actor's turns off each status, and gives those that follow."""
    ended = []
    for name, turns in actor.statuses.items():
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
