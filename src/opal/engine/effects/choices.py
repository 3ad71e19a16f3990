"""The choices that wait for the player: one of some effects, or an object to identify."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.steps import Step
from opal.content.model.templates import Aim, EffectTemplate
from opal.core.rng import Rng
from opal.engine.effects import apply
from opal.engine.effects.step_handler import Cast, handler_for, is_forever
from opal.engine.events import Chose, Said
from opal.engine.model.actor import Actor, Power
from opal.engine.model.item import Item
from opal.engine.model.world import Choice, World
from opal.engine.rules.damage import DamageSource
from opal.engine.rules.perception import identify
from opal.engine.rules.triggers import condition_holds

MAX_CHOICES = 100  # That wait at one time. Any more are lost.


def ask(world: World, choice: Choice) -> None:
    """Has a choice wait until the turn has ended, and those before it are made."""
    if len(world.choices) < MAX_CHOICES:
        world.choices += (choice,)


def open_choice(world: World) -> bool:
    """Settles the options of the first choice that has any, and says whether there is one."""
    while world.choices:
        choice, later = world.choices[0], world.choices[1:]
        if effects := offered(world, world.player, choice):
            world.choices = (replace(choice, effects=effects), *later)
            return True
        if choice_items(world):
            return True
        if not choice.effects:
            world.tell(Said("You have nothing to identify."))
        world.choices = later
    return False


def offered(world: World, actor: Actor, choice: Choice) -> tuple[str, ...]:
    """Returns the effects that an actor could have now, in order: all, or so many drawn by lot."""
    effects = dict.fromkeys(world.content.effect[name] for name in choice.effects)
    useful = drawn = [effect for effect in effects if _may_have(world, actor, effect)]
    if 0 < choice.how_many < len(useful):
        order = _from_pool(world, useful) if choice.weighted else world.rng.shuffled(useful)
        drawn = [*islice(order, choice.how_many)]
    return tuple(effect.name for effect in useful if effect in drawn)


def _from_pool(world: World, effects: list[EffectTemplate]) -> Iterator[EffectTemplate]:
    """Draws a pool's effects by weight. Those that were just passed over come last."""
    for is_stale in (False, True):
        group = [each for each in effects if (each.name in world.passed_over) is is_stale]
        yield from _by_weight(world.rng, group)


def _by_weight(rng: Rng, effects: list[EffectTemplate]) -> Iterator[EffectTemplate]:
    """Draws one effect after another, each by its weight among those that are left."""
    left = effects.copy()
    while left:
        effect = rng.weighted(left, [each.weight for each in left])
        left.remove(effect)
        yield effect


def _may_have(world: World, actor: Actor, effect: EffectTemplate) -> bool:
    """Says whether an effect is ready for an actor, would be new to it, and is meant for it."""
    is_meant = not effect.only or any(
        all(condition_holds(world, condition, actor, None) for condition in line)
        for line in effect.only
    )
    is_ready = apply.is_ready(world, actor, effect)
    return is_meant and is_ready and not _is_had(world, actor, effect.steps)


def _is_had(world: World, actor: Actor, steps: tuple[Step, ...]) -> bool:
    """Says whether some steps give things for good, and the actor has them all."""
    answers = (handler_for(step).is_had_by(world, actor) for step in steps)
    return {answer for answer in answers if answer is not None} == {True}


class Gifts(NamedTuple):
    """The names of what an effect gives its user for good."""

    statuses: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()


def lasting_gifts(content: Content, effect: EffectTemplate) -> Gifts:
    """Returns what an effect's own steps GIVE FOREVER, and what they LEARN."""
    given = (step for step in effect.steps if step.verb == "GIVE" and is_forever(step))
    return Gifts(
        tuple(content.status[step.name].name for step in given),
        tuple(content.effect[step.name].name for step in effect.steps if step.verb == "LEARN"),
    )


def choice_items(world: World) -> list[Item]:
    """Returns the objects among which the player is to choose, if the choice is of that kind."""
    if not world.choices or world.choices[0].effects:
        return []
    return identify.unidentified(world.player.kit, world.choices[0].object_type)


def choice_names(world: World) -> tuple[str, ...]:
    """Returns the options of the choice that is open, as the player knows them."""
    if not world.choices:
        return ()
    looks = world.player.kit.looks
    return world.choices[0].effects or tuple(looks.as_known(i).name for i in choice_items(world))


def choose(world: World, index: int) -> None:
    """Makes the choice that is open."""
    choice, items = world.choices[0], choice_items(world)
    world.choices, world.acting = world.choices[1:], None
    if items:
        identify.identify(world, items[index])
    else:
        if choice.weighted:
            world.passed_over = choice.effects[:index] + choice.effects[index + 1 :]
        world.tell(Chose(choice.effects[index]))
        use_on_self(world, world.player, choice.effects[index], choice.power)


def as_chosen(effect: EffectTemplate) -> EffectTemplate:
    """Returns an effect as it is when chosen: one that is usually aimed falls on its chooser."""
    return replace(effect, aim=Aim()) if effect.aimed else effect


def use_on_self(world: World, actor: Actor, name: str, power: Power) -> None:
    """Has an actor use an effect that it has chosen."""
    cause = name if actor is world.player else actor.template.name
    cast = Cast(actor, power, DamageSource(cause, actor, name, attack=True))
    apply.cast_effect(world, cast, as_chosen(world.content.effect[name]), actor.cell)
