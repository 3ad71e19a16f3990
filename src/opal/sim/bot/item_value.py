"""What objects are worth to the bot. It reads numbers and estimates, and never names."""

from dataclasses import replace

from opal.content.model.pack import Content
from opal.content.model.steps import Trigger
from opal.content.model.templates import ObjectTemplate
from opal.content.model.vocabulary import ObjectType
from opal.core.cache import per_content
from opal.engine.actions import Command, Drop, PickUp, Use, Wear
from opal.engine.effects import heuristics, item_effects
from opal.engine.effects.item_effects import throw_effect
from opal.engine.effects.step_handler import item_power, template_power
from opal.engine.knowledge.view import View
from opal.engine.model.actor import Power
from opal.engine.model.inventory import SLOTS_FOR, Kit, Slot
from opal.engine.model.item import Item, Stack
from opal.engine.model.scheduler import delay
from opal.engine.model.stats import MAX_NUMBER, Stats
from opal.engine.rules.combat import accuracy_of, undodged_share
from opal.sim.bot.skills import Skill

_TYPICAL_NPC_SPEED = 12
_A_STRIKE, _A_RESISTANCE = 0.1, 0.05  # Shares of the player's whole strength.
_A_BOW, _A_MISFIT = 0.1, 0.01  # Likewise.
_A_KILL, _A_MEAL = 16, 9  # In the units of `_worth`.
_WORTH_A_PRICE = 3
_FAR_MORE = 3
_FAR_BETTER = 1.15  # Times as strong, for being rid of some weight.


