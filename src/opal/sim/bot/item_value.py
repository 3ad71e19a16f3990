"""The value of items to the bot, and so what it wears, keeps, drops and picks up.

Values come from numbers and estimates, and never from names.
"""

from dataclasses import replace
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.steps import Forever, Step, Trigger
from opal.content.model.templates import EffectTemplate, ObjectTemplate
from opal.content.model.vocabulary import ObjectType
from opal.core.cache import per_content
from opal.engine.actions import Command, Drop, PickUp, TakeOff, Use, Wear
from opal.engine.effects import heuristics
from opal.engine.effects.item_effects import healing_at, throw_effect, use_effect
from opal.engine.effects.step_handler import item_power, skill_power, template_power
from opal.engine.knowledge.view import View
from opal.engine.model.actor import Power
from opal.engine.model.inventory import SLOTS_FOR, Kit, Slot
from opal.engine.model.item import Item, Stack
from opal.engine.model.scheduler import delay
from opal.engine.model.stats import MAX_NUMBER, Damage, Stats
from opal.engine.rules.combat import accuracy_of, undodged_share
from opal.sim.bot.skills import Skill
from opal.sim.bot.upkeep import is_provision, self_steps

_TYPICAL_NPC_SPEED = 12
# These are shares of the player's whole strength.
_STRIKE_BONUS, _RESISTANCE_BONUS, _BOW_BONUS, _UNLOADED_BOW_BONUS = 0.1, 0.05, 0.1, 0.01
_SKILL_SHARE, _CURSE_PENALTY = 0.5, 0.2  # The former is of the estimate of one use.
# These are on the scale of `_keep_value`.
_KILL_VALUE, _PROVISION_VALUE, _REMEDY_VALUE, _UNKNOWN_VALUE, _WORTH_BUYING = 16, 12, 9, 4, 3
_LASTING_VALUE = 2  # At the least.
_BETTER_THROWN = 3  # An item that does so many times more when thrown is no remedy.
_WORTH_UNBURDENING = 1.15  # An item is dropped if that makes the player so many times stronger.
_WORTH_BARING = 1.02  # Likewise for taking one off.
_LASTING_VERBS = frozenset({"ADD", "CHOOSE", "ENCHANT", "IDENTIFY", "LEARN", "SET", "UNCURSE"})


class Appraisal(NamedTuple):
    """The value of using an item, whatever the situation."""

    fight_value: float  # The estimate of one use or throw, in a typical fight.
    is_remedy: bool


def appraise(content: Content, item: Item) -> Appraisal:
    return _appraise(content, item.template, item.attribute)


@per_content
def _appraise(content: Content, template: ObjectTemplate, attribute: int) -> Appraisal:
    fight = heuristics.typical_fight(content, template_power(template, attribute))
    thrown = heuristics.effect_value(fight, throw_effect(content, template))
    effect = use_effect(content, template)
    used = heuristics.effect_value(fight, effect) if effect else thrown
    heals = healing_at(content, template, attribute, MAX_NUMBER) != 0
    healed = healing_at(content, template, attribute, heuristics.TYPICAL_HP)
    is_remedy = heals and thrown <= _BETTER_THROWN * healed / heuristics.TYPICAL_HP
    return Appraisal(max(used, thrown), is_remedy)


@per_content
def lasting_steps(content: Content, effect: EffectTemplate | None) -> list[Step]:
    """Returns the steps of an effect that change its user for good, and so needn't wait."""
    steps = self_steps(content, effect) if effect else ()
    return [step for step in steps if step.verb in _LASTING_VERBS or Forever() in step.amount]


def manage_inventory(view: View, skill: Skill) -> Command | None:
    """Wears what is better, drops what is useless or too heavy, and makes room for a find."""
    kit, carried = view.kit, view.kit.carried
    for index in carried:
        if command := _upgrade(view, kit, index, skill):
            return command
    if view.content.hides_objects and (regret := _take_off_harmful(view, skill)):
        return regret
    values = {}
    for index in carried:
        values[index] = _keep_value(view, kit.pack[index], skill)
        if not values[index]:
            return Drop(index)
    if view.stats.burden:
        to_beat = _WORTH_UNBURDENING * _strength(view, kit)
        for index in carried:
            if _strength(view, kit.with_stack(index, ())) > to_beat:
                return Drop(index)
    for position, item in enumerate(view.underfoot):
        if item.dropped or (item.on_offer and not _is_worth_buying(view, item, skill)):
            continue
        if kit.has_room_for(item):
            return PickUp(position)
        worst = min(carried, key=lambda index: values[index])
        is_better = _keep_value(view, (item,), skill) > values[worst]
        if is_better or _upgrade(view, kit.with_stack(worst, (item,)), worst, skill):
            return Drop(worst)
    return None


def _upgrade(view: View, kit: Kit, index: int, skill: Skill) -> Command | None:
    """Returns the wearing, setting or reading of an item, if that makes the player stronger."""
    item, strength = kit.pack[index][0], _strength if skill.uses_items else _naive_strength
    type_ = item.type
    if item.template.is_unknown:
        return None
    if type_ is ObjectType.BOOK and not item.template.effect:
        return Use(index) if strength(view, kit.after_using(index)) > strength(view, kit) else None
    setting = kit.gem_slot_for() if type_ is ObjectType.GEM and skill.is_tactical else None
    if not setting and type_ not in SLOTS_FOR:
        return None
    without = kit.with_stack(index, ())  # Whichever item isn't worn will be dropped.
    if setting:
        kits = {setting: kit.with_gem(index, setting)}
    else:
        slots = (slot for slot in SLOTS_FOR[type_] if slot is kit.slot_for(item, slot))
        kits = {slot: without.with_worn(slot, item) for slot in slots if not kit.is_cursed(slot)}
    if not kits:
        return None
    best, slot = max((strength(view, each), slot) for slot, each in kits.items())
    curse_chance = item.template.cursed / 100 if item.has_secrets else item.cursed
    is_better = best * (1 - _CURSE_PENALTY * curse_chance) > strength(view, without)
    return Wear(index, slot) if is_better else None


