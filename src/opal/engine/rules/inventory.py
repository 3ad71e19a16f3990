"""Changes to the player's inventory: picking up, paying for, and putting down objects."""

from dataclasses import replace

from opal.content.model.pack import Content
from opal.content.model.vocabulary import SLOTLESS_TYPES
from opal.engine.events import Handled, Handling
from opal.engine.model.actor import survives
from opal.engine.model.inventory import Kit, Slot
from opal.engine.model.item import Item, Stack
from opal.engine.model.world import DroppedItems, World
from opal.engine.rules import movement


def set_kit(world: World, kit: Kit) -> None:
    """Gives the player another kit, and the stats that follow from it."""
    world.player.kit = kit
    movement.refresh_stats(world, world.player)


def would_kill(world: World, kit: Kit) -> bool:
    """Says whether a change to another kit would leave the player no HP."""
    return not survives(world.player, kit.totals.defence - world.player.stats.defence)


def holds_key(content: Content, stack: Stack) -> bool:
    """Says whether a stack, or a gem in it, is something that a lock needs."""
    return any(content.is_key(each.template) for item in stack for each in (item, *item.gems))


def auto_pick_up(world: World) -> None:
    """Picks up what the player has just stepped onto, or tells why it is left."""
    for item in world.floor.piles.get(world.player.cell, ()):
        if item.dropped:
            world.tell(Handled(None, Handling.PASSED, (item,)))
        elif item.on_offer:
            world.tell(Handled(None, Handling.OFFERED, (item,)))
        elif world.player.kit.has_room_for(item):
            pick_up(world, item)
        else:
            world.tell(Handled(None, Handling.LEFT, (item,)))


def pick_up(world: World, item: Item, wear_in: Slot | None = None) -> None:
    """Moves an object from underfoot into the pack or a slot, and pays any price that it has."""
    kit, owned = world.player.kit, replace(item, sale=False, lot=0)
    world.floor.remove_item(world.player.cell, item)
    if item.sale:
        kit = replace(kit, gold=kit.gold - kit.looks.as_known(item).value)
        world.tell(Handled(None, Handling.BOUGHT, (item,)))
    if wear_in:
        set_kit(world, kit.with_worn(wear_in, replace(owned, dropped=False)))
        world.tell(Handled(None, Handling.WORN, (owned,)))
    else:
        set_kit(world, kit.with_item(owned))
        index = None if item.type in SLOTLESS_TYPES else kit.index_for(item)
        world.tell(Handled(None, Handling.PICKED_UP, (item,), index))
    if item.lot:
        _remove_other_choices(world, item.lot)


def _remove_other_choices(world: World, lot: int) -> None:
    floor = world.floor
    rest = [(cell, item) for cell, pile in floor.piles.items() for item in pile if item.lot == lot]
    for cell, item in rest:
        floor.remove_item(cell, item)
    if rest:
        world.tell(Handled(None, Handling.FORGONE, tuple(item for _, item in rest)))


def put_down(world: World, stack: Stack) -> None:
    """Drops objects that have left the player's kit. They aren't picked up again unasked."""
    dropped = tuple(replace(item, dropped=True) for item in stack)
    if world.floor.terrain.is_bare:
        world.floor.add_items(world.player.cell, dropped)
    else:
        world.pending.append(DroppedItems(world.player.cell, dropped))
    world.tell(Handled(None, Handling.DROPPED, stack))
