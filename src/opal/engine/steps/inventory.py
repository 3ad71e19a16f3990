"""The player's dealings with objects: taking, wearing, dropping, using and firing them."""

from dataclasses import replace

from opal.content.templates import USABLE, Effect, ObjectType
from opal.core import grid, sight
from opal.core.dice import Dice
from opal.core.grid import Cell
from opal.engine.events import Flew, Handled, Handling, Reason, RefusedError
from opal.engine.model.items import Item, Stack
from opal.engine.model.kit import PACK_SIZE, Kit, Slot
from opal.engine.model.world import World
from opal.engine.rules import combat
from opal.engine.steps import effects
from opal.engine.steps.effects import RULES, USUAL_DAMAGE, Cast


def _stack(world: World, index: int) -> Stack:
    if not 0 <= index < PACK_SIZE or not world.player.kit.pack[index]:
        raise RefusedError(Reason.EMPTY_SLOT)
    return world.player.kit.pack[index]


def _change_kit(world: World, kit: Kit) -> None:
    player = world.player
    if player.base_hp + kit.stats.defence <= player.wounds:
        raise RefusedError(Reason.WOULD_KILL)
    player.kit = kit


def _take(world: World, item: Item) -> bool:
    player, kit = world.player, world.player.kit
    index = None
    if item.type is ObjectType.GOLD:
        player.kit = replace(kit, gold=kit.gold + item.value)
    elif (index := kit.room_for(item)) is not None:
        player.kit = kit.with_stack(index, (*kit.pack[index], replace(item, dropped=False)))
    else:
        return False
    world.floor.take(player.cell, item)
    world.tell(Handled(None, Handling.PICKED_UP, (item,), index))
    return True


def gather(world: World) -> None:
    """Picks up what the player has just stepped onto."""
    for item in world.floor.piles.get(world.player.cell, ()):
        if item.dropped:
            world.tell(Handled(None, Handling.PASSED, (item,)))
        elif not _take(world, item):
            world.tell(Handled(None, Handling.LEFT, (item,)))


def pick_up(world: World, position: int) -> None:
    pile = world.floor.piles.get(world.player.cell, ())
    if not 0 <= position < len(pile):
        raise RefusedError(Reason.NOTHING_HERE)
    chosen = pile[position]
    for item in pile:
        if (item is chosen or item.stacks_with(chosen)) and not _take(world, item):
            raise RefusedError(Reason.PACK_FULL)


def drop(world: World, index: int) -> None:
    stack = _stack(world, index)
    world.player.kit = world.player.kit.with_stack(index, ())
    world.floor.put(world.player.cell, tuple(replace(item, dropped=True) for item in stack))
    world.tell(Handled(None, Handling.DROPPED, stack))


def destroy(world: World, index: int) -> None:
    stack = _stack(world, index)
    world.player.kit = world.player.kit.with_stack(index, ())
    world.tell(Handled(None, Handling.DESTROYED, stack))


def wear(world: World, index: int, preferred: Slot | None) -> None:
    kit, stack = world.player.kit, _stack(world, index)
    slot = kit.slot_for(stack[0], preferred)
    if slot is None:
        raise RefusedError(Reason.NOT_WEARABLE)
    _change_kit(world, kit.wearing(index, slot))
    if old := kit.worn[slot]:
        world.tell(Handled(None, Handling.TAKEN_OFF, (old,), index))
    world.tell(Handled(None, Handling.WORN, stack))


def take_off(world: World, slot: Slot) -> None:
    kit = world.player.kit
    item = kit.worn[slot]
    if item is None:
        raise RefusedError(Reason.EMPTY_SLOT)
    index = kit.room_for(item)
    if index is None:
        raise RefusedError(Reason.PACK_FULL)
    _change_kit(world, kit.with_worn(slot, None).with_stack(index, (item,)))
    world.tell(Handled(None, Handling.TAKEN_OFF, (item,), index))


def is_aimed(item: Item) -> bool:
    effect = item.template.effect_of_use
    return item.type is ObjectType.WAND and effect is not None and RULES[effect].aimed


def strength(item: Item) -> int:
    """HP or turns, or 0 for the effect's usual. The ATTR of a wand is its charges instead."""
    return 0 if item.type is ObjectType.WAND else item.attribute


def effect_damage(item: Item) -> Dice:
    return item.template.damage or Dice.constant(strength(item)) or USUAL_DAMAGE


def use(world: World, index: int, target: Cell | None) -> None:
    player, item = world.player, _stack(world, index)[0]
    effect = item.template.effect_of_use
    if item.type not in USABLE:
        raise RefusedError(Reason.NOT_USABLE)
    aim = _checked_target(world, target) if is_aimed(item) else None
    if item.type is not ObjectType.BOOK and effect is Effect.HEAL and not player.wounds:
        raise RefusedError(Reason.UNHURT)
    # Food and books are worth using even when their effect finds nobody.
    idle = bool(effect and aim is None and RULES[effect].needs_victim)
    idle = idle and not effects.npcs_in_sight(world)
    if idle and item.type not in (ObjectType.BOOK, ObjectType.FOOD):
        raise RefusedError(Reason.NOBODY_IN_SIGHT)

    _change_kit(world, player.kit.after_using(index))
    world.tell(Handled(None, Handling.USED, (item,)))
    if item.type is ObjectType.FOOD and effect is not Effect.HEAL:
        combat.heal(world, player, item.attribute)
    if effect and not idle:
        RULES[effect].apply(world, Cast(player, effect, strength(item), effect_damage(item), aim))
    if item.type is ObjectType.WAND and not player.kit.pack[index]:
        world.tell(Handled(None, Handling.SPENT, (item,)))


def fire(world: World, target: Cell) -> None:
    player, kit = world.player, world.player.kit
    weapon, index = kit.worn[Slot.RANGED], kit.quiver
    if weapon is None:
        raise RefusedError(Reason.NO_RANGED_WEAPON)
    if index is None:
        raise RefusedError(Reason.NO_AMMUNITION)
    if not sight.within(
        weapon.attribute, *grid.offset(player.cell, _checked_target(world, target))
    ):
        raise RefusedError(Reason.OUT_OF_RANGE)

    ammunition = kit.pack[index][0]
    player.kit = kit.after_using(index)
    cells = effects.flight(world, player.cell, target)
    world.tell(Flew(tuple(cells)))
    if npc := world.floor.npc_at.get(cells[-1]):
        combat.attack_npc(world, npc, ammunition.template.damage)
    if not player.kit.pack[index]:
        world.tell(Handled(None, Handling.SPENT, (ammunition,)))


def _checked_target(world: World, target: Cell | None) -> Cell:
    if target is None or target == world.player.cell or not grid.is_interior(target):
        raise RefusedError(Reason.NO_TARGET)
    return target
