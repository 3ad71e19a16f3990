"""The commands that fire a ranged weapon and throw an object."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from opal.content.model.templates import EffectTemplate
from opal.content.model.vocabulary import ObjectType, StoppableAction, TriggerEvent
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import Cell
from opal.core.numpy_integers import coerce_int_fields
from opal.engine.actions.command import Command, Situation, require_index
from opal.engine.effects import apply, item_effects, targeting
from opal.engine.effects.step_handler import Cast, item_power
from opal.engine.events import Handled, Handling, Reason, Refused
from opal.engine.model.inventory import Slot
from opal.engine.model.stats import triggers_of
from opal.engine.model.world import DroppedItems, World
from opal.engine.rules import combat, inventory
from opal.engine.rules.damage import DamageSource
from opal.engine.rules.perception.identify import identify
from opal.engine.rules.triggers import trace_trigger


@dataclass(frozen=True)
class Fire(Command):
    """Shoot one piece of ammunition from the ranged weapon."""

    target: Cell

    def __post_init__(self) -> None:
        coerce_int_fields(self, "target")

    @classmethod
    def candidates(cls, situation: Situation) -> Iterable[Self]:
        return map(cls, situation.targets())

    def check(self, situation: Situation) -> Refused | None:
        if not (weapon := situation.kit.worn[Slot.RANGED]):
            return Refused(Reason.NO_RANGED_WEAPON)
        if situation.kit.quiver is None:
            return Refused(Reason.NO_AMMUNITION)
        if self.target is None or not situation.is_target(self.target):
            return Refused(Reason.NO_TARGET)
        if not sight.in_circle(weapon.attribute, *grid.offset(situation.player.cell, self.target)):
            return Refused(Reason.OUT_OF_RANGE)
        return situation.check_free_to(StoppableAction.ATTACK)

    def perform(self, world: World, situation: Situation) -> None:
        player, kit, floor = world.player, world.player.kit, world.floor
        weapon, index = kit.worn[Slot.RANGED], kit.quiver
        assert weapon and index is not None, "the check has passed"
        ammunition = kit.carried[index]
        inventory.set_kit(world, kit.after_using(index))
        obstacles = floor.terrain.blocks_shot
        path = combat.projectile_path(obstacles, floor.npc_at, player.cell, self.target)
        world.tell_projectile(path)
        if npc := floor.npc_at.get(path[-1]):
            source = DamageSource(weapon.template.name, player, attack=True)
            combat.ranged_attack(world, player, npc, source, ammunition)
            identify(world, ammunition)
        if not player.kit.pack[index]:
            world.tell(Handled(None, Handling.SPENT, (ammunition,)))


@dataclass(frozen=True)
class Throw(Command):
    """Throw one of a stack at a cell.

    A flask or an object with ON THROW is used up there. Anything else hits whoever it meets.
    """

    index: int
    target: Cell

    def __post_init__(self) -> None:
        require_index(self)
        coerce_int_fields(self, "target")

    @classmethod
    def candidates(cls, situation: Situation) -> Iterable[Self]:
        targets = situation.targets()
        return [cls(index, cell) for index in situation.kit.carried for cell in targets]

    def check(self, situation: Situation) -> Refused | None:
        if not (item := situation.kit.carried.get(self.index)):
            return Refused(Reason.EMPTY_SLOT)
        effect = item_effects.throw_effect(situation.content, item.template)
        if bad_aim := check_aim(situation, effect, self.target):
            return bad_aim
        if effect.steps and inventory.holds_key(situation.content, (item,)):
            return Refused(Reason.NEEDED)
        return situation.check_free_to(StoppableAction.ATTACK)

    def perform(self, world: World, situation: Situation) -> None:
        player, kit, index = world.player, world.player.kit, self.index
        item = kit.carried[index]
        is_ammunition = item.type is ObjectType.AMMUNITION
        left = (
            kit.after_using(index) if is_ammunition else kit.with_stack(index, kit.pack[index][1:])
        )
        inventory.set_kit(world, left)
        world.tell(Handled(None, Handling.THROWN, (item,)))

        effect = item_effects.throw_effect(world.content, item.template)
        splash = item.template.effect_of_use if effect.aim.radius else None
        source = DamageSource(item.template.name, player, splash, attack=True)
        if effect.steps:
            if item.template in kit.looks.unknown:
                identify(world, item)
            for active in triggers_of(item.template, item) if world.trace else ():
                if active.trigger.event == TriggerEvent.THROW:
                    trace_trigger(world, active, player)
            apply.cast_effect(world, Cast(player, item_power(item), source), effect, self.target)
            return
        terrain = world.floor.terrain
        area = targeting.area_of(effect, terrain, world.actors, player.cell, self.target, 0)
        world.tell_projectile(area.path)
        if npc := world.floor.npc_at.get(area.centre):
            combat.thrown_attack(world, player, npc, source, item)
            item = identify(world, item)
        if not is_ammunition:
            world.pending.append(DroppedItems(area.centre, (replace(item, dropped=False),)))


def check_aim(situation: Situation, effect: EffectTemplate, target: Cell | None) -> Refused | None:
    """Refuses a target at which the player can't aim an effect."""
    if target is None or not situation.is_target(target):
        return Refused(Reason.NO_TARGET)
    if not targeting.can_aim(
        effect, situation.obstacles(), situation.player.cell, target, situation.moves
    ):
        return Refused(Reason.OUT_OF_RANGE)
    return None
