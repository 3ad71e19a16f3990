"""The command that uses an object: eats, drinks, reads or zaps it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from opal.content.model.templates import EffectTemplate
from opal.content.model.vocabulary import USABLE_TYPES, ObjectType
from opal.core.geometry.grid import Cell
from opal.core.numpy_integers import coerce_int_fields
from opal.engine.actions.command import Command, Situation, require_index
from opal.engine.actions.equipment import proves_fatal
from opal.engine.actions.ranged import check_aim
from opal.engine.effects import apply, item_effects, targeting
from opal.engine.effects.step_handler import Cast, item_power
from opal.engine.events import Handled, Handling, Reason, Refused, Said
from opal.engine.model.world import World
from opal.engine.rules import inventory
from opal.engine.rules.damage import DamageSource, heal
from opal.engine.rules.perception.identify import identify


@dataclass(frozen=True)
class Use(Command):
    """Use the object at an index in the pack. One that is aimed, as a wand is, needs a `target`.

    A use that would only waste the object is refused, unless the player doesn't know its kind.
    """

    index: int
    target: Cell | None = None

    def __post_init__(self) -> None:
        require_index(self)
        coerce_int_fields(self, "target")

    @classmethod
    def candidates(cls, situation: Situation) -> Iterator[Self]:
        for index, item in situation.kit.carried.items():
            if item_effects.is_aimed(situation.content, item.template):
                yield from (cls(index, cell) for cell in situation.targets())
            else:
                yield cls(index)

    def check(self, situation: Situation) -> Refused | None:
        if not (item := situation.kit.carried.get(self.index)):
            return Refused(Reason.EMPTY_SLOT)
        if item.type not in USABLE_TYPES:
            return Refused(Reason.NOT_USABLE)
        player, needs = situation.player, item_effects.use_needs(situation.content, item.template)
        if not_ready := situation.check_ready(effect := needs.effect):
            return not_ready
        if effect and needs.is_aimed:
            return check_aim(situation, effect, self.target)
        if needs.needs_wounds and player.hp == player.max_hp:
            return Refused(Reason.UNHURT)
        if effect and needs.needs_target and _auto_target(situation, effect) is None:
            return Refused(Reason.NOBODY_IN_SIGHT)
        return situation.check_survives(item.defence) if item.type is ObjectType.BOOK else None

    def perform(self, world: World, situation: Situation) -> None:
        player, item = world.player, world.player.kit.carried[self.index]
        needs = item_effects.use_needs(world.content, item.template)
        new_kit = player.kit.after_using(self.index)
        if situation.check_ready(needs.effect):  # It was of an unknown kind.
            identify(world, item)
            world.tell(Said("You can't make it work just now."))
            return
        if proves_fatal(world, item, new_kit):
            return
        cell = self.target if needs.is_aimed else player.cell
        if needs.effect and (needs.finds_target or cell is None):  # An unknown scroll isn't aimed.
            cell = _auto_target(situation, needs.effect)
        elif needs.effect and needs.is_aimed and check_aim(situation, needs.effect, cell):
            cell = None  # An unknown wand has fallen short.

        inventory.set_kit(world, new_kit)
        world.tell(Handled(None, Handling.USED, (item,)))
        identify(world, item)
        if item_effects.heals_as_food(world.content, item.template):
            heal(world, player, item.attribute)
        if needs.effect and cell is not None:
            template = item.template
            source = DamageSource(template.name, player, template.effect_of_use, attack=True)
            apply.cast_effect(world, Cast(player, item_power(item), source), needs.effect, cell)
        if item.type is ObjectType.WAND and not player.kit.pack[self.index]:
            world.tell(Handled(None, Handling.SPENT, (item,)))


def _auto_target(situation: Situation, effect: EffectTemplate) -> Cell | None:
    """Picks the target of an effect that the player doesn't aim. None if it would reach nobody."""
    player, seen = situation.player, situation.cells_in_sight()
    actors = [player, *situation.npc_at.values()]
    if effect.aimed:
        return targeting.nearest_target(
            effect, situation.obstacles(), player, actors, seen, situation.moves
        )
    reached = targeting.effect_target(effect, player.cell, seen, player, actors).actors
    return player.cell if reached else None
