"""What follows when an NPC changes sides."""

from opal.content.words import PLAYER_SIDE
from opal.engine.model.actors import Actor
from opal.engine.model.world import World
from opal.engine.rules.damage import drop_loot


def change_side(world: World, npc: Actor, side: str) -> None:
    """Puts an NPC on a side. It gives up any blow that it has begun, and an ally its loot."""
    npc.windups = ()
    world.floor.enlist(npc, side)
    if side == PLAYER_SIDE:
        drop_loot(world, npc)
