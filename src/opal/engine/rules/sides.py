"""What follows when an NPC changes sides."""

from opal.content.words import PLAYER_SIDE
from opal.engine.model.actors import Actor
from opal.engine.model.world import World
from opal.engine.rules.damage import drop_loot


def change_side(world: World, npc: Actor, side: str) -> None:
    """Puts an NPC on a side. It gives up any blow that it has begun, and an ally its loot."""
    if not world.old_rules:
        npc.windups = ()
    world.floor.enlist(npc, side)
    if takes_nothing(world, npc):
        drop_loot(world, npc)


def takes_nothing(world: World, npc: Actor) -> bool:
    """Says whether an NPC leaves all objects to the player, as an ally does."""
    return npc.side == PLAYER_SIDE and not world.old_rules


def keeps_side(world: World, npc: Actor) -> bool:
    """Says whether an NPC stays on its side, whatever it turns into."""
    return npc.summoned or (npc.tamed and not world.old_rules)
