"""The use of an object: eating, drinking, reading or pointing it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.steps import UserStat
from opal.content.model.templates import Aim, EffectTemplate, ObjectTemplate
from opal.content.model.vocabulary import (
    USABLE_TYPES,
    AimShape,
    EffectUser,
    ObjectType,
    StoppableAction,
    TargetFilter,
    TriggerEvent,
)
from opal.core.cache import per_content
from opal.core.geometry.grid import Cell, Cells
from opal.engine.effects import apply, targeting
from opal.engine.effects.step_handler import (
    Cast,
    StepHandler,
    handler_for,
    item_power,
    template_power,
)
from opal.engine.events import Handled, Handling, Reason, RefusedError
from opal.engine.model.actor import ActorLike
from opal.engine.model.item import Item
from opal.engine.model.terrain import Obstacles
from opal.engine.model.world import World
from opal.engine.rules import inventory
from opal.engine.rules.damage import DamageSource, heal
from opal.engine.rules.stepping import require_free_to

THROWING_RANGE = 7

_ALL_ROUND = (AimShape.BURST, AimShape.SIGHT)
_GOOD_ANYWAY = (ObjectType.BOOK, ObjectType.FOOD)  # Even if their effect finds nobody.


@per_content
def use_effect(content: Content, template: ObjectTemplate) -> EffectTemplate | None:
    """Returns the effect that using an object has, in the form that its type gives it."""
    if (name := template.effect_of_use) is None:
        return None
    is_wand = template.type is ObjectType.WAND
    return content.forms(name, EffectUser.WAND)[0] if is_wand else content.effect[name]


@per_content
def is_aimed(content: Content, template: ObjectTemplate) -> bool:
    """Says whether the player chooses a target. Only a wand is pointed; the rest find their own."""
    effect = use_effect(content, template)
    return template.type is ObjectType.WAND and effect is not None and effect.aimed


def _own_healing(effect: EffectTemplate | None) -> list[StepHandler]:
    steps = (
        (
            s
            for s in effect.steps
            if s.on_self or (effect.aim.shape is AimShape.SELF and not s.nearby)
        )
        if effect
        else ()
    )
    return [handler_for(step) for step in steps if step.verb == "HEAL"]


def _shared_healing(effect: EffectTemplate | None) -> list[StepHandler]:
    """Returns the steps that heal the friends round their user, who is one of them."""
    if not effect or effect.whom is not TargetFilter.FRIENDS or effect.aim.shape not in _ALL_ROUND:
        return []
    steps = (step for step in effect.steps if not (step.on_self or step.nearby))
    return [handler_for(step) for step in steps if step.verb == "HEAL"]


@per_content
def heals_as_food(content: Content, template: ObjectTemplate) -> bool:
    """Says whether it is food that heals its ATTR apart from its effect."""
    if template.type is not ObjectType.FOOD:
        return False
    return not any(
        UserStat.ATTR in heal.step.amount for heal in _own_healing(use_effect(content, template))
    )


def healing(content: Content, item: Item, max_hp: int) -> int:
    """Returns about how many HP the player would gain by using an object."""
    return healing_at(content, item.template, item.attribute, max_hp)


def healing_at(content: Content, template: ObjectTemplate, attribute: int, max_hp: int) -> int:
    """Does what `healing` does, for any object of one entry that has rolled that ATTR."""
    power, meal = template_power(template, attribute), attribute * heals_as_food(content, template)
    return meal + int(sum([step.mean(power, max_hp) for step in _healing_steps(content, template)]))


@per_content
def _healing_steps(content: Content, template: ObjectTemplate) -> list[StepHandler]:
    effect = use_effect(content, template)
    return _own_healing(effect) + _shared_healing(effect)


class UseNeeds(NamedTuple):
    """What an object needs, if its use is not to be a sheer waste."""

    effect: EffectTemplate | None
    pointed: bool = False  # The player chooses a target.
    needs_wounds: bool = False
    finds_someone: bool = False  # Its effect goes nowhere without someone in sight to fall on.
    needs_someone: bool = False  # And then it has no other use.


@per_content
def use_needs(content: Content, template: ObjectTemplate) -> UseNeeds:
    """Works out what the use of an object of a usable type needs."""
    if not (effect := use_effect(content, template)):
        return UseNeeds(None)
    if is_aimed(content, template):
        return UseNeeds(effect, pointed=True)
    only_heals = len(_own_healing(effect)) == len(effect.steps)
    on_others = all(s.syntax.needs_actor and not (s.on_self or s.element) for s in effect.steps)
    finds = effect.aimed or (effect.aim.shape is AimShape.SIGHT and on_others)
    return UseNeeds(
        effect,
        needs_wounds=only_heals and template.type is not ObjectType.BOOK,
        finds_someone=finds,
        needs_someone=finds and template.type not in _GOOD_ANYWAY,
    )


def auto_target(
    effect: EffectTemplate,
    cover: Obstacles,
    user: ActorLike,
    figures: Sequence[ActorLike],
    seen: Cells,
) -> Cell | None:
    """Returns the cell to send an effect toward that must find someone, or None if it wouldn't."""
    if effect.aimed:
        return targeting.nearest_target(effect, cover, user, figures, seen)
    return (
        user.cell
        if targeting.effect_target(effect, user.cell, seen, user, figures).actors
        else None
    )


