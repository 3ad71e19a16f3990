"""The bot's use of what it carries. The steps' estimates decide which item, and at whom."""

from collections.abc import Container, Iterator
from itertools import chain

from opal.content.model.pack import Content
from opal.content.model.steps import Step
from opal.content.model.templates import EffectTemplate, ObjectTemplate
from opal.content.model.vocabulary import PLAYER_SIDE, USABLE_TYPES, ObjectType
from opal.core.cache import per_content
from opal.engine.actions import Command, Use, Wear
from opal.engine.effects import heuristics
from opal.engine.effects.counter_values import change_value
from opal.engine.effects.item_effects import healing, use_effect
from opal.engine.effects.step_handler import NO_POWER, Scenario, template_power
from opal.engine.knowledge.item_options import (
    ItemOption,
    ready_effect,
    throw_options,
    use_options,
)
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.actor import PLAYER_ID
from opal.engine.model.item import Item
from opal.sim.bot.item_value import appraise, lasting_steps
from opal.sim.bot.skills import Skill
from opal.sim.bot.upkeep import clocks_of, is_provision

# These are estimates, in which 1 is killing a foe.
WORTH_A_TURN = 0.02
_WORTH_KEEPING = 0.1  # For a fight. Anything less is used on a new floor, if it is any use there.
DECISIVE = 10  # Such as winning the game.
_DEADLY = -1

FIT_TO_TRY = 0.75  # The share of full HP with which it is safe to try something unknown.


def best_heal(view: View) -> Use | None:
    """Returns the use of the strongest remedy, if there are wounds to heal."""
    if view.hp >= view.max_hp:
        return None
    amount, index = max(_remedies(view), default=(0, 0))
    return Use(index) if amount else None


def best_in_fight(view: View, to_beat: float) -> Command | None:
    """Returns the best use or throw of all but remedies and provisions, if that is good enough."""
    kept = {index for _, index in _remedies(view)} | _provisions(view)
    targets = [npc.cell for npc in view.npcs_in_sight]
    options = (
        option
        for option in chain(_priced_uses(view, kept), throw_options(view, targets, kept))
        if option.worth > max(to_beat, WORTH_A_TURN)
        if option.worth > _WORTH_KEEPING or _is_for_fights(view, option.item)
    )
    best = max(options, key=lambda option: option.worth, default=None)
    return best.command if best else None


def use_between_fights(view: View, skill: Skill, just_arrived: bool) -> Command | None:
    """Heals when none of it is wasted, saving the strong doses, and uses what no fight needs."""
    if wounds := view.max_hp - view.hp:
        for amount, index in _remedies(view, only_food=2 * wounds <= view.max_hp):
            if amount <= wounds and index not in _provisions(view):
                return Use(index)
    # Weighing every use is slow, and seldom would any be worth it.
    values = (appraise(view.content, item).fight_value for item in view.kit.carried.values())
    if not skill.uses_items or not (just_arrived or max(values, default=0) >= DECISIVE):
        return None
    for option in _priced_uses(view):
        is_lasting = _lasting_steps(view.content, option.item.template)
        is_spare = just_arrived and not (is_lasting or _is_for_fights(view, option.item))
        is_useful = option.worth > (WORTH_A_TURN if is_spare else DECISIVE)
        if is_useful and not healing(view.content, option.item, view.max_hp):
            return option.command
    return None


def use_for_good(view: View) -> Use | None:
    """Uses something that makes the player better for good, if it would do so now."""
    carried = view.kit.carried
    wanted = {
        index
        for index, item in carried.items()
        for step in _lasting_steps(view.content, item.template)
        if is_gain_now(view, step)
        if not (appraise(view.content, item).is_remedy or is_provision(view.content, item.template))
    }
    for worth, command, item in _priced_uses(view, carried.keys() - wanted) if wanted else ():
        # A status may have no estimate, if all that it does is to be asked about.
        steps = _lasting_steps(view.content, item.template)
        is_blessing = worth == 0 and all(step.verb == "GIVE" for step in steps)
        if (worth > 0 or is_blessing) and isinstance(command, Use) and not view.refusal(command):
            return command
    return None


def is_gain_now(view: View, step: Step) -> bool:
    """Says whether a lasting step has anything to act on, which its estimate doesn't ask."""
    content, worn = view.content, view.kit.equipment.values()
    match step.verb:
        case "ENCHANT":
            return any(item.type == step.name and item.template.plus for item in worn)
        case "UNCURSE":
            return any(item.cursed for item in worn)
        case "IDENTIFY":
            items = (each for each in view.kit.carried.values() if step.name in ("", each.type))
            return any(item.template.is_unknown or item.has_secrets for item in items)
        case "GIVE":
            return view.statuses.get(content.status[step.name].name, 0) is not None
        case "ADD" | "SET":
            counter = content.counter[step.name]
            if any(clock.counter is counter for clock in clocks_of(content)):
                return False
            # A store that skills draw on is filled when it is low, so that none is spilt.
            is_full = 2 * view.counters.get(counter.name, 0) > counter.bounds.most
            return not (is_full and counter.name in _spent_counters(content))
    return True


