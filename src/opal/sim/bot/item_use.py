"""The bot's use of what it carries. The steps' estimates decide which item, and at whom."""

from collections.abc import Iterator
from itertools import chain

from opal.content.model.vocabulary import ObjectType
from opal.engine.actions import Command, Use
from opal.engine.effects.item_effects import healing
from opal.engine.knowledge.item_options import ready_effect, throw_options, use_options
from opal.engine.knowledge.view import View
from opal.engine.model.item import Item
from opal.sim.bot.item_value import appraise
from opal.sim.bot.skills import Skill

# These are estimates, in which 1 is killing a foe.
_WORTH_A_TURN = 0.02
_WORTH_KEEPING = 0.1  # For a fight. Anything less is used on a new floor, if it is any use there.
_DECISIVE = 10  # Such as winning the game.


def best_heal(view: View) -> Use | None:
    """Returns the use of the strongest remedy, if there are wounds to heal."""
    if view.hp >= view.max_hp:
        return None
    amount, index = max(_remedies(view), default=(0, 0))
    return Use(index) if amount else None


def best_in_fight(view: View, to_beat: float) -> Command | None:
    """Returns the best use or throw of anything but a remedy, if its estimate is high enough."""
    remedies = {index for _, index in _remedies(view)}
    targets = [npc.cell for npc in view.npcs_in_sight]
    options = (
        option
        for option in chain(use_options(view, remedies), throw_options(view, targets, remedies))
        if option.worth > max(to_beat, _WORTH_A_TURN)
        if option.worth > _WORTH_KEEPING or _is_for_fights(view, option.item)
    )
    best = max(options, key=lambda option: option.worth, default=None)
    return best.command if best else None


def use_between_fights(view: View, skill: Skill, just_arrived: bool) -> Command | None:
    """Heals when none of it is wasted, saving the strong doses, and uses what no fight needs."""
    if wounds := view.max_hp - view.hp:
        for amount, index in _remedies(view, only_food=2 * wounds <= view.max_hp):
            if amount <= wounds:
                return Use(index)
    # Weighing every use is slow, and seldom would any be worth it.
    values = (appraise(view.content, item).fight_value for item in view.kit.carried.values())
    if not skill.uses_items or not (just_arrived or max(values, default=0) >= _DECISIVE):
        return None
    for option in use_options(view):
        is_spare = just_arrived and not _is_for_fights(view, option.item)
        is_useful = option.worth > (_WORTH_A_TURN if is_spare else _DECISIVE)
        if is_useful and not healing(view.content, option.item, view.max_hp):
            return option.command
    return None


def _remedies(view: View, only_food: bool = False) -> Iterator[tuple[int, int]]:
    """Yields the HP and the pack index of each remedy that is ready, and needs no target."""
    for index, item in view.kit.carried.items():
        is_food = item.type is ObjectType.FOOD
        if (is_food or not only_food) and appraise(view.content, item).is_remedy:
            effect, amount = ready_effect(view, item), healing(view.content, item, view.max_hp)
            if amount and effect and (is_food or not effect.aimed):
                yield amount, index


def _is_for_fights(view: View, item: Item) -> bool:
    return appraise(view.content, item).fight_value >= _WORTH_KEEPING
