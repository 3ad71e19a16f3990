"""What objects are worth to the bot. It reads numbers and never names, so any files will do."""

from opal.content.templates import Effect, ObjectType
from opal.engine.commands import Command, Drop, PickUp, Use, Wear
from opal.engine.knowledge.odds import mean_damage
from opal.engine.knowledge.view import View
from opal.engine.model.items import Item, Stack
from opal.engine.model.kit import SLOTS_FOR, Kit, Slot
from opal.engine.model.scheduler import delay
from opal.engine.rules.combat import npc_hit_chance, player_hit_chance
from opal.engine.steps.effects import USUAL_HEALING
from opal.engine.steps.inventory import strength

_TYPICAL_NPC_SPEED = 12
_EFFECT_WORTH = {
    Effect.HEAL: 9,
    Effect.HASTE: 7,
    Effect.BOLT: 6,
    Effect.BLAST: 6,
    Effect.SLOW: 5,
    Effect.TELEPORT: 4,
    Effect.SLEEP: 3,
    Effect.MAP: 1,
    Effect.DETECT: 1,
    Effect.DIG: 0,
}


def power(view: View, kit: Kit) -> float:
    """The damage that the player would deal before dying, with that kit; 0 if it leaves no HP."""
    stats = kit.stats
    max_hp = view.max_hp - view.kit.stats.defence + stats.defence
    hp = view.hp + max_hp - view.max_hp
    if hp < min(view.hp, view.max_hp // 5):
        return 0
    hit = player_hit_chance(stats.hit, stats.speed, _TYPICAL_NPC_SPEED)
    offence = (0.1 + mean_damage(stats.damage)) * hit / delay(stats.speed)
    reach = 1 + stats.sight / 100 + (0.1 if kit.worn[Slot.RANGED] else 0)
    return offence * reach * max_hp / npc_hit_chance(stats.dodge)


def healing(view: View, item: Item) -> int:
    if item.template.effect_of_use is Effect.HEAL:
        return strength(item) or int(view.max_hp * USUAL_HEALING)
    return item.attribute if item.type is ObjectType.FOOD else 0


def _worth(view: View, stack: Stack) -> float:
    """For keeping a place in the pack. Anything that is to be worn or read has been by now."""
    item = stack[0]
    effect = Effect.HEAL if item.type is ObjectType.FOOD else item.template.effect_of_use
    if effect:
        return _EFFECT_WORTH[effect] * len(stack)
    if item.type is ObjectType.AMMUNITION:
        return 4 if view.kit.worn[Slot.RANGED] else 1
    if item.type is ObjectType.CONTAINER:
        return 8 if view.kit.stats.weight > view.kit.stats.allowance - item.attribute else 0.5
    return 0


def _improvement(view: View, index: int) -> Command | None:
    kit, item = view.kit, view.kit.pack[index][0]
    if item.type is ObjectType.BOOK and not item.template.effect:
        return Use(index) if power(view, kit.after_using(index)) > power(view, kit) else None
    # What would be dropped afterwards doesn't count as weight, on either side.
    options = [
        (power(view, kit.wearing(index, slot).with_stack(index, ())), slot)
        for slot in SLOTS_FOR.get(item.type, ())
        if slot is kit.slot_for(item, slot)
    ]
    if options and max(options)[0] > power(view, kit.with_stack(index, ())):
        return Wear(index, max(options)[1])
    return None


def housekeeping(view: View) -> Command | None:
    """Wears what is better, sheds what is useless or too heavy, and makes room for a find."""
    kit = view.kit
    held = [index for index, stack in enumerate(kit.pack) if stack]
    for index in held:
        if command := _improvement(view, index):
            return command
    for index in held:
        if not _worth(view, kit.pack[index]):
            return Drop(index)
    for index in held if kit.stats.burden else ():
        if power(view, kit.with_stack(index, ())) > 1.15 * power(view, kit):
            return Drop(index)
    for position, item in enumerate(view.underfoot):
        if item.dropped:
            continue
        if kit.room_for(item) is not None:
            return PickUp(position)
        worst = min(held, key=lambda index: _worth(view, kit.pack[index]))
        trial = view._replace(kit=kit.with_stack(worst, (item,)))
        if _improvement(trial, worst) or _worth(view, (item,)) > _worth(view, kit.pack[worst]):
            return Drop(worst)
    return None
