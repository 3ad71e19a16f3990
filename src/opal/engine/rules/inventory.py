"""The player's dealings with objects: taking, wearing, dropping and firing them."""

from dataclasses import replace

from opal.content.model.pack import Content
from opal.content.model.vocabulary import PACK_SIZE, SLOTLESS_TYPES, ObjectType, StoppableAction
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import Cell
from opal.engine.events import Handled, Handling, Reason, RefusedError
from opal.engine.model.inventory import Kit, Slot
from opal.engine.model.item import Item, Stack
from opal.engine.model.world import DroppedItems, World
from opal.engine.rules import combat, movement
from opal.engine.rules.damage import DamageSource
from opal.engine.rules.stepping import require_free_to


def stack_at(world: World, index: int) -> Stack:
    """Returns what is in a place of the pack, or refuses the command."""
    if not 0 <= index < PACK_SIZE or not world.player.kit.pack[index]:
        raise RefusedError(Reason.EMPTY_SLOT)
    return world.player.kit.pack[index]


def would_kill(world: World, kit: Kit) -> bool:
    """Says whether a kit would leave the player no HP."""
    player = world.player
    defence = sum(item.defence for item in (*kit.equipped(), *kit.studied))
    return player.base_hp + defence <= player.wounds


def set_kit(world: World, kit: Kit) -> None:
    """Gives the player another kit."""
    world.player.kit = kit
    movement.refresh_stats(world, world.player)


def change_kit(world: World, kit: Kit) -> None:
    """Gives the player another kit, or refuses the command if that would be fatal."""
    if would_kill(world, kit):
        raise RefusedError(Reason.WOULD_KILL)
    set_kit(world, kit)


def _take(world: World, item: Item) -> bool:
    kit = world.player.kit
    if not kit.has_room_for(item):
        return False
    kit, owned = _paid_for(world, kit, item)
    set_kit(world, kit.with_item(owned))
    index = None if item.type in SLOTLESS_TYPES else kit.index_for(item)
    world.tell(Handled(None, Handling.PICKED_UP, (item,), index))
    if item.lot:
        _forgo(world, item.lot)
    return True


def _paid_for(world: World, kit: Kit, item: Item) -> tuple[Kit, Item]:
    """Takes an object from underfoot. Returns the kit less its price, and it free of any terms."""
    world.floor.remove_item(world.player.cell, item)
    if item.sale:
        kit = replace(kit, gold=kit.gold - item.value)
        world.tell(Handled(None, Handling.BOUGHT, (item,)))
    return kit, replace(item, sale=False, lot=0) if item.has_terms else item


def _forgo(world: World, lot: int) -> None:
    floor = world.floor
    rest = [(cell, item) for cell, pile in floor.piles.items() for item in pile if item.lot == lot]
    for cell, item in rest:
        floor.remove_item(cell, item)
    if rest:
        world.tell(Handled(None, Handling.FORGONE, tuple(item for _, item in rest)))


def auto_pick_up(world: World) -> None:
    """Picks up what the player has just stepped onto."""
    for item in world.floor.piles.get(world.player.cell, ()):
        if item.dropped:
            world.tell(Handled(None, Handling.PASSED, (item,)))
        elif item.on_offer:
            world.tell(Handled(None, Handling.OFFERED, (item,)))
        elif not _take(world, item):
            world.tell(Handled(None, Handling.LEFT, (item,)))


def _takeable(world: World, position: int) -> Item:
    pile = world.floor.piles.get(world.player.cell, ())
    if not 0 <= position < len(pile):
        raise RefusedError(Reason.NOTHING_HERE)
    if pile[position].sale and pile[position].value > world.player.kit.gold:
        raise RefusedError(Reason.TOO_DEAR)
    return pile[position]


def pick_up(world: World, position: int) -> None:
    """Picks up an object from the pile underfoot, with any that stack with it."""
    chosen = _takeable(world, position)
    for item in world.floor.piles[world.player.cell]:
        alike = item.stacks_with(chosen) and not (item.on_offer or chosen.on_offer)
        if (item is chosen or alike) and not _take(world, item):
            raise RefusedError(Reason.PACK_FULL)


def drop(world: World, index: int) -> None:
    """Puts a whole stack on the ground."""
    stack = stack_at(world, index)
    if world.floor.terrain.hardness[world.player.cell]:
        raise RefusedError(Reason.ROCK)
    set_kit(world, world.player.kit.with_stack(index, ()))
    _let_go(world, stack)


