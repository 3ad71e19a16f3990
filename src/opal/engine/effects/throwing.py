"""Throwing: a flask bursts where it lands, and anything else strikes whoever is there."""

from dataclasses import replace

from opal.content.model.pack import Content
from opal.content.model.vocabulary import (
    ObjectType,
    StoppableAction,
    TriggerEvent,
)
from opal.core.geometry.grid import Cell
from opal.engine.effects import apply, targeting
from opal.engine.effects.item_effects import throw_effect
from opal.engine.effects.step_handler import Cast, item_power
from opal.engine.events import Handled, Handling, Reason, RefusedError
from opal.engine.model.item import Item
from opal.engine.model.stats import triggers_of
from opal.engine.model.world import DroppedItems, World
from opal.engine.rules import combat, inventory
from opal.engine.rules.damage import DamageSource, damage
from opal.engine.rules.stepping import require_free_to
from opal.engine.rules.triggers import queue_triggers


def would_lose_key(content: Content, item: Item) -> bool:
    """Says whether a throw would use up something that a lock needs."""
    return inventory.holds_key(content, (item,)) and bool(
        throw_effect(content, item.template).steps
    )


def throw(world: World, index: int, target: Cell) -> None:
    """Throws one object of a stack, or refuses the command. One that has steps is used up."""
    player, terrain, item = world.player, world.floor.terrain, inventory.stack_at(world, index)[0]
    form = throw_effect(world.content, item.template)
    if not targeting.can_aim(form, terrain, player.cell, inventory.checked_target(world, target)):
        raise RefusedError(Reason.OUT_OF_RANGE)
    if would_lose_key(world.content, item):
        raise RefusedError(Reason.NEEDED)
    require_free_to(player, StoppableAction.ATTACK)

    kit, is_shot = player.kit, item.type is ObjectType.AMMUNITION
    inventory.set_kit(
        world, kit.after_using(index) if is_shot else kit.with_stack(index, kit.pack[index][1:])
    )
    world.tell(Handled(None, Handling.THROWN, (item,)))
    splashes = form.aim.radius > 0
    source = DamageSource(
        item.template.name, player, item.template.effect_of_use if splashes else None, True
    )
    if form.steps:
        apply.cast_effect(world, Cast(player, item_power(item), source), form, target)
        return
    path, cell, _ = targeting.area_of(form, terrain, world.actors, player.cell, target, 0)
    world.tell_projectile(path)
    _strike(world, item, cell, source)
    if not is_shot:
        world.pending.append(DroppedItems(cell, (replace(item, dropped=False),)))


def _strike(world: World, item: Item, cell: Cell, source: DamageSource) -> None:
    """It deals its own DAM alone, or else 1, and has its own triggers for a blow."""
    npc = world.floor.npc_at.get(cell)
    if npc and combat.roll_to_hit(world, world.player, npc, source):
        hooks = (hook for each in (item, *item.gems) for hook in triggers_of(each.template, each))
        queue_triggers(
            world, (h for h in hooks if h.trigger.event == TriggerEvent.HIT), world.player, npc
        )
        damage(world, npc, max(1, item.template.damage.roll(world.rng)), "", source)