def use(world: World, index: int, target: Cell | None) -> None:
    """Uses the object in a place of the pack, or refuses if that would be a sheer waste."""
    player, item = world.player, inventory.stack_at(world, index)[0]
    if item.type not in USABLE_TYPES:
        raise RefusedError(Reason.NOT_USABLE)
    require_free_to(player, StoppableAction.USE)
    usage = use_needs(world.content, item.template)
    effect = usage.effect
    cell = _where(world, usage, effect, target) if effect else None
    if cell is None and usage.needs_someone:
        raise RefusedError(Reason.NOBODY_IN_SIGHT)

    inventory.change_kit(world, player.kit.after_using(index))
    world.tell(Handled(None, Handling.USED, (item,)))
    if heals_as_food(world.content, item.template):
        heal(world, player, item.attribute)
    if effect and cell is not None:
        source = DamageSource(item.template.name, player, item.template.effect_of_use, attack=True)
        apply.cast_effect(world, Cast(player, item_power(item), source), effect, cell)
    if item.type is ObjectType.WAND and not player.kit.pack[index]:
        world.tell(Handled(None, Handling.SPENT, (item,)))


def _where(
    world: World, usage: UseNeeds, effect: EffectTemplate, target: Cell | None
) -> Cell | None:
    """Returns the cell to send an effect toward, or None if it would find nobody."""
    player, terrain = world.player, world.floor.terrain
    if effect.name in player.cooldowns or any(w.effect == effect.name for w in player.windups):
        raise RefusedError(Reason.NOT_READY)
    if usage.pointed:
        cell = inventory.checked_target(world, target)
        if not targeting.can_aim(effect, terrain, player.cell, cell):
            raise RefusedError(Reason.OUT_OF_RANGE)
        return cell
    if usage.needs_wounds and not player.wounds:
        raise RefusedError(Reason.UNHURT)
    if usage.finds_someone:
        return auto_target(effect, terrain, player, world.actors, world.sight)
    return player.cell


@per_content
def throw_effect(content: Content, template: ObjectTemplate) -> EffectTemplate:
    """Returns where an object goes when it is thrown, and what it does there apart from a blow.

    Its ON THROW steps fall on one cell. With none, a flask's effect splashes everyone near.
    Any other flight is no entry of the pack, and has no name.
    """
    own = (trigger for trigger in template.triggers if trigger.event == TriggerEvent.THROW)
    steps = tuple(step for trigger in own for step in trigger.steps)
    form = EffectTemplate(name="", steps=steps, aim=Aim(AimShape.BALL))
    if template.type is ObjectType.FLASK and template.effect_of_use and not steps:
        drunk = content.effect[template.effect_of_use]
        splash = Aim(AimShape.BALL, max(1, drunk.aim.radius))
        form = replace(drunk, aim=splash, whom=TargetFilter.ALL, windup=0, cooldown=0)
    return replace(form, range=THROWING_RANGE)


def is_bomb(content: Content, template: ObjectTemplate) -> bool:
    """Says whether it is a flask that bursts on all alike where it lands, and so is never drunk."""
    if template.type is not ObjectType.FLASK or not template.effect_of_use:
        return False
    effect = content.effect[template.effect_of_use]
    return effect.aim.shape is AimShape.BALL and effect.whom is TargetFilter.ALL
