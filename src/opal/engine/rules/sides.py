"""Sides: the rules for an NPC that is tamed, or turns into one of another side."""

from opal.content.model.templates import NpcTemplate
from opal.content.model.vocabulary import PLAYER_SIDE
from opal.engine.model.actor import Actor
from opal.engine.model.world import World
from opal.engine.rules.damage import drop_loot
from opal.engine.rules.perception.hiding import unmask


def change_side(world: World, npc: Actor, side: str) -> None:
    """Puts an NPC on a side. It gives up any effect that it is winding up, and an ally its loot."""
    if not world.old_rules:
        npc.windups = ()
    world.floor.set_side(npc, side)
    if side == PLAYER_SIDE:
        unmask(world, npc)
    if leaves_items(world, npc):
        drop_loot(world, npc)


def leaves_items(world: World, npc: Actor) -> bool:
    """Says whether an NPC leaves all objects to the player, as an ally does."""
    return npc.side == PLAYER_SIDE and not world.old_rules


def side_after_polymorph(world: World, npc: Actor, form: NpcTemplate) -> str:
    """Returns the side of an NPC that turns into another. An ally can't be a boss to be killed."""
    if form.boss and npc.side == PLAYER_SIDE and not world.old_rules:
        return form.side
    is_loyal = npc.summoned or (npc.tamed and not world.old_rules)
    return npc.side if is_loyal else form.side or npc.side