@per_content
def _spent_counters(content: Content) -> set[str]:
    costs = (cost for effect in content.setting.effects for cost in effect.costs)
    return {content.counter[cost.name].name for cost in costs}


def try_unknown(view: View) -> Use | Wear | None:
    """Uses or wears an object to learn its kind, unless that may be fatal or spoil good gear."""
    for index, item in _unknown_items(view):
        kinds = _possible_kinds(view, item)
        if any(_may_kill(view.content, kind, view.max_hp) for kind in kinds):
            continue
        command: Use | Wear = Use(index)
        if slot := view.kit.slot_for(item):
            if view.kit.worn[slot] and any(kind.cursed for kind in kinds):
                continue
            command = Wear(index, slot)
        if not view.refusal(command):  # A wand is refused, since it needs a target.
            return command
    return None


def try_unknown_at(view: View, foe: Sighting, is_desperate: bool) -> Use | None:
    """Aims an unknown wand at a foe. A desperate player tries any other unknown thing first."""
    wands: list[Use] = []
    others: list[Use] = []
    for index, item in _unknown_items(view):
        kinds = _possible_kinds(view, item)
        if item.type is ObjectType.WAND:
            if is_desperate or not any(_may_kill(view.content, k, view.max_hp) for k in kinds):
                wands.append(Use(index, foe.cell))
        elif is_desperate and item.type in USABLE_TYPES:
            others.append(Use(index))
    return next((use for use in others + wands if not view.refusal(use)), None)


def _unknown_items(view: View) -> list[tuple[int, Item]]:
    return [(index, item) for index, item in view.kit.carried.items() if item.template.is_unknown]


def _possible_kinds(view: View, item: Item) -> list[ObjectTemplate]:
    """Returns the kinds that an unknown object may turn out to be."""
    known = {kind for _, kind in view.discoveries}
    return [kind for kind in view.content.objects if kind.type is item.type and kind not in known]


@per_content
def _may_kill(content: Content, kind: ObjectTemplate, max_hp: int) -> bool:
    """Says whether using an object could end the game for a player who is in good health."""
    if not (effect := use_effect(content, kind)):
        return False
    fight = heuristics.typical_fight(content, template_power(kind, kind.attribute.most), max_hp)
    healthy = max(1, round(FIT_TO_TRY * max_hp))
    user = heuristics.Dummy(
        PLAYER_ID, fight.user.cell, healthy, max_hp, PLAYER_SIDE, fight.user.stats
    )
    fight = fight._replace(user=user, actors=(user, *fight.actors[1:]))
    return heuristics.effect_value(fight, effect) <= _DEADLY


def price_of(view: View, effect: EffectTemplate | None) -> float:
    """Estimates what paying the COST of an effect would take from the player."""
    if not effect or not effect.costs:
        return 0
    player, price = view.player, 0.0
    scenario = Scenario(view.content, player, NO_POWER, [player], view, view.open)
    for cost in effect.costs:
        counter = view.content.counter[cost.name]
        left = heuristics.known_count(player, counter) - cost.count.least
        price -= change_value(scenario, player, counter, left)
    return price


def _priced_uses(view: View, but: Container[int] = ()) -> Iterator[ItemOption]:
    for option in use_options(view, but):
        price = price_of(view, use_effect(view.content, option.item.template))
        yield option._replace(worth=option.worth - price) if price else option


@per_content
def _lasting_steps(content: Content, template: ObjectTemplate) -> list[Step]:
    return lasting_steps(content, use_effect(content, template))


def _provisions(view: View) -> set[int]:
    carried = view.kit.carried.items() if view.content.counters else ()
    return {index for index, item in carried if is_provision(view.content, item.template)}


def _remedies(view: View, only_food: bool = False) -> Iterator[tuple[int, int]]:
    """Yields the HP and the pack index of each remedy that is ready, and needs no target."""
    for index, item in view.kit.carried.items():
        is_food = item.type is ObjectType.FOOD
        if (is_food or not only_food) and appraise(view.content, item).is_remedy:
            effect, amount = ready_effect(view, item), healing(view.content, item, view.max_hp)
            needs_no_aim = is_food and not item.template.works_as_wand
            if amount and effect and (needs_no_aim or not effect.aimed):
                yield amount, index


def _is_for_fights(view: View, item: Item) -> bool:
    return appraise(view.content, item).fight_value >= _WORTH_KEEPING
