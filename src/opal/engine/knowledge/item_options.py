"""What using or throwing each carried object would do now, by estimates from the view alone."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from opal.content.model.templates import EffectTemplate
from opal.content.model.vocabulary import StoppableAction
from opal.core.geometry.grid import Cell
from opal.engine.actions import Throw, Use
from opal.engine.effects import item_effects, targeting
from opal.engine.effects.heuristics import estimate_effect
from opal.engine.effects.item_effects import throw_effect
from opal.engine.effects.step_handler import Scenario, item_power
from opal.engine.knowledge.view import View
from opal.engine.model.item import Item


class ItemOption(NamedTuple):
    """One way to use a carried object now, and what it is estimated to be worth."""

    worth: float
    command: Use | Throw
    item: Item


def ready_effect(view: View, item: Item) -> EffectTemplate | None:
    """Returns the effect that an object would have, unless the player can't use it now."""
    effect = item_effects.use_effect(view.content, item.template)
    waiting = effect and (effect.name in view.cooldowns or effect.name in view.winding_up)
    return None if waiting or StoppableAction.USE in view.stats.stops else effect


def use_options(view: View, but: Container[int] = ()) -> Iterator[ItemOption]:
    """Yields each use of a carried object that has an effect, a wand's at each NPC in sight.

    `but` holds places in the pack to pass over.
    """
    player, npcs = view.player, view.npcs_in_sight
    figures = [player, *npcs]
    for index, stack in enumerate(view.kit.pack):
        if not stack or index in but or not (effect := ready_effect(view, item := stack[0])):
            continue
        outlook = Scenario(view.content, player, item_power(item), figures, view, view.open)
        cells: list[Cell | None] = [view.cell]
        if pointed := item_effects.is_aimed(view.content, item.template):
            cells = [
                npc.cell for npc in npcs if targeting.can_aim(effect, view, view.cell, npc.cell)
            ]
        elif effect.aimed:
            cells = [targeting.nearest_target(effect, view, player, figures, view.in_sight)]
        for cell in filter(None, cells):
            worth = estimate_effect(outlook, effect, cell)
            yield ItemOption(worth, Use(index, cell if pointed else None), item)


def throw_options(
    view: View, cells: Sequence[Cell], but: Container[int] = ()
) -> Iterator[ItemOption]:
    """Yields each throw at some cells of a carried object that does more than strike."""
    player = view.player
    figures = [player, *view.npcs_in_sight]
    for index, stack in (
        enumerate(view.kit.pack) if StoppableAction.ATTACK not in view.stats.stops else ()
    ):
        if not stack or index in but or view.content.is_key((item := stack[0]).template):
            continue
        flight = throw_effect(view.content, item.template)
        if not flight.steps:
            continue
        outlook = Scenario(view.content, player, item_power(item), figures, view, view.open)
        for cell in cells:
            if cell != view.cell and targeting.can_aim(flight, view, view.cell, cell):
                yield ItemOption(estimate_effect(outlook, flight, cell), Throw(index, cell), item)