def _let_go(world: World, stack: Stack) -> None:
    dropped = tuple(replace(item, dropped=True) for item in stack)
    if world.floor.terrain.is_bare:
        world.floor.add_items(world.player.cell, dropped)
    else:
        world.pending.append(DroppedItems(world.player.cell, dropped))
    world.tell(Handled(None, Handling.DROPPED, stack))


def swap(world: World, position: int, index: int | None) -> None:
    """Trades an object underfoot for a stack in the pack or, with no index, for what is worn."""
    item, kit = _takeable(world, position), world.player.kit
    if index is not None:
        drop(world, index)
        pick_up(world, position)
        return
    slot = kit.weakest_slot_for(item)
    if slot is None:
        raise RefusedError(Reason.NOT_WEARABLE)
    if would_kill(world, kit.with_worn(slot, item)):
        raise RefusedError(Reason.WOULD_KILL)
    old, (kit, owned) = kit.worn[slot], _paid_for(world, kit, item)
    set_kit(world, kit.with_worn(slot, replace(owned, dropped=False)))
    world.tell(Handled(None, Handling.WORN, (owned,)))
    if item.lot:
        _forgo(world, item.lot)
    if old:
        _let_go(world, (old,))


def holds_key(content: Content, stack: Stack) -> bool:
    """Says whether the loss of a stack would be the loss of something that a lock needs."""
    return any(content.is_key(each.template) for item in stack for each in (item, *item.gems))


def destroy(world: World, index: int) -> None:
    """Destroys a whole stack in the pack."""
    stack = stack_at(world, index)
    if holds_key(world.content, stack):
        raise RefusedError(Reason.NEEDED)
    set_kit(world, world.player.kit.with_stack(index, ()))
    world.tell(Handled(None, Handling.DESTROYED, stack))


def wear(world: World, index: int, preferred: Slot | None) -> None:
    """Puts an object on, or sets a gem."""
    kit, stack = world.player.kit, stack_at(world, index)
    if stack[0].type is ObjectType.GEM:
        _set_gem(world, index, preferred)
        return
    slot = kit.slot_for(stack[0], preferred)
    if slot is None:
        raise RefusedError(Reason.NOT_WEARABLE)
    change_kit(world, kit.with_equipped(index, slot))
    if old := kit.worn[slot]:
        world.tell(Handled(None, Handling.TAKEN_OFF, (old,), index))
    world.tell(Handled(None, Handling.WORN, stack))


def _set_gem(world: World, index: int, preferred: Slot | None) -> None:
    kit = world.player.kit
    slot = kit.gem_slot_for(preferred)
    if slot is None or (host := kit.worn[slot]) is None:
        raise RefusedError(Reason.NO_SETTING)
    change_kit(world, kit.with_gem(index, slot))
    world.tell(Handled(None, Handling.SET, (*kit.pack[index], host)))


def take_off(world: World, slot: Slot) -> None:
    """Moves a worn object into the pack, or refuses the command."""
    kit = world.player.kit
    item = kit.worn[slot]
    if item is None:
        raise RefusedError(Reason.EMPTY_SLOT)
    index = kit.index_for(item)
    if index is None:
        raise RefusedError(Reason.PACK_FULL)
    change_kit(world, kit.with_worn(slot, None).with_stack(index, (item,)))
    world.tell(Handled(None, Handling.TAKEN_OFF, (item,), index))


def fire(world: World, target: Cell) -> None:
    """Spends a piece of ammunition on a shot at a cell."""
    player, kit, floor = world.player, world.player.kit, world.floor
    weapon, index = kit.worn[Slot.RANGED], kit.quiver
    if weapon is None:
        raise RefusedError(Reason.NO_RANGED_WEAPON)
    if index is None:
        raise RefusedError(Reason.NO_AMMUNITION)
    if not sight.in_circle(
        weapon.attribute, *grid.offset(player.cell, checked_target(world, target))
    ):
        raise RefusedError(Reason.OUT_OF_RANGE)
    require_free_to(player, StoppableAction.ATTACK)

    ammunition = kit.pack[index][0]
    set_kit(world, kit.after_using(index))
    cells = combat.projectile_path(floor.terrain.blocks_shot, floor.npc_at, player.cell, target)
    world.tell_projectile(cells)
    if npc := floor.npc_at.get(cells[-1]):
        combat.ranged_attack(
            world, player, npc, DamageSource(weapon.template.name, player, None, True), ammunition
        )
    if not player.kit.pack[index]:
        world.tell(Handled(None, Handling.SPENT, (ammunition,)))


def checked_target(world: World, target: Cell | None) -> Cell:
    """Returns a cell that can be aimed at, or refuses the command."""
    if target is None or target == world.player.cell or not grid.is_interior(target):
        raise RefusedError(Reason.NO_TARGET)
    return target