def _power(view: View, kit: Kit) -> float:
    """Returns the damage that the player would deal before dying; 0 if a kit leaves no HP."""
    stats = view.stats_with(kit)
    max_hp = view.max_hp - view.stats.defence + stats.defence
    hp = view.hp + max_hp - view.max_hp
    if hp < max(1, min(view.hp, view.max_hp // 5)):
        return 0
    offence = (
        (0.1 + stats.damage.mean) * accuracy_of(stats, _TYPICAL_NPC_SPEED) / delay(stats.speed)
    )
    reach = 1 + stats.sight / 100 + _range_worth(kit)
    reach -= min(0.5, stats.noise / 50)
    return offence * reach * max_hp / undodged_share(stats) * _knack(view, stats)


def _range_worth(kit: Kit) -> float:
    """Values a ranged weapon, unless all the ammunition that is carried is for some other."""
    has_ammunition = any(stack[0].type is ObjectType.AMMUNITION for stack in kit.pack if stack)
    if not kit.worn[Slot.RANGED]:
        return 0
    return _A_MISFIT if has_ammunition and kit.quiver is None else _A_BOW


def _knack(view: View, stats: Stats) -> float:
    """Returns how much triggers, strikes, resistances and what stops one multiply the numbers."""
    gain = _A_STRIKE * len(stats.strikes) + _A_RESISTANCE * sum(stats.resists.values()) / 100
    for hooks in stats.triggers.values():
        for hook in hooks:
            power = item_power(hook.item) if hook.item else Power(stats.damage)
            gain += _trigger_worth(view.content, hook.trigger, power)
    return max(0.1, 1 + gain) / (1 + len(stats.stops)) ** 3


@per_content
def _trigger_worth(content: Content, trigger: Trigger, power: Power) -> float:
    return heuristics.trigger_value(heuristics.typical_fight(content, power), trigger)


def typical_worth(content: Content, item: Item) -> float:
    """Estimates one use of an object in a typical fight."""
    return _typical_worth(content, item.template, item.attribute)


@per_content
def _typical_worth(content: Content, template: ObjectTemplate, attribute: int) -> float:
    fight = heuristics.typical_fight(content, template_power(template, attribute))
    forms = item_effects.use_effect(content, template), throw_effect(content, template)
    return max(heuristics.effect_value(fight, form) for form in forms if form)


def is_remedy(content: Content, item: Item) -> bool:
    """Says whether an object heals its user, and would not do far more if it were thrown."""
    return _is_remedy(content, item.template, item.attribute)


@per_content
def _is_remedy(content: Content, template: ObjectTemplate, attribute: int) -> bool:
    if not item_effects.healing_at(content, template, attribute, MAX_NUMBER):
        return False
    fight = heuristics.typical_fight(content, template_power(template, attribute))
    thrown = heuristics.effect_value(fight, throw_effect(content, template))
    healed = item_effects.healing_at(content, template, attribute, heuristics.TYPICAL_HP)
    return thrown <= _FAR_MORE * healed / heuristics.TYPICAL_HP


def _worth_of_use(view: View, item: Item) -> float:
    if is_remedy(view.content, item):
        return _A_MEAL
    return max(0, min(_A_MEAL - 1, _A_KILL * typical_worth(view.content, item)))


def _number(view: View, kit: Kit) -> float:
    """Returns what a kit comes to for one who reads only the damage and the HP."""
    stats = view.stats_with(kit)
    gain = stats.defence - view.stats.defence
    if view.hp + gain < 1:
        return 0
    return (1 + stats.damage.mean) * (view.max_hp + gain) + stats.sight


def _worth(view: View, stack: Stack, skill: Skill) -> float:
    """For keeping a place in the pack. Anything that is to be worn or read has been by now."""
    item = stack[0]
    if item.template.effect_of_use:
        is_used = skill.uses_pack or is_remedy(view.content, item)
        return _worth_of_use(view, item) * len(stack) if is_used else 0
    if view.content.is_key(item.template):
        return _A_KILL
    if item.type is ObjectType.AMMUNITION and skill.uses_pack:
        return 4 if view.kit.fires(item) else 1
    if item.type is ObjectType.CONTAINER:
        return 8 if view.stats.weight > view.stats.capacity - item.attribute else 0.5
    is_gem = item.type is ObjectType.GEM and skill.uses_place
    return 2 if is_gem and view.kit.gem_slot_for() is None else 0


def _improvement(view: View, index: int, skill: Skill) -> Command | None:
    kit, item, power = view.kit, view.kit.pack[index][0], _power if skill.uses_pack else _number
    if item.type is ObjectType.BOOK and not item.template.effect:
        return Use(index) if power(view, kit.after_using(index)) > power(view, kit) else None
    # What would be dropped afterwards doesn't count as weight, on either side.
    options = [
        (power(view, kit.with_equipped(index, slot).with_stack(index, ())), slot)
        for slot in SLOTS_FOR.get(item.type, ())
        if slot is kit.slot_for(item, slot)
    ]
    if item.type is ObjectType.GEM and skill.uses_place and (setting := kit.gem_slot_for()):
        options = [(power(view, kit.with_gem(index, setting)), setting)]
    if options and max(options)[0] > power(view, kit.with_stack(index, ())):
        return Wear(index, max(options)[1])
    return None


def _is_wanted(view: View, item: Item, skill: Skill) -> bool:
    """Says whether an object is worth its price, or the loss of the others offered with it."""
    if item.sale and (item.value > view.kit.gold or not skill.uses_place):
        return False
    trial = replace(view, kit=replace(view.kit, pack=((item,), *view.kit.pack)))
    return bool(_improvement(trial, 0, skill)) or _worth(view, (item,), skill) >= _WORTH_A_PRICE


def housekeeping(view: View, skill: Skill) -> Command | None:
    """Wears what is better, sheds what is useless or too heavy, and makes room for a find."""
    kit = view.kit
    held = [index for index, stack in enumerate(kit.pack) if stack]
    for index in held:
        if command := _improvement(view, index, skill):
            return command
    for index in held:
        if not _worth(view, kit.pack[index], skill):
            return Drop(index)
    if view.stats.burden:
        worth_shedding = _FAR_BETTER * _power(view, kit)
        for index in held:
            if _power(view, kit.with_stack(index, ())) > worth_shedding:
                return Drop(index)
    for position, item in enumerate(view.underfoot):
        if item.dropped or (item.on_offer and not _is_wanted(view, item, skill)):
            continue
        if kit.has_room_for(item):
            return PickUp(position)
        worst = min(held, key=lambda index: _worth(view, kit.pack[index], skill))
        trial = replace(view, kit=kit.with_stack(worst, (item,)))
        if _improvement(trial, worst, skill) or _worth(view, (item,), skill) > _worth(
            view, kit.pack[worst], skill
        ):
            return Drop(worst)
    return None
