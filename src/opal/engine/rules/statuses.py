"""How lasting conditions begin and wear off."""

from opal.engine.events import StatusChanged
from opal.engine.model.actors import Actor, Status
from opal.engine.model.world import World, subject


def begin(world: World, actor: Actor, status: Status, turns: int) -> None:
    actor.statuses[status] = actor.statuses.get(status, 0) + turns
    world.tell(StatusChanged(subject(actor), status, began=True), about=actor)


def wear_off(world: World, actor: Actor) -> None:
    """Counts one of the actor's turns off each."""
    for status, turns in [*actor.statuses.items()]:
        if turns > 1:
            actor.statuses[status] = turns - 1
        else:
            del actor.statuses[status]
            world.tell(StatusChanged(subject(actor), status, began=False), about=actor)
