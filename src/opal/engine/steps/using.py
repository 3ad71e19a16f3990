"""The use of an object: eating, drinking, reading or pointing it."""

from collections.abc import Sequence
from typing import NamedTuple

from opal.content.pack import Content
from opal.content.steps import Own
from opal.content.templates import EffectTemplate, ObjectTemplate
from opal.content.words import USABLE, Deed, ObjectType, Shape, Whom, Wielder
from opal.core.grid import Cell, Cells
from opal.core.recall import per_content
from opal.engine.events import Handled, Handling, Reason, RefusedError
from opal.engine.model.actors import Figure
from opal.engine.model.items import Item
from opal.engine.model.terrain import Cover
from opal.engine.model.world import World
from opal.engine.rules import inventory
from opal.engine.rules.damage import Source, heal
from opal.engine.rules.stepping import require_free_to
from opal.engine.steps import aims, effects
from opal.engine.steps.action import Cast
from opal.engine.steps.harm import Heal

_ALL_ROUND = (Shape.BURST, Shape.SIGHT)
_GOOD_ANYWAY = (ObjectType.BOOK, ObjectType.FOOD)  # Even if their effect finds nobody.


@per_content
def effect_of(content: Content, template: ObjectTemplate) -> EffectTemplate | None:
    """Returns the effect that using an object has, in the form that its type gives it."""
    if (name := template.effect_of_use) is None:
        return None
    is_wand = template.type is ObjectType.WAND
    return content.forms(name, Wielder.WAND)[0] if is_wand else content.effect[name]


@per_content
def is_aimed(content: Content, template: ObjectTemplate) -> bool:
    """Says whether the player chooses a target. Only a wand is pointed; the rest find their own."""
    effect = effect_of(content, template)
    return template.type is ObjectType.WAND and effect is not None and effect.aimed


def _own_healing(effect: EffectTemplate | None) -> list[Heal]:
    steps = (
        (s for s in effect.steps if s.on_self or (effect.aim.shape is Shape.SELF and not s.nearby))
        if effect
        else ()
    )
    return [action for action in map(effects.action_of, steps) if isinstance(action, Heal)]


def _shared_healing(effect: EffectTemplate | None) -> list[Heal]:
    """Returns the steps that heal the friends round their user, who is one of them."""
    if not effect or effect.whom is not Whom.FRIENDS or effect.aim.shape not in _ALL_ROUND:
        return []
    steps = (step for step in effect.steps if not (step.on_self or step.nearby))
    return [action for action in map(effects.action_of, steps) if isinstance(action, Heal)]


@per_content
def nourishes(content: Content, template: ObjectTemplate) -> bool:
    """Says whether it is food that heals its ATTR apart from its effect."""
    if template.type is not ObjectType.FOOD:
        return False
    return not any(
        Own.ATTR in heal.step.amount for heal in _own_healing(effect_of(content, template))
    )


def healing(content: Content, item: Item, max_hp: int) -> int:
    """Returns about how many HP the player would gain by using an object."""
    return healing_at(content, item.template, item.attribute, max_hp)


def healing_at(content: Content, template: ObjectTemplate, attribute: int, max_hp: int) -> int:
    """Does what `healing` does, for any object of one entry that has rolled that ATTR."""
    power, meal = effects.power_at(template, attribute), attribute * nourishes(content, template)
    return meal + int(sum([step.mean(power, max_hp) for step in _healing_steps(content, template)]))


@per_content
def _healing_steps(content: Content, template: ObjectTemplate) -> list[Heal]:
    effect = effect_of(content, template)
    return _own_healing(effect) + _shared_healing(effect)


class Usage(NamedTuple):
    """What an object needs, if its use is not to be a sheer waste."""

    effect: EffectTemplate | None
    pointed: bool = False  # The player chooses a target.
    needs_wounds: bool = False
    finds_someone: bool = False  # Its effect goes nowhere without someone in sight to fall on.
    needs_someone: bool = False  # And then it has no other use.


@per_content
def usage_of(content: Content, template: ObjectTemplate) -> Usage:
    """Works out what the use of an object of a usable type needs."""
    if not (effect := effect_of(content, template)):
        return Usage(None)
    if is_aimed(content, template):
        return Usage(effect, pointed=True)
    only_heals = len(_own_healing(effect)) == len(effect.steps)
    on_others = all(s.syntax.on_actor and not (s.on_self or s.element) for s in effect.steps)
    finds = effect.aimed or (effect.aim.shape is Shape.SIGHT and on_others)
    return Usage(
        effect,
        needs_wounds=only_heals and template.type is not ObjectType.BOOK,
        finds_someone=finds,
        needs_someone=finds and template.type not in _GOOD_ANYWAY,
    )


def sought(
    effect: EffectTemplate, cover: Cover, user: Figure, figures: Sequence[Figure], seen: Cells
) -> Cell | None:
    """Returns the cell to send an effect toward that must find someone, or None if it wouldn't."""
    if effect.aimed:
        return aims.nearest_mark(effect, cover, user, figures, seen)
    return user.cell if aims.target_in(effect, user.cell, seen, user, figures).actors else None


def use(world: World, index: int, target: Cell | None) -> None:
    """Uses the object in a place of the pack, or refuses if that would be a sheer waste."""
    player, item = world.player, inventory.stack_at(world, index)[0]
    if item.type not in USABLE:
        raise RefusedError(Reason.NOT_USABLE)
    require_free_to(player, Deed.USE)
    usage = usage_of(world.content, item.template)
    effect = usage.effect
    cell = _where(world, usage, effect, target) if effect else None
    if cell is None and usage.needs_someone:
        raise RefusedError(Reason.NOBODY_IN_SIGHT)

    inventory.change_kit(world, player.kit.after_using(index))
    world.tell(Handled(None, Handling.USED, (item,)))
    if nourishes(world.content, item.template):
        heal(world, player, item.attribute)
    if effect and cell is not None:
        source = Source(item.template.name, player, item.template.effect_of_use, attack=True)
        effects.use(world, Cast(player, effects.power_of(item), source), effect, cell)
    if item.type is ObjectType.WAND and not player.kit.pack[index]:
        world.tell(Handled(None, Handling.SPENT, (item,)))


def _where(world: World, usage: Usage, effect: EffectTemplate, target: Cell | None) -> Cell | None:
    """Returns the cell to send an effect toward, or None if it would find nobody."""
    player, terrain = world.player, world.floor.terrain
    if effect.name in player.cooldowns or any(w.effect == effect.name for w in player.windups):
        raise RefusedError(Reason.NOT_READY)
    if usage.pointed:
        cell = inventory.checked_target(world, target)
        if not aims.can_aim(effect, terrain, player.cell, cell):
            raise RefusedError(Reason.OUT_OF_RANGE)
        return cell
    if usage.needs_wounds and not player.wounds:
        raise RefusedError(Reason.UNHURT)
    if usage.finds_someone:
        return sought(effect, terrain, player, world.actors, world.sight)
    return player.cell
