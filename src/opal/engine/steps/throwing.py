"""Throwing: a flask bursts where it lands, and anything else strikes whoever is there."""

from dataclasses import replace

from opal.content.pack import Content
from opal.content.templates import Aim, EffectTemplate, ObjectTemplate
from opal.content.words import Deed, ObjectType, Occasion, Shape, Whom
from opal.core.grid import Cell
from opal.core.recall import per_content
from opal.engine.events import Handled, Handling, Reason, RefusedError
from opal.engine.model.items import Item
from opal.engine.model.stats import hooks_of
from opal.engine.model.world import Landing, World
from opal.engine.rules import blows, inventory
from opal.engine.rules.damage import Source, damage
from opal.engine.rules.stepping import require_free_to
from opal.engine.rules.triggers import set_off
from opal.engine.steps import aims, effects
from opal.engine.steps.action import Cast

THROWING_RANGE = 7


@per_content
def flight_of(content: Content, template: ObjectTemplate) -> EffectTemplate:
    """Returns where an object goes when it is thrown, and what it does there apart from a blow.

    Its ON THROW steps fall on one cell. With none, a flask's effect splashes everyone near.
    Any other flight is no entry of the pack, and has no name.
    """
    own = (trigger for trigger in template.triggers if trigger.event == Occasion.THROW)
    steps = tuple(step for trigger in own for step in trigger.steps)
    form = EffectTemplate(name="", steps=steps, aim=Aim(Shape.BALL))
    if template.type is ObjectType.FLASK and template.effect_of_use and not steps:
        drunk = content.effect[template.effect_of_use]
        splash = Aim(Shape.BALL, max(1, drunk.aim.radius))
        form = replace(drunk, aim=splash, whom=Whom.ALL, windup=0, cooldown=0)
    return replace(form, range=THROWING_RANGE)


def is_hurled(content: Content, template: ObjectTemplate) -> bool:
    """Says whether it is a flask that bursts on all alike where it lands, and so is never drunk."""
    if template.type is not ObjectType.FLASK or not template.effect_of_use:
        return False
    effect = content.effect[template.effect_of_use]
    return effect.aim.shape is Shape.BALL and effect.whom is Whom.ALL


def would_lose_key(content: Content, item: Item) -> bool:
    """Says whether a throw would use up something that a lock needs."""
    return inventory.holds_key(content, (item,)) and bool(flight_of(content, item.template).steps)


def throw(world: World, index: int, target: Cell) -> None:
    """Throws one object of a stack, or refuses the command. One that has steps is used up."""
    player, terrain, item = world.player, world.floor.terrain, inventory.stack_at(world, index)[0]
    form = flight_of(world.content, item.template)
    if not aims.can_aim(form, terrain, player.cell, inventory.checked_target(world, target)):
        raise RefusedError(Reason.OUT_OF_RANGE)
    if would_lose_key(world.content, item):
        raise RefusedError(Reason.NEEDED)
    require_free_to(player, Deed.ATTACK)

    kit, is_shot = player.kit, item.type is ObjectType.AMMUNITION
    inventory.equip(
        world, kit.after_using(index) if is_shot else kit.with_stack(index, kit.pack[index][1:])
    )
    world.tell(Handled(None, Handling.THROWN, (item,)))
    splashes = form.aim.radius > 0
    source = Source(
        item.template.name, player, item.template.effect_of_use if splashes else None, True
    )
    if form.steps:
        effects.use(world, Cast(player, effects.power_of(item), source), form, target)
        return
    path, cell, _ = aims.area_of(form, terrain, world.actors, player.cell, target, 0)
    world.show_flight(path)
    _strike(world, item, cell, source)
    if not is_shot:
        world.pending.append(Landing(cell, (replace(item, dropped=False),)))


def _strike(world: World, item: Item, cell: Cell, source: Source) -> None:
    """It deals its own DAM alone, or else 1, and has its own triggers for a blow."""
    npc = world.floor.npc_at.get(cell)
    if npc and blows.lands(world, world.player, npc, source):
        hooks = (hook for each in (item, *item.gems) for hook in hooks_of(each.template, each))
        set_off(world, (h for h in hooks if h.trigger.event == Occasion.HIT), world.player, npc)
        damage(world, npc, max(1, item.template.damage.roll(world.rng)), "", source)