def _take_off_harmful(view: View, skill: Skill) -> TakeOff | None:
    """Takes off what has turned out to leave the player weaker than nothing would."""
    kit, strength = view.kit, _strength if skill.uses_items else _naive_strength
    to_beat = strength(view, kit)
    for slot in kit.equipment:
        is_harmful = strength(view, kit.with_worn(slot, None)) > _WORTH_BARING * to_beat
        if is_harmful and not view.refusal(TakeOff(slot)):
            return TakeOff(slot)
    return None


def _is_worth_buying(view: View, item: Item, skill: Skill) -> bool:
    """Says whether an item is worth its price, or the loss of the others offered with it."""
    if item.sale and (item.value > view.kit.gold or not skill.is_tactical):
        return False
    if _keep_value(view, (item,), skill) >= _WORTH_BUYING:
        return True
    return bool(_upgrade(view, replace(view.kit, pack=((item,), *view.kit.pack)), 0, skill))


def _keep_value(view: View, stack: Stack, skill: Skill) -> float:
    """Rates a stack's claim to a place in the pack, given that it is no upgrade."""
    item = stack[0]
    if item.template.is_unknown:
        return _UNKNOWN_VALUE * len(stack)
    if item.template.effect_of_use:
        if is_provision(view.content, item.template):
            return _PROVISION_VALUE * len(stack)
        fight_value, is_remedy = appraise(view.content, item)
        if is_remedy:
            return _REMEDY_VALUE * len(stack)
        value = max(0, min(_REMEDY_VALUE - 1, _KILL_VALUE * fight_value))
        if fight_value >= 0 and lasting_steps(
            view.content, use_effect(view.content, item.template)
        ):
            value = max(value, _LASTING_VALUE)
        return value * len(stack) if skill.uses_items else 0
    if view.content.is_key(item.template):
        return _KILL_VALUE
    if item.type is ObjectType.AMMUNITION and skill.uses_items:
        return 4 if view.kit.fires(item) else 1
    if item.type is ObjectType.CONTAINER:
        return 8 if view.stats.weight > view.stats.capacity - item.attribute else 0.5
    is_gem = item.type is ObjectType.GEM and skill.is_tactical
    return 2 if is_gem and view.kit.gem_slot_for() is None else 0


def _naive_strength(view: View, kit: Kit) -> float:
    """Rates a kit as the reckless bot does, by little but damage and HP."""
    stats = view.stats_with(kit)
    hp_gain = stats.defence - view.stats.defence
    if view.hp + hp_gain < 1:
        return 0
    toughness = (view.max_hp + hp_gain) * _soak_factor(view.content, stats.soak)
    return (1 + stats.damage.mean) * toughness + stats.sight


def _strength(view: View, kit: Kit) -> float:
    """Rates a kit by the damage that the player would deal before dying; 0 if it leaves few HP."""
    stats = view.stats_with(kit)
    hp_gain = stats.defence - view.stats.defence
    if view.hp + hp_gain < max(1, min(view.hp, view.max_hp // 5)):
        return 0
    blow = (0.1 + stats.damage.mean) * accuracy_of(stats, _TYPICAL_NPC_SPEED)
    reach = 1 + stats.sight / 100 + _ranged_bonus(kit) - min(0.5, stats.noise / 50)
    basic = blow / delay(stats.speed) * reach * (view.max_hp + hp_gain) / undodged_share(stats)
    return basic * _special_factor(view.content, stats) * _soak_factor(view.content, stats.soak)


@per_content
def _soak_factor(content: Content, soak: int) -> float:
    """Returns how many times longer the player would last against the pack's NPCs with a SOAK."""
    blows = [Damage((npc.damage,)) for npc in content.npcs]
    whole, soaked = (sum(blow.soaked(each).mean for blow in blows) for each in (0, soak))
    other_harm = 0.1 + whole / 10  # From effects and tiles, which SOAK doesn't stop.
    return (whole + other_harm) / (soaked + other_harm)


def _ranged_bonus(kit: Kit) -> float:
    """Values a ranged weapon, unless all the ammunition that is carried is for some other."""
    if not kit.worn[Slot.RANGED]:
        return 0
    has_ammunition = any(item.type is ObjectType.AMMUNITION for item in kit.carried.values())
    return _UNLOADED_BOW_BONUS if has_ammunition and kit.quiver is None else _BOW_BONUS


def _special_factor(content: Content, stats: Stats) -> float:
    """Returns how much strikes, resistances, triggers, skills and stops multiply strength."""
    gain = _STRIKE_BONUS * len(stats.strikes)
    gain += _RESISTANCE_BONUS * sum(stats.resists.values()) / 100
    for triggers in stats.triggers.values():
        for active in triggers:
            power = item_power(active.item) if active.item else Power(stats.damage)
            gain += _trigger_value(content, active.trigger, power)
    for name in stats.skills:
        gain += _SKILL_SHARE * _skill_value(content, name, skill_power(stats, name))
    return max(0.1, 1 + gain) / (1 + len(stats.stops)) ** 3


@per_content
def _trigger_value(content: Content, trigger: Trigger, power: Power) -> float:
    return heuristics.trigger_value(heuristics.typical_fight(content, power), trigger)


@per_content
def _skill_value(content: Content, name: str, power: Power) -> float:
    return heuristics.skill_value(heuristics.typical_fight(content, power), content.effect[name])
