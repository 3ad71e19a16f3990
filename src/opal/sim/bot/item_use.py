"""When the bot uses what it carries. The steps' estimates decide what, and at whom."""

from collections.abc import Iterator
from itertools import chain

from opal.content.model.pack import Content
from opal.content.model.vocabulary import ObjectType
from opal.core.cache import recall_last
from opal.engine.actions import Command, Use
from opal.engine.effects.item_effects import healing, use_effect
from opal.engine.knowledge.item_options import ready_effect, throw_options, use_options
from opal.engine.knowledge.view import View
from opal.engine.model.inventory import Kit
from opal.engine.model.item import Item
from opal.sim.bot.item_value import is_remedy, typical_worth

_WORTH_A_TURN = 0.02
_WORTH_KEEPING = 0.1  # For a fight. Anything less is used on a new floor, if it is any use there.
_DECISIVE = 10


def _remedies(view: View) -> Iterator[tuple[int, int, Item]]:
    """Yields the HP that each carried remedy gives, its place in the pack, and the object."""
    for amount, index, item in _healers(view.content, view.kit, view.max_hp):
        if ready_effect(view, item):
            yield amount, index, item


@recall_last
def _healers(content: Content, kit: Kit, max_hp: int) -> list[tuple[int, int, Item]]:
    """Lists the remedies that need no target, whether or not they are ready."""
    found = []
    for index, stack in enumerate(kit.pack):
        if stack and is_remedy(content, item := stack[0]):
            effect, amount = use_effect(content, item.template), healing(content, item, max_hp)
            if amount and effect and (not effect.aimed or item.type is ObjectType.FOOD):
                found.append((amount, index, item))
    return found


def best_heal(view: View) -> Command | None:
    """Returns the use of the strongest remedy, if there are wounds to heal."""
    amount, index = max((remedy[:2] for remedy in _remedies(view)), default=(0, 0))
    return Use(index) if amount and view.hp < view.max_hp else None


def best_trick(view: View, at_least: float) -> Command | None:
    """Returns the best use or throw of anything but a remedy, if it is worth enough."""
    remedies = {index for _, index, _ in _remedies(view)}
    targets = [npc.cell for npc in view.npcs_in_sight]
    tricks = (
        option
        for option in chain(use_options(view, remedies), throw_options(view, targets, remedies))
        if option.worth > max(at_least, _WORTH_A_TURN)
        if option.worth > _WORTH_KEEPING or _is_for_fights(view, option.item)
    )
    best = max(tricks, key=lambda option: option.worth, default=None)
    return best.command if best else None


def _is_for_fights(view: View, item: Item) -> bool:
    return typical_worth(view.content, item) >= _WORTH_KEEPING


@recall_last
def _has_decisive(content: Content, kit: Kit) -> bool:
    return any(typical_worth(content, stack[0]) >= _DECISIVE for stack in kit.pack if stack)


def between_fights(view: View, just_arrived: bool, only_heals: bool) -> Command | None:
    """Heals when none of it is wasted, saving the strong doses, and uses what no fight needs."""
    wounds = view.max_hp - view.hp
    for amount, index, item in _remedies(view) if wounds else ():
        if amount <= wounds and (item.type is ObjectType.FOOD or 2 * wounds > view.max_hp):
            return Use(index)
    # Weighing every use is slow, and seldom would any be worth it.
    if only_heals or not (just_arrived or _has_decisive(view.content, view.kit)):
        return None
    for worth, command, item in use_options(view):
        for_the_road = just_arrived and not _is_for_fights(view, item)
        useful = worth > (_WORTH_A_TURN if for_the_road else _DECISIVE)
        if useful and not healing(view.content, item, view.max_hp):
            return command
    return None
