"""The effect that an object has when it is used or thrown, and what using it needs."""

from dataclasses import replace
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.steps import Step, UserStat
from opal.content.model.templates import Aim, EffectTemplate, ObjectTemplate
from opal.content.model.vocabulary import (
    AimShape,
    EffectUser,
    ObjectType,
    TargetFilter,
    TriggerEvent,
)
from opal.core.cache import per_content
from opal.engine.effects.step_handler import StepHandler, handler_for, template_power
from opal.engine.model.item import Item

THROWING_RANGE = 7

_UNKNOWN_ZAP = EffectTemplate(name="", steps=(), aim=Aim(AimShape.SHOT))  # All that is known.
_ALL_ROUND = (AimShape.BURST, AimShape.SIGHT)
_USEFUL_WITHOUT_TARGET = (ObjectType.BOOK, ObjectType.FOOD)


@per_content
def use_effect(content: Content, template: ObjectTemplate) -> EffectTemplate | None:
    """Returns the effect that using an object has, in the form that its type gives it."""
    is_wand = template.works_as_wand
    if (name := template.effect_of_use) is None:
        return _UNKNOWN_ZAP if is_wand and template.is_unknown else None
    return content.forms(name, EffectUser.WAND)[0] if is_wand else content.effect[name]


@per_content
def is_aimed(content: Content, template: ObjectTemplate) -> bool:
    """Says whether the player chooses a target. With no AIMED, only a wand's is chosen."""
    effect = use_effect(content, template)
    return template.works_as_wand and effect is not None and effect.aimed


def _own_healing(effect: EffectTemplate | None) -> list[Step]:
    """Returns the HEAL steps of an effect that fall on its user alone."""
    if not effect:
        return []
    is_on_self = effect.aim.shape is AimShape.SELF
    heals = (step for step in effect.steps if step.verb == "HEAL")
    return [step for step in heals if step.on_self or (is_on_self and not step.nearby)]


def _shared_healing(effect: EffectTemplate | None) -> list[Step]:
    """Returns the HEAL steps that fall on the friends round their user, who is one of them."""
    if not effect or effect.whom is not TargetFilter.FRIENDS or effect.aim.shape not in _ALL_ROUND:
        return []
    heals = (step for step in effect.steps if step.verb == "HEAL")
    return [step for step in heals if not (step.on_self or step.nearby)]


@per_content
def heals_as_food(content: Content, template: ObjectTemplate) -> bool:
    """Says whether an object is food that heals its ATTR, as it does unless its effect does."""
    heals = _own_healing(use_effect(content, template))
    is_food = template.type is ObjectType.FOOD and not template.no_attribute
    return is_food and not any(UserStat.ATTR in s.amount for s in heals)


def healing(content: Content, item: Item, max_hp: int) -> int:
    """Returns about how many HP the player would gain by using an object."""
    return healing_at(content, item.template, item.attribute, max_hp)


def healing_at(content: Content, template: ObjectTemplate, attribute: int, max_hp: int) -> int:
    """Returns about how many HP any object of an entry would heal, if it has rolled that ATTR."""
    power, steps = template_power(template, attribute), _healing_steps(content, template)
    by_steps = int(sum(step.mean(power, max_hp) for step in steps))
    return by_steps + attribute if heals_as_food(content, template) else by_steps


@per_content
def _healing_steps(content: Content, template: ObjectTemplate) -> list[StepHandler]:
    effect = use_effect(content, template)
    return [*map(handler_for, _own_healing(effect) + _shared_healing(effect))]


class UseNeeds(NamedTuple):
    """The conditions under which the use of an object is not a waste."""

    effect: EffectTemplate | None
    is_aimed: bool = False  # The player chooses a target.
    needs_wounds: bool = False
    finds_target: bool = False  # Its effect picks its own target among those in sight.
    needs_target: bool = False  # Without such a target, the object has no other use.


@per_content
def use_needs(content: Content, template: ObjectTemplate) -> UseNeeds:
    """Works out what the use of an object of a usable type needs."""
    if not (effect := use_effect(content, template)):
        return UseNeeds(None)
    if is_aimed(content, template):
        return UseNeeds(effect, is_aimed=True)
    only_heals = len(_own_healing(effect)) == len(effect.steps)
    on_others = all(s.syntax.needs_actor and not (s.on_self or s.element) for s in effect.steps)
    finds = effect.aimed or (effect.aim.shape is AimShape.SIGHT and on_others)
    return UseNeeds(
        effect,
        needs_wounds=only_heals and template.type is not ObjectType.BOOK,
        finds_target=finds,
        needs_target=finds and template.type not in _USEFUL_WITHOUT_TARGET,
    )


@per_content
def throw_effect(content: Content, template: ObjectTemplate) -> EffectTemplate:
    """Returns the effect of throwing an object. With no steps, the object only hits as a missile.

    ON THROW steps fall on one cell. With none, a flask's effect splashes everyone near.
    """
    own = (trigger for trigger in template.triggers if trigger.event == TriggerEvent.THROW)
    steps = tuple(step for trigger in own for step in trigger.steps)
    form = EffectTemplate(name="", steps=steps, aim=Aim(AimShape.BALL))
    if template.type is ObjectType.FLASK and template.effect_of_use and not steps:
        drunk = content.effect[template.effect_of_use]
        splash = Aim(AimShape.BALL, max(1, drunk.aim.radius))
        form = replace(drunk, aim=splash, whom=TargetFilter.ALL, windup=0, cooldown=0, costs=())
    return replace(form, range=THROWING_RANGE)


def is_bomb(content: Content, template: ObjectTemplate) -> bool:
    """Says whether an object is a flask that bursts on everyone near, and so is never drunk."""
    if template.type is not ObjectType.FLASK or not template.effect_of_use:
        return False
    effect = content.effect[template.effect_of_use]
    return effect.aim.shape is AimShape.BALL and effect.whom is TargetFilter.ALL
