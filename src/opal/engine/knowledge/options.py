"""What using each carried object would do now, by its steps' estimates and from the view alone."""

from collections.abc import Iterator
from typing import NamedTuple

from opal.content.templates import EffectTemplate
from opal.content.words import Deed
from opal.core.grid import Cell
from opal.engine.commands import Use
from opal.engine.knowledge.view import View
from opal.engine.model.items import Item
from opal.engine.steps import aims, effects, using
from opal.engine.steps.action import Outlook


class Option(NamedTuple):
    """One way to use a carried object now, and what it is estimated to be worth."""

    worth: float
    command: Use
    item: Item


def ready_effect(view: View, item: Item) -> EffectTemplate | None:
    """Returns the effect that an object would have, unless the player can't use it now."""
    effect = using.effect_of(view.content, item.template)
    waiting = effect and (effect.name in view.cooldowns or effect.name in view.winding_up)
    return None if waiting or Deed.USE in view.stats.stops else effect


def options(view: View) -> Iterator[Option]:
    """Yields each use of a carried object that has an effect, a wand's at each NPC in sight."""
    player, npcs = view.player, view.npcs_in_sight
    figures = [player, *npcs]
    for index, stack in enumerate(view.kit.pack):
        if not stack or not (effect := ready_effect(view, item := stack[0])):
            continue
        outlook = Outlook(view.content, player, effects.power_of(item), figures, view, view.open)
        cells: list[Cell | None] = [view.cell]
        if pointed := using.is_aimed(view.content, item.template):
            cells = [npc.cell for npc in npcs if aims.can_aim(effect, view, view.cell, npc.cell)]
        elif effect.aimed:
            cells = [aims.nearest_mark(effect, view, player, figures, view.in_sight)]
        for cell in filter(None, cells):
            worth = effects.weigh(outlook, effect, cell)
            yield Option(worth, Use(index, cell if pointed else None), item)
