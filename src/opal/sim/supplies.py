"""When the bot uses what it carries. The steps' estimates decide what, and at whom."""

from collections.abc import Iterator
from itertools import chain

from opal.content.words import ObjectType
from opal.engine.commands import Command, Use
from opal.engine.knowledge.options import options, ready_effect, throws
from opal.engine.knowledge.view import View
from opal.engine.model.items import Item
from opal.engine.steps.using import healing, is_aimed
from opal.sim.appraisal import is_remedy, typical_worth

_WORTH_A_TURN = 0.02
_WORTH_KEEPING = 0.1  # For a fight. Anything less is used on a new floor, if it is any use there.
_DECISIVE = 10


def _remedies(view: View) -> Iterator[tuple[int, int, Item]]:
    """Yields the HP that each carried remedy gives, its place in the pack, and the object."""
    for index, stack in enumerate(view.kit.pack):
        if (
            stack
            and is_remedy(view, stack[0])
            and (amount := healing(view.content, stack[0], view.max_hp))
        ):
            effect = ready_effect(view, stack[0])
            if effect and not is_aimed(view.content, stack[0].template):
                needs_no_target = not effect.aimed or stack[0].type is ObjectType.FOOD
                if needs_no_target:
                    yield amount, index, stack[0]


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
        for option in chain(options(view, remedies), throws(view, targets, remedies))
        if option.worth > max(at_least, _WORTH_A_TURN)
        if option.worth > _WORTH_KEEPING or typical_worth(view, option.item) >= _WORTH_KEEPING
    )
    best = max(tricks, key=lambda option: option.worth, default=None)
    return best.command if best else None


def between_fights(view: View, just_arrived: bool, only_heals: bool) -> Command | None:
    """Heals when none of it is wasted, saving the strong doses, and uses what no fight needs."""
    wounds = view.max_hp - view.hp
    for amount, index, item in _remedies(view) if wounds else ():
        if amount <= wounds and (item.type is ObjectType.FOOD or 2 * wounds > view.max_hp):
            return Use(index)
    # Weighing every use is slow, and seldom would any be worth it.
    held = (stack[0] for stack in view.kit.pack if stack)
    if only_heals or (
        not just_arrived and all(typical_worth(view, item) < _DECISIVE for item in held)
    ):
        return None
    for worth, command, item in options(view):
        for_the_road = just_arrived and typical_worth(view, item) < _WORTH_KEEPING
        useful = worth > (_WORTH_A_TURN if for_the_road else _DECISIVE)
        if useful and not healing(view.content, item, view.max_hp):
            return command
    return None
